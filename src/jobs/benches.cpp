// The workers in Index: those that sleep, what should wake them, and those on their way.
#include <ranges>

#include "index.hpp"

namespace throng::jobs {

Slot Index::add_sleeper(Realm realm, List list, const Bench& kind, const Record& worker) {
    const Slot queue = open_queue(realm, list);
    auto& benches = queues_[queue].benches;
    auto bench = std::ranges::find_if(benches, [&](Slot slot) {
        const Bench& other = benches_[slot];
        return other.skill == kind.skill && other.picky == kind.picky && other.reach == kind.reach;
    });
    if (bench == benches.end()) {
        bench = benches.insert(bench, benches_.add(kind));
        benches_[*bench].queue = queue;
    }
    queues_[queue].picky_sleepers += std::uint32_t{kind.picky};
    forest_.insert(benches_[*bench].sleepers, worker);
    return *bench;
}

void Index::remove_sleeper(Slot slot, const Record& worker) {
    Bench& bench = benches_[slot];
    queues_[bench.queue].picky_sleepers -= std::uint32_t{bench.picky};
    forest_.erase(bench.sleepers, worker);
    if (bench.sleepers.size != 0) return;
    std::erase(queues_[bench.queue].benches, slot);
    close_if_unused(bench.queue);
    benches_.release(slot);
}

Slot Index::add_journey(Realm realm, JobType type, const Record& worker) {
    const Slot queue = open_queue(realm, list_of(type));
    forest_.insert(queues_[queue].journeys, worker);
    return queue;
}

void Index::remove_journey(Slot queue, const Record& worker) {
    forest_.erase(queues_[queue].journeys, worker);
    close_if_unused(queue);
}

void Index::contest(Slot queue) {
    if (!std::exchange(queues_[queue].contested, true)) contested_.push_back(queue);
}

void Index::take_contested(std::pmr::vector<Slot>& queues) {
    queues.clear();
    for (const Slot slot : contested_) {
        Queue& queue = queues_[slot];
        queue.contested = false;
        if (!queue.ready.empty()) queues.push_back(slot);
    }
    contested_.clear();
    std::ranges::sort(
        queues, {}, [&](Slot slot) { return std::pair(queues_[slot].list, queues_[slot].realm); });
}

void Index::announce(Slot slot, const Record& record) {
    const Bucket& bucket = buckets_[slot];
    if (queues_[bucket.queue].picky_sleepers != 0 && bucket.state == Readiness::ready &&
        !bucket.is_news) {
        add_news(slot, record);
    }
}

void Index::add_news(Slot bucket, const Record& record) {
    newsworthy_.find_or_add(news_key(bucket, record), true);
    news_.push_back({record, bucket, buckets_[bucket].is_pile()});
}

void Index::take_news(std::pmr::vector<News>& news) {
    news.clear();
    // The latest first, since a record's slot may have passed to another.
    for (const News& item : news_ | std::views::reverse) {
        if (!is_news(item.bucket, item.record)) continue;
        drop_news(item.bucket, item.record);
        if (buckets_[item.bucket].state == Readiness::ready) news.push_back(item);
    }
    news_.clear();
}

bool Index::offers_less_than(Units records) const {
    for (Slot queue = 0; queue < queues_.extent() && records > 0; ++queue) {
        for (const Slot bucket : queues_[queue].ready) records -= buckets_[bucket].records.size;
    }
    return records > 0;
}

bool Index::has_work_for_sleepers(const Queue& queue) const {
    return std::ranges::any_of(queue.benches, [&](Slot slot) {
        const Bench& bench = benches_[slot];
        return std::ranges::any_of(queue.ready, [&](Slot bucket) {
            return buckets_[bucket].skill <= bench.skill &&
                   (!bench.picky || buckets_[bucket].is_news);
        });
    });
}

}  // namespace throng::jobs
