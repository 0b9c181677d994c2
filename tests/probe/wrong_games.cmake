# Fails unless compiling wrong_games.cpp gives each piece of advice.

execute_process(COMMAND "${COMPILER}" -std=c++20 -fsyntax-only "-I${CMAKE_CURRENT_LIST_DIR}/../../include"
                        "${CMAKE_CURRENT_LIST_DIR}/wrong_games.cpp" ERROR_VARIABLE errors)
foreach(advice "a game needs a public `void draw" "write a public `void update" "write `void start" "write `double duration"
               "this type adds members to its base" "add GESSO_BASE" "a scene's `enter` takes no context"
               "a pointer is not state" "a weak_ptr is not state" "add GESSO_FIELDS\\(...\\) to this class"
               "a number of over 64 bits" "write `.gravity = Vec2")
  if(NOT errors MATCHES "error: static assertion failed[^\n]*gesso: ${advice}")
    message(FATAL_ERROR "No error says \"${advice}\":\n${errors}")
  endif()
endforeach()
if(NOT errors MATCHES "UpdateIsPrivate[^\n]*\n([^\n]*required from[^\n]*\n| [^\n]*\n)*[^\n]*gesso: write a public `void update")
  message(FATAL_ERROR "A private update is not refused:\n${errors}")
endif()
