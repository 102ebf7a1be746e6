#include "call_context.hpp"
#include "commit_time.hpp"
#include "store_state.hpp"

namespace throng::state {

using detail::Reservation;
using detail::Version;

ReadScope::ReadScope(Store& store) : ReadScope(detail::state_of(store)) {}

ReadScope::ReadScope(detail::Clock& store)
    : store_(&store),
      reservation_(&static_cast<detail::ReaderSlots&>(store).reserve()),
      // Whoever had the reservation before left it covering this much.
      seen_(reservation_->last.load(std::memory_order_relaxed)) {
    const detail::RunningAction* running_action = detail::context.running_action;
    if (running_action != nullptr && running_action->store == store_)
        limit_ = running_action->store->step_time;
}

ReadScope::~ReadScope() {
    if (limit_ != detail::last_time) reservation_->last.store(0, std::memory_order_release);
    // Releases this scope's reads to the sweep that then frees their values.
    reservation_->first.store(Reservation::forever, std::memory_order_release);
}

void ReadScope::freeze() {
    if (limit_ != detail::last_time) return;  // It is in a step, which has an instant of its own.
    reservation_->last.store(Reservation::forever);
    limit_ = seen_ = store_->now.fetch_add(1);
}

const Version& ReadScope::find_slowly(const detail::Cell& cell) {
    if (cell.store != store_) throng::detail::misuse("this identity belongs to another store");
    const bool is_frozen = limit_ != detail::last_time;
    // All that a frozen scope could meet is reserved, by itself or by the step that it is in.
    if (is_frozen) seen_ = store_->now.load();
    Version* version =
        is_frozen ? cell.head.load() : &detail::ReadScopeAccess::protect(*this, cell);
    while (time_of(*version, is_frozen ? store_ : nullptr) > limit_) version = version->older;
    return *version;
}

Version& detail::ReadScopeAccess::protect(ReadScope& scope, const Cell& cell) {
    Version* head = cell.head.load();
    if (scope.store_->now.load() == scope.seen_) return *head;
    // Reserving everything for a moment takes the place of a loop that the clock could outrun.
    std::atomic<std::uint64_t>& last = scope.reservation_->last;
    last.store(Reservation::forever);
    head = cell.head.load();
    scope.seen_ = scope.store_->now.load();
    last.store(scope.seen_);
    return *head;
}

}  // namespace throng::state
