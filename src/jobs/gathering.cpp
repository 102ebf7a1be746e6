#include "gathering.hpp"

#include "search.hpp"
#include "taste.hpp"

namespace throng::jobs {
namespace {

/// Whether a site is one of the hauler's, or near one and not one too many.
bool is_on_the_way(const Ledger& ledger, const WorkerRecord& hauler, Slot site) {
    constexpr int most_sites = 8;
    const Inventory& inventory = ledger.inventory;
    bool is_near = false;
    int sites = 0;
    for (Slot slot = hauler.first_claim; slot != no_slot; slot = inventory.claim(slot).next) {
        const Slot own = inventory.claim(slot).target;
        if (own == site) return true;
        ++sites;
        is_near = is_near || manhattan(inventory.site(own).at, inventory.site(site).at) <=
                                 ledger.options.gather;
    }
    return is_near && sites < most_sites;
}

}  // namespace

void gather_more(Ledger& ledger, Slot slot) {
    WorkerRecord& hauler = ledger.crew[slot];
    if (ledger.options.gather == 0 || hauler.load >= hauler.carry) return;
    const Queue* queue =
        ledger.index.find_queue(ledger.crew.realm_of(hauler), list_of(JobType::haul));
    if (queue == nullptr || queue->ready.empty()) return;
    ledger.forest.flush();

    const Taste taste(ledger, hauler, ledger.crew.trade(hauler, JobType::haul));
    Nearest best{ledger.options.gather, {~std::uint64_t{0}}};
    Slot best_at = no_slot;
    for (const Slot ready : queue->ready) {
        const Bucket& pile = ledger.index.bucket(ready);
        Nearest stack{ledger.options.gather, {~std::uint64_t{0}}};
        if (taste.is_picky()) {
            ledger.forest.improve(pile.records, taste.scoring(hauler.at), taste, stack);
        } else {
            ledger.forest.improve(pile.records, hauler.at, stack);
        }
        if (!stack.found() || !stack.is_before(best)) continue;
        const Slot site = best_site(ledger, pile, stack.record.at);
        if (!is_on_the_way(ledger, hauler, site) ||
            haulable_to(ledger, stack.record.slot, site) <= 0) {
            continue;
        }
        best = stack;
        best_at = site;
    }
    if (!best.found()) return;

    Inventory& inventory = ledger.inventory;
    const Slot stack = best.record.slot;
    const Units units = std::min(haulable_to(ledger, stack, best_at), hauler.carry - hauler.load);
    const Slot room =
        inventory.claim_room(slot, best_at, inventory.stack(stack).kind, units, hauler.first_claim);
    hauler.first_claim = inventory.claim_units(slot, stack, units, room);
}

}  // namespace throng::jobs
