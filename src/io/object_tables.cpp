#include "object_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace throng::io {
namespace {

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::count(keys, key) != 0;
}

toml::array split_names(std::string_view list) {
    toml::array names;
    while (!list.empty()) {
        const std::string_view name = list.substr(0, list.find_first_of(",\n"));
        list.remove_prefix(std::min(name.size() + 1, list.size()));
        if (!trim(name).empty()) names.push_back(trim(name));
    }
    return names;
}

/// Returns false, and adds nothing, unless `text` is one TOML value.
bool add_parsed(toml::table& table, const std::string& key, std::string_view text, Location here) {
    Result<toml::table> parsed =
        catching([&] { return parse_toml(fmt::format("value = {}", text), *here.file); });
    if (!parsed || parsed->size() != 1) return false;
    table.insert_or_assign(key, std::move(*parsed->get("value")));
    return true;
}

/// Tiled has no arrays or tables, so those are written in a string.
void add_property(toml::table& table, const ObjectProperty& property, const MapObject& object,
                  Location here) {
    const std::string& key = property.name;
    const std::string_view text = trim(property.value);
    const bool is_list = is_one_of(key, {"does", "accepts", "after"}) ||
                         (key == "needs" && object.table == "workers");
    if (!property.members.empty()) {
        toml::table members;
        for (const auto& [name, value, ignored] : property.members) {
            if (!add_parsed(members, name, value, here)) members.insert_or_assign(name, value);
        }
        table.insert_or_assign(key, std::move(members));
    } else if (text.empty()) {
        // A tile or a template leaves it blank for its objects to fill in.
    } else if (is_list && !text.starts_with('[')) {
        table.insert_or_assign(key, split_names(text));
    } else if (!is_list && is_one_of(key, {"needs", "makes", "tools", "skills"})) {
        const std::string braced =
            text.starts_with('{') ? std::string(text) : fmt::format("{{{}}}", text);
        if (add_parsed(table, key, braced, here)) return;
        here.fail(fmt::format(R"('{}' is {}, but must be written like: log = 2, "iron ore" = 1)",
                              key, excerpt(text)));
    } else if (is_one_of(key,
                         {"name", "kind", "type", "becomes", "mover", "zone", "tree", "station"}) ||
               !add_parsed(table, key, text, here)) {
        table.insert_or_assign(key, text);
    }
}

}  // namespace

toml::table table_of(const MapObject& object, Location here) {
    toml::table table;
    for (const ObjectProperty& property : object.properties) {
        if (is_one_of(property.name, {"at", "area"})) {
            here.fail(fmt::format("an object is placed by where it is drawn, so it takes no '{}'",
                                  property.name));
        }
        add_property(table, property, object, here);
    }
    if (!object.name.empty() && object.table != "stockpiles") {
        const bool is_kind = object.table == "items";
        if (is_kind || !table.contains("count"))
            table.insert(is_kind ? "kind" : "name", object.name);
    }
    if (const std::optional<colony::Rectangle> area = object.area) {
        table.insert("area", toml::array{area->x, area->y, area->width, area->height});
    } else {
        table.insert("at", toml::array{object.at.x, object.at.y});
    }
    return table;
}

}  // namespace throng::io
