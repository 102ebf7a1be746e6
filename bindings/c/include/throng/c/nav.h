/* The map and paths, from C. */
#ifndef THRONG_C_NAV_H
#define THRONG_C_NAV_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The map. */

typedef struct throng_tile {
    uint8_t cost; /**< 0 is a wall, and 1 even ground. A fraction reads as rounded up. */
    uint8_t ladder;
    uint8_t surface;
} throng_tile;

typedef struct throng_mover {
    uint8_t costs[64]; /**< By surface. 0 keeps it out. */
    uint8_t size;      /**< 0 means 1. */
    uint8_t flies;
} throng_mover;

typedef struct throng_link {
    throng_position from, to;
    uint32_t movers; /**< A bit for each, or 0 for all. */
    uint8_t cost;    /**< 0 means 1. */
    uint8_t one_way;
} throng_link;

typedef struct throng_grid_options {
    uint32_t struct_size;
    int32_t width, height;
    int32_t levels;     /**< 0 means 1. */
    int32_t neighbours; /**< 4, 6 for hexagons, or 8, which 0 means. */
    int32_t voxel;
    const throng_tile* tiles; /**< Row by row, level by level. None for even ground. */
    size_t tile_count;
    const throng_mover* movers; /**< None for one walker. */
    size_t mover_count;
    const throng_link* links;
    size_t link_count;
    /** For roads and other fractions: a cost for each tile in place of its own, where even ground
     * is 100 and a wall 0. `tiles` may then be none. */
    const int32_t* percents;
    size_t percent_count;
} throng_grid_options;

/** What blocks a view: walls, every tile that the mover cannot stand on, or nothing. */
enum { THRONG_SIGHT_NO_WALLS = 0, THRONG_SIGHT_WALKABLE = 1, THRONG_SIGHT_IGNORED = 2 };

THRONG_API throng_status throng_grid_create(const throng_grid_options* options, throng_grid** grid);
/** Width, height and levels. */
THRONG_API throng_status throng_grid_size(throng_grid* grid, throng_position* size);
/** These four tell the grid's boards and path services. */
THRONG_API throng_status throng_grid_set_tiles(throng_grid* grid, const throng_position* at,
                                               const throng_tile* tiles, size_t count);
/** Sets costs as `percents` does. A tile that stays open keeps its ladder and its surface. */
THRONG_API throng_status throng_grid_set_percents(throng_grid* grid, const throng_position* at,
                                                  const int32_t* percents, size_t count);
THRONG_API throng_status throng_grid_link(throng_grid* grid, const throng_link* links,
                                          size_t count);
THRONG_API throng_status throng_grid_unlink(throng_grid* grid, const throng_link* links,
                                            size_t count);
/** These five fill your array, and any number of threads may call them at once. */
THRONG_API throng_status throng_grid_tiles(throng_grid* grid, const throng_position* at,
                                           size_t count, throng_tile* tiles);
THRONG_API throng_status throng_grid_percents(throng_grid* grid, const throng_position* at,
                                              size_t count, int32_t* percents);
/** Two tiles have the same area if the mover can get there and back. 0 where it cannot stand. */
THRONG_API throng_status throng_grid_areas(throng_grid* grid, uint8_t mover,
                                           const throng_position* at, size_t count,
                                           uint32_t* areas);
THRONG_API throng_status throng_grid_lines_of_sight(throng_grid* grid, uint8_t mover,
                                                    const throng_position* from,
                                                    const throng_position* to, size_t count,
                                                    uint8_t* is_clear);
/** Whether nothing between two tiles blocks the view, as a goal in range asks. Either may be a
 * wall. */
THRONG_API throng_status throng_grid_can_see(throng_grid* grid, uint8_t mover, uint8_t sight,
                                             const throng_position* from, const throng_position* to,
                                             size_t count, uint8_t* can_see);
/** Versioned bytes with a checksum, not compressed, as for a board and a colony. Like an edit,
 * it needs the grid to itself. */
THRONG_API throng_status throng_grid_save(throng_grid* grid, const void** bytes, size_t* size);
THRONG_API throng_status throng_grid_load(const void* bytes, size_t size, throng_grid** grid);

/* Maps of hexagons or diamonds whose rows or columns are staggered. They are laid into a larger
 * grid at a slant, with walls around them. */

