// The game's own navigation: places joined by roads. The board sees it only as `Areas`, which
// says what is connected, and `Distances`, which says how far it is to walk.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <vector>

#include "throng/core/distances.hpp"

namespace outpost {

using throng::Position;

class Roads final : public throng::Areas, public throng::Distances {
public:
    void set_road(Position a, Position b, bool is_open) {
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
            roads_[from].erase(to);
            if (is_open) roads_[from].insert(to);
        }
        islands_.clear();
        std::uint32_t count = 0;
        for (const auto& place : roads_) {
            if (islands_.contains(place.first)) continue;
            ++count;
            for (const auto& way : ways_to(place.first)) islands_[way.first] = throng::Area{count};
        }
    }

    [[nodiscard]] throng::Area area_at(Position at, throng::Mover /*mover*/) const override {
        const auto island = islands_.find(at);
        return island != islands_.end() ? island->second : throng::Area::none;
    }

    [[nodiscard]] const throng::Distances* distances() const override { return this; }

    /// Adds up the roads that a villager would take. The board calls this from several threads at
    /// once, so it keeps nothing between calls.
    [[nodiscard]] throng::Distance between(Position from, Position to,
                                           throng::Mover /*mover*/) const override {
        const std::map<Position, Position> next = ways_to(to);
        if (!next.contains(from)) return throng::no_way;
        std::int64_t steps = 0;
        for (Position at = from; at != to; at = next.at(at)) steps += manhattan(at, next.at(at));
        return steps * throng::step_distance;
    }

    /// For each place that is joined to `goal`, the next on the way there.
    [[nodiscard]] std::map<Position, Position> ways_to(Position goal) const {
        std::map<Position, Position> next{{goal, goal}};
        for (std::deque<Position> open{goal}; !open.empty(); open.pop_front()) {
            for (const Position neighbour : roads_.at(open.front())) {
                if (next.emplace(neighbour, open.front()).second) open.push_back(neighbour);
            }
        }
        return next;
    }

private:
    std::map<Position, std::set<Position>> roads_;
    std::map<Position, throng::Area> islands_;
};

}  // namespace outpost
