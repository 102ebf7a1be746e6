#include "task_search.hpp"

#include "place_queue.hpp"

namespace throng::detail {
namespace {

Task* take_placed(ThreadContext& context, const HelpPolicy& policy) {
    if (context.queue == nullptr || context.queue->size() == 0) return nullptr;
    return context.queue->take([&](const Task& task) { return policy.takes_placed(task); });
}

Task* take_oldest(TaskDeque& deque) {
    Task* task = nullptr;
    deque.steal({&task, 1});
    return task;
}

/// Tries the other contexts, from the one after the last victim.
template <class Steal>
Task* try_others(ThreadContext& context, Priority priority, Steal steal) {
    ThreadContext* victim = context.victim;
    do {
        victim = victim->next.load();
        auto& deque = victim->deque(priority);
        if (victim == &context || deque.empty()) continue;
        if (Task* task = steal(deque)) {
            context.victim = victim;
            return task;
        }
    } while (victim != context.victim);
    return nullptr;
}

}  // namespace

// Whatever comes first can starve the rest, so each order is turned round now and then. The periods
// have no common factor with each other or with ageing, so every combination occurs.
Task* TaskSearch::search(ThreadContext& context, const HelpPolicy& policy) {
    const bool is_placed_first = context.pick_count % 3 != 0;
    if (Task* task = is_placed_first ? take_placed(context, policy) : nullptr) return task;
    for (const Priority priority : priorities_at(context.pick_count)) {
        if (Task* task = search_level(context, policy, priority)) return task;
    }
    return is_placed_first ? nullptr : take_placed(context, policy);
}

Task* TaskSearch::search_level(ThreadContext& context, const HelpPolicy& policy,
                               Priority priority) {
    TaskDeque& own = context.deque(priority);
    if (!policy.takes_any(priority)) {
        const auto is_in_family = [&](const Task& task) { return policy.is_in_family(task); };
        if (Task* task = own.pop_matching(is_in_family)) return task;
        return try_others(context, priority,
                          [&](TaskDeque& deque) { return deque.steal_if(is_in_family); });
    }
    if (own.empty()) {
        if (priority == Priority::normal && !context.steal_throttle.allows_steal()) return nullptr;
        return try_others(context, priority,
                          [&](TaskDeque& deque) { return steal_many(context, deque, priority); });
    }
    Task* task =
        context.pick_count % 31 == 30 ? try_others(context, priority, take_oldest) : nullptr;
    return task != nullptr ? task : take_oldest(own);
}

/// One steal costs both threads a few cache misses, which is more than a small task takes.
Task* TaskSearch::steal_many(ThreadContext& context, TaskDeque& victim, Priority priority) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): `steal` does.
    std::array<Task*, TaskDeque::first_capacity> stolen;
    const std::size_t count = victim.steal(stolen);
    if (count == 0) return nullptr;
    if (count == 1) return stolen[0];
    for (Task* task : std::span(stolen).first(count)) prefetch(task);
    context.deque(priority).fill(std::span(stolen).subspan(1, count - 1));
    context.holds_only_stolen = priority == Priority::normal;
    lot_->wake_one();  // A thread may have parked while they were in neither deque.
    if (priority == Priority::normal) context.steal_throttle.note_steal(count, stolen.size());
    return stolen[0];
}

}  // namespace throng::detail
