# Runs the program GAME, built from game.cpp, for the test CASE. It works in a new folder of that name.

cmake_minimum_required(VERSION 3.25)

set(stored "${CMAKE_CURRENT_LIST_DIR}/stored")
set(work "${CMAKE_CURRENT_BINARY_DIR}/${CASE}")
file(REMOVE_RECURSE "${work}")
file(COPY "${stored}/profile.save" "${stored}/whole.save" DESTINATION "${work}/saves")

# play(STATUS ARGUMENTS...) expects that exit status, and sets `output`.
function(play expected)
  execute_process(COMMAND ${EMULATOR} "${GAME}" ${ARGN} WORKING_DIRECTORY "${work}" RESULT_VARIABLE status OUTPUT_VARIABLE output
                  ERROR_VARIABLE errors)
  if(NOT status MATCHES "^(${expected})$")
    message(FATAL_ERROR "${ARGN}: the status is ${status}, not ${expected}\n${errors}")
  endif()
  set(output "${output}" PARENT_SCOPE)
  set(errors "${errors}" PARENT_SCOPE)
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

# The game checks its own end: what was typed, pressed and loaded.
if(CASE STREQUAL TheReplayPlaysAsItsInputScriptDoes)
  play(0 --replay "${stored}/game.replay" --headless --hash --dump dump.txt --record new.replay)
  expect("${errors}" "was recorded with gesso 0.1.0, so its hashes cannot be compared")
  file(READ "${work}/dump.txt" dump)
  expect("${dump}" "\njumps = 3\n")
  set(hash "${output}")
  play(0 --replay new.replay --headless --hash)
  expect("${errors}${output}" "^${hash}$")
  play(0 --headless --steps 180 --input "${stored}/input.txt" --saves saves --seed 7 --pace 55 --player Zoë --hash)
  expect("${output}" "^${hash}$")

elseif(CASE STREQUAL EveryEngineTypeLoadsFromASave)
  # A value that has no field to go to would be reported.
  play(0 --headless --steps 0 --saves saves --resume --dump dump.txt)
  expect("${errors}" "^$")
  # Wherever the dump has a path of the save, it has the same number. Enumerators now have names.
  file(STRINGS "${stored}/whole.save" saved REGEX " = -?[0-9][0-9.e+-]*$")
  file(READ "${work}/dump.txt" dump)
  set(equal 0)
  foreach(line IN LISTS saved)
    # Where migrations have moved it.
    string(REGEX REPLACE "entries(.[0-9]+.)\\.object" "\\1" line "${line}")
    string(REPLACE ".[" "[" line "${line}")
    string(REGEX REPLACE "(playhead|animation|flipbook|fade|curtain)\\.elapsed =" "\\1.clock.now =" line "${line}")
    string(REGEX REPLACE "(playhead|fade|curtain)\\.previous =" "\\1.clock.before =" line "${line}")
    string(REPLACE "timeline.position =" "timeline.clock.now =" line "${line}")
    string(REPLACE "blink.elapsed =" "blink.flipbook.clock.now =" line "${line}")
    string(REPLACE "hero.gravity =" "hero.gravity.y =" line "${line}")
    string(REPLACE "motion.emitter.style.gravity." "motion.emitter.style.gravityScale." line "${line}")
    string(REGEX REPLACE " = .*" " = " path "${line}")
    string(FIND "${dump}" "\n${path}" at)
    if(at GREATER_EQUAL 0)
      string(SUBSTRING "${dump}" ${at} 300 loaded)
      string(REGEX MATCH "[^\n]+" loaded "${loaded}")
      if(loaded STREQUAL line)
        math(EXPR equal "${equal} + 1")
      elseif(NOT loaded MATCHES " = [A-Z]")
        message(SEND_ERROR "${line} was loaded as ${loaded}")
      endif()
    endif()
  endforeach()
  # What changed its form: 0.07 and 0.06 seconds in ticks, and the clips that were playing.
  expect("${dump}" "\nnumbers.timer.length = 49392000\nnumbers.timer.clock.now = 42336000\n")
  expect("${dump}" "\nlevel.sprite.playing = \"walk\"\n")
  expect("${dump}" "\nlevel.blink.flipbook.clip.frameTimes.size\\(\\) = 2\n")
  if(equal LESS 1000)
    message(FATAL_ERROR "Only ${equal} numbers of whole.save are in ${work}/dump.txt")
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

elseif(CASE STREQUAL EveryVideoIsExported)
  foreach(kind gif mp4 webm)
    play(0 --steps 2 --export film.${kind})
  endforeach()
  expect_start(film.gif 47494638)
  expect_start(film.mp4 ........66747970)
  expect_start(film.webm 1a45dfa3)

else()
  message(FATAL_ERROR "There is no case ${CASE}")
endif()
