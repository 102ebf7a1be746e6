#include "commands/run_command.hpp"

#include "ai/ai_update.hpp"
#include "commands/job_posting.hpp"
#include "commands/scatter.hpp"
#include "commands/worker_commands.hpp"
#include "throng/core/detail/messages.hpp"
#include "work/cargo.hpp"
#include "work/job_driver.hpp"
#include "work/map_edits.hpp"

namespace throng::colony {
namespace {

using detail::in_quotes;

/// Passes on the place of something that was meant for `at`, with a warning if that is no fall.
std::optional<Position> footing(World& world, Order& order, Position at,
                                std::optional<Position> place) {
    if (place == settle(world.grid, at) || place == at) return place;
    world.warn(
        order,
        to_string(at) +
            (world.grid.tile(at).is_open() ? " is closed to this mover, so " : " is a wall, so ") +
            (place ? to_string(*place) + " is used instead" : "it is skipped: no tile is open"));
    return place;
}

bool edit(World& world, Order& order, Position at) {
    return set_tile(world, order, at, order.tile.value_or(nav::wall), std::nullopt);
}

void take_link_away(World& world, Order& order) {
    const nav::Link& link = order.link;
    if (remove_link(world, link.from, link.to)) return;
    world.warn(order,
               "there is no link between " + to_string(link.from) + " and " + to_string(link.to));
}

bool lay_stockpile(World& world, Order& order, Position at) {
    if (!world.ground.is_stockpile(at) && !world.has_room(order, world.ground.stockpile_count(),
                                                          world.limits.stockpiles, "stockpiles")) {
        return false;
    }
    world.ground.set_stockpile({at, order.kinds, order.units, order.priority});
    return true;
}

bool add_items(World& world, Order& order, Position wanted) {
    const std::optional<Position> at =
        footing(world, order, wanted, place_for_items(world.grid, wanted));
    if (!at || !world.has_room(order, world.ground.stack_count(), world.limits.stacks, "stacks")) {
        return false;
    }
    world.create(order, *at, order.kind, order.units);
    return true;
}

bool add_worker(World& world, Order& order, Position wanted) {
    const std::optional<Position> at =
        footing(world, order, wanted, place_for_worker(world.grid, wanted, order.mover));
    if (!at || !world.has_room(order, world.totals.workers, world.limits.workers, "workers")) {
        return false;
    }
    const Slot slot = world.walkers.add(*at, static_cast<std::uint16_t>(order.ticks), order.mover);
    if (slot == world.workers.extent()) world.workers.acquire();
    world.workers[slot] = {.number = ++world.workers_joined, .name = order.name};
    if (order.name != no_slot) world.worker_names[order.name] = {true, true, slot, order.units};
    ++world.totals.workers;
    train(world, slot, order, order.units);
    world.emit(EventKind::join, *at, slot);
    if (order.tree != no_slot) add_mind(world, slot, order.tree);
    seek_work(world, slot);
    return true;
}

void for_each_covered(const Order& order, FunctionRef<void(Position)> visit) {
    const auto [min, max] = order.boxes.front();
    for (Position at = min; at.z <= max.z; ++at.z) {
        for (at.y = min.y; at.y <= max.y; ++at.y) {
            for (at.x = min.x; at.x <= max.x; ++at.x) visit(at);
        }
    }
}

void cancel_jobs(World& world, Order& order) {
    if (order.name == no_slot) {
        return for_each_covered(order, [&](Position at) {
            while (world.ground.has_job(at)) cancel_job(world, world.ground.first_job(at).id);
        });
    }
    const NamedJob& named = world.job_names[order.name];
    if (named.job != no_slot) {
        cancel_job(world, World::named_job(order.name));
    } else if (!named.finished && !named.cancelled) {
        world.warn(order, "the job " + in_quotes(world.job_names.names()[order.name]) +
                              " has not been posted");
    }
}

void warn_of_shortfall(World& world, Order& order, Units removed, Units wanted,
                       const std::string& place) {
    world.warn(order, "only " + std::to_string(removed) + " of " + std::to_string(wanted) + " " +
                          in_quotes(world.catalog.name_of(order.kind)) + " lay " + place);
}

bool remove_items(World& world, Order& order, Position at) {
    // What has been delivered to a job lies on the tile too, and taking it undoes that assignment.
    while (world.ground.quantity(at, order.kind) < order.units) {
        const Slot worker = find_deliverer(world, at, order.kind);
        if (worker == no_slot) break;
        drop_assignment(world, worker);
        seek_work(world, worker);
    }
    const Units removed = world.ground.remove(at, order.kind, order.units);
    world.count_destroyed(order.kind, removed);
    if (removed < order.units)
        warn_of_shortfall(world, order, removed, order.units, "at " + to_string(at));
    return true;
}

/// Each copy starts at a random stack, and goes on to others until it has its quantity.
void remove_scattered_items(World& world, Order& order) {
    const Units wanted = order.units * order.where.count.value_or(1);
    Scatter scatter(world, order);
    Units removed = 0;
    while (removed < wanted && world.units[static_cast<std::size_t>(order.kind)] != 0) {
        const std::optional<Position> at = scatter.pick();
        if (!at) break;
        const Units taken =
            world.ground.remove(*at, order.kind, order.units - removed % order.units);
        world.count_destroyed(order.kind, taken);
        handle_changes(world);
        removed += taken;
    }
    if (removed == wanted) return;
    warn_of_shortfall(world, order, removed, wanted,
                      order.where.area    ? "in its area"
                      : order.where.level ? "on its level"
                                          : "on the map");
}

void shift_items(World& world, Order& order) {
    const Position from = order.link.from;
    const std::optional<Position> to =
        footing(world, order, order.link.to, place_for_items(world.grid, order.link.to));
    if (!to || !world.has_room(order, world.ground.stack_count(), world.limits.stacks, "stacks")) {
        return;
    }
    const Units moved = world.ground.move(from, *to, order.kind, order.units);
    if (moved == order.units || (moved > 0 && order.units == jobs::max_units)) return;
    world.warn(order, "only " + std::to_string(moved) + " " +
                          in_quotes(world.catalog.name_of(order.kind)) + " lay at " +
                          to_string(from));
}

bool add_danger(World& world, Order& order, Position at) {
    if (!world.ai) return false;
    const ActiveDanger danger{at, static_cast<std::int32_t>(order.units), world.now + order.ticks};
    if (!world.ai->dangers.add(danger)) {
        world.warn(order, "it is skipped, because there are " + std::to_string(Dangers::most) +
                              " dangers already");
        return false;
    }
    alarm_workers(world, danger);
    return true;
}

}  // namespace

void execute(World& world, Slot slot) {
    Order& order = world.commands[slot];
    const auto each_copy = [&](bool (*place)(World&, Order&, Position)) {
        for_each_copy(world, order, [&](Position at) {
            const bool placed = place(world, order, at);
            handle_changes(world);
            return placed;
        });
    };
    switch (order.verb) {
        case Verb::edit:
            each_copy(edit);
            break;
        case Verb::remove_link:
            take_link_away(world, order);
            break;
        case Verb::add_link:
            add_link(world, order.link);
            break;
        case Verb::zone:
            world.board.set_zone(order.zone, order.boxes).value();
            break;
        case Verb::preference:
            world.board.set_preference(order.type, order.preference).value();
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
            cancel_jobs(world, order);
            break;
        case Verb::interrupt:
            interrupt(world, order);
            break;
        case Verb::remove_worker:
            remove_worker(world, order);
            break;
        case Verb::remove_items:
            order.where.at ? each_copy(remove_items) : remove_scattered_items(world, order);
            break;
        case Verb::move_items:
            shift_items(world, order);
            break;
        case Verb::forbid:
            for_each_covered(
                order, [&](Position at) { world.ground.forbid(at, order.kinds, order.forbidden); });
            break;
        case Verb::retrain:
            retrain(world, order);
            break;
        case Verb::set_priority:
            set_priority(world, order);
            break;
        case Verb::force:
            force(world, order);
            break;
        case Verb::use:
            send_to_use(world, order);
            break;
        case Verb::danger:
            each_copy(add_danger);
            break;
        case Verb::message:
            send_message(world, order);
            break;
        case Verb::remove_stockpiles:
            world.ground.remove_stockpiles(order.boxes.front());
            world.stockpiles_removed = true;
            break;
    }
    handle_changes(world);
}

}  // namespace throng::colony
