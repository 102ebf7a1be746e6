// How the board divides space. A chunk is 16 by 16 tiles of one level, and a shard is 8 by 8
// chunks. Each shard belongs to one of 64 partitions, and threads that change different partitions
// share no memory.
#pragma once

#include <algorithm>
#include <bit>

#include "throng/core/distances.hpp"
#include "throng/tasks/keyed_loop.hpp"

namespace throng::jobs {

inline constexpr std::int32_t chunk_side = Targets::chunk_side;
inline constexpr std::int32_t shard_side = 8 * chunk_side;
inline constexpr unsigned partition_count = KeyedLoop::key_count;
static_assert(chunk_side == 1 << 4);

/// Counts in shards, so the next one along x is one further.
constexpr Position shard_of(Position at) {
    return {at.x >> 7, at.y >> 7, at.z};
}
constexpr Position shard_corner(Position at) {
    return {at.x & -shard_side, at.y & -shard_side, at.z};
}

/// Returns the tiles of a box that counts in shards.
constexpr Box tiles_of_shards(const Box& shards) {
    constexpr std::int32_t furthest = 1 << 23;
    const auto corner = [&](Position shard) {
        return Position{std::clamp(shard.x, -furthest, furthest) * shard_side,
                        std::clamp(shard.y, -furthest, furthest) * shard_side, shard.z};
    };
    return {corner(shards.min), corner(shards.max) + Position{shard_side - 1, shard_side - 1}};
}

/// Differs for any two shards within twice `max_coordinate` of the origin.
enum class ShardKey : std::uint64_t {};
constexpr ShardKey shard_key(Position at) {
    constexpr std::uint64_t mask = (1U << 19U) - 1;
    const Position shard = shard_of(at);
    return ShardKey{(static_cast<std::uint64_t>(shard.x) & mask) |
                    (static_cast<std::uint64_t>(shard.y) & mask) << 19U |
                    static_cast<std::uint64_t>(shard.z) << 38U};
}

/// Neighbouring shards are in different partitions, so busy parts of the map are shared out.
constexpr unsigned partition_of(Position at) {
    const Position shard = shard_of(at);
    return static_cast<unsigned>(shard.x + 11 * shard.y + 29 * shard.z) % partition_count;
}

/// Numbers the chunks of a shard by row.
constexpr unsigned chunk_in_shard(Position at) {
    return static_cast<unsigned>((at.y >> 1 & 56) | (at.x >> 4 & 7));
}
constexpr Position chunk_corner(Position at) {
    return {at.x & -chunk_side, at.y & -chunk_side, at.z};
}
constexpr Position chunk_corner(Position corner_of_shard, unsigned chunk) {
    return corner_of_shard + Position{static_cast<std::int32_t>(chunk % 8) * chunk_side,
                                      static_cast<std::int32_t>(chunk / 8) * chunk_side};
}
constexpr Box chunk_tiles(Position corner) {
    return {corner, corner + Position{chunk_side - 1, chunk_side - 1}};
}

/// Numbers the tiles of a chunk by row.
constexpr unsigned tile_in_chunk(Position at) {
    return static_cast<unsigned>((at.y & 15) << 4 | (at.x & 15));
}

constexpr bool overlap(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x &&
           b.min.y <= a.max.y && b.min.z <= a.max.z;
}

/// Calls `visit(index)` for each bit that is set, from the lowest.
template <class Visit>
void for_each_bit(std::uint64_t bits, Visit visit) {
    for (; bits != 0; bits &= bits - 1) visit(static_cast<unsigned>(std::countr_zero(bits)));
}

}  // namespace throng::jobs
