// Finds the paths that an edit may have touched, by the chunks that they cross.
#pragma once

#include <vector>

#include "map/chunk_mask.hpp"
#include "map/move_rules.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::nav {

class PathIndex {
public:
    using Slot = detail::Slot;

    PathIndex(Size map, Memory* memory)
        : layout_(map), heads_(layout_.count(), detail::no_slot, memory), entries_(memory) {}

    /// Returns a handle for `remove`.
    Slot add(Slot path, std::span<const Position> tiles) {
        Slot last = detail::no_slot;
        for (const Position tile : tiles) {
            const std::uint32_t chunk = layout_.chunk_of(tile);
            // A path's entries are made in a row, so one that it has in this chunk is at the head.
            if (heads_[chunk] != detail::no_slot && entries_[heads_[chunk]].path == path) continue;
            last = entries_.add({.path = path, .chunk = chunk, .sibling = last});
            detail::link_front(entries_, heads_[chunk], last);
        }
        return last;
    }

    void remove(Slot handle) {
        while (handle != detail::no_slot) {
            detail::unlink(entries_, heads_[entries_[handle].chunk], handle);
            entries_.release(std::exchange(handle, entries_[handle].sibling));
        }
    }

    /// Visits each path in a chunk that `tiles` overlap. It may visit one several times.
    template <class Visit>
    void for_each_in(const Box& tiles, Visit visit) const {
        const Size chunks = layout_.size();
        nav::for_each_in(
            chunks, {chunk_place_of(tiles.min), chunk_place_of(tiles.max)}, [&](Position chunk) {
                detail::for_each_linked(entries_, heads_[chunks.index_of(chunk)],
                                        [&](Slot entry) { visit(entries_[entry].path); });
            });
    }

private:
    struct Entry {
        Slot path = detail::no_slot;
        std::uint32_t chunk = 0;
        Slot sibling = detail::no_slot;  ///< The same path's entry before this one.
        detail::Hook hook{};
    };

    ChunkLayout layout_;
    std::pmr::vector<Slot> heads_;
    detail::Pool<Entry> entries_;
};

}  // namespace throng::nav
