/* The colony, from C: making, ticking and saving one, and giving it commands. */
#ifndef THRONG_C_COLONY_H
#define THRONG_C_COLONY_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include "board.h"

#ifdef __cplusplus
extern "C" {
#endif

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
/** As the `count` of a field without a text, this makes its first number true or false. */
enum { THRONG_FIELD_FLAG = 258 };

/* clang-format off */
#define THRONG_TEXT(key, text) {key, text, 0, {0}}
#define THRONG_NUMBER(key, number) {key, NULL, 1, {number}}
#define THRONG_AMOUNT(key, kind, quantity) {key, kind, 1, {quantity}}
#define THRONG_AT(key, x, y, z) {key, NULL, 3, {x, y, z}}
#define THRONG_AREA(key, x, y, width, height) {key, NULL, 4, {x, y, width, height}}
/** For an id or a `user` value. All 64 bits are kept. */
#define THRONG_UINT64(key, number) {key, NULL, 1, {(int64_t)(uint64_t)(number)}}
#define THRONG_FLAG(key, is_true) {key, NULL, THRONG_FIELD_FLAG, {(is_true) ? 1 : 0}}
/** An empty list. In a command that changes something, that differs from leaving the key out. */
#define THRONG_EMPTY(key) {key, NULL, 0, {0}}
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
    THRONG_ROAMING = 8,
    THRONG_MARCHING = 9,
    THRONG_HOLDING = 10,
    THRONG_DOWNED = 11,
    THRONG_AWAITING = 12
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

/** Further `things` for `throng_colony_name`. */
enum { THRONG_OWNERS = 5, THRONG_MATERIALS = 6 };

/** What keeps units of one kind apart. `throng_colony_name` names the owner and the material. */
typedef struct throng_traits {
    int64_t made;      /**< The tick at which their age was 0, for a kind that has an age. */
    uint16_t material; /**< 0 is none. */
    uint8_t owner;     /**< 0 is nobody. */
    uint8_t quality;
    uint8_t reserved[4];
} throng_traits;

/** The command that gave an order. */
enum {
    THRONG_ORDER_NONE = 0,
    THRONG_ORDER_WALK = 1,
    THRONG_ORDER_JOB = 2,
    THRONG_ORDER_HAUL = 3,
    THRONG_ORDER_EQUIP = 4
};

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
/** Gives the name for the number of a kind of item (THRONG_STACKS), a job type (THRONG_JOBS), a
 * need (THRONG_NEEDS), an owner (THRONG_OWNERS) or a material (THRONG_MATERIALS). Owner 0 and
 * material 0 are "". The name lasts as long as the colony. */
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

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
