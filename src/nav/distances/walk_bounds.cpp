#include "walk_bounds.hpp"

#include "exits.hpp"

namespace throng::nav {
namespace {

constexpr std::int64_t most_exits = 1 << 18;

}  // namespace

bool WalkBounds::find(const Origin& origin, Distance longest) {
    const Terrain& terrain = origin.terrain();
    map_ = terrain.size();
    line_ = origin.line();
    reach_ = reach_of_stands(terrain);
    landings_.assign(1, {origin.starts.bounds(), 0, true});
    if (has_voxel_levels(terrain)) {
        // Slopes may be anywhere, so all the levels in reach count as one.
        const int levels = steps_within(longest) + 1;
        landings_[0].box.min.z -= levels;
        landings_[0].box.max.z += levels;
        return terrain.links().empty();
    }
    if (!may_reach_exit(origin, longest)) return true;

    walks_.clear();
    ends_.clear();
    open_.clear();
    const std::int64_t steps = steps_within(longest);
    std::int64_t budget = std::min(steps * steps / 4, most_exits);
    budget -= take_exits(origin, landings_[0], longest);
    while (!open_.empty() && budget >= 0) {
        const auto [end, walk] = ends_[open_.pop()];
        if (walk > *walks_.find(end)) continue;
        landings_.push_back({{end, end}, walk});
        budget -= take_exits(origin, landings_.back(), longest);
    }
    return open_.empty();
}

std::int64_t WalkBounds::take_exits(const Origin& origin, const Landing& from, Distance longest) {
    std::int64_t count = 0;
    const Box box = box_around(from.box, steps_within(longest - from.walk), map_);
    for_each_exit(origin, box, [&](Position here, Position there, Distance step) {
        ++count;
        const Distance walk = from.walk + Gap(from.box, here).length(line_) + step;
        if (walk > longest) return;
        const auto [known, is_new] = walks_.find_or_add(there);
        if (!is_new && known <= walk) return;
        known = walk;
        open_.push(static_cast<Cost>(walk), 0, static_cast<std::uint32_t>(ends_.size()));
        ends_.emplace_back(there, walk);
    });
    return count;
}

bool WalkBounds::is_within(Position tile, Distance longest) const {
    return std::ranges::any_of(landings_, [&](const Landing& landing) {
        return tile.z >= landing.box.min.z && tile.z <= landing.box.max.z &&
               least_walk(landing, {tile, tile}) <= longest;
    });
}

Box WalkBounds::surroundings(const Landing& landing, Distance longest, const Box& bounds) const {
    const auto [low, high] =
        box_around(landing.box, steps_within(longest - landing.walk + reach_), map_);
    return {{std::max(low.x, bounds.min.x), std::max(low.y, bounds.min.y),
             std::max(low.z, bounds.min.z)},
            {std::min(high.x, bounds.max.x), std::min(high.y, bounds.max.y),
             std::min(high.z, bounds.max.z)}};
}

}  // namespace throng::nav
