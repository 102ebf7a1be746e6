#include "throng/tasks/detail/when_all_state.hpp"

namespace throng::detail {

WhenAllState::WhenAllState(Runtime& runtime, void* outcome)
    : FutureState(runtime, {.name = "when_all", .length = Length::tiny}, outcome),
      inputs_(memory_of(runtime)) {}

void WhenAllState::launch() {
    admit_regardless();
    watch_next();
}

void WhenAllState::watch_next() {
    while (watched_ < inputs_.size()) {
        JoinCounter& input = inputs_[watched_++]->end();
        if (input.watch(*this)) return;
        follow(input);
    }
    submit(runtime(), *this);
}

void WhenAllState::notify(JoinCounter& ended) {
    if (&ended == &end()) return FutureState::notify(ended);
    follow(ended);
    watch_next();
}

FollowUp WhenAllState::run(Runtime& /*runtime*/, bool /*refused*/) {
    fail(guarded([&] { gather(); }));
    // The first failure stands for all, so the others are not reported when they are dropped.
    for (const FutureHandle& input : inputs_) input->forget_exception();
    return conclude();
}

void WhenAllState::drop_work() {
    std::pmr::vector<FutureHandle> done(inputs_.get_allocator());
    const std::lock_guard lock(mutex_);
    done.swap(inputs_);
}

FutureState* WhenAllState::hold_unfinished_input() {
    const std::lock_guard lock(mutex_);
    for (; seen_done_ < inputs_.size(); ++seen_done_) {
        FutureState& input = *inputs_[seen_done_];
        if (input.end().is_done()) continue;
        input.hold();
        return &input;
    }
    return nullptr;
}

// Without the lock during each call, since cancelling the last input can end this task.
void WhenAllState::cancel() {
    FutureState::cancel();
    std::unique_lock lock(mutex_);
    // NOLINTNEXTLINE(modernize-loop-convert): the list may be emptied between two turns.
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
        FutureState& input = *inputs_[i];
        input.hold();
        lock.unlock();
        input.cancel_chain();
        input.release();
        lock.lock();
    }
}

}  // namespace throng::detail
