// Finds the list of a chunk, and so everything in a part of the map.
#pragma once

#include "spatial/shard.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::jobs {

/// A shard is kept while anything lies in it. Threads may change different partitions at once.
class ShardTable {
public:
    /// `memory` gives many small blocks.
    explicit ShardTable(Memory* memory);
    ShardTable(const ShardTable&) = delete;
    ShardTable& operator=(const ShardTable&) = delete;
    ~ShardTable();

    // These take any tile of the shard.

    [[nodiscard]] Shard* find(Position at) const {
        Shard* likely = directory_[place_of(at)];
        if (likely != nullptr && likely->corner == shard_corner(at)) return likely;
        return find(partition_of(at), shard_key(at));
    }
    [[nodiscard]] Shard* find(unsigned partition, ShardKey key) const {
        return partitions_[partition].shards.value_or(key, nullptr);
    }
    /// Adds a shard that there is not yet. `note_opened` must follow, on one thread.
    Shard& open(Position at);
    void note_opened(Shard& shard);
    void close_if_empty(unsigned partition, ShardKey key);
    /// Returns null or an empty list if nothing lies in the chunk.
    [[nodiscard]] const ChunkList* chunk_at(Position at) const {
        const Shard* shard = find(at);
        return shard != nullptr ? &shard->chunks[chunk_in_shard(at)] : nullptr;
    }
    /// These are the two links of the chain that leads to a chunk's entries.
    void prefetch_list(Position at) const {
        const Shard* likely = directory_[place_of(at)];
        if (likely == nullptr) return;
        detail::prefetch_all<Tag>(likely->tags);
        detail::prefetch(&likely->chunks[chunk_in_shard(at)]);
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
    template <class Visit>
    void for_each_shard_of(unsigned partition, Visit visit) const {
        partitions_[partition].shards.for_each(visit);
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
    /// Shards that are side by side have neighbouring places, so a pass reads few cache lines.
    [[nodiscard]] std::size_t place_of(Position at) const {
        const Position shard = shard_of(at);
        return (static_cast<std::size_t>(shard.x) +
                static_cast<std::size_t>(shard.y) * row_stride_ +
                static_cast<std::size_t>(shard.z) * level_stride_) &
               (directory_.size() - 1);
    }
    void destroy(Shard* shard) const;

    std::pmr::vector<Partition> partitions_;
    /// A quicker way to nearly every shard. Where two have one place, it has either.
    std::pmr::vector<Shard*> directory_;
    std::size_t row_stride_ = 3;
    std::size_t level_stride_ = 5;
    std::size_t size_ = 0;
};

}  // namespace throng::jobs
