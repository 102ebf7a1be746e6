// What a worker could claim for itself. Nothing here writes, since minds think in parallel.
#pragma once

#include "ai/ai_context.hpp"
#include "ai/behaviour_library.hpp"

namespace throng::colony {

struct Supplies {
    const Senses& senses;

    /// Returns the units that are in the worker's kit, or unclaimed and in its reach and zone.
    [[nodiscard]] Units available_to(Slot worker, const jobs::Need& need) const {
        return senses.board.available(senses.workers.board_id(worker), senses.walkers[worker].at,
                                      need);
    }

    /// What the worker carries counts, since it puts that down when it turns to something else.
    [[nodiscard]] bool has(Slot worker, const ItemNeeds& wanted) const {
        return std::ranges::all_of(wanted.needs, [&](const jobs::Need& need) {
            const Units lying = available_to(worker, need);
            return lying >= need.quantity || lying + carried(worker, need) >= need.quantity;
        });
    }

private:
    [[nodiscard]] Units carried(Slot slot, const jobs::Need& need) const {
        const Worker& worker = senses.workers[slot];
        const Position at = senses.walkers[slot].at;
        if (senses.rules_off.has(jobs::Rule::needs_before_hauls) || worker.task == Task::use ||
            senses.dangers.is_dangerous(at) ||
            !senses.board.is_in_zone(senses.workers.board_id(slot), at))
            return 0;
        Units units = 0;
        senses.workers.for_each_load(worker, [&](const Load& load) {
            const KindRecord& record = senses.catalog[load.kind];
            if (!load.left_at && !record.is_set_aside &&
                (record.base == need.kind ||
                 std::ranges::count(need.substitutes, record.base) != 0) &&
                senses.catalog.passes(need.filter, load.kind, senses.now))
                units += load.quantity;
        });
        return units;
    }
};

}  // namespace throng::colony
