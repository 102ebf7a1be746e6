// Orders, targets, outcomes, traits and owners, played through the C API alone.
#include "c_colony.hpp"

namespace {

using Texts = std::vector<std::string>;

/// Ticks until there is an event of a kind, and returns it.
throng_full_event run_until(const OwnColony& colony, int kind) {
    for (int tick = 0; tick < 1000; ++tick) {
        colony.tick();
        EXPECT_EQ(throng_colony_audit(colony), THRONG_OK) << throng_last_error();
        for (const throng_full_event& event : colony.list(throng_colony_full_events)) {
            if (event.kind == kind) return event;
        }
    }
    ADD_FAILURE() << "no event " << throng_event_kind_name(kind);
    return {};
}

std::uint64_t hire(const OwnColony& colony, Fields fields) {
    fields.push_back(THRONG_NUMBER("ticks_per_tile", 2));
    return colony.apply("workers", fields).workers.first;
}

std::int64_t owned(const OwnColony& colony, const char* kind, const char* owner) {
    throng_stock stock{};
    EXPECT_EQ(throng_colony_owned_stock(colony, kind, owner, sizeof stock, &stock), THRONG_OK)
        << throng_last_error();
    return stock.total;
}

TEST(CGame, OrdersAreQueuedShownAndEnded) {
    const OwnColony colony(THRONG_ALL_EVENTS);
    const std::uint64_t ada = hire(colony, {THRONG_AT("at", 0, 0, 0), THRONG_EMPTY("does")});
    const throng_field worker = THRONG_UINT64("worker", ada);
    colony.apply("items", {THRONG_AT("at", 2, 5, 0), THRONG_TEXT("kind", "axe"),
                           THRONG_NUMBER("quality", 4)});
    const std::uint64_t job =
        colony.apply("jobs", {THRONG_AT("at", 8, 8, 0), THRONG_TEXT("type", "dig")}).jobs.first;
    const std::uint64_t walk =
        colony.apply("walks", {worker, THRONG_AT("to", 6, 1, 0), THRONG_FLAG("hold", true)})
            .command;
    colony.apply("equips", {worker, THRONG_NUMBER("stack", 1)});
    colony.apply("orders", {worker, THRONG_UINT64("job", job)});
    colony.tick();
    throng_worker_view view = colony.view(throng_colony_view_worker, ada);
    ASSERT_EQ(view.order_count, 3U);
    EXPECT_EQ(std::tuple(view.activity, view.orders[0].command, view.orders[0].to.x,
                         view.orders[0].is_active),
              std::tuple(THRONG_MARCHING, walk, 6, 1));
    EXPECT_EQ(std::tuple(view.orders[1].kind, view.orders[1].stack, view.orders[2].job,
                         view.orders[2].is_active),
              std::tuple(THRONG_ORDER_EQUIP, 1U, job, 0));

    const throng_full_event walked = run_until(colony, THRONG_EVENT_ORDER_ENDED);
    EXPECT_EQ(std::tuple(walked.order, walked.number, walked.cause),
              std::tuple(THRONG_ORDER_WALK, walk, THRONG_CAUSE_NONE));
    EXPECT_EQ(run_until(colony, THRONG_EVENT_EQUIPPED).traits.quality, 4);
    EXPECT_EQ(run_until(colony, THRONG_EVENT_DONE).job, job);
    colony.tick(2);
    view = colony.view(throng_colony_view_worker, ada);
    ASSERT_EQ((IdList{view.order_count, view.holds, view.kit_count}), (IdList{0, 1, 1}));
    EXPECT_EQ(std::tuple(std::string(view.kit->kind), view.kit->quantity, view.kit->traits.quality),
              std::tuple("axe", 1, 4));
    const auto cargo = colony.list(throng_colony_cargo_rows);
    ASSERT_EQ(cargo.size(), 1U);
    EXPECT_EQ(std::tuple(cargo[0].in_kit, cargo[0].traits.quality), std::tuple(1, 4));

    colony.apply("releases", {worker});
    EXPECT_EQ(colony.view(throng_colony_view_worker, ada).holds, 0);
}

TEST(CGame, AHuntIsDecidedAndGivesMeatWithTraits) {
    const OwnColony colony(OwnGrid(16, 16), {THRONG_AMOUNT("spoils", "meat", 320)});
    const std::uint64_t deer = hire(colony, {THRONG_AT("at", 12, 3, 0), THRONG_EMPTY("does")});
    const std::uint64_t ada =
        hire(colony, {THRONG_AT("at", 0, 0, 0), THRONG_TEXT("does", "hunt"),
                      THRONG_AMOUNT("rates", "hunt", 333), THRONG_TEXT("owner", "red")});
    const std::uint64_t hunt =
        colony
            .apply("jobs", {THRONG_TEXT("type", "hunt"), THRONG_UINT64("target", deer),
                            THRONG_TEXT("effect", "remove"), THRONG_NUMBER("decide_within", 50),
                            THRONG_TEXT("owner", "red")})
            .jobs.first;
    const throng_worker_view prey = colony.view(throng_colony_view_worker, deer);
    EXPECT_EQ(IdList(prey.targeted_by, prey.targeted_by + prey.targeted_by_count), IdList{hunt});
    const throng_worker_view hunter = colony.view(throng_colony_view_worker, ada);
    ASSERT_EQ(hunter.rate_count, 1U);
    EXPECT_EQ(std::tuple(std::string(hunter.owner), hunter.rates->quantity),
              std::tuple("red", 333));

    const throng_full_event begun = run_until(colony, THRONG_EVENT_PROGRESSED);
    EXPECT_EQ(std::tuple(begun.rate, begun.target), std::tuple(333, deer));
    colony.tick(2);
    const throng_job_row row = colony.list(throng_colony_job_rows).front();
    EXPECT_EQ(
        std::tuple(row.rate, row.progress, row.fraction, colony.name(THRONG_OWNERS, row.owner)),
        std::tuple(333, 9, 99, "red"));
    EXPECT_EQ(colony.view(throng_colony_view_job, hunt).rate, 333);
    const throng_worker_row* workers = nullptr;
    size_t count = 0;
    OK(throng_colony_worker_rows(colony, 1, sizeof *workers, &workers, &count));
    ASSERT_EQ(count, 2U);
    EXPECT_EQ(std::tuple(workers[0].owner, workers[1].owner), std::tuple(0, row.owner));
    colony.apply("updates", {THRONG_UINT64("worker", ada), THRONG_AMOUNT("rates", "hunt", 200)});
    EXPECT_EQ(run_until(colony, THRONG_EVENT_PROGRESSED).fraction, 99);

    run_until(colony, THRONG_EVENT_FINISHING);
    const throng_job_view job = colony.view(throng_colony_view_job, hunt);
    EXPECT_EQ(std::tuple(job.target, job.is_finishing, std::string(job.owner)),
              std::tuple(deer, 1, "red"));
    colony.apply("outcomes", {THRONG_UINT64("job", hunt), THRONG_AMOUNT("makes", "meat", 5),
                              THRONG_NUMBER("quality", 7), THRONG_TEXT("material", "venison")});
    EXPECT_EQ(run_until(colony, THRONG_EVENT_LEFT).worker, deer);

    const auto stacks = colony.list(throng_colony_stack_rows);
    ASSERT_EQ(stacks.size(), 1U);
    const throng_traits traits = stacks[0].traits;
    EXPECT_EQ((Texts{colony.name(THRONG_OWNERS, traits.owner),
                     colony.name(THRONG_MATERIALS, traits.material)}),
              (Texts{"red", "venison"}));
    const throng_stack_view meat = colony.view(throng_colony_view_stack, stacks[0].id);
    EXPECT_EQ((Texts{meat.owner, meat.material}), (Texts{"red", "venison"}));
    EXPECT_EQ(std::tuple(meat.quality, meat.spoils_at), std::tuple(7, traits.made + 320));
    EXPECT_EQ(std::tuple(owned(colony, "meat", "red"), owned(colony, "meat", "")),
              std::tuple(5, 0));
    colony.apply("item_updates", {THRONG_UINT64("stack", meat.id), THRONG_NUMBER("quantity", 2),
                                  THRONG_TEXT("owner", "")});
    EXPECT_EQ(std::tuple(owned(colony, "meat", "red"), owned(colony, "meat", "")),
              std::tuple(3, 2));

    const char* name = nullptr;
    EXPECT_EQ(colony.name(THRONG_OWNERS, 0) + colony.name(THRONG_MATERIALS, 0), "");
    EXPECT_EQ(throng_colony_name(colony, THRONG_OWNERS, 200, &name), THRONG_NOT_FOUND);
    EXPECT_EQ(throng_colony_name(colony, THRONG_MATERIALS, 200, &name), THRONG_NOT_FOUND);
}

TEST(CGame, AStockpileTakesWhatPassesItsFilterAndIsNotSetAside) {
    const OwnColony colony(THRONG_ALL_EVENTS);
    colony.apply("filters", {THRONG_TEXT("name", "fine"), THRONG_NUMBER("min_quality", 5)});
    colony.apply("stockpiles", {THRONG_AT("at", 9, 9, 0), THRONG_TEXT("owner", "red"),
                                THRONG_TEXT("filter", "fine"), THRONG_FLAG("mixed", true)});
    for (const int quality : {1, 6, 9}) {
        colony.apply("items", {THRONG_AT("at", quality, 0, 0), THRONG_TEXT("kind", "log"),
                               THRONG_NUMBER("quality", quality)});
    }
    const std::uint64_t carve =
        colony.apply("jobs", {THRONG_TEXT("type", "carve"), THRONG_NUMBER("stack", 3)}).jobs.first;
    hire(colony, {THRONG_TEXT("does", "haul"), THRONG_TEXT("owner", "red")});
    colony.tick(200);
    const throng_stockpile_view pile = colony.view(throng_colony_view_stockpile, 1);
    EXPECT_EQ(std::tuple(Texts{pile.owner, pile.filter}, pile.is_mixed),
              std::tuple(Texts{"red", "fine"}, 1));
    EXPECT_EQ(colony.name(THRONG_OWNERS, colony.list(throng_colony_stockpile_rows).front().owner),
              "red");
    EXPECT_EQ(owned(colony, "log", "red"), 1);
    const std::uint64_t prize = colony.view(throng_colony_view_job, carve).stack;
    const throng_stack_view log = colony.view(throng_colony_view_stack, prize);
    EXPECT_EQ(std::tuple(log.set_aside_for, log.quality), std::tuple(carve, 9));
}

TEST(CGame, ADownedWorkerIsCarriedToABed) {
    const OwnColony colony(OwnGrid(16, 16), {THRONG_TEXT("fixed", "bed")});
    const std::uint64_t ada =
        hire(colony, {THRONG_AT("at", 0, 0, 0), THRONG_TEXT("does", "rescue")});
    const std::uint64_t bob = hire(colony, {THRONG_AT("at", 12, 1, 0), THRONG_EMPTY("does")});
    colony.apply("items", {THRONG_AT("at", 2, 3, 0), THRONG_TEXT("kind", "bed")});
    colony.apply("updates", {THRONG_UINT64("worker", bob), THRONG_FLAG("downed", true)});
    colony.apply("jobs", {THRONG_TEXT("type", "rescue"), THRONG_UINT64("target", bob),
                          THRONG_TEXT("carry_to", "bed")});
    EXPECT_EQ(run_until(colony, THRONG_EVENT_LIFTED).target, bob);
    EXPECT_EQ(colony.view(throng_colony_view_worker, bob).carried_by, ada);
    run_until(colony, THRONG_EVENT_DONE);
    const throng_worker_view patient = colony.view(throng_colony_view_worker, bob);
    EXPECT_EQ(std::tuple(patient.activity, patient.carried_by, patient.has_bed, patient.bed.y),
              std::tuple(THRONG_DOWNED, 0U, 1, 3));
}

}  // namespace
