// The least that a walk can be, on a map that has its ladders and links but no walls.
#pragma once

#include <vector>

#include "../open_list.hpp"
#include "place_table.hpp"
#include "stands.hpp"

namespace throng::nav {

/// Runs Dijkstra's search over the exits, with straight lines between them.
class WalkBounds {
public:
    /// Where a straight stretch of a walk can begin: the starts, or the far end of an exit.
    struct Landing {
        Box box;
        Distance walk = 0;
        bool is_start = false;
    };

    explicit WalkBounds(Memory* memory)
        : landings_(memory), ends_(memory), walks_(memory), open_(memory) {}

    /// Finds the landings of all walks up to `longest`. Returns false if there are too many exits
    /// for that to be quicker than a wave, and then nothing else may be called.
    bool find(const Origin& origin, Distance longest);
    /// Leaves only the walks that take an exit.
    void drop_start() { landings_.erase(landings_.begin()); }

    /// In the order of their walks, with the start first.
    [[nodiscard]] std::span<const Landing> landings() const { return landings_; }

    /// Returns the least walk by way of a landing to any stand of a spot in `tiles`.
    [[nodiscard]] Distance least_walk(const Landing& landing, const Box& tiles) const {
        return landing.walk + Gap(landing.box, tiles).length(line_) - reach_;
    }
    /// Whether some landing leaves a spot on this tile within `longest`.
    [[nodiscard]] bool is_within(Position tile, Distance longest) const;

    /// Returns the tiles of `bounds` that a landing may leave within `longest`, and some more.
    [[nodiscard]] Box surroundings(const Landing& landing, Distance longest, const Box& bounds) const;

    /// Visits each spot that a landing leaves within `longest`, which `visit` may lower. It passes
    /// the spot and `least_walk`.
    template <class Visit>
    void for_each_spot(const Landing& landing, const Distance& longest, Targets& targets,
                       const Box& bounds, Visit visit) const {
        const auto [low, high] = surroundings(landing, longest, bounds);
        const auto list = [&](Position corner) {
            const Box chunk{corner, corner + Position{chunk_side - 1, chunk_side - 1}};
            if (least_walk(landing, chunk) > longest) return;
            targets.for_each_in(corner, [&](Spot spot) {
                const Distance walk = least_walk(landing, {spot.at, spot.at});
                if (walk <= longest) visit(spot, walk);
            });
        };
        for (int z = low.z; z <= high.z; ++z) {
            for (int y = corner_of(low).y; y <= high.y; y += chunk_side) {
                for (int x = corner_of(low).x; x <= high.x; x += chunk_side) list({x, y, z});
            }
        }
    }

private:
    /// Returns how many exits it has looked at.
    std::int64_t take_exits(const Origin& origin, const Landing& from, Distance longest);

    Size map_;
    StraightLine line_;
    Distance reach_ = 0;  ///< From the tile of a spot to its stands.
    std::pmr::vector<Landing> landings_;
    std::pmr::vector<std::pair<Position, Distance>> ends_;  ///< The nodes of `open_`.
    PlaceTable<Distance> walks_;                            ///< The least so far, by far end.
    OpenList open_;
};

}  // namespace throng::nav
