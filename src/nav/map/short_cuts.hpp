// What the links of one mover do to the least cost of a distance.
#pragma once

#include <span>
#include <vector>

#include "map/goal.hpp"
#include "map/links.hpp"
#include "map/move_rules.hpp"

namespace throng::nav {

/// A link that saves steps on the level is listed, for searches to allow for. A link that only
/// climbs cheaply lowers the metric's cost of a level instead.
class ShortCuts {
public:
    ShortCuts(const MoveRules& rules, Memory* memory);

    /// Takes a new end of a link into account.
    void add(const LinkEnd& end);
    /// Forgets an end that `add` was given.
    void remove(const LinkEnd& end);

    [[nodiscard]] const Metric& metric() const { return metric_; }
    /// The links that cost less than the metric says, in the order of LinkEnds.
    [[nodiscard]] std::span<const LinkEnd> all() const { return all_; }
    /// Whether any link is shorter than a walk would be with a ladder on every tile.
    [[nodiscard]] bool any_beats_a_ladder() const {
        return !all_.empty() || !cheap_levels_.empty();
    }
    /// The short cuts that save more than crossing a chunk.
    [[nodiscard]] std::span<const LinkEnd> portals() const { return portals_; }

private:
    /// Calls `update(sorted_list, item)` for each list in which `end` belongs.
    template <class Update>
    void update_lists(const LinkEnd& end, Update update);

    Metric metric_;
    Cost plain_level_;  ///< The cost of a level without links.
    std::pmr::vector<LinkEnd> all_;
    std::pmr::vector<LinkEnd> portals_;
    std::pmr::vector<Cost> cheap_levels_;  ///< Sorted. One for each end that beats `plain_level_`.
};

}  // namespace throng::nav
