// One query, from the first look at it to its path, in as many goes as the caller likes.
#pragma once

#include <cstdint>
#include <vector>

#include "search/entrance_search.hpp"
#include "search/jump_search.hpp"
#include "search/query.hpp"

namespace throng::nav {

/// An exact query is one jump search. A fast one that is not near finds its coarse path through the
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

private:
    enum class Stage : std::uint8_t {
        near,         ///< An exact search, for as long as `near_budget_` lasts.
        coarse_path,  ///< Through the entrances.
        next_leg,     ///< Between two legs.
        leg,
        last_leg,  ///< To the ends. For an exact query, the only one.
        done,
    };

    void start();
    [[nodiscard]] bool is_one_jump_goal() const;
    /// Whether one of `links` might lead to a goal that is `gap` away more cheaply.
    [[nodiscard]] bool may_help(std::span<const LinkEnd> links, Cost gap) const;
    void begin_last_leg(bool greedy);
    /// Returns the least that the trip can cost.
    Cost begin_coarse_path();
    /// Each takes its work off `left`, and returns `found` if the whole path is.
    SearchStatus advance(std::int64_t& left);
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
    std::uint64_t revision_ = 0;  ///< Of the grid, when it started.
    std::uint64_t seen_revision_ = 0;
    int restarts_ = 0;
    Stage stage_ = Stage::done;
    bool reaches_ = false;
    std::int64_t expansions_ = 0;
    std::int64_t near_budget_ = 0;
    JumpSearch jump_search_;
    EntranceSearch entrance_search_;
    std::pmr::vector<Area> areas_;
    std::pmr::vector<Position> ends_;
    std::pmr::vector<EntranceStep> coarse_path_;
    std::size_t passed_ = 0;  ///< Of its entrances, by the legs so far.
    Position leg_end_;
    bool is_leg_fixed_ = false;
    std::pmr::vector<Position> leg_;
    std::pmr::vector<Position> tiles_;
};

}  // namespace throng::nav
