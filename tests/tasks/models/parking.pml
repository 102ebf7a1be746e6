/* The parking protocol of src/tasks/parking_lot.cpp and thread_pool.cpp. The accesses that it rests
   on are sequentially consistent, so each is one step here.

   A producer queues tasks in a deque whose indices wrap on the way. Two workers and a waiter take
   them, and any task may keep its thread for ever. The waiter leaves when its join is done. It may
   be restricted, and then has a spare thread take the tasks, and sleeps until the join is done.
   Once nothing can move, no thread that wants a task may be asleep beside one, nor the waiter on a
   join that is done.

   Each FAULT_ macro removes one precaution, and the check must then fail. */

#define THREADS 3
#define WAITER 2
#define SPARE 1         /* In the place of the second worker, when the waiter is restricted. */
#define TASKS 3
#define WRAP 8

byte top = WRAP - 1;
byte bottom = WRAP - 1;
byte stolen;            /* Tasks in a thief's deque. */

bool is_locked;
byte available;
bool is_asleep[THREADS];
bool is_for_task[THREADS];

bool is_restricted;
bool has_spare;
bool join_is_done;
bool join_has_parked;

#define WANTS_TASKS(thread) (thread != WAITER || !has_spare)
#define QUEUED ((bottom + WRAP - top) % WRAP)
#ifdef FAULT_COMPARES_INDICES
#define HAVE_TASKS (bottom > top || stolen > 0)
#else
#define HAVE_TASKS (QUEUED > 0 || stolen > 0)
#endif

inline lock() { atomic { !is_locked -> is_locked = true } }
inline unlock() { is_locked = false }
inline wake_sleeper(thread, for_task) {
    available = available - WANTS_TASKS(thread);
    atomic { is_for_task[thread] = for_task; is_asleep[thread] = false }
}

inline wake_one() {
    if
    :: available > 0 ->
        lock();
        if
        :: is_asleep[0] -> wake_sleeper(0, true)
        :: is_asleep[1] -> wake_sleeper(1, true)
        :: is_asleep[2] && WANTS_TASKS(2) -> wake_sleeper(2, true)
        :: else
        fi;
        unlock()
    :: else
    fi
}

inline park() {
    lock();
#ifndef FAULT_COUNTS_LATE
    available = available + WANTS_TASKS(me);
#endif
    if
    :: me == WAITER ->
#ifdef FAULT_FLAGS_LATE
        stays = join_is_done; join_has_parked = true
#else
        atomic { join_has_parked = true; stays = join_is_done }
#endif
    :: else -> stays = false
    fi;
    stays = stays || (WANTS_TASKS(me) && HAVE_TASKS);
#ifdef FAULT_COUNTS_LATE
    available = available + WANTS_TASKS(me);
#endif
    if
    :: stays ->
        available = available - WANTS_TASKS(me);
#ifdef FAULT_FORGETS_TO_PASS_ON
        must_pass_on = false;
#endif
        atomic { unlock(); stays = false }
    :: else ->
        atomic { is_asleep[me] = true; unlock() };
        atomic {
            !is_asleep[me] -> must_pass_on = must_pass_on || is_for_task[me];
            is_for_task[me] = false
        }
    fi
}

inline pass_on() {
#ifndef FAULT_KEEPS_WAKE_UP
    if
    :: must_pass_on && HAVE_TASKS -> wake_one()
    :: else
    fi;
#endif
    must_pass_on = false
}

proctype Thread(byte me) {
    bool must_pass_on, stays;
    do
    :: me == WAITER && join_is_done -> pass_on(); break
    :: me == WAITER && is_restricted && !has_spare && HAVE_TASKS ->
       has_spare = true;
       run Thread(SPARE)
    :: me != WAITER || !is_restricted ->
       if
       :: atomic { QUEUED > 0 -> top = (top + 1) % WRAP }
       :: atomic { stolen > 0 -> stolen-- }
       :: atomic { QUEUED > 1 -> top = (top + 2) % WRAP };  /* One is in neither deque now. */
          stolen++;
#ifndef FAULT_HIDES_STOLEN_TASKS
          wake_one()
#endif
       :: goto idle
       fi;
#ifndef FAULT_HIDES_STOLEN_TASKS
       pass_on();
#endif
       if
       :: break  /* The task never ends. */
       :: skip
       fi
    :: skip;
idle:  park()    /* A search may fail at any time, as when another thief holds the deque. */
    od
}

active proctype Producer() {
    byte made;
    atomic {
        if
        :: is_restricted = true
        :: run Thread(1)
        fi;
        run Thread(0);
        run Thread(WAITER)
    };
    do
    :: made < TASKS -> atomic { bottom = (bottom + 1) % WRAP; made++ }; wake_one()
    :: break
    od
}

/* Ends the last task that the waiter waits for, if it ever does. */
active proctype Finisher() {
    bool tells;
    if
    :: atomic { join_is_done = true; tells = join_has_parked };
       if
       :: tells ->
           lock();
           if
           :: is_asleep[WAITER] -> wake_sleeper(WAITER, false)
           :: else
           fi;
           unlock()
       :: else
       fi
    :: skip
    fi
}

active proctype Judge() {
    timeout;
    assert(!is_locked);
    assert(QUEUED + stolen == 0 || !(is_asleep[0] || is_asleep[1] || (is_asleep[2] && !has_spare)));
    assert(!(join_is_done && is_asleep[WAITER]))
}
