// Searches in all directions, and offers each target that it comes to.
#pragma once

#include <vector>

#include "distances/companions.hpp"
#include "distances/target_stands.hpp"
#include "distances/walk_bounds.hpp"
#include "distances/wave.hpp"

namespace throng::nav {

/// What is known of the targets before an outward search.
struct ScoreRange {
    /// No target scores less than this, if it is reached in a straight line from the box around the
    /// starts and not by way of an exit.
    Distance least = 0;
    /// Targets that score more than this may be passed over.
    Distance most = no_way;
    /// Whether a target, or a rival to the targets, has been accepted.
    bool has_best = false;
    /// Whether `most` is only where to give up for now, and far beyond what is likely.
    bool is_guess = false;
};

/// Each walk that a wave offers to a target in the range is at most 6.4% too long. It leaves out
/// the blocks from which no such target can be reached. `Targets::bounds` helps to tell which those
/// are, and changes nothing else: whether a target is offered depends on its own walk alone.
class OutwardSearch final : private WaveGuide {
public:
    OutwardSearch(Wave& wave, WalkBounds& walk_bounds, Memory* memory);

    /// Returns the walk of the last target that was accepted, or `no_way`.
    Distance run(const Origin& origin, Targets& targets, const ScoreRange& range,
                 const Companions* left_out = nullptr);
    /// Offers the exact walks up to `most`, by Dijkstra's search. It is for ground that a wave
    /// cannot measure, and takes about 60 ns a tile.
    void run_by_tiles(const Origin& origin, Targets& targets, Distance most);

private:
    BlockPlan plan(Position corner, Tick now) override;
    BlockMask arrive(Position corner, BlockMask tiles, Tick tick) override;

    /// Returns false if there is sure to be no target in the range.
    bool prepare(const ScoreRange& range);
    void prepare_pruning();
    /// Fills `goals_`, if listing the spots in range looks cheap. False if there are none.
    bool find_goals();
    [[nodiscard]] bool is_left_out(Spot spot) const {
        return left_out_ != nullptr && left_out_->contains(spot);
    }
    /// Whether a target in range could be reached in a block.
    [[nodiscard]] bool may_hold_stand(Position corner) const;
    /// Returns the least ticks from a block to a target in range.
    [[nodiscard]] Tick ticks_left(Position corner) const;
    void offer(TargetStands::Target& target, Distance walk);
    /// Dijkstra's search tile by tile, for a limit that the wave's error may have broken. It keeps
    /// to the blocks that leave one of `doubts_` in range, if there are any.
    void run_exactly();

    struct BlockWalks {
        std::array<Distance, block_tiles> to_tile{};
        Distance longest = 0;  ///< That is worth going on from.
    };

    Wave& wave_;
    WalkBounds& walk_bounds_;
    TargetStands stands_;
    PlaceTable<BlockWalks> walks_;
    std::pmr::vector<std::pair<Distance, Position>> open_;  ///< A heap.

    const Origin* origin_ = nullptr;
    Targets* targets_ = nullptr;
    ScoreRange range_;
    const Companions* left_out_ = nullptr;
    Distance accepted_walk_ = no_way;
    /// Round the stands whose walks may be shorter than the wave says, and within the limit.
    std::pmr::vector<Box> doubts_;

    bool has_walk_bounds_ = false;
    std::pmr::vector<Box> goals_;  ///< Round all the spots in range, or empty if they are unknown.
    WalkBounds goal_bounds_;       ///< Of the walks to `goals_`.
    bool has_goal_bounds_ = false;
    Box bounds_;
    Tick last_arrival_ = 0;   ///< At any target.
    Tick least_by_link_ = 0;  ///< From the start of any link to `bounds_`.
    Tick most_detour_ = 0;    ///< Beyond the ticks of a straight line from the starts.
};

}  // namespace throng::nav
