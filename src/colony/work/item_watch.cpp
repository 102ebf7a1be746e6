#include "work/item_watch.hpp"

namespace throng::colony {
namespace {

/// A container is filled before a stockpile on the floor.
constexpr std::int32_t container_priority = 1;

void repost(const ItemWatch& rules, Slot job) {
    rules.editor.repost(job, rules.board.status(rules.jobs.board_id(job))->priority);
}

/// Cancels a job whose units are gone, and moves one that is done where they lie.
void follow_stack(ItemWatch& rules, jobs::Kind kind) {
    const Slot job = rules.jobs.set_aside_for.value_or(kind, no_slot);
    if (job == no_slot) return;
    const KindCount count = rules.ground.count(kind);
    if (count.total < rules.jobs.set_aside.value_or(job, {}).quantity)
        return rules.assignments.cancel_job(rules.jobs.board_id(job), Cause::items_changed);
    if (!rules.jobs.terms_of(job).follows_stack || count.in_stacks != count.total) return;
    rules.ground.list_stacks_of(kind, rules.stacks);
    if (std::ranges::count(rules.stacks, rules.jobs[job].at, &Stack::at) != 0) return;
    rules.assignments.recall_supply_runs(job, Cause::items_changed);
    if (const Slot leader = rules.jobs[job].worker; leader != no_slot) {
        rules.assignments.drop(leader, Cause::items_changed);
        rules.assignments.seek_work(leader);
    }
    rules.editor.move(job, rules.stacks.front().at);
    if (rules.ground.catalog().is_fixed(kind)) repost(rules, job);
}

/// The board knows a station by its stack, which is another for each variant.
void follow_station(ItemWatch& rules, Position at, jobs::Kind base) {
    rules.ground.list_jobs({at, at}, rules.slots);
    for (const Slot job : rules.slots) {
        if (rules.jobs.terms_of(job).station == base) repost(rules, job);
    }
}

void follow_container(const ItemWatch& rules, Position at) {
    Ground& ground = rules.ground;
    jobs::Site site{.at = at, .capacity = 0, .priority = container_priority, .mixed = true};
    ground.for_each_stack_in({at, at}, [&](const Stack& stack) {
        const Units holds = ground.catalog().rules_of(stack.kind).holds;
        site.capacity =
            std::min(site.capacity + holds * std::min(stack.quantity, max_quantity), max_quantity);
        if (holds != 0)
            site.owner = std::max(site.owner, ground.catalog()[stack.kind].traits.owner);
    });
    StockpileStore& store = ground.stockpiles;
    const Slot old = ground.stockpile_at(at);
    const bool is_laid = old != no_slot && store[old].is_container;
    if (site.capacity == 0) {
        if (is_laid) ground.clear_stockpile(at);
        return;
    }
    if (is_laid && store[old].owner == site.owner &&
        rules.board.site(ground.site_id(at))->capacity == site.capacity)
        return;
    const StockpileId id{store.ids.issue()};
    const Slot slot = store.open(id, {}, 0);
    store.ids.insert(id, slot);
    store[slot].owner = site.owner;
    store[slot].is_container = true;
    ground.lay_stockpile(slot, site);
}

}  // namespace

void ItemWatch::follow_all() {
    const Catalog& catalog = ground.catalog();
    while (!ground.watched.empty()) {
        changes.assign(ground.watched.begin(), ground.watched.end());
        ground.watched.clear();
        std::ranges::sort(changes);
        changes.erase(std::ranges::unique(changes).begin(), changes.end());
        for (const auto& [at, kind] : changes) {
            if (catalog[kind].is_set_aside) follow_stack(*this, kind);
            if (catalog.is_fixed(kind)) follow_station(*this, at, catalog.base_of(kind));
            if (catalog.rules_of(kind).holds != 0) follow_container(*this, at);
            assignments.handle_changes(Cause::items_changed);
        }
    }
}

}  // namespace throng::colony
