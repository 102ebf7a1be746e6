// Plays the game of random_play.hpp, with plain kinds and no owners.
#include "random_play.hpp"

namespace throng::jobs {
namespace {

struct Moods final : Judge {
    [[nodiscard]] bool allows(const Candidate& c) const override {
        return (static_cast<int>(c.worker) + c.at.x) % 4 != 0;
    }
    [[nodiscard]] std::uint32_t penalty(const Candidate& c) const override {
        return static_cast<std::uint32_t>(c.at.y);
    }
};

void play(std::uint64_t seed, int operations, std::map<Action, int>& interrupted, int& supplied) {
    SCOPED_TRACE(seed);
    const Moods moods;
    Model model(seed, moods);
    model.has_takeover = seed % 4 < 2;
    for (int i = 0; i < operations && !testing::Test::HasFailure(); ++i) {
        model.act();
        // Most faults stay, so looking now and then finds them. One seed looks every time.
        if (i % 16 == 0 || seed == 0) model.check();
    }
    EXPECT_TRUE(model.goes_quiet());
    model.expect_no_sleeper_to_find_work();
    model.check();
    EXPECT_GT(model.redirected, 0);
    supplied += model.supplied;
    for (const Action action :
         {Action::fetch, Action::work, Action::store, Action::assist, Action::use}) {
        EXPECT_GT(model.reported[action], 0);
    }
    for (const auto& [action, count] : model.interrupted) interrupted[action] += count;
}

TEST(Board, GoesOnAlikeWhenLoadedBetweenAnyTwoCalls) {
    const Moods moods;
    for (std::uint64_t seed = 0; seed < seeds(20); ++seed) {
        Model straight(seed, moods);
        Model loaded(seed, moods);
        straight.has_takeover = loaded.has_takeover = seed % 4 < 2;
        for (int i = 0; i < 3000; ++i) {
            straight.act();
            loaded.act();
            if (i % 7 != 0) continue;
            const std::string saved = loaded.board.save();
            ASSERT_EQ(loaded.board.hash(), straight.board.hash()) << seed << ", call " << i;
            Result<Board> board = Board::load(saved, {.areas = &loaded.fence,
                                                      .judge = seed % 5 == 4 ? &moods : nullptr,
                                                      .dangers = &loaded.fire});
            ASSERT_TRUE(succeeds(board)) << seed << ", call " << i;
            loaded.board = *std::move(board);
        }
    }
}

TEST(Board, AMillionRandomOperationsLoseNothingAndThenItGoesQuiet) {
    std::map<Action, int> interrupted;
    int supplied = 0;
    for (std::uint64_t seed = 0; seed < seeds(50) && !HasFailure(); ++seed)
        play(seed, 20'000, interrupted, supplied);
    EXPECT_GT(supplied, 10);
    EXPECT_EQ(interrupted.size(), 6U) << "some sort of step was never interrupted";
    for (const auto& [action, count] : interrupted) EXPECT_GT(count, 50);
}

}  // namespace
}  // namespace throng::jobs
