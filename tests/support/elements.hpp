// Elements that are hard on containers.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <utility>

namespace throng {

struct Census {
    int alive = 0;
    int moves = 0;
};

/// Move-only, over-aligned, with no default constructor and no assignment, and counted.
struct alignas(256) Awkward {
    static constexpr int moved_from = -1;

    Awkward(int number, Census& census) : value(number), census_(&census) { arrive(); }
    Awkward(Awkward&& other) noexcept
        : value(std::exchange(other.value, moved_from)), census_(other.census_) {
        ++census_->moves;
        arrive();
    }
    ~Awkward() { --census_->alive; }

    int value;

private:
    void arrive() {
        ++census_->alive;
        // Through a volatile, or the compiler would assume the answer.
        const volatile auto address = reinterpret_cast<std::uintptr_t>(this);
        EXPECT_EQ(address % alignof(Awkward), 0U);
    }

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

/// Calls `*during_move` once, from inside the next move. So one thread can play the others while a
/// push or a pop is half done, just as if it had been preempted there.
struct Interrupting {
    explicit Interrupting(int number, std::function<void()>* hook = nullptr)
        : value(number), during_move(hook) {}
    Interrupting(Interrupting&& other) noexcept
        : value(other.value), during_move(other.during_move) {
        if (during_move != nullptr && *during_move) std::exchange(*during_move, nullptr)();
    }

    int value;
    std::function<void()>* during_move;
};

inline constexpr int nothing = -2;

/// The number in what `try_pop` gives, or `nothing`.
template <class Queue>
int pop_value(Queue& queue) {
    const auto popped = queue.try_pop();
    return popped ? popped->value : nothing;
}

}  // namespace throng
