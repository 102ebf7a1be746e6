#include "search/line_search.hpp"

namespace throng::jobs {
namespace {

/// A score above an index of eight bits.
constexpr Distance with_index(Distance score, std::size_t index) {
    return score << 8 | static_cast<Distance>(index);
}

/// Calls `visit(index, score)` from the lowest score up to `limit`, which may fall meanwhile.
template <class Visit>
void visit_in_order(std::span<Distance> keys, const Distance& limit, Visit visit) {
    // The first or the second is nearly always the last.
    constexpr std::size_t picked_singly = 3;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const std::span<Distance> left = keys.subspan(i);
        if (i < picked_singly) std::swap(left.front(), *std::ranges::min_element(left));
        if (i == picked_singly) std::ranges::sort(left);
        if (keys[i] >> 8 > limit) return;
        visit(static_cast<unsigned>(keys[i] & 0xff), keys[i] >> 8);
    }
}

}  // namespace

Spot LineSearch::spot_of(Entry entry, Position at) {
    if (entry.thing() == Thing::sleeper) return {at, Access::exactly};
    if (entry.thing() != Thing::job) return {at, Access::on};
    return {at, (entry.key & tags::beside) != 0 ? Access::beside : Access::on_or_else_beside};
}

void LineSearch::run() {
    constexpr int dense_shard = 16;
    if (query_.measure != Measure::furthest) {
        const ShardView& own = views_.at(query_.from.at);
        // With many buckets, their trees are dear, and so more rings are worth reading.
        const int many_rings = 1 << std::bit_width(selection_.size() / 4) / 2;
        const bool is_exact = own.is_exact();
        const bool is_near = std::popcount(own.chunks()) >= dense_shard ||
                             best_.distance < chunk_side * step_distance;
        if (is_near && read_rings(is_exact ? 1 : many_rings)) return;
        if (is_exact && read_shards()) return;
    }
    selection_.for_each([&](const Bucket& bucket) { read_parts(bucket); });
}

Distance LineSearch::distance_to(const Box& box) const {
    const Position from = query_.from.at;
    if (query_.measure != Measure::furthest) return options_.line.between(from, box);
    const auto span = [&](std::int32_t Position::* axis) {
        return std::max(Distance{box.max.*axis} - from.*axis, Distance{from.*axis} - box.min.*axis);
    };
    const Distance most = span(&Position::x) + span(&Position::y) + span(&Position::z);
    return std::max<Distance>(NearestQuery::horizon - most * step_distance, 0);
}

Distance LineSearch::bound(const Box& box) const {
    const std::int32_t level = query_.from.at.z;
    if (options_.keeps_to_level && (level < box.min.z || box.max.z < level)) return no_way;
    const Distance least = distance_to(box);
    if (least > best_.distance) return no_way;
    if (query_.range != SleeperTerms::any_range &&
        StraightLine{}.between(query_.range_from, box) > query_.range * step_distance) {
        return no_way;
    }
    if (query_.filter == nullptr) return least;
    const std::optional<Distance> penalty = query_.filter->least_penalty(box);
    return penalty && least + *penalty <= best_.distance ? least + *penalty : no_way;
}

bool LineSearch::is_settled_by(const Box& read) {
    const Position from = query_.from.at;
    if (!read_.contains(read.min) || !read_.contains(read.max)) read_ = read;
    const std::int32_t margin = std::min(
        {from.x - read.min.x, from.y - read.min.y, read.max.x - from.x, read.max.y - from.y});
    return (margin + 1) * step_distance > best_.distance &&
           (options_.keeps_to_level || data_.index.levels() == std::pair(from.z, from.z));
}

bool LineSearch::read_rings(int rings) {
    const Position centre = chunk_corner(query_.from.at);
    const auto read = [&](int dx, int dy) {
        const Position corner = centre + Position{dx * chunk_side, dy * chunk_side};
        if (bound(chunk_tiles(corner)) == no_way) return;
        const ShardView& view = views_.at(corner);
        if ((view.chunks() >> chunk_in_shard(corner) & 1U) != 0) read_chunk(view, corner);
    };
    for (int ring = 0; ring <= rings; ++ring) {
        for (int dy = -ring; dy <= ring; ++dy) {
            const int stride = dy == -ring || dy == ring ? 1 : 2 * ring;
            for (int dx = -ring; dx <= ring; dx += stride) read(dx, dy);
        }
        const Position reach{ring * chunk_side, ring * chunk_side};
        if (is_settled_by({centre - reach, chunk_tiles(centre).max + reach})) return true;
    }
    return false;
}

bool LineSearch::read_shards() {
    const Position centre = shard_of(query_.from.at);
    const auto tiles_of = [&](unsigned i) {
        const Position shard =
            centre + Position{static_cast<int>(i % 3) - 1, static_cast<int>(i / 3) - 1};
        return tiles_of_shards({shard, shard});
    };
    std::array<Distance, 9> keys{};
    std::size_t count = 0;
    for (unsigned i = 0; i < keys.size(); ++i) {
        if (const Distance least = bound(tiles_of(i)); least != no_way)
            keys[count++] = with_index(least, i);
    }
    bool is_whole = true;
    visit_in_order(std::span(keys).first(count), best_.distance, [&](unsigned i, Distance) {
        const ShardView& view = views_.at(tiles_of(i).min);
        is_whole = is_whole && view.is_exact();
        if (is_whole) read_chunks(tiles_of(i).min, view.chunks());
    });
    return is_whole && is_settled_by(united(tiles_of(0), tiles_of(8)));
}

