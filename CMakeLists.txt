cmake_minimum_required(VERSION 3.25)
project(throng VERSION 0.1.0 DESCRIPTION "A simulation core for colony games" LANGUAGES CXX)

# A game that adds Throng to its own build gets the libraries from core to colony, and needs no
# third-party package.
option(THRONG_PROGRAMS "Build the io module, the throng program and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

include(cmake/targets.cmake)
add_subdirectory(src)

if(THRONG_PROGRAMS)
  add_subdirectory(apps/throng)
  add_subdirectory(bench)
endif()

if(THRONG_TESTS)
  enable_testing()
  add_subdirectory(examples)
  if(THRONG_PROGRAMS)
    add_subdirectory(tests)
  endif()
endif()
