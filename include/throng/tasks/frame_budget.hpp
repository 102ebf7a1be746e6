// A share of each frame for background work, so that a slow search stalls only its own unit.
//
//     FrameBudget searches(scheduler, {.work = 20'000});  // Expansions a frame, for all units.
//
//     Coroutine<Path> find_path(FrameBudget& budget, Search search) {
//         while (!search.is_done()) {
//             co_await budget.spend(100);  // Waits for a later frame if this one's share is gone.
//             search.expand(100);
//         }
//         co_return search.path();
//     }
//
// Routines that find the budget spent go on in later frames, in the order in which they came.
#pragma once

#include <cstdint>
#include <limits>
#include <mutex>

#include "throng/tasks/coroutine.hpp"
#include "throng/tasks/detail/frame_hook.hpp"

namespace throng {

/// A frame's share ends at whichever limit comes first. A limit of zero stops the work.
struct BudgetOptions {
    /// In the units that `spend` is given.
    std::uint64_t work = (std::numeric_limits<std::uint64_t>::max)();
    /// Running time that leads up to a `spend`, summed over threads, by the scheduler's clock.
    Duration time = (Duration::max)();
};

/// Must outlive the routines that use it. What a frame leaves unspent is not saved up.
class FrameBudget final : detail::FrameHook {
    class Spend;

public:
    FrameBudget(Scheduler& scheduler, const BudgetOptions& options);
    FrameBudget(const FrameBudget&) = delete;
    FrameBudget& operator=(const FrameBudget&) = delete;
    ~FrameBudget();

    /// Await this before each piece of work. It passes while anything is left, so a frame overruns
    /// its `work` by less than one piece, and its `time` by at most one piece a thread.
    [[nodiscard]] Spend spend(std::uint64_t work = 1) { return {*this, work}; }

    /// Applies from the next frame. Any thread may call it.
    void set(const BudgetOptions& options);

private:
    class Spend final : public detail::Wait {
    public:
        Spend(FrameBudget& budget, std::uint64_t work) : budget_(&budget), work_(work) {}
        bool poll(detail::RoutineState& routine) override;
        bool withdraw(detail::RoutineState& routine) override;
        void pass_on() override;

    private:
        FrameBudget* budget_;
        std::uint64_t work_;
        bool is_charged_ = false;  ///< For the time that led up to it.
        bool has_waited_ = false;
    };

    void on_frame_end() override;
    [[nodiscard]] bool is_spent() const;
    void wake_next(std::unique_lock<std::mutex>& lock);

    detail::Runtime* runtime_;
    std::mutex mutex_;
    BudgetOptions share_;
    BudgetOptions left_;
    detail::WaitList waiting_;
};

}  // namespace throng
