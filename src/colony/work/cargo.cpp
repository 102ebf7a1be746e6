#include "work/cargo.hpp"

namespace throng::colony {
namespace {

/// Merges like loads and drops empty ones, so that many trips do not make many loads. Calls
/// `free(slot)` for each that goes.
template <class Free>
void tidy_loads(WorkerStore& workers, Slot worker, Free free) {
    Tracked<Load>& loads = workers.loads;
    for (Slot* link = &workers[worker].first_load; *link != no_slot;) {
        Load& load = loads[*link];
        for (Slot other = load.next; other != no_slot && load.quantity != 0;
             other = loads[other].next) {
            Load& like = loads[other];
            if (like.kind == load.kind && like.tool == load.tool &&
                like.is_from_kit == load.is_from_kit && like.left_at == load.left_at) {
                like.quantity += std::exchange(load.quantity, 0);
            }
        }
        if (load.quantity != 0) {
            link = &load.next;
            continue;
        }
        const Slot next = std::exchange(load, {}).next;
        free(std::exchange(*link, next));
    }
}

void tidy_loads(WorkerStore& workers, Slot worker, Outbox& out) {
    tidy_loads(workers, worker, [&](Slot slot) { out.freed_loads.push_back(slot); });
}

template <class Change>
void change_loads(WorkerStore& workers, Slot worker, Change change) {
    for (Slot slot = workers[worker].first_load; slot != no_slot; slot = workers.loads[slot].next) {
        change(workers.loads[slot]);
    }
}

bool is_to_be_kept(const Catalog& catalog, const Worker& worker, const Load& load) {
    return worker.is_equipping ||
           (load.tool && catalog.rules_of(load.kind).equipment && !catalog[load.kind].is_set_aside);
}

/// Says that a load, carried or delivered, has gone into a stack.
void report_put(const EventWriter& emit, Slot worker, const Load& load, const Stack& stack) {
    if (load.left_at == stack.at) return;
    if (Event* event =
            emit.load(load.left_at ? EventKind::shifted : EventKind::put_down, worker, load)) {
        set_units(*event, stack, load.quantity);
        event->at = stack.at;
        event->from = load.left_at.value_or(Position{});
    }
}

}  // namespace

void Cargo::pick_up(Slot worker, const Load& load, const Stack& left, Slot spare,
                    Outbox& out) const {
    if (Event* event = emit.to(out.pickups).load(EventKind::picked_up, worker, load)) {
        set_units(*event, left, load.quantity);
        event->at = left.at;
    }
    ground.note_fetch(left, load.quantity, out.stacks);
    Load& added = workers.loads[spare] = load;
    added.worker = worker;
    added.next = std::exchange(workers[worker].first_load, spare);
    tidy_loads(workers, worker, out);
}

void Cargo::note_stored(Slot worker, const Load& stored, const Stack& stack, Outbox& out) const {
    change_loads(workers, worker, [&](Load& load) {
        if (load.kind == stored.kind) load.quantity -= stored.quantity;
    });
    tidy_loads(workers, worker, out);
    report_put(emit.to(out.log()), worker, stored, stack);
}

void Cargo::deliver(Slot worker, Outbox& out) const {
    change_loads(workers, worker, [&](Load& load) {
        if (load.left_at || load.is_from_kit) return;
        load.left_at = walkers[worker].at;
        emit.to(out.log()).load(EventKind::put_down, worker, load);
    });
    tidy_loads(workers, worker, out);
}

void Cargo::list_tools(Slot worker, Position at, Outbox& out) const {
    workers.for_each_load(workers[worker], [&](const Load& load) {
        if (!load.tool) return;
        out.deposits.push_back(
            {ground.deposit_of({.at = at, .kind = load.kind, .quantity = load.quantity})});
    });
}

void Cargo::use_up(Slot worker, NextStack next_stack, Outbox& out) const {
    const EventWriter writer = emit.to(out.log());
    change_loads(workers, worker, [&](Load& load) {
        if (load.tool) {
            report_put(writer, worker, load, next_stack());
        } else {
            out.stacks.count_of(load.kind).total -= load.quantity;
            if (Event* event = writer.load(EventKind::destroyed, worker, load))
                event->carried = !load.left_at;
        }
        load.quantity = 0;
    });
    tidy_loads(workers, worker, out);
}

void Cargo::recover(Slot worker) const {
    change_loads(workers, worker, [&](Load& load) {
        if (load.left_at != walkers[worker].at) return;
        emit.load(EventKind::picked_up, worker, load);
        load.left_at.reset();
    });
    tidy_loads(workers, worker, [&](Slot slot) { workers.loads.release(slot); });
}

bool Cargo::has_tools_to_keep(Slot slot) const {
    const Worker& worker = std::as_const(workers)[slot];
    if (!worker.is_equipping && !ground.catalog().has_equipment()) return false;
    bool found = false;
    std::as_const(workers).for_each_load(worker, [&](const Load& load) {
        found = found || is_to_be_kept(ground.catalog(), worker, load);
    });
    return found;
}

void Cargo::keep_tools(Slot worker) const {
    change_loads(workers, worker, [&](Load& load) {
        if (!is_to_be_kept(ground.catalog(), workers[worker], load)) return;
        load.tool = true;  // So it is put down if the kit is full.
        if (!kits.has_room(worker, load.kind, load.quantity)) return;
        if (load.left_at) emit.load(EventKind::picked_up, worker, load);
        kits.put_in(worker, load.kind, std::exchange(load.quantity, 0));
    });
    tidy_loads(workers, worker, [&](Slot slot) { workers.loads.release(slot); });
}

void Cargo::take_from_kit(Slot worker, jobs::Kind kind, Units quantity) const {
    kits.take_out(worker, kind, quantity);
    Slot& first = workers[worker].first_load;
    first = workers.loads.add(
        {.kind = kind, .is_from_kit = true, .worker = worker, .quantity = quantity, .next = first});
    tidy_loads(workers, worker, [&](Slot slot) { workers.loads.release(slot); });
}

bool Cargo::destroy_inputs(Slot worker, bool with_stack) const {
    bool has_any = false;
    change_loads(workers, worker, [&](Load& load) {
        if (load.tool || (!with_stack && ground.catalog()[load.kind].is_set_aside)) return;
        has_any = true;
        if (Event* event = emit.load(EventKind::destroyed, worker, load))
            event->carried = !load.left_at;
        ground.count_destroyed(load.kind, std::exchange(load.quantity, 0));
    });
    tidy_loads(workers, worker, [&](Slot slot) { workers.loads.release(slot); });
    return has_any;
}

void Cargo::drop(Slot worker) const {
    change_loads(workers, worker, [&](Load& load) {
        if (load.is_from_kit && kits.has_room(worker, load.kind, load.quantity))
            return kits.put_in(worker, load.kind, std::exchange(load.quantity, 0));
        const Position at = settle(grid, load.left_at.value_or(walkers[worker].at));
        ground.put_all({.kind = load.kind, .quantity = load.quantity}, {&at, 1},
                       [&](const Stack& stack) { report_put(emit, worker, load, stack); });
        load.quantity = 0;
    });
    tidy_loads(workers, worker, [&](Slot slot) { workers.loads.release(slot); });
}

Slot Cargo::find_deliverer(Position at, std::optional<jobs::Kind> kind) const {
    Slot found = no_slot;
    ground.for_each_job_around(at, [&](Slot job) {
        const Slot worker = jobs[job].worker;
        if (worker == no_slot) return;
        workers.for_each_load(std::as_const(workers)[worker], [&](const Load& load) {
            if (load.left_at == at && (!kind || ground.catalog().base_of(load.kind) == *kind))
                found = std::min(found, worker);
        });
    });
    return found;
}

}  // namespace throng::colony
