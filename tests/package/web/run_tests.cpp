#include <gtest/gtest.h>

extern "C" __attribute__((visibility("default"))) int run_tests() {
    testing::InitGoogleTest();
    return RUN_ALL_TESTS();
}
