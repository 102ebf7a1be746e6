// One query, from the first look at it to its path, in as many goes as the caller likes.
#pragma once

#include <cstdint>
#include <vector>

#include "grid_state.hpp"
#include "jump_search.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::nav {

/// An error that names the field if the query makes no sense on this map.
Result<> check_query(Size size, const PathQuery& query);

inline std::span<const Position> targets_of(const PathQuery& query) {
    return query.any_of.empty() ? std::span(&query.to, 1) : query.any_of;
}

/// Whether a mover at `p` has met the query's goal by way of `target`.
bool meets(const PathQuery& query, Position target, Position p);

/// A lookup in the areas.
bool can_reach(const GridState& grid, const PathQuery& query);

/// Whether every step is legal.
bool is_walkable(const Terrain& terrain, std::span<const Position> tiles);

/// A Path of these tiles with its costs filled in.
Path measure(const Terrain& terrain, std::span<const Position> tiles);

class PathSearch {
public:
    PathSearch(const GridState& grid, Memory* memory);

    /// The query has been checked. What it points to must last until the search is done.
    void begin(const PathQuery& query);
    [[nodiscard]] bool is_done() const { return is_done_; }

    /// Expands at most this many nodes, and returns how many. The grid may have been edited since
    /// the last call: the search then carries on, and begins again only if it ends with a path that
    /// cannot be walked, or with none.
    std::int64_t resume(std::int64_t expansions);

    /// Once it is done. Valid until the next `begin`.
    [[nodiscard]] Path path() const;

private:
    void start();

    const GridState& grid_;
    JumpSearch search_;
    PathQuery query_;
    std::uint64_t revision_ = 0;  ///< Of the grid, when it started.
    bool is_done_ = true;
    bool reaches_ = false;
    std::int64_t expansions_ = 0;
    std::pmr::vector<Position> tiles_;
    std::pmr::vector<Position> ends_;
};

}  // namespace throng::nav
