# Fails unless RELEASE/assets and RELEASE/stored hold exactly the files that RELEASE.sha256 lists, with those sums.

cmake_minimum_required(VERSION 3.25)

set(here "${CMAKE_CURRENT_LIST_DIR}")
file(STRINGS "${here}/${RELEASE}.sha256" listed)
file(GLOB_RECURSE files RELATIVE "${here}" "${here}/${RELEASE}/assets/*" "${here}/${RELEASE}/stored/*")
foreach(file IN LISTS files)
  file(SHA256 "${here}/${file}" sum)
  if(NOT "${sum}  ${file}" IN_LIST listed)
    list(APPEND changed "${file}")
  endif()
endforeach()
list(TRANSFORM listed REPLACE "^[0-9a-f]+  " "")
list(REMOVE_ITEM listed ${files})
list(APPEND changed ${listed})

if(changed)
  list(JOIN changed ", " changed)
  message(FATAL_ERROR "Edited, added or removed in tests/compat: ${changed}. "
                      "These files stand for what users of ${RELEASE} have. Restore them, and change gesso instead.")
endif()
