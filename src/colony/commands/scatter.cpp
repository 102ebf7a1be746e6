#include "commands/scatter.hpp"

#include "work/assignments.hpp"

namespace throng::colony {
namespace {

void fill(CommandRun& run, const Box& tiles, FunctionRef<bool(Position)> place) {
    bool any = false;
    const Position extent = tiles.max - tiles.min + Position{1, 1, 1};
    const nav::Size box{extent.x, extent.y, extent.z};
    for (std::uint32_t i = 0; i < box.tiles(); ++i) {
        const Position p = tiles.min + box.position_of(i);
        if (!is_reachable(run.world.grid, p)) continue;
        if (!place(p)) return;
        any = true;
    }
    if (!any) run.warn("its area has no open tile, so it is skipped");
}

}  // namespace

Scatter::Scatter(CommandRun& run, const ScatterRequest& request)
    : run_(run),
      world_(run.world),
      tiles_(world_.grid, world_.ground, request, run.command.last_scattered),
      count_(request.where.count.value_or(1)),
      left_(count_),
      misses_left_(32 + tiles_.tiles() / 32),
      scout_(world_.random) {
    for (int i = 0; i < 8; ++i) look_ahead();
}

std::optional<Position> Scatter::next() {
    if (left_ == 0) return std::nullopt;
    if (const std::optional<Position> at = pick()) {
        --left_;
        run_.command.last_scattered = at;
        return at;
    }
    run_.warn((tiles_.is_on_walls() ? "walls beside open tiles" : "suitable tiles") +
              std::string(" ran out; skipped ") + std::to_string(left_) + " of " +
              std::to_string(count_));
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

void for_each_copy(CommandRun& run, const ScatterRequest& request,
                   FunctionRef<bool(Position)> place) {
    const auto place_one = [&](Position at) {
        const bool goes_on = place(at);
        handle_changes(run.world, run.cause);
        return goes_on;
    };
    const Placement& where = request.where;
    if (where.at) {
        for (std::int64_t left = where.count.value_or(1); left > 0 && place_one(*where.at);) --left;
    } else if (fills_area(request)) {
        fill(run, box_of(run.world.grid, where), place_one);
    } else {
        Scatter scatter(run, request);
        for (auto at = scatter.next(); at && place_one(*at);) at = scatter.next();
    }
}

}  // namespace throng::colony
