// What each thread has to itself in a scheduler, and how a thread finds it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <thread>

#include "block_pool.hpp"
#include "loop_history.hpp"
#include "priorities.hpp"
#include "task_deque.hpp"
#include "task_list.hpp"
#include "theft_pace.hpp"

namespace throng::detail {

/// The innermost task on a thread's stack.
struct Running {
    const Join* join = nullptr;  ///< Null outside any task.
    Priority priority = Priority::normal;
    bool is_lengthy = false;        ///< So its groups and loops keep off the frame's threads.
    bool is_in_bound_task = false;  ///< It, or one beneath it, was sent to this thread.
    std::uint8_t detours = 0;       ///< Tasks on the stack that the wait beneath was not for.
    std::uint8_t inlined = 0;       ///< Tiny tasks on the stack.
};

/// Others only steal from its deques, and follow `next`.
struct Seat {
    Seat(Runtime& owner, Memory* memory, std::size_t place)
        : deques{TaskDeque(memory), TaskDeque(memory), TaskDeque(memory)},
          runtime(&owner),
          number(place) {}

    TaskDeque& deque(Priority priority) { return deques[index_of(priority)]; }

    std::array<TaskDeque, priority_count> deques;
    /// The ring of all seats. The store that links a new seat releases it to those that follow.
    /// It is sequentially consistent, so that a thread that parks cannot miss the seat's tasks.
    alignas(cache_line) std::atomic<Seat*> next{this};
    /// Acquire and release pass the seat from one thread to the next.
    std::atomic<bool> is_taken{true};

    alignas(cache_line) Runtime* runtime;
    std::size_t number;
    BoundQueue* queue = nullptr;  ///< Of the tasks that are sent to this thread.
    Seat* victim = this;          ///< The last one that it stole from.
    TheftPace pace;
    /// Its deque of normal priority has been filled with loot, and has had no push since.
    bool holds_only_loot = false;
    std::uint32_t turn = 0;
    Running running;
    TaskList tiny_tasks;  ///< Ready, and about to be run by this thread one after the other.
    BlockCache blocks;
    LoopHistory loops;
};

/// The seat that the thread is using, in whichever scheduler. It is all that `tasks` keeps outside
/// its objects, and is null again when the thread leaves the scheduler's code.
inline constinit thread_local Seat* current_seat = nullptr;

inline Seat* seat_in_use(const Runtime& runtime) {
    Seat* seat = current_seat;
    return seat != nullptr && seat->runtime == &runtime ? seat : nullptr;
}

/// The main thread has the first seat for good. Any other borrows one for a call, or for its life.
/// Seats are never removed, so tasks that are left in a returned one are stolen as from any other.
class Seats {
public:
    Seats(Runtime& runtime, Memory* memory);
    Seats(const Seats&) = delete;
    Seats& operator=(const Seats&) = delete;
    ~Seats();

    Seat& main() { return main_; }
    [[nodiscard]] bool is_main_thread() const { return std::this_thread::get_id() == main_thread_; }

    /// The calling thread's seat, or null if it would have to borrow one.
    Seat* find() {
        if (Seat* seat = seat_in_use(*runtime_)) [[likely]] {
            return seat;
        }
        return is_main_thread() ? &main_ : nullptr;
    }

    Seat& borrow();

    /// How many tasks are queued in all seats.
    [[nodiscard]] std::size_t count_tasks() const;
    [[nodiscard]] bool have_tasks() const { return count_tasks() != 0; }

private:
    Runtime* runtime_;
    Memory* memory_;
    std::thread::id main_thread_ = std::this_thread::get_id();
    Seat main_;
    std::mutex adding_;
    std::size_t count_ = 1;
};

/// Gives the calling thread a seat for as long as this lives.
class Sitting {
public:
    explicit Sitting(Seats& seats) : seat_(seats.find()), is_borrowed_(seat_ == nullptr) {
        if (is_borrowed_) seat_ = &seats.borrow();
        current_seat = seat_;
    }
    /// Takes over a seat that has been borrowed for this thread.
    explicit Sitting(Seat& borrowed) : seat_(&borrowed), is_borrowed_(true) {
        current_seat = seat_;
    }
    Sitting(const Sitting&) = delete;
    Sitting& operator=(const Sitting&) = delete;
    ~Sitting() {
        current_seat = outer_;
        if (is_borrowed_) seat_->is_taken.store(false, std::memory_order_release);
    }

    Seat& operator*() const { return *seat_; }
    Seat* operator->() const { return seat_; }

private:
    Seat* outer_ = current_seat;
    Seat* seat_;
    bool is_borrowed_;
};

}  // namespace throng::detail
