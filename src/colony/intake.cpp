#include "intake.hpp"

#include "throng/core/detail/messages.hpp"
#include "validate.hpp"

namespace throng::colony {
namespace {

/// Fills an order from a valid command.
struct Resolver {
    World& world;
    Order& order;

    void operator()(const Edit& edit) const {
        order.where = edit.where;
        order.tile = edit.tile;
    }

    void operator()(const Stockpile& stockpile) const {
        order.where = stockpile.where;
        order.units = stockpile.capacity;
        order.priority = stockpile.priority;
        for (const std::string& name : stockpile.accepts) world.catalog.expand(name, order.kinds);
        std::ranges::sort(order.kinds);
    }

    template <class ItemsOrRemoval>
    void operator()(const ItemsOrRemoval& items) const {
        order.where = items.where;
        order.kind = world.catalog.kind(items.kind);
        order.units = items.quantity;
    }

    void operator()(const Workers& workers) const {
        order.where = workers.where;
        order.name = declare(world.worker_names, workers.name);
        order.ticks = workers.ticks_per_tile;
        order.units = workers.carry;
        for (const std::string& type : workers.does) order.does.push_back(world.catalog.type(type));
    }

    void operator()(const Jobs& jobs) const {
        order.where = jobs.where;
        order.name = declare(world.job_names, jobs.name);
        order.type = world.catalog.type(jobs.type);
        order.ticks = jobs.work;
        order.priority = jobs.priority;
        order.tile = jobs.becomes;
        order.keep = jobs.keep;
        for (const std::string& leader : jobs.after) {
            order.after.push_back(world.job_names.mention(leader));
        }
        for (const auto& [kind, quantity] : jobs.makes) {
            order.makes.push_back({world.catalog.kind(kind), quantity});
        }

        // The needs point into `kinds`, so that is filled first.
        std::array<std::size_t, jobs::max_needs + 1> starts{};
        for (std::size_t i = 0; i < jobs.needs.size(); ++i) {
            world.catalog.expand(jobs.needs[i].kind, order.kinds);
            starts[i + 1] = order.kinds.size();
        }
        for (std::size_t i = 0; i < jobs.needs.size(); ++i) {
            const auto choices =
                std::span(order.kinds).subspan(starts[i], starts[i + 1] - starts[i]);
            order.needs.push_back({choices.front(), jobs.needs[i].quantity, choices.subspan(1)});
        }
    }

    void operator()(const Cancel& cancel) const {
        order.name = world.job_names.mention(cancel.job);
    }

    void operator()(const Interrupt& interrupt) const {
        order.name = world.worker_names.mention(interrupt.worker);
        order.ticks = interrupt.ticks;
    }

    void operator()(const RemoveWorker& removal) const {
        order.name = world.worker_names.mention(removal.worker);
    }

    template <class Record>
    static Slot declare(NameTable<Record>& table, const std::string& name) {
        if (name.empty()) return no_slot;
        const Slot slot = table.mention(name);
        table[slot].declared = true;
        return slot;
    }
};

std::uint64_t hash(const Order& order) {
    const auto& [at, area, level, count] = order.where;
    const Rectangle bounds = area.value_or(Rectangle{});
    const nav::Tile tile = order.tile.value_or(nav::Tile{0, true});
    detail::Hasher hasher;
    hasher.add(order.verb, order.every, order.name, tile.cost, tile.ladder, order.kind, order.type);
    hasher.add(order.priority, order.units, order.keep.value_or(-1), order.ticks,
               at.value_or(Position{-1}));
    hasher.add(bounds.x, bounds.y, bounds.width, bounds.height, level.value_or(-1),
               count.value_or(-1));
    hasher.add_all(order.kinds).add_all(order.does).add_all(order.after).add(order.needs.size());
    for (const jobs::Need& need : order.needs) hasher.add(need.quantity, need.substitutes.size());
    for (const jobs::Amount& product : order.makes) hasher.add(product.kind, product.quantity);
    return hasher.value();
}

}  // namespace

Result<std::uint64_t> accept(World& world, const Command& command, Schedule schedule) {
    THRONG_TRY(validate(world, command, schedule));
    const Slot slot = world.agenda.add(static_cast<Verb>(command.index()));
    Order& order = world.agenda[slot];
    order.every = schedule.every;
    std::visit(Resolver{world, order}, command);
    order.hash = hash(order);
    world.units.resize(world.catalog.kinds().size());
    world.agenda.schedule(slot, std::max(schedule.tick, world.now));
    return order.number;
}

}  // namespace throng::colony
