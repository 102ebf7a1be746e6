// A handle that Throng hands out. `Tag` keeps handles of different things apart at compile time.
#pragma once

#include <compare>
#include <cstdint>

namespace throng {

/// The generation changes whenever the index is reused, so a stale id never names another object.
/// A default-constructed id is null.
template <class Tag>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit constexpr operator bool() const { return generation != 0; }
    friend constexpr auto operator<=>(const Id&, const Id&) = default;
};

}  // namespace throng
