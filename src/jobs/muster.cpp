#include "muster.hpp"

#include "taste.hpp"

namespace throng::jobs {

bool can_muster(Ledger& ledger, Slot slot, Slot leader) {
    const Backlog& backlog = ledger.backlog;
    const JobRecord& job = backlog[slot];
    const JobExtras& team = backlog.extras(job);
    const auto could_come = [&](const WorkerRecord& worker) {
        // One that waits in a later muster would do so for ever.
        if (team.muster != 0 && worker.job != no_slot &&
            backlog.extras(backlog[worker.job]).muster > team.muster) {
            return false;
        }
        return worker.job != slot && could_go_to(ledger, worker, job);
    };
    std::int64_t lacking = ledger.recipes[job.recipe].staffing.least - 1 - std::ssize(team.helpers);
    ledger.crew.for_each_of_type(job.type, [&](Slot other) {
        const WorkerRecord& worker = ledger.crew[other];
        const bool is_about = worker.duty != Duty::off || worker.changed;
        if (other != leader && is_about && could_come(worker)) --lacking;
        return lacking > 0;
    });
    if (lacking <= 0) return true;
    ledger.crew.for_each_of_type(job.type, [&](Slot other) {
        if (ledger.crew[other].duty == Duty::off) ledger.crew[other].missed = true;
        return true;
    });
    return false;
}

void unshelve_for(Ledger& ledger, WorkerRecord& worker) {
    worker.missed = false;
    if (!ledger.backlog.has_shelved()) return;
    for (const Trade& trade : ledger.crew.trades(worker)) ledger.backlog.unshelve(trade.type);
}

void note_arrival(Ledger& ledger, Slot slot, Position at) {
    if (!ledger.backlog.has_shelved()) return;
    WorkerRecord& worker = ledger.crew[slot];
    if (worker.missed) return unshelve_for(ledger, worker);
    const std::span<const Trade> trades = ledger.crew.trades(worker);
    if (worker.at == at || trades.empty()) return;
    if (Taste(ledger, worker, trades.data()).is_picky() ||
        ledger.places.realm_at(at, worker.mover) !=
            ledger.places.realm_at(worker.at, worker.mover)) {
        ledger.backlog.stir();
    }
}

void review_musters(Ledger& ledger, Tickets& tickets) {
    ledger.backlog.unshelve_if_stirred();
    for (std::size_t i = 0; i < ledger.backlog.musters().size();) {
        const Slot job = ledger.backlog.musters()[i];
        if (can_muster(ledger, job, ledger.backlog[job].worker)) {
            ++i;
            continue;
        }
        tickets.revoke(ledger.backlog[job].worker);
        ledger.backlog.shelve(job);
        ledger.backlog.stir();  // Its workers are free now, and so may be those that it lacked.
    }
}

}  // namespace throng::jobs
