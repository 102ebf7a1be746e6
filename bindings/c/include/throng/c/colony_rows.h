/* A colony's rows: the whole world after the last tick or `apply_commands`, for drawing. Those of
 * a headless colony are read from the world as it is. `throng_colony_name` names kinds, types,
 * owners and materials. */
#ifndef THRONG_C_COLONY_ROWS_H
#define THRONG_C_COLONY_ROWS_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include "colony.h"

#ifdef __cplusplus
extern "C" {
#endif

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
    uint8_t owner;
    uint8_t reserved[3];
} throng_worker_row;

/** A stack, or with id 0, inputs that have been delivered. */
typedef struct throng_stack_row {
    uint64_t id, user;
    uint64_t job; /**< Whose inputs they are. 0 for a stack, and for the inputs of a use. */
    int64_t quantity;
    throng_traits traits;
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
    uint16_t rate;    /**< The hundredths of a tick of work that it gains in each tick. */
    uint8_t fraction; /**< The hundredths that are done beyond `progress`. */
    uint8_t is_taken;
    uint8_t reshapes; /**< It changes its tile. */
    uint8_t owner;
    uint8_t reserved[4];
} throng_job_row;

/** Units that are alike, in a worker's hands or in its kit. */
typedef struct throng_cargo_row {
    uint64_t worker;
    int64_t quantity;
    throng_traits traits;
    uint16_t kind;
    uint8_t in_kit;
    uint8_t reserved[5];
} throng_cargo_row;

/** One tile of a stockpile. */
typedef struct throng_stockpile_row {
    uint64_t id, user;
    throng_position at;
    uint8_t owner;
    uint8_t reserved[3];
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
