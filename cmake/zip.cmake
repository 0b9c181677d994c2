# cmake -DZIP=FILE -P zip.cmake packs the working folder with its files at the top, as itch.io wants them.

file(GLOB names RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *)
file(ARCHIVE_CREATE OUTPUT "${ZIP}" PATHS ${names} FORMAT zip)
message(STATUS "Packed ${ZIP}")
