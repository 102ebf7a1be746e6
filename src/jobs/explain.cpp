#include "explain.hpp"

namespace throng::jobs {
namespace {

std::optional<Kind> first_missing(const Ledger& ledger, const Recipe& recipe,
                                  FunctionRef<Units(Kind)> stock) {
    const NeedSet missing = ledger.recipes.shortage(recipe, recipe.all_needs(), stock);
    if (missing == 0) return std::nullopt;
    const auto first = static_cast<std::size_t>(std::countr_zero(missing));
    return ledger.recipes.kinds(recipe.needs[first].kinds).front();
}

}  // namespace

Explanation explain(const Ledger& ledger, const JobRecord& job) {
    if (job.worker != no_slot)
        return {.reason = Reason::taken, .worker = ledger.crew[job.worker].id};
    if (job.leaders > 0) return {Reason::after};
    const Recipe& recipe = ledger.recipes[job.recipe];
    if (const auto kind =
            first_missing(ledger, recipe, [&](Kind k) { return ledger.index.unclaimed(k); })) {
        return {.reason = Reason::missing_input, .missing = kind};
    }
    Explanation best{Reason::no_worker};
    for (Slot slot = 0; slot < ledger.crew.extent(); ++slot) {
        const WorkerRecord& worker = ledger.crew[slot];
        if (worker.profile == no_slot ||
            std::ranges::count(ledger.crew.does(worker), job.type) == 0)
            continue;
        if (best.reason == Reason::no_worker) best = {Reason::unreachable};
        // A busy worker's last known tile may have been built over since.
        bool can_do = false;
        ledger.places.for_each_realm({worker.at, Access::on_or_else_beside}, [&](Realm home) {
            if (mover_of(home) != worker.mover) return;
            ledger.places.for_each_realm(job.spot(), [&](Realm realm) {
                if (realm != home) return;
                const auto kind = first_missing(
                    ledger, recipe, [&](Kind k) { return ledger.index.available(realm, k); });
                if (kind) best = {.reason = Reason::missing_input, .missing = kind};
                can_do = can_do || !kind;
            });
        });
        if (can_do) return {job.held ? Reason::held : Reason::queued};
    }
    return best;
}

}  // namespace throng::jobs
