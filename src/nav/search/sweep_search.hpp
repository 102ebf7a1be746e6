// The search for ground on which jumps are short: forests, towns, marshes, roads and overlays.
//
// It has no open list. It sweeps the lines of tiles between the start and the goal, forwards and
// backwards, and takes every step into a line at once, until no cost falls. As in A*, it leaves out
// the tiles whose cost and estimate pass a limit. Until it first arrives, the limit keeps a little
// above the best total of the newest line, so that the sweep is a narrow beam. That path is the
// answer to a fast query. For an exact one, its cost becomes the limit.
#pragma once

#include <vector>

#include "search/sweep_window.hpp"

namespace throng::nav {

/// It keeps to the start's level and takes no link. Where that is not enough, or the way is too
/// long or too winding, it is soon `exhausted`, and another search has to take over.
class SweepSearch {
public:
    explicit SweepSearch(Memory* memory) : window_(memory) {}

    /// Returns false for a trip that it cannot do. The grid, the overlay and `ends` must stay as
    /// they are until it is done.
    bool begin(const CostedMap& map, Position from, std::span<const Position> ends, bool is_fast);

    /// Makes one pass, and adds its work to `expansions`. Once it has `found` the way, it has added
    /// the tiles after the start to `tiles`.
    SearchStatus advance(std::int64_t& expansions, std::pmr::vector<Position>& tiles);

private:
    /// Returns false if the search would have to leave the window.
    template <bool IsForwards>
    bool sweep_lines();
    /// Has some quads of the line after `line`, or of the one before, take the steps from it.
    template <bool IsForwards>
    void pass_on(QuadMask quads, int line);
    /// Raises or lowers the limit after a pass.
    SearchStatus end_pass();
    /// The cost of the trip on even ground with nothing in the way.
    [[nodiscard]] SweepCost straight_way() const;
    /// Raises the limit when the beam has run into a dead end. False if it is time to give up.
    bool widen();
    /// Has the lines from `first` on swept again, where a lower limit has held them back.
    void release_lines(int first);
    /// Notes the cheapest end that has been reached.
    void find_best_end();
    /// Whether a way off the level, or by a link, might beat the best.
    [[nodiscard]] bool may_exit_help() const;

    const Terrain* terrain_ = nullptr;
    SweepWindow window_;
    std::span<const Position> ends_;
    Position from_;
    bool is_fast_ = false;
    int percent_ = even_percent;  ///< That estimates count ground at.
    SweepCost reach_ = 0;         ///< The highest estimate at an end.
    SweepCost limit_ = 0;
    SweepCost highest_limit_ = 0;
    SweepCost beam_ = 0;    ///< How far the limit keeps above the best total.
    int stuck_at_ = 0;      ///< The newest line, when the beam last ran into a dead end.
    int widenings_ = 0;     ///< At that dead end.
    int newest_ = 0;        ///< The furthest line that has been reached.
    int last_of_beam_ = 0;  ///< Only new lines up to this one raise the limit.
    SweepCost best_ = unreached;
    Position best_end_;
    std::array<bool, 2> has_work_{};  ///< For the next pass backwards, and forwards.
    std::int64_t work_ = 0;           ///< In expansions.
    std::int64_t most_work_ = 0;
};

}  // namespace throng::nav
