/* A colony's events. docs/events.md says which members each kind sets. */
#ifndef THRONG_C_COLONY_EVENTS_H
#define THRONG_C_COLONY_EVENTS_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include "colony.h"

#ifdef __cplusplus
extern "C" {
#endif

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
    THRONG_EVENT_DANGER_ENDED = 34,
    THRONG_EVENT_ARRIVED = 35,
    THRONG_EVENT_ORDER_ENDED = 36,
    THRONG_EVENT_UPDATED = 37,
    THRONG_EVENT_JOB_MOVED = 38,
    THRONG_EVENT_LIFTED = 39,
    THRONG_EVENT_LAID_DOWN = 40,
    THRONG_EVENT_FINISHING = 41,
    THRONG_EVENT_ROUND_ENDED = 42,
    THRONG_EVENT_CALLED = 43,
    THRONG_EVENT_CALL_ENDED = 44,
    THRONG_EVENT_EQUIPPED = 45,
    THRONG_EVENT_UNEQUIPPED = 46,
    THRONG_EVENT_SPOILED = 47,
    THRONG_EVENT_BLOCKED = 48,
    THRONG_EVENT_SCRIPT_ENDED = 49
};

/* A set of kinds has a bit for each. THRONG_ALL_EVENTS is the kinds that this header has. */
#define THRONG_EVENT_BIT(kind) (UINT64_C(1) << (kind))
#define THRONG_ALL_EVENTS (THRONG_EVENT_BIT(THRONG_EVENT_SCRIPT_ENDED + 1) - 1)
#define THRONG_DEFAULT_EVENTS UINT64_C(0x1b) /* Join, moved, tile and done. */

/** What a worker has been assigned. */
enum {
    THRONG_TASK_NONE = 0,
    THRONG_TASK_JOB = 1,
    THRONG_TASK_HELP = 2,
    THRONG_TASK_HAUL = 3,
    THRONG_TASK_USE = 4
};

/** Why a task was abandoned, an order or a job ended, a use failed, or a need changed. */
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
    THRONG_CAUSE_FULL = 21,
    THRONG_CAUSE_BETTER_PLAN = 22,
    THRONG_CAUSE_NEEDED = 23,
    THRONG_CAUSE_DANGER = 24,
    THRONG_CAUSE_NO_PARTNER = 25,
    THRONG_CAUSE_PUT_OFF = 26,
    THRONG_CAUSE_ALREADY_BUILT = 27,
    THRONG_CAUSE_NO_SUPPORT = 28,
    THRONG_CAUSE_REPLACED = 29,
    THRONG_CAUSE_RELEASED = 30,
    THRONG_CAUSE_DOWNED = 31,
    THRONG_CAUSE_RESTRAINED = 32,
    THRONG_CAUSE_NO_ROOM = 33,
    THRONG_CAUSE_JOB_CHANGED = 34,
    THRONG_CAUSE_TARGET_GONE = 35,
    THRONG_CAUSE_FAILED = 36,
    THRONG_CAUSE_ANOTHER_ROUND = 37,
    THRONG_CAUSE_SPOILED = 38,
    THRONG_CAUSE_OWNER_CHANGED = 39,
    THRONG_CAUSE_BLOCKED = 40
};

/** The members that a kind of event has no use for are 0. */
typedef struct throng_full_event {
    int64_t tick;
    uint64_t worker, job, stack, stockpile;
    /** The game's values on the worker, on the job, and on the stack or the stockpile. */
    uint64_t worker_user, job_user, user;
    int64_t quantity; /**< Units, ticks of work, a need's level, tiles, a cost or a radius. */
    int64_t until;    /**< When the step, the work or the danger ends, or the need reaches 100. */
    uint64_t number;  /**< Of the command that gave the order. */
    uint64_t target;  /**< The worker that the job is done to. */
    /** Of the units; or else the owner of a worker, job or stockpile that is added or changed. */
    throng_traits traits;
    throng_position at;
    throng_position from; /**< Where units or a stack were, or where a link starts. */
    int32_t priority;
    uint32_t movers; /**< Of a link: a bit for each. */
    uint16_t type;   /**< The job's type. `throng_colony_name` names it, `item` and `need`. */
    uint16_t item;
    uint16_t rate; /**< The hundredths of a tick of work that the job gains in each tick. */
    uint8_t kind;  /**< A THRONG_EVENT_ constant. */
    throng_tile tile;
    uint8_t need;
    uint8_t fraction; /**< The hundredths of a tick of work that are done beyond `quantity`. */
    uint8_t mover;
    uint8_t activity;
    uint8_t task;
    uint8_t cause;
    uint8_t order;      /**< A THRONG_ORDER_ constant. */
    uint8_t repeats;    /**< The job is a bill, and stays open when it is done. */
    uint8_t is_carried; /**< The units are in the worker's hands, and not on the tile. */
    uint8_t is_forbidden;
    uint8_t one_way;
    uint8_t reserved[3];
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
THRONG_API const char* throng_order_kind_name(uint32_t kind);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
