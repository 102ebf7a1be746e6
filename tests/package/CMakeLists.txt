# A game that uses the components which need third-party packages.
cmake_minimum_required(VERSION 3.25)
project(scripted CXX)

find_package(throng REQUIRED COMPONENTS io lua)
add_executable(scripted scripted.cpp)
target_link_libraries(scripted PRIVATE throng::io throng::lua)
