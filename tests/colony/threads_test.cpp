#include "history.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::colony {
namespace {

/// A host whose lanes run in the least natural order.
struct Backwards final : Executor {
    [[nodiscard]] unsigned concurrency() const override { return 5; }
    void run(unsigned lanes, FunctionRef<void(unsigned)> work) override {
        ++parallel_loops;
        while (lanes > 0) work(--lanes);
    }
    int parallel_loops = 0;
};

TEST(Colony, HasTheSameHashAtEveryTickOnAnyExecutor) {
    const std::vector<std::uint64_t> serial = history(nullptr);
    constexpr std::array counts{7U, 1U, 2U, 32U};
    for (const unsigned threads : std::span(counts).first(seeds(counts.size()))) {
        Scheduler scheduler({.threads = threads});
        EXPECT_TRUE(history(&scheduler) == serial) << threads << " threads";
    }
    Backwards host;
    EXPECT_TRUE(history(&host) == serial);
    EXPECT_GT(host.parallel_loops, 250);
}

}  // namespace
}  // namespace throng::colony
