/* Throng from C, and from any language that can call it: navigation, the job board and the colony.
 * docs/c-api.md is the guide, and the C++ headers have the rules.
 *
 *     throng_grid_options options = {sizeof options, .width = 64, .height = 64};
 *     throng_grid* grid;
 *     if (throng_grid_create(&options, &grid) != THRONG_OK) puts(throng_last_error());
 *     throng_destroy(grid);
 *
 * - A handle is not an address. A null, stale or wrong one is an error, never a crash.
 * - Set `struct_size` in an options struct and leave the rest 0, which is always the default. Later
 *   releases add members at the end.
 * - They may also add members to a struct that a call gives along with a `struct_size` argument.
 *   Pass its `sizeof`, and you get the layout that you were compiled with. No other struct changes.
 * - No pointer to a place for a result may be null.
 * - What a call gives by pointer belongs to its handle, and lasts until the next call on that.
 *   What comes with a `struct_size`, ids found in a place and packed commands last until the same
 *   function is called again.
 * - A call over an array stops at the first element that is refused, which its message names.
 * - Any thread may call. One that would change what another call is using gets THRONG_BUSY. A
 *   pathfinder, service, pursuit, flow field or board only reads its grid.
 * - Texts are UTF-8. Flags are 0 or 1.
 */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(throng_c_EXPORTS)
#define THRONG_API __declspec(dllexport)
#else
#define THRONG_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t throng_status;
enum {
    THRONG_OK = 0,
    THRONG_INVALID_ARGUMENT = 1,
    THRONG_NOT_FOUND = 2,    /**< An id or a name is not known. */
    THRONG_LIMIT = 3,        /**< The message names it. */
    THRONG_INCONSISTENT = 4, /**< An audit found a broken invariant. */
    THRONG_BAD_HANDLE = 5,   /**< It is null, destroyed, or of another type. */
    THRONG_BUSY = 6,         /**< Another call is using it, or its grid. */
    THRONG_FAILED = 7        /**< Memory or threads ran out. The handle can only be destroyed. */
};

typedef struct throng_executor throng_executor;
typedef struct throng_grid throng_grid;
typedef struct throng_pathfinder throng_pathfinder;
typedef struct throng_path_service throng_path_service;
typedef struct throng_pursuit throng_pursuit;
typedef struct throng_flow_field throng_flow_field;
typedef struct throng_board throng_board;
typedef struct throng_colony throng_colony;

typedef struct throng_position {
    int32_t x, y, z;
} throng_position;

/** Both corners are included. */
typedef struct throng_box {
    throng_position min, max;
} throng_box;

/** Such as "0.1.0". */
THRONG_API const char* throng_version(void);
/** Why this thread's latest failed call failed. Never null. */
THRONG_API const char* throng_last_error(void);
/** Of any handle, in any order: what depends on it keeps it alive. Null is allowed. */
THRONG_API throng_status throng_destroy(void* handle);

/* Threads. Wherever an executor is taken, null means the calling thread. */

typedef void (*throng_work)(void* task, uint32_t lane);

typedef struct throng_executor_options {
    uint32_t struct_size;
    uint32_t threads; /**< With the caller, and at most 1,024. 0 for one a core. */
    /** Null for Throng's own threads. Otherwise it calls `work(task, lane)` once for each lane
     * below `lanes`, on any threads and in any order, and returns when all those calls have. */
    void (*run)(void* context, uint32_t lanes, throng_work work, void* task);
    void* context;
} throng_executor_options;

THRONG_API throng_status throng_executor_create(const throng_executor_options* options,
                                                throng_executor** executor);

/* The map. */

typedef struct throng_tile {
    uint8_t cost; /**< 0 is a wall, and 1 even ground. */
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
    int32_t neighbours; /**< 4, or 8, which 0 means. */
    int32_t voxel;
    const throng_tile* tiles; /**< Row by row, level by level. None for even ground. */
    size_t tile_count;
    const throng_mover* movers; /**< None for one walker. */
    size_t mover_count;
    const throng_link* links;
    size_t link_count;
} throng_grid_options;

THRONG_API throng_status throng_grid_create(const throng_grid_options* options, throng_grid** grid);
/** Width, height and levels. */
THRONG_API throng_status throng_grid_size(throng_grid* grid, throng_position* size);
/** These three tell the grid's boards and path services. */
THRONG_API throng_status throng_grid_set_tiles(throng_grid* grid, const throng_position* at,
                                               const throng_tile* tiles, size_t count);
THRONG_API throng_status throng_grid_link(throng_grid* grid, const throng_link* links,
                                          size_t count);
THRONG_API throng_status throng_grid_unlink(throng_grid* grid, const throng_link* links,
                                            size_t count);
/** These three fill your array, and any number of threads may call them at once. */
THRONG_API throng_status throng_grid_tiles(throng_grid* grid, const throng_position* at,
                                           size_t count, throng_tile* tiles);
/** Two tiles have the same area if the mover can get there and back. 0 where it cannot stand. */
THRONG_API throng_status throng_grid_areas(throng_grid* grid, uint8_t mover,
                                           const throng_position* at, size_t count,
                                           uint32_t* areas);
THRONG_API throng_status throng_grid_lines_of_sight(throng_grid* grid, uint8_t mover,
                                                    const throng_position* from,
                                                    const throng_position* to, size_t count,
                                                    uint8_t* is_clear);
/** Versioned bytes with a checksum, not compressed, as for a board and a colony. Like an edit,
 * it needs the grid to itself. */
