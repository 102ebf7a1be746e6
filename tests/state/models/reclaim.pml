/* The protocol of src/state/reader_slots.hpp. A writer replaces a value and sweeps, while a reader
   opens two scopes and reads in each, and the clock may tick at any time. Nothing that a scope has
   read may be freed before it ends.

   Each FAULT_ macro removes one precaution, and the check must then fail. */

#define VERSIONS 3
#define TICKS 4
#define FOREVER 255

byte now = 1;
byte head;
byte birth[VERSIONS];
byte death[VERSIONS];
bool is_retired[VERSIONS];
bool is_freed[VERSIONS];
bool is_held[VERSIONS];
byte first = FOREVER;
byte last;

active proctype Ticker() {
    do
    :: atomic { now < TICKS -> now++ }
    od
}

active proctype Writer() {
    byte next = 1, i, from, to;
    do
    :: next < VERSIONS ->
        birth[next] = now;
#ifdef FAULT_DIES_BEFORE_IT_IS_REPLACED
        death[next - 1] = now;
        head = next;
#else
        head = next;
        death[next - 1] = now;
#endif
        is_retired[next - 1] = true;
        next++
    :: true ->
        from = first;
        to = last;
        atomic {
            for (i : 0 .. VERSIONS - 1) {
                if
                :: is_retired[i] && !(from <= death[i] && birth[i] <= to) ->
                    assert(!is_held[i]);
                    is_freed[i] = true
                :: else
                fi
            }
            i = 0; from = 0; to = 0
        }
    od
}

inline read() {
    found = head;
    if
#ifndef FAULT_IGNORES_THE_CLOCK
    :: now != seen ->
#ifndef FAULT_EXTENDS_AFTERWARDS
        last = FOREVER;
#endif
        found = head;
        seen = now;
        last = seen
#endif
    :: else
    fi;
    atomic { assert(!is_freed[found]); is_held[found] = true; found = 0 }
}

active proctype Reader() {
    byte scope, seen, found;
    for (scope : 1 .. 2) {
        found = now;
        first = found;
        seen = last;
        read();
        read();
        atomic {
            for (found : 0 .. VERSIONS - 1) { is_held[found] = false }
            found = 0;
            first = FOREVER
        }
    }
}
