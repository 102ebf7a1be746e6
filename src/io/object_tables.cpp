#include "object_tables.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/command_tables.hpp"
#include "throng/colony/command_info.hpp"

namespace throng::io {
namespace {

using Form = ObjectProperty::Form;

toml::array split_names(std::string_view list) {
    toml::array names;
    while (!list.empty()) {
        const std::string_view name = list.substr(0, list.find_first_of(",\n"));
        list.remove_prefix(std::min(name.size() + 1, list.size()));
        if (!trim(name).empty()) names.push_back(trim(name));
    }
    return names;
}

/// Adds one property to an object's table. Tiled has no tables, and before 1.12 no lists, so those
/// may be written in a string.
class KeyWriter {
public:
    KeyWriter(toml::table& table, const std::string& key, Location here)
        : table_(table), key_(key), here_(here) {}

    void add_names(const ObjectProperty& property) {
        if (property.form == Form::list) return set(names_in(property));
        const std::string text = name_in(property);
        if (text.empty()) return;
        if (property.form == Form::reference) return set(toml::array{text});
        text.starts_with('[') ? add_value(text) : set(split_names(text));
    }

    void add_amounts(const ObjectProperty& property) {
        std::string text(trim(property.value));
        if (property.form == Form::list) {
            for (const ObjectProperty& item : property.parts) {
                if (item.form != Form::text) reject_item("a string like: log = 2");
                if (!trim(item.value).empty()) text += (text.empty() ? "" : ", ") + item.value;
            }
        }
        if (text.empty() || add_parsed(text.starts_with('{') ? text : "{" + text + "}")) return;
        here_.fail(fmt::format(R"('{}' is {}, but must be written like: log = 2, "iron ore" = 1)",
                               key_, excerpt(text)));
    }

    /// A member that is 0 is one that this object does without.
    void add_members(const ObjectProperty& property) {
        toml::table members;
        for (const ObjectProperty& member : property.parts) {
            if (parse_integer(trim(member.value)) != 0)
                KeyWriter(members, member.name, here_).add_value(member.value);
        }
        if (!members.empty()) set(std::move(members));
    }

    void add_name(const ObjectProperty& property) {
        if (const std::string text = name_in(property); !text.empty()) set(text);
    }

    void add_value(std::string_view text) {
        if (!add_parsed(text)) set(text);
    }

private:
    void set(auto value) { table_.insert_or_assign(key_, std::move(value)); }

    /// Returns false, and adds nothing, unless `text` is one TOML value.
    bool add_parsed(std::string_view text) {
        Result<toml::table> parsed =
            catching([&] { return parse_toml(fmt::format("value = {}", text), *here_.file); });
        if (!parsed || parsed->size() != 1) return false;
        table_.insert_or_assign(key_, std::move(*parsed->get("value")));
        return true;
    }

    [[nodiscard]] std::string name_in(const ObjectProperty& property) const {
        if (property.form == Form::broken) throw Failure({ErrorCode::not_found, property.value});
        if (property.form != Form::enum_number) return std::string(trim(property.value));
        if (property.enum_names) return *property.enum_names;
        here_.fail(fmt::format(
            "'{}' is number {} of an enum, and no Tiled project file gives its name; name the file "
            "with 'project', or have Tiled save the enum as a string",
            key_, excerpt(property.value)));
    }

    [[nodiscard]] toml::array names_in(const ObjectProperty& list) const {
        toml::array names;
        for (const ObjectProperty& item : list.parts) {
            if (item.form == Form::members) reject_item("a name");
            if (item.form == Form::list) {
                names.push_back(names_in(item));
            } else if (std::string name = name_in(item); !name.empty()) {
                names.push_back(std::move(name));
            }
        }
        return names;
    }

    [[noreturn]] void reject_item(std::string_view wanted) const {
        here_.fail(fmt::format("each item of the list '{}' must be {}", key_, wanted));
    }

    toml::table& table_;
    const std::string& key_;
    Location here_;
};

void add_property(toml::table& table, const ObjectProperty& property, const MapObject& object,
                  Location here) {
    const std::string& key = property.name;
    KeyWriter writer(table, key, here);
    if (property.form == Form::broken) throw Failure({ErrorCode::not_found, property.value});
    if (property.form == Form::members) return writer.add_members(property);
    using enum colony::FieldType;
    const colony::FieldInfo* field = colony::find_field(object.table, key);
    const colony::FieldType type = field != nullptr ? field->type : number;
    if (type == names || type == ranked_names || type == references)
        return writer.add_names(property);
    if (type == counts) return writer.add_amounts(property);
    if (property.form == Form::list) {
        table.insert_or_assign(key, toml::array{});  // For the command's reader to refuse.
    } else if (type == text || type == tile || type == mover) {
        writer.add_name(property);
    } else if (const std::string_view value = trim(property.value); !value.empty()) {
        writer.add_value(
            value);  // A tile or a template leaves it blank for its objects to fill in.
    }
}

/// Only translates: the command's own reader checks the keys and their types. Of the optional
/// properties it takes only those that the command has. `here` is the object.
toml::table table_of(const MapObject& object, Location here) {
    toml::table table;
    for (const ObjectProperty& property : object.properties) {
        const bool is_place = property.name == "at" || property.name == "area";
        if (property.is_optional &&
            (is_place || colony::find_field(object.table, property.name) == nullptr))
            continue;
        if (is_place) {
            here.fail(fmt::format("an object is placed by where it is drawn, so it takes no '{}'",
                                  property.name));
        }
        add_property(table, property, object, here);
    }
    if (!object.name.empty() && object.table != "stockpiles") {
        const bool is_kind = object.table == "items";
        const char* key = is_kind ? "kind" : "name";
        const auto own = std::ranges::find(object.properties, key, &ObjectProperty::name);
        if (own != object.properties.end() && own->is_default) table.erase(key);
        if (is_kind || !table.contains("count")) table.insert(key, object.name);
    }
    if (const std::optional<colony::Rectangle> area = object.area) {
        table.insert("area", toml::array{area->x, area->y, area->width, area->height});
    } else {
        table.insert("at", toml::array{object.at.x, object.at.y});
    }
    return table;
}

}  // namespace

void read_object(const MapObject& object, ScenarioData& scenario) {
    std::vector<Entry>& entries = scenario.entries;
    const Location here = scenario.at(Origin{.line = object.line, .is_in_map = true});
    const toml::table values = table_of(object, here);
    Entry entry =
        read_entry(object.table, Value(values, "", *here.file, here.line),
                   fmt::format("this object among the {}", object.table), scenario.movement);
    entry.origin.is_in_map = true;
    for (const colony::Rectangle& row : object.rows) {
        std::get<colony::Stockpile>(entries.emplace_back(entry).command).where.area = row;
    }
    if (object.rows.empty()) entries.push_back(std::move(entry));
}

}  // namespace throng::io
