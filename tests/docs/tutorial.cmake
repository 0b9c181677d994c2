# Follows docs/tutorial.md as its reader does, and fails unless that gives exactly the files in docs/tutorial/.
# OUTPUT gets the game as it stands after each step, for the compiler to check. DOCS is the docs folder.
# A block that starts with `#pragma once` begins game.hpp, and one that starts with `#include` is a whole source file.
# `struct Game` replaces the game and ends a step. Any other block goes before the game.

cmake_minimum_required(VERSION 3.25)

function(expect_file name text)
  file(READ "${DOCS}/tutorial/${name}" kept)
  if(NOT kept STREQUAL text)
    file(WRITE "${OUTPUT}.${name}" "${text}")
    message(FATAL_ERROR "docs/tutorial/${name} differs from what docs/tutorial.md gives, which is in ${OUTPUT}.${name}")
  endif()
endfunction()

file(READ "${DOCS}/tutorial.md" rest)
set(closing "}  // namespace firefly\n")
set(files main.cpp game_test.cpp)
set(count 0)
while(rest MATCHES "```cpp\n([^`]*)```(.*)")
  set(block "${CMAKE_MATCH_1}")
  set(rest "${CMAKE_MATCH_2}")
  if(block MATCHES "^#pragma once")
    string(REPLACE "${closing}" "" opening "${block}")
  elseif(block MATCHES "^#include")
    list(POP_FRONT files name)
    expect_file(${name} "${block}")
  elseif(block MATCHES "^struct Game ")
    set(header "${opening}${block}\n${closing}")
    math(EXPR count "${count} + 1")
    string(REPLACE "#pragma once" "" step "${header}")
    string(REPLACE "namespace firefly" "namespace step${count}" step "${step}")
    string(APPEND steps "${step}void play${count}() { gesso::Harness<step${count}::Game>().step(); }\n")
  else()
    string(APPEND opening "${block}\n")
  endif()
endwhile()

if(files)
  message(FATAL_ERROR "docs/tutorial.md does not show ${files}")
endif()
expect_file(game.hpp "${header}")
file(WRITE "${OUTPUT}" "${steps}")
