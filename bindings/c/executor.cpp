// Throng's own threads, or the host's.
#include <algorithm>
#include <mutex>
#include <thread>

#include "call.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::c {
namespace {

constexpr unsigned most_threads = 1024;

/// A host that leaves out a lane, or runs one twice, changes nothing.
class Task {
public:
    Task(unsigned lanes, FunctionRef<void(unsigned)> work) : lanes_(lanes), work_(work) {}

    static void enter(void* task, std::uint32_t lane) noexcept {
        static_cast<Task*>(task)->run(lane);
    }

    void finish() {
        for (unsigned lane = 0; lane < lanes_; ++lane) run(lane);
        if (error_) std::rethrow_exception(error_);
    }

private:
    void run(unsigned lane) noexcept {
        if (lane >= lanes_) return;
        const std::uint64_t bit = std::uint64_t{1} << lane % 64;
        if ((begun_[lane / 64].fetch_or(bit, std::memory_order_relaxed) & bit) != 0) return;
        try {
            work_(lane);
        } catch (...) {
            std::call_once(has_failed_, [&] { error_ = std::current_exception(); });
        }
    }

    unsigned lanes_;
    FunctionRef<void(unsigned)> work_;
    /// Relaxed: the host orders the lanes before its return.
    std::array<std::atomic<std::uint64_t>, most_threads / 64> begun_{};
    std::once_flag has_failed_;
    std::exception_ptr error_;
};

class HostExecutor final : public Executor {
public:
    explicit HostExecutor(const throng_executor_options& options) : options_(options) {}

    [[nodiscard]] unsigned concurrency() const override { return options_.threads; }

    void run(unsigned lanes, FunctionRef<void(unsigned lane)> work) override {
        for (unsigned first = 0; first < lanes; first += most_threads) {
            const unsigned count = std::min(lanes - first, most_threads);
            const auto shifted = [&](unsigned lane) { work(first + lane); };
            Task task(count, shifted);
            options_.run(options_.context, count, Task::enter, &task);
            task.finish();
        }
    }

private:
    throng_executor_options options_;
};

}  // namespace

std::shared_ptr<Executor> executor_of(const throng_executor* handle) {
    if (handle == nullptr) return std::make_shared<SerialExecutor>();
    const std::shared_ptr<ExecutorObject> object = find<ExecutorObject>(handle);
    return {object, object->executor.get()};
}

}  // namespace throng::c

using namespace throng;
using namespace throng::c;

throng_status throng_executor_create(const throng_executor_options* options,
                                     throng_executor** executor) {
    return create(executor, [&] {
        throng_executor_options own = options_of(options);
        if (own.threads > most_threads) refuse("'threads' must be at most 1024");
        if (own.threads == 0)
            own.threads = std::clamp(std::thread::hardware_concurrency(), 1U, most_threads);
        auto object = std::make_shared<ExecutorObject>();
        if (own.run != nullptr) {
            object->executor = std::make_unique<HostExecutor>(own);
        } else {
            object->executor =
                std::make_unique<Scheduler>(SchedulerOptions{.threads = own.threads});
        }
        return object;
    });
}
