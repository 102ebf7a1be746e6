/* The parking protocol of src/tasks/parking_lot.cpp and thread_pool.cpp. The accesses that it rests
   on are sequentially consistent, so each is one step here.

   A producer queues tasks in a deque whose indices wrap on the way. Two workers and a waiter take
   them, and any task may keep its thread for ever. The waiter leaves when its Join is done. It may
   be picky, and then has a stand-in take the tasks, and sleeps until the Join is done. Once nothing
   can move, no thread that wants a task may be asleep beside one, nor the waiter on a Join that is
   done.

   Each FAULT_ macro removes one precaution, and the check must then fail. */

#define THREADS 3
#define WAITER 2
#define STAND_IN 1      /* In the place of the second worker, when the waiter is picky. */
#define TASKS 3
#define WRAP 8

byte top = WRAP - 1;
byte bottom = WRAP - 1;
byte loot;              /* Tasks in a thief's deque. */

bool is_locked;
byte hungry;
bool is_asleep[THREADS];
bool is_for_task[THREADS];

bool is_picky;
bool has_hired;
bool join_is_done;
bool join_has_parked;

#define WANTS_TASKS(thread) (thread != WAITER || !has_hired)
#define QUEUED ((bottom + WRAP - top) % WRAP)
#ifdef FAULT_COMPARES_INDICES
#define HAVE_TASKS (bottom > top || loot > 0)
#else
#define HAVE_TASKS (QUEUED > 0 || loot > 0)
#endif

inline lock() { atomic { !is_locked -> is_locked = true } }
inline unlock() { is_locked = false }
inline rouse(thread, for_task) {
    hungry = hungry - WANTS_TASKS(thread);
    atomic { is_for_task[thread] = for_task; is_asleep[thread] = false }
}

inline wake_one() {
    if
    :: hungry > 0 ->
        lock();
        if
        :: is_asleep[0] -> rouse(0, true)
        :: is_asleep[1] -> rouse(1, true)
        :: is_asleep[2] && WANTS_TASKS(2) -> rouse(2, true)
        :: else
        fi;
        unlock()
    :: else
    fi
}

inline park() {
    lock();
#ifndef FAULT_COUNTS_LATE
    hungry = hungry + WANTS_TASKS(me);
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
    hungry = hungry + WANTS_TASKS(me);
#endif
    if
    :: stays ->
        hungry = hungry - WANTS_TASKS(me);
#ifdef FAULT_FORGETS_DEBT
        owes = false;
#endif
        atomic { unlock(); stays = false }
    :: else ->
        atomic { is_asleep[me] = true; unlock() };
        atomic { !is_asleep[me] -> owes = owes || is_for_task[me]; is_for_task[me] = false }
    fi
}

inline pass_on() {
#ifndef FAULT_KEEPS_WAKE_UP
    if
    :: owes && HAVE_TASKS -> wake_one()
    :: else
    fi;
#endif
    owes = false
}

proctype Thread(byte me) {
    bool owes, stays;
    do
    :: me == WAITER && join_is_done -> pass_on(); break
    :: me == WAITER && is_picky && !has_hired && HAVE_TASKS ->
       has_hired = true;
       run Thread(STAND_IN)
    :: me != WAITER || !is_picky ->
       if
       :: atomic { QUEUED > 0 -> top = (top + 1) % WRAP }
       :: atomic { loot > 0 -> loot-- }
       :: atomic { QUEUED > 1 -> top = (top + 2) % WRAP };  /* One is in neither deque now. */
          loot++;
#ifndef FAULT_HIDES_LOOT
          wake_one()
#endif
       :: goto idle
       fi;
#ifndef FAULT_HIDES_LOOT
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
        :: is_picky = true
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
           :: is_asleep[WAITER] -> rouse(WAITER, false)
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
    assert(QUEUED + loot == 0 || !(is_asleep[0] || is_asleep[1] || (is_asleep[2] && !has_hired)));
    assert(!(join_is_done && is_asleep[WAITER]))
}
