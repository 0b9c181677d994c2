# How gesso's libraries find the system's, in gesso's own build and in the installed package alike.

if(NOT EMSCRIPTEN)
  find_package(PkgConfig QUIET)
  find_package(Threads REQUIRED)
endif()

# Ends the calling file, which leaves out gesso::LIBRARY and those built on it. The rest still serve.
macro(gesso_leave_out library needs)
  set_property(GLOBAL PROPERTY GESSO_MISSING "gesso::${library} needs ${needs}")
  message(STATUS "Leaving out gesso::${library}, which needs ${needs}")
  return()
endmacro()

# gesso_find_packages(LIBRARY NAME MODULES...) makes PkgConfig::GESSO_<NAME> of pkg-config modules that
# gesso::LIBRARY needs, and notes the call for the installed package to repeat.
macro(gesso_find_packages library name)
  string(JOIN " " _gesso_modules ${ARGN})
  if(NOT PKG_CONFIG_FOUND)
    gesso_leave_out(${library} "pkg-config, to find ${_gesso_modules}")
  endif()
  pkg_check_modules(GESSO_${name} QUIET IMPORTED_TARGET ${ARGN})
  if(NOT GESSO_${name}_FOUND)
    gesso_leave_out(${library} "the development files of ${_gesso_modules}")
  endif()
  set_property(GLOBAL APPEND_STRING PROPERTY GESSO_FIND_${library}
               "gesso_find_packages(${library} ${name} ${_gesso_modules})\n")
endmacro()