/** Which lines are moved by half a cell: rows to the right, or columns down. */
enum {
    THRONG_NOT_STAGGERED = 0,
    THRONG_ODD_ROWS = 1,
    THRONG_EVEN_ROWS = 2,
    THRONG_ODD_COLUMNS = 3,
    THRONG_EVEN_COLUMNS = 4
};

typedef struct throng_layout {
    int32_t width, height; /**< In cells. */
    int32_t stagger;
    int32_t is_hex;
} throng_layout;

/** Gives the width and height of the grid that holds every cell. */
THRONG_API throng_status throng_layout_grid_size(const throng_layout* layout,
                                                 throng_position* size);
/** Gives the tile of each cell. Fails for one that is off the map. */
THRONG_API throng_status throng_layout_to_grid(const throng_layout* layout,
                                               const throng_position* cells, size_t count,
                                               throng_position* tiles);
/** Gives the cell of each tile. Fails for one that is off the grid. */
THRONG_API throng_status throng_layout_to_cells(const throng_layout* layout,
                                                const throng_position* tiles, size_t count,
                                                throng_position* cells);

/* Costs on top of the map's own, for one query or one faction. A step on even ground is 100, and a
 * tile has from 0 to 50,000. What uses an overlay keeps it alive. */

THRONG_API throng_status throng_cost_overlay_create(throng_grid* grid,
                                                    throng_cost_overlay** overlay);
THRONG_API throng_status throng_cost_overlay_set(throng_cost_overlay* overlay,
                                                 const throng_position* at, const int32_t* percents,
                                                 size_t count);
/** Adds to every tile of the box with these corners, or takes away. */
THRONG_API throng_status throng_cost_overlay_add(throng_cost_overlay* overlay,
                                                 const throng_position* min,
                                                 const throng_position* max, int32_t percent);
/** Does so for the tiles within a range, as a query measures that. */
THRONG_API throng_status throng_cost_overlay_add_around(throng_cost_overlay* overlay,
                                                        const throng_position* centre,
                                                        int32_t range, int32_t percent);
THRONG_API throng_status throng_cost_overlay_clear(throng_cost_overlay* overlay);
THRONG_API throng_status throng_cost_overlay_percents(throng_cost_overlay* overlay,
                                                      const throng_position* at, size_t count,
                                                      int32_t* percents);
THRONG_API throng_status throng_cost_overlay_save(throng_cost_overlay* overlay, const void** bytes,
                                                  size_t* size);
THRONG_API throng_status throng_cost_overlay_load(throng_grid* grid, const void* bytes, size_t size,
                                                  throng_cost_overlay** overlay);

/* Paths. */

typedef struct throng_query {
    throng_position from, to;
    int32_t range;   /**< End at most this far from `to`, and in sight of it. */
    uint8_t beside;  /**< End beside it. */
    uint8_t closest; /**< If there is no way, go to the nearest reachable tile. */
    uint8_t fast;    /**< Accept a slightly longer path, to search far less. */
    uint8_t mover;
} throng_query;

/** For all the queries of a call. Null is the same as all zeros. */
typedef struct throng_query_options {
    uint32_t struct_size;
    uint16_t sight; /**< What must not lie between a goal in range and its target. */
    uint16_t away;  /**< Flee: end further than `range` from `to`. */
    throng_cost_overlay* costs;
} throng_query_options;

typedef struct throng_path {
    const throng_position* tiles; /**< With both ends. */
    uint32_t count;
    uint32_t reached;
    double length;
} throng_path;

THRONG_API throng_status throng_pathfinder_create(throng_grid* grid, throng_executor* executor,
                                                  throng_pathfinder** finder);
/** Gives a path for each query, searched in parallel. */
THRONG_API throng_status throng_pathfinder_find(throng_pathfinder* finder,
                                                const throng_query* queries, size_t count,
                                                const throng_path** paths);
THRONG_API throng_status throng_pathfinder_find_with(throng_pathfinder* finder,
                                                     const throng_query_options* options,
                                                     const throng_query* queries, size_t count,
                                                     const throng_path** paths);

typedef struct throng_path_service_options {
    uint32_t struct_size;
    uint32_t searches;         /**< That can be under way. 0 means 16. */
    int64_t expansions_a_step; /**< 0 means 100,000. */
    throng_grid* grid;
    throng_executor* executor;
} throng_path_service_options;

/** Without tiles, it says that an edit has spoilt the ticket's path, which is released. */
typedef struct throng_path_event {
    uint64_t ticket;
    throng_path path;
} throng_path_event;

