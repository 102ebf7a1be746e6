// Decides which jobs get a scaffold, and where it goes.
#pragma once

#include "scaffolds/builders.hpp"
#include "scaffolds/ladder_search.hpp"
#include "scaffolds/scaffold_jobs.hpp"

namespace throng::colony {

/// Returns the tiles near enough to some that work on the ones bears on the others.
inline Box neighbourhood_of(const Box& tiles) {
    constexpr Position margin{3, 3, 2};
    return {tiles.min - margin, tiles.max + margin};
}

class ScaffoldPlanner {
public:
    ScaffoldPlanner(ColonyState& state, WallCheck& walls, Builders& builders, ScaffoldJobs& jobs);

    /// Whether a job could ever need a scaffold as the tiles around it are now.
    [[nodiscard]] bool is_worth_watching(Slot job) const;
    /// Looks at the watched jobs that are due, as far as one tick's share of searching goes.
    void plan_due();
    /// Plans the pieces that would let a builder get to a place again. False if there is no way.
    bool plan_repair(Scaffold& scaffold, const Builder& builder, Destination to);

private:
    enum class Verdict : std::uint8_t {
        in_reach,
        soon,     ///< A scaffold is on its way, or other work comes first.
        blocked,  ///< It lacks something else, of whose coming there is no signal.
        no_way,
    };

    void look_at(Slot job);
    Verdict judge(Slot job);
    Verdict try_to_plan(Slot job, std::span<const Builder> builders);
    Verdict plan(Slot job, const Builder& builder);
    [[nodiscard]] bool has_inputs(const Jobs& terms, const Builder& builder);
    [[nodiscard]] bool has_work_nearby(Slot job, std::span<const Builder> builders) const;
    [[nodiscard]] bool is_too_high(Slot job, const Builder& builder) const;
    /// Returns the scaffold that the way which was found should be part of.
    Scaffold& scaffold_for(Slot job, const Builder& builder);
    [[nodiscard]] HomeGround find_home(const Builder& builder) const;
    void add_pieces(Scaffold& scaffold);

    ColonyState& state_;
    const JobStore& store_;
    Construction& construction_;
    WallCheck& walls_;
    Builders& builders_;
    ScaffoldJobs& jobs_;
    LadderSearch search_;
    ItemNeeds inputs_;  ///< Scratch.
};

}  // namespace throng::colony
