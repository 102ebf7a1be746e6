#include "store/map_review.hpp"

namespace throng::jobs {

MapReview::MapReview(BoardData& data, Memory* memory)
    : data_(data), lanes_(memory), boxes_(memory), stale_(memory) {
    do {
        lanes_.acquire();
    } while (lanes_.extent() < data.batch.executor().concurrency());
}

void MapReview::run(const MapChange& change) {
    constexpr std::size_t boxes_per_batch = 32;
    data_.jobs.stir();
    data_.index.buckets.touch_wanted();
    boxes_.clear();
    const Position reach = data_.places.reach();
    const auto around = [&](const Box& box) {
        return Box{bounded(box).min - reach, bounded(box).max + reach};
    };
    for (const Box& box : change.pieces) {
        data_.index.move_to_right_buckets(around(box),
                                          [&](const Box& chunk) { boxes_.push_back(chunk); });
    }
    for (const Box& box : change.tiles) boxes_.push_back(around(box));
    for (const std::span<const Box> boxes : {change.pieces, change.tiles}) {
        for (const Box& box : boxes) data_.index.coming.review(around(box));
    }
    data_.flush();

    const auto check = [&](Batch batch) {
        find_stale(std::span(boxes_).subspan(batch.begin, batch.end - batch.begin),
                   lanes_[batch.lane]);
    };
    parallel_for(data_.batch.executor(), boxes_.size(), boxes_per_batch, check, "review the map");
    stale_.clear();
    for (Slot i = 0; i < lanes_.extent(); ++i) {
        stale_.insert(stale_.end(), lanes_[i].stale.begin(), lanes_[i].stale.end());
        lanes_[i].stale.clear();
    }
    std::ranges::sort(stale_);
    stale_.erase(std::ranges::unique(stale_).begin(), stale_.end());

    // A map may report a piece's move as a change of its tiles.
    for (const Stale thing : stale_) {
        const auto [record, listings] = data_.read(thing.thing, thing.slot);
        data_.index.move_to_right_buckets(listings, record.at);
    }
    std::erase_if(stale_, [&](Stale thing) { return is_current(thing); });
    for (const Stale thing : stale_) relist(thing);
    data_.flush();
    for (const Stale thing : stale_) {
        if (thing.thing != Thing::sleeper) continue;
        const WorkerRecord& sleeper = data_.workers[thing.slot];
        data_.index.for_each_bucket(sleeper.queues, sleeper.at,
                                    [&](Slot bucket) { data_.index.buckets.note_merge(bucket); });
    }
}

void MapReview::find_stale(std::span<const Box> boxes, Lane& lane) const {
    const ShardTable& shards = data_.index.shards();
    lane.nearby.clear();
    detail::pipeline(
        boxes.size(), [&](std::size_t i) { data_.index.prefetch_place(boxes[i].min); },
        [&](std::size_t i) { shards.prefetch_entries(boxes[i].min); },
        [&](std::size_t i) {
            shards.for_each_in(boxes[i], [&](Entry entry, Position) {
                lane.nearby.push_back({entry.thing(), entry.slot});
            });
        });
    const std::span<const Stale> nearby = lane.nearby;
    detail::pipeline(
        nearby.size(), [&](std::size_t i) { data_.prefetch(nearby[i].thing, nearby[i].slot); },
        [&](std::size_t i) {
            if (!is_current(nearby[i])) lane.stale.push_back(nearby[i]);
        });
}

bool MapReview::is_current(Stale thing) const {
    const Inventory& inventory = data_.inventory;
    if (thing.thing == Thing::job) return data_.jobs.is_current(data_.jobs[thing.slot]);
    if (thing.thing == Thing::stack) return inventory.is_current(inventory.stack(thing.slot));
    if (thing.thing == Thing::site) return inventory.is_current(inventory.site(thing.slot));
    return data_.workers.is_current(data_.workers[thing.slot]);
}

void MapReview::relist(Stale thing) {
    if (thing.thing == Thing::job) data_.jobs.relist(thing.slot);
    if (thing.thing == Thing::stack) data_.inventory.relist_stack(thing.slot);
    if (thing.thing == Thing::site) data_.inventory.relist_site(thing.slot);
    if (thing.thing == Thing::sleeper) data_.workers.relist(thing.slot);
}

}  // namespace throng::jobs
