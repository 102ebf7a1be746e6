#include "work/work_rates.hpp"

namespace throng::colony {

std::uint16_t WorkRates::work_out(Slot worker) const {
    const auto within_limits = [](std::int64_t percent) {
        return static_cast<std::uint16_t>(std::clamp<std::int64_t>(percent, 1, max_rate));
    };
    const jobs::JobType type = jobs.terms_of(workers[worker].job).type;
    const Aptitude aptitude = workers.aptitudes.of(worker, type);
    std::int32_t best_tool = 0;
    const auto consider = [&](const Load& load) {
        if (load.tool || load.is_in_kit)
            best_tool = std::max(best_tool, catalog.bonus_of(load.kind, type));
    };
    workers.for_each_load(workers[worker], consider);
    workers.for_each_in_kit(worker, consider);
    const std::int64_t bonus = std::int64_t{skill_bonus} * aptitude.skill + best_tool;
    const std::uint16_t usual = within_limits(aptitude.percent * (usual_rate + bonus) / usual_rate);
    return within_limits(judge.rate(worker, walkers[worker].at, usual));
}

}  // namespace throng::colony
