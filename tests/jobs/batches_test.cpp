// The board's batch calls, against the single calls and on one thread against several.
#include <algorithm>
#include <map>
#include <set>
#include <thread>
#include <tuple>

#include "support/checks.hpp"
#include "throng/jobs/board.hpp"
#include "throng/nav/grid.hpp"
#include "throng/tasks/scheduler.hpp"

namespace throng::jobs {
namespace {

constexpr JobType craft{0};
constexpr Kind ore{0};
constexpr Kind wood{1};
constexpr std::array one_ore{Need{ore}};
constexpr nav::Size wide{640, 256};
/// A wall runs down the map through this tile, which is its only gap.
constexpr Position gate{300, 100};

/// Counts the loops that it shares out among threads.
struct CountingExecutor final : Executor {
    explicit CountingExecutor(unsigned threads) : scheduler({.threads = threads}) {}

    [[nodiscard]] unsigned concurrency() const override { return scheduler.concurrency(); }
    void run(unsigned lanes, FunctionRef<void(unsigned)> work) override {
        if (lanes > 1) ++shared_loops;
        scheduler.run(lanes, work);
    }

    Scheduler scheduler;
    int shared_loops = 0;
};

nav::Grid walled_grid() {
    std::vector<nav::Tile> tiles(static_cast<std::size_t>(wide.tiles()));
    for (int y = 0; y < wide.height; ++y) {
        if (y != gate.y) tiles[wide.index_of({gate.x, y})] = nav::wall;
    }
    return nav::Grid::create({wide, tiles}).value();
}

UserData user_data_of(std::size_t deposit) {
    return {deposit, 7};
}

/// Returns all of a view but its `index`, which may differ between equal boards.
auto facts_of(const StackView& stack) {
    return std::tuple(stack.id, stack.at, stack.kind, stack.forbidden, stack.fixed, stack.is_stored,
                      stack.quantity, stack.user);
}

/// Each id has a tile of its own, and neighbouring ids lie in clusters of eight.
Position place_of(std::uint64_t id) {
    const auto cluster = static_cast<int>(id / 8 * 37 % 640);
    const auto member = static_cast<int>(id % 8);
    return {cluster % 40 * 16 + member, cluster / 40 * 16 + member % 3};
}

std::vector<JobCopy> job_copies(std::uint64_t first, std::size_t count) {
    std::vector<JobCopy> copies;
    copies.reserve(count);
    for (std::uint64_t id = first; id < first + count; ++id) {
        copies.push_back({JobId{id}, place_of(id * 5) + Position{1, 6}});
    }
    return copies;
}

/// Many go to the same stack, and a few of those are of the wrong kind or on the wrong tile.
std::vector<Deposit> random_deposits(Random& random, std::size_t count) {
    std::vector<Deposit> deposits(count);
    for (Deposit& deposit : deposits) {
        const std::uint64_t id = random.below(1200);
        deposit = {StackId{id},  place_of(id), (id % 3 == 0) != chance(random, 3) ? wood : ore,
                   id % 17 == 0, id % 19 == 0, pick(random, 1, 3)};
        if (chance(random, 3)) deposit.at.y += 4;
    }
    return deposits;
}

class Batches : public testing::Test {
public:
    void TearDown() override { expect_same_boards(); }

    void start(std::uint32_t gather) {
        single = Board({.areas = &grid, .gather = gather});
        serial = Board({.areas = &grid, .gather = gather});
        parallel = Board({.executor = &executor, .areas = &grid, .gather = gather});
    }
    std::array<Board*, 3> boards() { return {&single, &serial, &parallel}; }

    void expect_same_boards() {
        for (const Board* board : boards()) EXPECT_TRUE(succeeds(board->audit()));
        EXPECT_EQ(parallel.hash(), serial.hash());
        if (follows_single_calls) {
            EXPECT_EQ(serial.hash(), single.hash());
        }
    }

    /// Adds workers, jobs that need ore, loose stacks and sites all over the map.
    void populate() {
        static constexpr std::array does{craft, JobType::haul};
        for (Board* board : boards()) {
            for (std::uint64_t id = 0; id < 400; ++id) {
                const Position at = place_of(id * 6) + Position{0, 9};
                board->set_worker(WorkerId{id}, {at, std::span(does).subspan(id % 2)}).value();
                board->request_work(WorkerId{id}, at).value();
                board->set_site(SiteId{id}, {place_of(id * 6) + Position{0, 11}}).value();
            }
            for (std::uint64_t id = 0; id < 2400; ++id) {
                board->set_stack(StackId{id}, {place_of(id), id % 3 == 0 ? wood : ore, 2}).value();
            }
            board->post_all({.type = craft, .needs = one_ore}, job_copies(0, 400)).value();
        }
    }

