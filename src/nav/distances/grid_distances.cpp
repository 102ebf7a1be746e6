#include "distances/grid_distances.hpp"

#include "distances/nearest_search.hpp"
#include "layer/grid_state.hpp"

namespace throng::nav {
namespace {

/// Returns the straight line from `from` to the furthest corner of the box around the starts.
Distance reach_of_starts(const Origin& origin, Position from) {
    const auto& [low, high] = origin.starts.bounds();
    return origin.line().of(std::max(from.x - low.x, high.x - from.x),
                            std::max(from.y - low.y, high.y - from.y), 0);
}

/// Fetches what a direct walk of a few steps will read.
void prefetch_around(const MoverLayer& layer, Position p) {
    constexpr int radius = 4;
    const Terrain& terrain = layer.terrain();
    if (!terrain.size().contains(p)) return;
    layer.prefetch_region(p);
    const int last = std::min(p.y + radius, terrain.size().height - 1);
    for (int y = std::max(p.y - radius, 0); y <= last; ++y) {
        terrain.open().rows.prefetch(p.x, y, p.z);
        if (terrain.uneven().count != 0) terrain.uneven().rows.prefetch(p.x, y, p.z);
    }
}

/// The one target of `between`. It is the lead even from another level.
class Destination final : public Targets {
public:
    Destination(Position from, Position to) : from_(from), spot_{to, Access::exactly} {}

    [[nodiscard]] std::optional<Lead> best_in_line(StraightLine line) override {
        return Lead{spot_, line.between(from_, spot_.at)};
    }
    void for_each_in(Position corner, FunctionRef<void(Spot)> visit) override {
        if (corner == corner_of(spot_.at)) visit(spot_);
    }
    bool offer(Spot /*spot*/, Distance walk) override {
        return walk < std::exchange(walk_, std::min(walk, walk_));
    }
    [[nodiscard]] Distance limit() const override { return walk_; }
    [[nodiscard]] Box bounds() const override { return {spot_.at, spot_.at}; }

private:
    Position from_;
    Spot spot_;
    Distance walk_ = no_way;
};

}  // namespace

GridDistances::GridDistances(const GridState& grid, Memory* memory) : grid_(grid), pool_(memory) {}
GridDistances::~GridDistances() = default;

Distance GridDistances::between(Position from, Position to, Mover mover) const {
    const MoverLayer* layer = grid_.find(mover);
    const Size map = grid_.tiles.size();
    if (layer == nullptr || !map.contains(from) || !map.contains(to)) return no_way;
    const Area area = layer->areas().area_at(from);
    if (area == Area::none || area != layer->areas().area_at(to)) return no_way;
    Destination destination(from, to);
    const Origin origin{*layer, {*layer, {from, Access::exactly}}, area, false};
    search_nearest(origin, {from, destination.best_in_line(origin.line()), 0, Promise::walk},
                   destination, pool_);
    return destination.limit();
}

bool GridDistances::find_nearest(const NearestSearch& query, Targets& targets) const {
    const MoverLayer* layer = grid_.find(query.mover);
    if (layer == nullptr || query.area == Area::none) return true;
    const Position from = query.from.at;

    const std::optional<Targets::Lead> lead = targets.best_in_line(straight_line(layer->terrain()));
    const Origin origin{*layer, {*layer, query.from, query.area}, query.area, query.inwards};
    if (origin.starts.empty()) return true;
    const int cover = layer->terrain().rules().mover.size - 1;
    const Distance slack =
        reach_of_starts(origin, from) + (query.may_end_beside ? reach_of_stands(origin.terrain())
                                                              : origin.line().of(cover, cover, 0));
    search_nearest(origin, {from, lead, slack, Promise::choice, query.has_rival}, targets, pool_);
    return true;
}

bool GridDistances::has_short_cuts(Mover mover) const {
    const MoverLayer* layer = grid_.find(mover);
    return layer != nullptr && !layer->terrain().keeps_to_straight_lines();
}

void GridDistances::prefetch(Position from, Mover mover) const {
    if (const MoverLayer* layer = grid_.find(mover)) prefetch_around(*layer, from);
}

}  // namespace throng::nav
