// What an edit would cut off, without making it.
#pragma once

#include <vector>

#include "layer.hpp"

namespace throng::nav {

/// The CutFinder says how zones would split. Links, and what the edit opens, such as the top of a
/// block, may join the sides again, and a lost link may part zones that are whole. So where there
/// are any, it goes on with a small graph of sides, zones and new tiles.
class TrialEdit {
public:
    explicit TrialEdit(Memory* memory);

    /// See `Pathfinder::cut_off_by`.
    Cut run(const Layer& layer, Position at, Tile tile);

private:
    using Node = StrongParts::Node;

    /// A node that was in an area before.
    struct Share {
        Area area;
        Node part;
        Node node;
        std::int64_t tiles;
    };

    [[nodiscard]] bool needs_graph() const;
    [[nodiscard]] Footing footing_after(Position p) const;
    /// `no_slot` where the mover could not stand.
    [[nodiscard]] Node node_at(Position p) const;
    void follow_graph();
    void build_graph();
    void list_shares();
    /// Of the shares of one area, returns the part that has the most tiles.
    Node largest_part(std::span<const Share> shares);
    void list_opened(Area area, Node part);
    /// Of a zone: what is not lost, and in no piece.
    [[nodiscard]] ChunkMask rest_of(Slot region) const;
    void add_patch(std::uint32_t chunk, const ChunkMask& tiles);

    const Layer* layer_ = nullptr;
    std::pmr::vector<Change> changes_;
    CutFinder cuts_;
    std::pmr::vector<Piece> pieces_;  ///< By chunk.
    // Nodes are zones, then changes, then sides.
    Node first_change_ = 0;
    Node first_side_ = 0;
    StrongParts parts_;
    std::span<const StrongParts::Member> members_;
    std::pmr::vector<Share> shares_;
    std::pmr::vector<Share> tied_;
    std::pmr::vector<Node> lost_;
    std::pmr::vector<Patch> patches_;
    std::pmr::vector<Position> closed_;
    std::pmr::vector<Position> opened_;
};

}  // namespace throng::nav
