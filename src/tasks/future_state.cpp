#include "throng/tasks/detail/future_state.hpp"

#include "runtime.hpp"

namespace throng::detail {

FutureState::FutureState(Runtime& runtime, const TaskOptions& options, void* outcome)
    : runtime_(&runtime), outcome_(outcome) {
    join = &end_;
    end_.is_future = true;
    placement = place(runtime, options);
    priority_ = placement.priority;
}

bool FutureState::admit() {
    const std::size_t others =
        runtime_->unfinished.state.fetch_add(JoinCounter::one) / JoinCounter::one;
    if (runtime_->is_closing.load()) {
        refusal_ = Refusal::closed;
    } else if (others >= runtime_->max_tasks) {
        refusal_ = Refusal::full;
    } else {
        end_.add();
        return true;
    }
    runtime_->pool.finish(runtime_->unfinished);
    drop_work();
    return false;
}

void FutureState::admit_regardless() {
    runtime_->unfinished.add();
    end_.add();
}

// The inputs of `when_all` are families of their own, so a task may run them only while it waits
// for each in turn.
void FutureState::wait() {
    std::pmr::vector<FutureState*> inputs(runtime_->memory);
    while (true) {
        FutureState& innermost = inputs.empty() ? *this : *inputs.back();
        if (FutureState* input = innermost.head_->hold_unfinished_input()) {
            inputs.push_back(input);
            continue;
        }
        detail::wait(*runtime_, innermost.end_, innermost.priority_);
        if (inputs.empty()) return;
        innermost.release();
        inputs.pop_back();
    }
}

void FutureState::launch() {
    if (admit()) submit(*runtime_, *this);
}

void FutureState::launch_after(FutureState& antecedent) {
    head_ = antecedent.head_;
    head_->hold();
    end_.family = antecedent.end_.family;
    antecedent_ = &antecedent;
    // Even if it is refused it waits its turn, so that its waiter knows that the chain has ended.
    if (!admit()) admit_regardless();
    if (!antecedent.end_.watch(*this)) notify(antecedent.end_);
}

FollowUp FutureState::conclude() {
    drop_work();
    if (antecedent_ != nullptr) {
        // If this task was skipped, the exception that it did not take passes on.
        if (antecedent_->error_) error_ = std::exchange(antecedent_->error_, nullptr);
        std::exchange(antecedent_, nullptr)->release();
    }
    runtime_->pool.finish(runtime_->unfinished);
    return {.ended = &end_};
}

void FutureState::notify(JoinCounter& ended) {
    if (&ended == &end_) return release_abandoned();
    follow(ended);
    submit(*runtime_, *this);
}

void FutureState::abandon() {
    if (!end_.watch(*this)) release_abandoned();
}

void FutureState::release_abandoned() {
    if (error_) report(*runtime_, std::exchange(error_, nullptr));
    release();
}

void FutureState::release() {
    if (holders_.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    FutureState* head = head_;
    const bool is_head = head == this;
    destroy();
    if (!is_head) head->release();
}

Error FutureState::why_not_run() const {
    if (refusal_ == Refusal::full) {
        return {ErrorCode::limit,
                "the task was refused: " + std::to_string(runtime_->max_tasks) +
                    " futures and routines are unfinished; raise SchedulerOptions::max_tasks",
                "max_tasks"};
    }
    if (refusal_ == Refusal::closed) {
        return {ErrorCode::cancelled, "the task was refused: the scheduler has shut down"};
    }
    return {ErrorCode::cancelled, is_cancelled()
                                      ? "the task was cancelled"
                                      : "the task was cancelled: its Place has no thread for it"};
}

}  // namespace throng::detail
