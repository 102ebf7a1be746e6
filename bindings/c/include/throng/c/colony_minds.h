/* The minds of a colony's workers: actions that the game runs, and what it tells and asks them.
 * docs/minds.md gives the rules. Each call that changes something runs a command at once, as
 * `throng_colony_apply` does. */
#ifndef THRONG_C_COLONY_MINDS_H
#define THRONG_C_COLONY_MINDS_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include "colony_definitions.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A worker is on a step THRONG_DO_HOST, and waits for the game to say what comes next. */
typedef struct throng_turn {
    uint64_t worker;
    uint64_t call; /**< The id of this turn. */
    /** How many calls the action has made: 0 at its start. It is saved, so a game that goes by it
     * needs no state of its own. */
    int64_t calls_made;
    const char* action;
    const throng_value* results; /**< What its last call gave. */
    uint32_t result_count;
    uint8_t succeeded; /**< 0 if the first result is false or nothing, and otherwise 1. */
    uint8_t reserved[3];
} throng_turn;

/** Gives the turns that wait, the oldest first. Answer them after each tick, and after a load.
 * THRONG_EVENT_SCRIPT_ENDED tells when an action is over, also if it was cut short. */
THRONG_API throng_status throng_colony_turns(throng_colony* colony, size_t struct_size,
                                             const throng_turn** turns, size_t* count);
/** Answers a turn by ending its step. It is THRONG_NOT_FOUND, and does no harm, if the turn is
 * over, as when a command has interrupted the worker since. */
THRONG_API throng_status throng_colony_end_action(throng_colony* colony, uint64_t worker,
                                                  uint64_t call, int32_t succeeded);
/** Answers a turn with one of a mind's calls, such as "walk_to", or "wait" with a number of ticks.
 * The next turn has its results. A call that is wrong fails the action, with a notice. A turn that
 * is over is THRONG_NOT_FOUND. */
THRONG_API throng_status throng_colony_call_from_action(throng_colony* colony, uint64_t worker,
                                                        uint64_t call, const char* function,
                                                        const throng_value* arguments,
                                                        size_t count);

/** A mind waits on one of the functions that the colony's setting "functions" names. */
typedef struct throng_call {
    uint64_t worker;
    uint64_t call; /**< Its id. */
    const char* function;
    const throng_value* arguments;
    uint32_t argument_count;
    uint32_t reserved;
} throng_call;

/** Gives the calls that wait for an answer, the oldest first. Turns are not among them. */
THRONG_API throng_status throng_colony_calls(throng_colony* colony, size_t struct_size,
                                             const throng_call** calls, size_t* count);
/** Has a call return at most four values. One that is over is THRONG_NOT_FOUND. */
THRONG_API throng_status throng_colony_answer(throng_colony* colony, uint64_t worker, uint64_t call,
                                              const throng_value* values, size_t count);

/** Sets a key in a worker's memory, and has its mind think. THRONG_VALUE_NOTHING forgets the key.
 */
THRONG_API throng_status throng_colony_remember(throng_colony* colony, uint64_t worker,
                                                const char* key, const throng_value* value);
/** Fills in what a worker remembers under a key. A text lasts until this is called again. */
THRONG_API throng_status throng_colony_recall(throng_colony* colony, uint64_t worker,
                                              const char* key, throng_value* value);
/** Puts a letter with a text and at most two numbers in a worker's mailbox. */
THRONG_API throng_status throng_colony_send(throng_colony* colony, uint64_t worker,
                                            const char* text, const int64_t* numbers, size_t count);
/** Marks a circle that workers flee and keep out of, for so many ticks. */
THRONG_API throng_status throng_colony_add_danger(throng_colony* colony, const throng_position* at,
                                                  int32_t radius, int64_t ticks);

enum {
    THRONG_NOTICE_PRINTED = 0, /**< By the call "print", or about a host action's wrong call. */
    THRONG_NOTICE_OVERRUN = 1, /**< One block or call took very much work. */
    THRONG_NOTICE_EXPIRED = 2, /**< A script was ended to keep saves small. */
    THRONG_NOTICE_FAULT = 3    /**< A script went wrong, and that mind has stopped. */
};

typedef struct throng_notice {
    uint64_t worker;
    const char* subject; /**< Such as "worker 'ada'". */
    const char* text;
    uint8_t kind; /**< A THRONG_NOTICE_ constant. */
    uint8_t reserved[7];
} throng_notice;

/** Gives what minds had to say in the last tick. */
THRONG_API throng_status throng_colony_notices(throng_colony* colony, size_t struct_size,
                                               const throng_notice** notices, size_t* count);

enum {
    THRONG_VERDICT_RUNNING = 0,
    THRONG_VERDICT_CHOSEN = 1,       /**< It beats what is running, if anything is. */
    THRONG_VERDICT_OPENED = 2,       /**< A branch that was looked into. */
    THRONG_VERDICT_OUTRANKED = 3,    /**< It was rated, and lost. */
    THRONG_VERDICT_INAPPLICABLE = 4, /**< It was rated 0. */
    THRONG_VERDICT_UNREADY = 5,      /**< The prerequisite of `step` fails. */
    THRONG_VERDICT_RESTING = 6,      /**< Its `retry` or `cooldown` is not over. */
    THRONG_VERDICT_PRUNED = 7        /**< It was not rated, since its bound is too low. */
};

/** What a mind makes of one node of its tree. */
typedef struct throng_verdict {
    const char* name;
    const char* step;     /**< The one that is running, or not ready. */
    const char* sentence; /**< The verdict, for a person. */
    const void* reserved_pointer;
    int32_t depth;
    int32_t bound;    /**< The highest priority that it can have. */
    int32_t priority; /**< -1 if it was not rated. */
    uint8_t kind;     /**< A THRONG_VERDICT_ constant. */
    uint8_t reserved[3];
} throng_verdict;

/** Gives a verdict for each node of a worker's tree, each before its children. It gives none while
 * the worker has no mind that runs. It may read the whole world. */
THRONG_API throng_status throng_colony_verdicts(throng_colony* colony, uint64_t worker,
                                                size_t struct_size, const throng_verdict** verdicts,
                                                size_t* count);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */
#endif
