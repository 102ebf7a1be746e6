#include "throng/tasks/parallel_for.hpp"

#include <algorithm>
#include <atomic>

namespace throng {

void parallel_for(Executor& executor, std::size_t count, std::size_t grain,
                  FunctionRef<void(Batch)> body) {
    if (count == 0) return;
    grain = std::max<std::size_t>(grain, 1);
    const std::size_t most_batches = 1 + (count - 1) / grain;
    const auto lanes =
        static_cast<unsigned>(std::min<std::size_t>(executor.concurrency(), most_batches));
    if (lanes <= 1) {
        body({0, count, 0});
        return;
    }
    // Lanes draw batches from one counter, so one that starts late just finds less to do. Relaxed:
    // the counter only divides the indices, and `run` orders the work against the caller.
    std::atomic<std::size_t> next{0};
    executor.run(lanes, [&](unsigned lane) {
        std::size_t begin = next.load(std::memory_order_relaxed);
        while (begin < count) {
            // Batches shrink towards the end, so that the lanes finish together.
            const std::size_t left = count - begin;
            const std::size_t size =
                std::min(left, std::max(grain, left / (std::size_t{4} * lanes)));
            if (next.compare_exchange_weak(begin, begin + size, std::memory_order_relaxed)) {
                body({begin, begin + size, lane});
                begin = next.load(std::memory_order_relaxed);
            }
        }
    });
}

}  // namespace throng
