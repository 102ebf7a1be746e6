// One query, from the first look at it to its path, in as many goes as the caller likes.
#pragma once

#include <cstdint>
#include <vector>

#include "search/band_search.hpp"
#include "search/entrance_search.hpp"
#include "search/goal_tiles.hpp"
#include "search/jump_search.hpp"
#include "search/sweep_search.hpp"

namespace throng::nav {

/// A query that has no direct path is tried by up to three searches. On cluttered ground those are
/// a band, if it is fast and far, and then a sweep. The last takes every map and goal. For an exact
/// query, that is one jump search. A fast one that is not near finds its coarse path through the
/// entrances, and follows that in short legs. Each leg takes back the last few tiles of the one
/// before, so that the path does not bend to pass through an entrance.
class PathSearch {
public:
    PathSearch(const GridState& grid, Memory* memory);

    /// The query has been checked. What it points to must last until the search is done.
    void begin(const PathQuery& query);
    [[nodiscard]] bool is_done() const { return stage_ == Stage::done; }

    /// Expands at most this many nodes, and returns how many. The grid may have been edited since
    /// the last call: the search then carries on, and begins again only if it can no longer arrive,
    /// or ends with a path that cannot be walked. After a few such new starts it runs to its end,
    /// however many nodes that takes.
    std::int64_t resume(std::int64_t expansions);

    /// Before it is done, one that has given up. Valid until the next `begin`.
    [[nodiscard]] Path path() const;

    /// Writes a search that is not done, without its query.
    void save(detail::Writer& out) const;
    /// The grid and the overlay are as they were at `save`. The search then goes on as that one
    /// would have.
    void load(detail::Reader& in, const PathQuery& query);

private:
    static constexpr int most_restarts = 4;

    enum class Stage : std::uint8_t {
        band,
        sweep,
        near,         ///< An exact search, for as long as `near_budget_` lasts.
        coarse_path,  ///< Through the entrances.
        next_leg,     ///< Between two legs.
        leg,
        last_leg,  ///< To the ends. For an exact query, the only one.
        done,
    };

    void start();
    [[nodiscard]] bool is_making_passes() const {
        return stage_ == Stage::band || stage_ == Stage::sweep;
    }
    /// Whether a way over a road might beat a straight one.
    [[nodiscard]] bool may_take_road(Position from, Position to) const;
    /// Tries `find_direct_path`, and takes it if no road or overlay can make another better.
    bool go_directly(Position to);
    /// Whether a sweep is likely to beat jumps on the way to `to`.
    [[nodiscard]] bool is_cluttered(Position to) const;
    /// Each returns false if that search cannot do this trip.
    bool begin_band();
    bool begin_sweep();
    /// Begins the search that takes every kind of map and goal.
    void begin_jumps();
    void search_with_overlay();
    [[nodiscard]] CostedMap costed_map() const { return {layer_->terrain(), query_.costs}; }
    /// Jumps and entrances know nothing of an overlay, so they first try without it.
    [[nodiscard]] CostedMap map_for_jumps() const {
        return {layer_->terrain(), has_met_overlay_ ? query_.costs : nullptr};
    }
    /// Whether the overlay adds to a step onto one of the tiles from `first` on.
    [[nodiscard]] bool costs_extra(std::size_t first) const;
    /// Rises with each edit of the grid or of the overlay.
    [[nodiscard]] std::uint64_t current_revision() const {
        return grid_.revision() + revision_of(query_.costs);
    }
    [[nodiscard]] bool is_one_jump_goal() const;
    /// Whether one of `links` might lead to a goal that is `gap` away more cheaply.
    [[nodiscard]] bool may_help(std::span<const LinkEnd> links, Cost gap) const;
    void begin_last_leg(bool greedy);
    /// Returns the least that the trip can cost.
    Cost begin_coarse_path();
    /// Each takes its work off `left`, and returns `found` if the whole path is.
    SearchStatus advance(std::int64_t& left);
    SearchStatus make_passes(std::int64_t& left);
    void begin_leg();
    SearchStatus follow_leg(std::int64_t& left);
    /// `start` is where its tiles begin.
    void end_leg(std::size_t start);
    /// Whether a leg must end right at this entrance, because a search would shun or miss it.
    [[nodiscard]] bool is_fixed(const EntranceStep& entrance) const;
    /// After an edit: keeps the ends that can still be reached, and drops a leg whose own end
    /// cannot. False if the search has to start again.
    [[nodiscard]] bool adapt_to_edits();
    [[nodiscard]] bool has_survived_edits();

    const GridState& grid_;
    const MoverLayer* layer_ = nullptr;
    PathQuery query_;
    std::uint64_t revision_ = 0;  ///< When it started.
    std::uint64_t seen_revision_ = 0;
    int restarts_ = 0;
    bool is_loaded_ = false;  ///< Then its state is not sure to lead anywhere.
    Stage stage_ = Stage::done;
    bool reaches_ = false;
    bool has_met_overlay_ = false;  ///< The path without it has, so this search takes every step.
    Position nearest_;              ///< Of the ends.
    bool is_far_ = false;           ///< For a fast query.
    std::int64_t expansions_ = 0;
    std::int64_t near_budget_ = 0;
    /// Passes of a band or a sweep are made whole, and their work is then taken off the budget.
    std::int64_t owed_ = 0;
    std::int64_t paid_ = 0;
    SearchStatus pass_status_ = SearchStatus::unfinished;
    BandSearch band_search_;
    SweepSearch sweep_search_;
    JumpSearch jump_search_;
    EntranceSearch entrance_search_;
    std::pmr::vector<Area> areas_;
    GoalTiles ends_;
    std::pmr::vector<EntranceStep> coarse_path_;
    std::size_t passed_ = 0;  ///< Of its entrances, by the legs so far.
    Position leg_end_;
    bool is_leg_fixed_ = false;
    std::pmr::vector<Position> leg_;
    std::pmr::vector<Position> tiles_;
};

}  // namespace throng::nav
