#include "command_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "movement_tables.hpp"
#include "throng/colony/command_info.hpp"

namespace throng::io {
namespace {

using namespace colony;

Data data_of(const Value& value) {
    const toml::node& node = value.node();
    if (const auto* text = node.as_string()) return {text->get()};
    if (node.is_boolean()) return {value.flag()};
    if (node.is_array()) {
        Data::List list;
        for (const Value& element : value.elements({})) list.push_back(data_of(element));
        return {std::move(list)};
    }
    if (node.is_table()) {
        Data::Table table;
        for (const Value& member : value.members({}))
            table.push_back({member.key(), data_of(member)});
        return {std::move(table)};
    }
    if (!node.is_number()) return {Data::Other{"a date or time"}};
    const auto* real = node.as_floating_point();
    if (real != nullptr && std::trunc(real->get()) != real->get())
        return {Data::Other{"a fraction"}};
    return {value.integer()};
}

/// Finds the line of an error's field, which is a key or "KEY.PART".
Location location_of(const Table& table, std::string_view field) {
    const std::optional<Value> value = table.find(take_until(field, '.'));
    if (!value) return table.location();
    if (value->node().is_table()) {
        for (const Value& member : value->members({})) {
            if (member.key() == field) return member.location();
        }
    }
    const std::optional<std::int64_t> index = parse_integer(field);
    if (!index || !value->node().is_array()) return value->location();
    return value->elements({}).at(static_cast<std::size_t>(*index)).location();
}

Result<nav::Tile> tile_of(std::string_view symbol, const Legend& legend) {
    const std::optional<nav::Tile> tile =
        symbol.size() == 1 ? legend.tile_of(symbol.front()) : std::nullopt;
    if (tile) return *tile;
    return Error{ErrorCode::invalid_argument,
                 fmt::format("{} is not a tile; {}", excerpt(symbol), legend.advice())};
}

}  // namespace

Entry read_entry(std::string_view name, const Value& value, const std::string& title,
                 const Movement& movement) {
    const Table table(value, title, command_keys(name));
    auto read = read_command(
        name, data_of(value),
        {.title = title,
         .tile_of = [&](std::string_view symbol) { return tile_of(symbol, movement.legend); },
         .mover_of = [&](std::string_view mover) { return find_mover(mover, movement); }});
    if (!read) location_of(table, read.error().field).fail(read.error().message, read.error().code);
    return {std::move(read->first), read->second, origin_of(table)};
}

std::vector<std::string_view> command_table_names() {
    std::vector<std::string_view> names;
    for (const CommandInfo& command : command_infos()) {
        if (std::ranges::count(names, command.table) == 0) names.push_back(command.table);
    }
    return names;
}

void read_commands(const Table& document, const ScenarioHost& host, ScenarioData& scenario) {
    for (const std::string_view name : command_table_names()) {
        host.add_map_objects(name, scenario);
        const std::optional<Value> tables = document.find(name);
        if (!tables) continue;
        const std::string title = fmt::format("[[{}]]", name);
        for (const Value& element : tables->elements("written " + title + ", in double brackets")) {
            scenario.entries.push_back(read_entry(name, element, title, scenario.movement));
        }
    }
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
