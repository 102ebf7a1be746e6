#include <numeric>

#include "game.hpp"

namespace throng::jobs {
namespace {

struct Field {
    Field(std::uint64_t seed, std::size_t size) : workers(size), jobs(size) {
        Random random(seed);
        for (std::vector<Position>* places : {&workers, &jobs}) {
            for (Position& at : *places) at = {pick(random, 0, 300), pick(random, 0, 300)};
        }
    }

    [[nodiscard]] std::int64_t walking(Matching matching) const {
        Board board({.matching = matching});
        for (std::size_t i = 0; i < workers.size(); ++i) {
            board.set_worker(WorkerId{i}, {.does = std::array{craft}}).value();
            board.request_work(WorkerId{i}, workers[i]).value();
            board.post(JobId{i}, {.type = craft, .at = jobs[i]}).value();
        }
        std::int64_t total = 0;
        for (const Step& step : board.step()) {
            total += manhattan(workers.at(static_cast<std::size_t>(step.worker)), step.at);
            EXPECT_EQ(board.explain(step.job.value_or(JobId{}))->worker, step.worker);
        }
        EXPECT_EQ(board.count_reasons(),
                  (std::vector<ReasonCount>{{Reason::taken, std::ssize(jobs)}}));
        EXPECT_TRUE(succeeds(board.audit()));
        return total;
    }

    std::vector<Position> workers;
    std::vector<Position> jobs;
};

TEST(LeastWalking, ForAFewEqualsTheBestOfAllPairings) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Field field(seed, 1 + seed % 7);
        std::vector<Position> order = field.jobs;
        std::ranges::sort(order);
        std::int64_t best = std::numeric_limits<std::int64_t>::max();
        do {
            best = std::min(best,
                            std::transform_reduce(order.begin(), order.end(), field.workers.begin(),
                                                  std::int64_t{0}, std::plus{}, manhattan));
        } while (std::ranges::next_permutation(order).found);
        EXPECT_EQ(field.walking(Matching::least_walking), best) << seed;
    }
}

TEST(LeastWalking, ForManyIsFarShorterThanNearestFirst) {
    for (const std::size_t size : {65U, 129U, 700U}) {
        const Field field(size, size);
        EXPECT_LT(field.walking(Matching::least_walking),
                  field.walking(Matching::nearest_first) * 92 / 100);
    }
}

TEST(LeastWalking, LeavesTheHigherPriorityWithTheWorkerThatWonIt) {
    Board board({.matching = Matching::least_walking});
    for (const int x : {0, 5}) {
        board.set_worker(WorkerId(x), {.does = std::array{craft}}).value();
        board.request_work(WorkerId(x), {x, 0}).value();
    }
    board.post(JobId{1}, {.type = craft, .at = {4, 0}, .priority = 1}).value();
    board.post(JobId{2}, {.type = craft, .at = {8, 0}}).value();
    board.step();
    EXPECT_EQ(board.explain(JobId{1})->worker, WorkerId{5});
}

}  // namespace
}  // namespace throng::jobs
