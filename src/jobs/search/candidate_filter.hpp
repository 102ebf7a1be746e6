// Which of the work on offer one worker would take, and what it adds to the distance.
#pragma once

#include "search/input_stock.hpp"

namespace throng::jobs {

/// Whether a worker would take a job that needs several.
enum class Teams : bool { no, yes };

class CandidateFilter final : public SearchFilter {
public:
    /// With no trade it takes anything, as it must when a job is forced on it.
    CandidateFilter(const BoardData& data, const WorkerRecord& worker, const Trade* trade,
                    Teams teams = Teams::yes)
        : data_(data), worker_(worker), trade_(trade), teams_(teams) {}

    [[nodiscard]] bool is_picky() const {
        return trade_ != nullptr && (trade_->range != Trade::any_range || data_.is_picky(worker_));
    }
    /// Returns a search for the work that it would take. The filter must outlive that.
    [[nodiscard]] NearestQuery query(Spot from, Measure measure = Measure::walk_out) const {
        if (trade_ == nullptr) return {from, measure};
        return {from, measure, data_.is_picky(worker_) || teams_ == Teams::no ? this : nullptr,
                trade_->range, worker_.at};
    }

    /// Returns the penalty for a job, or in hauling a stack. Empty if it is refused.
    std::optional<Distance> operator()(const Record& work) const {
        if (trade_ == nullptr) return 0;
        const bool hauls = trade_->type == JobType::haul;
        if (manhattan(work.at, worker_.at) > trade_->range ||
            data_.backoffs.shuns(worker_.id, {hauls ? Thing::stack : Thing::job, work.id})) {
            return std::nullopt;
        }
        if (!hauls && data_.jobs.excludes(worker_.id, JobId{work.id})) return std::nullopt;
        if (teams_ == Teams::no && !hauls &&
            data_.recipes[data_.jobs[work.slot].recipe].staffing.least > 1)
            return std::nullopt;
        const Judge* judge = data_.options.judge;
        if (judge == nullptr) return 0;
        Candidate candidate{worker_.id, worker_.at, trade_->type, work.at};
        if (hauls) {
            candidate.stack = StackId{work.id};
        } else {
            candidate.job = JobId{work.id};
        }
        if (!judge->allows(candidate)) return std::nullopt;
        return as_distance(judge->penalty(candidate));
    }
    [[nodiscard]] std::optional<Distance> penalty(const Record& work,
                                                  const Bucket& bucket) const override {
        const std::optional<Distance> own = (*this)(work);
        if (!own || data_.options.judge == nullptr) return own;
        if (std::ranges::count(unsupplied_, &bucket) != 0) return std::nullopt;
        if (are_supplies_allowed(data_, worker_, bucket, work.slot)) return own;
        if (supply_refusals(data_) == SupplyRefusals::alike)
            unsupplied_[refusals_ % unsupplied_.size()] = &bucket;
        ++refusals_;
        return std::nullopt;
    }

    /// Whether it has refused any work only because the judge left it no inputs or no site.
    [[nodiscard]] bool has_lacked_supplies() const { return refusals_ != 0; }
    [[nodiscard]] std::optional<Distance> least_penalty(const Box& box) const override {
        const Judge* judge = data_.options.judge;
        if (judge == nullptr || trade_ == nullptr) return 0;
        const auto tiles =
            judge->least_penalty({worker_.id, worker_.at, trade_->type, box.min}, box);
        return tiles ? std::optional(as_distance(*tiles)) : std::nullopt;
    }

private:
    static Distance as_distance(std::uint32_t tiles) {
        constexpr std::uint32_t most_penalty = 1U << 30U;
        return std::min(tiles, most_penalty) * step_distance;
    }

    const BoardData& data_;
    const WorkerRecord& worker_;
    const Trade* trade_;
    Teams teams_;
    mutable std::uint32_t refusals_ = 0;  ///< For lack of supplies.
    /// The latest buckets of which all work is known to lack them.
    mutable std::array<const Bucket*, 4> unsupplied_{};
};

/// Whether a worker, wherever it is, has the type and the skill for a job and would take it.
inline bool would_take(const BoardData& data, const WorkerRecord& worker, const JobRecord& job) {
    const Trade* trade = data.workers.trade(worker, job.type);
    return trade != nullptr && trade->skill >= data.recipes[job.recipe].staffing.skill &&
           !data.is_barred(worker, job) &&
           CandidateFilter(data, worker, trade)({static_cast<std::uint64_t>(job.id), job.at});
}

/// Whether a worker would take a job and can get to it.
inline bool could_go_to(const BoardData& data, const WorkerRecord& worker, const JobRecord& job) {
    return would_take(data, worker, job) &&
           data.places.has_access(data.workers.reachable_from(worker), job.spot());
}

/// Returns where a worker sets out from.
inline Spot start_of(const WorkerRecord& worker) {
    return {worker.at, Access::exactly};
}

}  // namespace throng::jobs
