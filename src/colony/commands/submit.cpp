#include "commands/submit.hpp"

#include "ai/mind_memory.hpp"
#include "commands/checks.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

/// With no area or no level, all.
Box box_of(nav::Size map, std::optional<Rectangle> area, std::optional<std::int32_t> level) {
    const auto [x, y, width, height] = area.value_or(Rectangle{0, 0, map.width, map.height});
    return {{x, y, level.value_or(0)},
            {x + width - 1, y + height - 1, level.value_or(map.levels - 1)}};
}

/// Fills an order from a valid command.
struct Resolver {
    World& world;
    Order& order;

    void operator()(const Edit& edit) const {
        order.where = edit.where;
        order.tile = edit.tile;
    }

    void operator()(const AddLink& added) const { order.link = added.link; }
    void operator()(const RemoveLink& removal) const { order.link = {removal.from, removal.to}; }

    void operator()(const Stockpile& stockpile) const {
        order.where = stockpile.where;
        order.units = stockpile.capacity;
        order.priority = stockpile.priority;
        for (const std::string& name : stockpile.accepts) world.catalog.expand(name, order.kinds);
        std::ranges::sort(order.kinds);
    }

    void operator()(const Zone& zone) const {
        const Slot known = world.catalog.zones().size();
        order.zone = world.catalog.zone(zone.name);
        // Workers may be kept to it before it is drawn.
        if (world.catalog.zones().size() > known) world.board.set_zone(order.zone, {}).value();
        for (const Rectangle& area : zone.areas) {
            order.boxes.push_back(box_of(world.grid.size(), area, zone.level));
        }
    }

    void operator()(const Preference& preference) const {
        order.type = world.catalog.type(preference.type);
        order.preference = {preference.prefer, preference.centre};
    }

    void operator()(const Items& items) const {
        (*this)(RemoveItems{items.where, items.kind, items.quantity});
        order.forbidden = items.forbidden;
    }

    void operator()(const RemoveItems& items) const {
        order.where = items.where;
        order.kind = world.catalog.kind(items.kind);
        order.units = items.quantity;
    }

    void operator()(const Workers& workers) const {
        order.where = workers.where;
        order.name = declare(world.worker_names, workers.name);
        order.ticks = workers.ticks_per_tile;
        order.units = workers.carry;
        order.mover = workers.mover;
        resolve_training(workers);
        if (world.ai) order.tree = world.ai->library.tree_for(workers);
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
        order.skill = jobs.skill;
        order.min_workers = jobs.min_workers;
        order.max_workers = std::max(jobs.min_workers, jobs.max_workers);
        if (!jobs.station.empty()) order.station = world.catalog.kind(jobs.station);
        resolve_needs(world.catalog, {jobs.needs, jobs.tools, jobs.mix}, order.kinds, order.needs);
    }

    void operator()(const Cancel& cancel) const {
        if (cancel.job.empty()) return cover(cancel.where);
        order.name = world.job_names.mention(cancel.job);
    }

    void operator()(const RemoveStockpiles& removal) const { cover(removal.where); }

    void operator()(const Interrupt& interrupt) const {
        order.name = world.worker_names.mention(interrupt.worker);
        order.ticks = interrupt.ticks;
    }

    void operator()(const RemoveWorker& removal) const {
        order.name = world.worker_names.mention(removal.worker);
    }

    void operator()(const MoveItems& move) const {
        order.link = {move.from, move.to};
        order.kind = world.catalog.kind(move.kind);
        order.units = move.quantity.value_or(jobs::max_units);
    }

    void operator()(const Forbid& forbid) const {
        cover(forbid.where);
        if (!forbid.kind.empty()) world.catalog.expand(forbid.kind, order.kinds);
        order.forbidden = forbid.forbidden;
    }

    void operator()(const Retrain& retrain) const {
        order.name = world.worker_names.mention(retrain.worker);
        resolve_training(retrain);
    }

    void operator()(const SetPriority& change) const {
        order.name = world.job_names.mention(change.job);
        order.priority = change.priority;
    }

    void operator()(const Force& force) const {
        order.name = world.job_names.mention(force.job);
        if (!force.worker.empty()) order.worker_name = world.worker_names.mention(force.worker);
    }

