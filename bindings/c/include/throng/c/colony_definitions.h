/* The kinds, needs and trees of a colony, which may be defined at any time. docs/minds.md gives the
 * rules. A member that is 0 or null has its default. The colony copies all that it is given. */
#ifndef THRONG_C_COLONY_DEFINITIONS_H
#define THRONG_C_COLONY_DEFINITIONS_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include "colony_queries.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Stands for 0 in the members that say so, since 0 itself means their default. */
enum { THRONG_ZERO = -1 };

enum {
    THRONG_VALUE_NOTHING = 0,
    THRONG_VALUE_FLAG = 1,
    THRONG_VALUE_NUMBER = 2,
    THRONG_VALUE_TEXT = 3
};

/** An argument or a result of a mind's call, or what a mind remembers. */
typedef struct throng_value {
    int64_t number;   /**< Of a number, or 0 or 1 for a flag. */
    const char* text; /**< Of a text. In what the colony gives it is never null. */
    const void* reserved_pointer;
    uint32_t type; /**< A THRONG_VALUE_ constant. */
    uint32_t reserved;
} throng_value;

/* clang-format off */
#define THRONG_FLAG_VALUE(is_true) {(is_true) ? 1 : 0, NULL, NULL, THRONG_VALUE_FLAG, 0}
#define THRONG_NUMBER_VALUE(number) {number, NULL, NULL, THRONG_VALUE_NUMBER, 0}
#define THRONG_TEXT_VALUE(text) {0, text, NULL, THRONG_VALUE_TEXT, 0}
/* clang-format on */

/** A kind of item. docs/items.md explains its properties. */
typedef struct throng_kind_definition {
    int64_t weight; /**< Of one unit. By default 1. */
    int64_t spoils; /**< The age at which its units spoil. By default never. */
    int64_t batch;  /**< Units that are made within so many ticks count as of one age. */
    int64_t holds;  /**< Of a fixed kind: its tile is a stockpile for so many units. */
    const char* name;
    const char* spoils_into;
    const char* installs; /**< Makes it furniture: the fixed kind that it is installed as. */
    const char* const* tags;
    const throng_amount* bonuses; /**< By how many percent it speeds up each job type. */
    const void* reserved_pointer;
    uint32_t tag_count, bonus_count;
    uint8_t is_fixed;     /**< Each unit is a place for one worker, and is never carried. */
    uint8_t is_equipment; /**< A worker that has fetched one as a tool keeps it. */
    uint8_t reserved[6];
} throng_kind_definition;

/** A level in each worker that rises from 0 to 100, and falls to 0 when it is satisfied. */
typedef struct throng_need_definition {
    int64_t ticks; /**< From 0 to 100. By default 18,000. */
    int64_t takes; /**< How many ticks it takes to satisfy. By default 60. */
    const char* name;
    const throng_amount* use; /**< The items that satisfy it. With none it takes only time. */
    uint32_t use_count;
    int32_t start;    /**< Each worker joins at a random level up to this. */
    int32_t above;    /**< From this level a worker wants to satisfy it. By default 60. */
    int32_t least;    /**< Its priority at `above`. By default 40. */
    int32_t priority; /**< Its priority at 100. By default 80. */
    uint32_t reserved;
} throng_need_definition;

enum {
    THRONG_BLOCK_SEQUENCE = 0, /**< Runs `blocks` in turn, and fails at the first that does. */
    THRONG_BLOCK_BRANCH = 1,   /**< Runs `body` if `condition` succeeds, and else `otherwise`. */
    THRONG_BLOCK_LOOP = 2, /**< Repeats `body`: `times`, while `condition` succeeds, or for ever. */
    THRONG_BLOCK_WAIT = 3, /**< Waits for `ticks`. */
    THRONG_BLOCK_CALL = 4  /**< Fails if the first result is false, nothing, or out of range. */
};

/** A part of a script. It refers to other blocks by their names. */
typedef struct throng_block {
    int64_t ticks;    /**< Of a wait. By default 1. */
    int64_t times;    /**< Of a loop. */
    int64_t min, max; /**< Of a call's first result, with `has_min` and `has_max`. */
    const char* name;
    const char* condition;
    const char* body;
    const char* otherwise;
    const char* function;
    const throng_value* arguments;
    const char* const* blocks;
    const void* reserved_pointer;
    uint32_t argument_count, block_count;
    uint8_t type; /**< A THRONG_BLOCK_ constant. */
    uint8_t has_min, has_max;
    uint8_t reserved[5];
} throng_block;

