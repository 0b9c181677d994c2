# GAME is 0.1's game.cpp, which holds each type that 0.1 had. It loads the save that 0.2 made of it, and must then have
# every value of that save's dump. A release that moves a value says so here.

cmake_minimum_required(VERSION 3.25)

set(stored "${CMAKE_CURRENT_LIST_DIR}/stored")
set(work "${CMAKE_CURRENT_BINARY_DIR}/older_types")
file(REMOVE_RECURSE "${work}")
file(MAKE_DIRECTORY "${work}")
file(COPY_FILE "${stored}/older_types.save" "${work}/whole.save")
execute_process(COMMAND ${EMULATOR} "${GAME}" --headless --steps 0 --saves . --resume --dump dump.txt
                WORKING_DIRECTORY "${work}" RESULT_VARIABLE status ERROR_VARIABLE errors)
if(NOT status EQUAL 0 OR errors)
  message(FATAL_ERROR "The status is ${status}\n${errors}")
endif()

file(STRINGS "${stored}/older_types.dump" lost ENCODING UTF-8)
file(STRINGS "${work}/dump.txt" loaded ENCODING UTF-8)
list(REMOVE_ITEM lost ${loaded})
if(lost)
  list(JOIN lost "\n" lost)
  message(FATAL_ERROR "These are not in ${work}/dump.txt:\n${lost}")
endif()
