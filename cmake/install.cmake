# The package that find_package(gesso) reads, installed or in the build folder, and its .deb and tarball.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Not under a processor's own folder, where a build for the web would not look.
set(package lib/cmake/gesso)
set(installed_source share/gesso)

set(libraries "")
install(TARGETS gesso_highway EXPORT gesso-sim)
foreach(name sim canvas engine app)
  if(NOT TARGET gesso_${name})
    break()
  endif()
  set_target_properties(gesso_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS gesso_${name} EXPORT gesso-${name} INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(EXPORT gesso-${name} NAMESPACE gesso:: DESTINATION ${package})
  export(EXPORT gesso-${name} NAMESPACE gesso:: FILE ${package}/gesso-${name}.cmake)
  get_property(finds GLOBAL PROPERTY GESSO_FIND_${name})
  string(APPEND libraries "${finds}include(\"\${CMAKE_CURRENT_LIST_DIR}/gesso-${name}.cmake\")\n")
endforeach()
file(CONFIGURE OUTPUT ${package}/gesso-libraries.cmake CONTENT "@libraries@" @ONLY)
write_basic_package_version_file(${package}/gesso-config-version.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

set(source "${PROJECT_SOURCE_DIR}")
configure_file(cmake/gesso-config.cmake.in ${package}/gesso-config.cmake @ONLY)
set(source "\${CMAKE_CURRENT_LIST_DIR}/../../../${installed_source}")
configure_file(cmake/gesso-config.cmake.in installed/gesso-config.cmake @ONLY)

install(FILES "${PROJECT_BINARY_DIR}/installed/gesso-config.cmake"
              "${PROJECT_BINARY_DIR}/${package}/gesso-config-version.cmake"
              "${PROJECT_BINARY_DIR}/${package}/gesso-libraries.cmake" DESTINATION ${package})
install(DIRECTORY include/gesso TYPE INCLUDE)
install(DIRECTORY cmake include src DESTINATION ${installed_source})
install(FILES CMakeLists.txt DESTINATION ${installed_source})
install(FILES LICENSE README.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)
if(TARGET gesso_tool)
  install(TARGETS gesso_tool)
endif()

# The .deb needs what a build needs, since the libraries are static.
file(READ scripts/packages.sh depends)
string(REGEX MATCH "build_packages=\\(([^)]*)" depends "${depends}")
separate_arguments(depends UNIX_COMMAND "${CMAKE_MATCH_1}")
list(REMOVE_ITEM depends ccache ninja-build)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The gesso project")
set(CPACK_PACKAGE_DESCRIPTION "Libraries, headers, CMake package and the gesso tool.")
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
