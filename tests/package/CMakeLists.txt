# A project of its own, which scripts/check_package builds with SDL hidden.

cmake_minimum_required(VERSION 3.25)
project(without_sdl LANGUAGES CXX)

find_package(gesso REQUIRED COMPONENTS sim canvas OPTIONAL_COMPONENTS app)
if(gesso_app_FOUND)
  message(FATAL_ERROR "SDL was not hidden")
endif()

foreach(library sim canvas)
  add_executable(use_${library} use_${library}.cpp)
  target_link_libraries(use_${library} PRIVATE gesso::${library})
endforeach()
