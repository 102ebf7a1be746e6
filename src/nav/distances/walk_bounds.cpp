#include "distances/walk_bounds.hpp"

#include "distances/exits.hpp"

namespace throng::nav {
namespace {

constexpr std::int64_t most_exits = 1 << 18;
/// Among more than these, a straight line is nearly as good a bound.
constexpr std::int64_t most_ladders = 512;

}  // namespace

bool WalkBounds::find(const Origin& origin, Distance longest) {
    landings_.assign(1, {origin.starts.bounds(), 0, true});
    return spread(origin.layer, origin.inwards, longest);
}

bool WalkBounds::find_backwards(const Origin& origin, std::span<const Box> starts,
                                Distance longest) {
    landings_.clear();
    for (const Box& box : starts) landings_.push_back({box, 0, true});
    return spread(origin.layer, !origin.inwards, longest);
}

bool WalkBounds::spread(const MoverLayer& layer, bool inwards, Distance longest) {
    const Terrain& terrain = layer.terrain();
    map_ = terrain.size();
    climbs_anywhere_ = false;
    line_ = straight_line(terrain);
    reach_ = reach_of_stands(terrain);
    const int steps = steps_within(longest);
    if (has_voxel_levels(terrain)) {
        // Slopes may be anywhere, so all the levels in reach count as one.
        for (Landing& start : landings_) {
            start.box.min.z -= steps + 1;
            start.box.max.z += steps + 1;
        }
        return terrain.links().empty();
    }
    if (map_.levels == 1 && terrain.links().empty()) return true;

    const std::size_t starts = landings_.size();
    walks_.clear();
    ends_.clear();
    open_.clear();
    std::int64_t budget = std::min(std::int64_t{steps} * steps / 4,
                                   terrain.keeps_to_straight_lines() ? most_ladders : most_exits);
    for (std::size_t i = 0; i < landings_.size(); ++i)
        budget -= take_exits(layer, inwards, i, longest);
    while (!open_.empty() && budget >= 0) {
        const Landing end = ends_[open_.pop()];
        if (end.walk > *walks_.find(end.box.min)) continue;
        landings_.push_back(end);
        budget -= take_exits(layer, inwards, landings_.size() - 1, longest);
    }
    if (open_.empty()) return true;
    landings_.resize(starts);
    climbs_anywhere_ = true;
    return terrain.keeps_to_straight_lines();
}

std::int64_t WalkBounds::take_exits(const MoverLayer& layer, bool inwards, std::size_t parent,
                                    Distance longest) {
    const Landing& from = landings_[parent];
    std::int64_t count = 0;
    const Box box = box_around(from.box, steps_within(longest - from.walk), map_);
    for_each_exit(layer, inwards, box, [&](Position here, Position there, Distance step) {
        ++count;
        const Distance walk = from.walk + Gap(from.box, here).length(line_) + step;
        if (walk > longest) return;
        const auto [known, is_new] = walks_.find_or_add(there);
        if (!is_new && known <= walk) return;
        known = walk;
        open_.push(static_cast<Cost>(walk), 0, static_cast<std::uint32_t>(ends_.size()));
        ends_.push_back({{there, there}, walk, false, here, parent});
    });
    return count;
}

Distance WalkBounds::least_walk(const Box& tiles) const {
    Distance least = no_way;
    for (const Landing& landing : landings_) {
        if (landing.walk >= least) break;
        if (leads_to(landing, tiles.min.z)) least = std::min(least, walk_to(landing, tiles));
    }
    return least;
}

const WalkBounds::Landing& WalkBounds::best_landing(Position tile) const {
    return *std::ranges::min_element(landings_, {}, [&](const Landing& landing) {
        return leads_to(landing, tile.z) ? least_walk(landing, {tile, tile}) : no_way;
    });
}

Box WalkBounds::surroundings(const Landing& landing, Distance longest, const Box& bounds) const {
    const int steps = steps_within(longest - landing.walk + reach_);
    auto [low, high] = box_around(landing.box, steps, map_);
    if (climbs_anywhere_) {
        low.z = std::max(low.z - steps, 0);
        high.z = std::min(high.z + steps, map_.levels - 1);
    }
    return {{std::max(low.x, bounds.min.x), std::max(low.y, bounds.min.y),
             std::max(low.z, bounds.min.z)},
            {std::min(high.x, bounds.max.x), std::min(high.y, bounds.max.y),
             std::min(high.z, bounds.max.z)}};
}

}  // namespace throng::nav
