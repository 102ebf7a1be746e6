#include "work/cargo.hpp"

namespace throng::colony {
namespace {

/// Merges with a like load, so that many trips do not make many loads.
void add_load(World& world, Worker& worker, Load added) {
    for (Slot slot = worker.first_load; slot != no_slot; slot = world.loads[slot].next) {
        Load& load = world.loads[slot];
        if (load.kind == added.kind && load.tool == added.tool && load.left_at == added.left_at) {
            load.quantity += added.quantity;
            return;
        }
    }
    added.next = worker.first_load;
    worker.first_load = world.loads.add(added);
}

/// Takes every load from the worker, and hands each to `use`.
template <class Use>
void unload(World& world, Slot worker, Use use) {
    for (Slot slot = std::exchange(world.workers[worker].first_load, no_slot); slot != no_slot;) {
        const Load load = std::exchange(world.loads[slot], {});
        world.loads.release(std::exchange(slot, load.next));
        use(load);
    }
}

}  // namespace

void carry(World& world, Slot worker, const Load& load) {
    add_load(world, world.workers[worker], load);
}

void store_cargo(World& world, Slot worker, Position at, const Load& stored) {
    unload(world, worker, [&](Load load) {
        if (load.kind == stored.kind) load.quantity -= stored.quantity;
        if (load.quantity != 0) add_load(world, world.workers[worker], load);
    });
    world.ground.put(at, stored.kind, stored.quantity);
}

void deliver_cargo(World& world, Slot worker) {
    unload(world, worker, [&](Load load) {
        if (!load.left_at) load.left_at = world.walkers[worker].at;
        add_load(world, world.workers[worker], load);
    });
}

void recover_cargo(World& world, Slot worker) {
    unload(world, worker, [&](Load load) {
        if (load.left_at == world.walkers[worker].at) load.left_at.reset();
        add_load(world, world.workers[worker], load);
    });
}

void drop_cargo(World& world, Slot worker, Position at) {
    unload(world, worker, [&](const Load& load) {
        world.ground.put(load.left_at ? settle(world.grid, *load.left_at) : at, load.kind,
                         load.quantity);
    });
}

void use_up_cargo(World& world, Slot worker, Position at) {
    unload(world, worker, [&](const Load& load) {
        if (load.tool) return world.ground.put(at, load.kind, load.quantity);
        world.count_destroyed(load.kind, load.quantity);
    });
}

Slot find_deliverer(const World& world, Position at, std::optional<jobs::Kind> kind) {
    Slot found = no_slot;
    const auto check_job = [&](Slot job) {
        const Slot worker = world.ground.job(job).worker;
        if (worker == no_slot) return;
        for_each_load(world, world.workers[worker], [&](const Load& load) {
            if (load.left_at == at && load.kind == kind.value_or(load.kind)) {
                found = std::min(found, worker);
            }
        });
    };
    world.ground.for_each_job_around(at, check_job);
    return found;
}

}  // namespace throng::colony
