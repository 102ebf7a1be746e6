#include "throng/nav/path_service.hpp"

#include <map>

#include "support/counting_resource.hpp"
#include "support/plain_map.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::nav {
namespace {

using Kind = PathEventKind;
using Events = std::vector<PathEvent>;

Events step(PathService& service) {
    const std::span<const PathEvent> events = service.step();
    return {events.begin(), events.end()};
}

/// Slow ground, so that every search takes many expansions.
Grid marsh(Size size) {
    const std::vector<Tile> tiles(static_cast<std::size_t>(size.tiles()), Tile{.cost = 2});
    return Grid::create({size, tiles}).value();
}

TEST(PathService, GivesAPathfindersAnswersWithinItsBudget) {
    for (std::uint64_t seed = 0; seed < seeds(40); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const PlainMap map = any_map_for(seed, random, seed % 8 < 2 ? 120 : 40);
        const Grid grid = map.grid();
        Pathfinder finder(grid);
        const int budget = pick(random, 1, 300);
        PathService service(grid, {.expansions_a_step = budget, .searches = 1 + random.below(6)});
        std::map<PathTicket, PathQuery> queries;
        for (int i = 0; i < 60; ++i) {
            const PathQuery query{.from = map.any_position(random),
                                  .to = map.any_position(random),
                                  .closest = chance(random, 50),
                                  .fast = chance(random, 50),
                                  .mover = map.mover};
            queries[service.request(query).value()] = query;
        }
        std::int64_t work = 0;
        std::int64_t steps = 0;
        while (service.pending() > 0) {
            ++steps;
            for (const PathEvent& event : service.step()) {
                const Path path = service.path(event.ticket).value();
                const Path expected = finder.find(queries.at(event.ticket)).value();
                ASSERT_TRUE(std::ranges::equal(path.tiles, expected.tiles));
                ASSERT_EQ(path.reached, expected.reached);
                work += 1 + path.expansions;
                queries.erase(event.ticket);
            }
            ASSERT_LE(work, steps * budget);
        }
        EXPECT_TRUE(queries.empty());
        EXPECT_LE(steps, work / budget + 2) << "it leaves no budget unused";
    }
}

/// A game of requests, releases and edits. Checks every held path after every step.
class Churn {
public:
    Churn(std::uint64_t seed, Executor* executor)
        : random_(seed),
          map_(any_map_for(seed, random_, seed % 8 < 2 ? 120 : 50)),
          grid_(map_.grid()),
          service_(grid_, {.executor = executor, .expansions_a_step = 400, .searches = 5}) {}

    std::vector<std::int64_t> play() {
        for (int tick = 0; tick < 80 || service_.pending() > 0; ++tick) {
            if (tick < 80) act();
            for (const PathEvent& event : service_.step()) take(event);
            for (const auto& [ticket, held] : held_) EXPECT_TRUE(is_as_it_was(held));
            log_.push_back(-1);
        }
        EXPECT_EQ(held_.size(), live_.size());
        return log_;
    }

private:
    struct Held {
        std::vector<Position> tiles;
        std::vector<double> steps;
    };

    [[nodiscard]] std::vector<double> steps_of(const std::vector<Position>& tiles) const {
        std::vector<double> steps;
        for (std::size_t i = 1; i < tiles.size(); ++i)
            steps.push_back(map_.step_length(tiles[i - 1], tiles[i]));
        return steps;
    }
    [[nodiscard]] bool is_as_it_was(const Held& held) const {
        return steps_of(held.tiles) == held.steps;
    }

    void act() {
        for (int i = pick(random_, 0, 8); i > 0; --i) {
            const std::array targets{map_.any_position(random_), map_.any_position(random_)};
            const PathQuery query{.from = map_.any_position(random_),
                                  .closest = true,
                                  .fast = chance(random_, 50),
                                  .any_of = std::span(targets).first(1 + random_.below(2)),
                                  .mover = map_.mover};
            live_.push_back(service_.request(query, pick(random_, -1, 1)).value());
        }
        if (!live_.empty() && chance(random_, 60)) {
            const PathTicket ticket = any_of(random_, live_);
            service_.release(ticket).value();
            held_.erase(ticket);
            std::erase(live_, ticket);
        }
        for (int i = 0; i < 4; ++i) {
            service_.map_changed(map_.edit(random_, grid_).front().min);
        }
    }

    void take(const PathEvent& event) {
        ASSERT_NE(std::ranges::find(live_, event.ticket), live_.end());
        log_.push_back(event.ticket.index);
        if (event.kind == Kind::invalidated) {
            EXPECT_FALSE(is_as_it_was(held_.at(event.ticket)));
            held_.erase(event.ticket);
            std::erase(live_, event.ticket);
            return;
        }
        const Path path = service_.path(event.ticket).value();
        Held& held = held_[event.ticket];
        held.tiles.assign(path.tiles.begin(), path.tiles.end());
        held.steps = steps_of(held.tiles);
        EXPECT_EQ(std::ranges::count(held.steps, no_path), 0);
        for (const Position tile : path.tiles) log_.push_back(map_.size.index_of(tile));
    }

