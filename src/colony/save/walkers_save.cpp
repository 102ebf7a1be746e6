// Where the workers are and where they are going, in a save.
#include "movement/walkers.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::colony {

using detail::Reader;
using detail::Writer;

void Walkers::save(Writer& out) const {
    out.slots(walkers_);
    std::vector<Position> route;
    for (Slot slot = 0; slot < walkers_.extent(); ++slot) {
        if (!chunks_.has(slot)) continue;
        const Walker& x = walkers_[slot];
        route.clear();
        x.route.for_each_step([&](Position step) { route.push_back(step); });
        out(x.at, x.goal, x.free_at, x.ticks_per_tile, x.mover, Approach{x.approach},
            WalkLimit{x.walk_limit}, bool{x.refused_walk}, unsigned{x.facing}, route);
    }
    for (const bool moves : {true, false}) {
        std::vector<std::pair<Tick, Slot>> alarms;
        for_each_alarm([&](Slot worker, Tick tick, bool is_move) {
            if (is_move == moves) alarms.emplace_back(tick, worker);
        });
        out(alarms);
    }
    queues_.save(out, [&](Alarm alarm) { return is_live(alarm); });
}

std::vector<bool> Walkers::load(Reader& in, Tick now) {
    std::vector<bool> used = in.slots(walkers_);
    next_errands_ = next_moves_ = now;
    open_groups();
    for (Slot slot = 0; slot < used.size() && in.ok(); ++slot) {
        if (!used[slot]) continue;
        Walker& x = walkers_[slot];
        in(x.at, x.goal, x.free_at, x.ticks_per_tile, x.mover);
        x.approach = static_cast<Approach>(in.below(3) & 3U);
        x.walk_limit = static_cast<WalkLimit>(in.below(3) & 3U);
        x.refused_walk = in.get<bool>();
        if (in.version() >= 3) x.facing = in.below(facings.size()) & 7U;
        std::vector<Position> tiles{Position{}};
        for (std::size_t left = in.count(); in.more(left);) {
            const auto step = in.get<Position>();
            const auto is_near = [](Position p) {
                return manhattan(p, {}) < Tick{4} * nav::max_side;
            };
            if (in.expect(step != Position{} && is_near(step) && is_near(tiles.back() + step)))
                tiles.push_back(tiles.back() + step);
        }
        if (!in.expect(grid_.size().contains(x.at) && grid_.size().contains(x.goal) &&
                       x.ticks_per_tile != 0))
            break;
        x.route.assign(tiles, lanes_.front().runs, route_memory_);
        chunks_.put(slot, x.at);
    }
    for (TimingWheel Group::* wheel : {&Group::moves, &Group::errands}) {
        for (const auto& [tick, worker] : in.get<std::vector<std::pair<Tick, Slot>>>()) {
            if (in.expect(worker < used.size() && used[worker]))
                (group_for(worker).*wheel).add(tick, {worker});
        }
    }
    queues_.load(in, used);
    return used;
}

}  // namespace throng::colony
