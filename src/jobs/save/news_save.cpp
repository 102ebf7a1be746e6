#include "save/news_save.hpp"

#include "search/nearest.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::jobs {
namespace {

/// A thing by the game's id.
using Name = std::pair<Thing, std::uint64_t>;

/// A bucket whose state does not follow from the stock. The ids of areas are not saved, so it is
/// named by one of its things, and by its set's number among those that the thing is in.
using BucketNews =
    std::tuple<Name, std::uint32_t, bool /*is ready*/, NeedSet /*left to kits*/, bool /*is news*/>;

bool holds_work(const Bucket& bucket) {
    return bucket.category.thing == Thing::job || bucket.is_pile();
}

Units count_listings(const Buckets& buckets) {
    Units listings = 0;
    buckets.for_each(
        [&](Slot slot) { listings += holds_work(buckets[slot]) ? buckets[slot].size : 0; });
    return listings;
}

/// Calls `visit(number, bucket)` for each bucket of a job or a stack.
void for_each_bucket_of(const BoardData& data, Thing thing, Slot slot,
                        FunctionRef<void(std::uint32_t, Slot)> visit) {
    const BoardData::Placed placed = data.read(thing, slot);
    // What is nobody's is listed for nobody, among others.
    Owner owner{255};
    data.index.for_each_part(placed.listings, placed.record.at, [&](const Part& part) {
        owner = std::min(owner, owner_of(part.local));
    });
    std::uint32_t number = 0;
    data.places.for_each_reachable(
        spot_of(data, thing, placed.record), owner, [&](ReachableSet reachable) {
            Slot found = no_slot;
            data.index.for_each_bucket(placed.listings, placed.record.at, [&](Slot bucket) {
                if (data.index.buckets[bucket].reachable == reachable) found = bucket;
            });
            if (found != no_slot) visit(number++, found);
        });
}

Slot find(const BoardData& data, Name name) {
    if (name.first == Thing::stack) return data.inventory.find(StackId{name.second});
    const Slot job = data.jobs.find(JobId{name.second});
    return name.first == Thing::job && job != no_slot && data.jobs[job].is_posted() ? job : no_slot;
}

/// Format 2 has a byte for each listing. Taking all work as news only makes sleepers look again.
bool load_format_2(BoardData& data, detail::Reader& in) {
    std::size_t listings = 0;
    const auto count = [&](Thing thing, Slot slot) {
        for_each_bucket_of(data, thing, slot, [&](std::uint32_t, Slot) { ++listings; });
    };
    for (const auto& [id, slot] : data.jobs.by_id()) count(Thing::job, slot);
    for (const auto& [id, slot] : data.inventory.stacks_by_id()) count(Thing::stack, slot);
    return in.get<std::vector<std::uint8_t>>().size() == listings;
}

}  // namespace

void save_news(const BoardData& data, detail::Writer& out) {
    const Buckets& buckets = data.index.buckets;
    std::vector<BucketNews> exceptions;
    buckets.for_each([&](Slot slot) {
        const Bucket& bucket = buckets[slot];
        if (!holds_work(bucket)) return;
        const bool is_ready = bucket.state == Readiness::ready;
        if (!bucket.is_news && buckets.is_as_due(bucket)) return;
        const Thing thing = bucket.category.thing;
        const Record first =
            find_nearest(data, Selection::of_bucket(data.index, slot), {{}, Measure::manhattan})
                .record;
        for_each_bucket_of(data, thing, first.slot, [&](std::uint32_t number, Slot other) {
            if (other == slot)
                exceptions.emplace_back(Name{thing, first.id}, number, is_ready,
                                        is_ready ? bucket.missing : 0, bucket.is_news);
        });
    });
    std::ranges::sort(exceptions);

    std::vector<Name> news;
    for (const News item : data.news) {
        if (data.is_news(item))
            news.emplace_back(item.thing, data.read(item.thing, item.slot).record.id);
    }
    std::ranges::sort(news);
    news.erase(std::ranges::unique(news).begin(), news.end());
    out(count_listings(buckets), exceptions, news);
}

bool load_news(BoardData& data, detail::Reader& in) {
    Buckets& buckets = data.index.buckets;
    data.flush();
    buckets.settle();
    const bool is_format_2 = in.version() == 2;
    buckets.for_each([&](Slot slot) {
        const Bucket& bucket = buckets[slot];
        const bool is_ready = bucket.state == Readiness::ready;
        const bool has_picky = buckets.queue(bucket.queue).picky_buckets != 0;
        if (holds_work(bucket))
            buckets.restore(slot, is_ready, bucket.missing, is_format_2 && is_ready && has_picky);
    });
    for (const News item : data.news) data.set_news(item, false);
    data.news.clear();
    if (is_format_2) return load_format_2(data, in);

    const bool is_same_map = in.get<Units>() == count_listings(buckets);
    for (const BucketNews& saved : in.get<std::vector<BucketNews>>()) {
        const Name name = std::get<0>(saved);
        if (!in.expect(find(data, name) != no_slot)) break;
        for_each_bucket_of(
            data, name.first, find(data, name), [&](std::uint32_t number, Slot bucket) {
                const auto& [named, saved_number, is_ready, left_to_kits, is_news] = saved;
                if (number != saved_number) return;
                const NeedSet needs =
                    buckets[bucket].is_pile()
                        ? 0
                        : data.recipes[buckets[bucket].category.condition()].all_needs();
                buckets.restore(bucket, is_ready, left_to_kits & needs, is_news);
            });
    }
    for (const Name& name : in.get<std::vector<Name>>()) {
        if (in.expect(find(data, name) != no_slot))
            data.set_news({name.first, find(data, name)}, true);
    }
    return is_same_map;
}

}  // namespace throng::jobs
