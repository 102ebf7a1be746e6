#include "thread_pool.hpp"

#include <algorithm>

namespace throng::detail {

/// Gives the current thread a seat for a scope, if it has one already or seat 0 is free.
class ThreadPool::Sitting {
public:
    explicit Sitting(ThreadPool& pool, Seat* seat = nullptr)
        : pool_(pool), seat_(seat), outer_(std::exchange(innermost, this)) {
        for (const Sitting* outer = outer_; outer != nullptr && seat_ == nullptr;
             outer = outer->outer_) {
            if (&outer->pool_ == &pool) seat_ = outer->seat_;
        }
        borrowed_ =
            seat_ == nullptr && !pool.guest_seated_.exchange(true, std::memory_order_acquire);
        if (borrowed_) seat_ = pool.seats_[0].get();
    }
    Sitting(const Sitting&) = delete;
    Sitting& operator=(const Sitting&) = delete;
    ~Sitting() {
        innermost = outer_;
        if (borrowed_) pool_.guest_seated_.store(false, std::memory_order_release);
    }

    [[nodiscard]] Seat* seat() const { return seat_; }

private:
    /// Points into this thread's own stack, so schedulers share no state through it.
    static inline thread_local const Sitting* innermost = nullptr;

    ThreadPool& pool_;
    Seat* seat_;
    const Sitting* outer_;
    bool borrowed_ = false;
};

void call_catching([[maybe_unused]] Join& join, FunctionRef<void()> function) {
#if defined(__cpp_exceptions)
    try {
        function();
    } catch (...) {
        if (!join.failed.exchange(true, std::memory_order_relaxed)) {
            join.error = std::current_exception();
        }
    }
#else
    function();
#endif
}

ThreadPool::ThreadPool(const SchedulerOptions& options, Memory* memory)
    : memory_(memory),
      spin_(options.spin_microseconds),
      seats_(memory),
      threads_(memory),
      shared_tasks_(memory) {
    constexpr unsigned most_threads = 1024;
    const unsigned wanted =
        options.threads != 0 ? options.threads : std::thread::hardware_concurrency();
    for (unsigned i = 0; i < std::clamp(wanted, 1U, most_threads); ++i) {
        seats_.push_back(make_owned<Seat>(memory, memory));
        seats_.back()->index = i;
    }
}

void ThreadPool::start() {
    for (unsigned i = 1; i < size(); ++i) threads_.emplace_back([this, i] { work(*seats_[i]); });
}

ThreadPool::~ThreadPool() {
    stopping_.store(true);
    parking_.wake_all();
    for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::spawn(Join& join, FunctionRef<void(void*)> construct, TaskBody body) {
    const Sitting sitting(*this);
    Seat* seat = sitting.seat();
    const auto send_back = [](Task* task) { task->home->send_back(*task); };
    std::unique_ptr<Task, decltype(send_back)> block(&take_block(seat), send_back);
    construct(block->storage.data());
    Task& task = *block.release();
    task.body = body;
    task.join = &join;
    // Relaxed: queuing the task publishes the count to the thread that will decrement it.
    join.pending.fetch_add(1, std::memory_order_relaxed);
    if (seat == nullptr || !seat->deque.push(task)) push_shared(task);
    parking_.wake_one();
}

void ThreadPool::wait(Join& join) {
    const auto done = [&] { return join.pending.load() == 0; };
    if (done()) return;
    const Sitting sitting(*this);
    run_until(sitting.seat(), &join, done);
}

void ThreadPool::work(Seat& seat) {
    const Sitting sitting(*this, &seat);
    run_until(&seat, nullptr, [&] { return stopping_.load(); });
}

template <class Done>
void ThreadPool::run_until(Seat* seat, const void* key, Done done) {
    using Clock = std::chrono::steady_clock;
    const auto stay_awake = [&] { return done() || has_tasks(); };
    bool woken_for_work = false;
    while (!done()) {
        if (Task* task = find_task(seat)) {
            execute(*task, seat);
            continue;
        }
        const Clock::time_point patience = Clock::now() + spin_;
        while (!stay_awake() && Clock::now() < patience) std::this_thread::yield();
        if (!stay_awake()) woken_for_work |= parking_.park(key, stay_awake);
    }
    // A waiter may leave without the task that it was woken for. Pass the call on.
    if (woken_for_work && has_tasks()) parking_.wake_one();
}

Task* ThreadPool::find_task(Seat* seat) {
    if (seat != nullptr) {
        if (Task* task = seat->deque.pop()) return task;
    }
    if (Task* task = pop_shared()) return task;
    // Each thief starts at its own neighbour, so that they do not all fight over one deque.
    const unsigned first = seat != nullptr ? seat->index + 1 : 0;
    for (unsigned i = 0; i < size(); ++i) {
        if (Task* task = seats_[(first + i) % size()]->deque.steal()) return task;
    }
    return nullptr;
}

bool ThreadPool::has_tasks() const {
    return shared_head_.load() != nullptr ||
           std::ranges::any_of(seats_, [](const auto& seat) { return !seat->deque.empty(); });
}

void ThreadPool::execute(Task& task, Seat* seat) {
    Join* join = task.join;
    call_catching(*join, [&] { task.body(task.storage.data()); });
    if (seat != nullptr && task.home == &seat->tasks) {
        seat->tasks.put_back(task);
    } else {
        task.home->send_back(task);
    }
    // The waiter may destroy `join` from here on. Sequentially consistent, as a reason to wake.
    if (join->pending.fetch_sub(1) == 1) parking_.wake(join);
}

Task& ThreadPool::take_block(Seat* seat) {
    if (seat != nullptr) return seat->tasks.take();
    const std::scoped_lock lock(shared_mutex_);
    return shared_tasks_.take();
}

void ThreadPool::push_shared(Task& task) {
    const std::scoped_lock lock(shared_mutex_);
    task.next = shared_head_.load();
    shared_head_.store(&task);
}

Task* ThreadPool::pop_shared() {
    if (shared_head_.load() == nullptr) return nullptr;
    const std::scoped_lock lock(shared_mutex_);
    Task* task = shared_head_.load();
    if (task != nullptr) shared_head_.store(task->next);
    return task;
}

}  // namespace throng::detail
