// A colony's ids, events, queries and rows through the C API.
#include <algorithm>
#include <array>
#include <cstring>
#include <set>
#include <span>

#include "c_colony.hpp"
#include "throng/colony/colony.hpp"
#include "throng/colony/command_info.hpp"

namespace {

constexpr std::uint64_t wide_value = 0xfedc'ba98'7654'3211;

/// Ada is to make a bar of two of the five ores, and the stockpile takes bars.
void add_smithy(const OwnColony& colony) {
    colony.apply(
        "workers",
        {THRONG_TEXT("name", "ada"), THRONG_AT("at", 0, 0, 0), THRONG_TEXT("does", "smith"),
         THRONG_TEXT("does", "haul"), THRONG_AMOUNT("skills", "smith", 4),
         THRONG_NUMBER("ticks_per_tile", 2), THRONG_UINT64("user", wide_value)});
    colony.apply("items", {THRONG_AT("at", 3, 0, 0), THRONG_TEXT("kind", "ore"),
                           THRONG_NUMBER("quantity", 5), THRONG_UINT64("user", 7)});
    colony.apply(
        "jobs", {THRONG_TEXT("name", "bar"), THRONG_AT("at", 9, 0, 0), THRONG_TEXT("type", "smith"),
                 THRONG_AMOUNT("needs", "ore", 2), THRONG_AMOUNT("makes", "bar", 1),
                 THRONG_NUMBER("priority", 3), THRONG_UINT64("user", 8)});
    colony.apply("stockpiles", {THRONG_AREA("area", 9, 4, 2, 1), THRONG_TEXT("accepts", "bar"),
                                THRONG_UINT64("user", 9)});
}

throng::colony::Colony cpp_colony() {
    return throng::colony::Colony::create({.map = {.size = {16, 16}}}).value();
}

TEST(CColony, ACommandGivesItsIdsWarningsAndError) {
    const OwnColony colony;
    const throng_command_result hired =
        colony.apply("workers", {THRONG_NUMBER("count", 3), THRONG_TEXT("does", "dig")});
    EXPECT_EQ((IdList{hired.command, hired.workers.first, hired.workers.count, hired.jobs.count}),
              (IdList{0, 1, 3, 0}));
    const Fields ore{THRONG_AT("at", 2, 2, 0), THRONG_TEXT("kind", "ore")};
    for (int turn = 0; turn < 2; ++turn) {  // The second joins the stack of the first.
        const throng_command_result placed = colony.apply("items", ore);
        EXPECT_EQ(IdList(placed.stacks, placed.stacks + placed.stack_count), IdList{1});
    }
    colony.apply("edits", {THRONG_AT("at", 2, 2, 0), THRONG_TEXT("tile", "#")});
    EXPECT_STRNE(colony.apply("items", ore).warnings, "");
    colony.tick();

    const Fields stranger{THRONG_NUMBER("worker", 9), THRONG_NUMBER("ticks", 5)};
    const Fields dig{THRONG_NUMBER("count", 2), THRONG_TEXT("type", "dig")};
    std::array<std::uint64_t, 2> numbers{};
    OK(throng_colony_queue(colony, "interrupts", stranger.data(), 2, numbers.data()));
    OK(throng_colony_queue(colony, "jobs", dig.data(), 2, &numbers[1]));
    throng_command_result result{};
    EXPECT_TRUE(refused(throng_colony_result(colony, numbers[1], sizeof result, &result),
                        THRONG_NOT_FOUND, "has not run"));
    size_t ran = 0;
    OK(throng_colony_apply_commands(colony, &ran));
    EXPECT_EQ(ran, 2U);
    const auto results = colony.list(throng_colony_results);
    ASSERT_EQ(results.size(), 2U);
    EXPECT_EQ(std::pair(results[0].command, results[0].status),
              std::pair(numbers[0], int{THRONG_NOT_FOUND}));
    EXPECT_TRUE(refused(throng_colony_result(colony, numbers[0], sizeof result, &result),
                        THRONG_NOT_FOUND, results[0].error));
    EXPECT_STREQ(result.error, results[0].error);
    EXPECT_STREQ(results[1].error, "");
    EXPECT_EQ(colony.view(throng_colony_result, numbers[1]).jobs.count, 2U);
    EXPECT_EQ(colony.list(throng_colony_job_rows).size(), 2U);
    throng_totals totals{};
    OK(throng_colony_totals(colony, &totals));
    EXPECT_EQ(totals.tick, 1);
}

TEST(CColony, PackedCommandsKeepCAndCppInStep) {
    const OwnColony colony;
    throng::colony::Colony other = cpp_colony();
    const Fields hire{THRONG_TEXT("does", "dig"), THRONG_UINT64("user", wide_value)};
    const void* bytes = nullptr;
    size_t size = 0;
    std::uint64_t number = 0;
    for (const int at_once : {1, 0}) {
        OK(throng_colony_pack(colony, "workers", hire.data(), 2, at_once, &bytes, &size));
        OK(throng_colony_submit_packed(colony, bytes, size, &number));
        const auto [command, schedule] =
            throng::colony::unpack({static_cast<const char*>(bytes), size}).value();
        EXPECT_EQ(other.submit(command, schedule).value(), number);
        EXPECT_EQ(other.totals().workers, 1);
        EXPECT_EQ(colony.hash(), other.hash());
    }
    EXPECT_EQ(other.worker(1).value().user, wide_value);
    EXPECT_NE(throng_colony_submit_packed(colony, bytes, size - 1, &number), THRONG_OK);
    EXPECT_TRUE(refused(throng_colony_pack(colony, "workers", hire.data(), 2, 2, &bytes, &size),
                        THRONG_INVALID_ARGUMENT, "0 or 1"));
}

TEST(CColony, AnInnerListOfDoesGivesTheRanksThatAFileGets) {
    using throng::colony::Data;
    const Data equals{Data::List{{"cook"}, {"sew"}}};
    const Data record{Data::Table{{"does", {Data::List{equals, {"haul"}}}}}};
    throng::colony::Colony other = cpp_colony();
    other.apply(throng::colony::read_command("workers", record).value().first).value();

    const OwnColony colony;
    Fields does{THRONG_OPEN("does"), THRONG_TEXT("does", "cook"), THRONG_TEXT("does", "sew"),
                THRONG_CLOSE("does"), THRONG_TEXT("does", "haul")};
    const auto ranks = [&] {
        const throng_worker_view worker =
            colony.view(throng_colony_view_worker, colony.apply("workers", does).workers.first);
        return std::vector<int>(worker.ranks, worker.ranks + worker.type_count);
    };
    EXPECT_EQ(ranks(), (std::vector{0, 0, 1}));
    EXPECT_EQ(colony.hash(), other.hash());
    does.push_back({"ranks", nullptr, 0, {}});
    EXPECT_EQ(ranks(), (std::vector{0, 0, 1}));
    does.back() = {"ranks", nullptr, 3, {0, 1, 1}};
    EXPECT_EQ(ranks(), (std::vector{0, 1, 1}));

    const auto is_refused = [&](const Fields& fields, const char* part) {
        return refused(colony.submit("stockpiles", fields), THRONG_INVALID_ARGUMENT, part);
    };
    EXPECT_TRUE(is_refused({THRONG_OPEN("at")}, "leaves a list open"));
    EXPECT_TRUE(is_refused({THRONG_CLOSE("at"), THRONG_OPEN("at")}, "is not open"));
    EXPECT_TRUE(is_refused(Fields(9, THRONG_OPEN("at")), "nested too deeply"));
    EXPECT_TRUE(is_refused({{"at", "a", THRONG_FIELD_OPEN, {}}}, "has no text"));
    EXPECT_TRUE(is_refused({THRONG_OPEN("accepts"), THRONG_CLOSE("accepts")}, "not an array"));
    EXPECT_TRUE(is_refused({{"accepts", nullptr, 0, {}}}, "is empty"));
}

TEST(CColony, BlankValuesOfReleasedProgramsMeanTheDefault) {
    const OwnColony colony;
    OK(colony.submit("zones", {THRONG_TEXT("name", "nowhere")}));
    OK(colony.submit("workers", {{"does", nullptr, 0, {}},
                                 THRONG_TEXT("name", ""),
                                 THRONG_TEXT("zone", ""),
                                 THRONG_NUMBER("every", 0),
                                 THRONG_NUMBER("mover", 0)}));
    OK(colony.submit("jobs", {THRONG_TEXT("name", "a"),
                              THRONG_TEXT("type", "dig"),
                              THRONG_TEXT("station", ""),
                              THRONG_NUMBER("max_workers", 0),
                              THRONG_NUMBER("mix", 0),
                              {"needs", nullptr, 0, {}},
                              {"after", nullptr, 0, {}},
                              THRONG_AT("becomes", 2, 1, 0)}));
    OK(colony.submit("orders", {THRONG_TEXT("job", "a"), THRONG_TEXT("worker", "")}));
    OK(colony.submit("forbids", {THRONG_AT("at", 1, 1, 0), THRONG_TEXT("kind", "")}));
    OK(colony.submit("cancels", {THRONG_AT("at", 1, 1, 0), THRONG_TEXT("job", "")}));
}

TEST(CColony, EventsAreThoseOfCpp) {
    const OwnColony colony(THRONG_ALL_EVENTS);
    add_smithy(colony);
    colony.tick();
    const void* bytes = nullptr;
    size_t size = 0;
    OK(throng_colony_save(colony, &bytes, &size));
    auto other = throng::colony::Colony::load({static_cast<const char*>(bytes), size},
                                              {.events = throng::colony::all_events})
                     .value();
    const auto is_same = [](const throng_full_event& a, const throng::colony::Event& b) {
        return a.kind == static_cast<int>(b.kind) && a.task == static_cast<int>(b.task) &&
               a.activity == static_cast<int>(b.activity) &&
               std::tie(a.tick, a.worker, a.job, a.stack, a.stockpile, a.worker_user, a.job_user,
                        a.user, a.quantity, a.until, a.at.x, a.from.x, a.priority, a.type, a.item,
                        a.rate) == std::tie(b.tick, b.worker, b.job.value, b.stack.value,
                                            b.stockpile.value, b.worker_user, b.job_user, b.user,
                                            b.quantity, b.until, b.at.x, b.from.x, b.priority,
                                            b.type, b.item, b.rate);
    };
    EXPECT_TRUE(std::ranges::equal(colony.list(throng_colony_state_as_events),
                                   other.state_as_events(), is_same));
    std::vector<std::string> lifted;
    for (int tick = 0; tick < 200; ++tick) {
        colony.tick();
        other.tick();
        const auto events = colony.list(throng_colony_full_events);
        for (const throng_full_event& event : events) {
            if (event.kind != THRONG_EVENT_PICKED_UP) continue;
            lifted.push_back(colony.name(THRONG_STACKS, event.item));
            EXPECT_EQ(colony.view(throng_colony_view_worker, event.worker).user, event.worker_user);
        }
        ASSERT_TRUE(std::ranges::equal(events, other.events(), is_same)) << tick;
    }
    EXPECT_EQ(lifted, (std::vector<std::string>{"ore", "bar"}));
}

TEST(CColony, SubscriptionsChangeOnlyTheFullEvents) {
    const auto kinds_heard = [](std::uint64_t subscribed, std::uint32_t step_events) {
        const OwnColony colony(0, step_events);
        std::uint64_t kinds = 0;
        EXPECT_EQ(throng_colony_subscriptions(colony, &kinds), THRONG_OK);
        EXPECT_EQ(kinds, THRONG_DEFAULT_EVENTS | step_events << THRONG_EVENT_STEP);
        EXPECT_EQ(throng_colony_subscribe(colony, subscribed), THRONG_OK);
        add_smithy(colony);
        std::pair<std::set<int>, std::set<int>> heard;
        for (int tick = 0; tick < 200; ++tick) {
            colony.tick();
            const throng_event* basic = nullptr;
            size_t count = 0;
            EXPECT_EQ(throng_colony_events(colony, &basic, &count), THRONG_OK);
            for (const throng_event& event : std::span(basic, count))
                heard.first.insert(event.kind);
            for (const auto& event : colony.list(throng_colony_full_events))
                heard.second.insert(event.kind);
        }
        for (const auto& event : colony.list(throng_colony_state_as_events))
            heard.second.insert(event.kind);
        return heard;
    };
    const std::set<int> basic{THRONG_JOINED, THRONG_DONE};
    EXPECT_EQ(kinds_heard(THRONG_ALL_EVENTS, 0).first, basic);
    EXPECT_EQ(kinds_heard(THRONG_EVENT_BIT(THRONG_EVENT_HAULED), 0),
              std::pair(basic, std::set<int>{THRONG_EVENT_HAULED}));
    EXPECT_EQ(
        kinds_heard(0, 1),
        std::pair(std::set<int>{THRONG_JOINED, THRONG_STEPPED, THRONG_DONE}, std::set<int>{}));
    EXPECT_TRUE(refused(throng_colony_subscribe(OwnColony(), THRONG_ALL_EVENTS + 1),
                        THRONG_INVALID_ARGUMENT, "later release"));
}

TEST(CColony, OlderAndNewerProgramsGetStructsOfTheirOwnSize) {
    const OwnColony colony;
    colony.apply("workers", {THRONG_NUMBER("count", 2), THRONG_TEXT("does", "dig")});
    colony.tick();
    const throng_full_event* events = nullptr;
    size_t count = 0;
    constexpr size_t later_size = sizeof *events + 8;
    OK(throng_colony_full_events(colony, later_size, &events, &count));
    ASSERT_EQ(count, 2U);
    IdList words(2 * later_size / 8);
    std::memcpy(words.data(), events, 2 * later_size);
    EXPECT_EQ(words[later_size / 8 + 1], 2U);
    EXPECT_EQ(words.back(), 0U);
    EXPECT_TRUE(refused(throng_colony_full_events(colony, sizeof(throng_event), &events, &count),
                        THRONG_INVALID_ARGUMENT, "'struct_size'"));

    struct {
        throng_worker_view known;
        std::uint64_t later;
    } view{};
    view.known.job = view.later = 5;
    OK(throng_colony_view_worker(colony, 2, sizeof view, &view.known));
    EXPECT_EQ((IdList{view.known.job, view.later}), (IdList{0, 0}));

    const std::uint64_t before = colony.hash();
    throng_command_result result{};
    for (const size_t size : {size_t{0}, sizeof(void*), sizeof result - 1, SIZE_MAX - 7}) {
        EXPECT_TRUE(refused(throng_colony_apply(colony, "stockpiles", nullptr, 0, size, &result),
                            THRONG_INVALID_ARGUMENT, "'struct_size'"));
    }
    EXPECT_TRUE(
        refused(throng_colony_apply(colony, "stockpiles", nullptr, 0, sizeof result, nullptr),
                THRONG_INVALID_ARGUMENT, "is null"));
    EXPECT_TRUE(refused(throng_colony_queue(colony, "stockpiles", nullptr, 0, nullptr),
                        THRONG_INVALID_ARGUMENT, "is null"));
    EXPECT_EQ(colony.hash(), before);

    const OwnGrid grid(4, 4);
    auto options = defaults<throng_colony_options>();
    options.struct_size = offsetof(throng_colony_options, events);
    options.grid = grid;
    options.events = UINT64_MAX;  // It is beyond a released program's struct.
    Own<throng_colony> released;
    OK(throng_colony_create(&options, released.out()));
}

TEST(CColony, ViewsAndRowsFollowAJob) {
    const OwnColony colony;
    add_smithy(colony);
    colony.apply("dangers", {THRONG_AT("at", 9, 4, 0), THRONG_NUMBER("radius", 2),
                             THRONG_NUMBER("ticks", 100)});
    std::uint64_t ada = 0;
    std::uint64_t bar = 0;
    OK(throng_colony_find(colony, THRONG_WORKERS, "ada", &ada));
    OK(throng_colony_find(colony, THRONG_JOBS, "bar", &bar));
    colony.tick(3);
    const throng_stack_view ore = colony.view(throng_colony_view_stack, 1);
    EXPECT_EQ(std::tuple(std::string(ore.kind), ore.user, ore.quantity, ore.claimed, ore.at.x),
              std::tuple("ore", 7U, 5, 2, 3));
    EXPECT_EQ(IdList(ore.claimers, ore.claimers + ore.claimer_count), IdList{ada});
    throng_explanation why{};
    OK(throng_colony_explain_id(colony, THRONG_WORKERS, ada, sizeof why, &why));
    EXPECT_EQ(std::tuple(std::string(why.subject), why.state, why.job, why.user),
              std::tuple("worker 'ada'", THRONG_STATE_BUSY, bar, wide_value));
    ASSERT_GT(why.claim_count, 0U);
    EXPECT_EQ(std::tuple(why.claims->action, std::string(why.claims->kind)), std::tuple(0U, "ore"));

    colony.tick(9);
    const throng_worker_view worker = colony.view(throng_colony_view_worker, ada);
    EXPECT_EQ(std::tuple(worker.job, worker.task, worker.activity, worker.facing.x, worker.range),
              std::tuple(bar, THRONG_TASK_JOB, THRONG_WALKING, 1, -1));
    ASSERT_EQ((IdList{worker.cargo_count, worker.skill_count, worker.type_count}),
              (IdList{1, 1, 2}));
    EXPECT_EQ(std::tuple(std::string(worker.cargo->name), worker.cargo->quantity,
                         worker.skills->quantity, std::string(worker.does[1]), worker.ranks[1]),
              std::tuple("ore", 2, 4, "haul", 1));
    EXPECT_GT(worker.path_count, 0U);
    const throng_worker_row* row = nullptr;
    size_t count = 0;
    OK(throng_colony_worker_rows(colony, 1, sizeof *row, &row, &count));
    ASSERT_EQ(count, 1U);
    EXPECT_EQ(std::tuple(row->user, row->cargo, row->facing[0],
                         colony.name(THRONG_STACKS, row->cargo_kind),
                         colony.name(THRONG_JOBS, row->profession)),
              std::tuple(wide_value, 2, 1, "ore", "smith"));
    const auto cargo = colony.list(throng_colony_cargo_rows);
    ASSERT_EQ(cargo.size(), 1U);
    EXPECT_EQ(std::tuple(cargo[0].worker, cargo[0].quantity), std::tuple(ada, 2));

    colony.tick(30);
    const throng_job_view job = colony.view(throng_colony_view_job, bar);
    EXPECT_EQ(std::tuple(std::string(job.type), job.user, job.priority, job.reason, job.work),
              std::tuple("smith", 8U, 3, THRONG_REASON_TAKEN, 60));
    ASSERT_EQ((IdList{job.worker_count, job.need_count, job.make_count, job.tool_count}),
              (IdList{1, 1, 1, 0}));
    EXPECT_STREQ(job.makes->name, "bar");
    EXPECT_GT(job.progress, 0);
    const auto jobs = colony.list(throng_colony_job_rows);
    ASSERT_EQ(jobs.size(), 1U);
    EXPECT_EQ(std::tuple(jobs[0].id, jobs[0].worker, jobs[0].progress,
                         colony.name(THRONG_JOBS, jobs[0].type)),
              std::tuple(bar, ada, job.progress, "smith"));
    EXPECT_EQ(colony.list(throng_colony_stack_rows).front().user, 7U);
    EXPECT_EQ(colony.list(throng_colony_danger_rows).front().radius, 2);
    throng_tile_view den{};
    const throng_position centre{9, 4, 0};
    OK(throng_colony_view_tile(colony, &centre, sizeof den, &den));
    EXPECT_EQ(den.in_danger, 1U);
    EXPECT_EQ(colony.list(throng_colony_stockpile_rows).back().user, 9U);
    throng_stock stock{};
    OK(throng_colony_stock(colony, "ore", sizeof stock, &stock));
    EXPECT_EQ(std::tuple(stock.total, stock.stored, stock.in_use), std::tuple(5, 0, 2));

    colony.tick(150);
    const throng_stockpile_view pile = colony.view(throng_colony_view_stockpile, 1);
    ASSERT_EQ((IdList{pile.tile_count, pile.kind_count, pile.content_count}), (IdList{2, 1, 1}));
    EXPECT_STREQ(pile.accepts[0], pile.contents->name);
    throng_tile_view tile{};
    OK(throng_colony_view_tile(colony, pile.tiles, sizeof tile, &tile));
    EXPECT_EQ((IdList{tile.stockpile, tile.stack_count, tile.job_count, tile.in_danger}),
              (IdList{1, 1, 0, 0}));

    throng_job_view gone{};
    const char* name = nullptr;
    EXPECT_EQ(throng_colony_view_job(colony, bar, sizeof gone, &gone), THRONG_NOT_FOUND);
    EXPECT_EQ(throng_colony_view_job(colony, 0, sizeof gone, &gone), THRONG_NOT_FOUND);
    EXPECT_EQ(throng_colony_find(colony, THRONG_WORKERS, "bob", &ada), THRONG_NOT_FOUND);
    EXPECT_EQ(throng_colony_name(colony, THRONG_STACKS, 1U << 16U, &name), THRONG_NOT_FOUND);
    EXPECT_EQ(throng_colony_name(colony, THRONG_NEEDS, 200, &name), THRONG_NOT_FOUND);
    EXPECT_TRUE(refused(throng_colony_explain_id(colony, THRONG_NEEDS, 1, sizeof why, &why),
                        THRONG_INVALID_ARGUMENT, "'things'"));
}

/// Accepts a stack of more than one unit.
int32_t is_a_heap(void* context, std::uint64_t id) {
    const auto& colony = *static_cast<const OwnColony*>(context);
    EXPECT_EQ(throng_colony_tick(colony), THRONG_BUSY);
    return colony.view(throng_colony_view_stack, id).quantity > 1 ? 1 : 0;
}

TEST(CColony, ThingsAreFoundByPlace) {
    OwnColony colony;
    colony.apply("items", {THRONG_AT("at", 1, 1, 0), THRONG_TEXT("kind", "log")});
    colony.apply("items", {THRONG_AT("at", 3, 3, 0), THRONG_TEXT("kind", "ore")});
    colony.apply("items", {THRONG_AT("at", 9, 9, 0), THRONG_TEXT("kind", "ore"),
                           THRONG_NUMBER("quantity", 2)});
    const std::uint64_t* ids = nullptr;
    size_t count = 0;
    const throng_box box{{-5, -5, 0}, {3, 3, 0}};
    OK(throng_colony_in_box(colony, THRONG_STACKS, &box, nullptr, &ids, &count));
    EXPECT_EQ(IdList(ids, ids + count), (IdList{1, 2}));
    OK(throng_colony_in_radius(colony, THRONG_STACKS, &box.max, 9, "ore", &ids, &count));
    EXPECT_EQ(IdList(ids, ids + count), (IdList{2, 3}));
    const throng_box reversed{box.max, box.min};
    OK(throng_colony_in_box(colony, THRONG_STACKS, &reversed, nullptr, &ids, &count));
    EXPECT_EQ(IdList(ids, ids + count), (IdList{1, 2}));
    std::array<const char*, 2> kinds{};
    for (const uint32_t i : {0U, 1U})
        OK(throng_colony_name(colony, THRONG_STACKS, i, &kinds.at(i)));
    EXPECT_EQ(std::string(kinds[0]) + kinds[1], "logore");
    EXPECT_TRUE(
        refused(throng_colony_in_radius(colony, THRONG_JOBS, &box.max, -1, "", &ids, &count),
                THRONG_INVALID_ARGUMENT, "'radius'"));

    auto search = defaults<throng_nearest_options>();
    const auto nearest = [&] {
        std::uint64_t id = 0;
        EXPECT_EQ(throng_colony_nearest(colony, &search, &id), THRONG_OK) << throng_last_error();
        return id;
    };
    search.things = THRONG_STACKS;
    EXPECT_EQ(nearest(), 1U);
    search.matching = "ore";
    EXPECT_EQ(nearest(), 2U);
    search.accept = is_a_heap;
    search.context = &colony;
    EXPECT_EQ(nearest(), 3U);
    search.within = 5;
    EXPECT_EQ(nearest(), 0U);
    colony.tick();
}

}  // namespace