THRONG_API throng_status throng_grid_save(throng_grid* grid, const void** bytes, size_t* size);
THRONG_API throng_status throng_grid_load(const void* bytes, size_t size, throng_grid** grid);

/* Paths. */

typedef struct throng_query {
    throng_position from, to;
    int32_t range;   /**< End at most this far from `to`. */
    uint8_t beside;  /**< End beside it. */
    uint8_t closest; /**< If there is no way, go to the nearest reachable tile. */
    uint8_t fast;    /**< Accept a slightly longer path, to search far less. */
    uint8_t mover;
} throng_query;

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
THRONG_API throng_status throng_path_service_step(throng_path_service* service,
                                                  const throng_path_event** events, size_t* count);
/** Cancels requests, or forgets their paths. */
THRONG_API throng_status throng_path_service_release(throng_path_service* service,
                                                     const uint64_t* tickets, size_t count);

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

THRONG_API throng_status throng_flow_field_create(throng_grid* grid, throng_flow_field** field);
/** A `max_length` of 0 covers the whole map. */
THRONG_API throng_status throng_flow_field_build(throng_flow_field* field, uint8_t mover,
                                                 const throng_position* goals, size_t count,
                                                 uint32_t max_length);
/** Gives the tile itself on a goal, and where the field does not reach. */
THRONG_API throng_status throng_flow_field_next(throng_flow_field* field, const throng_position* at,
                                                size_t count, throng_position* next);

/* The job board. Ids, kinds and types are the game's own numbers. */

/** A board's type for hauls. A colony numbers its types itself: see `throng_colony_name`. */
enum { THRONG_HAUL = 0xffff };

typedef struct throng_board_options {
    uint32_t struct_size;
    uint32_t least_walking; /**< Workers exchange work, to walk less in all. */
    throng_executor* executor;
    throng_grid* grid; /**< With neither this nor `area_at`, everything can be reached. */
    /** For a game's own navigation, as `throng_grid_areas`. It is called from several threads, and
     * its answers may change only in boxes that are passed to `throng_board_map_changed` first
     * thing afterwards. */
    uint32_t (*area_at)(void* context, const throng_position* at, uint8_t mover);
    void* context;
    uint64_t ageing;
    uint32_t movers; /**< With `area_at`. 0 means 1. */
    uint32_t takeover;
    int32_t gather;    /**< 0 means 8, and -1 one stack a trip. */
    uint32_t back_off; /**< 0 means 30. */
    uint64_t spread;   /**< The steps over which a large board serves a crowd. 0 for at once. */
} throng_board_options;

typedef struct throng_worker {
    uint64_t id;
    int64_t carry;         /**< 0 means 10. */
    const uint16_t* does;  /**< Types, the best first. */
    const uint16_t* ranks; /**< Null, or one for each type. So is `skills`. */
    const uint8_t* skills;
    uint32_t type_count;
    throng_position at;
    uint32_t range; /**< 0 for any. */
    uint8_t mover;
    uint8_t zone;
} throng_worker;

typedef struct throng_stack {
    uint64_t id;
    uint64_t site; /**< That it lies in, with `is_in_site`. */
    int64_t quantity;
    throng_position at;
    uint16_t kind;
    uint8_t is_in_site;
    uint8_t forbidden;
    uint8_t fixed;
} throng_stack;

typedef struct throng_site {
    uint64_t id;
    int64_t capacity;        /**< 0 means 50. */
    const uint16_t* accepts; /**< None for every kind. */
    uint32_t kind_count;
    throng_position at;
    int32_t priority;
} throng_site;

typedef struct throng_need {
    int64_t quantity;
    const uint16_t* substitutes;
    uint32_t substitute_count;
    uint16_t kind;
    uint8_t one_kind; /**< Substitutes may not be mixed. */
    uint8_t tool;
} throng_need;

typedef struct throng_job {
    uint64_t id;
    int64_t keep;     /**< With `is_bill`. */
    uint64_t station; /**< With `has_station`. */
    const throng_need* needs;
    const throng_need* makes; /**< Only a bill reads these, and only their kind and quantity. */
    const uint64_t* after;
    uint32_t need_count, make_count, after_count;
    throng_position at;
    int32_t priority;
    uint16_t type;
    uint8_t beside;
    uint8_t skill;
    uint8_t min_workers; /**< 0 means 1. */
    uint8_t max_workers;
    uint8_t is_bill;
    uint8_t has_station;
} throng_job;

enum {
    THRONG_FETCH = 0,
    THRONG_DELIVER = 1,
    THRONG_WORK = 2,
    THRONG_STORE = 3,
    THRONG_ASSIST = 4,
    THRONG_USE = 5
};

/** "Go to `at`, and do this." With ticket 0 there is nothing to do. */
typedef struct throng_step {
    uint64_t ticket;
    uint64_t worker;
    uint64_t job; /**< With `has_job`. */
    uint64_t stack;
    uint64_t site;
    int64_t quantity;
    int64_t progress;
    throng_position at;
    uint16_t kind;
    uint8_t action;
    uint8_t has_job;
    uint8_t tool;
    uint8_t is_optional;
    uint8_t is_refused; /**< From a report that changed nothing: the game should not either. */
} throng_step;

