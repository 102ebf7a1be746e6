/* The protocol of src/state/commit_time.hpp. Two transactions in turn each replace both of two
   values. Two instants read both, and one of them again, and must see one transaction's. A plain
   reader must not see the second value from before a transaction whose first it has seen.

   Each FAULT_ macro removes one precaution, and the check must then fail. */

#define COMMITS 2
#define READY 100
#define BEING_PLACED 101
#define FOLLOWS 102
#define LAST_TIME 99

byte now = 1;
byte head[2];
/* Version n of cell c is at 2 n + c, and cell 0 leads. */
byte timestamp[2 * COMMITS + 2];

inline help(n) {
    clock = now;
    atomic {
        if
        :: timestamp[2 * n] == READY -> timestamp[2 * n] = clock
        :: else
        fi;
        time = timestamp[2 * n];
        clock = 0
    }
}

active proctype Writer() {
    byte n, clock, time;
    for (n : 1 .. COMMITS) {
#ifdef FAULT_READY_TOO_SOON
        atomic { timestamp[2 * n] = READY; head[0] = n }
#else
        atomic { timestamp[2 * n] = BEING_PLACED; head[0] = n }
#endif
        atomic { timestamp[2 * n + 1] = FOLLOWS; head[1] = n }
#ifndef FAULT_READY_TOO_SOON
        timestamp[2 * n] = READY;
#endif
        help(n);
#ifdef FAULT_STAMPS_EACH_BY_ITSELF
        time = now;
#endif
        timestamp[2 * n + 1] = time
    }
}

inline find(cell, limit, helps, version) {
    version = head[cell];
    do
    :: time = timestamp[2 * version + cell];
        if
        :: time == FOLLOWS -> time = timestamp[2 * version]
        :: else
        fi;
        if
#ifndef FAULT_DOES_NOT_HELP
        :: time == READY && helps -> help(version)
#endif
        :: else
        fi;
        if
        :: atomic { time <= limit -> time = 0; break }
        :: else -> version--
        fi
    od
}

active proctype Instants() {
    byte round, limit, a, b, clock, time;
    for (round : 1 .. 2) {
        atomic { limit = now; now++ }
        find(0, limit, true, a);
        find(1, limit, true, b);
        assert(a == b);
        find(0, limit, true, b);
        atomic { assert(a == b); a = 0; b = 0 }
    }
}

active proctype Plain() {
    byte a, b, clock, time;
    find(0, LAST_TIME, false, a);
    find(1, LAST_TIME, false, b);
    assert(b >= a)
}
