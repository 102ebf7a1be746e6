#include "execute.hpp"

#include "cargo.hpp"
#include "edits.hpp"
#include "labour.hpp"
#include "scatter.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::quoted;

bool has_room(World& world, Order& order, std::int64_t count, std::int64_t limit,
              const char* name) {
    if (count < limit) return true;
    world.warn(order, "the colony has " + std::to_string(count) + " " + name +
                          ", so the rest are skipped; raise limits." + name + " for more");
    return false;
}

/// Where something that is placed at `at` ends up.
std::optional<Position> footing(World& world, Order& order, Position at) {
    if (world.grid.is_open(at)) return at;
    const std::optional<Position> near = nearest_open_tile(world.grid, at);
    world.warn(order, to_string(at) + " is a wall, so " +
                          (near ? to_string(*near) + " is used instead"
                                : "it is skipped: no tile is open"));
    return near;
}

bool edit(World& world, Order& order, Position at) {
    const nav::Tile tile = order.tile.value_or(nav::wall);
    std::optional<Position> aside = at;
    if (!tile.is_open() && is_occupied(world, at)) aside = nearest_open_tile(world.grid, at);
    if (!aside) {
        world.warn(order, to_string(at) + " stays open: what is on it has nowhere to go");
        return false;
    }
    set_tile(world, at, tile, *aside);
    return true;
}

bool lay_stockpile(World& world, Order& order, Position at) {
    if (!world.ground.is_stockpile(at) && !has_room(world, order, world.ground.stockpile_count(),
                                                    world.limits.stockpiles, "stockpiles")) {
        return false;
    }
    world.ground.set_stockpile({at, order.kinds, order.units, order.priority});
    return true;
}

bool add_items(World& world, Order& order, Position wanted) {
    const std::optional<Position> at = footing(world, order, wanted);
    if (!at || !has_room(world, order, world.ground.stack_count(), world.limits.stacks, "stacks")) {
        return false;
    }
    world.create(order, *at, order.kind, order.units);
    return true;
}

bool add_worker(World& world, Order& order, Position wanted) {
    const std::optional<Position> at = footing(world, order, wanted);
    if (!at || !has_room(world, order, world.totals.workers, world.limits.workers, "workers")) {
        return false;
    }
    const Slot slot = world.walkers.add(*at, static_cast<std::uint16_t>(order.ticks));
    if (slot == world.workers.extent()) world.workers.acquire();
    Worker& worker = world.workers[slot] = {.number = ++world.workers_joined, .name = order.name};
    if (!order.does.empty()) worker.profession = order.does.front();
    if (order.name != no_slot) world.worker_names[order.name] = {true, true, slot};
    ++world.totals.workers;
    world.board.set_worker(world.id_of(slot), {*at, order.does, order.units}).value();
    world.emit(EventKind::join, *at, slot);
    seek_work(world, slot);
    return true;
}

void cancel(World& world, Slot name) {
    world.job_names[name].cancelled = true;
    const auto cancelled = world.board.cancel(make_id<jobs::JobId>(named_job_number, name));
    if (!cancelled) return;  // Never posted, and nothing waits for it.
    world.job_ids.assign(cancelled->begin(), cancelled->end());
    handle_revocations(world);
    for (const jobs::JobId id : world.job_ids) {
        if (is_named(id)) world.job_names[slot_of(id)].cancelled = true;
        close_job(world, world.find(id));
    }
}

/// Lists in `world.job_ids` the jobs that an order still comes after. False if one was cancelled.
bool find_leaders(World& world, const Order& order) {
    world.job_ids.clear();
    for (const Slot name : order.after) {
        if (world.job_names[name].finished) continue;
        if (world.job_names[name].cancelled) return false;
        world.job_ids.push_back(make_id<jobs::JobId>(named_job_number, name));
    }
    return true;
}

