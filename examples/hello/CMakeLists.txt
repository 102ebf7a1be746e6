# A game's own build, which gets Throng in one of three ways.
cmake_minimum_required(VERSION 3.25)
project(hello CXX)

if(DEFINED THRONG_FOLDER)
  add_subdirectory(${THRONG_FOLDER} _deps/throng-build)
elseif(DEFINED THRONG_URL)
  include(FetchContent)
  FetchContent_Declare(throng GIT_REPOSITORY ${THRONG_URL} GIT_TAG main)
  FetchContent_MakeAvailable(throng)
else()
  find_package(throng REQUIRED)
endif()

add_executable(hello hello.cpp)
target_link_libraries(hello PRIVATE throng::throng)