enum { THRONG_WORKERS = 0, THRONG_STACKS = 1, THRONG_SITES = 2, THRONG_JOBS = 3 };
/** Only a colony has these. Its stockpiles are its sites. */
enum { THRONG_STOCKPILES = 2, THRONG_NEEDS = 4 };
enum { THRONG_NEAREST = 0, THRONG_FURTHEST = 1, THRONG_SHORTEST_TRIP = 2 };

THRONG_API throng_status throng_board_create(const throng_board_options* options,
                                             throng_board** board);
/** These three add or update. */
THRONG_API throng_status throng_board_set_workers(throng_board* board, const throng_worker* workers,
                                                  size_t count);
THRONG_API throng_status throng_board_set_stacks(throng_board* board, const throng_stack* stacks,
                                                 size_t count);
THRONG_API throng_status throng_board_set_sites(throng_board* board, const throng_site* sites,
                                                size_t count);
THRONG_API throng_status throng_board_post(throng_board* board, const throng_job* jobs,
                                           size_t count);
/** `things` is THRONG_WORKERS, THRONG_STACKS or THRONG_SITES. */
THRONG_API throng_status throng_board_remove(throng_board* board, int32_t things,
                                             const uint64_t* ids, size_t count);
/** Gives it and the jobs that waited for it, which are cancelled too. */
THRONG_API throng_status throng_board_cancel(throng_board* board, uint64_t job,
                                             const uint64_t** cancelled, size_t* count);
THRONG_API throng_status throng_board_transfer(throng_board* board, uint64_t from_stack,
                                               uint64_t to_stack, int64_t quantity);
THRONG_API throng_status throng_board_hold(throng_board* board, uint64_t job, int32_t is_held);
THRONG_API throng_status throng_board_set_priority(throng_board* board, uint64_t job,
                                                   int32_t priority);
/** A null `worker` lifts the order. */
THRONG_API throng_status throng_board_force(throng_board* board, uint64_t job,
                                            const uint64_t* worker);
/** A null `centre` is the worker. */
THRONG_API throng_status throng_board_set_preference(throng_board* board, uint16_t type,
                                                     int32_t prefer, const throng_position* centre);
THRONG_API throng_status throng_board_set_zone(throng_board* board, uint8_t zone,
                                               const throng_box* boxes, size_t count);
THRONG_API throng_status throng_board_map_changed(throng_board* board, const throng_box* boxes,
                                                  size_t count);
THRONG_API throng_status throng_board_move_workers(throng_board* board, const uint64_t* workers,
                                                   const throng_position* at, size_t count);
/** A request stands until it is met, or the worker is interrupted. */
THRONG_API throng_status throng_board_request_work(throng_board* board, const uint64_t* workers,
                                                   const throng_position* at, size_t count);
THRONG_API throng_status throng_board_interrupt(throng_board* board, const uint64_t* workers,
                                                size_t count);
/** Gives what workers must do instead, because the board has changed or ended their assignments. */
THRONG_API throng_status throng_board_take_changes(throng_board* board, const throng_step** steps,
                                                   size_t* count);
/** Gives the first step of each new assignment. */
THRONG_API throng_status throng_board_step(throng_board* board, const throng_step** steps,
                                           size_t* count);
/** Says that steps are done, or with `skip` left out, and fills your array with the next ones. */
THRONG_API throng_status throng_board_report(throng_board* board, const uint64_t* tickets,
                                             size_t count, throng_step* next);
THRONG_API throng_status throng_board_skip(throng_board* board, const uint64_t* tickets,
                                           size_t count, throng_step* next);
/** Adds work to jobs, and fills your array with their totals: -1 for a stale ticket. */
THRONG_API throng_status throng_board_advance(throng_board* board, const uint64_t* tickets,
                                              size_t count, uint32_t work, int64_t* totals);
/** Gives up steps to which the way has failed. Stale tickets are ignored. */
THRONG_API throng_status throng_board_decline(throng_board* board, const uint64_t* tickets,
                                              size_t count);
/** Claims what is not for a job, such as a meal and a bed: all or nothing. */
THRONG_API throng_status throng_board_reserve(throng_board* board, uint64_t worker,
                                              const throng_position* at, const throng_need* needs,
                                              size_t count, throng_step* first);
/** `things` is THRONG_WORKERS, THRONG_STACKS or THRONG_JOBS. It may read the whole board. */
THRONG_API throng_status throng_board_explain(throng_board* board, int32_t things, uint64_t id,
                                              const char** text);
THRONG_API throng_status throng_board_audit(throng_board* board);
THRONG_API throng_status throng_board_hash(throng_board* board, uint64_t* hash);
THRONG_API throng_status throng_board_save(throng_board* board, const void** bytes, size_t* size);
/** Of the options it takes the pointers. The map must be as it was. */
THRONG_API throng_status throng_board_load(const throng_board_options* options, const void* bytes,
                                           size_t size, throng_board** board);

/* The colony. */

/** Values of a key: `text` unless that is null, and then `count` numbers. Fields with the same key
 * make a list. */
typedef struct throng_field {
    const char* key;
    const char* text;
    size_t count;
    int64_t numbers[4];
} throng_field;

/** As the `count` of a field without a text, these begin and end an inner list of its key. */
enum { THRONG_FIELD_OPEN = 256, THRONG_FIELD_CLOSE = 257 };

