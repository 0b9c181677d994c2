# Fails unless compiling wrong_games.cpp gives each piece of advice.

execute_process(COMMAND "${COMPILER}" -std=c++20 -fsyntax-only "-I${CMAKE_CURRENT_LIST_DIR}/../../include"
                        "${CMAKE_CURRENT_LIST_DIR}/wrong_games.cpp" ERROR_VARIABLE errors)
foreach(advice "a game needs a public `void draw" "write `void update" "write `void start" "write `double duration"
               "this type adds members to its base" "add GESSO_BASE" "a scene's `enter` takes no context")
  if(NOT errors MATCHES "error: static assertion failed[^\n]*gesso: ${advice}")
    message(FATAL_ERROR "No error says \"${advice}\":\n${errors}")
  endif()
endforeach()
