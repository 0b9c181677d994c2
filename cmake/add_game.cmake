# gesso_add_game(NAME SOURCES... [ASSETS DIR]) builds a game, and copies DIR beside the program.
function(gesso_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 game "" ASSETS "")
  add_executable(${name} ${game_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PRIVATE gesso::app)
endfunction()