/* clang-format off */
#define THRONG_TEXT(key, text) {key, text, 0, {0}}
#define THRONG_NUMBER(key, number) {key, NULL, 1, {number}}
#define THRONG_AMOUNT(key, kind, quantity) {key, kind, 1, {quantity}}
#define THRONG_AT(key, x, y, z) {key, NULL, 3, {x, y, z}}
#define THRONG_AREA(key, x, y, width, height) {key, NULL, 4, {x, y, width, height}}
/** For an id or a `user` value. All 64 bits are kept. */
#define THRONG_UINT64(key, number) {key, NULL, 1, {(int64_t)(uint64_t)(number)}}
#define THRONG_OPEN(key) {key, NULL, THRONG_FIELD_OPEN, {0}}
#define THRONG_CLOSE(key) {key, NULL, THRONG_FIELD_CLOSE, {0}}
/* clang-format on */

typedef struct throng_colony_options {
    uint32_t struct_size;
    uint32_t step_events; /**< Events include every step. */
    /** Ticks are faster, but reading workers, stacks or jobs reads the whole map. For a server. */
    uint32_t headless;
    uint32_t reserved;
    throng_executor* executor;
    throng_grid* grid; /**< It is copied. */
    const throng_field* settings;
    size_t setting_count;
    /** The kinds that `throng_colony_full_events` gives. 0 means THRONG_DEFAULT_EVENTS. */
    uint64_t events;
} throng_colony_options;

typedef struct throng_totals {
    int64_t tick;
    int64_t workers;
    int64_t jobs_open;
    int64_t jobs_done;
    int64_t units_hauled;
    int64_t tiles_walked;
} throng_totals;

enum { THRONG_JOINED = 0, THRONG_MOVED = 1, THRONG_STEPPED = 2, THRONG_TILE = 3, THRONG_DONE = 4 };

typedef struct throng_event {
    uint64_t worker;
    throng_position at;
    uint8_t kind;
    throng_tile tile;
} throng_event;

enum {
    THRONG_IDLE = 0,
    THRONG_WALKING = 1,
    THRONG_WORKING = 2,
    THRONG_WAITING_FOR_ROOM = 3,
    THRONG_MAKING_WAY = 4,
    THRONG_AWAY = 5,
    THRONG_ASSISTING = 6,
    THRONG_USING = 7,
    THRONG_ROAMING = 8
};

typedef struct throng_colonist {
    uint64_t id;
    int64_t cargo;
    throng_position at;
    float x, y;         /**< Where to draw it, between tiles. A tile's centre is a whole number. */
    int16_t profession; /**< The number of a type, or -1. */
    uint8_t activity;
    uint8_t mover;
} throng_colonist;

/** Of items, a job or a stockpile. */
typedef struct throng_mark {
    int64_t quantity; /**< Of items. */
    throng_position at;
    uint16_t kind;
    uint8_t is_forbidden;
    uint8_t is_taken; /**< Of a job. */
} throng_mark;

THRONG_API throng_status throng_colony_create(const throng_colony_options* options,
                                              throng_colony** colony);
/** Queues a command. `table` and the keys are those of a scenario file, such as "workers". */
THRONG_API throng_status throng_colony_submit(throng_colony* colony, const char* table,
                                              const throng_field* fields, size_t count);
THRONG_API throng_status throng_colony_tick(throng_colony* colony);
THRONG_API throng_status throng_colony_totals(throng_colony* colony, throng_totals* totals);
/** Gives the last tick's events of the kinds THRONG_JOINED to THRONG_DONE, whatever is subscribed.
 * Steps are among them only with `step_events`. */
THRONG_API throng_status throng_colony_events(throng_colony* colony, const throng_event** events,
                                              size_t* count);
/** Gives the last tick's warnings, a line each. */
THRONG_API throng_status throng_colony_warnings(throng_colony* colony, const char** text);
/** `blend` is how far the picture is through the last tick, from 0 to 1. */
THRONG_API throng_status throng_colony_workers(throng_colony* colony, float blend,
                                               const throng_colonist** workers, size_t* count);
/** `things` is THRONG_STACKS, THRONG_JOBS, or THRONG_SITES for stockpiles. */
THRONG_API throng_status throng_colony_marks(throng_colony* colony, int32_t things,
                                             const throng_mark** marks, size_t* count);
THRONG_API throng_status throng_colony_tiles(throng_colony* colony, const throng_position* at,
                                             size_t count, throng_tile* tiles);
/** Gives the name for the number of a kind of item (THRONG_STACKS), a job type (THRONG_JOBS) or a
 * need (THRONG_NEEDS). The name lasts as long as the colony. */
THRONG_API throng_status throng_colony_name(throng_colony* colony, int32_t things, uint32_t number,
                                            const char** name);
/** Of the worker and the job of that name, or if that is null, of all that is on the tile. */
THRONG_API throng_status throng_colony_explain(throng_colony* colony, const char* name,
                                               const throng_position* at, const char** text);
THRONG_API throng_status throng_colony_audit(throng_colony* colony);
THRONG_API throng_status throng_colony_hash(throng_colony* colony, uint64_t* hash);
THRONG_API throng_status throng_colony_save(throng_colony* colony, const void** bytes,
                                            size_t* size);
/** The save has the map and the settings. */
THRONG_API throng_status throng_colony_load(const throng_colony_options* options, const void* bytes,
                                            size_t size, throng_colony** colony);

/* A colony's commands and their results. Ids count from 1, and 0 is the id of nothing. */

/** The `count` ids from `first` on. */
typedef struct throng_id_range {
    uint64_t first, count;
} throng_id_range;