    /// Returns the first steps, which every board must agree on.
    std::vector<Step> step() {
        const std::span<const Step> begun = serial.step();
        EXPECT_TRUE(std::ranges::equal(parallel.step(), begun));
        if (follows_single_calls) {
            EXPECT_TRUE(std::ranges::equal(single.step(), begun));
        }
        expect_same_boards();
        return {begun.begin(), begun.end()};
    }

    Deposited deposit_singly(const Deposit& deposit, std::size_t index) {
        const std::optional<StackView> old = single.stack(deposit.stack);
        if (old && (old->at != deposit.at || old->kind != deposit.kind)) return {};
        const auto site = sites.find(deposit.at);
        const bool is_in_site = site != sites.end() && !deposit.fixed;
        single
            .set_stack(deposit.stack,
                       {deposit.at, deposit.kind, deposit.quantity + (old ? old->quantity : 0),
                        is_in_site ? std::optional(site->second) : std::nullopt, deposit.forbidden,
                        deposit.fixed, old ? old->user : user_data_of(index)})
            .value();
        return {true, !old, single.stack(deposit.stack).value_or(StackView{})};
    }

    void report_singly(const StepReport& report, const Step& done, const Reported& batched) {
        const Progress progress = single.report(report.ticket);
        EXPECT_EQ(batched.progress.accepted, progress.accepted);
        EXPECT_EQ(batched.progress.next, progress.next);
        if (done.action == Action::fetch) {
            EXPECT_EQ(batched.stack.id, done.stack);
            EXPECT_EQ(batched.stack.quantity, single.holding(done.stack).quantity);
        }
        if (!progress.next && report.then_asks_from) {
            single.request_work(done.worker, *report.then_asks_from).value();
        }
    }

    /// Reports the steps on every board, and returns those that come next.
    std::vector<Step> report_all(const std::vector<Step>& steps) {
        std::vector<StepReport> reports;
        reports.reserve(steps.size());
        for (const Step& done : steps) {
            const bool asks = static_cast<std::uint64_t>(done.worker) % 5 != 0;
            reports.push_back({done.ticket, done.at, asks ? std::optional(done.at) : std::nullopt});
        }
        std::vector<Reported> results(reports.size());
        std::vector<Reported> threaded(reports.size());
        serial.report_all(reports, results);
        parallel.report_all(reports, threaded);
        std::vector<Step> next;
        for (std::size_t i = 0; i < reports.size(); ++i) {
            const std::optional<Step>& after = results[i].progress.next;
            EXPECT_TRUE(results[i].progress.accepted);
            EXPECT_EQ(threaded[i].progress.next, after);
            EXPECT_EQ(facts_of(threaded[i].stack), facts_of(results[i].stack));
            if (follows_single_calls) report_singly(reports[i], steps[i], results[i]);
            if (after) next.push_back(*after);
        }
        expect_same_boards();
        return next;
    }

    void follow_changes(std::vector<Step>& steps) {
        while (const std::optional<Change> change = serial.take_change()) {
            EXPECT_EQ(parallel.take_change().value_or(Change{}).step, change->step);
            if (follows_single_calls) {
                EXPECT_EQ(single.take_change().value_or(Change{}).step, change->step);
            }
            std::erase_if(steps, [&](const Step& step) { return step.worker == change->worker; });
            if (change->step) steps.push_back(*change->step);
        }
    }

    /// Plays some rounds in which every step is done at once, and returns all that were.
    std::vector<Step> play() {
        std::vector<Step> done;
        std::vector<Step> steps;
        for (int round = 0; round < 5; ++round) {
            std::ranges::copy(step(), std::back_inserter(steps));
            follow_changes(steps);
            std::ranges::copy(steps, std::back_inserter(done));
            executor.shared_loops = 0;
            steps = report_all(steps);
            EXPECT_GT(executor.shared_loops, 0);
        }
        return done;
    }

    /// Tells `single` box by box, and the others at once.
    void edit_map(std::span<const nav::TileEdit> edits) {
        for (const Box& box : grid.set_all(edits).value()) single.map_changed(box);
        serial.map_changed(grid.last_change());
        parallel.map_changed(grid.last_change());
        expect_same_boards();
    }

