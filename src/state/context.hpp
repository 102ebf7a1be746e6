// What the calling thread is in the middle of. A send must know, and its caller has no way to say.
#pragma once

#include <cstdint>

namespace throng::state::detail {

class Bin;
class Commit;

struct StoreState;

/// An action, with its slow work and its error handler.
struct Acting {
    const StoreState* store = nullptr;
    std::uint64_t order = 0;  ///< Its place in a step, which orders what it sends.
};

struct Context {
    /// The action or transaction, with its watches. It may be that of a task beneath, which waits.
    Commit* commit = nullptr;
    const Acting* acting = nullptr;
    Bin* sweeping = nullptr;  ///< Whose values it is destroying.
};

inline thread_local Context context;

/// Sets a member of the context for as long as it lasts.
template <class T>
class Within {
public:
    Within(T*& member, T* value) : member_(member), before_(member) { member = value; }
    Within(const Within&) = delete;
    Within& operator=(const Within&) = delete;
    ~Within() { member_ = before_; }

private:
    T*& member_;
    T* before_;
};

}  // namespace throng::state::detail
