// Searches outwards over the entrances, for targets that are too far for a wave to be quick.
#pragma once

#include <tuple>
#include <vector>

#include "coarse_walk.hpp"
#include "target_stands.hpp"

namespace throng::nav {

/// Tells a flood where to go, and hears what it finds.
class FloodGuide {
public:
    /// Returns a walk that no way from a tile to a wanted spot is shorter than. It must not fall by
    /// more than a step's length from one tile to the next.
    [[nodiscard]] virtual Distance least_left(Position from) const = 0;
    [[nodiscard]] virtual bool wants(Spot spot) const = 0;
    /// Returns the longest walk that is still of interest. It only falls.
    [[nodiscard]] virtual Distance longest() const = 0;
    /// Gives at least the length of a walk to a spot, once for each.
    virtual void reach(Spot spot, Distance walk) = 0;

protected:
    FloodGuide() = default;
    FloodGuide(const FloodGuide&) = default;
    FloodGuide& operator=(const FloodGuide&) = default;
    ~FloodGuide() = default;
};

/// A* for many goals. Ties are broken by position, so the spots that it reaches, their order and
/// their walks are the same whatever `least_left` says.
class EntranceFlood {
public:
    explicit EntranceFlood(Memory* memory)
        : nodes_(memory), reached_(memory), open_(memory), arrivals_(memory), waypoints_(memory) {}

    /// An entrance says nothing of a second road over the same border, nor of a second slope.
    static bool suits(const Terrain& terrain) {
        return terrain.slow().count == 0 && !terrain.rules().voxel;
    }
    /// Returns how long a walk of this length can seem when it must pass through the entrances.
    static Distance seeming_length(Distance walk) {
        return walk + walk / 16 + chunk_side * step_distance;
    }

    void run(const Origin& origin, TargetStands& stands, FloodGuide& guide);

private:
    /// A start, or the tile on the far side of an entrance. Lengths are in twelfths of a step.
    struct Node {
        Position at;
        std::int64_t length;
        const Node* parent;
        std::uint64_t entrance;  ///< The key of the one that it came through.
        bool is_expanded;
    };
    /// The last leg of a walk to a spot.
    struct Arrival {
        Spot spot;
        Position stand;
        const Node* from;
    };
    struct Open {
        std::int64_t total;
        std::int64_t length;
        Node* node;  ///< Null for an arrival.
        std::size_t arrival;
    };

    [[nodiscard]] bool is_later(const Open& a, const Open& b) const;
    void push(const Open& open);
    void offer(Position at, std::int64_t length, const Node* parent, std::uint64_t entrance);
    void offer_stands(const Node& node);
    void expand(const Node& node);
    /// Returns the length from the node that is being expanded to a tile of its region.
    std::int64_t length_to(const Node& node, Position to);
    [[nodiscard]] const ChunkMask& region_of(const Node& node) const;
    void arrive(const Open& open);

    const Origin* origin_ = nullptr;
    TargetStands* stands_ = nullptr;
    FloodGuide* guide_ = nullptr;
    PlaceTable<Node> nodes_;
    PlaceTable<unsigned> reached_;  ///< A bit for each `Access`.
    std::pmr::vector<Open> open_;   ///< A heap.
    std::pmr::vector<Arrival> arrivals_;
    std::pmr::vector<Waypoint> waypoints_;
    ChunkLengths lengths_;
    std::int64_t longest_ = 0;        ///< As the guide last said.
    const Node* measured_ = nullptr;  ///< From which `lengths_` has spread.
};

}  // namespace throng::nav
