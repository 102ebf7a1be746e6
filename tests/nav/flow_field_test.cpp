#include "throng/nav/flow_field.hpp"

#include "support/plain_map.hpp"

namespace throng::nav {
namespace {

TEST(FlowField, LeadsByAShortestPathToTheCheapestGoal) {
    for (std::uint64_t seed = 0; seed < seeds(80); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const PlainMap map = map_for(seed, random, 36);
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
                ASSERT_NEAR(field.length(at).value_or(-1), shortest, 1e-7);
                double walked = 0;
                for (Position next; (next = field.next(at).value_or(at)) != at; at = next) {
                    walked += map.step_length(at, next);
                }
                ASSERT_NEAR(walked, shortest, 1e-7);
            }
        }
    }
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
