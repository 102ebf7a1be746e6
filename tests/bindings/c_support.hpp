// Handles that destroy themselves, for the tests of the C API.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "throng/throng.h"

#define OK(call) ASSERT_EQ(call, THRONG_OK) << throng_last_error()

inline testing::AssertionResult refused(throng_status status, throng_status expected,
                                        const std::string& part) {
    if (status == expected && std::string(throng_last_error()).find(part) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << status << ": " << throng_last_error();
}

template <class T>
struct Own {
    Own() = default;
    Own(const Own&) = delete;
    Own& operator=(const Own&) = delete;
    ~Own() { throng_destroy(handle); }

    T** out() {
        throng_destroy(handle);
        return &handle;
    }
    operator T*() const { return handle; }

    T* handle = nullptr;
};

template <class Options>
Options defaults() {
    Options options{};
    options.struct_size = sizeof options;
    return options;
}

struct OwnGrid : Own<throng_grid> {
    OwnGrid(int width, int height) {
        auto options = defaults<throng_grid_options>();
        options.width = width;
        options.height = height;
        EXPECT_EQ(throng_grid_create(&options, out()), THRONG_OK);
    }

    void set(throng_position at, std::uint8_t cost) const {
        const throng_tile tile{cost, 0, 0};
        OK(throng_grid_set_tiles(handle, &at, &tile, 1));
    }
};
