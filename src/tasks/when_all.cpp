#include "throng/tasks/detail/gather_state.hpp"

namespace throng::detail {

GatherState::GatherState(Runtime& runtime, void* outcome)
    : FutureState(runtime, {.name = "when_all", .length = Length::tiny}, outcome),
      inputs_(memory_of(runtime)) {}

void GatherState::launch() {
    admit_regardless();
    watch_next();
}

void GatherState::watch_next() {
    while (watched_ < inputs_.size()) {
        Join& input = inputs_[watched_++]->end();
        if (input.watch(*this)) return;
        follow(input);
    }
    submit(runtime(), *this);
}

void GatherState::notify(Join& ended) {
    if (&ended == &end()) return FutureState::notify(ended);
    follow(ended);
    watch_next();
}

Sequel GatherState::run(Runtime& /*runtime*/, bool /*refused*/) {
    fail(guarded([&] { gather(); }));
    // The first failure stands for all, so the others are not reported when they are dropped.
    for (const FutureHandle& input : inputs_) input->forget_exception();
    return conclude();
}

void GatherState::drop_work() {
    std::pmr::vector<FutureHandle> done(inputs_.get_allocator());
    const std::lock_guard lock(mutex_);
    done.swap(inputs_);
}

FutureState* GatherState::hold_unfinished_input() {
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
void GatherState::cancel() {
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
