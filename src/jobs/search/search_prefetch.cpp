#include "search/search_prefetch.hpp"

namespace throng::jobs {
namespace {

/// How far from its start a search usually reads.
constexpr std::int32_t near_reach = 7;
constexpr std::int32_t site_reach = shard_side / 2 - 1;

/// Calls `visit(tile)` for each square of a grid that is within reach. `side` is at least twice
/// that.
template <class Visit>
void for_each_square_near(Position at, std::int32_t side, std::int32_t reach, Visit visit) {
    const Position low = at - Position{reach, reach};
    const Position high = at + Position{reach, reach};
    const bool has_two_columns = (low.x & -side) != (high.x & -side);
    visit(low);
    if (has_two_columns) visit(Position{high.x, low.y, at.z});
    if ((low.y & -side) == (high.y & -side)) return;
    visit(Position{low.x, high.y, at.z});
    if (has_two_columns) visit(high);
}

void prefetch_lists(const BoardData& data, Position at, Tag mask, Tag bits) {
    for_each_square_near(at, chunk_side, near_reach,
                         [&](Position tile) { data.index.shards().prefetch_entries(tile); });
    for_each_square_near(at, shard_side, near_reach,
                         [&](Position tile) { data.index.prefetch_parts(tile, mask, bits); });
}

void prefetch_stacks(const BoardData& data, Position at) {
    prefetch_lists(data, at, tags::thing, tags::unlisted(Thing::stack));
}

void prefetch_start(const BoardData& data, Position at, Mover mover) {
    for_each_square_near(at, chunk_side, near_reach,
                         [&](Position tile) { data.index.shards().prefetch_list(tile); });
    if (const Distances* map = data.places.distances()) map->prefetch(at, mover);
}

}  // namespace

void prefetch_shards_near(const BoardData& data, Slot worker) {
    prefetch_start(data, data.workers[worker].at, data.workers[worker].mover);
}

void prefetch_work_near(const BoardData& data, Slot slot) {
    const WorkerRecord& worker = data.workers[slot];
    const Buckets& buckets = data.index.buckets;
    const ReachableSet reachable = data.workers.reachable_from(worker);
    for (const Trade& trade : data.workers.trades(worker)) {
        const Queue* queue = buckets.find_queue(reachable, list_of(trade.type));
        if (queue == nullptr || queue->ready.empty()) continue;
        if (trade.type == JobType::haul) return prefetch_stacks(data, worker.at);
        constexpr Tag of_a_rank = tags::thing | tags::group;
        return prefetch_lists(data, worker.at, of_a_rank,
                              buckets[queue->ready.back()].tag & of_a_rank);
    }
}

void prefetch_stacks_near(const BoardData& data, Slot worker) {
    prefetch_stacks(data, data.workers[worker].at);
}

void prefetch_target(const BoardData& data, const Proposal& proposal) {
    if (!proposal.target.found()) return;
    const Bucket& bucket = data.index.buckets[proposal.target.bucket];
    const Record& target = proposal.target.record;
    data.prefetch(bucket.category.thing, target.slot);
    if (bucket.first_use != no_slot) prefetch_start(data, target.at, mover_of(bucket.reachable));
    if (!bucket.is_pile()) return;
    data.index.prefetch_place(target.at);
    for_each_square_near(target.at, shard_side, site_reach,
                         [&](Position tile) { data.index.shards().prefetch_list(tile); });
}

void prefetch_supplies(const BoardData& data, const Proposal& proposal) {
    if (!proposal.target.found()) return;
    const Bucket& bucket = data.index.buckets[proposal.target.bucket];
    const Position at = proposal.target.record.at;
    if (bucket.first_use != no_slot) prefetch_stacks(data, at);
    if (!bucket.is_pile()) return;
    for_each_square_near(at, shard_side, site_reach, [&](Position tile) {
        data.index.prefetch_parts(tile, tags::thing, tags::unlisted(Thing::site));
    });
}

}  // namespace throng::jobs
