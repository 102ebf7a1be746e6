#include "distances/lead_search.hpp"

#include "distances/exits.hpp"

namespace throng::nav {
namespace {

/// Keeps a wave to some chunks, and stops it at the first of `ends`.
class CorridorGuide final : public WaveGuide {
public:
    CorridorGuide(const Origin& origin, const Stands& ends, const PlaceTable<bool>& chunks)
        : origin_(origin), ends_(ends), chunks_(chunks) {}

    BlockPlan plan(Position corner, Tick /*now*/) override {
        return {ends_in(corner),
                chunks_.find(corner_of(corner)) != nullptr ? last_possible_tick : -1};
    }
    BlockMask arrive(Position corner, BlockMask tiles, Tick tick) override {
        for_each_tile(corner, tiles, [&](Position end) {
            walk_ = std::min(walk_, longest_walk(origin_, end, tick));
        });
        stop_after(tick);
        return ends_in(corner);
    }

    [[nodiscard]] Distance walk() const { return walk_; }

private:
    [[nodiscard]] BlockMask ends_in(Position corner) const {
        BlockMask tiles = 0;
        ends_.for_each([&](Position end) {
            if (block_corner_of(end) == corner) tiles |= bit_in_block(end);
        });
        return tiles;
    }

    const Origin& origin_;
    const Stands& ends_;
    const PlaceTable<bool>& chunks_;
    Distance walk_ = no_way;
};

/// Beyond this many entrances, a wave would have covered the whole circle as soon.
std::int64_t most_expansions(Distance walk) {
    const std::int64_t steps = walk / step_distance + chunk_side;
    return steps * steps / 64;
}

}  // namespace

Distance LeadSearch::by_entrances(const Origin& origin, const Stands& ends, Distance radius,
                                  Distance enough) {
    const Distance coarse = coarse_.measure(origin, ends, most_expansions(radius));
    if (coarse <= enough || coarse == no_way || enough < long_range || coarse > enough + enough / 8)
        return coarse;

    // A wave along the same chunks may save the little that would spare any other proof.
    corridor_.clear();
    for (const auto& waypoint : coarse_.waypoints()) corridor_.find_or_add(corner_of(waypoint.at));
    CorridorGuide guide(origin, ends, corridor_);
    wave_.run(origin, guide);
    return std::min(coarse, guide.walk());
}

Distance LeadSearch::by_exits(const Origin& origin, Spot spot, const WalkBounds& bounds) {
    const auto stands_at = [&](Position p) {
        return Stands(origin.layer, {p, Access::exactly}, origin.area);
    };
    if (bounds.best_landing(spot.at).is_start) return no_way;
    Distance walk = 0;
    Stands ends(origin.layer, spot, origin.area);
    for (const auto* landing = &bounds.best_landing(spot.at);;
         landing = &bounds.landings()[landing->parent]) {
        const Position there = landing->box.min;
        const Origin leg{origin.layer, landing->is_start ? origin.starts : stands_at(there),
                         origin.area, origin.inwards};
        if (leg.starts.empty() || ends.empty()) return no_way;
        const Distance line = Gap(leg.starts.bounds(), ends.bounds()).length(origin.line());
        walk += coarse_.measure(leg, ends, most_expansions(line));
        if (walk >= no_way || landing->is_start) return std::min(walk, no_way);
        const Step step = origin.inwards ? origin.terrain().step(there, landing->exit)
                                         : origin.terrain().step(landing->exit, there);
        walk += length_of(cost_of(step));
        ends = stands_at(landing->exit);
    }
}

}  // namespace throng::nav
