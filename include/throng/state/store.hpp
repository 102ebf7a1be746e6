// The home of atoms, refs and agents. It frees the values that no reader can still see.
//
//     Scheduler scheduler;
//     state::Store store({.scheduler = &scheduler});
//     state::Agent<int> score(store, 0);
//     score.send([](int points) { return points + 10; }).value();
//     store.step();
//     std::cout << score.get();
//
// A store must outlive its identities and scopes, and its scheduler must not shut down before it
// ends. docs/state.md says which kind of identity to use when.
#pragma once

#include <memory_resource>

#include "throng/core/detail/memory.hpp"

namespace throng {
class Scheduler;
}

namespace throng::state {

struct StoreOptions {
    /// Runs the actions of agents. Null if there will be none.
    Scheduler* scheduler = nullptr;
    /// Sends wait for `step`, which applies them in an order that does not depend on threads.
    bool stepped = false;
    /// Must be safe to use from several threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

class Store;

namespace detail {
struct StoreState;
StoreState& state_of(Store& store);
}  // namespace detail

class Store {
public:
    explicit Store(const StoreOptions& options = {});
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;
    /// Waits for the actions that are under way, and drops the sends that wait for a step.
    ~Store();

    /// Runs actions until no agent has any left, and collects. For one thread at a time, and if a
    /// task made the store, for that task.
    ///
    /// If it is stepped, first hands each agent what was sent before this call: the sends of the
    /// last step's actions, in the order of those, and then the rest by `SendOptions::from`. Within
    /// these actions every read sees the store as it was at this call, and every send waits for the
    /// next.
    void step();

    /// Frees every replaced value that no reader can see. Writers do this for their own as they go:
    /// at once for a value with a destructor or a large one, and else in dozens.
    void collect();

private:
    friend detail::StoreState& detail::state_of(Store& store);
    throng::detail::Owned<detail::StoreState> state_;
};

}  // namespace throng::state
