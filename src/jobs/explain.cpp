#include "explain.hpp"

namespace throng::jobs {
namespace {

std::optional<Kind> first_missing(const Ledger& ledger, const Recipe& recipe,
                                  FunctionRef<Units(Kind)> stock) {
    const NeedSet missing = ledger.recipes.shortage(recipe, stock);
    if (missing == 0) return std::nullopt;
    const auto first = static_cast<std::size_t>(std::countr_zero(missing));
    return ledger.recipes.kinds(recipe.needs[first].kinds).front();
}

/// How near one worker of the job's type comes to being able to do it.
Explanation explain_for(const Ledger& ledger, const JobRecord& job, const WorkerRecord& worker) {
    Explanation best{Reason::unreachable};
    // A busy worker's last known tile may have been built over since.
    ledger.places.for_each_realm({worker.at, Access::on_or_else_beside}, [&](Realm home) {
        bool reaches = false;
        ledger.places.for_each_realm(job.spot(),
                                     [&](Realm realm) { reaches = reaches || realm == home; });
        if (!reaches || mover_of(home) != worker.mover || best.reason == Reason::queued) return;
        best.missing = first_missing(ledger, ledger.recipes[job.recipe],
                                     [&](Kind kind) { return ledger.index.available(home, kind); });
        best.reason = best.missing ? Reason::missing_input : Reason::queued;
    });
    return best;
}

}  // namespace

Explanation explain(const Ledger& ledger, const JobRecord& job) {
    if (job.worker != no_slot) {
        return {.reason = Reason::taken, .worker = ledger.crew[job.worker].id};
    }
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
            std::ranges::count(ledger.crew.does(worker), job.type) == 0) {
            continue;
        }
        const Explanation own = explain_for(ledger, job, worker);
        if (own.reason == Reason::queued) return {job.held ? Reason::held : Reason::queued};
        if (best.reason != Reason::missing_input) best = own;
    }
    return best;
}

}  // namespace throng::jobs
