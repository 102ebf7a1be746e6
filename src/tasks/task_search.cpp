#include "task_search.hpp"

#include "bound_queue.hpp"

namespace throng::detail {
namespace {

Task* take_bound(Seat& seat, const Appetite& appetite) {
    if (seat.queue == nullptr || seat.queue->size() == 0) return nullptr;
    return seat.queue->take([&](const Task& task) { return appetite.takes_bound(task); });
}

Task* take_oldest(TaskDeque& deque) {
    Task* task = nullptr;
    deque.steal({&task, 1});
    return task;
}

/// Tries the other seats, from the one after the last victim.
template <class Steal>
Task* try_others(Seat& seat, Priority priority, Steal steal) {
    Seat* victim = seat.victim;
    do {
        victim = victim->next.load();
        auto& deque = victim->deque(priority);
        if (victim == &seat || deque.empty()) continue;
        if (Task* task = steal(deque)) {
            seat.victim = victim;
            return task;
        }
    } while (victim != seat.victim);
    return nullptr;
}

}  // namespace

// Whatever comes first can starve the rest, so each order is turned round now and then. The periods
// have no common factor with each other or with ageing, so every combination occurs.
Task* TaskSearch::search(Seat& seat, const Appetite& appetite) {
    const bool is_bound_first = seat.turn % 3 != 0;
    if (Task* task = is_bound_first ? take_bound(seat, appetite) : nullptr) return task;
    for (const Priority priority : priorities_at(seat.turn)) {
        if (Task* task = search_level(seat, appetite, priority)) return task;
    }
    return is_bound_first ? nullptr : take_bound(seat, appetite);
}

Task* TaskSearch::search_level(Seat& seat, const Appetite& appetite, Priority priority) {
    TaskDeque& own = seat.deque(priority);
    if (!appetite.takes_any(priority)) {
        const auto is_kin = [&](const Task& task) { return appetite.is_kin(task); };
        if (Task* task = own.dig(is_kin)) return task;
        return try_others(seat, priority, [&](TaskDeque& deque) { return deque.steal_if(is_kin); });
    }
    if (own.empty()) {
        if (priority == Priority::normal && !seat.pace.allows_theft()) return nullptr;
        return try_others(seat, priority,
                          [&](TaskDeque& deque) { return steal_many(seat, deque, priority); });
    }
    Task* task = seat.turn % 31 == 30 ? try_others(seat, priority, take_oldest) : nullptr;
    return task != nullptr ? task : take_oldest(own);
}

/// One steal costs both threads a few cache misses, which is more than a small task takes.
Task* TaskSearch::steal_many(Seat& seat, TaskDeque& victim, Priority priority) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): `steal` does.
    std::array<Task*, TaskDeque::first_capacity> loot;
    const std::size_t count = victim.steal(loot);
    if (count == 0) return nullptr;
    if (count == 1) return loot[0];
    for (Task* task : std::span(loot).first(count)) prefetch(task);
    seat.deque(priority).fill(std::span(loot).subspan(1, count - 1));
    seat.holds_only_loot = priority == Priority::normal;
    lot_->wake_one();  // A thread may have parked while they were in neither deque.
    if (priority == Priority::normal) seat.pace.note_theft(count, loot.size());
    return loot[0];
}

}  // namespace throng::detail
