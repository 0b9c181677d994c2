# Runs the program GAME, built from game.cpp, for the test CASE. It works in a new folder of that name.

cmake_minimum_required(VERSION 3.25)

set(stored "${CMAKE_CURRENT_LIST_DIR}/stored")
set(work "${CMAKE_CURRENT_BINARY_DIR}/${CASE}")
file(REMOVE_RECURSE "${work}")
file(COPY "${stored}/profile.save" "${stored}/whole.save" DESTINATION "${work}/saves")

# What --hash printed at the end of the recorded run.
set(final_hash "7287f0e9660a73fc\n$")

# play(STATUS ARGUMENTS...) expects that exit status, and sets `output`.
function(play expected)
  execute_process(COMMAND "${GAME}" ${ARGN} WORKING_DIRECTORY "${work}" RESULT_VARIABLE status OUTPUT_VARIABLE output
                  ERROR_VARIABLE errors)
  if(NOT status MATCHES "^(${expected})$")
    message(FATAL_ERROR "${ARGN}: the status is ${status}, not ${expected}\n${errors}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect text pattern)
  if(NOT text MATCHES "${pattern}")
    message(FATAL_ERROR "\"${text}\" does not match \"${pattern}\"")
  endif()
endfunction()

# expect_start(FILE HEX): the file's first bytes match.
function(expect_start file pattern)
  file(READ "${work}/${file}" start LIMIT 24 HEX)
  expect("${start}" "^${pattern}")
endfunction()

function(read_paths file result)
  file(READ "${file}" text)
  string(REGEX REPLACE "^gesso state 1\n|end\n$" "" text "${text}")
  string(REGEX REPLACE " = [^\n]*" "" text "${text}")
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

if(CASE STREQUAL TheReplayVerifies)
  play(0 --replay "${stored}/game.replay" --headless --hash)
  expect("${output}" "${final_hash}")

elseif(CASE STREQUAL TheInputScriptGivesTheSameRun)
  file(REMOVE "${work}/saves/whole.save")
  play(0 --headless --steps 180 --input "${stored}/input.txt" --saves saves --seed 7 --pace 55 --player Zoë --hash)
  expect("${output}" "${final_hash}")
  play(0 --headless --steps 0 --saves saves --resume --hash)
  expect("${output}" "${final_hash}")

elseif(CASE STREQUAL EveryEngineTypeLoadsFromASave)
  play(0 --headless --steps 0 --saves saves --resume --hash --dump dump.txt)
  expect("${output}" "${final_hash}")
  # A renamed field whose saved value is its default would leave the hash as it is.
  read_paths("${stored}/whole.save" saved)
  read_paths("${work}/dump.txt" loaded)
  if(NOT saved STREQUAL loaded)
    message(FATAL_ERROR "${work}/dump.txt has other paths than ${stored}/whole.save")
  endif()

elseif(CASE STREQUAL EveryFlagIsTaken)
  play(0 --help)
  expect("${output}" "--pace")
  play(0 --version)
  expect("${output}" "[0-9]+\\.[0-9]+\\.[0-9]+")
  play(2 --headless --pace fast)
  play(1 --headless --replay absent.replay)
  play(0 --check --steps 10)

  play(0 --headless --steps 6 --seed 3 --fps 30 --scale 2 --threads 1 --renderer cpu --screenshot shot.png
       --trace trace.json --dump dump.txt --record=-new.replay --hash)
  set(hash "${output}")
  expect_start(shot.png "89504e47.*00000140000000f0")  # A PNG of 320 x 240.
  file(READ "${work}/trace.json" trace)
  expect("${trace}" "\"canvas-trace\"")
  file(READ "${work}/dump.txt" dump)
  expect("${dump}" "\njumps = 0\n")
  play(0 --headless --replay=-new.replay --renderer auto --hash)
  expect("${output}" "^${hash}$")
  play("0|1" --headless --steps 1 --renderer gpu)  # 1 where there is no driver; 2 would be wrong usage.

  play(0 --steps 4 --from 2 --export part/)
  file(GLOB frames RELATIVE "${work}/part" "${work}/part/*.png")
  expect("${frames}" "^000002.png;000003.png$")
  play(0 intro --export intro/ --fps 4 --scale 0.1)
  file(GLOB frames RELATIVE "${work}/intro" "${work}/intro/*.png")
  expect("${frames}" "^000000.png;000001.png$")
  foreach(kind gif mp4 webm)
    play(0 --steps 2 --export film.${kind})
  endforeach()
  expect_start(film.gif 47494638)
  expect_start(film.mp4 ........66747970)
  expect_start(film.webm 1a45dfa3)

else()
  message(FATAL_ERROR "There is no case ${CASE}")
endif()
