// Finds the list of a chunk, and so everything in a part of the map.
#pragma once

#include <array>

#include "spatial/chunk_list.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::jobs {

struct Shard {
    std::array<ChunkList, 64> chunks{};  ///< By `chunk_in_shard`.
    Position corner{};
    std::uint32_t entries = 0;
    Slot first_part = no_slot;  ///< Of the index.
    /// The chunks that may hold a stack which a large mover reaches from two pieces.
    std::uint64_t straddling = 0;
};

/// A shard is kept while anything lies in it. Threads may change different partitions at once.
class ShardTable {
public:
    /// `memory` gives many small blocks.
    explicit ShardTable(Memory* memory);
    ShardTable(const ShardTable&) = delete;
    ShardTable& operator=(const ShardTable&) = delete;
    ~ShardTable();

    // These take any tile of the shard.

    [[nodiscard]] const Shard* find(Position at) const {
        return partitions_[partition_of(at)].shards.value_or(shard_key(at), nullptr);
    }
    Shard& open(Position at);

    void close_if_empty(unsigned partition, ShardKey key);

    /// Returns null or an empty list if nothing lies in the chunk.
    [[nodiscard]] const ChunkList* chunk_at(Position at) const {
        const Shard* shard = find(at);
        return shard != nullptr ? &shard->chunks[chunk_in_shard(at)] : nullptr;
    }
    /// These are the two links of the chain that leads to a chunk's entries.
    void prefetch_list(Position at) const {
        if (const ChunkList* chunk = chunk_at(at)) detail::prefetch(chunk);
    }
    void prefetch_entries(Position at) const {
        if (const ChunkList* chunk = chunk_at(at)) chunk->prefetch();
    }

    [[nodiscard]] bool has_on_tile(Position at, Thing thing) const {
        bool found = false;
        visit_tile(at, thing, [&](Entry /*entry*/) { return !(found = true); });
        return found;
    }

    // These visit in an order that no result may depend on. `visit` must not change the table.
    template <class Visit>
    void for_each_on_tile(Position at, Thing thing, Visit visit) const {
        visit_tile(at, thing, [&](Entry entry) {
            visit(entry);
            return true;
        });
    }
    void for_each_shard_in(const Box& box, FunctionRef<void(const Shard&)> visit) const;
    void for_each_in(const Box& box, FunctionRef<void(Entry, Position)> visit) const;

    [[nodiscard]] Memory& memory() const { return *partitions_.get_allocator().resource(); }

private:
    struct alignas(detail::cache_line) Partition {
        explicit Partition(Memory* memory) : shards(memory) {}

        detail::FlatMap<ShardKey, Shard*> shards;
    };

    /// Goes on until `visit` returns false.
    template <class Visit>
    void visit_tile(Position at, Thing thing, Visit visit) const {
        const ChunkList* chunk = chunk_at(at);
        const std::uint32_t first = Entry::of({.at = at}, tags::unlisted(thing)).key;
        const std::uint32_t last = first | tags::group | tags::member | tags::beside;
        if (chunk != nullptr) chunk->for_each_between(first, last, visit);
    }
    void destroy(Shard* shard);

    std::pmr::vector<Partition> partitions_;
};

}  // namespace throng::jobs
