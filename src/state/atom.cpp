#include "throng/state/atom.hpp"

#include "commit_time.hpp"
#include "store_state.hpp"
#include "throng/core/detail/contention.hpp"

namespace throng::state::detail {

Result<bool> update_atom(Cell& cell, FunctionRef<Result<>(const Version&, Keep)> attempt,
                         FunctionRef<void(const Version&)> done) {
    StoreState& store = store_of(cell);
    const BorrowedReclaimer reclaimer(store);  // It sweeps once the scope has ended.
    ReadScope scope = ReadScopeAccess::open(store);
    const std::shared_ptr<const Hooks> hooks = hooks_of(cell);
    const auto discard = [&](Version* version) { reclaimer->discard(*version, *cell.type); };
    for (throng::detail::Backoff backoff;; backoff.pause()) {
        // The scope keeps the current version, so no other can take its address.
        Version* current = &ReadScopeAccess::protect(scope, cell);
        time_of(*current, &store);
        std::unique_ptr<Version, decltype(discard)> draft(nullptr, discard);
        const auto keep = [&](Construct construct) -> Version& {
            draft.reset(&reclaimer->make(*cell.type, construct));
            return *draft;
        };
        if (const Result<> made = attempt(*current, keep); !made) return made.error();
        if (!draft) return false;
        if (const Result<> valid = validate(hooks.get(), *draft); !valid) return valid.error();

        draft->birth = ReadScopeAccess::seen(scope);  // So that the scope keeps this one too.
        draft->older = current;
        // Published by the exchange.
        draft->timestamp.store(timestamp_ready, std::memory_order_relaxed);
        if (Version* expected = current;
            !cell.head.compare_exchange_strong(expected, draft.get())) {
            continue;
        }
        Version& next = *draft.release();
        time_of(next, &store);
        reclaimer->retire(*current, *cell.type, store.now.load());
        done(next);
        call_watches(hooks.get(), *current, next);
        return true;
    }
}

}  // namespace throng::state::detail
