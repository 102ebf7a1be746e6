// A path as runs of equal steps, one byte a run. Most fit inside the walker that follows them.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "names.hpp"
#include "throng/core/detail/offsets.hpp"

namespace throng::colony {

/// The high four bits index `detail::steps`, and the low four count the repeats.
using Run = std::uint8_t;

/// Appends the runs of a path of at least two tiles.
inline void encode_runs(std::span<const Position> tiles, std::pmr::vector<Run>& runs) {
    Position last{};
    for (std::size_t i = 1; i < tiles.size(); ++i) {
        const Position step = tiles[i] - tiles[i - 1];
        if (std::exchange(last, step) == step && (runs.back() & 15U) != 15U) {
            ++runs.back();
        } else {
            runs.push_back(static_cast<Run>(
                (std::ranges::find(detail::steps, step) - detail::steps.begin()) << 4));
        }
    }
}

/// A stretch of a route.
struct Leg {
    static constexpr std::size_t capacity = 14;

    std::array<Run, capacity> runs{};
    std::uint8_t next = 0;
    std::uint8_t size = 0;
    Slot rest = no_slot;  ///< The leg after this one.

    /// Takes as many of `runs` as fit.
    static Leg of(std::span<const Run> runs) {
        Leg leg{.size = static_cast<std::uint8_t>(std::min(runs.size(), capacity))};
        std::ranges::copy(runs.first(leg.size), leg.runs.begin());
        return leg;
    }

    [[nodiscard]] bool at_end() const { return next == size && rest == no_slot; }

    /// Not at the end. Only reads `legs`, so walkers may step in parallel.
    Position take_step(const Pool<Leg>& legs) {
        if (next == size) *this = legs[rest];
        Run& run = runs[next];
        const Position step = detail::steps[run >> 4U];
        if ((run & 15U) == 0) {
            ++next;
        } else {
            --run;
        }
        return step;
    }
};

}  // namespace throng::colony
