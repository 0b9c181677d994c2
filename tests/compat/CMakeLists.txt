# One folder for each release, of programs and files that never change. How they are built is decided here.

# Each program stands alone, so that a header which stops including something is noticed.
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
# A warning that a later compiler adds could not be mended.
add_compile_options(-O0 -Wno-error)

find_file(GESSO_COMPAT_FONT LiberationMono-Regular.ttf REQUIRED PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/liberation2 truetype/liberation liberation liberation-mono)

foreach(release 0.1)
  add_subdirectory(${release})
  add_test(NAME compat.${release}.IsUnedited
           COMMAND "${CMAKE_COMMAND}" -DRELEASE=${release} -P "${CMAKE_CURRENT_SOURCE_DIR}/unedited.cmake")
endforeach()
