// The layouts and constants of the colony's released C API, which compiled programs rely on.
#include <cstddef>

#include "c_support.hpp"

namespace {

using Offsets = std::vector<std::size_t>;

TEST(CLayout, ReleasedStructsKeepTheirOffsetsAndSizes) {
    using Event = throng_event;
    EXPECT_EQ((Offsets{offsetof(Event, worker), offsetof(Event, at), offsetof(Event, kind),
                       offsetof(Event, tile), sizeof(Event)}),
              (Offsets{0, 8, 20, 21, 24}));
    using Worker = throng_colonist;
    EXPECT_EQ((Offsets{offsetof(Worker, id), offsetof(Worker, cargo), offsetof(Worker, at),
                       offsetof(Worker, x), offsetof(Worker, y), offsetof(Worker, profession),
                       offsetof(Worker, activity), offsetof(Worker, mover), sizeof(Worker)}),
              (Offsets{0, 8, 16, 28, 32, 36, 38, 39, 40}));
    using Mark = throng_mark;
    EXPECT_EQ((Offsets{offsetof(Mark, quantity), offsetof(Mark, at), offsetof(Mark, kind),
                       offsetof(Mark, is_forbidden), offsetof(Mark, is_taken), sizeof(Mark)}),
              (Offsets{0, 8, 20, 22, 23, 24}));
    using Totals = throng_totals;
    EXPECT_EQ(
        (Offsets{offsetof(Totals, tick), offsetof(Totals, workers), offsetof(Totals, jobs_open),
                 offsetof(Totals, jobs_done), offsetof(Totals, units_hauled),
                 offsetof(Totals, tiles_walked), sizeof(Totals)}),
        (Offsets{0, 8, 16, 24, 32, 40, 48}));

    constexpr std::size_t word = sizeof(void*);
    using Field = throng_field;
    constexpr std::size_t numbers =
        (3 * word + alignof(Field) - 1) / alignof(Field) * alignof(Field);
    EXPECT_EQ((Offsets{offsetof(Field, key), offsetof(Field, text), offsetof(Field, count),
                       offsetof(Field, numbers), sizeof(Field)}),
              (Offsets{0, word, 2 * word, numbers, numbers + 32}));
    // Options may grow, so the first new member stands in for the released size.
    using Options = throng_colony_options;
    EXPECT_EQ(
        (Offsets{offsetof(Options, struct_size), offsetof(Options, step_events),
                 offsetof(Options, headless), offsetof(Options, reserved),
                 offsetof(Options, executor), offsetof(Options, grid), offsetof(Options, settings),
                 offsetof(Options, setting_count), offsetof(Options, events)}),
        (Offsets{0, 4, 8, 12, 16, 16 + word, 16 + 2 * word, 16 + 3 * word, 16 + 4 * word}));
}

TEST(CLayout, BoardOptionsGrowOnlyAtTheEnd) {
    constexpr std::size_t word = sizeof(void*);
    using Options = throng_board_options;
    EXPECT_EQ(
        (Offsets{offsetof(Options, executor), offsetof(Options, area_at), offsetof(Options, ageing),
                 offsetof(Options, spread), offsetof(Options, distance)}),
        (Offsets{8, 8 + 2 * word, 8 + 4 * word, 32 + 4 * word, 40 + 4 * word}));
}

// If one of these grows, `checked_size` must go on accepting the size that stands here.
TEST(CLayout, StructsThatMayGrowHaveTheirFirstSizes) {
    if (sizeof(void*) != 8) GTEST_SKIP() << "the sizes are for 64 bits";
    EXPECT_EQ(
        (Offsets{sizeof(throng_cargo_row), sizeof(throng_command_result), sizeof(throng_danger_row),
                 sizeof(throng_explanation), sizeof(throng_full_event), sizeof(throng_job_row),
                 sizeof(throng_job_view), sizeof(throng_stack_row), sizeof(throng_stack_view),
                 sizeof(throng_stock), sizeof(throng_stockpile_row), sizeof(throng_stockpile_view),
                 sizeof(throng_tile_view), sizeof(throng_worker_row), sizeof(throng_worker_view)}),
        (Offsets{40, 96, 24, 136, 168, 64, 192, 64, 120, 32, 32, 96, 64, 72, 296}));
    // These are parts of others, and so can never grow.
    EXPECT_EQ((Offsets{sizeof(throng_kit_view), sizeof(throng_order_view), sizeof(throng_traits)}),
              (Offsets{32, 40, 16}));
}

TEST(CLayout, TheStructsOfMindsDifferOnlyByTheSizeOfAPointer) {
    constexpr std::size_t word = sizeof(void*);
    // These are given in arrays or are parts of others, and so can never grow.
    EXPECT_EQ((Offsets{sizeof(throng_value), sizeof(throng_kind_definition),
                       sizeof(throng_need_definition), sizeof(throng_block), sizeof(throng_script),
                       sizeof(throng_tree_step), sizeof(throng_tree_node)}),
              (Offsets{16 + 2 * word, 48 + 6 * word, 40 + 2 * word, 48 + 8 * word, 8 + 4 * word,
                       40 + 6 * word, 40 + 6 * word}));
    EXPECT_EQ((Offsets{sizeof(throng_definitions), sizeof(throng_turn), sizeof(throng_call),
                       sizeof(throng_notice), sizeof(throng_verdict)}),
              (Offsets{16 + 4 * word, 32 + 2 * word, 24 + 2 * word, 16 + 2 * word, 16 + 4 * word}));
}

TEST(CLayout, ReleasedConstantsKeepTheirValues) {
    EXPECT_EQ((Offsets{THRONG_JOINED, THRONG_MOVED, THRONG_STEPPED, THRONG_TILE, THRONG_DONE}),
              (Offsets{0, 1, 2, 3, 4}));
    EXPECT_EQ((Offsets{THRONG_IDLE, THRONG_WALKING, THRONG_WORKING, THRONG_WAITING_FOR_ROOM,
                       THRONG_MAKING_WAY, THRONG_AWAY, THRONG_ASSISTING, THRONG_USING}),
              (Offsets{0, 1, 2, 3, 4, 5, 6, 7}));
    EXPECT_EQ((Offsets{THRONG_WORKERS, THRONG_STACKS, THRONG_SITES, THRONG_JOBS}),
              (Offsets{0, 1, 2, 3}));
}

// It fails when C++ gains an enumerator that the header lacks.
TEST(CLayout, TheLastConstantOfEachListIsTheLastWithAName) {
    EXPECT_STREQ(throng_event_kind_name(THRONG_EVENT_SCRIPT_ENDED), "script_ended");
    EXPECT_STREQ(throng_event_kind_name(THRONG_EVENT_SCRIPT_ENDED + 1), "");
    EXPECT_STREQ(throng_activity_name(THRONG_AWAITING), "awaiting");
    EXPECT_STREQ(throng_activity_name(THRONG_AWAITING + 1), "");
    EXPECT_STREQ(throng_task_name(THRONG_TASK_USE), "use");
    EXPECT_STREQ(throng_task_name(THRONG_TASK_USE + 1), "");
    EXPECT_STREQ(throng_cause_name(THRONG_CAUSE_BLOCKED), "blocked");
    EXPECT_STREQ(throng_cause_name(THRONG_CAUSE_BLOCKED + 1), "");
    EXPECT_STREQ(throng_cause_name(256), "");
    EXPECT_STREQ(throng_order_kind_name(THRONG_ORDER_EQUIP), "equip");
    EXPECT_STREQ(throng_order_kind_name(THRONG_ORDER_EQUIP + 1), "");
}

}  // namespace
