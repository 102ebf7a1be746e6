#include "work/cargo.hpp"

namespace throng::colony {
namespace {

/// Merges with a like load, so that many trips do not make many loads.
void add_load(WorkerStore& workers, Slot worker, Load added) {
    Slot& first = workers[worker].first_load;
    for (Slot slot = first; slot != no_slot; slot = workers.loads[slot].next) {
        Load& load = workers.loads[slot];
        if (load.kind == added.kind && load.tool == added.tool && load.left_at == added.left_at) {
            load.quantity += added.quantity;
            return;
        }
    }
    added.worker = worker;
    added.next = first;
    first = workers.loads.add(added);
}

/// Takes every load from the worker, and hands each to `use`.
template <class Use>
void unload(WorkerStore& workers, Slot worker, Use use) {
    for (Slot slot = std::exchange(workers[worker].first_load, no_slot); slot != no_slot;) {
        const Load load = std::exchange(workers.loads[slot], {});
        workers.loads.release(std::exchange(slot, load.next));
        use(load);
    }
}

/// Makes a stack of a load, whether that was carried or delivered.
void put_on_ground(Ground& ground, const EventWriter& emit, Slot worker, const Load& load,
                   Position at) {
    const Stack& stack = ground.put({.at = at, .kind = load.kind, .quantity = load.quantity});
    if (load.left_at == at) return;
    const EventKind kind = load.left_at ? EventKind::shifted : EventKind::put_down;
    if (Event* event = emit.load(kind, worker, load)) {
        set_units(*event, stack, load.quantity);
        event->at = at;
        event->from = load.left_at.value_or(Position{});
    }
}

}  // namespace

void pick_up_cargo(World& world, Slot worker, Position at, const Load& load) {
    if (Event* event = world.emit.load(EventKind::picked_up, worker, load)) {
        const Ground& ground = world.ground;
        set_units(*event, ground.stacks[ground.find_stack(at, load.kind, false)], load.quantity);
        event->at = at;
    }
    world.ground.pick_up(at, load.kind, load.quantity);
    add_load(world.workers, worker, load);
}

void store_cargo(World& world, Slot worker, Position at, const Load& stored) {
    unload(world.workers, worker, [&](Load load) {
        if (load.kind == stored.kind) load.quantity -= stored.quantity;
        if (load.quantity != 0) add_load(world.workers, worker, load);
    });
    put_on_ground(world.ground, world.emit, worker, stored, at);
}

void deliver_cargo(World& world, Slot worker) {
    unload(world.workers, worker, [&](Load load) {
        if (!load.left_at) {
            load.left_at = world.walkers[worker].at;
            world.emit.load(EventKind::put_down, worker, load);
        }
        add_load(world.workers, worker, load);
    });
}

void recover_cargo(World& world, Slot worker) {
    unload(world.workers, worker, [&](Load load) {
        if (load.left_at == world.walkers[worker].at) {
            world.emit.load(EventKind::picked_up, worker, load);
            load.left_at.reset();
        }
        add_load(world.workers, worker, load);
    });
}

void drop_cargo(World& world, Slot worker, Position at) {
    unload(world.workers, worker, [&](const Load& load) {
        put_on_ground(world.ground, world.emit, worker, load,
                      load.left_at ? settle(world.grid, *load.left_at) : at);
    });
}

void use_up_cargo(World& world, Slot worker, Position at) {
    unload(world.workers, worker, [&](const Load& load) {
        if (load.tool) return put_on_ground(world.ground, world.emit, worker, load, at);
        world.ground.count_destroyed(load.kind, load.quantity);
        if (Event* event = world.emit.load(EventKind::destroyed, worker, load)) {
            event->carried = !load.left_at;
        }
    });
}

Slot find_deliverer(const World& world, Position at, std::optional<jobs::Kind> kind) {
    Slot found = no_slot;
    const auto check_job = [&](Slot job) {
        const Slot worker = world.jobs[job].worker;
        if (worker == no_slot) return;
        world.workers.for_each_load(world.workers[worker], [&](const Load& load) {
            if (load.left_at == at && load.kind == kind.value_or(load.kind)) {
                found = std::min(found, worker);
            }
        });
    };
    world.ground.for_each_job_around(at, check_job);
    return found;
}

}  // namespace throng::colony
