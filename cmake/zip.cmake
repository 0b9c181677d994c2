# cmake -DZIP=FILE -P zip.cmake packs the working folder with its files at the top, as itch.io wants them.

set(copy "${ZIP}.folder")
file(REMOVE_RECURSE "${copy}")
file(GLOB names RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
file(COPY ${names} DESTINATION "${copy}")

# This turns the debug tools off.
file(READ "${copy}/index.html" page)
string(REPLACE [["packed":false]] [["packed":true]] page "${page}")
file(WRITE "${copy}/index.html" "${page}")

execute_process(COMMAND "${CMAKE_COMMAND}" -E tar cf "${ZIP}" --format=zip -- ${names}
                WORKING_DIRECTORY "${copy}" COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${copy}")
message(STATUS "Packed ${ZIP}")