/** What one run of a command did. */
typedef struct throng_command_result {
    uint64_t command; /**< Its number. */
    throng_id_range workers, jobs, stockpiles;
    const uint64_t* stacks; /**< Those that it added, or added to. */
    size_t stack_count;
    const char* warnings; /**< What it could not do as it was told, a line each. */
    const char* error;    /**< Why it did nothing at all, or "". */
    throng_status status; /**< The code of `error`. */
    uint32_t reserved;
} throng_command_result;

/** Queues a command as `throng_colony_submit` does, and gives its number, which counts from 0. */
THRONG_API throng_status throng_colony_queue(throng_colony* colony, const char* table,
                                             const throng_field* fields, size_t count,
                                             uint64_t* command);
/** Runs a command now, after those that are due, and fills in what it did. It fails if the command
 * is refused or ends in an error. The events come with the next tick or `apply_commands`. */
THRONG_API throng_status throng_colony_apply(throng_colony* colony, const char* table,
                                             const throng_field* fields, size_t count,
                                             size_t struct_size, throng_command_result* result);
/** For a paused game, in place of a tick: runs the commands that are due, renews the events,
 * results, warnings and rows, and gives how many commands it ran. */
THRONG_API throng_status throng_colony_apply_commands(throng_colony* colony, size_t* count);
/** Gives a result for each run of a command in the last tick or `apply_commands`. */
THRONG_API throng_status throng_colony_results(throng_colony* colony, size_t struct_size,
                                               const throng_command_result** results,
                                               size_t* count);
/** Fills in the latest result of a command that ran in the last tick or since, or fails with that
 * command's error. To learn whether a command has run, look in `throng_colony_results`. */
THRONG_API throng_status throng_colony_result(throng_colony* colony, uint64_t command,
                                              size_t struct_size, throng_command_result* result);
/** Gives a command as bytes for a replay or for the players of a lockstep game, and does not submit
 * it. With `at_once`, it will run as soon as it is submitted. */
THRONG_API throng_status throng_colony_pack(throng_colony* colony, const char* table,
                                            const throng_field* fields, size_t count,
                                            int32_t at_once, const void** bytes, size_t* size);
/** Submits what `throng_colony_pack` or C++'s `pack` gave, and gives the command's number. */
THRONG_API throng_status throng_colony_submit_packed(throng_colony* colony, const void* bytes,
                                                     size_t size, uint64_t* command);

/* A colony's events. docs/events.md says which members each kind sets. */

/** The first five equal THRONG_JOINED to THRONG_DONE. */
enum {
    THRONG_EVENT_JOIN = 0,
    THRONG_EVENT_MOVED = 1,
    THRONG_EVENT_STEP = 2,
    THRONG_EVENT_TILE = 3,
    THRONG_EVENT_DONE = 4,
    THRONG_EVENT_LEFT = 5,
    THRONG_EVENT_POSTED = 6,
    THRONG_EVENT_CANCELLED = 7,
    THRONG_EVENT_ASSIGNED = 8,
    THRONG_EVENT_STARTED = 9,
    THRONG_EVENT_ABANDONED = 10,
    THRONG_EVENT_CREATED = 11,
    THRONG_EVENT_DESTROYED = 12,
    THRONG_EVENT_PICKED_UP = 13,
    THRONG_EVENT_PUT_DOWN = 14,
    THRONG_EVENT_SHIFTED = 15,
    THRONG_EVENT_HAULED = 16,
    THRONG_EVENT_HELPED = 17,
    THRONG_EVENT_USED = 18,
    THRONG_EVENT_USE_FAILED = 19,
    THRONG_EVENT_ACTIVITY_CHANGED = 20,
    THRONG_EVENT_NEED_CHANGED = 21,
    THRONG_EVENT_RETRAINED = 22,
    THRONG_EVENT_PROGRESSED = 23,
    THRONG_EVENT_JOB_CHANGED = 24,
    THRONG_EVENT_USER_CHANGED = 25,
    THRONG_EVENT_STACK_ADDED = 26,
    THRONG_EVENT_STACK_CHANGED = 27,
    THRONG_EVENT_STACK_REMOVED = 28,
    THRONG_EVENT_STOCKPILE_ADDED = 29,
    THRONG_EVENT_STOCKPILE_REMOVED = 30,
    THRONG_EVENT_LINK_ADDED = 31,
    THRONG_EVENT_LINK_REMOVED = 32,
    THRONG_EVENT_DANGER_ADDED = 33,
    THRONG_EVENT_DANGER_ENDED = 34
};

/* A set of kinds has a bit for each. THRONG_ALL_EVENTS is the kinds that this header has. */
#define THRONG_EVENT_BIT(kind) (UINT64_C(1) << (kind))
#define THRONG_ALL_EVENTS (THRONG_EVENT_BIT(THRONG_EVENT_DANGER_ENDED + 1) - 1)
#define THRONG_DEFAULT_EVENTS UINT64_C(0x1b) /* Join, moved, tile and done. */

/** What a worker has been assigned. */
enum {
    THRONG_TASK_NONE = 0,
    THRONG_TASK_JOB = 1,
    THRONG_TASK_HELP = 2,
    THRONG_TASK_HAUL = 3,
    THRONG_TASK_USE = 4
};

