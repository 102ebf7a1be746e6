// A* over the entrance graph. It finds the coarse path of a long trip.
#pragma once

#include <vector>

#include "layer/mover_layer.hpp"
#include "search/level_heuristic.hpp"
#include "search/link_heuristic.hpp"
#include "search/open_list.hpp"
#include "search/road_heuristic.hpp"

namespace throng::nav {

/// The step through an entrance.
struct EntranceStep {
    Position from;
    Position to;
};

/// Its nodes hold positions and point at nothing in the grid, so it can go on after an edit.
class EntranceSearch {
public:
    explicit EntranceSearch(Memory* memory);

    /// `ends` is not empty, and holds open tiles. Returns the least that the trip can cost.
    Cost begin(const MoverLayer& layer, Position from, std::span<const Position> ends);

    /// Takes one off `expansions` for each entrance, until that is 0 or it has filled
    /// `coarse_path`.
    SearchStatus resume(std::int64_t& expansions, std::pmr::vector<EntranceStep>& coarse_path);

    /// Between two calls of `resume`.
    void save(detail::Writer& out) const;
    void load(detail::Reader& in, const MoverLayer& layer);

private:
    struct Node {
        Cost cost = 0;  ///< 0 once it has been expanded, so that no offer beats it.
        std::uint64_t key = 0;
        Position at{};
        Slot parent = no_slot;

        friend void fields(auto& archive, Node& node) {
            archive(node.cost, node.key, node.at, node.parent);
        }
    };
    /// A place in a hash table of the nodes. It is empty unless it has the search's generation.
    struct Bucket {
        std::uint32_t generation = 0;
        Slot node = 0;
    };

    using End = std::pair<std::uint32_t, Position>;  ///< With its chunk.

    void set_ends(const MoverLayer& layer, std::span<const Position> ends);
    /// The index of the tile from which a step through an entrance leads to the node.
    [[nodiscard]] std::uint32_t entered_from(const Node& node) const;
    // These work from `current_`.
    void expand();
    void expand_without_entrance();
    void offer_ends(std::uint32_t chunk);
    /// The cost from the start to a tile of the same region. Where the chunk has no uneven tile,
    /// the way across it is taken to be straight.
    Cost cost_to(Position to);
    /// False if a search has left from the same tile before.
    bool is_first_on_its_tile();
    void trace(std::pmr::vector<EntranceStep>& coarse_path) const;
    void offer(const Entrance& entrance, Cost cost);

    [[nodiscard]] Cost least_from(Position p) const;
    Bucket& bucket_of(std::uint64_t key);
    void make_room(std::size_t more);

    const MoverLayer* layer_ = nullptr;
    std::pmr::vector<End> ends_;  ///< Sorted.
    Box bounds_;                  ///< Of the ends.
    Metric metric_;
    LinkHeuristic link_heuristic_;
    LevelHeuristic level_heuristic_;
    RoadHeuristic road_heuristic_;
    std::pmr::vector<Node> nodes_;  ///< The first is the start, and the second stands for the ends.
    std::pmr::vector<Bucket> buckets_;
    std::uint32_t generation_ = 0;
    OpenList open_;
    Slot current_id_ = 0;
    Node current_{};
    enum class Ground : std::uint8_t { unknown, even, measured } ground_ = Ground::unknown;
    ChunkLengths lengths_;
};

}  // namespace throng::nav
