// Hashes of values, never of bytes in memory, so that they agree on every platform.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "throng/core/position.hpp"

namespace throng::detail {

inline constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

/// A bijection in which each input bit flips about half of the output bits.
constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27U)) * 0x94d049bb133111eb;
    return value ^ (value >> 31U);
}

/// Depends on the order of its input. To hash a set, add up the hashes of its members.
class Hasher {
public:
    template <class... Values>
    constexpr Hasher& add(const Values&... values) {
        (add_one(values), ...);
        return *this;
    }

    template <class Range>
    constexpr Hasher& add_all(const Range& range) {
        add_one(range.size());
        for (const auto& value : range) add_one(value);
        return *this;
    }

    [[nodiscard]] constexpr std::uint64_t value() const { return state_; }

private:
    template <class T>
        requires std::is_integral_v<T> || std::is_enum_v<T>
    constexpr void add_one(T value) {
        state_ = scramble((state_ + golden_ratio) ^ static_cast<std::uint64_t>(value));
    }
    constexpr void add_one(Position p) { add(p.x, p.y, p.z); }
    constexpr void add_one(std::string_view text) {
        add_one(text.size());
        for (const char c : text) add_one(static_cast<unsigned char>(c));
    }

    std::uint64_t state_ = 0;
};

template <class... Values>
constexpr std::uint64_t hash_of(const Values&... values) {
    return Hasher().add(values...).value();
}

}  // namespace throng::detail
