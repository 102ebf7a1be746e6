// Runs the loops of the board's batch calls.
#pragma once

#include "model/category.hpp"
#include "throng/core/detail/pipeline.hpp"
#include "throng/tasks/keyed_loop.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::jobs {

/// Both loops take stages as `detail::pipeline` does: the last does the work, and the others
/// prefetch.
class BatchRunner {
public:
    BatchRunner(Executor* executor, Memory* memory)
        : executor_(executor != nullptr ? *executor : serial_), keyed_(memory) {}

    [[nodiscard]] Executor& executor() const { return executor_; }

    /// Queues an item for `run_keyed`.
    void add(unsigned key, std::size_t item) { keyed_.add(key, static_cast<std::uint32_t>(item)); }
    [[nodiscard]] std::uint64_t used_keys() const { return keyed_.used_keys(); }
    /// Runs the items that were added. Those of one key run in order, on one thread.
    template <class... Stages>
    void run_keyed(const char* name, Stages... stages) {
        const auto run_some = [&](std::span<const std::uint32_t> items) {
            detail::pipeline(items.size(), [&](std::size_t i) { stages(items[i]); }...);
        };
        keyed_.run(executor_, run_some, name);
        keyed_.clear();
    }

    /// Runs each index below `count`, in any order.
    template <std::size_t grain = 48, class... Stages>
    void run_each(const char* name, std::size_t count, Stages... stages) const {
        const auto run_some = [&](Batch batch) {
            detail::pipeline(batch.end - batch.begin,
                             [&](std::size_t i) { stages(batch.begin + i); }...);
        };
        parallel_for(executor_, count, grain, run_some, name);
    }

private:
    SerialExecutor serial_;
    Executor& executor_;
    KeyedLoop keyed_;
};

}  // namespace throng::jobs
