// Elements that are hard on containers.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <stdexcept>
#include <utility>

namespace throng {

struct Census {
    int alive = 0;
    int moves = 0;
};

/// Move-only, over-aligned, with no default constructor and no assignment, and counted.
class alignas(128) Awkward {
public:
    static constexpr int moved_from = -1;

    Awkward(int value, Census& census) : value_(value), census_(&census) { arrive(); }
    Awkward(Awkward&& other) noexcept
        : value_(std::exchange(other.value_, moved_from)), census_(other.census_) {
        ++census_->moves;
        arrive();
    }
    ~Awkward() { --census_->alive; }

    [[nodiscard]] int value() const { return value_; }

private:
    void arrive() {
        ++census_->alive;
        // Through a volatile, or the compiler would assume the answer.
        const volatile auto address = reinterpret_cast<std::uintptr_t>(this);
        EXPECT_EQ(address % alignof(Awkward), 0U);
    }

    int value_;
    Census* census_;
};

/// Copying one with a negative value throws.
struct Brittle {
    explicit Brittle(int number) : value(number) {}
    Brittle(Brittle&&) noexcept = default;
    Brittle(const Brittle& other) : value(other.value) {
        if (value < 0) throw std::runtime_error("brittle");
    }

    int value;
};

}  // namespace throng
