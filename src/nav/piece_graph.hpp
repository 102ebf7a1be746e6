// The upper level of connectivity without links. A piece is a connected set of regions within one
// shard of 128 by 128 tiles, and a component is a connected set of pieces. So an edit that splits
// or joins components visits pieces, of which open ground has one for every 64 regions.
#pragma once

#include <span>
#include <vector>

#include "chunk_mask.hpp"
#include "side_finder.hpp"

namespace throng::nav {

inline constexpr int shard_chunks = 8;  ///< Along a side.
inline constexpr int shard_side = shard_chunks * chunk_side;

constexpr Position shard_corner_of(Position p) {
    return {p.x & -shard_side, p.y & -shard_side, p.z};
}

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

    /// Notes that the area of a piece has changed, as `join` and `split` do.
    void mark_moved(AreaPiece piece) { moved_.push_back(piece); }
    /// Since `end_edit`. Some may be repeated, or gone.
    [[nodiscard]] std::span<const AreaPiece> moved() const { return moved_; }
    void forget_moves() { moved_.clear(); }
    /// Adds to `boxes` the bounds of each piece that was there before the edit, still is, and has
    /// moved. The numbers of those that are gone are free only from now on, so that no edit makes
    /// one number stand for two pieces.
    void end_edit(std::pmr::vector<Box>& boxes);

    /// `Component::none` for a piece that is gone. `piece` is below `extent()`.
    [[nodiscard]] Component component_of(AreaPiece piece) const {
        return components_[static_cast<std::size_t>(piece)];
    }
    [[nodiscard]] std::uint32_t tiles_in(AreaPiece piece) const { return at(piece).tiles; }
    /// Covers the chunks of a piece that has tiles, as far as they are on the map.
    [[nodiscard]] Box bounds(AreaPiece piece) const;
    /// Visits the corner of each chunk in which a piece has tiles. `visit` may take them away.
    template <class Visit>
    void for_each_chunk(AreaPiece piece, Visit visit) const {
        const Position corner = map_.position_of(at(piece).corner);
        for (std::uint64_t left = at(piece).chunks; left != 0; left &= left - 1) {
            const int i = std::countr_zero(left);
            visit(corner + Position{i % shard_chunks * chunk_side, i / shard_chunks * chunk_side});
        }
    }
    /// Every piece is below this.
    [[nodiscard]] std::uint32_t extent() const {
        return static_cast<std::uint32_t>(components_.size());
    }
    void prefetch(AreaPiece piece) const {
        detail::prefetch(&at(piece));
        detail::prefetch(&components_[static_cast<std::size_t>(piece)]);
    }

    /// 0 for a component that does not exist.
    [[nodiscard]] std::uint32_t tiles_in(Component component) const {
        const auto index = static_cast<std::size_t>(component);
        return index < component_sizes_.size() ? component_sizes_[index] : 0;
    }
    /// Every component is below this.
    [[nodiscard]] std::size_t component_extent() const { return component_sizes_.size(); }
    [[nodiscard]] std::int64_t component_count() const {
        return std::ssize(component_sizes_) - 1 - std::ssize(free_components_);
    }

private:
    struct Piece {
        std::uint64_t chunks = 0;  ///< A bit for each chunk of the shard, row by row.
        std::uint32_t corner = 0;  ///< Of the shard, by `Size::index_of`.
        std::uint32_t tiles = 0;
        Slot first_edge = no_slot;
        bool is_new = false;  ///< It was added since `end_edit`.
    };
    /// Each of two pieces that touch has an edge to the other.
    struct Edge {
        AreaPiece to = AreaPiece::none;
        std::uint32_t steps = 0;
        Slot next = no_slot;  ///< Of the same piece, or in the free list.
    };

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

    Size map_;
    std::pmr::vector<Piece> pieces_;
    /// By piece. Apart from the rest, so that lookups of areas find it in cache.
    std::pmr::vector<Component> components_;
    std::pmr::vector<AreaPiece> free_pieces_;
    std::pmr::vector<Edge> edges_;
    Slot free_edge_ = no_slot;
    std::pmr::vector<std::uint32_t> component_sizes_;
    std::pmr::vector<Component> free_components_;
    // Since `end_edit`.
    std::pmr::vector<AreaPiece> added_;
    std::pmr::vector<AreaPiece> removed_;
    std::pmr::vector<AreaPiece> moved_;
};

}  // namespace throng::nav
