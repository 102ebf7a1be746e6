/* How src/state/commit.cpp takes cells. Two transactions name their cells in opposite orders, a third
   finds its own on the way, and an action holds one. All must finish, and none may share a cell.

   Each FAULT_ macro removes one precaution, and the check must then fail. */

bool is_locked[2];
bool has_fallback_lock;
byte users[2];
byte finished;

#define LOCK(lock) atomic { !lock -> lock = true }

inline use(a, b) {
    atomic { users[a]++; users[b]++; assert(users[a] == 1 && users[b] == 1) }
    atomic { users[a]--; users[b]-- }
    is_locked[a] = false;
    is_locked[b] = false
}

proctype Named(byte a; byte b) {
    LOCK(is_locked[a]);
    if
    :: LOCK(is_locked[b])
#ifndef FAULT_WAITS_WHILE_HOLDING
    :: is_locked[b] ->
#ifndef FAULT_KEEPS_ITS_FIRST_CELL
        is_locked[a] = false;
#endif
        LOCK(has_fallback_lock);
#ifndef FAULT_KEEPS_ITS_FIRST_CELL
        LOCK(is_locked[a]);
#endif
        LOCK(is_locked[b]);
        has_fallback_lock = false
#endif
    fi;
    use(a, b);
    finished++
}

proctype Open(byte a; byte b) {
#ifndef FAULT_OPEN_WITHOUT_THE_FALLBACK_LOCK
    LOCK(has_fallback_lock);
#endif
    LOCK(is_locked[a]);
    LOCK(is_locked[b]);
    use(a, b);
#ifndef FAULT_OPEN_WITHOUT_THE_FALLBACK_LOCK
    has_fallback_lock = false;
#endif
    finished++
}

proctype Action() {
    LOCK(is_locked[0]);
    assert(users[0] == 0);
    is_locked[0] = false;
    finished++
}

init {
    atomic { run Named(0, 1); run Named(1, 0); run Open(1, 0); run Action() }
    timeout;
    assert(finished == 4)
}
