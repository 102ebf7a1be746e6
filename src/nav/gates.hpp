// The coarse graph of the fast mode: where regions meet, and how far it is across each.
#pragma once

#include <span>
#include <vector>

#include "chunk_lengths.hpp"
#include "regions.hpp"

namespace throng::nav {

/// One step out of a chunk, or along a link. Two regions that touch have one gate between them, and
/// each of their chunks has its own side of it.
struct Gate {
    std::uint64_t key = 0;  ///< `pair_of` its two tiles.
    std::int16_t x = 0;     ///< With `y` and `z`, the tile on the other side.
    std::int16_t y = 0;
    std::uint8_t z = 0;
    std::uint8_t tile = 0;  ///< In its own chunk.
    Length out = 0;         ///< Of the step, or 0 if it does not lead that way.
    Length in = 0;

    std::uint8_t region = 0;  ///< The same for the gates of one region.
    std::uint8_t column = 0;
    std::uint16_t row = 0;

    [[nodiscard]] Position there() const { return {x, y, z}; }
};

/// A number for two tiles, in either order.
inline std::uint64_t pair_of(Size map, Position a, Position b) {
    const std::uint64_t first = map.index_of(a);
    const std::uint64_t second = map.index_of(b);
    return std::min(first, second) << 32U | std::max(first, second);
}

struct ChunkGates {
    explicit ChunkGates(Memory* memory) : gates(memory), lengths(memory) {}

    /// Between two gates of one region.
    [[nodiscard]] Length length(const Gate& from, const Gate& to) const {
        return lengths[std::size_t{from.row} + to.column];
    }

    /// Sorted by tile. They depend on the map alone, and not on past edits.
    std::pmr::vector<Gate> gates;
    std::pmr::vector<Length> lengths;
};

class Gates {
public:
    Gates(std::uint32_t chunks, Memory* memory) : chunks_(memory), with_climbs_(memory) {
        chunks_.reserve(chunks);
        while (chunks_.size() < chunks) chunks_.emplace_back(memory);
    }

    ChunkGates& operator[](std::uint32_t chunk) { return chunks_[chunk]; }
    const ChunkGates& operator[](std::uint32_t chunk) const { return chunks_[chunk]; }

    /// The chunks with a gate to another level, in order.
    [[nodiscard]] std::span<const std::uint32_t> with_climbs() const { return with_climbs_; }
    void set_has_climbs(std::uint32_t chunk, bool has_climbs);

private:
    std::pmr::vector<ChunkGates> chunks_;
    std::pmr::vector<std::uint32_t> with_climbs_;
};

class GateBuilder {
public:
    explicit GateBuilder(Memory* memory);

    void build(const Regions& regions, Gates& gates);
    /// Builds `chunks` again, and those on the other side of a gate that this changes. Uses up the
    /// list.
    void repair(const Regions& regions, std::pmr::vector<std::uint32_t>& chunks, Gates& gates);

private:
    /// The best step so far into one neighbouring region.
    struct Crossing {
        Slot neighbour;
        std::tuple<int, int, std::uint64_t> rank;
        Position from;
        Position to;
    };

    /// Fills `found_`.
    void find_gates(const Regions& regions, std::uint32_t chunk);
    void consider(const Regions& regions, Slot neighbour, const ChunkMask& contact, Position step);
    /// Makes `found_` the chunk's gates, with the lengths between them.
    void measure(const Regions& regions, std::uint32_t chunk, Gates& all);

    std::pmr::vector<Crossing> crossings_;
    std::pmr::vector<Gate> found_;
    std::pmr::vector<Gate> differences_;
    std::pmr::vector<Stop> stops_;
    ChunkLengths lengths_;
};

}  // namespace throng::nav
