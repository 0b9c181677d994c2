# The rest of pack.cmake, for Windows: a program that opens no console, the DLLs that the build put beside it, and a zip.

cmake_path(GET PROGRAM FILENAME name)
if(MSVC)
  execute_process(COMMAND "${CMAKE_LINKER}" /EDIT /NOLOGO /SUBSYSTEM:WINDOWS "${OUTPUT}/${name}" COMMAND_ERROR_IS_FATAL ANY)
else()
  execute_process(COMMAND "${CMAKE_OBJCOPY}" --strip-all --subsystem windows "${OUTPUT}/${name}" COMMAND_ERROR_IS_FATAL ANY)
endif()

cmake_path(GET PROGRAM PARENT_PATH built)
file(GLOB libraries "${built}/*.dll")
foreach(library IN LISTS libraries)
  file(COPY "${library}" DESTINATION "${OUTPUT}")
  message(STATUS "Add the licence of ${library} yourself")
endforeach()

# Under another locale, names that are not ASCII would not be marked as UTF-8.
cmake_path(GET OUTPUT PARENT_PATH packs)
cmake_path(GET OUTPUT FILENAME folder)
execute_process(COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C.UTF-8 "${CMAKE_COMMAND}" -E tar cf "${OUTPUT}.zip" --format=zip -- "${folder}"
                WORKING_DIRECTORY "${packs}" COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "Packed ${OUTPUT}.zip")