/** Why a task was abandoned, a use failed, or a need changed. */
enum {
    THRONG_CAUSE_NONE = 0,
    THRONG_CAUSE_JOB_CANCELLED = 1,
    THRONG_CAUSE_INTERRUPTED = 2,
    THRONG_CAUSE_REMOVED = 3,
    THRONG_CAUSE_ORDERED = 4,
    THRONG_CAUSE_RETRAINED = 5,
    THRONG_CAUSE_ZONE_CHANGED = 6,
    THRONG_CAUSE_ITEMS_CHANGED = 7,
    THRONG_CAUSE_STOCKPILE_CHANGED = 8,
    THRONG_CAUSE_UNREACHABLE = 9,
    THRONG_CAUSE_TOO_FAR = 10,
    THRONG_CAUSE_WOULD_TRAP = 11,
    THRONG_CAUSE_MADE_WAY = 12,
    THRONG_CAUSE_MIND = 13,
    THRONG_CAUSE_TAKEN_OVER = 14,
    THRONG_CAUSE_TEAM_BROKE_UP = 15,
    THRONG_CAUSE_CLAIM_LOST = 16,
    THRONG_CAUSE_MISSING_ITEMS = 17,
    THRONG_CAUSE_BUSY = 18,
    THRONG_CAUSE_SATISFIED = 19,
    THRONG_CAUSE_WANTED = 20,
    THRONG_CAUSE_FULL = 21
};

/** The members that a kind of event has no use for are 0. */
typedef struct throng_full_event {
    int64_t tick;
    uint64_t worker, job, stack, stockpile;
    /** The game's values on the worker, on the job, and on the stack or the stockpile. */
    uint64_t worker_user, job_user, user;
    int64_t quantity; /**< Units, ticks of work, a need's level, tiles, a cost or a radius. */
    int64_t until;    /**< When the step, the work or the danger ends, or the need reaches 100. */
    throng_position at;
    throng_position from; /**< Where units or a stack were, or where a link starts. */
    int32_t priority;
    uint32_t movers; /**< Of a link: a bit for each. */
    uint16_t type;   /**< The job's type. `throng_colony_name` names it, `item` and `need`. */
    uint16_t item;
    uint8_t kind; /**< A THRONG_EVENT_ constant. */
    throng_tile tile;
    uint8_t need;
    uint8_t rate; /**< The ticks of work that the job gains in each tick from now on. */
    uint8_t mover;
    uint8_t activity;
    uint8_t task;
    uint8_t cause;
    uint8_t repeats;    /**< The job is a bill, and stays open when it is done. */
    uint8_t is_carried; /**< The units are in the worker's hands, and not on the tile. */
    uint8_t is_forbidden;
    uint8_t one_way;
    uint8_t reserved[6];
} throng_full_event;

/** Replaces the set of kinds that `throng_colony_full_events` gives from now on. 0 is none. */
THRONG_API throng_status throng_colony_subscribe(throng_colony* colony, uint64_t kinds);
THRONG_API throng_status throng_colony_subscriptions(throng_colony* colony, uint64_t* kinds);
/** Gives the subscribed events of the last tick or `apply_commands`, in order. */
THRONG_API throng_status throng_colony_full_events(throng_colony* colony, size_t struct_size,
                                                   const throng_full_event** events, size_t* count);
/** Gives subscribed events that would build all that is now on the map from nothing, as a game
 * needs after a load. It reads the whole world. */
THRONG_API throng_status throng_colony_state_as_events(throng_colony* colony, size_t struct_size,
                                                       const throng_full_event** events,
                                                       size_t* count);
/* Each gives the name of a constant, such as "picked_up", or "" if there is none. They are static.
 */
THRONG_API const char* throng_event_kind_name(uint32_t kind);
THRONG_API const char* throng_activity_name(uint32_t activity);
THRONG_API const char* throng_task_name(uint32_t task);
THRONG_API const char* throng_cause_name(uint32_t cause);

/* A colony's queries, whose cost follows their answer. An id whose owner is gone is
 * THRONG_NOT_FOUND. No text in an answer is null. `things` is THRONG_WORKERS, THRONG_JOBS,
 * THRONG_STACKS or THRONG_STOCKPILES. */

/** Why a job is not done yet, as C++'s `jobs::Reason`. */
enum {
    THRONG_REASON_TAKEN = 0,
    THRONG_REASON_AFTER = 1,
    THRONG_REASON_MISSING_INPUT = 2,
    THRONG_REASON_NO_STATION = 3,
    THRONG_REASON_NO_WORKER = 4,
    THRONG_REASON_NO_SKILL = 5,
    THRONG_REASON_UNREACHABLE = 6,
    THRONG_REASON_NOT_ALLOWED = 7,
    THRONG_REASON_TOO_FEW = 8,
    THRONG_REASON_HELD = 9,
    THRONG_REASON_BACKED_OFF = 10,
    THRONG_REASON_STATION_BUSY = 11,
    THRONG_REASON_IN_STOCK = 12,
    THRONG_REASON_QUEUED = 13
};

/** What a worker is doing, or why it is not, as C++'s `jobs::WorkerState`. */
enum {
    THRONG_STATE_BUSY = 0,
    THRONG_STATE_RESERVING = 1,
    THRONG_STATE_NOT_ASKING = 2,
    THRONG_STATE_ASKING = 3,
    THRONG_STATE_NO_FOOTING = 4,
    THRONG_STATE_BLOCKED = 5,
    THRONG_STATE_NO_ROOM = 6,
    THRONG_STATE_NO_WORK = 7
};

/** Units of a kind of item, or the level of a need or a skill. */
typedef struct throng_amount {
    const char* name;
    int64_t quantity;
} throng_amount;

