// Seeded random numbers that are the same on every platform, unlike the std:: distributions.
//
//     Random random(seed);
//     const auto die = 1 + random.below(6);
#pragma once

#include <cstdint>

#include "throng/core/detail/hasher.hpp"

namespace throng {

/// The SplitMix64 generator. Not for secrets.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed = 0) : state_(seed) {}

    constexpr std::uint64_t next() { return detail::scramble(state_ += detail::golden_ratio); }

    /// Uniform in [0, bound), or 0 if `bound` is 0.
    constexpr std::uint32_t below(std::uint32_t bound) {
        std::uint64_t product = (next() >> 32U) * bound;
        if (static_cast<std::uint32_t>(product) < bound) {
            // Redraw the few products that would make some results likelier than others.
            const std::uint32_t biased = (0U - bound) % bound;
            while (static_cast<std::uint32_t>(product) < biased) product = (next() >> 32U) * bound;
        }
        return static_cast<std::uint32_t>(product >> 32U);
    }

    /// Returns the generator as it will be after so many calls of `next`.
    [[nodiscard]] constexpr Random after(std::uint64_t calls) const {
        return Random(state_ + calls * detail::golden_ratio);
    }

    /// `Random(state())` continues the same sequence.
    [[nodiscard]] constexpr std::uint64_t state() const { return state_; }

private:
    std::uint64_t state_;
};

}  // namespace throng
