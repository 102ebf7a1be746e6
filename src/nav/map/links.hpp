// The links of a grid, and of one mover on it, found by place.
#pragma once

#include <span>
#include <vector>

#include "map/chunk_mask.hpp"
#include "map/sorted_vector.hpp"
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
    /// The links between two tiles, whichever way they lead.
    [[nodiscard]] std::span<const Link> between(Position a, Position b) const;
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

    friend auto operator<=>(const LinkEnd&, const LinkEnd&) = default;
};

/// Both ends of each link that one mover may take, whether or not it can stand there.
class LinkEnds {
public:
    LinkEnds(Size map, std::span<const Link> links, Mover mover, Memory* memory);

    /// Visits both ends of each of `links` that the mover may take.
    template <class Visit>
    void for_each_end_of(std::span<const Link> links, Visit visit) const {
        for (const auto& [from, to, cost, one_way, movers] : links) {
            if ((movers >> static_cast<unsigned>(mover_) & 1U) == 0) continue;
            visit(LinkEnd{sort_key_of(from), from, to, cost, true, !one_way});
            visit(LinkEnd{sort_key_of(to), to, from, cost, !one_way, true});
        }
    }
    void add(const LinkEnd& end) { insert_sorted(ends_, end); }
    void remove(const LinkEnd& end) { erase_sorted(ends_, end); }

    [[nodiscard]] bool empty() const { return ends_.empty(); }
    [[nodiscard]] std::span<const LinkEnd> all() const { return ends_; }
    [[nodiscard]] std::span<const LinkEnd> at(Position p) const {
        return empty() ? std::span<const LinkEnd>{} : between(sort_key_of(p), sort_key_of(p) + 1);
    }
    [[nodiscard]] std::span<const LinkEnd> in_chunk(std::uint64_t chunk) const {
        return between(chunk * chunk_tiles, (chunk + 1) * chunk_tiles);
    }
    /// Visits the ends in a box of one level, which is on the map.
    template <class Visit>
    void for_each_in(const Box& box, Visit visit) const {
        for (int y = corner_of(box.min).y; y <= box.max.y; y += chunk_side) {
            const std::uint64_t first = layout_.chunk_of({box.min.x, y, box.min.z});
            const std::uint64_t last = layout_.chunk_of({box.max.x, y, box.min.z});
            for (const LinkEnd& end : between(first * chunk_tiles, (last + 1) * chunk_tiles)) {
                if (box.contains(end.here)) visit(end);
            }
        }
    }
    [[nodiscard]] std::uint64_t sort_key_of(Position p) const {
        return std::uint64_t{layout_.chunk_of(p)} * chunk_tiles + index_in_chunk(p);
    }

private:
    [[nodiscard]] std::span<const LinkEnd> between(std::uint64_t first, std::uint64_t last) const;

    ChunkLayout layout_;
    Mover mover_;
    std::pmr::vector<LinkEnd> ends_;
};

}  // namespace throng::nav
