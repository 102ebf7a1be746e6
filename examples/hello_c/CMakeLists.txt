cmake_minimum_required(VERSION 3.25)
project(hello C)

find_package(throng REQUIRED COMPONENTS c)
add_executable(hello hello.c)
target_link_libraries(hello PRIVATE throng::c)
add_executable(inspect inspect.c)
target_link_libraries(inspect PRIVATE throng::c)
