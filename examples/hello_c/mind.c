/* A mind from C: a guard who eats when it is hungry, and whose patrol the game runs. */
#include <stdio.h>
#include <stdlib.h>

#include "throng/throng.h"

static void check(throng_status status) {
    if (status == THRONG_OK) return;
    fprintf(stderr, "%s\n", throng_last_error());
    abort();
}

static void define_guard(throng_colony* colony) {
    const throng_kind_definition meal = {.name = "meal"};
    const throng_amount one_meal = {"meal", 1};
    const throng_need_definition hunger = {
        .name = "hunger", .ticks = 1500, .use = &one_meal, .use_count = 1};
    const throng_tree_step patrol = {.type = THRONG_DO_HOST, .action = "patrol"};
    const throng_tree_node guard = {
        .name = "guard", .priority = 30, .steps = &patrol, .step_count = 1};
    throng_definitions all = {.struct_size = sizeof all};
    all.kinds = &meal, all.needs = &hunger, all.trees = &guard;
    all.kind_count = all.need_count = all.tree_count = 1;
    check(throng_colony_define(colony, &all));
}

/* It goes by `calls_made` alone, so it would go on from the same place after a load. */
static throng_status patrol(throng_colony* colony, const throng_turn* turn) {
    const throng_value posts[][2] = {{THRONG_NUMBER_VALUE(12), THRONG_NUMBER_VALUE(3)},
                                     {THRONG_NUMBER_VALUE(0), THRONG_NUMBER_VALUE(3)}};
    if (!turn->succeeded || turn->calls_made == 2)
        return throng_colony_end_action(colony, turn->worker, turn->call, turn->succeeded);
    return throng_colony_call_from_action(colony, turn->worker, turn->call, "walk_to",
                                          posts[turn->calls_made], 2);
}

static void tick(throng_colony* colony) {
    check(throng_colony_tick(colony));
    const throng_turn* turns = NULL;
    size_t count = 0;
    check(throng_colony_turns(colony, sizeof *turns, &turns, &count));
    for (size_t i = 0; i < count; ++i) {
        const throng_status status = patrol(colony, &turns[i]);
        if (status != THRONG_NOT_FOUND) check(status);
    }
}

int main(void) {
    throng_grid* grid = NULL;
    throng_colony* colony = NULL;
    const throng_grid_options map = {.struct_size = sizeof map, .width = 16, .height = 8};
    check(throng_grid_create(&map, &grid));
    const throng_colony_options options = {.struct_size = sizeof options, .grid = grid};
    check(throng_colony_create(&options, &colony));

    define_guard(colony);
    const throng_field guard[] = {THRONG_EMPTY("does"), THRONG_TEXT("tree", "guard"),
                                  THRONG_TEXT("needs", "hunger")};
    const throng_field meals[] = {THRONG_TEXT("kind", "meal"), THRONG_NUMBER("quantity", 5)};
    check(throng_colony_submit(colony, "workers", guard, 3));
    check(throng_colony_submit(colony, "items", meals, 2));
    for (int i = 0; i < 1600; ++i) tick(colony);

    throng_stock stock;
    throng_worker_view view;
    check(throng_colony_stock(colony, "meal", sizeof stock, &stock));
    check(throng_colony_view_worker(colony, 1, sizeof view, &view));
    printf("%d meals left, and back on '%s'\n", (int)stock.total, view.action);
    throng_destroy(colony);
    throng_destroy(grid);
    return 0;
}
