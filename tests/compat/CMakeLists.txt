# One folder for each release. Its stored files never change. Its programs change only by an upgrade step of
# CHANGELOG.md, or to drop what the manual never showed.

# Each program stands alone, so that a header which stops including something is noticed.
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
# A warning that a later compiler adds could not be mended.
add_compile_options(${unoptimized} "$<IF:$<BOOL:${MSVC}>,/WX-,-Wno-error>")

foreach(release 0.1 0.2)
  add_subdirectory(${release})
  add_test(NAME compat.${release}.StoredFilesAreUnedited
           COMMAND "${CMAKE_COMMAND}" -DRELEASE=${release} -P "${CMAKE_CURRENT_SOURCE_DIR}/unedited.cmake")
endforeach()
