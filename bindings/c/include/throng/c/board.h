/* The job board. Ids, kinds and types are the game's own numbers. */
#ifndef THRONG_C_BOARD_H
#define THRONG_C_BOARD_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include "nav.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A board's type for hauls. A colony numbers its types itself: see `throng_colony_name`. */
enum { THRONG_HAUL = 0xffff };

/** The bits of `rules_off`, as C++'s `jobs::Rule`. docs/sensible-workers.md explains each. */
enum {
    THRONG_RULE_AVOID_DANGER = 1 << 0,
    THRONG_RULE_FIRST_CALL = 1 << 1,
    THRONG_RULE_NEEDS_BEFORE_HAULS = 1 << 2,
    THRONG_RULE_LEAVE_INPUTS = 1 << 3,
    THRONG_RULE_FULL_LOADS = 1 << 4,
    THRONG_RULE_SUPPLY_JOBS = 1 << 5,
    THRONG_RULE_TOP_UP_BY_LOAD = 1 << 6,
    THRONG_RULE_CHANGE_PLANS = 1 << 7,
    THRONG_RULE_SPARE_SPECIALISTS = 1 << 8,
    THRONG_RULE_LEAVE_WAITING_TEAMS = 1 << 9,
    THRONG_RULE_FETCH_FAR_GOODS = 1 << 10,
    THRONG_RULE_BILLS_COUNT_REACH = 1 << 11,
    THRONG_RULE_BILLS_ANSWER_NEEDS = 1 << 12,
    THRONG_RULE_BILLS_NEVER_UNDO = 1 << 13,
    THRONG_RULE_SPARE_MATERIALS = 1 << 14
};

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
    uint32_t movers;   /**< With `area_at` or `distance`. 0 means 1. */
    uint32_t takeover; /**< 0 means 16, and UINT32_MAX never. */
    int32_t gather;    /**< 0 means 8, and -1 one stack a trip. */
    uint32_t back_off; /**< 0 means 30. */
    uint64_t spread;   /**< The steps over which a large board serves a crowd. 0 for at once. */
    /** For a game's own navigation: returns the walk between two positions of one area, in
     * hundredths of a step, or -1 if there is no way. A walk takes at least a step for each tile
     * along its longer axis, and for each level. It gets `context`, is called from several threads,
     * and must depend only on the map. With neither this nor `grid`, "nearest" is by Manhattan
     * distance. */
    int64_t (*distance)(void* context, const throng_position* from, const throng_position* to,
                        uint8_t mover);
    /** Null, or returns whether a tile is in a danger. It gets `context`, and is called from
     * several threads. Pass each box in which its answers change to `throng_board_danger_changed`.
     */
    int32_t (*is_dangerous)(void* context, const throng_position* at);
    uint32_t rules_off; /**< A sum of THRONG_RULE_ constants. */
    uint32_t keep_for;  /**< 0 means 1200. */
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

/** Which variants will do. All zeros lets every one through. */
typedef struct throng_filter {
    int64_t min_age;           /**< In steps. */
    int64_t max_age;           /**< With `has_max_age`. */
    const uint16_t* materials; /**< None for any. */
    uint32_t material_count;
    uint8_t min_quality;
    uint8_t max_quality; /**< With `has_max_quality`. */
    uint8_t has_max_quality;
    uint8_t has_max_age;
} throng_filter;

/** What a kind is. Only a variant has more than a weight, and its weight is that of its base. */
typedef struct throng_kind {
    int64_t weight; /**< 0 means 1. */
    int64_t made;   /**< With `ages`: the step count at which its age was 0. */
    uint16_t kind;
    uint16_t base; /**< With `is_variant`. */
    uint16_t material;
    uint8_t is_variant;
    uint8_t ages;
    uint8_t quality;
    uint8_t owner; /**< 0 is nobody. */
    uint8_t set_aside;
} throng_kind;

typedef struct throng_kit_item {
    int64_t quantity;
    uint16_t kind;
} throng_kit_item;

/* Each `_ex` struct adds to a plain one, and with the rest 0 means the same. */

typedef struct throng_worker_ex {
    throng_worker worker;
    const throng_kit_item* kit;
    uint32_t kit_count;
    uint8_t owner;
} throng_worker_ex;

typedef struct throng_site_ex {
    throng_site site;
    throng_filter filter;
    uint8_t mixed; /**< It holds several kinds under its one capacity. */
    uint8_t owner;
} throng_site_ex;

typedef struct throng_need_ex {
    throng_need need;
    throng_filter filter;
    uint8_t oldest_first;
    uint8_t from_map; /**< The worker's kit does not meet it. */
} throng_need_ex;

typedef struct throng_job_ex {
    throng_job job;
    uint64_t excluded;           /**< With `has_excluded`: a worker that never takes it. */
    const throng_need_ex* needs; /**< They follow those of `job`. */
    uint32_t need_count;
    uint8_t has_excluded;
    uint8_t moves; /**< Its place will change often, so all inputs are fetched in one go. */
    uint8_t owner;
} throng_job_ex;

