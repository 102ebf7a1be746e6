/* What all of the C API shares: statuses, handles, positions and threads. */
#ifndef THRONG_C_CORE_H
#define THRONG_C_CORE_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(throng_c_EXPORTS)
#define THRONG_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(throng_c_EXPORTS)
#define THRONG_API __attribute__((visibility("default")))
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
typedef struct throng_cost_overlay throng_cost_overlay;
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

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
