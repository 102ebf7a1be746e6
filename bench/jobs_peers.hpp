// What the job board is measured against.
#pragma once

#include <span>
#include <vector>

#include "throng/jobs/types.hpp"

namespace throng::bench {

/// The textbook design: a flat list of small records for each job type, scanned by distance.
class FlatLists {
public:
    struct Entry {
        jobs::JobId id{};
        Position at{};
    };

    void post(jobs::JobType type, Entry job);
    /// Removes and returns the nearest job of the first type that has one.
    Entry take(std::span<const jobs::JobType> does, Position from);

private:
    std::vector<std::vector<Entry>> lists_;
};

/// The least sum of Manhattan distances over all ways to pair `workers` with as many `jobs`.
std::int64_t least_total_distance(std::span<const Position> workers,
                                  std::span<const Position> jobs);

}  // namespace throng::bench
