// The least that a walk can be, on a map that has its ladders and links but no walls.
#pragma once

#include <vector>

#include "distances/place_table.hpp"
#include "distances/stands.hpp"
#include "search/open_list.hpp"

namespace throng::nav {

/// Runs Dijkstra's search over the exits, with straight lines between them.
class WalkBounds {
public:
    /// Where a straight stretch of a walk can begin: the starts, or the far end of an exit.
    struct Landing {
        Box box;
        Distance walk = 0;
        bool is_start = false;
        Position exit{};         ///< The near end.
        std::size_t parent = 0;  ///< The landing from which a straight line leads to `exit`.

        [[nodiscard]] bool is_on(int level) const {
            return level >= box.min.z && level <= box.max.z;
        }
    };

    explicit WalkBounds(Memory* memory)
        : landings_(memory), ends_(memory), walks_(memory), open_(memory) {}

    /// Finds the landings of all walks up to `longest`. If there are too many exits for that to be
    /// quicker than a wave, it assumes a ladder on every tile. Returns false if even that gives no
    /// bound, and then nothing else may be called.
    bool find(const Origin& origin, Distance longest);
    /// Does the same for walks that begin anywhere in `starts`, and run against the origin's.
    bool find_backwards(const Origin& origin, std::span<const Box> starts, Distance longest);
    /// Leaves only the walks that take an exit. It spoils `Landing::parent`.
    void drop_start() {
        if (!climbs_anywhere_) landings_.erase(landings_.begin());
    }

    /// In the order of their walks, with the start first.
    [[nodiscard]] std::span<const Landing> landings() const { return landings_; }

    /// Returns the least walk by way of a landing to any stand of a spot in `tiles`.
    [[nodiscard]] Distance least_walk(const Landing& landing, const Box& tiles) const {
        return walk_to(landing, tiles) - reach_;
    }
    /// Returns the landing with the least walk to a tile. One is on its level.
    [[nodiscard]] const Landing& best_landing(Position tile) const;
    /// Returns the least walk to some tiles of one level, or `no_way`.
    [[nodiscard]] Distance least_walk(const Box& tiles) const;
    /// Whether some landing leaves a spot on this tile within `longest`.
    [[nodiscard]] bool is_within(Position tile, Distance longest) const {
        return least_walk({tile, tile}) - reach_ <= longest;
    }

    /// Returns the tiles of `bounds` that a landing may leave within `longest`, and some more.
    [[nodiscard]] Box surroundings(const Landing& landing, Distance longest,
                                   const Box& bounds) const;

    /// Visits the chunks in which a landing may leave a target within `longest`, until `visit`
    /// returns false. Returns false if it did.
    template <class Visit>
    bool for_each_chunk(const Landing& landing, const Distance& longest, Targets& targets,
                        const Box& bounds, Visit visit) const {
        return targets.for_each_square_in(
            surroundings(landing, longest, bounds), [&](Position corner) {
                const Box chunk{corner, corner + Position{chunk_side - 1, chunk_side - 1}};
                return least_walk(landing, chunk) > longest || visit(corner);
            });
    }

    /// Visits each spot that a landing leaves within `longest`, which `visit` may lower. It passes
    /// the spot and `least_walk`.
    template <class Visit>
    void for_each_spot(const Landing& landing, const Distance& longest, Targets& targets,
                       const Box& bounds, Visit visit) const {
        for_each_chunk(landing, longest, targets, bounds, [&](Position corner) {
            targets.for_each_in(corner, [&](Spot spot) {
                const Distance walk = least_walk(landing, {spot.at, spot.at});
                if (walk <= longest) visit(spot, walk);
            });
            return true;
        });
    }

private:
    [[nodiscard]] bool leads_to(const Landing& landing, int level) const {
        return climbs_anywhere_ || landing.is_on(level);
    }
    [[nodiscard]] Distance walk_to(const Landing& landing, const Box& tiles) const {
        const int levels =
            std::max({landing.box.min.z - tiles.min.z, tiles.min.z - landing.box.max.z, 0});
        return landing.walk + Gap(landing.box, tiles).length(line_) + levels * step_distance;
    }
    /// Goes on from the starts in `landings_`.
    bool spread(const MoverLayer& layer, bool inwards, Distance longest);
    /// Returns how many exits it has looked at.
    std::int64_t take_exits(const MoverLayer& layer, bool inwards, std::size_t parent,
                            Distance longest);

    Size map_;
    StraightLine line_;
    bool climbs_anywhere_ = false;
    Distance reach_ = 0;  ///< From the tile of a spot to its stands.
    std::pmr::vector<Landing> landings_;
    std::pmr::vector<Landing> ends_;  ///< The nodes of `open_`.
    PlaceTable<Distance> walks_;      ///< The least so far, by far end.
    OpenList open_;
};

}  // namespace throng::nav
