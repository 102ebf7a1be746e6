// All that the board keeps for 128 by 128 tiles. It fits in a page of memory, since on a large map
// nearly every page that is touched misses the TLB.
#pragma once

#include <array>

#include "spatial/chunk_list.hpp"
#include "spatial/places.hpp"

namespace throng::jobs {

/// Counts the things of one category in one shard, for one local set.
struct Part {
    Slot bucket = no_slot;  ///< `no_slot` until the journal is flushed.
    Tag tag = 0;            ///< 0 once it is closed.
    /// A bit for each chunk of the shard that may hold any of its things.
    std::uint64_t chunks = 0;
    Units things = 0;
    Units units = 0;
    LocalSet local{};
    Category category{};
};
static_assert(sizeof(Part) == detail::cache_line);

struct alignas(detail::cache_line) Shard {
    /// The index keeps any further parts. Their slots start at this.
    static constexpr Slot own_parts = 44;

    /// Returns a bit for each of its own parts whose tag has these bits.
    [[nodiscard]] std::uint64_t parts_tagged(Tag mask, Tag bits) const {
        std::uint64_t found = 0;
        const auto end = static_cast<Slot>(std::bit_width(used_parts));
        for (Slot i = 0; i < end; ++i) found |= std::uint64_t{(tags[i] & mask) == bits} << i;
        return found & used_parts;
    }

    Position corner{};
    std::uint32_t entries = 0;
    std::uint32_t extra_parts = 0;
    Slot first_extra = no_slot;
    /// The chunks that may hold a stack which a large mover reaches from two pieces.
    std::uint64_t straddling = 0;
    std::uint64_t used_parts = 0;       ///< A bit for each of `parts`.
    std::array<Tag, own_parts> tags{};  ///< Of `parts`.
    alignas(detail::cache_line) std::array<Part, own_parts> parts{};
    std::array<ChunkList, 64> chunks{};  ///< By `chunk_in_shard`.
};

}  // namespace throng::jobs
