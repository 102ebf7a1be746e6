#include "command_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "choice_tables.hpp"
#include "command_parts.hpp"
#include "movement_tables.hpp"
#include "object_tables.hpp"

namespace throng::io {
namespace {

using namespace colony;

nav::Tile read_tile(const Value& value, const Legend& legend) {
    const std::string symbol = value.text();
    const std::optional<nav::Tile> tile =
        symbol.size() == 1 ? legend.tile_of(symbol.front()) : std::nullopt;
    if (!tile) {
        value.location().fail(
            fmt::format("{} is not a tile; {}", excerpt(symbol), legend.advice()));
    }
    return *tile;
}

Command read_edit(const Table& table, const Movement& movement) {
    return Edit{read_placement(table), read_tile(table.require("tile"), movement.legend)};
}

Command read_unlink(const Table& table, const Movement& /*movement*/) {
    return RemoveLink{read_position(table.require("from")), read_position(table.require("to"))};
}

Command read_link(const Table& table, const Movement& movement) {
    nav::Link link{read_position(table.require("from")), read_position(table.require("to"))};
    if (const auto cost = table.find("cost")) link.cost = cost->byte(1);
    table.read("one_way", link.one_way);
    if (const auto movers = table.find("movers")) {
        link.movers = 0;
        for (const Value& name : movers->elements(R"(an array of names, like ["walker"])")) {
            link.movers |= 1U << static_cast<unsigned>(read_mover(name, movement));
        }
        if (link.movers == 0) {
            movers->location().fail("'movers' is empty; leave it out to let every mover through");
        }
    }
    return AddLink{link};
}

Command read_stockpile(const Table& table, const Movement& /*movement*/) {
    Stockpile stockpile{read_placement(table)};
    if (const auto accepts = table.find("accepts")) {
        stockpile.accepts = accepts->texts();
        if (stockpile.accepts.empty()) {
            accepts->location().fail("'accepts' is empty; leave it out to accept every kind");
        }
    }
    table.read("capacity", stockpile.capacity);
    table.read("priority", stockpile.priority);
    return stockpile;
}

Command read_items(const Table& table, const Movement& /*movement*/) {
    Items items{read_placement(table), table.require("kind").text()};
    table.read("quantity", items.quantity);
    table.read("forbidden", items.forbidden);
    return items;
}

Command read_workers(const Table& table, const Movement& movement) {
    const auto [name, does, ranks, skills, zone, range] = read_training(table);
    Workers workers{.where = read_placement(table),
                    .does = does,
                    .ranks = ranks,
                    .skills = skills,
                    .zone = zone,
                    .range = range};
    table.read("name", workers.name);
    table.read("ticks_per_tile", workers.ticks_per_tile);
    table.read("carry", workers.carry);
    if (const auto mover = table.find("mover")) workers.mover = read_mover(*mover, movement);
    table.read("tree", workers.tree);
    if (const auto needs = table.find("needs")) workers.needs = needs->texts();
    return workers;
}

Command read_jobs(const Table& table, const Movement& movement) {
    Jobs jobs{.where = read_placement(table),
              .type = table.require("type").text(),
              .needs = read_amounts(table, "needs"),
              .makes = read_amounts(table, "makes")};
    table.read("name", jobs.name);
    table.read("work", jobs.work);
    table.read("priority", jobs.priority);
    table.read("keep", jobs.keep);
    if (const auto becomes = table.find("becomes"))
        jobs.becomes = read_tile(*becomes, movement.legend);
    if (const auto after = table.find("after")) jobs.after = after->texts();
    jobs.tools = read_amounts(table, "tools");
    table.read("mix", jobs.mix);
    table.read("station", jobs.station);
    if (const auto skill = table.find("skill")) jobs.skill = skill->byte(0);
    if (const auto least = table.find("min_workers")) jobs.min_workers = least->byte(1);
    if (const auto most = table.find("max_workers")) jobs.max_workers = most->byte(1);
    return jobs;
}

Command read_cancel(const Table& table, const Movement& /*movement*/) {
    Cancel cancel{.where = read_placement(table)};
    table.read("job", cancel.job);
    return cancel;
}

Command read_clearing(const Table& table, const Movement& /*movement*/) {
    return RemoveStockpiles{read_placement(table)};
}

Command read_interrupt(const Table& table, const Movement& /*movement*/) {
    return Interrupt{table.require("worker").text(), table.require("ticks").integer()};
}

Command read_removal(const Table& table, const Movement& /*movement*/) {
    const std::optional<Value> worker = table.find("worker");
    if (!worker && !table.find("kind")) {
        table.location().fail("[[removals]] needs 'worker' or 'kind'");
    }
    if (!worker) {
        RemoveItems items{read_placement(table), table.require("kind").text()};
        table.read("quantity", items.quantity);
        return items;
    }
    for (const Value& member : table.members()) {
        if (member.key() != "worker" && member.key() != "tick" && member.key() != "every") {
            member.location().fail(fmt::format(
                "'{}' is for removing items, so it does not go with 'worker'", member.key()));
        }
    }
    return RemoveWorker{worker->text()};
}

Command read_move(const Table& table, const Movement& /*movement*/) {
    MoveItems move{read_position(table.require("from")), read_position(table.require("to")),
                   table.require("kind").text()};
    table.read("quantity", move.quantity);
    return move;
}

Command read_forbid(const Table& table, const Movement& /*movement*/) {
    Forbid forbid{read_placement(table)};
    table.read("kind", forbid.kind);
    table.read("forbidden", forbid.forbidden);
    return forbid;
}

Command read_retrain(const Table& table, const Movement& /*movement*/) {
    Retrain retrain = read_training(table);
    retrain.worker = table.require("worker").text();
    return retrain;
}

Command read_priority(const Table& table, const Movement& /*movement*/) {
    return SetPriority{table.require("job").text(), table.require("priority").integer32()};
}

Command read_force(const Table& table, const Movement& /*movement*/) {
    Force force{table.require("job").text()};
    table.read("worker", force.worker);
    return force;
}

Command read_use(const Table& table, const Movement& /*movement*/) {
    Use use{table.require("worker").text(), read_amounts(table, "needs")};
    table.read("ticks", use.ticks);
    return use;
}

Command read_danger(const Table& table, const Movement& /*movement*/) {
    Danger danger{read_placement(table)};
    table.read("radius", danger.radius);
    table.read("ticks", danger.ticks);
    return danger;
}

Command read_message(const Table& table, const Movement& /*movement*/) {
    Message message{table.require("worker").text(), table.require("text").text()};
    if (const auto numbers = table.find("numbers")) {
        for (const Value& number : numbers->elements("an array of numbers"))
            message.numbers.push_back(number.integer());
    }
    return message;
}

struct CommandTable {
    std::string_view name;
    Command (*read)(const Table&, const Movement&);
    bool placed;
    std::string_view keys;
};

constexpr std::array<CommandTable, 21> command_tables{{
    {"edits", read_edit, true, "tile"},
    {"unlinks", read_unlink, false, "from to"},
    {"links", read_link, false, "from to cost one_way movers"},
    {"zones", read_zone, false, "name areas level"},
    {"preferences", read_preference, false, "type prefer centre"},
    {"stockpiles", read_stockpile, true, "accepts capacity priority"},
    {"items", read_items, true, "kind quantity forbidden"},
    {"workers", read_workers, true,
     "name does ticks_per_tile carry mover skills zone range tree needs"},
    {"jobs", read_jobs, true,
     "name type work priority needs makes becomes after keep tools mix skill station min_workers "
     "max_workers"},
    {"cancels", read_cancel, false, "job at area level"},
    {"interrupts", read_interrupt, false, "worker ticks"},
    {"removals", read_removal, true, "worker kind quantity"},
    {"moves", read_move, false, "from to kind quantity"},
    {"forbids", read_forbid, false, "at area level kind forbidden"},
    {"retrains", read_retrain, false, "worker does skills zone range"},
    {"priorities", read_priority, false, "job priority"},
    {"orders", read_force, false, "job worker"},
    {"uses", read_use, false, "worker needs ticks"},
    {"dangers", read_danger, true, "radius ticks"},
    {"messages", read_message, false, "worker text numbers"},
    {"clearings", read_clearing, false, "at area level"},
}};

std::vector<std::string_view> keys_of(const CommandTable& form) {
    std::vector<std::string_view> keys;
    for (std::string_view rest = form.keys; !rest.empty();) keys.push_back(take_word(rest));
    if (form.placed) keys.insert(keys.end(), {"at", "area", "level", "count"});
    keys.insert(keys.end(), {"tick", "every"});
    return keys;
}

Entry read_entry(const CommandTable& form, const Table& table, const Movement& movement) {
    Entry entry{form.read(table, movement), {}, origin_of(table)};
    table.read("tick", entry.schedule.tick);
    if (const auto every = table.find("every")) entry.schedule.every = every->integer(1, max_tick);
    return entry;
}

void read_object(const CommandTable& form, const MapObject& object, const ScenarioData& scenario,
                 std::vector<Entry>& entries) {
    const Location here = scenario.at(Origin{.line = object.line, .is_in_map = true});
    const std::vector<std::string_view> keys = keys_of(form);
    const toml::table values = table_of(object, keys, here);
    const Table table(Value(values, "", *here.file, here.line),
                      fmt::format("this object among the {}", form.name), keys);
    Entry entry = read_entry(form, table, scenario.movement);
    entry.origin.is_in_map = true;
    for (const Rectangle& row : object.rows) {
        std::get<Stockpile>(entries.emplace_back(entry).command).where.area = row;
    }
    if (object.rows.empty()) entries.push_back(std::move(entry));
}

}  // namespace

std::vector<std::string_view> command_table_names() {
    std::vector<std::string_view> names(command_tables.size());
    std::ranges::transform(command_tables, names.begin(), &CommandTable::name);
    return names;
}

std::vector<Entry> read_commands(const Table& document, std::span<const MapObject> objects,
                                 const ScenarioData& scenario) {
    std::vector<Entry> entries;
    for (const CommandTable& form : command_tables) {
        for (const MapObject& object : objects) {
            if (object.table == form.name) read_object(form, object, scenario, entries);
        }
        const std::optional<Value> tables = document.find(form.name);
        if (!tables) continue;
        const std::string title = fmt::format("[[{}]]", form.name);
        const std::vector<std::string_view> keys = keys_of(form);
        for (const Value& element : tables->elements("written " + title + ", in double brackets")) {
            entries.push_back(read_entry(form, Table(element, title, keys), scenario.movement));
        }
    }
    return entries;
}

Origin origin_of(const Table& table) {
    Origin origin{table.location().line};
    for (const Value& member : table.members()) {
        origin.keys.emplace_back(member.key(), member.location().line);
        if (!member.node().is_table()) continue;
        for (const Value& part : member.members({})) {
            origin.keys.emplace_back(member.key() + "." + part.key(), part.location().line);
        }
    }
    return origin;
}

}  // namespace throng::io