    nav::Grid grid = walled_grid();
    CountingExecutor executor{4};
    Board single{{.areas = &grid}};  ///< Gets the single calls.
    Board serial{{.areas = &grid}};
    Board parallel{{.executor = &executor, .areas = &grid}};
    bool follows_single_calls = true;
    std::map<Position, SiteId> sites;
};

TEST_F(Batches, PostAllIsAsManyPosts) {
    populate();
    const std::array leader{JobId{0}};
    std::uint64_t first = 1000;
    for (Job job :
         {Job{.type = craft, .priority = 2}, Job{.type = craft, .beside = true},
          Job{.type = craft, .priority = 3, .needs = one_ore}, Job{.type = craft, .after = leader},
          Job{.type = craft, .priority = 4, .min_workers = 2}}) {
        const std::vector<JobCopy> copies = job_copies(first += 300, 300);
        executor.shared_loops = 0;
        ASSERT_TRUE(succeeds(serial.post_all(job, copies)));
        ASSERT_TRUE(succeeds(parallel.post_all(job, copies)));
        EXPECT_TRUE(executor.shared_loops > 0 || !job.after.empty());
        for (const JobCopy& copy : copies) {
            job.at = copy.at;
            single.post(copy.id, job).value();
        }
        expect_same_boards();
    }
    EXPECT_GT(step().size(), 300U);
}

TEST_F(Batches, PostAllPostsNoneIfOneIsRefused) {
    populate();
    const std::vector<JobCopy> good = job_copies(1000, 500);
    for (Board* board : {&serial, &parallel}) {
        for (const JobCopy bad : {JobCopy{JobId{7}, {1, 1}}, JobCopy{JobId{1003}, {1, 1}},
                                  JobCopy{JobId{5000}, {max_coordinate + 1, 0}}}) {
            std::vector<JobCopy> copies = good;
            copies[400] = bad;
            EXPECT_FALSE(board->post_all({.type = craft}, copies));
        }
        EXPECT_FALSE(board->post_all({.type = JobType::haul}, good));
        EXPECT_FALSE(board->post_all({.type = craft, .needs = std::array{Need{ore, 0}}}, good));
        EXPECT_TRUE(succeeds(board->post_all({.type = craft}, {})));
        EXPECT_FALSE(board->status(good[0].id));
    }
    expect_same_boards();
    for (Board* board : boards()) EXPECT_TRUE(succeeds(board->post_all({.type = craft}, good)));
    EXPECT_GT(step().size(), 300U);
}

TEST_F(Batches, AddItemsIsAsManyCallsOfSetStack) {
    for (std::uint64_t id = 0; id < 1200; id += 5) {
        sites[place_of(id)] = SiteId{id};
        for (Board* board : boards()) {
            board->set_site(SiteId{id}, {place_of(id), std::array{ore}}).value();
        }
    }
    Random random(1);
    for (int round = 0; round < 3; ++round) {
        const std::vector<Deposit> deposits = random_deposits(random, 900);
        std::vector<Deposited> results(deposits.size());
        std::vector<Deposited> threaded(deposits.size());
        std::vector<std::size_t> asked;
        const auto user_of = [&, caller = std::this_thread::get_id()](std::size_t i) {
            EXPECT_EQ(std::this_thread::get_id(), caller);
            asked.push_back(i);
            return user_data_of(i);
        };
        ASSERT_TRUE(succeeds(serial.add_items(deposits, results, user_of)));
        asked.clear();
        ASSERT_TRUE(succeeds(parallel.add_items(deposits, threaded, user_of)));

        std::vector<std::size_t> made;
        const auto outcome = [](const Deposited& result) {
            return std::tuple(result.accepted, result.is_new,
                              facts_of(result.accepted ? result.stack : StackView{}));
        };
        for (std::size_t i = 0; i < deposits.size(); ++i) {
            const Deposited expected = deposit_singly(deposits[i], i);
            ASSERT_EQ(outcome(results[i]), outcome(expected)) << i;
            ASSERT_EQ(outcome(threaded[i]), outcome(expected)) << i;
            if (expected.is_new) made.push_back(i);
        }
        EXPECT_EQ(asked, made);
        EXPECT_GT(std::ranges::count(results, false, &Deposited::accepted), 0);
        expect_same_boards();
    }
    EXPECT_GT(executor.shared_loops, 0);
}

TEST_F(Batches, AddItemsAddsNothingIfOneIsOutOfRangeAndOverfillsNoStack) {
    Random random(2);
    const std::vector<Deposit> good = random_deposits(random, 500);
    const auto user_of = [](std::size_t i) { return user_data_of(i); };
    std::vector<Deposited> results(good.size());
    for (Board* board : boards()) board->set_stack(StackId{}, {{}, ore, max_units - 1}).value();
    for (Board* board : {&serial, &parallel}) {
        for (const Deposit bad : {Deposit{.quantity = 0}, Deposit{.quantity = max_units + 1},
                                  Deposit{.at = {0, -max_coordinate - 1}}}) {
            std::vector<Deposit> deposits = good;
            deposits.back() = bad;
            EXPECT_FALSE(board->add_items(deposits, results, user_of));
        }
        const std::array too_many{Deposit{.kind = ore, .quantity = 2}};
        EXPECT_TRUE(succeeds(board->add_items(too_many, std::span(results).first(1), user_of)));
        EXPECT_FALSE(results[0].accepted);
        EXPECT_EQ(board->stack_count(), 1U);
    }
}

TEST_F(Batches, WithoutGatheringReportAllIsAsManyReports) {
    start(0);
    populate();
    const std::vector<Step> done = play();
    for (const Action action : {Action::fetch, Action::work, Action::store}) {
        EXPECT_GT(std::ranges::count(done, action, &Step::action), 150);
    }
}

TEST_F(Batches, HaulersGatherTheSameStacksOnAnyNumberOfThreads) {
    follows_single_calls = false;
    populate();
    EXPECT_GT(std::ranges::count(play(), true, &Step::optional), 200);
}

TEST_F(Batches, VariantsOwnersAndKitsAreAlikeOnAnyNumberOfThreads) {
    static constexpr std::array does{craft, JobType::haul};
    static constexpr std::array kit{Amount{ore, 2}};
    follows_single_calls = false;
    for (Board* board : boards()) {
        board->set_kind(wood, {.weight = 2}).value();
        for (std::uint8_t i = 0; i < 6; ++i) {
            const Traits traits{static_cast<Owner>(i % 3), i, 0, -i};
            board->set_kind(static_cast<Kind>(2 + i), {i < 3 ? ore : wood, traits}).value();
        }
    }
    populate();
    for (Board* board : boards()) {
        for (std::uint64_t id = 0; id < 400; ++id) {
            const Position at = place_of(id * 6) + Position{0, 9};
            board
                ->set_worker(WorkerId{id}, {.at = at,
                                            .does = std::span(does).subspan(id % 2),
                                            .owner = static_cast<Owner>(id % 3),
                                            .kit = std::span(kit).first(id % 8 == 0 ? 1 : 0)})
                .value();
            board
                ->set_site(
                    SiteId{id},
                    {.at = at + Position{0, 2}, .filter = {.max_age = 6}, .mixed = id % 2 == 0})
                .value();
        }
        for (std::uint64_t id = 0; id < 2400; ++id)
            board->set_stack(StackId{id}, {place_of(id), static_cast<Kind>(id % 8), 2}).value();
    }
    const std::vector<Step> done = play();
    EXPECT_GT(std::ranges::count(done, true, &Step::optional), 100);
    EXPECT_GT(std::ranges::count(done, true, &Step::from_kit), 20);
}

TEST_F(Batches, ReportAllRefusesStaleTicketsAndChangesNothing) {
    start(0);
    populate();
    const std::vector<Step> first = step();
    ASSERT_GT(report_all(first).size(), 300U);
    std::vector<StepReport> reports(1);  // With a null ticket.
    for (const Step& done : first) reports.push_back({done.ticket, done.at, done.at});
    for (Board* board : {&serial, &parallel}) {
        std::vector<Reported> results(reports.size(), {{true, Step{}}});
        board->report_all(reports, results);
        EXPECT_TRUE(std::ranges::none_of(results, [](const Reported& result) {
            return result.progress.accepted || result.progress.next;
        }));
    }
}

TEST_F(Batches, AMapChangeIsAsItsBoxesOneByOne) {
    populate();
    const auto ore_in_reach = [&] { return parallel.available(WorkerId{0}, {0, 15}, ore); };
    const Units all = ore_in_reach();
    edit_map(std::array{nav::TileEdit{gate, nav::wall}});
    EXPECT_LT(ore_in_reach(), all * 2 / 3);
    edit_map(std::array{nav::TileEdit{gate, nav::ground}});
    EXPECT_EQ(ore_in_reach(), all);

    std::vector<nav::TileEdit> edits{{gate, nav::wall}};
    for (std::uint64_t id = 1; id < 2400; id += 5) edits.push_back({place_of(id), nav::wall});
    executor.shared_loops = 0;
    edit_map(edits);
    EXPECT_GT(executor.shared_loops, 0);
    EXPECT_GT(step().size(), 300U);
    for (nav::TileEdit& edit : edits) edit.tile = nav::ground;
    edit_map(edits);
    step();
}

using Found = std::multiset<std::pair<std::uint64_t, Position>>;

Found within(const Found& all, const Box& box) {
    Found some = all;
    std::erase_if(some, [&](const auto& thing) { return !box.contains(thing.second); });
    return some;
}

/// Returns the jobs, the stacks and the sites in a box.
std::array<Found, 3> things_in(const Board& board, const Box& box) {
    std::array<Found, 3> found;
    board.for_each_job_in(
        box, [&](JobId id, Position at) { found[0].emplace(static_cast<std::uint64_t>(id), at); });
    board.for_each_stack_in(box, [&](const StackView& stack) {
        found[1].emplace(static_cast<std::uint64_t>(stack.id), stack.at);
        EXPECT_EQ(facts_of(stack), facts_of(board.stack(stack.id).value_or(StackView{})));
    });
    board.for_each_site_in(
        box, [&](SiteId id, Position at) { found[2].emplace(static_cast<std::uint64_t>(id), at); });
    return found;
}

TEST_F(Batches, SeveralThreadsFindByPlaceWhatAFullScanFinds) {
    populate();
    std::array<Found, 3> all;
    for (const JobCopy& copy : job_copies(0, 400)) {
        all[0].emplace(static_cast<std::uint64_t>(copy.id), copy.at);
    }
    for (std::uint64_t id = 0; id < 2400; ++id) all[1].emplace(id, place_of(id));
    for (std::uint64_t id = 0; id < 400; ++id)
        all[2].emplace(id, place_of(id * 6) + Position{0, 11});
    // What is claimed, held, on a wall or off the map is still there.
    step();
    for (Board* board : boards()) {
        board->hold(JobId{3}, true).value();
        board->post(JobId{900}, {craft, {gate.x, 3}}).value();
        board->set_stack(StackId{9000}, {{-20, -3}, ore}).value();
    }
    all[0].emplace(900, Position{gate.x, 3});
    all[1].emplace(9000, Position{-20, -3});
    constexpr Position far{INT32_MAX, INT32_MAX, INT32_MAX};
    EXPECT_EQ(things_in(parallel, {Position{} - far, far}), all);

    const auto ask = [&](std::uint64_t seed) {
        Random random(seed);
        for (int i = 0; i < 12; ++i) {
            const Position corner{pick(random, -40, wide.width), pick(random, -40, wide.height)};
            const Box box{corner, corner + Position{pick(random, 0, 150), pick(random, 0, 150)}};
            EXPECT_EQ(things_in(parallel, box),
                      (std::array{within(all[0], box), within(all[1], box), within(all[2], box)}));
            const Position job = any_of(random, all[0]).second;
            EXPECT_TRUE(parallel.has_job_at(job));
            EXPECT_FALSE(parallel.has_job_at(job + Position{0, 0, 1}));
            EXPECT_EQ(parallel.has_job_at(corner), !within(all[0], {corner, corner}).empty());
        }
    };
    const std::jthread first(ask, 1);
    const std::jthread second(ask, 2);
    ask(3);
}

TEST(AddingWorkers, IsAsAddingEachAndARefusalChangesNothing) {
    constexpr std::array crafting{craft};
    const nav::Grid grid = walled_grid();
    CountingExecutor executor(3);
    Board singly({.areas = &grid});
    Board batched({.executor = &executor, .areas = &grid});
    std::vector<WorkerCopy> copies;
    for (int i = 0; i < 900; ++i) {
        copies.push_back({WorkerId{static_cast<std::uint64_t>(7 * i)}, {i % 299, i % 251}});
        singly.set_worker(copies.back().id, {.at = copies.back().at, .does = crafting}).value();
        singly.request_work(copies.back().id, copies.back().at).value();
    }
    batched.add_workers({.does = crafting}, copies, true).value();
    EXPECT_TRUE(batched.save() == singly.save());

    const std::array taken{WorkerCopy{WorkerId{1}}, WorkerCopy{WorkerId{14}}};
    const std::array twice{WorkerCopy{WorkerId{1}}, WorkerCopy{WorkerId{1}}};
    EXPECT_TRUE(fails_with(batched.add_workers({}, taken), "worker 14 is already on the board"));
    EXPECT_TRUE(fails_with(batched.add_workers({}, twice), "worker 1 is already on the board"));
    EXPECT_TRUE(batched.save() == singly.save());
    EXPECT_TRUE(succeeds(batched.audit()));
}

}  // namespace
}  // namespace throng::jobs
