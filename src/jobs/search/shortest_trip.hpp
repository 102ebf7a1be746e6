// `Prefer::shortest_trip`: the work whose whole trip is shortest.
#pragma once

#include "search/candidate_filter.hpp"
#include "search/input_planner.hpp"

namespace throng::jobs {

struct Trip {
    Nearest target{};
    std::optional<Position> anchor{};  ///< What its inputs are nearest to, if not the job.
};

/// No bound on a whole trip is tight enough to prune by, so this compares a few candidates of each
/// bucket: the nearest work, which wins where inputs are plenty, and that by the nearest inputs.
/// `scratch` is left as it was.
Trip shortest_trip(const BoardData& data, const WorkerRecord& worker, const Selection& work,
                   const CandidateFilter& filter, std::pmr::vector<Take>& scratch);

}  // namespace throng::jobs
