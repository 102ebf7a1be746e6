// A path as runs of equal steps, one byte a run. Most fit inside the walker that follows them.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "data/names.hpp"
#include "throng/core/detail/offsets.hpp"

namespace throng::colony {

/// The high four bits index `detail::steps`, and the low four count the repeats. Two higher values
/// stand for the rare steps.
using Run = std::uint8_t;
inline constexpr unsigned slope_run = 10;  ///< The low bits add to the index instead.
inline constexpr unsigned leap_run = 11;   ///< Six bytes follow: x, y and z, low byte first.

/// Appends the runs of a path of at least two tiles.
inline void encode_runs(std::span<const Position> tiles, std::pmr::vector<Run>& runs) {
    Position last{};
    for (std::size_t i = 1; i < tiles.size(); ++i) {
        const Position step = tiles[i] - tiles[i - 1];
        if (std::exchange(last, step) == step && (runs.back() & 15U) != 15U) {
            ++runs.back();
            continue;
        }
        const auto index =
            static_cast<unsigned>(std::ranges::find(detail::steps, step) - detail::steps.begin());
        if (index < slope_run) {
            runs.push_back(static_cast<Run>(index << 4U));
            continue;
        }
        last = {};
        if (index < detail::steps.size()) {
            runs.push_back(static_cast<Run>(slope_run << 4U | (index - slope_run)));
            continue;
        }
        runs.push_back(leap_run << 4U);
        for (const std::int32_t part : {step.x, step.y, step.z}) {
            runs.insert(runs.end(), {static_cast<Run>(part), static_cast<Run>(part >> 8)});
        }
    }
}

/// A stretch of a route.
struct RoutePiece {
    static constexpr std::size_t capacity = 14;  ///< Any first step fits.

    std::array<Run, capacity> runs{};
    std::uint8_t next = 0;
    std::uint8_t size = 0;
    Slot rest = no_slot;  ///< The piece after this one.

    /// Takes as many of `runs` as fit.
    static RoutePiece of(std::span<const Run> runs) {
        RoutePiece piece{.size = static_cast<std::uint8_t>(std::min(runs.size(), capacity))};
        std::ranges::copy(runs.first(piece.size), piece.runs.begin());
        return piece;
    }

    [[nodiscard]] bool at_end() const { return next == size && rest == no_slot; }

    /// Not at the end. Only reads `pieces`, so walkers may step in parallel.
    Position take_step(const Pool<RoutePiece>& pieces) {
        if (next == size) *this = pieces[rest];
        Run& run = runs[next];
        if (run >> 4U >= slope_run) [[unlikely]] {
            return take_rare_step(pieces);
        }
        const Position step = detail::steps[run >> 4U];
        if ((run & 15U) == 0) {
            ++next;
        } else {
            --run;
        }
        return step;
    }

    Position take_rare_step(const Pool<RoutePiece>& pieces) {
        const auto take = [&] {
            if (next == size) *this = pieces[rest];
            return runs[next++];
        };
        const Run run = take();
        if (run >> 4U == slope_run) return detail::steps[slope_run + (run & 15U)];
        Position step;
        for (std::int32_t* part : {&step.x, &step.y, &step.z}) {
            const Run low = take();
            *part = static_cast<std::int16_t>(take() << 8 | low);
        }
        return step;
    }
};

}  // namespace throng::colony
