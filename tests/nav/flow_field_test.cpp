#include "throng/nav/flow_field.hpp"

#include "support/plain_map.hpp"

namespace throng::nav {
namespace {

TEST(FlowField, LeadsByAShortestPathToTheCheapestGoal) {
    for (std::uint64_t seed = 0; seed < seeds(80); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const PlainMap map = any_map_for(seed, random, 36);
        const Grid grid = map.grid();
        FlowField field(grid);
        for (const std::uint32_t most : {1'000'000U, 12U}) {
            const std::array goals{map.any_position(random), map.any_position(random)};
            ASSERT_TRUE(
                succeeds(field.build({.goals = goals, .max_length = most, .mover = map.mover})));
            for (int i = 0; i < 5; ++i) {
                Position at = map.any_position(random);
                const std::vector<double> distances = map.distances_from(at);
                const double shortest = std::min(distances[map.size.index_of(goals[0])],
                                                 distances[map.size.index_of(goals[1])]);
                ASSERT_EQ(field.next(at).has_value(), shortest <= most);
                if (shortest > most) continue;
                ASSERT_NEAR(field.length(at).value_or(-1), shortest, 1e-5);
                double walked = 0;
                for (Position next; (next = field.next(at).value_or(at)) != at; at = next) {
                    walked += map.step_length(at, next);
                }
                ASSERT_NEAR(walked, shortest, 1e-7);
            }
        }
    }
}

void expect_same_fields(const PlainMap& map, const FlowField& field, const FlowField& other) {
    map.for_each([&](Position p) {
        if (testing::Test::HasFailure()) return;
        ASSERT_EQ(field.length(p), other.length(p)) << p;
        ASSERT_EQ(field.next(p), other.next(p)) << p;
    });
}

/// Once there are too many edits to repair, and now and then the goal closes or opens.
void edit_in_round(int round, PlainMap& map, Grid& grid, Position goal, Random& random) {
    for (int left = round == 20 ? 600 : pick(random, 1, 4); left > 0; --left)
        map.edit(random, grid);
    if (round % 6 == 5) grid.set(goal, map[goal] = round % 12 == 5 ? wall : ground).value();
}

TEST(FlowField, RepairedOrLoadedEqualsOneBuiltAfresh) {
    for (std::uint64_t seed = 0; seed < seeds(120) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        PlainMap map = any_map_for(seed, random, 40);
        Grid grid = map.grid();
        CostOverlay overlay(grid);
        const std::array goals{map.any_open_position(random), map.any_position(random)};
        const FlowOptions options{goals, seed % 4 == 3 ? 15 : 100'000U, map.mover,
                                  seed % 7 < 3 ? &overlay : nullptr};
        FlowField field(grid);
        FlowField fresh(grid);
        field.build(options).value();
        for (int round = 0; round < 25; ++round) {
            edit_in_round(round, map, grid, goals[0], random);
            if (options.costs != nullptr) map.edit(random, overlay);
            if (round % 8 == 7) {
                FlowField loaded = FlowField::load(grid, field.save(), options.costs).value();
                ASSERT_EQ(loaded.is_stale(), field.is_stale());
                expect_same_fields(map, loaded, field);
                field = std::move(loaded);
            }
            field.repair();
            ASSERT_FALSE(field.is_stale());
            fresh.build(options).value();
            expect_same_fields(map, field, fresh);
        }
        expect_same_fields(map, FlowField::load(grid, field.save(), options.costs).value(), fresh);

        const Position at = map.any_open_position(random);
        const std::vector<double> distances = map.distances_from(at);
        const double shortest = std::min(distances[map.size.index_of(goals[0])],
                                         distances[map.size.index_of(goals[1])]);
        ASSERT_NEAR(field.length(at).value_or(-1), shortest <= options.max_length ? shortest : -1,
                    1e-5);
    }
}

TEST(FlowField, ARepairLooksOnlyAtWhatChanges) {
    Grid grid = Grid::create({.size = {200, 200}}).value();
    FlowField field(grid);
    field.build({.goals = std::array{Position{20, 20}}}).value();
    EXPECT_EQ(field.repair(), 0);
    for (const Tile tile : {wall, ground}) {  // There are ways round it that are as short.
        grid.set({120, 60}, tile).value();
        EXPECT_LT(field.repair(), 30);
    }
    grid.set({150, 20}, wall).value();  // It casts a shadow one tile wide.
    EXPECT_LT(field.repair(), 300);
    EXPECT_NEAR(field.length({199, 20}).value_or(0), 177 + 2 * std::numbers::sqrt2, 1e-5);
}

TEST(FlowField, NeverLeadsIntoANewWall) {
    Grid grid = Grid::create({.size = {4, 1}}).value();
    FlowField field(grid);
    EXPECT_EQ(field.next({0, 0}), std::nullopt);
    ASSERT_TRUE(succeeds(field.build({.goals = std::array{Position{3, 0}}})));
    grid.set({2, 0}, ground).value();
    EXPECT_FALSE(field.is_stale());
    grid.set({2, 0}, wall).value();
    EXPECT_TRUE(field.is_stale());
    EXPECT_EQ(field.next({1, 0}), std::nullopt);
    EXPECT_EQ(field.next({-1, 0}), std::nullopt);
    EXPECT_TRUE(fails_with(field.build({.goals = std::array{Position{4, 0}}}), "off the map"));
    EXPECT_EQ(field.next({0, 0}), (Position{1, 0}));
}

}  // namespace
}  // namespace throng::nav
