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
    if (query_.measure != Measure::furthest && read_rings()) return;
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
    return penalty ? least + *penalty : no_way;
}

/// Returns -1 for not even the start's own chunk.
int LineSearch::rings_worth_reading() const {
    constexpr Units dense_part = 8;
    if (!selection_.is_few()) return 1 << (std::bit_width(selection_.size()) / 2 - 1);
    if (best_.distance < chunk_side * step_distance) return 1;
    // Sites lie in clumps, so their number says little about how far the next one is.
    if (selection_.thing() == Thing::site) return -1;
    bool is_dense = false;
    selection_.for_each([&](const Bucket& bucket) {
        is_dense = is_dense || bucket.size >= dense_part * bucket.parts.size;
    });
    return is_dense ? 1 : -1;
}

bool LineSearch::read_rings() {
    const Position from = query_.from.at;
    const Position centre = chunk_corner(from);
    const ShardTable& shards = data_.index.shards();
    const int rings = rings_worth_reading();
    const Shard* own = rings >= 0 ? shards.find(from) : nullptr;
    const auto read = [&](int dx, int dy) {
        const Position corner = centre + Position{dx * chunk_side, dy * chunk_side};
        if (const Distance least = bound(chunk_tiles(corner));
            least == no_way || least > best_.distance) {
            return;
        }
        const Shard* shard = shard_of(corner) == shard_of(from) ? own : shards.find(corner);
        if (shard == nullptr) return;
        read_chunk(shard->chunks[chunk_in_shard(corner)], corner, selection_.tag_mask(),
                   selection_.tag_bits());
    };
    for (int ring = 0; ring <= rings; ++ring) {
        for (int dy = -ring; dy <= ring; ++dy) {
            const int stride = dy == -ring || dy == ring ? 1 : 2 * ring;
            for (int dx = -ring; dx <= ring; dx += stride) read(dx, dy);
        }
        const Position reach{ring * chunk_side, ring * chunk_side};
        read_ = {centre - reach, chunk_tiles(centre).max + reach};
        const std::int32_t margin = std::min({from.x - read_.min.x, from.y - read_.min.y,
                                              read_.max.x - from.x, read_.max.y - from.y});
        if ((margin + 1) * step_distance <= best_.distance) continue;
        return options_.keeps_to_level || data_.index.levels() == std::pair(from.z, from.z);
    }
    return false;
}

void LineSearch::read_parts(const Bucket& bucket) {
    data_.index.buckets.octrees().search(
        bucket.parts, [&](const Box& shards) { return bound(tiles_of_shards(shards)); },
        best_.distance, [&](const Record& part) {
            read_part(data_.index.part(part));
            return false;
        });
}

void LineSearch::read_part(const Part& part) {
    const Shard& shard = *part.shard;
    std::array<Distance, 64> keys;  // NOLINT(*-member-init): filled as far as it is read.
    std::size_t count = 0;
    for_each_bit(part.chunks, [&](unsigned chunk) {
        const Position corner = chunk_corner(shard.corner, chunk);
        const Distance least = read_.contains(corner) ? no_way : bound(chunk_tiles(corner));
        if (least != no_way) keys[count++] = with_index(least, chunk);
    });
    visit_in_order(std::span(keys).first(count), best_.distance, [&](unsigned chunk, Distance) {
        read_chunk(shard.chunks[chunk], chunk_corner(shard.corner, chunk), tags::category, part.tag);
    });
}

void LineSearch::read_chunk(const ChunkList& chunk, Position corner, Tag mask, Tag bits) {
    std::uint64_t next = 0;
    chunk.for_each_block(next, [&](std::span<const Entry> block) {
        if (!block.empty() && !read_block(block, corner, mask, bits))
            next = block.back().key + std::uint64_t{1};
    });
}

bool LineSearch::read_block(std::span<const Entry> block, Position corner, Tag mask, Tag bits) {
    // NOLINTNEXTLINE(*-member-init): filled as far as it is read.
    std::array<Distance, ChunkList::block_capacity> keys;
    // Half of the entries match, so a branch on that would often be mispredicted.
    std::size_t matches = 0;
    for (std::size_t i = 0; i < block.size(); ++i) {
        keys[matches] = static_cast<Distance>(i);
        matches += (block[i].key & mask) == bits ? 1U : 0U;
    }
    std::size_t count = 0;
    for (const Distance match : std::span(keys).first(matches)) {
        const auto i = static_cast<std::size_t>(match);
        const Position at = corner + block[i].offset();
        const Distance distance = distance_to({at, at});
        keys[count] = with_index(distance, i);
        count += distance <= best_.distance && is_in_range(at) ? 1U : 0U;
    }

    std::optional<std::uint32_t> settled_key;
    bool last_is_open = false;
    visit_in_order(std::span(keys).first(count), best_.distance, [&](unsigned i, Distance distance) {
        const Entry entry = block[i];
        if (entry.key == settled_key) return;
        if (consider(entry, corner + entry.offset(), distance)) {
            settled_key = entry.key;
        } else if (i + 1 == block.size()) {
            last_is_open = true;
        }
    });
    return last_is_open;
}

bool LineSearch::consider(Entry entry, Position at, Distance distance) {
    const auto [record, listings] = data_.read(entry.thing(), entry.slot);
    Nearest candidate{distance, record};
    if (!candidate.is_before(best_)) return true;
    const Part* part = selection_.find_part(listings, at);
    if (part == nullptr) return false;
    candidate.bucket = part->bucket;

    const std::optional<Distance> penalty =
        query_.filter != nullptr ? query_.filter->penalty(record, data_.index.buckets[part->bucket]) : 0;
    if (!penalty) return false;
    candidate.distance += *penalty;
    if (options_.asks_for_walks && candidate.is_before(best_)) {
        const Spot there = spot_of(entry, at);
        const bool inwards = query_.measure == Measure::walk_in;
        candidate.distance = *penalty + data_.places.walk(selection_.reachable(), inwards ? there : query_.from,
                                                          inwards ? query_.from : there);
    }
    if (candidate.is_before(best_)) best_ = candidate;
    return *penalty == 0;
}

}  // namespace throng::jobs
