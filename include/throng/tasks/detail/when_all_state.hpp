// The part of `when_all` that does not depend on the type of its values.
#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "throng/tasks/detail/future_state.hpp"

namespace throng::detail {

/// Watches its inputs one after the other.
class WhenAllState : public FutureState {
public:
    /// It is never refused: its waiter must not go on while an input runs.
    void launch();
    FollowUp run(Runtime& runtime, bool refused) final;

protected:
    WhenAllState(Runtime& runtime, void* outcome);
    ~WhenAllState() = default;

    std::pmr::vector<FutureHandle>& inputs() { return inputs_; }
    /// Fills in the outcome, when all inputs are done.
    virtual void gather() = 0;

private:
    void watch_next();
    void notify(JoinCounter& ended) final;
    void cancel() final;
    FutureState* hold_unfinished_input() final;
    void drop_work() final;

    /// Other threads hold the lock to read it. It changes only when all are done.
    std::pmr::vector<FutureHandle> inputs_;
    std::size_t watched_ = 0;
    std::mutex mutex_;
    std::size_t seen_done_ = 0;
};

}  // namespace throng::detail
