# The test of the stored hashes as a side module, made from the same objects and in the same way as
# the add-on. libraries_test.py builds it and loads it into engine.cpp.
set(gtest /usr/src/googletest/googletest)
add_executable(side_tests run_tests.cpp ../../colony/stored_hash_test.cpp ${gtest}/src/gtest-all.cc)
target_include_directories(side_tests PRIVATE ../.. ../../../src ${gtest} ${gtest}/include)
target_compile_definitions(side_tests PRIVATE _LIBCPP_ENABLE_EXPERIMENTAL)
target_compile_options(side_tests PRIVATE -O0 -w)
target_link_libraries(side_tests PRIVATE throng::colony)
target_link_options(side_tests PRIVATE ${link_options})
throng_make_side_module(side_tests run_tests)
