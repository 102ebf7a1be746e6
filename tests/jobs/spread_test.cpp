// A large board serves a crowd, and a burst of work, over several steps.
#include <numeric>

#include "game.hpp"

namespace throng::jobs {
namespace {

class Spread : public BoardTest {
public:
    static constexpr int crowd = 5000;
    static constexpr std::size_t allowance = crowd / 5;

    Spread() { board = Board({.spread = 5}); }

    void hire_all(int workers = crowd) {
        for (int x = 0; x < workers; ++x) hire(static_cast<std::uint64_t>(x), 10 * x);
    }
    /// One beside each of the first workers.
    void post_all(int jobs = crowd) {
        for (int x = 0; x < jobs; ++x) post(static_cast<std::uint64_t>(x), 10 * x + 1);
    }
    /// How many each step assigns, until one assigns nobody.
    std::vector<std::size_t> drain() {
        std::vector<std::size_t> counts;
        while (const std::size_t count = step().size()) counts.push_back(count);
        return counts;
    }
};

TEST_F(Spread, ACrowdIsServedInTurnAndBeforeThoseWhoAskLater) {
    hire_all();
    post_all(crowd + 1);
    std::size_t served = step().size();
    EXPECT_EQ(served, allowance);

    hire(crowd, 0);
    for (int steps = 2; served <= crowd; ++steps) {
        ASSERT_LE(steps, 5);
        const Jobs jobs = step_jobs();
        served += jobs.size();
        EXPECT_LT(jobs.size(), 2 * allowance);
        EXPECT_EQ(jobs.contains(crowd), served > crowd);
        EXPECT_EQ(board.is_in_line(WorkerId{crowd}), served <= crowd);
    }
}

TEST_F(Spread, ASmallBoardServesAllAtOnce) {
    hire_all(4095);
    post_all();
    EXPECT_EQ(drain(), std::vector<std::size_t>{4095});
}

TEST_F(Spread, AnOrderDoesNotWait) {
    hire_all();
    post_all();
    step();
    hire(crowd, 0);
    post(crowd, 7);
    board.force(JobId{crowd}, WorkerId{crowd}).value();
    EXPECT_EQ(step_jobs().at(crowd), crowd);
}

TEST_F(Spread, ScarceWorkGoesToTheNearestAndNotToTheFirstInLine) {
    hire_all();
    post_all(3);
    EXPECT_EQ(step_jobs(), (Jobs{{0, 0}, {1, 1}, {2, 2}}));
}

TEST_F(Spread, ABurstOfWorkWakesSleepersAFewAtATimeAndNoneIsForgotten) {
    hire_all();
    EXPECT_TRUE(drain().empty());
    post_all(crowd - 1);
    const std::vector<std::size_t> counts = drain();
    EXPECT_LT(std::ranges::max(counts), 2 * allowance);
    EXPECT_EQ(std::accumulate(counts.begin(), counts.end(), std::size_t{0}), crowd - 1);
}

TEST_F(Spread, ASaveKeepsTheLine) {
    hire_all();
    post_all();
    step();
    Board loaded = Board::load(board.save()).value();
    for (int i = 0; i < 2; ++i) {
        EXPECT_TRUE(
            std::ranges::equal(loaded.step(), board.step(), {}, &Step::worker, &Step::worker));
        EXPECT_EQ(loaded.hash(), board.hash());
    }
}

}  // namespace
}  // namespace throng::jobs
