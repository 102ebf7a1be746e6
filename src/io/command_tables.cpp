#include "command_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "tile_text.hpp"

namespace throng::io {
namespace {

using namespace colony;

std::vector<std::int32_t> read_numbers(const Value& value, std::size_t least, std::size_t most,
                                       std::string_view form) {
    std::vector<std::int32_t> numbers;
    for (const Value& element : value.elements(form)) numbers.push_back(element.integer32());
    if (numbers.size() < least || numbers.size() > most) {
        value.location().fail(
            fmt::format("'{}' must be {}, but has {} numbers", value.key(), form, numbers.size()));
    }
    numbers.resize(most);
    return numbers;
}

Placement read_placement(const Table& table) {
    Placement where;
    if (const auto at = table.find("at")) {
        const auto numbers = read_numbers(*at, 2, 3, "[x, y] or [x, y, z]");
        where.at = {numbers[0], numbers[1], numbers[2]};
    }
    if (const auto area = table.find("area")) {
        const auto numbers = read_numbers(*area, 4, 4, "[x, y, width, height]");
        where.area = {numbers[0], numbers[1], numbers[2], numbers[3]};
    }
    table.read("level", where.level);
    table.read("count", where.count);
    return where;
}

nav::Tile read_tile(const Value& value) {
    const std::string symbol = value.text();
    const std::optional<nav::Tile> tile =
        symbol.size() == 1 ? tile_of(symbol.front()) : std::nullopt;
    if (!tile) {
        value.location().fail(fmt::format("{} is not a tile; {}", excerpt(symbol), tile_legend));
    }
    return *tile;
}

std::vector<Amount> read_amounts(const Table& table, std::string_view key) {
    std::vector<Amount> amounts;
    if (const auto value = table.find(key)) {
        for (const Value& member : value->members("a table of units, like { log = 2 }")) {
            amounts.push_back({member.key(), member.integer()});
        }
    }
    return amounts;
}

Command read_edit(const Table& table) {
    return Edit{read_placement(table), read_tile(table.require("tile"))};
}

Command read_stockpile(const Table& table) {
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

template <class ItemsOrRemoval>
Command read_items(const Table& table) {
    ItemsOrRemoval items{read_placement(table), table.require("kind").text()};
    table.read("quantity", items.quantity);
    return items;
}

Command read_workers(const Table& table) {
    Workers workers{.where = read_placement(table), .does = table.require("does").texts()};
    table.read("name", workers.name);
    table.read("ticks_per_tile", workers.ticks_per_tile);
    table.read("carry", workers.carry);
    return workers;
}

Command read_jobs(const Table& table) {
    Jobs jobs{.where = read_placement(table),
              .type = table.require("type").text(),
              .needs = read_amounts(table, "needs"),
              .makes = read_amounts(table, "makes")};
    table.read("name", jobs.name);
    table.read("work", jobs.work);
    table.read("priority", jobs.priority);
    table.read("keep", jobs.keep);
    if (const auto becomes = table.find("becomes")) jobs.becomes = read_tile(*becomes);
    if (const auto after = table.find("after")) jobs.after = after->texts();
    return jobs;
}

Command read_cancel(const Table& table) {
    return Cancel{table.require("job").text()};
}

Command read_interrupt(const Table& table) {
    return Interrupt{table.require("worker").text(), table.require("ticks").integer()};
}

Command read_removal(const Table& table) {
    const std::optional<Value> worker = table.find("worker");
    if (!worker && !table.find("kind")) {
        table.location().fail("[[removals]] needs 'worker' or 'kind'");
    }
    if (!worker) return read_items<RemoveItems>(table);
    for (const Value& member : table.members()) {
        if (member.key() != "worker" && member.key() != "tick" && member.key() != "every") {
            member.location().fail(fmt::format(
                "'{}' is for removing items, so it does not go with 'worker'", member.key()));
        }
    }
    return RemoveWorker{worker->text()};
}

struct CommandTable {
    std::string_view name;
    Command (*read)(const Table&);
    bool placed;
    std::string_view keys;
};

constexpr std::array<CommandTable, 8> command_tables{{
    {"edits", read_edit, true, "tile"},
    {"stockpiles", read_stockpile, true, "accepts capacity priority"},
    {"items", read_items<Items>, true, "kind quantity"},
    {"workers", read_workers, true, "name does ticks_per_tile carry"},
    {"jobs", read_jobs, true, "name type work priority needs makes becomes after keep"},
    {"cancels", read_cancel, false, "job"},
    {"interrupts", read_interrupt, false, "worker ticks"},
    {"removals", read_removal, true, "worker kind quantity"},
}};

std::vector<std::string_view> keys_of(const CommandTable& form) {
    std::vector<std::string_view> keys;
    for (std::string_view rest = form.keys; !rest.empty();) keys.push_back(take_word(rest));
    if (form.placed) keys.insert(keys.end(), {"at", "area", "level", "count"});
    keys.insert(keys.end(), {"tick", "every"});
    return keys;
}

}  // namespace

std::vector<std::string_view> command_table_names() {
    std::vector<std::string_view> names(command_tables.size());
    std::ranges::transform(command_tables, names.begin(), &CommandTable::name);
    return names;
}

std::vector<Entry> read_commands(const Table& scenario) {
    std::vector<Entry> entries;
    for (const CommandTable& form : command_tables) {
        const std::optional<Value> tables = scenario.find(form.name);
        if (!tables) continue;
        const std::string title = fmt::format("[[{}]]", form.name);
        const std::vector<std::string_view> keys = keys_of(form);
        for (const Value& element : tables->elements("written " + title + ", in double brackets")) {
            const Table table(element, title, keys);
            Entry& entry = entries.emplace_back(Entry{form.read(table), {}, origin_of(table)});
            table.read("tick", entry.schedule.tick);
            if (const auto every = table.find("every")) {
                entry.schedule.every = every->integer(1, max_tick);
            }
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
