// What a thread does until a Join is done: one call of `wait`, or a worker's whole life.
#pragma once

#include <algorithm>

#include "runtime.hpp"
#include "throng/core/detail/contention.hpp"

namespace throng::detail {

class ThreadPool::Waiter {
public:
    Waiter(ThreadPool& pool, Seat& seat, Join& join, const Appetite& appetite)
        : pool_(pool), seat_(seat), join_(join), appetite_(appetite) {}

    void work() {
        while (!is_done()) {
            poll_timers();
            Task* task = pool_.search_.find(seat_, appetite_);
            if (task == nullptr || task->join != owed_to_) settle();
            if (task == nullptr) task = idle();
            if (task != nullptr) run(*task);
        }
        if (stand_in_ != nullptr) pool_.finish(*stand_in_);
    }

private:
    void run(Task& task) {
        const bool is_detour = appetite_.awaited() != nullptr && task.join != &join_;
        Join* ended = pool_.execute(seat_, task, false, is_detour);
        if (ended == nullptr) {
            // A routine that keeps yielding may be waiting for a task that this thread will not
            // run.
            constexpr unsigned patience = 64;
            if (++unended_ % patience == 0 && pool_.seats_.count_tasks() > 1) hire(Need::usual);
        } else if (ended->is_future) {
            pool_.finish(*ended);  // This may run a continuation, so no other task may be in hand.
        } else {
            owed_to_ = ended;
            ++owed_;
        }
    }

    bool is_done() {
        const std::size_t left = join_.state.load() / Join::one;
        if (left > (owed_to_ == &join_ ? owed_ : 0)) return false;
        settle();
        return join_.is_done();
    }

    /// Tasks of one Join that run in a row are counted off together, which keeps this thread off
    /// the cache line where they are counted in. That delays no waiter: the Join is not done while
    /// the next of them runs.
    void settle() {
        if (owed_ != 0) pool_.finish(*std::exchange(owed_to_, nullptr), std::exchange(owed_, 0));
    }

    void poll_timers() {
        if (pool_.has_threads()) [[likely]]
            return;
        settle();
        pool_.runtime_->timers.fire_due();
    }

    [[nodiscard]] bool could_hire() const { return appetite_.is_picky() && stand_in_ == nullptr; }

    /// False if it needs a stand-in and has none.
    bool hire(Need need) {
        if (!could_hire()) return true;
        stand_in_ = pool_.stand_ins_.hire(need);
        // After shutdown only groups are left, and nobody else to run them.
        if (stand_in_ == nullptr && pool_.stand_ins_.is_closed()) appetite_.stop_being_picky();
        return !could_hire();
    }

    /// Null when the Join is done.
    Task* idle() {
        bool owes_wake_up = false;
        Need need = Need::usual;
        while (true) {
            poll_timers();
            Task* task = spin();
            if (task != nullptr || join_.is_done()) {
                if (owes_wake_up && pool_.seats_.have_tasks()) pool_.lot_.wake_one();
                return task;
            }
            const bool is_short_handed = could_hire() && pool_.seats_.have_tasks() && !hire(need);
            const ParkingLot::Reason reason = park(is_short_handed, need);
            owes_wake_up = owes_wake_up || reason == ParkingLot::Reason::task;
            need = reason == ParkingLot::Reason::timeout ? Need::dire : Need::usual;
        }
    }

    Task* spin() {
        constexpr int eager_rounds = 64;
        const auto give_up = std::chrono::steady_clock::now() + pool_.spin_;
        for (int round = 0; !join_.is_done(); round = std::min(round + 1, eager_rounds)) {
            if (Task* task = pool_.search_.find_again(seat_, appetite_)) return task;
            if (std::chrono::steady_clock::now() >= give_up) break;
            // With more threads than cores, the one that has the work may need this core.
            if (round == eager_rounds) std::this_thread::yield();
            detail::spin(1);
        }
        return nullptr;
    }

    /// A thread that leaves tasks or timers with nobody to run them sleeps only for a while.
    ParkingLot::Reason park(bool is_short_handed, Need need) {
        using Hunger = ParkingLot::Hunger;
        const Hunger hunger = stand_in_ != nullptr || is_short_handed ? Hunger::none
                              : appetite_.is_picky()                  ? Hunger::picky
                                                                      : Hunger::any;
        BoundQueue* queue = seat_.queue;
        const bool is_relieved = queue == nullptr || queue->block(need);
        const bool is_timed = is_short_handed || !is_relieved || !pool_.has_threads();
        const ParkingLot::Reason reason = pool_.lot_.park({&join_, queue, hunger, is_timed}, [&] {
            return join_.state.fetch_or(Join::parked) < Join::one ||
                   (hunger != Hunger::none && pool_.seats_.have_tasks()) ||
                   (queue != nullptr &&
                    ((is_relieved && queue->lacks_relief()) ||
                     queue->has([&](const Task& task) { return appetite_.takes_bound(task); })));
        });
        if (queue != nullptr) queue->unblock();
        return reason;
    }

    ThreadPool& pool_;
    Seat& seat_;
    Join& join_;
    Appetite appetite_;
    Join* owed_to_ = nullptr;
    std::size_t owed_ = 0;
    unsigned unended_ = 0;
    Join* stand_in_ = nullptr;
};

}  // namespace throng::detail