    Random random_;
    PlainMap map_;
    Grid grid_;
    PathService service_;
    std::vector<PathTicket> live_;
    std::map<PathTicket, Held> held_;
    std::vector<std::int64_t> log_;
};

TEST(PathService, InvalidatesExactlyWhatEditsTouchAndIsTheSameOnAnyExecutor) {
    Scheduler two({.threads = 2});
    Scheduler seven({.threads = 7});
    for (std::uint64_t seed = 0; seed < seeds(20); ++seed) {
        SCOPED_TRACE(seed);
        const std::vector<std::int64_t> serial = Churn(seed, nullptr).play();
        ASSERT_TRUE(Churn(seed, &two).play() == serial);
        ASSERT_TRUE(Churn(seed, &seven).play() == serial);
    }
}

TEST(PathService, AnUrgentRequestOvertakesSearchesThatAreUnderWay) {
    const Grid grid = marsh({60, 60});
    PathService service(grid, {.expansions_a_step = 50, .searches = 2});
    const PathTicket first = *service.request({{0, 0}, {59, 30}});
    const PathTicket second = *service.request({{0, 5}, {59, 30}});
    EXPECT_EQ(step(service), Events{});
    EXPECT_TRUE(fails_with(service.path(first), "not been found yet"));
    const PathTicket urgent = *service.request({{0, 0}, {3, 1}}, 1);
    EXPECT_EQ(step(service), (Events{{urgent, Kind::found}}));
    ASSERT_TRUE(succeeds(service.release(second)));
    while (service.pending() > 0) service.step();
    EXPECT_TRUE(service.path(first)->reached);
    EXPECT_TRUE(fails_with(service.release(second), "has been released"));
    EXPECT_TRUE(fails_with(service.path({}), "never given"));
}

TEST(PathService, ALongSearchEndsOnAMapThatChangesEveryTick) {
    Grid grid = marsh({60, 60});
    PathService service(grid, {.expansions_a_step = 20});
    const PathTicket ticket = *service.request({{0, 0}, {59, 0}});
    for (int tick = 0; service.pending() > 0; ++tick) {
        grid.set({5, 10}, tick % 2 == 0 ? wall : ground).value();
        service.map_changed({5, 10});
        service.step();
        ASSERT_LT(tick, 200);
    }
    EXPECT_EQ(service.path(ticket)->tiles.size(), 60U);
}

TEST(PathService, ASearchEndsThoughEveryPathThatItFindsIsBlockedInTime) {
    for (int budget = 20; budget < 400; budget += 7) {
        Grid grid = marsh({30, 9});
        for (int y = 0; y < 9; ++y) grid.set({15, y}, wall).value();
        PathService service(grid, {.expansions_a_step = budget});
        service.request({{0, 4}, {29, 4}}).value();
        for (int tick = 0; service.pending() > 0; ++tick) {
            grid.set({15, 3}, tick % 2 == 0 ? wall : ground).value();
            grid.set({15, 5}, tick % 2 == 0 ? ground : wall).value();
            service.step();
            ASSERT_LT(tick, 100) << budget;
        }
    }
}

TEST(PathService, AGoalThatIsWalledUpMeanwhileFloodsNothing) {
    for (const bool fast : {false, true}) {
        Grid grid = marsh({200, 200});
        PathService service(grid, {.expansions_a_step = 50});
        const PathTicket ticket = *service.request({.to = {150, 150}, .fast = fast});
        service.step();
        grid.set({150, 150}, wall).value();
        EXPECT_EQ(step(service), (Events{{ticket, Kind::found}}));
        EXPECT_FALSE(service.path(ticket)->reached);
    }
}

TEST(PathService, AnEditBehindTheUnitLeavesItsPathAlone) {
    Grid grid = Grid::create({.size = {40, 1}}).value();
    PathService service(grid);
    const PathTicket ticket = *service.request({{0, 0}, {39, 0}});
    service.step();
    EXPECT_TRUE(fails_with(service.set_progress(ticket, 40), "only 40 tiles"));
    ASSERT_TRUE(succeeds(service.set_progress(ticket, 20)));
    for (const int x : {19, 21}) {
        grid.set({x, 0}, wall).value();
        service.map_changed({x, 0});
        EXPECT_EQ(step(service), x == 19 ? Events{} : (Events{{ticket, Kind::invalidated}}));
    }
}

TEST(PathService, BadInputIsAnError) {
    const Grid grid = marsh({4, 4});
    EXPECT_TRUE(fails_with(PathService(grid).request({.to = {9, 9}}), "off the map"));
    EXPECT_EQ(PathService(grid, {.searches = 0}).request({}).error().field, "searches");
    EXPECT_EQ(PathService(grid, {.expansions_a_step = 0}).request({}).error().field,
              "expansions_a_step");
}

TEST(PathService, AllocatesNothingOnceWarm) {
    const Grid grid = marsh({40, 40});
    CountingResource memory;
    PathService service(grid, {.searches = 1, .memory = &memory});
    std::size_t warm = 0;
    for (int round = 0; round < 10; ++round) {
        for (int y = 0; y < 8; ++y) service.request({{0, y}, {39, y}}).value();
        for (const PathEvent& event : service.step()) service.release(event.ticket).value();
        if (round == 2) warm = memory.allocations();
    }
    EXPECT_EQ(memory.allocations(), warm);
}

}  // namespace
}  // namespace throng::nav
