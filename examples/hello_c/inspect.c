/* Ids, events, queries and packed commands from C. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "throng/throng.h"

static void check(throng_status status) {
    if (status == THRONG_OK) return;
    fprintf(stderr, "%s\n", throng_last_error());
    abort();
}

static uint64_t hire(throng_colony* colony, uint64_t entity) {
    const throng_field cook[] = {THRONG_OPEN("does"),         THRONG_TEXT("does", "cook"),
                                 THRONG_TEXT("does", "sew"),  THRONG_CLOSE("does"),
                                 THRONG_TEXT("does", "haul"), THRONG_UINT64("user", entity)};
    throng_command_result added;
    check(throng_colony_apply(colony, "workers", cook, 6, sizeof added, &added));
    return added.workers.first;
}

/* A lockstep game would send the bytes to every player, who each submit them in the same order. */
static void order_a_meal(throng_colony* colony) {
    const throng_field job[] = {THRONG_TEXT("type", "cook"), THRONG_AMOUNT("makes", "meal", 1)};
    const void* bytes = NULL;
    size_t size = 0;
    uint64_t command = 0;
    check(throng_colony_pack(colony, "jobs", job, 2, 0, &bytes, &size));
    check(throng_colony_submit_packed(colony, bytes, size, &command));
}

static void print_events(throng_colony* colony) {
    const throng_full_event* events = NULL;
    size_t count = 0;
    check(throng_colony_full_events(colony, sizeof *events, &events, &count));
    for (size_t i = 0; i < count; ++i)
        printf("%" PRIu64 ": %s\n", events[i].worker_user, throng_event_kind_name(events[i].kind));
}

static void print_worker(throng_colony* colony, uint64_t id) {
    throng_worker_view worker;
    check(throng_colony_view_worker(colony, id, sizeof worker, &worker));
    const throng_nearest_options search = {
        .struct_size = sizeof search, .things = THRONG_STACKS, .to = worker.at, .matching = "meal"};
    uint64_t meal = 0;
    check(throng_colony_nearest(colony, &search, &meal));
    printf("%s, near stack %" PRIu64 "\n", throng_activity_name(worker.activity), meal);
}

int main(void) {
    throng_grid* grid = NULL;
    throng_colony* colony = NULL;
    const throng_grid_options map = {.struct_size = sizeof map, .width = 16, .height = 16};
    check(throng_grid_create(&map, &grid));
    const throng_colony_options options = {.struct_size = sizeof options, .grid = grid};
    check(throng_colony_create(&options, &colony));
    check(throng_colony_subscribe(
        colony, THRONG_EVENT_BIT(THRONG_EVENT_STARTED) | THRONG_EVENT_BIT(THRONG_EVENT_DONE)));

    const uint64_t cook = hire(colony, 42);
    order_a_meal(colony);
    for (int tick = 0; tick < 600; ++tick) {
        check(throng_colony_tick(colony));
        print_events(colony);
    }
    print_worker(colony, cook);

    check(throng_destroy(colony));
    check(throng_destroy(grid));
    return 0;
}
