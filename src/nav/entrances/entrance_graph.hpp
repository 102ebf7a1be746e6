// The coarse graph of the fast mode, as in HPA*: the entrances where regions meet, and the
// distances between those of each region.
#pragma once

#include <span>
#include <vector>

#include "areas/regions.hpp"
#include "entrances/chunk_lengths.hpp"

namespace throng::nav {

/// One step out of a chunk, or along a link. Two regions that touch have one entrance between them,
/// and each of their chunks has its own side of it.
struct Entrance {
    std::uint64_t key = 0;  ///< `pair_of` its two tiles.
    std::int16_t x = 0;     ///< With `y` and `z`, the tile on the other side.
    std::int16_t y = 0;
    std::uint8_t z = 0;
    std::uint8_t tile = 0;  ///< In its own chunk.
    Length out = 0;         ///< Of the step, or 0 if it does not lead that way.
    Length in = 0;

    std::uint8_t region = 0;  ///< The same for the entrances of one region.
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

inline constexpr unsigned clutter_of_an_island = 4;

struct ChunkEntrances {
    explicit ChunkEntrances(Memory* memory) : entrances(memory), lengths(memory) {}

    /// Between two entrances of one region.
    [[nodiscard]] Length length(const Entrance& from, const Entrance& to) const {
        return lengths[std::size_t{from.row} + to.column];
    }

    /// Sorted by tile. They depend on the map alone, and not on past edits.
    std::pmr::vector<Entrance> entrances;
    std::pmr::vector<Length> lengths;
    /// Counts what cuts jumps short: 1 for each uneven tile, and more for each island of wall.
    std::uint16_t clutter = 0;
};

class EntranceGraph {
public:
    EntranceGraph(std::uint32_t chunks, Memory* memory) : chunks_(memory), with_climbs_(memory) {
        chunks_.reserve(chunks);
        while (chunks_.size() < chunks) chunks_.emplace_back(memory);
    }

    ChunkEntrances& operator[](std::uint32_t chunk) { return chunks_[chunk]; }
    const ChunkEntrances& operator[](std::uint32_t chunk) const { return chunks_[chunk]; }

    /// The chunks with an entrance to another level, in order.
    [[nodiscard]] std::span<const std::uint32_t> with_climbs() const { return with_climbs_; }
    /// Adds a chunk to those, or removes it if it is there.
    void flip_has_climbs(std::uint32_t chunk);

private:
    std::pmr::vector<ChunkEntrances> chunks_;
    std::pmr::vector<std::uint32_t> with_climbs_;
};

class EntranceBuilder {
public:
    explicit EntranceBuilder(Memory* memory);

    /// Works out the entrances of a chunk and their lengths again. Several builders may work on
    /// different chunks at once. The caller passes `climb_changes` on to the graph.
    void rebuild(const Regions& regions, std::uint32_t chunk, ChunkEntrances& entrances);
    /// Forgets the two lists below.
    void clear();

    /// The chunks on the other side of each entrance that has changed. Some may be repeated.
    [[nodiscard]] std::span<const std::uint32_t> neighbours() const { return neighbours_; }
    /// The chunks that have gained their first entrance to another level, or lost their last.
    [[nodiscard]] std::span<const std::uint32_t> climb_changes() const { return climb_changes_; }

private:
    /// The best step so far into one neighbouring region.
    struct Crossing {
        Slot neighbour;
        std::tuple<int, int, std::uint64_t> rank;
        Position from;
        Position to;
    };

    /// Fills `found_`.
    void find_entrances(const Regions& regions, std::uint32_t chunk);
    void consider(const Regions& regions, Slot neighbour, const ChunkMask& contact, Position step);
    /// Makes `found_` the chunk's entrances, with the lengths between them.
    void measure(const Regions& regions, std::uint32_t chunk, ChunkEntrances& entrances);

    std::pmr::vector<Crossing> crossings_;
    std::pmr::vector<Entrance> found_;
    std::pmr::vector<Entrance> differences_;
    std::pmr::vector<Endpoint> endpoints_;
    std::pmr::vector<std::uint32_t> neighbours_;
    std::pmr::vector<std::uint32_t> climb_changes_;
    ChunkLengths lengths_;
};

}  // namespace throng::nav
