// How fast a worker does its job.
#pragma once

#include "movement/walkers.hpp"
#include "world/judge_adapter.hpp"

namespace throng::colony {

/// It only reads, so any thread may ask.
struct WorkRates {
    /// Returns the rate of a worker that has a job, in percent from 1 to `max_rate`.
    [[nodiscard]] std::uint16_t of(Slot worker) const {
        const bool all_are_alike =
            workers.aptitudes.all.size() == 0 && !judge.has_judge() && !catalog.has_bonuses();
        return all_are_alike ? usual_rate : work_out(worker);
    }
    [[nodiscard]] std::uint16_t work_out(Slot worker) const;

    const Catalog& catalog;
    const WorkerStore& workers;
    const JobStore& jobs;
    const Walkers& walkers;
    const JudgeAdapter& judge;
    std::int32_t skill_bonus;
};

}  // namespace throng::colony
