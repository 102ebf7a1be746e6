#include "world/reach_watch.hpp"

namespace throng::colony {

void ReachWatch::wake(Slot job, std::int32_t level, Tick now) {
    Entry& entry = entries_.find_or_add(job, {.level = level});
    entry.looks = 0;
    if (entry.due == parked || entry.due > now) look_at(job, now);
}

void ReachWatch::look_later(Slot job, Tick now, Tick longest) {
    constexpr Tick shortest = 15;
    constexpr std::uint8_t most_doublings = 10;
    Entry& entry = *entries_.find(job);
    entry.looks = std::min(entry.looks, most_doublings);
    look_at(job, now + std::min(shortest << entry.looks++, longest));
}

void ReachWatch::look_at(Slot job, Tick tick) {
    Entry& entry = *entries_.find(job);
    entry.due = tick;
    by_time_.emplace_back(tick, entry.level, job);
    std::ranges::push_heap(by_time_, std::greater{});
}

void ReachWatch::park(Slot job) {
    entries_.find(job)->due = parked;
    if (parked_.size() > 2 * entries_.size()) {
        parked_.clear();
        entries_.for_each([&](Slot other, const Entry& entry) {
            if (entry.due == parked) parked_.push_back(other);
        });
    }
    parked_.push_back(job);
}

void ReachWatch::unpark_all(Tick now) {
    constexpr Tick longest = 1920;
    for (const Slot job : parked_) {
        const Entry* entry = entries_.find(job);
        if (entry != nullptr && entry->due == parked) look_later(job, now, longest);
    }
    parked_.clear();
}

Slot ReachWatch::take_due(Tick now) {
    while (!by_time_.empty() && std::get<0>(by_time_.front()) <= now) {
        std::ranges::pop_heap(by_time_, std::greater{});
        const auto [due, level, job] = by_time_.back();
        by_time_.pop_back();
        const Entry* entry = entries_.find(job);
        if (entry != nullptr && entry->due == due && entry->level == level) return job;
    }
    return no_slot;
}

void ReachWatch::restore(Slot job, const Entry& entry) {
    entries_.find_or_add(job, entry);
    entry.due == parked ? park(job) : look_at(job, entry.due);
}

std::uint64_t ReachWatch::hash() const {
    std::uint64_t sum = 0;
    entries_.for_each([&](Slot job, const Entry& x) {
        sum += detail::hash_of(job, x.due, x.looks, x.is_hopeless, x.scaffolds.count,
                               x.scaffolds.changes, x.scaffolds.not_before);
    });
    return sum;
}

}  // namespace throng::colony
