#include "spatial/shard_table.hpp"

namespace throng::jobs {
namespace {

/// Reads only the rows of the chunk that the box overlaps.
void visit_chunk(const ChunkList& chunk, Position corner, const Box& box,
                 FunctionRef<void(Entry, Position)> visit) {
    const auto key_at = [&](Position at) {
        const Position last = chunk_tiles(corner).max;
        return tile_in_chunk(
                   {std::clamp(at.x, corner.x, last.x), std::clamp(at.y, corner.y, last.y)})
               << 24U;
    };
    chunk.for_each_between(key_at(box.min), key_at(box.max) | 0xff'ffffU, [&](Entry entry) {
        if (const Position at = corner + entry.offset(); box.contains(at)) visit(entry, at);
        return true;
    });
}

}  // namespace

ShardTable::ShardTable(Memory* memory) : partitions_(memory), directory_(8, memory) {
    partitions_.reserve(partition_count);
    while (partitions_.size() < partition_count) partitions_.emplace_back(memory);
}

ShardTable::~ShardTable() {
    for (const Partition& partition : partitions_) {
        partition.shards.for_each([&](ShardKey, Shard* shard) { destroy(shard); });
    }
}

Shard& ShardTable::open(Position at) {
    auto* shard = std::pmr::polymorphic_allocator<>(&memory()).new_object<Shard>();
    shard->corner = shard_corner(at);
    return *partitions_[partition_of(at)].shards.find_or_add(shard_key(at), shard);
}

void ShardTable::note_opened(Shard& shard) {
    constexpr std::size_t places_per_shard = 8;
    directory_[place_of(shard.corner)] = &shard;
    if (++size_ * places_per_shard <= directory_.size()) return;
    directory_.assign(2 * directory_.size(), nullptr);
    // Irrational shares of its size keep the rows and the levels apart.
    const auto share = [&](std::uint64_t millionths) {
        return static_cast<std::size_t>(directory_.size() * millionths / 1'000'000) | 1U;
    };
    row_stride_ = share(618'034);
    level_stride_ = share(414'214);
    for (const Partition& partition : partitions_) {
        partition.shards.for_each(
            [&](ShardKey, Shard* each) { directory_[place_of(each->corner)] = each; });
    }
}

void ShardTable::close_if_empty(unsigned partition, ShardKey key) {
    auto& shards = partitions_[partition].shards;
    Shard* shard = shards.value_or(key, nullptr);
    if (shard == nullptr || shard->entries != 0) return;
    shards.erase(key);
    --size_;
    if (Shard*& listed = directory_[place_of(shard->corner)]; listed == shard) listed = nullptr;
    destroy(shard);
}

void ShardTable::destroy(Shard* shard) const {
    for (ChunkList& chunk : shard->chunks) chunk.release(memory());
    std::pmr::polymorphic_allocator<>(&memory()).delete_object(shard);
}

void ShardTable::for_each_shard_in(const Box& box, FunctionRef<void(const Shard&)> visit) const {
    const Position low = shard_of(box.min);
    const Position high = shard_of(box.max);
    if (high.x < low.x || high.y < low.y || high.z < low.z) return;
    const std::int64_t on_a_level =
        (std::int64_t{high.x} - low.x + 1) * (std::int64_t{high.y} - low.y + 1);
    const std::int64_t levels = std::int64_t{high.z} - low.z + 1;

    // A box may be far larger than all that there is.
    std::int64_t to_read_all = std::int64_t{16} * partition_count;
    if (on_a_level > to_read_all / levels) {
        for (const Partition& partition : partitions_) to_read_all += std::ssize(partition.shards);
    }
    if (on_a_level > to_read_all / levels) {
        for (const Partition& partition : partitions_) {
            partition.shards.for_each([&](ShardKey, const Shard* shard) {
                if (Box{low, high}.contains(shard_of(shard->corner))) visit(*shard);
            });
        }
        return;
    }
    for (Position at = low; at.z <= high.z; ++at.z) {
        for (at.y = low.y; at.y <= high.y; ++at.y) {
            for (at.x = low.x; at.x <= high.x; ++at.x) {
                if (const Shard* shard = find(tiles_of_shards({at, at}).min)) visit(*shard);
            }
        }
    }
}

void ShardTable::for_each_in(const Box& box, FunctionRef<void(Entry, Position)> visit) const {
    if (!box.contains(box.min)) return;
    for_each_shard_in(box, [&](const Shard& shard) {
        const Position first = chunk_corner({std::max(box.min.x, shard.corner.x),
                                             std::max(box.min.y, shard.corner.y), shard.corner.z});
        const Position last{std::min(box.max.x, shard.corner.x + shard_side - 1),
                            std::min(box.max.y, shard.corner.y + shard_side - 1)};
        for (Position corner = first; corner.y <= last.y; corner.y += chunk_side) {
            for (corner.x = first.x; corner.x <= last.x; corner.x += chunk_side) {
                visit_chunk(shard.chunks[chunk_in_shard(corner)], corner, box, visit);
            }
        }
    });
}

}  // namespace throng::jobs
