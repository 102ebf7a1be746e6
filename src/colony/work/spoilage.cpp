#include "work/spoilage.hpp"

namespace throng::colony {
namespace {

/// Lists, sorted, the workers that have units of a kind in their loads or their kits. One pass over
/// all loads serves every kind that spoils in this tick.
void list_carriers(Spoilage& rules, jobs::Kind kind) {
    const WorkerStore& workers = rules.assignments.workers;
    if (rules.due_loads.empty()) {
        for (Slot slot = 0; slot < workers.loads.extent(); ++slot) {
            const Load& load = workers.loads[slot];
            if (load.worker != no_slot && rules.variants.is_due(load.kind))
                rules.due_loads.emplace_back(load.kind, load.worker);
        }
        std::ranges::sort(rules.due_loads);
    }
    for (const auto& [own, worker] :
         std::ranges::equal_range(rules.due_loads, kind, {}, &Spoilage::DueLoad::first)) {
        if (rules.carriers.empty() || rules.carriers.back() != worker)
            rules.carriers.push_back(worker);
    }
}

bool has_fetched(const WorkerStore& workers, Slot worker, jobs::Kind kind) {
    bool found = false;
    workers.for_each_load(workers[worker],
                          [&](const Load& load) { found = found || load.kind == kind; });
    return found;
}

void spoil_kit(const Spoilage& rules, Slot worker, jobs::Kind kind,
               std::optional<jobs::Kind> into) {
    const Kits& kits = rules.assignments.cargo.kits;
    for (const auto [own, quantity] : kits.contents(worker)) {
        if (own != kind) continue;
        if (Event* event =
                kits.emit.load(EventKind::spoiled, worker, {.kind = kind, .quantity = quantity}))
            event->carried = true;
        kits.unequip(worker, [&](jobs::Kind other) { return other == kind; }, quantity, true);
        // It fails only at the limit on units, where the new ones cannot be anywhere.
        if (into) static_cast<void>(kits.create(worker, *into, quantity));
        // What is fixed cannot stay in a kit.
        kits.unequip(
            worker, [&](jobs::Kind other) { return kits.ground.catalog().is_fixed(other); },
            quantity, false);
    }
}

void spoil_stack(const Spoilage& rules, const Stack& stack, std::optional<jobs::Kind> into) {
    Ground& ground = rules.assignments.ground;
    report_stack(rules.events, EventKind::spoiled, stack, {});
    ground.destroy(stack, stack.quantity);
    if (!into || !ground.count_created(*into, stack.quantity)) return;
    ground.put_all({.kind = *into, .forbidden = stack.forbidden, .quantity = stack.quantity},
                   {&stack.at, 1}, [&](const Stack& added) {
                       if (Event* event = rules.events.add(EventKind::created, added.at))
                           set_units(*event, added, stack.quantity);
                   });
}

void spoil(Spoilage& rules, jobs::Kind kind) {
    const Assignments& assignments = rules.assignments;
    const Catalog& catalog = assignments.ground.catalog();
    const KindCount count = assignments.ground.count(kind);
    std::optional<jobs::Kind> into = catalog.rules_of(kind).spoils_into;
    rules.variants.retire(kind);
    if (count.total == 0) return;
    if (into) {
        const Result<jobs::Kind> alike =
            rules.variants.get(*into, Marks::of(catalog[kind].traits), assignments.now);
        if (alike) into = *alike;
    }

    rules.carriers.clear();
    if (count.total != count.in_stacks) list_carriers(rules, kind);
    std::erase_if(rules.carriers, [&](Slot worker) {
        const bool is_stopped = has_fetched(assignments.workers, worker, kind);
        if (is_stopped) assignments.drop(worker, Cause::spoiled);
        spoil_kit(rules, worker, kind, into);
        assignments.progress.rerate(worker, assignments.emit);
        return !is_stopped;
    });
    assignments.ground.list_stacks_of(kind, rules.stacks);
    for (const Stack& stack : rules.stacks) spoil_stack(rules, stack, into);
    // Nobody looks for work before all of the batch is gone.
    for (const Slot worker : rules.carriers) assignments.seek_work(worker);
    assignments.handle_changes(Cause::spoiled);
}

}  // namespace

void Spoilage::spoil_due() {
    due_loads.clear();
    while (const std::optional<jobs::Kind> kind = variants.take_spoiled()) spoil(*this, *kind);
}

}  // namespace throng::colony
