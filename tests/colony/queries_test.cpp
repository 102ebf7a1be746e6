// What a game can ask about one thing or one place.
#include <map>

#include "busy.hpp"

namespace throng::colony {
namespace {

std::string text_of(std::span<const Amount> amounts) {
    std::string text;
    for (const auto& [kind, quantity] : amounts)
        text.append(std::to_string(quantity)).append(" ").append(kind).append(";");
    return text;
}

TEST(Queries, TellAllAboutAWorkerAndItsJob) {
    TestColony world({"......#"}, {.kinds = {{"log", {"wood"}}}});
    Colony& colony = world.colony;
    world.add(Zone{"all", {{0, 0, 7, 1}}});
    const WorkerId ada = colony
                             .add(Workers{.where = at(0, 0),
                                          .name = "ada",
                                          .does = {"haul", "dig"},
                                          .ticks_per_tile = 2,
                                          .carry = 2,
                                          .ranks = {1, 0},
                                          .skills = {{"dig", 3}},
                                          .zone = "all",
                                          .range = 9})
                             .value();
    const JobId dig = colony
                          .add(Jobs{.where = at(6, 0),
                                    .type = "dig",
                                    .work = 40,
                                    .priority = 2,
                                    .needs = {{"wood", 3}},
                                    .becomes = nav::ground})
                          .value();
    JobView job = colony.job(dig).value();
    EXPECT_EQ(std::tie(job.reason, job.missing), std::tuple(jobs::Reason::missing_input, "log"));
    EXPECT_EQ(text_of(job.needs), "3 wood;");
    const StackId logs = colony.add(Items{at(2, 0), "log", 5}).value();

    world.run_to(7);
    WorkerView worker = colony.worker("ada").value();
    EXPECT_EQ(std::tie(worker.id, worker.task, worker.job, worker.job_type),
              std::tuple(ada, Task::job, dig, "dig"));
    EXPECT_EQ(text_of(worker.cargo), "2 log;");
    EXPECT_EQ(worker.facing, (Position{1, 0}));
    EXPECT_EQ(worker.path.back(), (Position{5, 0}));
    EXPECT_EQ(worker.does, (std::vector<std::string>{"dig", "haul"}));
    EXPECT_EQ(std::tie(worker.zone, worker.range, worker.carry, worker.skills.at(0).level),
              std::tuple("all", 9, 2, 3));
    const StackView stack = colony.stack(logs).value();
    EXPECT_EQ(std::tie(stack.quantity, stack.claimed, stack.claimed_by),
              std::tuple(3, 1, std::vector{ada}));
    EXPECT_EQ(colony.stock("wood").value(), (StockCount{.total = 5, .in_use = 2}));

    world.run_to(14);
    EXPECT_EQ(text_of(colony.job(dig).value().delivered), "2 log;");
    EXPECT_EQ(colony.worker(ada).value().facing, (Position{-1, 0}));
    world.run_to(40);
    job = colony.job(dig).value();
    worker = colony.worker(ada).value();
    EXPECT_EQ(std::tie(job.reason, job.workers, job.priority),
              std::tuple(jobs::Reason::taken, std::vector{ada}, 2));
    EXPECT_EQ(worker.activity, Activity::working);
    EXPECT_GT(job.progress, 0);
    EXPECT_EQ(worker.progress, job.progress);
    EXPECT_EQ(worker.until, 40 + job.work - job.progress);
    EXPECT_EQ(colony.explain("#1").value().size(), 2U);
    EXPECT_EQ(colony.explain(ada).value().job_id, dig);
}

TEST(Queries, TellWhatAStockpileHolds) {
    Colony colony =
        make_colony(PlainMap::of({"..."}), {.kinds = {{"log", {"wood"}}, {"plank", {"wood"}}}});
    const StackId logs = colony.add(Items{at(0, 0), "log", 4, true}).value();
    const StackId ore = colony.add(Items{at(1, 0), "ore", 2}).value();
    const StockpileId shed =
        colony.add(Stockpile{{.area = Rectangle{0, 0, 2, 1}}, {"wood", "log"}, 7, 3}).value();
    const StockpileView view = colony.stockpile(shed).value();
    EXPECT_EQ(view.accepts, (std::vector<std::string>{"log", "plank"}));
    EXPECT_EQ(std::tuple(view.capacity, view.priority, text_of(view.contents)),
              std::tuple(7, 3, "4 log;"));
    EXPECT_EQ(colony.stack(logs).value().stockpile, shed);
    EXPECT_EQ(colony.stack(ore).value().stockpile, 0U);
    EXPECT_EQ(colony.stock("wood").value(), (StockCount{4, 4, 4, 0}));
    EXPECT_EQ(colony.explain(shed).value().sentence, "It holds 4 of at most 14 units.");
    EXPECT_EQ(colony.nearest_stockpile({.to = {2, 0}, .matching = "plank"}), shed);
    EXPECT_EQ(colony.nearest_stockpile({.to = {2, 0}, .matching = "ore"}), 0U);
    colony.apply(Danger{at(2, 0), 1}).value();
    const TileView tile = colony.tile({1, 0}).value();
    EXPECT_EQ(std::tie(tile.stacks, tile.stockpile, tile.in_danger),
              std::tuple(std::vector{ore}, shed, true));
    EXPECT_TRUE(fails_with(colony.stock("wod"), "did you mean 'wood'?"));
    EXPECT_TRUE(fails_with(colony.tile({3, 0}), "off the map"));
}

using Things = std::vector<std::pair<std::uint64_t, Position>>;

std::int64_t plain_distance(Position a, Position b) {
    const Position d = a - b;
    return std::int64_t{d.x} * d.x + std::int64_t{d.y} * d.y + std::int64_t{d.z} * d.z;
}

/// Compares the queries for one sort of thing with a scan of `all`.
template <class Id>
void compare_with_scan(const Things& all, nav::Size map, Random& random, auto in, auto nearest) {
    const auto anywhere = [&] {
        return Position{pick(random, -20, map.width + 20), pick(random, -20, map.height + 20),
                        pick(random, 0, map.levels - 1)};
    };
    const Position centre = anywhere();
    const Box box{centre,
                  centre + Position{pick(random, 0, 40), pick(random, 0, 40), pick(random, 0, 2)}};
    const int radius = pick(random, 0, 40);
    const bool is_picky = chance(random, 50);
    std::set<std::uint64_t> in_box;
    std::set<std::uint64_t> in_circle;
    std::pair<std::int64_t, std::uint64_t> best{is_picky ? radius * radius + 1 : INT64_MAX, 0};
    for (const auto& [id, at] : all) {
        if (box.contains(at)) in_box.insert(id);
        if (at.z == centre.z && plain_distance(at, centre) <= std::int64_t{radius} * radius)
            in_circle.insert(id);
        if (!is_picky || id % 3 == 0) best = std::min(best, {plain_distance(at, centre), id});
    }
    EXPECT_TRUE(std::ranges::equal(in(box), in_box, {}, &Id::value));
    EXPECT_TRUE(std::ranges::equal(in(Circle{centre, radius}), in_circle, {}, &Id::value));
    NearestQuery<Id> query{centre};
    if (is_picky)
        query = {.to = centre, .within = radius, .accept = [](Id id) { return id % 3 == 0; }};
    EXPECT_EQ(nearest(query), best.second);
}

void compare_places(const Colony& colony, Random& random) {
    const Snapshot snapshot = colony.snapshot();
    const bool filters = chance(random, 50);
    const auto matching = [&](std::string_view name) { return filters ? name : ""; };
    Things workers;
    Things jobs;
    Things stacks;
    Things stockpiles;
    for (const Snapshot::Worker& x : snapshot.workers) {
        if (!filters || std::ranges::count(colony.worker(x.id).value().does, "mine") != 0)
            workers.emplace_back(x.id, x.at);
    }
    for (const Snapshot::Job& x : snapshot.jobs) {
        if (!filters || snapshot.job_types[x.type] == "craft") jobs.emplace_back(x.id, x.at);
    }
    for (const Snapshot::Stack& x : snapshot.stacks) {
        if (!filters || x.kind < 2) stacks.emplace_back(x.id, x.at);
    }
    for (const Snapshot::StockpileTile& x : snapshot.stockpile_tiles) {
        if (!filters || colony.stockpile(x.id).value().accepts.empty())
            stockpiles.emplace_back(x.id, x.at);
    }
    const auto compare = [&]<class Id>(const Things& all, std::string_view name, auto in,
                                       Id (Colony::*nearest)(const NearestQuery<Id>&) const) {
        compare_with_scan<Id>(
            all, snapshot.size, random,
            [&](const Shape& shape) { return (colony.*in)(shape, matching(name)); },
            [&](NearestQuery<Id> query) {
                return query.matching = matching(name), (colony.*nearest)(query);
            });
    };
    compare(workers, "mine", &Colony::workers_in, &Colony::nearest_worker);
    compare(jobs, "craft", &Colony::jobs_in, &Colony::nearest_job);
    compare(stacks, "stuff", &Colony::stacks_in, &Colony::nearest_stack);
    compare(stockpiles, "gem", &Colony::stockpiles_in, &Colony::nearest_stockpile);
}

TEST(Queries, ByPlaceFindWhatAScanDoes) {
    for (std::uint64_t seed = 0; seed < seeds(20) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Colony colony = make_colony(map_for(seed, random, 70), busy_options(seed));
        make_busy(colony, random, 3, true);
        while (colony.now() < 120) {
            colony.tick();
            if (colony.now() % 4 == 0) compare_places(colony, random);
        }
    }
}

TEST(Queries, TakeAnyShapeAndAnyName) {
    Colony colony = make_colony(PlainMap::of({"..."}));
    const WorkerId worker = colony.add(Workers{}).value();
    constexpr Position lowest{INT32_MIN, INT32_MIN, INT32_MIN};
    constexpr Position highest{INT32_MAX, INT32_MAX, INT32_MAX};
    EXPECT_EQ(colony.workers_in(Box{lowest, highest}).size(), 1U);
    EXPECT_EQ(colony.workers_in(Circle{{}, INT32_MAX}).size(), 1U);
    EXPECT_EQ(colony.workers_in(Box{highest, lowest}).size(), 1U);
    EXPECT_TRUE(colony.workers_in(Circle{.radius = -9}).empty());
    EXPECT_TRUE(colony.workers_in(Box{highest, highest}).empty());
    EXPECT_TRUE(colony.workers_in(Circle{{1, 0}, -2}).empty());
    EXPECT_TRUE(colony.workers_in(Circle{{INT32_MIN, 0}, 1 << 30}).empty());
    EXPECT_TRUE(colony.workers_in(Box{lowest, highest}, "nothing").empty());
    EXPECT_EQ(colony.nearest_worker({lowest}), worker);
    EXPECT_EQ(colony.nearest_worker({.within = -5}), 0U);
    EXPECT_EQ(colony.kind_name(0), "");
    EXPECT_EQ(colony.job_type_name(0), "haul");
    EXPECT_EQ(colony.job_type_name(1), "");
}

}  // namespace
}  // namespace throng::colony