/** Paths within a budget a step. */
THRONG_API throng_status throng_path_service_create(const throng_path_service_options* options,
                                                    throng_path_service** service);
THRONG_API throng_status throng_path_service_request(throng_path_service* service,
                                                     const throng_query* queries, size_t count,
                                                     int32_t priority, uint64_t* tickets);
THRONG_API throng_status throng_path_service_request_with(throng_path_service* service,
                                                          const throng_query_options* options,
                                                          const throng_query* queries, size_t count,
                                                          int32_t priority, uint64_t* tickets);
THRONG_API throng_status throng_path_service_step(throng_path_service* service,
                                                  const throng_path_event** events, size_t* count);
/** Cancels requests, or forgets their paths. */
THRONG_API throng_status throng_path_service_release(throng_path_service* service,
                                                     const uint64_t* tickets, size_t count);
/** Gives the path of a ticket that has been found, as its event did. */
THRONG_API throng_status throng_path_service_path(throng_path_service* service, uint64_t ticket,
                                                  throng_path* path);
/** Saves the tickets, paths and searches. List the overlays that pending requests use, and save
 * those too. */
THRONG_API throng_status throng_path_service_save(throng_path_service* service,
                                                  throng_cost_overlay* const* overlays,
                                                  size_t overlay_count, const void** bytes,
                                                  size_t* size);
/** The grid and the overlays are as they were at the save, which also gives the budget and the
 * searches. */
THRONG_API throng_status throng_path_service_load(const throng_path_service_options* options,
                                                  throng_cost_overlay* const* overlays,
                                                  size_t overlay_count, const void* bytes,
                                                  size_t size, throng_path_service** service);

enum { THRONG_CLOSING = 0, THRONG_ARRIVED = 1, THRONG_CUT_OFF = 2, THRONG_WAITING = 3 };

typedef struct throng_chase {
    throng_position next;
    int32_t state;
} throng_chase;

/** For any number of hunters, who each keep a path while it is good. */
THRONG_API throng_status throng_pursuit_create(throng_grid* grid, throng_executor* executor,
                                               throng_pursuit** pursuit);
/** A query is from a hunter to its target. Give each hunter the same index from call to call. */
THRONG_API throng_status throng_pursuit_step(throng_pursuit* pursuit, const throng_query* queries,
                                             size_t count, throng_chase* chases);
THRONG_API throng_status throng_pursuit_step_with(throng_pursuit* pursuit,
                                                  const throng_query_options* options,
                                                  const throng_query* queries, size_t count,
                                                  throng_chase* chases);
/** Saves the hunter at an index of the last step. */
THRONG_API throng_status throng_pursuit_save(throng_pursuit* pursuit, size_t hunter,
                                             const void** bytes, size_t* size);
/** Replaces a hunter, or adds it after the last. `costs` is the overlay that it had, or null. */
THRONG_API throng_status throng_pursuit_load(throng_pursuit* pursuit, size_t hunter,
                                             throng_cost_overlay* costs, const void* bytes,
                                             size_t size);

THRONG_API throng_status throng_flow_field_create(throng_grid* grid, throng_flow_field** field);
/** A `max_length` of 0 covers the whole map. */
THRONG_API throng_status throng_flow_field_build(throng_flow_field* field, uint8_t mover,
                                                 const throng_position* goals, size_t count,
                                                 uint32_t max_length);
THRONG_API throng_status throng_flow_field_build_with(throng_flow_field* field,
                                                      throng_cost_overlay* costs, uint8_t mover,
                                                      const throng_position* goals, size_t count,
                                                      uint32_t max_length);
/** Catches up with the edits of the grid and of the overlay, in a time that follows what they
 * change. */
THRONG_API throng_status throng_flow_field_repair(throng_flow_field* field);
THRONG_API throng_status throng_flow_field_save(throng_flow_field* field, const void** bytes,
                                                size_t* size);
/** `costs` is the overlay that it had, or null. */
THRONG_API throng_status throng_flow_field_load(throng_grid* grid, throng_cost_overlay* costs,
                                                const void* bytes, size_t size,
                                                throng_flow_field** field);
/** Gives the tile itself on a goal, and where the field does not reach. */
THRONG_API throng_status throng_flow_field_next(throng_flow_field* field, const throng_position* at,
                                                size_t count, throng_position* next);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
