# One program per target. scripts/fuzz builds them with libFuzzer; in any other build each is a test, which runs on
# the seeds and past findings in inputs/NAME/.

add_library(fuzz_main OBJECT main.cpp)
target_include_directories(fuzz_main PUBLIC "${PROJECT_SOURCE_DIR}/src" "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fuzz_main PUBLIC gesso::engine)
if(GESSO_SANITIZE MATCHES fuzzer)
  target_compile_definitions(fuzz_main PRIVATE GESSO_LIBFUZZER)
  target_link_options(fuzz_main PUBLIC -fsanitize=fuzzer)
endif()

foreach(name colour font bitmap_font filter svg svg_path timing trace canvas image map sheet sound save snapshot replay input_script
             tweaks relay room_visit room_code cookie peer)
  add_executable(fuzz_${name} ${name}.cpp)
  target_compile_options(fuzz_${name} PRIVATE -O0)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_main)
  file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/*)
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} ${inputs})
  set_tests_properties(fuzz.${name} PROPERTIES TIMEOUT 300)
endforeach()
target_link_libraries(fuzz_cookie PRIVATE gesso::app gesso_enet)
