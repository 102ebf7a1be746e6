#include "thread_pool.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>

#include "throng/core/detail/contention.hpp"
#include "trace_log.hpp"

namespace throng::detail {
namespace {

constexpr unsigned most_threads = 1024;
constexpr std::size_t most_stand_ins = 64;

unsigned thread_count(unsigned asked) {
    return std::clamp(asked != 0 ? asked : std::thread::hardware_concurrency(), 1U, most_threads);
}

}  // namespace

/// One call of `wait`, or a worker's whole life.
class ThreadPool::Waiter {
public:
    Waiter(ThreadPool& pool, Seat& seat, Join& join, const Appetite& appetite)
        : pool_(pool), seat_(seat), join_(join), appetite_(appetite) {}

    void work() {
        while (!is_done()) {
            Task* task = pool_.search_.find(seat_, appetite_);
            if (task == nullptr || task->join != owed_to_) settle();
            if (task == nullptr) task = idle();
            if (task == nullptr) continue;
            const bool is_detour = appetite_.awaited() != nullptr && task->join != &join_;
            if (Join* ended = pool_.execute(seat_, *task, false, is_detour)) {
                owed_to_ = ended;
                ++owed_;
            }
        }
        if (stand_in_ != nullptr) pool_.finish(*stand_in_);
    }

private:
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

    /// Null when the Join is done.
    Task* idle() {
        bool owes_wake_up = false;
        while (true) {
            Task* task = spin();
            if (task != nullptr || join_.is_done()) {
                if (owes_wake_up && pool_.seats_.have_tasks()) pool_.lot_.wake_one();
                return task;
            }
            if (appetite_.is_picky() && stand_in_ == nullptr && pool_.seats_.have_tasks()) {
                stand_in_ = pool_.hire_stand_in();
                if (stand_in_ == nullptr) appetite_.stop_being_picky();
                continue;
            }
            owes_wake_up = park() || owes_wake_up;
        }
    }

    Task* spin() {
        constexpr int eager_rounds = 16;
        constexpr int pauses = 8;
        const auto give_up = std::chrono::steady_clock::now() + pool_.spin_;
        for (int round = 0; !join_.is_done(); round = std::min(round + 1, eager_rounds)) {
            if (Task* task = pool_.search_.find_again(seat_, appetite_)) return task;
            if (std::chrono::steady_clock::now() >= give_up) break;
            // With more threads than cores, the one that has the work may need this core.
            if (round == eager_rounds) std::this_thread::yield();
            for (int i = 0; i < pauses && !join_.is_done(); ++i) detail::spin(1);
        }
        return nullptr;
    }

    bool park() {
        using Hunger = ParkingLot::Hunger;
        const Hunger hunger = stand_in_ != nullptr   ? Hunger::none
                              : appetite_.is_picky() ? Hunger::picky
                                                     : Hunger::any;
        BoundQueue* queue = seat_.queue;
        if (queue != nullptr) queue->set_blocked(true);
        const bool is_for_task = pool_.lot_.park({&join_, queue, hunger}, [&] {
            return join_.state.fetch_or(Join::parked) < Join::one ||
                   (hunger != Hunger::none && pool_.seats_.have_tasks()) ||
                   (queue != nullptr &&
                    queue->has([&](const Task& task) { return appetite_.takes_bound(task); }));
        });
        if (queue != nullptr) queue->set_blocked(false);
        return is_for_task;
    }

    ThreadPool& pool_;
    Seat& seat_;
    Join& join_;
    Appetite appetite_;
    Join* owed_to_ = nullptr;
    std::size_t owed_ = 0;
    Join* stand_in_ = nullptr;
};

/// When all that is queued is what a waiter may not run, another thread takes its share of the work
/// until the wait is over. So no core idles beside a task, and the task gets a stack of its own.
class ThreadPool::StandIn final : public Task {
public:
    explicit StandIn(ThreadPool& pool) : pool_(&pool) {
        hired_.add();
        join = &hired_;
        placement = {.name = "", .length = Length::lengthy};
    }

