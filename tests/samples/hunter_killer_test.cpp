// The tank game without its window.
#include "game.hpp"
#include "support/checks.hpp"

namespace hunter_killer {
namespace {

Arena arena_of(const std::vector<std::string>& rows, const std::vector<Position>& starts) {
    Arena arena{{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}, {}, starts};
    for (const std::string& row : rows) {
        for (const char c : row) arena.cells.push_back(c == 'T' ? Cell::tree : Cell::grass);
    }
    return arena;
}

struct Match {
    explicit Match(const Arena& arena, unsigned threads = 2)
        : scheduler({.threads = threads}),
          game(scheduler, arena, [this](const Flash& flash) { flashes.push_back(flash.kind); }) {}

    void run(int ticks, bool is_late = false) {
        while (ticks-- > 0) {
            picture = game.tick(is_late);
            scheduler.end_frame();
        }
    }
    template <class Holds>
    bool run_until(Holds holds) {
        for (int tick = 0; tick < 2000; ++tick) {
            run(1);
            if (holds()) return true;
        }
        return false;
    }
    [[nodiscard]] const Tank& tank(std::uint32_t row) const { return picture.tanks[row].tank; }
    [[nodiscard]] Cell cell(Position at) const { return picture.cells[picture.size.index_of(at)]; }

    Scheduler scheduler;
    std::vector<Flash::Kind> flashes;
    Game game;
    Picture picture;
};

TEST(HunterKiller, AHunterWaitsOnTheClosestTileAndComesTheMomentAGapOpens) {
    Match match(
        arena_of({"...T......", "...T......", "...T......", "...T......"}, {{0, 1}, {9, 3}}));
    match.run(300);
    EXPECT_EQ(tile_at(match.tank(1).at), (Position{4, 1}));
    EXPECT_EQ(match.picture.tanks[1].chase, nav::ChaseState::waiting);
    match.game.post({Input::Kind::fire});
    ASSERT_TRUE(match.run_until([&] { return match.cell({3, 1}) == Cell::stump; }));
    EXPECT_EQ(match.picture.tanks[1].chase, nav::ChaseState::closing);
    EXPECT_LT(match.tank(1).velocity.x, 0);
    EXPECT_LT(match.tank(0).ammo, most_ammo);
}

TEST(HunterKiller, APlantedTreeCutsAHunterOff) {
    Match match(arena_of({std::string(40, '.')}, {{0, 0}, {39, 0}}));
    match.game.post({Input::Kind::plant});
    match.run(900);
    EXPECT_EQ(match.cell({2, 0}), Cell::tree);
    EXPECT_EQ(tile_at(match.tank(1).at), (Position{3, 0}));
    EXPECT_EQ(match.tank(0).health, player_health);
}

TEST(HunterKiller, AHitIsAnsweredInItsOwnTick) {
    using enum Flash::Kind;
    Match match(arena_of({std::string(40, '.')}, {{0, 0}, {39, 0}}));
    match.run(400);
    match.game.post({Input::Kind::fire});
    ASSERT_TRUE(match.run_until([&] { return std::ranges::count(match.flashes, destroyed) == 1; }));
    EXPECT_TRUE(match.tank(1).is_wreck());
    EXPECT_EQ(match.tank(0).kills, 1);
    std::erase(match.flashes, shot);
    EXPECT_EQ(match.flashes, (std::vector{deflected, hurt, destroyed}));
    ASSERT_TRUE(match.run_until([&] { return match.tank(1).lives == 1; }));
    EXPECT_EQ(tile_at(match.tank(1).at), (Position{39, 0}));
}

TEST(HunterKiller, NoTankEntersAWallOrJumpsHoweverLateTicksAre) {
    Arena arena = grow_forest(120);
    std::swap(arena.starts[0], arena.starts[1]);  // Out in the open.
    Match alone(arena, 1);
    Match crowded(arena, 4);
    Random random(1);
    crowded.run(1);
    alone.run(1);
    for (int tick = 0; tick < 600; ++tick) {
        const Picture before = crowded.picture;
        crowded.run(1, random.below(2) == 0);
        alone.run(1);
        for (std::uint32_t row = 0; row < arena.starts.size(); ++row) {
            const Tank& tank = crowded.tank(row);
            ASSERT_EQ(tank.at, alone.tank(row).at);
            for (const Vec corner : {Vec{-1, -1}, Vec{1, -1}, Vec{-1, 1}, Vec{1, 1}})
                ASSERT_FALSE(is_solid(crowded.cell(tile_at(tank.at + corner * half_width))));
            if (tank.lives != before.tanks[row].tank.lives) continue;
            ASSERT_LE(length(tank.at - before.tanks[row].tank.at), top_speed * 1.001F);
        }
    }
    EXPECT_GT(std::ranges::count(crowded.flashes, Flash::Kind::hurt), 0);
}

}  // namespace
}  // namespace hunter_killer