typedef struct throng_worker_view {
    uint64_t id, user;
    uint64_t job; /**< 0 unless the task is a job, or helping with one. */
    int64_t progress,
        work;        /**< How many of the job's ticks of work are done, and how many it has. */
    int64_t arrives; /**< When its last step ends. */
    int64_t until;   /**< When its present work, use or absence ends, or 0. */
    int64_t ticks_per_tile;
    int64_t carry;
    const char* name;
    const char* job_type;
    const char* action; /**< The node of its tree that is running, if one is. */
    const char* zone;
    const throng_position* path; /**< The tiles that it has still to walk to. */
    const throng_amount* cargo;
    const throng_amount* needs;
    const throng_amount* skills;
    const char* const* does; /**< Job types, in order of rank. */
    const uint16_t* ranks;   /**< One for each of `does`. */
    uint32_t path_count, cargo_count, need_count, skill_count, type_count;
    throng_position at;
    throng_position facing; /**< One tile along x, y or both. */
    int32_t range;          /**< -1 for any. */
    uint8_t activity;
    uint8_t task;
    uint8_t mover;
    uint8_t reserved[5];
} throng_worker_view;

typedef struct throng_job_view {
    uint64_t id, user;
    uint64_t forced_on; /**< A worker, or 0. */
    int64_t progress, work;
    int64_t keep; /**< With `is_bill`. */
    const char* name;
    const char* type;
    const char* missing;     /**< The kind that it lacks, if that is the reason. */
    const char* sentence;    /**< The reason, for a person. */
    const uint64_t* workers; /**< The leader first. */
    const throng_amount* needs;
    const throng_amount* tools;
    const throng_amount* makes;
    const throng_amount* delivered; /**< The inputs and tools that lie at the job. */
    const void* reserved_pointer;
    uint32_t worker_count, need_count, tool_count, make_count, delivered_count;
    throng_position at;
    int32_t priority;
    throng_tile becomes; /**< With `reshapes`. */
    uint8_t reshapes;
    uint8_t is_bill;
    uint8_t reason;
    uint8_t reserved[6];
} throng_job_view;

typedef struct throng_stack_view {
    uint64_t id, user;
    uint64_t stockpile; /**< 0 unless it lies in a stockpile that accepts it. */
    int64_t quantity, claimed;
    const char* kind;
    const uint64_t* claimers; /**< The workers who have claims on it. */
    uint32_t claimer_count;
    throng_position at;
    uint8_t is_forbidden;
    uint8_t reserved[7];
} throng_stack_view;

typedef struct throng_stockpile_view {
    uint64_t id, user;
    int64_t capacity; /**< Of each tile. */
    const throng_position* tiles;
    const char* const* accepts; /**< Kinds, with tags spelt out. None for all. */
    const throng_amount* contents;
    const void* reserved_pointer;
    uint32_t tile_count, kind_count, content_count;
    int32_t priority;
} throng_stockpile_view;

/** What is on one tile. Each list of ids is sorted. */
typedef struct throng_tile_view {
    uint64_t stockpile;
    const uint64_t* workers;
    const uint64_t* jobs;
    const uint64_t* stacks;
    const void* reserved_pointer;
    uint32_t worker_count, job_count, stack_count;
    throng_tile tile;
    uint8_t in_danger;
} throng_tile_view;

typedef struct throng_stock {
    int64_t total;
    int64_t stored;    /**< In stockpiles that accept them. */
    int64_t forbidden; /**< Stored or not. */
    int64_t in_use;    /**< In workers' hands, or delivered to jobs. */
} throng_stock;

/** A step of a worker's assignment. */
typedef struct throng_claim {
    const char* kind; /**< Of what it fetches or stores. */
    int64_t quantity;
    throng_position at;
    uint32_t action; /**< THRONG_FETCH to THRONG_USE. */
} throng_claim;

/** Why a worker is idle, why a job is stuck, who holds some items, or what a stockpile has. */
typedef struct throng_explanation {
    uint64_t id, user;
    uint64_t job;        /**< The job that a worker is on, or cannot do. */
    int64_t quantity;    /**< The ticks of work done, or the units claimed. */
    const char* subject; /**< Such as "worker 'ada'". */
    const char* sentence;
    const char* job_name;
    const char* kind;        /**< Of the items, or of what is missing or has no room. */
    const uint64_t* workers; /**< The worker, the job's, or those with claims. */
    const throng_position* path;
    const throng_claim* claims; /**< A worker's next steps, at most 64. */
    const void* reserved_pointer;
    uint32_t worker_count, path_count, claim_count;
    throng_position at;
    int32_t state;  /**< A THRONG_STATE_ constant for a worker, and otherwise -1. */
    int32_t reason; /**< A THRONG_REASON_ constant, or -1. */
} throng_explanation;

typedef struct throng_nearest_options {
    uint32_t struct_size;
    int32_t things;
    throng_position to;
    int32_t within; /**< 0 for any distance. A search that finds nothing reads all within it. */
    /** The job type that the worker does or the job has; the kind or tag that the stack has or the
     * stockpile accepts. Null for any. */
    const char* matching;
    /** If it is set, only what it returns nonzero for counts. On its own thread it may make the
     * calls of this section. Any other call on the colony gets THRONG_BUSY. */
    int32_t (*accept)(void* context, uint64_t id);
    void* context;
} throng_nearest_options;

/** Gives the id of the worker (THRONG_WORKERS) or the job (THRONG_JOBS) that has this name. */
THRONG_API throng_status throng_colony_find(throng_colony* colony, int32_t things, const char* name,
                                            uint64_t* id);
