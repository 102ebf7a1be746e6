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
            if (like.kind == load.kind && like.tool == load.tool && like.left_at == load.left_at) {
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
        if (load.left_at) return;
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

void Cargo::drop(Slot worker) const {
    change_loads(workers, worker, [&](Load& load) {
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
            if (load.left_at == at && load.kind == kind.value_or(load.kind))
                found = std::min(found, worker);
        });
    });
    return found;
}

}  // namespace throng::colony