/** A graph of blocks, which the colony runs on its own threads. A save has only its name. */
typedef struct throng_script {
    const char* name;
    const char* start; /**< The name of a block. */
    const throng_block* blocks;
    const void* reserved_pointer;
    uint32_t block_count;
    uint32_t reserved;
} throng_script;

enum {
    THRONG_DO_WORK = 0,    /**< Does one job or haul. */
    THRONG_DO_IDLE = 1,    /**< Stands until something else applies. */
    THRONG_DO_FLEE = 2,    /**< Runs out of every danger, and stays for at most `ticks`. */
    THRONG_DO_WAIT = 3,    /**< Stands for `ticks`. */
    THRONG_DO_WANDER = 4,  /**< Walks to a random tile at most `radius` along each axis. */
    THRONG_DO_WALK_TO = 5, /**< Walks to `at`, or beside it if that is a wall. */
    THRONG_DO_USE = 6,     /**< Claims and fetches `use`, and uses it up in `ticks`. */
    THRONG_DO_HOST = 7,    /**< The game runs `action`: see `throng_colony_turns`. */
    THRONG_DO_SCRIPT = 8   /**< Runs `script`. */
};

/** A step of an action. */
typedef struct throng_tree_step {
    int64_t ticks; /**< By default 300 to flee, and 60 to wait or use. It takes THRONG_ZERO. */
    const char* action;
    const throng_script* script;
    const throng_amount* use;
    const throng_amount*
        only_if;           /**< This much must be unclaimed, in the worker's reach and zone. */
    const char* satisfies; /**< A need, when the step succeeds. */
    const void* reserved_pointer;
    uint32_t use_count, only_if_count;
    throng_position at;
    int32_t radius; /**< By default 5. */
    uint8_t type;   /**< A THRONG_DO_ constant. */
    uint8_t reserved[7];
} throng_tree_step;

enum { THRONG_WHEN_ALWAYS = 0, THRONG_WHEN_IN_DANGER = 1, THRONG_WHEN_HAS_MAIL = 2 };

/** An action if it has steps, and a branch if it has children. At most one of `need`, `memory` and
 * `when` computes its priority. */
typedef struct throng_tree_node {
    int64_t retry; /**< How long it rests after a failure. By default 60. It takes THRONG_ZERO. */
    int64_t cooldown; /**< How long it rests after a success. */
    const char* name;
    const char* need;   /**< With no steps or children, the node does what this need says. */
    const char* memory; /**< Its priority is what the worker remembers under this key. */
    const throng_tree_step* steps;
    const struct throng_tree_node* children;
    const void* reserved_pointer;
    uint32_t step_count, child_count;
    int32_t priority; /**< From 1 to 1,000,000, or the most that a computed one can be. */
    int32_t least;    /**< The least that `need` or `memory` gives, when it applies. */
    /** Added to its priority while it runs. By default 10 with a need. It takes THRONG_ZERO. */
    int32_t hysteresis;
    uint8_t when; /**< A THRONG_WHEN_ constant. */
    uint8_t reserved[3];
} throng_tree_node;

/** A need may use the kinds, and a tree both. */
typedef struct throng_definitions {
    uint32_t struct_size;
    uint32_t kind_count, need_count, tree_count;
    const throng_kind_definition* kinds;
    const throng_need_definition* needs;
    const throng_tree_node* trees; /**< Each goes by the name of its root. */
    const void* reserved_pointer;
} throng_definitions;

/** Adds kinds, needs and trees to a colony, also one that runs or was loaded. What is already there
 * and equal is left alone, and another definition under a used name is refused. A call that is
 * refused changes nothing. A save has all that was defined. */
THRONG_API throng_status throng_colony_define(throng_colony* colony,
                                              const throng_definitions* definitions);
/** As `throng_colony_load`, for a save whose trees have scripts. It needs each of them again. */
THRONG_API throng_status throng_colony_load_with_scripts(const throng_colony_options* options,
                                                         const void* bytes, size_t size,
                                                         const throng_script* scripts, size_t count,
                                                         throng_colony** colony);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
