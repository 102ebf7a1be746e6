#include "throng/tasks/frame_budget.hpp"

#include <algorithm>

namespace throng {

FrameBudget::FrameBudget(Scheduler& scheduler, const BudgetOptions& options)
    : runtime_(&detail::runtime_of(scheduler)), share_(options), left_(options) {
    detail::add_hook(*runtime_, *this);
}

FrameBudget::~FrameBudget() {
    detail::remove_hook(*runtime_, *this);
    const std::lock_guard lock(mutex_);
    if (!waiting_.empty()) detail::misuse("a FrameBudget was destroyed while a routine awaits it");
}

void FrameBudget::set(const BudgetOptions& options) {
    const std::lock_guard lock(mutex_);
    share_ = options;
}

bool FrameBudget::is_spent() const {
    return left_.work == 0 || left_.time <= Duration::zero();
}

/// Each routine that gets its turn wakes the next, so a frame costs nothing for those that it does
/// not reach.
void FrameBudget::wake_next(std::unique_lock<std::mutex>& lock) {
    detail::RoutineState* next = is_spent() ? nullptr : waiting_.pop_front();
    lock.unlock();
    if (next != nullptr) detail::enqueue(*runtime_, *next);
}

void FrameBudget::on_frame_end() {
    std::unique_lock lock(mutex_);
    left_ = share_;
    wake_next(lock);
}

bool FrameBudget::Spend::poll(detail::RoutineState& routine) {
    FrameBudget& budget = *budget_;
    const Duration ran = std::exchange(is_charged_, true) ? Duration{} : routine.time_running();
    std::unique_lock lock(budget.mutex_);
    budget.left_.time -= ran;
    if (budget.is_spent()) {
        // One that was woken in vain keeps its place.
        std::exchange(has_waited_, true) ? budget.waiting_.push_front(routine)
                                         : budget.waiting_.push_back(routine);
        return false;
    }
    budget.left_.work -= std::min(budget.left_.work, work_);
    if (has_waited_) budget.wake_next(lock);
    return true;
}

bool FrameBudget::Spend::withdraw(detail::RoutineState& routine) {
    const std::lock_guard lock(budget_->mutex_);
    return routine.leave_wait_list();
}

void FrameBudget::Spend::pass_on() {
    std::unique_lock lock(budget_->mutex_);
    if (std::exchange(has_waited_, false)) budget_->wake_next(lock);
}

}  // namespace throng
