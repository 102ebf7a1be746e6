// The upper level of connectivity without links. A piece is a connected set of regions within one
// shard of 128 by 128 tiles, and a component is a connected set of pieces. So an edit that splits
// or joins components visits pieces, of which open ground has one for every 64 regions.
#pragma once

#include <span>
#include <vector>

#include "areas/change_report.hpp"
#include "areas/side_finder.hpp"

namespace throng::nav {

enum class Component : std::uint32_t { none = 0 };

/// It knows of tiles only what Regions tells it.
class PieceGraph {
public:
    PieceGraph(Size map, Memory* memory);

    /// Returns a piece without tiles, in the shard of `p`.
    AreaPiece add(Position p, Component component);
    /// Returns a component without tiles.
    Component add_component();
    /// Changes the tiles of a piece and of its component. Either is gone once it has none.
    void resize(AreaPiece piece, std::int64_t change);
    /// Notes whether a piece has tiles in the chunk of `p`.
    void set_in_chunk(AreaPiece piece, Position p, bool has_tiles);
    /// Changes the number of steps between two pieces. Returns whether they still touch.
    bool add_steps(AreaPiece a, AreaPiece b, std::int64_t change);

    /// Gives a component to each piece that has none.
    void label_components();
    /// Moves the whole component of `start` into `to`.
    void join(AreaPiece start, Component to);
    /// Gives new components to all but the largest part of each that has fallen apart. Every such
    /// part holds one of `starts`.
    void split(std::span<const AreaPiece> starts, SideFinder& sides);

    /// Notes that the pieces of these components are in another area, as `join` and `split` do.
    /// Unless there are none, it reads the component of every piece.
    void mark_moved(std::span<const Component> components);
    /// Since `end_edit`. Some may be repeated, or gone.
    [[nodiscard]] std::span<const AreaPiece> moved() const { return moved_; }
    void forget_moves() { moved_.clear(); }
    /// Adds to `report` each piece that was there before the edit, still is, and has
    /// moved. The numbers of those that are gone are free only from now on, so that no edit makes
    /// one number stand for two pieces.
    void end_edit(ChangeReport& report);

    /// The components that were added, or whose tiles changed, since `forget_resized`.
    [[nodiscard]] std::span<const Component> resized() const { return resized_; }
    /// Empties that list, and frees the numbers of the components in it that are gone.
    void forget_resized();

    /// `Component::none` for a piece that is gone. `piece` is below `extent()`.
    [[nodiscard]] Component component_of(AreaPiece piece) const {
        return component_by_piece_[static_cast<std::size_t>(piece)];
    }
    [[nodiscard]] std::uint32_t tiles_in(AreaPiece piece) const { return at(piece).tiles; }
    /// Covers the chunks of a piece that has tiles, as far as they are on the map.
    [[nodiscard]] Box bounds(AreaPiece piece) const {
        return layout_.bounds({at(piece).shard, at(piece).chunks});
    }
    /// Visits the corner of each chunk in which a piece has tiles. `visit` may take them away.
    template <class Visit>
    void for_each_chunk(AreaPiece piece, Visit visit) const {
        const Position corner = layout_.corner(at(piece).shard);
        for (std::uint64_t left = at(piece).chunks; left != 0; left &= left - 1) {
            const int i = std::countr_zero(left);
            visit(corner + Position{i % shard_chunks * chunk_side, i / shard_chunks * chunk_side});
        }
    }
    /// Every piece is below this.
    [[nodiscard]] std::uint32_t extent() const {
        return static_cast<std::uint32_t>(pieces_.size());
    }
    void prefetch(AreaPiece piece) const {
        detail::prefetch(&at(piece));
        detail::prefetch(&component_by_piece_[static_cast<std::size_t>(piece)]);
    }

    /// 0 for a component that does not exist. `component` is below `component_extent()`.
    [[nodiscard]] std::uint32_t tiles_in(Component component) const {
        return components_[static_cast<std::size_t>(component)].tiles;
    }
    /// Every component is below this.
    [[nodiscard]] std::size_t component_extent() const { return components_.size(); }

private:
    struct Piece {
        std::uint64_t chunks = 0;  ///< A bit for each chunk of the shard, row by row.
        std::uint32_t shard = 0;
        std::uint32_t tiles = 0;
        Slot first_edge = no_slot;
        bool is_new = false;  ///< It was added since `end_edit`.
    };
    struct ComponentRecord {
        std::uint32_t tiles = 0;
        bool is_resized = false;  ///< It is in `resized_`.
        bool is_marked = false;   ///< Only during `mark_moved`.
    };
    /// Each of two pieces that touch has an edge to the other.
    struct Edge {
        AreaPiece to = AreaPiece::none;
        std::uint32_t steps = 0;
        Slot next = no_slot;  ///< Of the same piece, or in the free list.
    };

    ComponentRecord& at(Component component) {
        return components_[static_cast<std::size_t>(component)];
    }
    Piece& at(AreaPiece piece) { return pieces_[static_cast<std::size_t>(piece)]; }
    [[nodiscard]] const Piece& at(AreaPiece piece) const {
        return pieces_[static_cast<std::size_t>(piece)];
    }
    template <class Visit>
    void for_each_neighbour(AreaPiece piece, Visit visit) const {
        for (Slot edge = at(piece).first_edge; edge != no_slot; edge = edges_[edge].next) {
            visit(edges_[edge].to);
        }
    }
    bool add_to_edge(AreaPiece from, AreaPiece to, std::int64_t change);
    void resize(Component component, std::int64_t change);
    void move(AreaPiece piece, Component to);
    /// Labels all that is connected to `start` with `to`, and adds it to `moved_`. Returns its
    /// tiles.
    std::int64_t flood(AreaPiece start, Component to);
    void split_by_flooding(Component component, std::span<const AreaPiece> starts);
    /// A search waits for memory at each step. After this many it has waited about as long as it
    /// takes to read the whole graph in order.
    [[nodiscard]] std::size_t large_search() const;
    void preload_graph() const;

    ShardLayout layout_;
    std::pmr::vector<Piece> pieces_;
    /// Apart from the rest, so that lookups of areas find it in cache.
    std::pmr::vector<Component> component_by_piece_;
    std::pmr::vector<AreaPiece> free_pieces_;
    std::pmr::vector<Edge> edges_;
    Slot free_edge_ = no_slot;
    std::pmr::vector<ComponentRecord> components_;
    std::pmr::vector<Component> resized_;
    std::pmr::vector<Component> free_components_;
    // What `flood` works in.
    std::pmr::vector<Slot> edge_queue_;
    std::pmr::vector<AreaPiece> flooded_;
    // Since `end_edit`.
    std::pmr::vector<AreaPiece> added_;
    std::pmr::vector<AreaPiece> removed_;
    std::pmr::vector<AreaPiece> moved_;
};

}  // namespace throng::nav
