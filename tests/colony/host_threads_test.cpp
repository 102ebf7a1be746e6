// Apart from threads_test.cpp, because ThreadSanitizer cannot see how oneTBB synchronizes.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "history.hpp"

namespace throng::colony {
namespace {

struct ArenaExecutor final : Executor {
    explicit ArenaExecutor(int threads) : arena(threads) {}

    [[nodiscard]] unsigned concurrency() const override { return arena.max_concurrency(); }
    void run(unsigned lanes, FunctionRef<void(unsigned)> work) override {
        ++loops;
        arena.execute([&] { tbb::parallel_for(0U, lanes, work); });
    }

    tbb::task_arena arena;
    int loops = 0;
};

TEST(Colony, HasTheSameHashOnAOneTbbArenaAsOnASerialExecutor) {
    const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 5);
    SerialExecutor serial;
    const std::vector<std::uint64_t> expected = history(&serial);
    for (const int threads : {2, 5}) {
        ArenaExecutor host(threads);
        EXPECT_TRUE(history(&host) == expected) << threads << " threads";
        EXPECT_GT(host.loops, 250);
    }
}

}  // namespace
}  // namespace throng::colony
