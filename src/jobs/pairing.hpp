// Pairs a few workers with as many places so that the distances add up to the least.
#pragma once

#include <cstddef>
#include <span>

#include "forest.hpp"

namespace throng::jobs {

/// A worker, and the work that it has so far.
struct Pairing {
    Position worker_at{};
    Slot worker = no_slot;
    Position work_at{};
    Slot work = no_slot;
};

inline constexpr std::size_t most_pairings = 64;

/// Exchanges the work among at most `most_pairings`, by the Hungarian method, unless that would
/// save nothing.
void pair_exactly(std::span<Pairing> pairings);

}  // namespace throng::jobs
