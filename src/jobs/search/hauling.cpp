#include "search/hauling.hpp"

#include "search/outwards.hpp"

namespace throng::jobs {
namespace {

/// Returns what `find(sites)` first finds among the sites for a pile, from the highest priority
/// down.
template <class Find>
Slot find_by_priority(const BoardData& data, const Bucket& pile, Find find) {
    for (Cargo cargo = Buckets::cargo_of(pile);;) {
        const Selection sites = Selection::of_shelves(data.index, data.recipes, cargo);
        if (sites.empty()) return no_slot;
        if (const Slot site = find(sites); site != no_slot) return site;
        cargo.ceiling = sites.priority();
    }
}

}  // namespace

Slot best_site(const BoardData& data, const WorkerRecord& worker, const Bucket& pile, Slot stack) {
    const AllowedSites allowed(data, worker, stack);
    return find_by_priority(data, pile, [&](const Selection& sites) {
        const NearestQuery query{
            .from = {data.inventory.stack(stack).at},
            .measure = sites.has_one_thing() ? Measure::manhattan : Measure::walk_out,
            .filter = allowed.if_judged(),
            .reads_id = false};
        return find_nearest(data, sites, query).record.slot;
    });
}

bool has_allowed_site(const BoardData& data, const WorkerRecord& worker, const Bucket& pile,
                      Slot stack) {
    const AllowedSites allowed(data, worker, stack);
    const auto find_any = [&](const Selection& sites) {
        Slot found = no_slot;
        visit_selected(data, sites, data.inventory.stack(stack).at, [&](const Record& site) {
            if (allowed.has(site.slot)) found = site.slot;
            return found == no_slot;
        });
        return found;
    };
    return find_by_priority(data, pile, find_any) != no_slot;
}

Units haulable_to(const BoardData& data, Slot stack, Slot site) {
    const StackRecord& from = data.inventory.stack(stack);
    const SiteRecord& to = data.inventory.site(site);
    if (!data.inventory.has_place_for(to, from.kind)) return 0;
    return std::min(data.inventory.haulable(from, to.priority), to.room());
}

}  // namespace throng::jobs
