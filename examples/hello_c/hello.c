/* A colony from C. */
#include <stdio.h>
#include <stdlib.h>

#include "throng/throng.h"

static void check(throng_status status) {
    if (status == THRONG_OK) return;
    fprintf(stderr, "%s\n", throng_last_error());
    abort();
}

int main(void) {
    throng_executor* threads = NULL;
    throng_grid* grid = NULL;
    throng_colony* colony = NULL;
    const throng_executor_options every_core = {.struct_size = sizeof every_core};
    const throng_grid_options map = {.struct_size = sizeof map, .width = 64, .height = 64};
    check(throng_executor_create(&every_core, &threads));
    check(throng_grid_create(&map, &grid));
    const throng_colony_options options = {
        .struct_size = sizeof options, .executor = threads, .grid = grid};
    check(throng_colony_create(&options, &colony));

    const throng_field workers[] = {THRONG_NUMBER("count", 20), THRONG_TEXT("does", "gather"),
                                    THRONG_TEXT("does", "haul")};
    const throng_field jobs[] = {THRONG_NUMBER("count", 50), THRONG_TEXT("type", "gather"),
                                 THRONG_AMOUNT("makes", "berry", 2)};
    const throng_field stockpile[] = {THRONG_AREA("area", 30, 30, 4, 4)};
    check(throng_colony_submit(colony, "workers", workers, 3));
    check(throng_colony_submit(colony, "jobs", jobs, 3));
    check(throng_colony_submit(colony, "stockpiles", stockpile, 1));

    for (int tick = 0; tick < 3600; ++tick) check(throng_colony_tick(colony));

    throng_totals totals;
    check(throng_colony_totals(colony, &totals));
    printf("%d jobs done\n", (int)totals.jobs_done);
    check(throng_destroy(colony));
    check(throng_destroy(grid));
    check(throng_destroy(threads));
    return 0;
}
