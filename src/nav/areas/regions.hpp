// The lower level of connectivity without links. A region is a connected set of open tiles within
// one chunk, and belongs to a piece (see piece_graph.hpp). Regions store their tiles as masks, so
// tiles need no labels, and which regions touch is worked out from the masks.
#pragma once

#include <vector>

#include "areas/chunk_contacts.hpp"
#include "areas/piece_graph.hpp"

namespace throng::nav {

struct alignas(detail::cache_line) Region {
    ChunkMask tiles{};
    AreaPiece piece = AreaPiece::none;
    std::uint32_t chunk = 0;
    Slot next = no_slot;  ///< In the same chunk.
};

/// Slot c heads the list of chunk c, and may be empty. Most lookups read that one record.
class Regions {
public:
    Regions(const Terrain& terrain, Memory* memory);

    /// Adds the steps that a position has gained, once the terrain has them. Adds to `changed` the
    /// tiles that move to another piece.
    void gain(const TileChange& change, std::pmr::vector<Box>& changed);
    /// Takes away the steps that a position has lost, in the same way. Components stay as they are
    /// until `split_components`.
    void lose(const TileChange& change, SideFinder& sides, std::pmr::vector<Box>& changed);
    /// Opens or closes `p`, from which no step leads to another level, if that changes nothing but
    /// the size of one region. That is so for nearly every tile that is mined or built on. Returns
    /// whether it has.
    bool flip_in_region(Position p, bool opens);
    /// Splits the components that the calls of `lose` have parted. `starts` is scratch space.
    void split_components(SideFinder& sides, std::pmr::vector<AreaPiece>& starts);

    /// `no_slot` on a wall.
    [[nodiscard]] Slot region_at(Position p) const {
        Slot slot = layout_.chunk_of(p);
        while (slot != no_slot && !regions_[slot].tiles.contains(p)) slot = regions_[slot].next;
        return slot;
    }
    [[nodiscard]] AreaPiece piece_at(Position p) const {
        const Slot slot = region_at(p);
        return slot != no_slot ? regions_[slot].piece : AreaPiece::none;
    }
    [[nodiscard]] Component component_at(Position p) const {
        return pieces_.component_of(piece_at(p));
    }
    [[nodiscard]] Component component_of(Slot slot) const {
        return pieces_.component_of(regions_[slot].piece);
    }

    /// Visits the slot of each region of a chunk.
    template <class Visit>
    void for_each_in(std::uint32_t chunk, Visit visit) const {
        for (Slot slot = chunk; slot != no_slot; slot = regions_[slot].next) {
            if (regions_[slot].tiles.any()) visit(slot);
        }
    }

    /// Calls `visit(slot, contact, step)` for each region that a step leads to from `tiles` of
    /// `chunk`, as `for_each_contact` does. `contact` holds the tiles of that region that it
    /// enters.
    template <class Planes, class Visit>
    void for_each_neighbour(const Planes& planes, std::uint32_t chunk, const ChunkMask& tiles,
                            Visit visit) const {
        for_each_contact(terrain_.rules(), planes, layout_.corner(chunk), tiles,
                         [&](Position other, const ChunkMask& reach, Position step) {
                             for (Slot s = layout_.chunk_of(other); s != no_slot;
                                  s = regions_[s].next) {
                                 const ChunkMask contact = regions_[s].tiles & reach;
                                 if (contact.any()) visit(s, contact, step);
                             }
                         });
    }

    [[nodiscard]] Box bounds(Slot slot) const {
        const Position corner = layout_.corner(regions_[slot].chunk);
        const Box box = regions_[slot].tiles.bounds();
        return {corner + box.min, corner + box.max};
    }

    const Region& operator[](Slot slot) const { return regions_[slot]; }
    [[nodiscard]] Slot extent() const { return static_cast<Slot>(regions_.size()); }
    [[nodiscard]] const ChunkLayout& layout() const { return layout_; }
    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const PieceGraph& pieces() const { return pieces_; }
    PieceGraph& pieces() { return pieces_; }

private:
    [[nodiscard]] bool is_hex() const { return terrain_.rules().is_hex; }
    template <class Visit>
    void for_each_neighbour_in_shard(Slot slot, Visit visit) const;
    /// Visits the positions that a step would join to `p`, if its passability were `here`.
    template <class Visit>
    void for_each_joined(Position p, Passability here, Visit visit) const;
    [[nodiscard]] bool has_region_in(AreaPiece piece, std::uint32_t chunk) const;

    void label_piece(Slot start);
    Component join_components(std::span<const AreaPiece> joined);
    AreaPiece join_pieces(Position p, Component component, std::pmr::vector<Box>& changed);
    void open(Position p, AreaPiece piece);
    void close(Position p, Slot slot, Ring open_in_chunk);
    bool split_piece(Position p, AreaPiece piece, SideFinder& sides,
                     std::pmr::vector<Box>& changed);
    bool count_steps(Position p, AreaPiece piece, Passability here, int change);
    void move(Slot slot, AreaPiece to);

    void add_region(std::uint32_t chunk, const ChunkMask& tiles, AreaPiece piece);
    /// Removes the regions of `chunk` that overlap `tiles`, and returns what they covered.
    ChunkMask remove_regions(std::uint32_t chunk, const ChunkMask& tiles);

    const Terrain& terrain_;
    ChunkLayout layout_;
    std::pmr::vector<Region> regions_;
    std::pmr::vector<Slot> free_regions_;
    PieceGraph pieces_;
    std::pmr::vector<Slot> frontier_;
    /// The ends of lost steps, from the first loss that may have split a component.
    std::pmr::vector<Position> loose_ends_;
};

}  // namespace throng::nav
