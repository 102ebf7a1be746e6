// What the calling thread is in the middle of. A send must know, and its caller has no way to say.
#pragma once

#include <cstdint>

namespace throng::state::detail {

class Reclaimer;
class Commit;

struct StoreState;

/// An action, with its slow work and its error handler.
struct RunningAction {
    const StoreState* store = nullptr;
    std::uint64_t sequence = 0;  ///< Its place in a step, which orders what it sends.
};

struct CallContext {
    /// The action or transaction, with its watches. It may be that of a task beneath, which waits.
    Commit* commit = nullptr;
    const RunningAction* running_action = nullptr;
    Reclaimer* sweeping = nullptr;  ///< Whose values it is destroying.
};

inline thread_local CallContext context;

/// Sets a member of the context for as long as it lasts.
template <class T>
class ScopedAssign {
public:
    ScopedAssign(T*& member, T* value) : member_(member), before_(member) { member = value; }
    ScopedAssign(const ScopedAssign&) = delete;
    ScopedAssign& operator=(const ScopedAssign&) = delete;
    ~ScopedAssign() { member_ = before_; }

private:
    T*& member_;
    T* before_;
};

}  // namespace throng::state::detail
