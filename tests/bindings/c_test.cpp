// The C API, used rightly.
#include <cstddef>
#include <cstdlib>
#include <thread>

#include "c_support.hpp"
#include "throng/colony/colony.hpp"

namespace {

throng_query trip(int from_x, int to_x) {
    throng_query query{};
    query.from.x = from_x;
    query.to.x = to_x;
    return query;
}

TEST(C, PathsPursuitsAndFlowsFollowEditsAndOutliveTheirGridsHandle) {
    OwnGrid grid(10, 1);
    Own<throng_pathfinder> finder;
    Own<throng_pursuit> pursuit;
    Own<throng_flow_field> field;
    OK(throng_pathfinder_create(grid, nullptr, finder.out()));
    OK(throng_pursuit_create(grid, nullptr, pursuit.out()));
    OK(throng_flow_field_create(grid, field.out()));
    grid.set({6, 0, 0}, 0);
    const void* bytes = nullptr;
    size_t size = 0;
    OK(throng_grid_save(grid, &bytes, &size));
    const std::string saved(static_cast<const char*>(bytes), size);
    OK(throng_grid_load(saved.data(), saved.size(), grid.out()));
    const std::vector<throng_position> ends{{0, 0, 0}, {9, 0, 0}};
    std::vector<std::uint32_t> areas(2);
    OK(throng_grid_areas(grid, 0, ends.data(), 2, areas.data()));
    EXPECT_NE(areas[0], areas[1]);

    std::vector queries{trip(0, 4), trip(0, 9)};
    queries[1].closest = 1;
    const throng_path* paths = nullptr;
    OK(throng_pathfinder_find(finder, queries.data(), 2, &paths));
    EXPECT_EQ(std::tuple(paths[0].reached, paths[0].count, paths[0].length),
              std::tuple(1U, 5U, 4.0));
    EXPECT_EQ(std::pair(paths[1].reached, paths[1].tiles[paths[1].count - 1].x), std::pair(0U, 5));
    std::vector<throng_chase> chases(2);
    OK(throng_pursuit_step(pursuit, queries.data(), 2, chases.data()));
    EXPECT_EQ(std::pair(chases[0].state, chases[0].next.x), std::pair(int{THRONG_CLOSING}, 1));
    EXPECT_EQ(chases[1].state, THRONG_CUT_OFF);
    std::vector<throng_position> next(2);
    OK(throng_flow_field_build(field, 0, &queries[0].to, 1, 0));
    OK(throng_flow_field_next(field, ends.data(), 2, next.data()));
    EXPECT_EQ(std::pair(next[0].x, next[1].x), std::pair(1, 9));
    queries[1].to.x = 10;
    EXPECT_TRUE(refused(throng_pathfinder_find(finder, queries.data(), 2, &paths),
                        THRONG_INVALID_ARGUMENT, "element 1: "));
}

TEST(C, APathServiceHearsOfEdits) {
    const OwnGrid grid(10, 1);
    Own<throng_path_service> service;
    auto options = defaults<throng_path_service_options>();
    options.grid = grid;
    OK(throng_path_service_create(&options, service.out()));
    const throng_query query = trip(0, 9);
    std::uint64_t ticket = 0;
    OK(throng_path_service_request(service, &query, 1, 0, &ticket));
    const throng_path_event* events = nullptr;
    size_t count = 0;
    for (const std::uint32_t tiles : {10, 0}) {
        OK(throng_path_service_step(service, &events, &count));
        ASSERT_EQ(count, 1U);
        EXPECT_EQ(std::pair(events->ticket, events->path.count), std::pair(ticket, tiles));
        grid.set({5, 0, 0}, 0);
    }
}

TEST(C, ABoardWaitsForItsGridAndGoesOnThroughASave) {
    const OwnGrid grid(10, 1);
    grid.set({5, 0, 0}, 0);
    auto options = defaults<throng_board_options>();
    options.grid = grid;
    Own<throng_board> board;
    OK(throng_board_create(&options, board.out()));
    const std::uint16_t smith = 3;
    throng_worker worker{};
    worker.id = 7, worker.does = &smith, worker.type_count = 1;
    const throng_stack bars{20, 0, 3, {2, 0, 0}, 1, 0, 0, 0};
    const throng_need need{2, nullptr, 0, 1, 0, 0};
    throng_job job{};
    job.id = 30, job.type = smith, job.at.x = 9, job.needs = &need, job.need_count = 1;
    OK(throng_board_set_workers(board, &worker, 1));
    OK(throng_board_set_stacks(board, &bars, 1));
    OK(throng_board_post(board, &job, 1));
    OK(throng_board_request_work(board, &worker.id, &worker.at, 1));
    const throng_step* steps = nullptr;
    size_t count = 0;
    OK(throng_board_step(board, &steps, &count));
    EXPECT_EQ(count, 0U);
    const char* why = nullptr;
    OK(throng_board_explain(board, THRONG_JOBS, 30, &why));
    EXPECT_NE(std::string(why).find("out of reach"), std::string::npos) << why;

    grid.set({5, 0, 0}, 1);
    OK(throng_board_step(board, &steps, &count));
    ASSERT_EQ(count, 1U);
    const throng_step fetch = *steps;
    EXPECT_EQ(std::tuple(fetch.action, fetch.stack, fetch.quantity),
              std::tuple(THRONG_FETCH, 20U, 2));
    const void* bytes = nullptr;
    OK(throng_board_save(board, &bytes, &count));
    const std::string saved(static_cast<const char*>(bytes), count);
    OK(throng_board_load(&options, saved.data(), saved.size(), board.out()));
    throng_step next{};
    OK(throng_board_report(board, &fetch.ticket, 1, &next));
    EXPECT_EQ(std::tuple(next.action, next.job, next.at.x), std::tuple(THRONG_WORK, 30U, 9));
    OK(throng_board_report(board, &fetch.ticket, 1, &next));
    EXPECT_EQ(next.is_refused, 1);
    const std::uint64_t* cancelled = nullptr;
    OK(throng_board_cancel(board, 30, &cancelled, &count));
    OK(throng_board_take_changes(board, &steps, &count));
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(std::pair(steps->worker, steps->ticket), (std::pair<uint64_t, uint64_t>(7, 0)));
    OK(throng_board_audit(board));
}

/// Returns the job that a worker at [4, 0] takes, of job 1 at [6, 0] and job 2 at [0, 3].
std::uint64_t job_chosen_with(const throng_board_options& options) {
    Own<throng_board> board;
    const std::uint16_t type = 0;
    throng_worker worker{};
    worker.does = &type, worker.type_count = 1, worker.at.x = 4;
    std::vector<throng_job> jobs(2);
    jobs[0].id = 1, jobs[0].at = {6, 0, 0};
    jobs[1].id = 2, jobs[1].at = {0, 3, 0};
    const throng_step* steps = nullptr;
    size_t count = 0;
    EXPECT_EQ(throng_board_create(&options, board.out()), THRONG_OK) << throng_last_error();
    EXPECT_EQ(throng_board_set_workers(board, &worker, 1), THRONG_OK);
    EXPECT_EQ(throng_board_post(board, jobs.data(), 2), THRONG_OK);
    EXPECT_EQ(throng_board_request_work(board, &worker.id, &worker.at, 1), THRONG_OK);
    EXPECT_EQ(throng_board_step(board, &steps, &count), THRONG_OK);
    return count == 1 ? steps->job : 0;
}

TEST(C, ABoardOnAGridChoosesByWalking) {
    const OwnGrid grid(10, 20);
    auto options = defaults<throng_board_options>();
    options.grid = grid;
    EXPECT_EQ(job_chosen_with(options), 1U);
    for (int y = 0; y < 19; ++y) grid.set({5, y, 0}, 0);
    EXPECT_EQ(job_chosen_with(options), 2U);
}

/// To cross x = 5 is a walk of `*crossing`.
std::int64_t walk_with_crossing(void* crossing, const throng_position* from,
                                const throng_position* to, std::uint8_t /*mover*/) {
    if (from->x < 5 && to->x > 5) return *static_cast<const std::int64_t*>(crossing);
    return std::int64_t{100} * (std::abs(from->x - to->x) + std::abs(from->y - to->y));
}

TEST(C, ABoardChoosesByTheHostsDistances) {
    std::int64_t crossing = 699;
    auto options = defaults<throng_board_options>();
    options.context = &crossing;
    options.distance = walk_with_crossing;
    EXPECT_EQ(job_chosen_with(options), 1U);
    for (const std::int64_t walk : std::vector<std::int64_t>{701, -1, INT64_MAX}) {
        crossing = walk;
        EXPECT_EQ(job_chosen_with(options), 2U) << walk;
    }
    options.area_at = [](void*, const throng_position*, std::uint8_t) { return std::uint32_t{7}; };
    EXPECT_EQ(job_chosen_with(options), 2U);
    // A program that was compiled before `distance` was added passes a struct that ends there.
    options.struct_size = offsetof(throng_board_options, distance);
    EXPECT_EQ(job_chosen_with(options), 1U);
}

TEST(C, ABoardRefusesDistancesBesideAGridAndASetReservedMember) {
    const OwnGrid grid(10, 1);
    Own<throng_board> board;
    auto options = defaults<throng_board_options>();
    options.grid = grid;
    options.distance = walk_with_crossing;
    EXPECT_TRUE(refused(throng_board_create(&options, board.out()), THRONG_INVALID_ARGUMENT,
                        "'grid' or 'distance'"));
    options.distance = nullptr;
    options.rules_off = 1U << 31U;
    EXPECT_TRUE(refused(throng_board_create(&options, board.out()), THRONG_INVALID_ARGUMENT,
                        "'rules_off'"));
}

/// It also leaves out a lane, and runs one twice.
void run_carelessly(void* calls, std::uint32_t lanes, throng_work work, void* task) {
    ++*static_cast<int*>(calls);
    std::thread other([&] { work(task, 0); });
    work(task, 0);
    work(task, lanes);
    other.join();
}

TEST(C, AColonyOnTheHostsThreadsHasTheHashOfOneInCpp) {
    using namespace throng::colony;
    Colony plain = Colony::create({.map = {.size = {64, 64}}, .seed = 5}).value();
    plain.submit(Workers{.where = {.count = 900}, .does = {"dig", "haul"}}).value();
    plain.submit(Jobs{.where = {.count = 900}, .type = "dig", .makes = {{"ore", 2}}}, {.every = 50})
        .value();

    int calls = 0;
    const throng_executor_options host{sizeof host, 3, run_carelessly, &calls};
    Own<throng_executor> executor;
    OK(throng_executor_create(&host, executor.out()));
    const OwnGrid grid(64, 64);
    const throng_field seed = THRONG_NUMBER("seed", 5);
    const throng_colony_options options{sizeof options, 0, 0, 0, executor, grid, &seed, 1, 0};
    Own<throng_colony> colony;
    OK(throng_colony_create(&options, colony.out()));
    const std::vector<throng_field> workers{THRONG_NUMBER("count", 900), THRONG_TEXT("does", "dig"),
                                            THRONG_TEXT("does", "haul")};
    std::vector<throng_field> jobs{THRONG_NUMBER("count", 900), THRONG_TEXT("type", "dig"),
                                   THRONG_AMOUNT("makes", "ore", 2), THRONG_NUMBER("evry", 50)};
    OK(throng_colony_submit(colony, "workers", workers.data(), 3));
    EXPECT_TRUE(refused(throng_colony_submit(colony, "jobs", jobs.data(), 4),
                        THRONG_INVALID_ARGUMENT, "did you mean 'every'?"));
    jobs[3].key = "every";
    OK(throng_colony_submit(colony, "jobs", jobs.data(), 4));
    for (; plain.now() < 120; plain.tick()) {
        OK(throng_colony_tick(colony));
        if (plain.now() != 60) continue;
        const void* bytes = nullptr;
        size_t size = 0;
        OK(throng_colony_save(colony, &bytes, &size));
        const std::string saved(static_cast<const char*>(bytes), size);
        OK(throng_colony_load(&options, saved.data(), size, colony.out()));
    }
    std::uint64_t hash = 0;
    OK(throng_colony_hash(colony, &hash));
    EXPECT_EQ(hash, plain.hash());
    EXPECT_GT(calls, 0);
    const throng_colonist* crowd = nullptr;
    size_t count = 0;
    OK(throng_colony_workers(colony, 0.5F, &crowd, &count));
    ASSERT_EQ(count, 900U);
    const char* name = nullptr;
    OK(throng_colony_name(colony, THRONG_JOBS, crowd->profession, &name));
    EXPECT_STREQ(name, "dig");
}

TEST(C, ThreadsThatShareHandlesGetAnAnswerOrAreToldItIsBusy) {
    const OwnGrid grid(40, 40);
    Own<throng_executor> executor;
    const throng_executor_options two{sizeof two, 2, nullptr, nullptr};
    OK(throng_executor_create(&two, executor.out()));
    throng_pathfinder* finder = nullptr;
    OK(throng_pathfinder_create(grid, executor, &finder));
    OK(throng_destroy(std::exchange(executor.handle, nullptr)));
    const auto play = [&](int who) {
        const std::vector queries(8, trip(0, 39));
        for (int round = 0; round < 300; ++round) {
            const throng_path* paths = nullptr;
            const throng_position at{20, who, 0};
            const throng_tile tile{static_cast<std::uint8_t>(round % 2), 0, 0};
            const throng_status edit = throng_grid_set_tiles(grid, &at, &tile, 1);
            const throng_status found = throng_pathfinder_find(finder, queries.data(), 8, &paths);
            EXPECT_TRUE(edit == THRONG_OK || edit == THRONG_BUSY);
            EXPECT_TRUE(found == THRONG_OK || found == THRONG_BUSY || found == THRONG_BAD_HANDLE);
            if (who == 2 && round == 250) throng_destroy(finder);
        }
    };
    const std::jthread first(play, 0);
    const std::jthread second(play, 1);
    const std::jthread third(play, 2);
}

}  // namespace
