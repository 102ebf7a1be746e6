/* The protocol of src/tasks/task_deque.hpp. An owner pushes and pops while two thieves steal one or
   two tasks, or look and leave them. The indices wrap and the slots are reused on the way. Each
   task must be taken once, or still be in the deque.

   Each FAULT_ macro removes one precaution, and the check must then fail. */

#define TASKS 4
#define SLOTS 2
#define WRAP 8

byte top = WRAP - 1;
byte claim = WRAP - 1;
byte bottom = WRAP - 1;
byte slots[SLOTS];
bool is_locked;
byte pushed;
byte taken;
bool is_taken[TASKS];

#ifdef FAULT_COMPARES_INDICES
#define DISTANCE(from, to) ((to) - (from))
#else
#define DISTANCE(from, to) (((to) - (from) + WRAP + WRAP / 2) % WRAP - WRAP / 2)
#endif

inline take(index) {
    atomic {
        assert(!is_taken[slots[(index) % SLOTS]]);
        is_taken[slots[(index) % SLOTS]] = true;
        taken++
    }
}

active proctype Owner() {
    byte last;
    do
    :: pushed < TASKS && DISTANCE(top, bottom) < SLOTS ->
        slots[bottom % SLOTS] = pushed;
        atomic { bottom = (bottom + 1) % WRAP; pushed++ }
    :: atomic { DISTANCE(top, bottom) > 0 -> last = (bottom + WRAP - 1) % WRAP };
        bottom = last;
        if
#ifdef FAULT_IGNORES_CLAIM
        :: DISTANCE(top, last) >= 0 -> take(last)
#else
        :: DISTANCE(claim, last) >= 0 -> take(last)
#endif
        :: else ->
            atomic { !is_locked -> is_locked = true };
            if
            :: DISTANCE(top, last) >= 0 -> take(last)
            :: else -> bottom = (last + 1) % WRAP
            fi;
            is_locked = false
        fi
    :: break
    od
}

active [2] proctype Thief() {
    short count;
    do
    :: atomic { !is_locked -> is_locked = true };
        if
        :: count = 1
        :: count = 2
        fi;
#ifndef FAULT_CLAIMS_LATE
        claim = (top + count) % WRAP;
#endif
        count = (DISTANCE(top, bottom) < count -> DISTANCE(top, bottom) : count);
#ifdef FAULT_CLAIMS_LATE
        claim = (top + WRAP + count) % WRAP;
#endif
        if
        :: count > 0 ->
            take(top);
            if
            :: count > 1 -> take(top + 1)
            :: else
            fi
        :: count = 0  /* None is there, or it does not pass the filter. */
        fi;
        top = (top + count) % WRAP;
        claim = top;
        atomic { is_locked = false; count = 0 }
    :: break
    od
}

active proctype Judge() {
    timeout;
    assert(taken + DISTANCE(top, bottom) == pushed)
}