/* Each of these five fills in all about one thing. */
THRONG_API throng_status throng_colony_view_worker(throng_colony* colony, uint64_t id,
                                                   size_t struct_size, throng_worker_view* view);
THRONG_API throng_status throng_colony_view_job(throng_colony* colony, uint64_t id,
                                                size_t struct_size, throng_job_view* view);
THRONG_API throng_status throng_colony_view_stack(throng_colony* colony, uint64_t id,
                                                  size_t struct_size, throng_stack_view* view);
THRONG_API throng_status throng_colony_view_stockpile(throng_colony* colony, uint64_t id,
                                                      size_t struct_size,
                                                      throng_stockpile_view* view);
THRONG_API throng_status throng_colony_view_tile(throng_colony* colony, const throng_position* at,
                                                 size_t struct_size, throng_tile_view* view);
/** Counts the units of a kind, or of all kinds with a tag. */
THRONG_API throng_status throng_colony_stock(throng_colony* colony, const char* kind,
                                             size_t struct_size, throng_stock* stock);
/** Gives the sorted ids of what is in a box, which may have any two opposite corners and hang over
 * the edge of the map. `matching` is as in `throng_nearest_options`. */
THRONG_API throng_status throng_colony_in_box(throng_colony* colony, int32_t things,
                                              const throng_box* box, const char* matching,
                                              const uint64_t** ids, size_t* count);
/** Gives the sorted ids of what is on the level of `centre`, and at most `radius` from it. */
THRONG_API throng_status throng_colony_in_radius(throng_colony* colony, int32_t things,
                                                 const throng_position* centre, int32_t radius,
                                                 const char* matching, const uint64_t** ids,
                                                 size_t* count);
/** Gives the id of the nearest in a straight line, the lowest of equals, or 0 if there is none. */
THRONG_API throng_status throng_colony_nearest(throng_colony* colony,
                                               const throng_nearest_options* options, uint64_t* id);
/** Explains one worker, job, stack or stockpile. It may read the whole world. */
THRONG_API throng_status throng_colony_explain_id(throng_colony* colony, int32_t things,
                                                  uint64_t id, size_t struct_size,
                                                  throng_explanation* explanation);

/* A colony's rows: the whole world after the last tick or `apply_commands`, for drawing. Those of
 * a headless colony are read from the world as it is. `throng_colony_name` names kinds and types.
 */

typedef struct throng_worker_row {
    uint64_t id, user;
    int64_t cargo;   /**< Units of all kinds. */
    int64_t arrives; /**< When its last step ends. */
    throng_position at;
    float x, y;          /**< Where to draw it, as in `throng_colonist`. */
    int32_t profession;  /**< The job type that it likes best, or -1. */
    uint32_t step_ticks; /**< How long its last step takes. It and `step` are 0 if headless. */
    uint16_t cargo_kind; /**< What it carries most of. */
    int8_t step[2];
    int8_t facing[2];
    uint8_t activity;
    uint8_t mover;
    uint8_t reserved[4];
} throng_worker_row;

/** A stack, or with id 0, inputs that have been delivered. */
typedef struct throng_stack_row {
    uint64_t id, user;
    uint64_t job; /**< Whose inputs they are. 0 for a stack, and for the inputs of a use. */
    int64_t quantity;
    throng_position at;
    uint16_t kind;
    uint8_t is_forbidden;
    uint8_t reserved;
} throng_stack_row;

typedef struct throng_job_row {
    uint64_t id, user;
    uint64_t worker; /**< Its leader, or 0. */
    int64_t progress, work;
    throng_position at;
    uint16_t type;
    uint8_t rate; /**< The ticks of work that it gains in each tick. */
    uint8_t is_taken;
    uint8_t reshapes; /**< It changes its tile. */
    uint8_t reserved[7];
} throng_job_row;

/** The items of one kind in a worker's hands. */
typedef struct throng_cargo_row {
    uint64_t worker;
    int64_t quantity;
    uint16_t kind;
    uint8_t reserved[6];
} throng_cargo_row;

/** One tile of a stockpile. */
typedef struct throng_stockpile_row {
    uint64_t id, user;
    throng_position at;
    uint32_t reserved;
} throng_stockpile_row;

typedef struct throng_danger_row {
    int64_t until;
    throng_position at;
    int32_t radius;
} throng_danger_row;

/** `blend` is how far the picture is through the last tick, from 0 to 1. */
THRONG_API throng_status throng_colony_worker_rows(throng_colony* colony, float blend,
                                                   size_t struct_size,
                                                   const throng_worker_row** rows, size_t* count);
THRONG_API throng_status throng_colony_stack_rows(throng_colony* colony, size_t struct_size,
                                                  const throng_stack_row** rows, size_t* count);
THRONG_API throng_status throng_colony_job_rows(throng_colony* colony, size_t struct_size,
                                                const throng_job_row** rows, size_t* count);
THRONG_API throng_status throng_colony_cargo_rows(throng_colony* colony, size_t struct_size,
                                                  const throng_cargo_row** rows, size_t* count);
THRONG_API throng_status throng_colony_stockpile_rows(throng_colony* colony, size_t struct_size,
                                                      const throng_stockpile_row** rows,
                                                      size_t* count);
THRONG_API throng_status throng_colony_danger_rows(throng_colony* colony, size_t struct_size,
                                                   const throng_danger_row** rows, size_t* count);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