enum {
    THRONG_FETCH = 0,
    THRONG_DELIVER = 1,
    THRONG_WORK = 2,
    THRONG_STORE = 3,
    THRONG_ASSIST = 4,
    THRONG_USE = 5,
    THRONG_FETCH_FROM_KIT = 6 /**< As a fetch, where the worker stands and from no stack. */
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
/** These three do the same with more. The plain ones give a worker no owner and an empty kit. */
THRONG_API throng_status throng_board_set_workers_ex(throng_board* board,
                                                     const throng_worker_ex* workers, size_t count);
THRONG_API throng_status throng_board_set_sites_ex(throng_board* board, const throng_site_ex* sites,
                                                   size_t count);
THRONG_API throng_status throng_board_post_ex(throng_board* board, const throng_job_ex* jobs,
                                              size_t count);
/** Gives posted jobs new terms and places. They keep their progress, and their workers if those
 * still fit. `after` is not read. */
THRONG_API throng_status throng_board_update(throng_board* board, const throng_job_ex* jobs,
                                             size_t count);
/** Moves jobs. Tickets stay good, and `throng_board_current_steps` shows the new places. */
THRONG_API throng_status throng_board_move_jobs(throng_board* board, const uint64_t* jobs,
                                                const throng_position* at, size_t count);
/** Says what a worker has on it between jobs. A need that this meets in full is met from it. */
THRONG_API throng_status throng_board_set_kit(throng_board* board, uint64_t worker,
                                              const throng_kit_item* kit, size_t count);
/** These two describe kinds and make them plain again. Both refuse a kind that is in use. */
THRONG_API throng_status throng_board_set_kinds(throng_board* board, const throng_kind* kinds,
                                                size_t count);
THRONG_API throng_status throng_board_forget_kinds(throng_board* board, const uint16_t* kinds,
                                                   size_t count);
/** Gives the variants in sites that have crossed an age limit since the last call. */
THRONG_API throng_status throng_board_take_aged_kinds(throng_board* board, const uint16_t** kinds,
                                                      size_t* count);
/** Gives the stacks of exactly one kind, by id. Those that are stored come first, and `stored` says
 * how many they are. */
THRONG_API throng_status throng_board_stacks_of(throng_board* board, uint16_t kind,
                                                const uint64_t** stacks, size_t* count,
                                                size_t* stored);
/** Gives how often `throng_board_step` has been called. Ages are in these steps. */
THRONG_API throng_status throng_board_step_count(throng_board* board, int64_t* steps);
/** `things` is THRONG_WORKERS, THRONG_STACKS or THRONG_SITES. */
THRONG_API throng_status throng_board_remove(throng_board* board, int32_t things,
                                             const uint64_t* ids, size_t count);
/** Gives it and the jobs that waited for it, which are cancelled too. */
THRONG_API throng_status throng_board_cancel(throng_board* board, uint64_t job,
                                             const uint64_t** cancelled, size_t* count);
THRONG_API throng_status throng_board_transfer(throng_board* board, uint64_t from_stack,
                                               uint64_t to_stack, int64_t quantity);
/** Does the same, and gives a new `to_stack` another variant of the same base, or the base. */
THRONG_API throng_status throng_board_transfer_as(throng_board* board, uint64_t from_stack,
                                                  uint64_t to_stack, int64_t quantity,
                                                  uint16_t kind);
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
THRONG_API throng_status throng_board_danger_changed(throng_board* board, const throng_box* boxes,
                                                     size_t count);
/** Says that jobs build walls, which must shut in no job, no inputs and no idle worker. It needs
 * `grid`. */
THRONG_API throng_status throng_board_guard_walls(throng_board* board, const uint64_t* jobs,
                                                  size_t count);
/** Gives where a builder can stand without walling itself in, and whether there is such a place. */
THRONG_API throng_status throng_board_safe_stand(throng_board* board, uint64_t ticket,
                                                 throng_position* stand, int32_t* found);
/** Has bills make what a worker wants and cannot find, until it reserves or wants something else.
 */
THRONG_API throng_status throng_board_want(throng_board* board, uint64_t worker,
                                           const throng_position* at, const throng_need* needs,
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
/** Reports `THRONG_WORK` steps as one round each: the inputs are used up, but the job stays open.
 */
THRONG_API throng_status throng_board_report_round(throng_board* board, const uint64_t* tickets,
                                                   size_t count, throng_step* next);
/** Fills your array with the tickets' steps as they are now. A stale ticket gives ticket 0. */
THRONG_API throng_status throng_board_current_steps(throng_board* board, const uint64_t* tickets,
                                                    size_t count, throng_step* steps);
/** These two give a worker this very job or haul now, in place of what it had. If that cannot be,
 * `first` has ticket 0 and nothing changes. A null `site` is the best one. */
THRONG_API throng_status throng_board_claim_job(throng_board* board, uint64_t worker,
                                                const throng_position* at, uint64_t job,
                                                throng_step* first);
THRONG_API throng_status throng_board_claim_haul(throng_board* board, uint64_t worker,
                                                 const throng_position* at, uint64_t stack,
                                                 const uint64_t* site, throng_step* first);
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
THRONG_API throng_status throng_board_reserve_ex(throng_board* board, uint64_t worker,
                                                 const throng_position* at,
                                                 const throng_need_ex* needs, size_t count,
                                                 throng_step* first);
THRONG_API throng_status throng_board_want_ex(throng_board* board, uint64_t worker,
                                              const throng_position* at,
                                              const throng_need_ex* needs, size_t count);
/** Gives how many units that meet a need a worker at `at` could reserve, with those in its kit. */
THRONG_API throng_status throng_board_available(throng_board* board, uint64_t worker,
                                                const throng_position* at,
                                                const throng_need_ex* need, int64_t* units);
/** `things` is THRONG_WORKERS, THRONG_STACKS or THRONG_JOBS. It may read the whole board. */
THRONG_API throng_status throng_board_explain(throng_board* board, int32_t things, uint64_t id,
                                              const char** text);
THRONG_API throng_status throng_board_audit(throng_board* board);
THRONG_API throng_status throng_board_hash(throng_board* board, uint64_t* hash);
THRONG_API throng_status throng_board_save(throng_board* board, const void** bytes, size_t* size);
/** Of the options it takes the pointers. The map must be as it was. */
THRONG_API throng_status throng_board_load(const throng_board_options* options, const void* bytes,
                                           size_t size, throng_board** board);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
