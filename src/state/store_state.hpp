// A store, and the rare parts of its identities.
#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "reader_slots.hpp"
#include "throng/state/agent.hpp"
#include "throng/tasks/task_group.hpp"

namespace throng::state::detail {

struct StoreState : ReaderSlots {
    explicit StoreState(const StoreOptions& options);

    Scheduler* scheduler;
    bool is_stepped;
    /// The instant that the actions of a step read. Written only while none runs.
    std::uint64_t step_time = last_time;

    std::uint64_t next_sequence = 0;
    std::mutex restarted_mutex;
    std::pmr::vector<Handle> restarted;  ///< Agents that go on in the next step.

    // Scratch for a step.
    std::pmr::vector<Action*> batch;
    std::pmr::vector<std::tuple<bool, std::uint64_t, std::size_t>> keys;
    std::pmr::vector<Handle> started;

    /// Only its holder may wait for a cell while it holds another, so there is no deadlock.
    alignas(cache_line) FairLock fallback_lock;
    /// The sends that wait for a step, the latest first.
    alignas(cache_line) std::atomic<Action*> pending_sends{nullptr};
    alignas(cache_line) std::optional<TaskGroup> tasks;
};

inline StoreState& store_of(const Cell& cell) {
    return static_cast<StoreState&>(*cell.store);
}

/// Replaced as a whole, so that a change can call them without a lock.
struct Hooks {
    explicit Hooks(Memory* memory) : watches(memory) {}

    std::shared_ptr<const Validator> validator;
    std::pmr::vector<std::pair<WatchId, std::shared_ptr<const Watcher>>> watches;
    std::shared_ptr<const Handler> handler;
    ErrorMode mode = ErrorMode::fail;
};

struct Extras {
    std::mutex mutex;
    std::shared_ptr<const Hooks> hooks;
    std::uint64_t watches_added = 0;
    std::optional<Error> error;  ///< While the agent has stopped for it.
};

Extras& ensure_extras(Cell& cell);
std::shared_ptr<const Hooks> load_hooks(Extras& extras);

/// Null if it has none.
inline std::shared_ptr<const Hooks> hooks_of(const Cell& cell) {
    Extras* extras = cell.extras.load();
    return extras != nullptr ? load_hooks(*extras) : nullptr;
}

Result<> validate(const Hooks* hooks, const Version& version);
void call_watches(const Hooks* hooks, const Version& before, const Version& after);

/// What only the library does with a ReadScope.
struct ReadScopeAccess {
    static ReadScope open(Clock& store) { return ReadScope(store); }
    static const Version& find(ReadScope& scope, const Cell& cell) { return scope.find(cell); }
    /// The head, which may not have taken effect.
    static Version& protect(ReadScope& scope, const Cell& cell);
    static std::uint64_t seen(const ReadScope& scope) { return scope.seen_; }
    static std::uint64_t limit(const ReadScope& scope) { return scope.limit_; }
};

}  // namespace throng::state::detail
