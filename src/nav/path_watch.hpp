// Finds the paths that an edit may have touched, by the chunks that they cross.
#pragma once

#include <vector>

#include "chunk_mask.hpp"
#include "throng/core/detail/offsets.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::nav {

class PathWatch {
public:
    using Slot = detail::Slot;

    PathWatch(Size map, Memory* memory)
        : map_(map),
          layout_(map),
          heads_(layout_.count(), detail::no_slot, memory),
          marks_(memory) {}

    /// Returns a handle for `remove`.
    Slot add(Slot path, std::span<const Position> tiles) {
        Slot last = detail::no_slot;
        for (const Position tile : tiles) {
            const std::uint32_t chunk = layout_.chunk_of(tile);
            // A path's marks are made in a row, so one that it has in this chunk is at the head.
            if (heads_[chunk] != detail::no_slot && marks_[heads_[chunk]].path == path) continue;
            last = marks_.add({.path = path, .chunk = chunk, .sibling = last});
            detail::link_front(marks_, heads_[chunk], last);
        }
        return last;
    }

    void remove(Slot handle) {
        while (handle != detail::no_slot) {
            detail::unlink(marks_, heads_[marks_[handle].chunk], handle);
            marks_.release(std::exchange(handle, marks_[handle].sibling));
        }
    }

    /// Visits each path in the chunk of `at`, or of a tile beside it, whose diagonal steps it can
    /// block. It may visit one several times.
    template <class Visit>
    void for_each_near(Position at, Visit visit) const {
        const std::uint32_t own = layout_.chunk_of(at);
        const auto visit_chunk = [&](std::uint32_t chunk) {
            detail::for_each_linked(marks_, heads_[chunk], [&](Slot s) { visit(marks_[s].path); });
        };
        visit_chunk(own);
        for (const Position side : detail::sides) {
            if (map_.contains(at + side) && layout_.chunk_of(at + side) != own) {
                visit_chunk(layout_.chunk_of(at + side));
            }
        }
    }

private:
    struct Mark {
        Slot path = detail::no_slot;
        std::uint32_t chunk = 0;
        Slot sibling = detail::no_slot;  ///< The same path's mark before this one.
        detail::Hook hook{};
    };

    Size map_;
    ChunkLayout layout_;
    std::pmr::vector<Slot> heads_;
    detail::Pool<Mark> marks_;
};

}  // namespace throng::nav
