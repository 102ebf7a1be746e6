#include "task_deque.hpp"

#include <algorithm>
#include <ranges>
#include <thread>

namespace throng::detail {

/// Acquire and release on `is_locked_` order one holder's accesses before the next one's.
class TaskDeque::Lock {
public:
    enum Mode : bool { try_once, blocking };

    Lock(TaskDeque& deque, Mode mode) : flag_(deque.is_locked_) {
        while (flag_.exchange(true, std::memory_order_acquire)) {
            if (mode == try_once) return;
            std::this_thread::yield();  // The holder may have lost its core.
        }
        is_held_ = true;
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() {
        if (is_held_) flag_.store(false, std::memory_order_release);
    }

    explicit operator bool() const { return is_held_; }

private:
    std::atomic<bool>& flag_;
    bool is_held_ = false;
};

bool TaskDeque::make_room() {
    const Index bottom = bottom_.load(std::memory_order_relaxed);
    top_seen_ = top_.load(std::memory_order_acquire);
    if (bottom - top_seen_ <= mask_) return true;

    constexpr Index most = Index{1} << 30;  // So that distances fit in 32 signed bits.
    std::pmr::vector<Task*> larger(slots_.get_allocator());
    if (slots_.size() >= most || guarded([&] { larger.resize(2 * slots_.size()); })) return false;
    const Index mask = 2 * mask_ + 1;
    for (Index i = top_seen_; i != bottom; ++i) larger[i & mask] = slots_[i & mask_];
    const Lock lock(*this, Lock::blocking);
    slots_.swap(larger);
    mask_ = mask;
    return true;
}

void TaskDeque::fill(std::span<Task* const> tasks) {
    top_seen_ = top_.load(std::memory_order_acquire);
    Index bottom = bottom_.load(std::memory_order_relaxed);
    for (Task* task : tasks | std::views::reverse) slots_[bottom++ & mask_] = task;
    bottom_.store(bottom);
}

Task* TaskDeque::pop_contested(Index last) {
    const Lock lock(*this, Lock::blocking);
    if (distance(top_.load(std::memory_order_relaxed), last) >= 0) return slots_[last & mask_];
    bottom_.store(last + 1);
    return nullptr;
}

Task* TaskDeque::pop_matching(TaskFilter wanted) {
    constexpr std::size_t deepest = 256;
    if (empty()) return nullptr;
    {
        const Lock lock(*this, Lock::blocking);
        const Index last = bottom_.load(std::memory_order_relaxed) - 1;
        const auto count = static_cast<Index>(std::min(size(), deepest));
        for (Index depth = 0; depth < count; ++depth) {
            Task* task = slots_[(last - depth) & mask_];
            if (!wanted(*task)) continue;
            for (Index i = last - depth; i != last; ++i)
                slots_[i & mask_] = slots_[(i + 1) & mask_];
            bottom_.store(last);
            return task;
        }
    }
    return steal_if(wanted);
}

TaskDeque::Index TaskDeque::claim(Index top, Index most) {
    claim_.store(top + most);
    const std::int32_t there = distance(top, bottom_.load());
    return there > 0 ? std::min(most, static_cast<Index>(there)) : 0;
}

void TaskDeque::commit(Index top) {
    top_.store(top, std::memory_order_release);
    claim_.store(top, std::memory_order_release);
}

std::size_t TaskDeque::steal(std::span<Task*> stolen) {
    const std::size_t half = (size() + 1) / 2;
    if (half == 0) return 0;
    const Lock lock(*this, Lock::try_once);
    if (!lock) return 0;
    const Index top = top_.load(std::memory_order_relaxed);
    const Index count = claim(top, static_cast<Index>(std::min(half, stolen.size())));
    for (Index i = 0; i < count; ++i) stolen[i] = slots_[(top + i) & mask_];
    commit(top + count);
    return count;
}

Task* TaskDeque::steal_if(TaskFilter wanted) {
    if (empty()) return nullptr;
    const Lock lock(*this, Lock::try_once);
    if (!lock) return nullptr;
    const Index top = top_.load(std::memory_order_relaxed);
    Task* task = claim(top, 1) == 1 ? slots_[top & mask_] : nullptr;
    if (task != nullptr && !wanted(*task)) task = nullptr;
    commit(task != nullptr ? top + 1 : top);
    return task;
}

}  // namespace throng::detail
