#include "world/held_walls.hpp"

namespace throng::colony {

HeldWalls::HeldWalls(nav::Size map, Position reach, Memory* memory)
    : reach_(reach),
      holds_(memory),
      watchers_of_job_(memory),
      watchers_of_chunk_(map, no_slot, memory),
      watches_(memory),
      by_tick_(memory),
      by_tiles_lost_(memory),
      alerted_(memory) {}

void HeldWalls::hold(Slot job, Slot trapped, std::span<const nav::Patch> lost, std::int64_t lead) {
    holds_.find_or_add(
        job, {.trapped = trapped, .deadline = tiles_lost_ + std::max<std::int64_t>(lead, 1)});
    set_deadline(by_tiles_lost_, job);
    watch(job, watchers_of_job_.find_or_add(trapped, no_slot), false);
    for (const nav::Patch& patch : lost) watch(job, watchers_of_chunk_[patch.corner], true);
}

void HeldWalls::hold_until(Slot job, Tick tick) {
    holds_.find_or_add(job, {.deadline = tick});
    set_deadline(by_tick_, job);
}

void HeldWalls::job_ended(Slot job) {
    if (empty()) return;
    job_disturbed(job);
    forget(job);
}

void HeldWalls::job_disturbed(Slot job) {
    alert(watchers_of_job_.value_or(job, no_slot));
}

/// A trapped job is within reach of what is lost, and a new way to it within reach of the trapped
/// job.
Box HeldWalls::around(const Box& box) const {
    const Position reach = reach_ + reach_ + Position{0, 0, 1};
    return {box.min - reach, box.max + reach};
}

void HeldWalls::connections_changed(const Box& box) {
    if (!empty()) watchers_of_chunk_.for_each_in(around(box), [&](Slot first) { alert(first); });
}

void HeldWalls::workers_changed() {
    watchers_of_job_.for_each([&](Slot /*trapped*/, Slot first) { alert(first); });
}

bool HeldWalls::is_watched(Position at) const {
    bool found = false;
    if (!empty())
        watchers_of_chunk_.for_each_in(around({at, at}),
                                       [&](Slot first) { found |= first != no_slot; });
    return found;
}

void HeldWalls::take_due(Tick now, std::pmr::vector<Slot>& jobs) {
    jobs.clear();
    for (const Slot job : alerted_) {
        if (holds_.value_or(job, {}).due) jobs.push_back(job);
    }
    alerted_.clear();
    expire(by_tick_, now, jobs);
    expire(by_tiles_lost_, tiles_lost_, jobs);
    std::ranges::sort(jobs);
    jobs.erase(std::ranges::unique(jobs).begin(), jobs.end());
    for (const Slot job : jobs) forget(job);
}

std::uint64_t HeldWalls::hash(Slot job) const {
    const Hold hold = holds_.value_or(job, {});
    return detail::hash_of(hold.trapped,
                           hold.deadline - (hold.trapped != no_slot ? tiles_lost_ : 0), hold.due);
}

void HeldWalls::set_deadline(Deadlines& deadlines, Slot job) {
    if (deadlines.size() > 2 * holds_.size()) {
        std::erase_if(deadlines,
                      [&](Deadline deadline) { return !is_current(deadlines, deadline); });
        std::ranges::sort(deadlines);  // Which makes a heap, too.
        deadlines.erase(std::ranges::unique(deadlines).begin(), deadlines.end());
    }
    deadlines.emplace_back(holds_.value_or(job, {}).deadline, job);
    std::ranges::push_heap(deadlines, std::greater{});
}

void HeldWalls::expire(Deadlines& deadlines, std::int64_t now, std::pmr::vector<Slot>& jobs) {
    for (; !deadlines.empty() && deadlines.front().first <= now; deadlines.pop_back()) {
        std::ranges::pop_heap(deadlines, std::greater{});
        if (is_current(deadlines, deadlines.back())) jobs.push_back(deadlines.back().second);
    }
}

bool HeldWalls::is_current(const Deadlines& deadlines, Deadline deadline) const {
    const Hold hold = holds_.value_or(deadline.second, {});
    return hold.deadline == deadline.first &&
           (hold.trapped == no_slot) == (&deadlines == &by_tick_);
}

void HeldWalls::watch(Slot job, Slot& head, bool stable) {
    Slot& first = holds_.find_or_add(job, {}).first_watch;
    first = watches_.add({.job = job, .next = first, .head = stable ? &head : nullptr});
    link_front(watches_, head, first);
}

void HeldWalls::alert(Slot first_watch) {
    for_each_linked(watches_, first_watch, [&](Slot watch) {
        const Slot job = watches_[watch].job;
        if (!std::exchange(holds_.find_or_add(job, {}).due, true)) alerted_.push_back(job);
    });
}

void HeldWalls::forget(Slot job) {
    const Hold hold = holds_.value_or(job, {});
    for (Slot watch = hold.first_watch; watch != no_slot; watch = watches_[watch].next) {
        Slot* stable = watches_[watch].head;
        Slot& head =
            stable != nullptr ? *stable : watchers_of_job_.find_or_add(hold.trapped, no_slot);
        unlink(watches_, head, watch);
        if (stable == nullptr && head == no_slot) watchers_of_job_.erase(hold.trapped);
        watches_.release(watch);
    }
    holds_.erase(job);
}

}  // namespace throng::colony
