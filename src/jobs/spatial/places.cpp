#include "spatial/places.hpp"

#include <cstdlib>
#include "spatial/shards.hpp"

namespace throng::jobs {

namespace {

class OneTarget final : public Targets {
public:
    OneTarget(Position from, Spot spot, Distance limit) : from_(from), spot_(spot), limit_(limit) {}

    [[nodiscard]] std::optional<Lead> best_in_line(StraightLine line) override {
        const Distance score = line.between(from_, spot_.at);
        return from_.z == spot_.at.z && score <= limit_ ? std::optional(Lead{spot_, score})
                                                        : std::nullopt;
    }
    void for_each_in(Position corner, FunctionRef<void(Spot)> visit) override {
        if (corner == chunk_corner(spot_.at)) visit(spot_);
    }
    bool offer(Spot /*spot*/, Distance walk) override {
        if (walk > limit_ || walk >= walk_) return false;
        limit_ = walk_ = walk;
        return true;
    }
    [[nodiscard]] Distance limit() const override { return limit_; }
    [[nodiscard]] Box bounds() const override { return {spot_.at, spot_.at}; }

    [[nodiscard]] Distance walk() const { return walk_; }

private:
    Position from_;
    Spot spot_;
    Distance limit_;
    Distance walk_ = no_way;
};

}  // namespace

bool Places::has_access(ReachableSet reachable, Spot spot) const {
    if (!zones_.contains(zone_of(reachable), spot.at)) return false;
    bool found = false;
    for_each_stand(reachable, spot, [&](Position /*stand*/) { found = true; });
    return found;
}

void Places::for_each_stand(ReachableSet reachable, Spot spot,
                            FunctionRef<void(Position)> visit) const {
    const Mover mover = mover_of(reachable);
    // Returns whether the mover can stand at any of them, in whatever area.
    const auto visit_all = [&](std::span<const Position> offsets) {
        bool can_stand = false;
        for (const Position offset : offsets) {
            const ReachableSet there = reachable_at(spot.at + offset, mover);
            if (there == ReachableSet::none) continue;
            can_stand = true;
            if (area_of(there) == area_of(reachable)) visit(spot.at + offset);
        }
        return can_stand;
    };
    if (spot.access == Access::exactly) {
        visit_all(detail::plain_stands(false));
        return;
    }
    const bool is_on = spot.access != Access::beside && visit_all(stands(mover, false));
    if (!is_on && spot.access != Access::on) visit_all(stands(mover, true));
}

Distance Places::walk(ReachableSet reachable, Spot from, Spot to) const {
    const Distances* map = distances();
    if (map == nullptr) return line().between(from.at, to.at);
    const bool has_short_cuts = map->has_short_cuts(mover_of(reachable));
    const auto least_between = [&](Position a, Position b) {
        return has_short_cuts ? 0 : line().between(a, b);
    };
    const Distance least = least_between(from.at, to.at);

    // A map that finds no way inside one area is wrong, but the work must still be done.
    constexpr Distance longest = Distance{1} << 40;
    Distance shortest = longest + least;
    for_each_stand(reachable, from, [&](Position start) {
        for_each_stand(reachable, to, [&](Position end) {
            if (least_between(start, end) >= shortest || shortest <= least) return;
            shortest = std::min(shortest, map->between(start, end, mover_of(reachable)));
        });
    });
    return std::max(shortest, least);
}

Distance Places::walk_within(ReachableSet reachable, Spot from, Spot to, Distance limit) const {
    const Distances* map = distances();
    const Distance least = line().between(from.at, to.at);
    if (least > limit && (map == nullptr || !map->has_short_cuts(mover_of(reachable))))
        return no_way;
    OneTarget target(from.at, to, limit);
    const bool has_searched =
        map != nullptr &&
        map->find_nearest({from, mover_of(reachable), area_of(reachable)}, target);
    const Distance length =
        has_searched ? std::max(target.walk(), least) : walk(reachable, from, to);
    return length <= limit ? length : no_way;
}

Position Places::reach() const {
    Position reach{};
    for (unsigned index = 0; index < 2 * movers_; ++index) {
        for (const Position stand : stands(static_cast<Mover>(index / 2), index % 2 == 1)) {
            reach = {std::max(reach.x, std::abs(stand.x)), std::max(reach.y, std::abs(stand.y)),
                     std::max(reach.z, std::abs(stand.z))};
        }
    }
    return reach;
}

}  // namespace throng::jobs
