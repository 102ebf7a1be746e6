// What an edit would cut off, without making it.
#pragma once

#include <vector>

#include "areas/cut_finder.hpp"
#include "layer/mover_layer.hpp"
#include "throng/nav/pathfinder.hpp"

namespace throng::nav {

/// The CutFinder says how components would split. Links, and what the edit opens, such as the top
/// of a block, may join the sides again, and a lost link may part components that are whole. So
/// where there are any, it goes on with a small graph of sides, components and new tiles.
class TrialEdit {
public:
    explicit TrialEdit(Memory* memory);

    /// See `Pathfinder::cut_off_by`.
    Cut run(const MoverLayer& layer, Position at, Tile tile);

private:
    using Node = SccFinder::Node;

    /// A node that was in an area before.
    struct AreaNode {
        Area area;
        Node scc;
        Node node;
        std::int64_t tiles;
    };

    [[nodiscard]] bool needs_graph() const;
    [[nodiscard]] Passability passability_after(Position p) const;
    /// `no_slot` where the mover could not stand.
    [[nodiscard]] Node node_at(Position p) const;
    void follow_graph();
    void build_graph();
    void list_area_nodes();
    /// Of the nodes of one area, returns the SCC that has the most tiles.
    Node largest_scc(std::span<const AreaNode> area_nodes);
    void list_opened(Area area, Node scc);
    /// Of a component: what is not lost, and in no part.
    [[nodiscard]] ChunkMask rest_of(Slot region) const;
    void add_patch(std::uint32_t chunk, const ChunkMask& tiles);

    const MoverLayer* layer_ = nullptr;
    std::pmr::vector<TileChange> changes_;
    CutFinder cuts_;
    std::pmr::vector<CutPart> parts_;  ///< By chunk.
    // Nodes are components, then changes, then sides.
    Node first_change_ = 0;
    Node first_side_ = 0;
    SccFinder scc_finder_;
    std::span<const SccFinder::Member> members_;
    std::pmr::vector<AreaNode> area_nodes_;
    std::pmr::vector<AreaNode> tied_;
    std::pmr::vector<Node> lost_;
    std::pmr::vector<Patch> patches_;
    std::pmr::vector<Position> closed_;
    std::pmr::vector<Position> opened_;
};

}  // namespace throng::nav