    void operator()(const Use& use) const {
        order.name = world.worker_names.mention(use.worker);
        order.ticks = use.ticks;
        resolve_needs(world.catalog, {use.needs}, order.kinds, order.needs);
    }

    void operator()(const Danger& danger) const {
        order.where = danger.where;
        order.units = danger.radius;
        order.ticks = danger.ticks;
    }

    void operator()(const Message& message) const {
        order.name = world.worker_names.mention(message.worker);
        std::array<minds::Value, values_per_letter> values{message.text};
        std::ranges::copy(message.numbers, values.begin() + 1);
        write_letter(order.letter, 0, values);
    }

    void cover(const Placement& where) const {
        const auto& [at, area, level, count] = where;
        order.boxes.push_back(at ? Box{*at, *at} : box_of(world.grid.size(), area, level));
    }

    template <class WorkersOrRetrain>
    void resolve_training(const WorkersOrRetrain& training) const {
        for (const std::string& type : training.does) {
            const auto skill = std::ranges::find(training.skills, type, &Skill::type);
            order.does.push_back(world.catalog.type(type));
            order.skills.push_back(skill != training.skills.end() ? skill->level : 0);
        }
        order.ranks.assign(training.ranks.begin(), training.ranks.end());
        order.zone = world.catalog.zone(training.zone);
        if (training.range) order.range = static_cast<std::uint32_t>(*training.range);
    }

    template <class Record>
    static Slot declare(NameTable<Record>& table, const std::string& name) {
        if (name.empty()) return no_slot;
        const Slot slot = table.mention(name);
        table[slot].declared = true;
        return slot;
    }
};

}  // namespace

std::uint64_t hash_order(const Order& order) {
    const auto& [at, area, level, count] = order.where;
    const Rectangle bounds = area.value_or(Rectangle{});
    const nav::Tile tile = order.tile.value_or(nav::Tile{0, true});
    detail::Hasher hasher;
    hasher.add(order.verb, order.every, order.name, tile.cost, tile.ladder, order.kind, order.type);
    const auto& [from, to, cost, one_way, movers] = order.link;
    hasher.add(tile.surface, order.mover, from, to, cost, one_way, movers);
    hasher.add(order.priority, order.units, order.keep.value_or(-1), order.ticks,
               at.value_or(Position{-1}));
    hasher.add(bounds.x, bounds.y, bounds.width, bounds.height, level.value_or(-1),
               count.value_or(-1));
    hasher.add_all(order.kinds).add_all(order.does).add_all(order.after).add(order.needs.size());
    for (const jobs::Need& need : order.needs) {
        hasher.add(need.quantity, need.substitutes.size(), need.mix, need.tool);
    }
    hasher.add(order.worker_name, order.zone, order.range.value_or(~0U), order.preference.prefer,
               order.preference.centre.value_or(Position{-1}), order.forbidden);
    hasher.add(order.station.has_value(), order.station.value_or(jobs::Kind{}), order.skill,
               order.min_workers, order.max_workers);
    hasher.add_all(order.ranks).add_all(order.skills).add(order.boxes.size());
    for (const Box& box : order.boxes) hasher.add(box.min, box.max);
    for (const jobs::Amount& product : order.makes) hasher.add(product.kind, product.quantity);
    if (order.tree != no_slot) hasher.add(order.tree);
    if (!order.letter.empty()) hasher.add(std::string_view(order.letter));
    return hasher.value();
}

Result<> accept(World& world, const Bias& bias) {
    THRONG_TRY(validate(world, bias));
    world.judge_adapter.add(
        bias.worker.empty() ? no_slot : world.worker_names.mention(bias.worker),
        bias.type.empty() ? std::nullopt : std::optional(world.catalog.type(bias.type)),
        box_of(world.grid.size(), bias.area, bias.level), bias);
    return {};
}

Result<std::uint64_t> accept(World& world, const Command& command, Schedule schedule) {
    THRONG_TRY(validate(world, command, schedule));
    const Slot slot = world.commands.add(static_cast<Verb>(command.index()));
    Order& order = world.commands[slot];
    order.every = schedule.every;
    std::visit(Resolver{world, order}, command);
    order.hash = hash_order(order);
    world.units.resize(world.catalog.kinds().size());
    world.commands.schedule(slot, std::max(schedule.tick, world.now));
    return order.number;
}

}  // namespace throng::colony