    Sequel run(Runtime& runtime, bool refused) override {
        ThreadPool& pool = *pool_;
        if (!refused) {
            Seat& seat = *current_seat;
            BoundQueue* queue = std::exchange(seat.queue, nullptr);
            pool.work_until(seat, hired_);
            seat.queue = queue;
        }
        destroy_pooled(runtime, *this);
        pool.stand_ins_hired_.fetch_sub(1, std::memory_order_relaxed);
        return {};
    }

private:
    ThreadPool* pool_;
    Join hired_;
};

ThreadPool::ThreadPool(Runtime& runtime, const SchedulerOptions& options, Memory* memory)
    : runtime_(&runtime),
      tracer_(options.tracer),
      concurrency_(thread_count(options.threads)),
      spin_(std::chrono::microseconds(options.spin_microseconds)),
      seats_(runtime, memory),
      workers_(memory),
      stand_ins_(*this, memory, "spare", {.threads = most_stand_ins}) {
    if (tracer_ != nullptr) tracer_->name_thread("main");
}

void ThreadPool::start_workers() {
    if (concurrency_ == 1) return;
    quit_.add();
    has_workers_.store(true, std::memory_order_relaxed);
    workers_.reserve(concurrency_ - 1);
    for (unsigned number = 1; number < concurrency_; ++number) {
        workers_.push_back(
            start_thread({"worker", number}, [this](Seat& seat) { work_until(seat, quit_); }));
    }
}

void ThreadPool::stop() {
    if (has_workers_.exchange(false, std::memory_order_relaxed)) finish(quit_);
    for (std::thread& worker : workers_) worker.join();
    workers_.clear();
    stand_ins_.close();
    if (seats_.have_tasks()) drain(*Sitting(seats_), std::numeric_limits<std::size_t>::max());
}

void ThreadPool::introduce_thread(const ThreadLabel& label) {
    // A thread inherits the cores of the one that starts it, which may be pinned.
    set_allowed_cores(label.core ? Cores().set(*label.core) : cores_);
    std::array<char, 64> numbered{};
    std::snprintf(numbered.data(), numbered.size(), "%.*s %u", static_cast<int>(label.name.size()),
                  label.name.data(), static_cast<unsigned>(label.number));
    const std::string_view name = label.number == 0 ? label.name : numbered.data();
    set_thread_name(name);
    if (tracer_ != nullptr) tracer_->name_thread(name);
}

void ThreadPool::submit(Seat& seat, Task& task) {
    // A long chain of tiny continuations would otherwise overflow the stack.
    constexpr int most_inlined = 16;
    const Placement& placement = task.placement;
    if (placement.length != Length::tiny || placement.queue != nullptr ||
        seat.running.inlined == most_inlined) {
        return enqueue(seat, task);
    }
    if (tracer_ != nullptr) ThreadTrace::of(*tracer_).stamp(task.stamp);
    ++seat.running.inlined;
    run(seat, task);
    --seat.running.inlined;
}

void ThreadPool::enqueue(Seat& seat, Task& task) {
    if (tracer_ != nullptr) ThreadTrace::of(*tracer_).stamp(task.stamp);
    BoundQueue* queue = task.placement.queue;
    if (queue != nullptr ? !queue->push(task) : !search_.push(seat, task)) {
        run(seat, task, queue != nullptr);
    }
}

void ThreadPool::run(Seat& seat, Task& task, bool refused) {
    if (Join* ended = execute(seat, task, refused, false)) finish(*ended);
}

Join* ThreadPool::execute(Seat& seat, Task& task, bool refused, bool is_detour) {
    const Running outer = seat.running;
    seat.running = {
        .join = task.join,
        .priority = task.placement.priority,
        .is_in_bound_task = outer.is_in_bound_task || task.placement.queue != nullptr,
        .detours = static_cast<std::uint8_t>(outer.detours + (is_detour && outer.detours < 255)),
        .inlined = outer.inlined};
    Sequel sequel{.next = &task};
    do {
        sequel = tracer_ == nullptr ? sequel.next->run(*runtime_, refused)
                                    : run_traced(*sequel.next, refused);
    } while (sequel.next != nullptr);
    seat.running = outer;
    return sequel.ended;
}

Sequel ThreadPool::run_traced(Task& task, bool refused) {
    ThreadTrace& trace = ThreadTrace::of(*tracer_);
    const Placement& placement = task.placement;
    trace.open(placement.length == Length::lengthy ? Stretch::lengthy_task : Stretch::task,
               placement.name != nullptr ? placement.name : "task", task.stamp);
    const Sequel sequel = task.run(*runtime_, refused);
    const Stamp end = trace.close();
    if (sequel.ended != nullptr) raise(sequel.ended->stamp, end);
    return sequel;
}

void ThreadPool::announce(Join& join, std::size_t state) {
    if ((state & Join::parked) != 0) lot_.wake(&join);
    if ((state & Join::watched) != 0 &&
        (join.state.fetch_and(~Join::watched) & Join::watched) != 0) {
        join.watcher->notify(join);
    }
}

void ThreadPool::wait(Seat& seat, Join& join, Priority priority) {
    ThreadTrace* trace = tracer_ != nullptr ? &ThreadTrace::of(*tracer_) : nullptr;
    if (trace != nullptr) trace->open(Stretch::wait);
    Waiter(*this, seat, join, Appetite(seat, join, priority, has_workers())).work();
    if (trace != nullptr) trace->close(join.stamp.load(std::memory_order_relaxed));
}

void ThreadPool::work_until(Seat& seat, Join& join) {
    Waiter(*this, seat, join, Appetite()).work();
}

void ThreadPool::drain(Seat& seat, std::size_t most) {
    BoundQueue* queue = std::exchange(seat.queue, nullptr);
    for (; most > 0; --most) {
        Task* task = search_.find(seat, Appetite());
        if (task == nullptr) break;
        seat.queue = queue;
        run(seat, *task);
        seat.queue = nullptr;
    }
    seat.queue = queue;
}

Join* ThreadPool::hire_stand_in() {
    StandIn* stand_in = nullptr;
    if (stand_ins_hired_.fetch_add(1, std::memory_order_relaxed) >= most_stand_ins ||
        guarded([&] { stand_in = &make_pooled<StandIn>(*runtime_, *this); })) {
        stand_ins_hired_.fetch_sub(1, std::memory_order_relaxed);
        return nullptr;
    }
    Join* hired = stand_in->join;
    if (stand_ins_.push(*stand_in)) return hired;
    stand_in->run(*runtime_, true);
    return nullptr;
}

}  // namespace throng::detail
