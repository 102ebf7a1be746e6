cmake_minimum_required(VERSION 3.25)
project(throng VERSION 0.1.0 DESCRIPTION "A simulation core for colony games" LANGUAGES CXX)

# A game that adds Throng to its own build gets the libraries from core to colony, and needs no
# third-party package.
option(THRONG_PROGRAMS "Build the io module, the throng program and the benchmarks" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(THRONG_LUA "Build the lua module" OFF "NOT THRONG_PROGRAMS" ON)
cmake_dependent_option(THRONG_VIEWER "Build the viewer and the tank game" ON THRONG_PROGRAMS OFF)
option(THRONG_C "Build the C API, and the LuaJIT module over it" ${PROJECT_IS_TOP_LEVEL})
set(THRONG_GODOT "" CACHE FILEPATH "Build the add-on for this Godot 4 program")
option(THRONG_INSTALL "Add the rules for installing and for packages" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_SHIP "Collect the C library and the add-on as they are shipped" OFF)
option(THRONG_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)
set(THRONG_GTEST_SOURCES "" CACHE PATH "Build GoogleTest from here, to test the libraries alone")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
endif()

get_property(can_be_shared GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)  # Not in WebAssembly.

include(cmake/targets.cmake)
add_subdirectory(src)
add_subdirectory(bindings)

if(THRONG_VIEWER)
  add_subdirectory(apps/window)
  add_subdirectory(examples/hunter_killer)
endif()
if(THRONG_PROGRAMS)
  add_subdirectory(apps/throng)
  add_subdirectory(bench)
endif()

if(THRONG_INSTALL)
  include(cmake/install.cmake)
endif()

if(THRONG_SHIP)
  include(cmake/ship.cmake)
endif()

if(THRONG_TESTS)
  enable_testing()
  if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(examples)
  endif()
  if(THRONG_PROGRAMS OR THRONG_GTEST_SOURCES)
    add_subdirectory(tests)
  endif()
endif()
