// What a thread does until a JoinCounter is done: one call of `wait`, or a worker's whole life.
#pragma once

#include <algorithm>

#include "runtime.hpp"
#include "throng/core/detail/contention.hpp"

namespace throng::detail {

class ThreadPool::Waiter {
public:
    Waiter(ThreadPool& pool, ThreadContext& context, JoinCounter& join, const HelpPolicy& policy)
        : pool_(pool), context_(context), join_(join), policy_(policy) {}

    void work() {
        while (!is_done()) {
            poll_timers();
            Task* task = pool_.search_.find(context_, policy_);
            if (task == nullptr || task->join != uncounted_join_) flush_counts();
            if (task == nullptr) task = idle();
            if (task != nullptr) run(*task);
        }
        if (spare_ != nullptr) pool_.finish(*spare_);
    }

private:
    void run(Task& task) {
        const bool is_unawaited = policy_.awaited() != nullptr && task.join != &join_;
        JoinCounter* ended = pool_.execute(context_, task, false, is_unawaited);
        if (ended == nullptr) {
            // A routine that keeps yielding may be waiting for a task that this thread will not
            // run.
            constexpr unsigned yields_per_check = 64;
            if (++yields_ % yields_per_check == 0 && pool_.contexts_.count_tasks() > 1)
                request_spare(Urgency::normal);
        } else if (ended->is_future) {
            pool_.finish(*ended);  // This may run a continuation, so no other task may be in hand.
        } else {
            uncounted_join_ = ended;
            ++uncounted_;
        }
    }

    bool is_done() {
        const std::size_t left = join_.state.load() / JoinCounter::one;
        if (left > (uncounted_join_ == &join_ ? uncounted_ : 0)) return false;
        flush_counts();
        return join_.is_done();
    }

    /// Tasks of one JoinCounter that run in a row are counted off together, which keeps this thread
    /// off the cache line where they are counted in. That delays no waiter: the JoinCounter is not
    /// done while the next of them runs.
    void flush_counts() {
        if (uncounted_ != 0)
            pool_.finish(*std::exchange(uncounted_join_, nullptr), std::exchange(uncounted_, 0));
    }

    void poll_timers() {
        if (pool_.has_threads()) [[likely]]
            return;
        flush_counts();
        pool_.runtime_->timers.fire_due();
    }

    [[nodiscard]] bool could_use_spare() const {
        return policy_.is_restricted() && spare_ == nullptr;
    }

    /// False if it needs a spare thread and has none.
    bool request_spare(Urgency urgency) {
        if (!could_use_spare()) return true;
        spare_ = pool_.spare_threads_.request_spare(urgency);
        // After shutdown only groups are left, and nobody else to run them.
        if (spare_ == nullptr && pool_.spare_threads_.is_closed()) policy_.lift_restriction();
        return !could_use_spare();
    }

    /// Null when the JoinCounter is done.
    Task* idle() {
        bool must_pass_wake_up = false;
        Urgency urgency = Urgency::normal;
        while (true) {
            poll_timers();
            Task* task = spin();
            if (task != nullptr || join_.is_done()) {
                if (must_pass_wake_up && pool_.contexts_.have_tasks()) pool_.lot_.wake_one();
                return task;
            }
            const bool lacks_spare =
                could_use_spare() && pool_.contexts_.have_tasks() && !request_spare(urgency);
            const ParkingLot::Reason reason = park(lacks_spare, urgency);
            must_pass_wake_up = must_pass_wake_up || reason == ParkingLot::Reason::task;
            urgency = reason == ParkingLot::Reason::timeout ? Urgency::stalled : Urgency::normal;
        }
    }

    Task* spin() {
        constexpr int eager_rounds = 64;
        const auto give_up = std::chrono::steady_clock::now() + pool_.spin_;
        for (int round = 0; !join_.is_done(); round = std::min(round + 1, eager_rounds)) {
            if (Task* task = pool_.search_.find_again(context_, policy_)) return task;
            if (std::chrono::steady_clock::now() >= give_up) break;
            // With more threads than cores, the one that has the work may need this core.
            if (round == eager_rounds) std::this_thread::yield();
            detail::spin(1);
        }
        return nullptr;
    }

    /// A thread that leaves tasks or timers with nobody to run them sleeps only for a while.
    ParkingLot::Reason park(bool lacks_spare, Urgency urgency) {
        using Accepts = ParkingLot::Accepts;
        const Accepts accepts = spare_ != nullptr || lacks_spare ? Accepts::none
                                : policy_.is_restricted()        ? Accepts::restricted
                                                                 : Accepts::any;
        PlaceQueue* queue = context_.queue;
        const bool is_queue_served = queue == nullptr || queue->block(urgency);
        const bool is_timed = lacks_spare || !is_queue_served || !pool_.has_threads();
        const ParkingLot::Reason reason = pool_.lot_.park({&join_, queue, accepts, is_timed}, [&] {
            return join_.state.fetch_or(JoinCounter::parked) < JoinCounter::one ||
                   (accepts != Accepts::none && pool_.contexts_.have_tasks()) ||
                   (queue != nullptr &&
                    ((is_queue_served && queue->is_starved()) ||
                     queue->has([&](const Task& task) { return policy_.takes_placed(task); })));
        });
        if (queue != nullptr) queue->unblock();
        return reason;
    }

    ThreadPool& pool_;
    ThreadContext& context_;
    JoinCounter& join_;
    HelpPolicy policy_;
    JoinCounter* uncounted_join_ = nullptr;
    std::size_t uncounted_ = 0;
    unsigned yields_ = 0;
    JoinCounter* spare_ = nullptr;
};

}  // namespace throng::detail
