// The links of a grid, and of one mover on it, found by place.
#pragma once

#include <span>
#include <vector>

#include "chunk_mask.hpp"
#include "throng/core/areas.hpp"

namespace throng::nav {

/// In an order that does not depend on past edits.
class Links {
public:
    Links(std::span<const Link> links, Memory* memory);

    /// See `Grid::link`. False if it was already there.
    bool add(const Link& link);
    /// Removes all between two tiles. False if there was none.
    bool remove(Position a, Position b);

    [[nodiscard]] std::span<const Link> all() const { return links_; }
    [[nodiscard]] std::uint64_t hash() const;

private:
    std::pmr::vector<Link> links_;
};

/// A link as seen from one of its tiles.
struct LinkEnd {
    std::uint64_t sort_key = 0;  ///< The chunk of `here`, and then its index in that.
    Position here{};
    Position there{};
    std::uint8_t cost = 0;
    bool leaves = false;   ///< It leads from here to there.
    bool arrives = false;  ///< It leads from there to here.
};

/// Both ends of each link that one mover may take, whether or not it can stand there.
class LinkEnds {
public:
    LinkEnds(Size map, Memory* memory) : layout_(map), ends_(memory) {}

    void assign(std::span<const Link> links, Mover mover);

    [[nodiscard]] bool empty() const { return ends_.empty(); }
    [[nodiscard]] std::span<const LinkEnd> all() const { return ends_; }
    [[nodiscard]] std::span<const LinkEnd> at(Position p) const {
        return empty() ? std::span<const LinkEnd>{} : between(sort_key_of(p), sort_key_of(p) + 1);
    }
    [[nodiscard]] std::span<const LinkEnd> in_chunk(std::uint64_t chunk) const {
        return between(chunk * chunk_tiles, (chunk + 1) * chunk_tiles);
    }
    /// Whether a link ends in a box of one level, which is on the map.
    [[nodiscard]] bool any_in(const Box& box) const;

private:
    [[nodiscard]] std::uint64_t sort_key_of(Position p) const {
        return std::uint64_t{layout_.chunk_of(p)} * chunk_tiles + index_in_chunk(p);
    }
    [[nodiscard]] std::span<const LinkEnd> between(std::uint64_t first, std::uint64_t last) const;

    ChunkLayout layout_;
    std::pmr::vector<LinkEnd> ends_;
};

}  // namespace throng::nav
