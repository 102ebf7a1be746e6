#include "commands/scatter.hpp"

namespace throng::colony {
namespace {

void fill(World& world, Order& order, Rectangle area, FunctionRef<bool(Position)> place) {
    bool any = false;
    const int lowest = order.where.level.value_or(0);
    const int highest =
        order.where.level.value_or(world.grid.is_voxel() ? world.grid.size().levels - 1 : 0);
    const nav::Size box{area.width, area.height, highest + 1 - lowest};
    for (std::uint32_t i = 0; i < box.tiles(); ++i) {
        const Position p = Position{area.x, area.y, lowest} + box.position_of(i);
        if (!is_reachable(world.grid, p)) continue;
        if (!place(p)) return;
        any = true;
    }
    if (!any) world.warn(order, "its area has no open tile, so it is skipped");
}

}  // namespace

Scatter::Scatter(World& world, Order& order)
    : world_(world),
      order_(order),
      tiles_(world, order),
      left_(order.where.count.value_or(1)),
      misses_left_(32 + tiles_.tiles() / 32),
      scout_(world.random) {
    for (int i = 0; i < 8; ++i) look_ahead();
}

std::optional<Position> Scatter::next() {
    if (left_ == 0) return std::nullopt;
    if (const std::optional<Position> at = pick()) {
        --left_;
        order_.last_scattered = at;
        return at;
    }
    world_.warn(order_, (tiles_.is_on_walls() ? "walls beside open tiles" : "suitable tiles") +
                            std::string(" ran out; skipped ") + std::to_string(left_) + " of " +
                            std::to_string(order_.where.count.value_or(1)));
    return std::nullopt;
}

std::optional<Position> Scatter::pick() {
    const std::optional<Position> at = guess();
    return at ? at : pick_from_list();
}

void Scatter::look_ahead() {
    const Position ahead = tiles_.guess(scout_);
    world_.grid.prefetch(ahead);
    if (!tiles_.is_on_walls()) world_.ground.prefetch(ahead);
}

std::optional<Position> Scatter::guess() {
    for (; misses_left_ > 0; --misses_left_) {
        look_ahead();
        const Position at = tiles_.guess(world_.random);
        if (tiles_.has(at)) return at;
    }
    return std::nullopt;
}

std::optional<Position> Scatter::pick_from_list() {
    std::pmr::vector<Position>& tiles = world_.candidates;
    if (!std::exchange(is_listed_, true)) tiles_.list(tiles);
    while (!tiles.empty()) {
        Position& drawn = tiles[world_.random.below(static_cast<std::uint32_t>(tiles.size()))];
        if (tiles_.has(drawn)) return drawn;
        drawn = tiles.back();
        tiles.pop_back();
    }
    return std::nullopt;
}

void for_each_copy(World& world, Order& order, FunctionRef<bool(Position)> place) {
    const Placement& where = order.where;
    if (where.at) {
        for (std::int64_t left = where.count.value_or(1); left > 0 && place(*where.at);) --left;
    } else if (order.verb == Verb::stockpile && where.area && !where.count) {
        fill(world, order, *where.area, place);
    } else {
        Scatter scatter(world, order);
        for (auto at = scatter.next(); at && place(*at);) at = scatter.next();
    }
}

}  // namespace throng::colony