bool post_job(World& world, Slot order_slot, Position at) {
    Order& order = world.agenda[order_slot];
    if (!has_room(world, order, world.ground.job_count(), world.limits.jobs, "jobs")) return false;

    const Slot slot = world.ground.add_job(at, order_slot, order.tile.has_value());
    const auto id = order.name != no_slot ? make_id<jobs::JobId>(named_job_number, order.name)
                                          : make_id<jobs::JobId>(world.jobs_posted++, slot);
    const Result<> posted = world.board.post(id, {.type = order.type,
                                                  .at = at,
                                                  .priority = order.priority,
                                                  .beside = order.tile.has_value(),
                                                  .needs = order.needs,
                                                  .makes = order.makes,
                                                  .after = world.job_ids,
                                                  .keep = order.keep});
    if (!posted) {  // All else that the board refuses was checked on submission.
        world.ground.remove_job(slot);
        world.warn(order, "it is skipped, because its 'after' closes a cycle");
        return false;
    }
    world.ground.job(slot).id = id;
    world.agenda.retain(order_slot);
    if (order.name != no_slot) world.job_names[order.name].job = slot;
    return true;
}

void post_jobs(World& world, Slot slot) {
    Order& order = world.agenda[slot];
    if (find_leaders(world, order)) {
        for_each_copy(world, order, [&](Position at) { return post_job(world, slot, at); });
    } else if (order.name != no_slot) {
        cancel(world, order.name);
    }
}

void cancel_job(World& world, Order& order) {
    const NamedJob& named = world.job_names[order.name];
    if (named.job != no_slot) {
        cancel(world, order.name);
    } else if (!named.finished && !named.cancelled) {
        world.warn(order, "the job " + quoted(world.job_names.names()[order.name]) +
                              " has not been posted");
    }
}

Slot find_worker(World& world, Order& order) {
    const NamedWorker& named = world.worker_names[order.name];
    if (named.worker == no_slot) {
        world.warn(order, "the worker " + quoted(world.worker_names.names()[order.name]) +
                              (named.joined ? " has left" : " has not joined"));
    }
    return named.worker;
}

void interrupt(World& world, Order& order) {
    const Slot slot = find_worker(world, order);
    if (slot == no_slot) return;
    Worker& worker = world.workers[slot];
    worker.until =
        std::max(worker.activity == Activity::away ? worker.until : 0, world.now + order.ticks);
    stand_down(world, slot);
    worker.activity = Activity::away;
    world.walkers.set_errand(slot, worker.until);
}

void remove_worker(World& world, Order& order) {
    const Slot slot = find_worker(world, order);
    if (slot == no_slot) return;
    stand_down(world, slot);
    world.board.remove_worker(world.id_of(slot)).value();
    world.walkers.remove(slot);
    world.workers[slot] = {};
    world.worker_names[order.name].worker = no_slot;
    --world.totals.workers;
}

bool remove_items(World& world, Order& order, Position at) {
    // What has been delivered to a job lies on the tile too, and taking it undoes that assignment.
    while (world.ground.quantity(at, order.kind) < order.units) {
        const Slot worker = find_deliverer(world, at, order.kind);
        if (worker == no_slot) break;
        stand_down(world, worker);
        seek_work(world, worker);
    }
    const Units removed = world.ground.remove(at, order.kind, order.units);
    world.count_destroyed(order.kind, removed);
    if (removed < order.units) {
        world.warn(order, "only " + std::to_string(removed) + " of " + std::to_string(order.units) +
                              " " + quoted(world.catalog.kinds()[static_cast<Slot>(order.kind)]) +
                              " lay at " + to_string(at));
    }
    return true;
}

}  // namespace

void execute(World& world, Slot slot) {
    Order& order = world.agenda[slot];
    const auto each_copy = [&](bool (*place)(World&, Order&, Position)) {
        for_each_copy(world, order, [&](Position at) {
            const bool placed = place(world, order, at);
            handle_revocations(world);
            return placed;
        });
    };
    switch (order.verb) {
        case Verb::edit:
            each_copy(edit);
            break;
        case Verb::stockpile:
            each_copy(lay_stockpile);
            break;
        case Verb::items:
            each_copy(add_items);
            break;
        case Verb::workers:
            each_copy(add_worker);
            break;
        case Verb::jobs:
            post_jobs(world, slot);
            break;
        case Verb::cancel:
            cancel_job(world, order);
            break;
        case Verb::interrupt:
            interrupt(world, order);
            break;
        case Verb::remove_worker:
            remove_worker(world, order);
            break;
        case Verb::remove_items:
            each_copy(remove_items);
            break;
    }
    handle_revocations(world);
}

}  // namespace throng::colony