void LineSearch::read_parts(const Bucket& bucket) {
    const auto bound_of_shards = [&](const Box& shards) {
        const Box tiles = tiles_of_shards(shards);
        return read_.contains(tiles.min) && read_.contains(tiles.max) ? no_way : bound(tiles);
    };
    data_.index.buckets.octrees().search(
        bucket.parts, bound_of_shards, best_.distance, [&](const Record& part) {
            const Shard& shard = data_.index.shard_of_part(part);
            read_chunks(shard.corner, data_.index.part(shard, part.slot).chunks);
            return false;
        });
}

void LineSearch::read_chunks(Position shard, std::uint64_t chunks) {
    std::array<Distance, 64> keys;  // NOLINT(*-member-init): filled as far as it is read.
    std::size_t count = 0;
    for_each_bit(chunks, [&](unsigned chunk) {
        const Position corner = chunk_corner(shard, chunk);
        const Distance least = read_.contains(corner) ? no_way : bound(chunk_tiles(corner));
        if (least != no_way) keys[count++] = with_index(least, chunk);
    });
    visit_in_order(std::span(keys).first(count), best_.distance, [&](unsigned chunk, Distance) {
        read_chunk(views_.at(shard), chunk_corner(shard, chunk));
    });
}

void LineSearch::read_chunk(const ShardView& view, Position corner) {
    std::uint64_t next = 0;
    view.list(corner).for_each_block(next, [&](std::span<const Entry> block) {
        if (!block.empty() && !read_block(view, block, corner))
            next = block.back().key + std::uint64_t{1};
    });
}

bool LineSearch::read_block(const ShardView& view, std::span<const Entry> block, Position corner) {
    // NOLINTNEXTLINE(*-member-init): filled as far as it is read.
    std::array<Distance, ChunkList::block_capacity> keys;
    // Half of the entries match, so a branch on that would often be mispredicted.
    std::size_t matches = 0;
    for (std::size_t i = 0; i < block.size(); ++i) {
        keys[matches] = static_cast<Distance>(i);
        matches += view.may_have(block[i]) ? 1U : 0U;
    }
    const Position offset = corner - query_.from.at;
    const Distance rise = std::abs(offset.z);
    const Distance limit = best_.distance;
    const bool is_furthest = query_.measure == Measure::furthest;
    std::size_t count = 0;
    for (const Distance match : std::span(keys).first(matches)) {
        const Position way = offset + block[static_cast<std::size_t>(match)].offset();
        const Distance line = options_.line.of(std::abs(way.x), std::abs(way.y), rise);
        const Distance distance = is_furthest ? NearestQuery::horizon - line : line;
        keys[count] = distance << 8 | match;
        count += distance <= limit ? 1U : 0U;
    }

    std::optional<std::uint32_t> settled_key;
    bool last_is_open = false;
    visit_in_order(std::span(keys).first(count), best_.distance,
                   [&](unsigned i, Distance distance) {
                       const Entry entry = block[i];
                       const Position at = corner + entry.offset();
                       if (entry.key == settled_key || !is_in_range(at)) return;
                       if (consider(view, entry, at, distance)) {
                           settled_key = entry.key;
                       } else if (i + 1 == block.size()) {
                           last_is_open = true;
                       }
                   });
    return last_is_open;
}

bool LineSearch::beats_best(Nearest& candidate) {
    if (candidate.distance != best_.distance) return candidate.distance < best_.distance;
    read_id(data_, selection_.thing(), candidate);
    read_id(data_, selection_.thing(), best_);
    return candidate.is_before(best_);
}

bool LineSearch::consider(const ShardView& view, Entry entry, Position at, Distance distance) {
    const Spot there = spot_of(entry, at);
    Nearest candidate{distance, {0, at, entry.slot}, no_slot, there.access, false};
    if (const std::optional<Slot> bucket = view.bucket_of(entry, at)) {
        candidate.bucket = *bucket;
        if (candidate.bucket == no_slot) return true;
    } else {
        const Part* part = selection_.find_part(data_.read(entry.thing(), entry.slot).listings, at);
        if (part == nullptr) return false;
        candidate.bucket = part->bucket;
    }
    if (!beats_best(candidate)) return true;

    std::optional<Distance> penalty = 0;
    if (query_.filter != nullptr) {
        if (query_.filter->needs_ids()) read_id(data_, entry.thing(), candidate);
        penalty = query_.filter->penalty(candidate.record, data_.index.buckets[candidate.bucket]);
    }
    if (!penalty) return false;
    candidate.distance += *penalty;
    if (options_.asks_for_walks && beats_best(candidate)) {
        const bool inwards = query_.measure == Measure::walk_in;
        candidate.distance =
            *penalty + data_.places.walk(selection_.reachable(), inwards ? there : query_.from,
                                         inwards ? query_.from : there);
    }
    if (beats_best(candidate)) best_ = candidate;
    return *penalty == 0;
}

}  // namespace throng::jobs
