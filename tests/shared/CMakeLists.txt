# Programs for .ci/run, which checks gesso against outside data and tools: NAME.cpp becomes shared_NAME.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(shared_${name} ${source})
  target_include_directories(shared_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_options(shared_${name} PRIVATE -O0)
  target_link_libraries(shared_${name} PRIVATE gesso::canvas gesso_json)
endforeach()
target_link_libraries(shared_golden_motion PRIVATE gesso_gtest)
