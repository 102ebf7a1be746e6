// The calls of Board that change which realms things are in.
#include "board_state.hpp"

namespace throng::jobs {
namespace {

/// Whether all that a busy worker has yet to visit lies in its zone, or need not.
bool keeps_to_zone(const Ledger& ledger, Slot slot) {
    const WorkerRecord& worker = ledger.crew[slot];
    const auto is_inside = [&](Position at) {
        return ledger.places.zones().contains(worker.zone, at);
    };
    if (worker.job != no_slot) {
        const JobRecord& job = ledger.backlog[worker.job];
        if (ledger.backlog.extras(job).forced_on == slot) return true;
        if (!is_inside(job.at)) return false;
    }
    const Inventory& inventory = ledger.inventory;
    for (Slot next = worker.first_claim; next != no_slot; next = inventory.claim(next).next) {
        const Claim& claim = inventory.claim(next);
        if ((claim.what == Claimed::room && !is_inside(inventory.site(claim.target).at)) ||
            (claim.what == Claimed::units && !is_inside(inventory.stack(claim.target).at))) {
            return false;
        }
    }
    return true;
}

}  // namespace

void Board::map_changed(const Box& box) {
    Ledger& ledger = state_->ledger;
    std::pmr::vector<std::pair<Thing, Slot>>& nearby = state_->nearby;
    ledger.backlog.stir();
    nearby.clear();
    ledger.places.everything().for_each_in(ledger.places.around(box), [&](Thing thing, Slot slot) {
        nearby.emplace_back(thing, slot);
        if (thing == Thing::job) ledger.backlog.prefetch(slot);
        if (thing == Thing::stack) ledger.inventory.prefetch_stack(slot);
    });
    for (const auto& [thing, slot] : nearby) {
        switch (thing) {
            case Thing::job:
                ledger.backlog.relist(slot);
                break;
            case Thing::stack:
                ledger.inventory.relist_stack(slot);
                break;
            case Thing::site:
                ledger.inventory.relist_site(slot);
                break;
            case Thing::sleeper:
                ledger.crew.relist(slot);
                break;
        }
    }
}

Result<> Board::set_zone(Zone zone, std::span<const Box> boxes) {
    Ledger& ledger = state_->ledger;
    if (zone == Zone{}) return detail::invalid("zone", "zone 0 is everywhere, and cannot be drawn");
    for (const Box& box : boxes) {
        THRONG_TRY(check_position(box.min, "boxes"));
        THRONG_TRY(check_position(box.max, "boxes"));
        if (box.contains(box.min)) continue;
        return detail::invalid("boxes", "the box from " + to_string(box.min) + " to " +
                                            to_string(box.max) + " is empty");
    }
    Zones& zones = ledger.places.zones();
    const std::pmr::vector<Box> before(zones.boxes(zone).begin(), zones.boxes(zone).end(),
                                       ledger.memory);
    zones.set(zone, boxes);
    bool shrank = false;
    for (const Box& box : before) {
        if (std::ranges::count(boxes, box) != 0) continue;
        shrank = true;
        map_changed(box);
    }
    for (const Box& box : boxes) {
        if (std::ranges::count(before, box) == 0) map_changed(box);
    }
    for (Slot slot = 0; shrank && slot < ledger.crew.extent(); ++slot) {
        const WorkerRecord& worker = ledger.crew[slot];
        if (worker.zone == zone && worker.duty == Duty::busy && !keeps_to_zone(ledger, slot)) {
            state_->tickets.revoke(slot);
        }
    }
    return {};
}

}  // namespace throng::jobs
