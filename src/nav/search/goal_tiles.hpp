// The tiles at which a search for a query may end.
#pragma once

#include <vector>

#include "map/field_of_view.hpp"
#include "search/query.hpp"

namespace throng::nav {

/// The start of each query is open, and does not meet its goal.
class GoalTiles {
public:
    explicit GoalTiles(Memory* memory) : areas_(memory), tiles_(memory), view_(memory) {}

    /// Lists the tiles that can be reached from the start, and by which a mover from outside can
    /// first meet the goal. Returns whether there is one.
    bool find(const MoverLayer& layer, const PathQuery& query);
    /// Lists, in order, the tiles that `PathQuery::closest` settles for when there is none.
    void find_closest(const MoverLayer& layer, const PathQuery& query);

    std::pmr::vector<Position>& tiles() { return tiles_; }
    [[nodiscard]] std::span<const Position> tiles() const { return tiles_; }

private:
    template <class Offer>
    void offer_in_range(const Terrain& terrain, const PathQuery& query, Position target,
                        Offer offer);

    std::pmr::vector<Area> areas_;  ///< That can be reached, in order. Empty until it is needed.
    std::pmr::vector<Position> tiles_;
    FieldOfView view_;
};

}  // namespace throng::nav
