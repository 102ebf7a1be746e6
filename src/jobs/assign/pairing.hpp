// Pairs a few workers with as many places so that the distances add up to the least.
#pragma once

#include <cstddef>
#include <span>

#include "model/category.hpp"
#include "throng/core/distances.hpp"

namespace throng::jobs {

/// A worker, and the work that it has so far.
struct Pairing {
    Position worker_at{};
    Slot worker = no_slot;
    Position work_at{};
    Slot work = no_slot;
};

inline constexpr std::size_t most_pairings = 64;

/// Returns the walk of one pairing's worker to the work of another.
using WalkBetween = FunctionRef<Distance(const Pairing& worker, const Pairing& work)>;

/// Exchanges the work among at most `most_pairings`. Asking for every walk would take too long, so
/// the Hungarian method pairs them by Manhattan distance, and each ring of exchanges in that is
/// made only if it shortens the walks.
void pair_exactly(std::span<Pairing> pairings, WalkBetween walk);

}  // namespace throng::jobs
