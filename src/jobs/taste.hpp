// Which of the work on offer one worker would take, and what it adds to the distance.
#pragma once

#include "ledger.hpp"

namespace throng::jobs {

class Taste {
public:
    /// With no trade it takes anything, as it must when a job is forced on it.
    Taste(const Ledger& ledger, const WorkerRecord& worker, const Trade* trade)
        : ledger_(ledger), worker_(worker), trade_(trade) {}

    [[nodiscard]] bool is_picky() const {
        return trade_ != nullptr &&
               (trade_->range != Trade::any_range || ledger_.is_picky(worker_));
    }

    [[nodiscard]] Scoring scoring(Position centre, bool furthest = false) const {
        return {centre, furthest, worker_.at, trade_ != nullptr ? trade_->range : Trade::any_range};
    }

    /// The penalty for a job, or in hauling a stack. Empty if it is refused.
    std::optional<std::uint32_t> operator()(const Record& work) const {
        constexpr std::uint32_t most_penalty = 1U << 30U;
        if (trade_ == nullptr) return 0;
        const bool hauls = trade_->type == JobType::haul;
        if (manhattan(work.at, worker_.at) > trade_->range ||
            ledger_.setbacks.shuns(worker_.id, {hauls ? Thing::stack : Thing::job, work.id})) {
            return std::nullopt;
        }
        const Judge* judge = ledger_.options.judge;
        if (judge == nullptr) return 0;
        Candidate candidate{worker_.id, worker_.at, trade_->type, work.at};
        if (hauls) {
            candidate.stack = StackId{work.id};
        } else {
            candidate.job = JobId{work.id};
        }
        if (!judge->allows(candidate)) return std::nullopt;
        return std::min(judge->penalty(candidate), most_penalty);
    }

private:
    const Ledger& ledger_;
    const WorkerRecord& worker_;
    const Trade* trade_;
};

/// Whether a worker, wherever it is, has the type and the skill for a job and would take it.
inline bool would_take(const Ledger& ledger, const WorkerRecord& worker, const JobRecord& job) {
    const Trade* trade = ledger.crew.trade(worker, job.type);
    return trade != nullptr && trade->skill >= ledger.recipes[job.recipe].staffing.skill &&
           Taste(ledger, worker, trade)({static_cast<std::uint64_t>(job.id), job.at});
}

/// Whether a worker would take a job and can get to it.
inline bool could_go_to(const Ledger& ledger, const WorkerRecord& worker, const JobRecord& job) {
    return would_take(ledger, worker, job) &&
           ledger.places.has_access(ledger.crew.realm_of(worker), job.spot());
}

}  // namespace throng::jobs
