#include "tiled_commands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "text/spelling.hpp"
#include "unicode.hpp"

namespace throng::io::tiled {
namespace {

constexpr std::array<std::string_view, 4> object_tables{"stockpiles", "items", "workers", "jobs"};

std::string_view singular(std::string_view table) {
    return table.substr(0, table.size() - 1);
}

/// The command table that a class or a layer is named after, in any case and number, or nothing.
std::string_view table_named(std::string_view name) {
    const std::string word = fold_word(name);
    for (const std::string_view table : object_tables) {
        if (word == table || word == singular(table)) return table;
    }
    return {};
}

std::string_view table_nearly_named(std::string_view name) {
    for (const std::string_view table : object_tables) {
        if (is_one_letter_off(trim(name), singular(table))) return singular(table);
        if (is_one_letter_off(trim(name), table)) return table;
    }
    return {};
}

/// The class that an object's properties belong to, going by the keys that games seldom use.
std::string_view class_by_keys(const Element& object) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> telling{{
        {"does", "worker"},
        {"ticks_per_tile", "worker"},
        {"accepts", "stockpile"},
        {"makes", "job"},
        {"work", "job"},
        {"becomes", "job"},
    }};
    for (const auto& [key, class_name] : telling) {
        if (object.property(key) != nullptr) return class_name;
    }
    return {};
}

const ObjectProperty* find_key(const MapObject& object, std::string_view key) {
    const auto found = std::ranges::find(object.properties, key, &ObjectProperty::name);
    return found != object.properties.end() && !trim(found->value).empty() ? &*found : nullptr;
}

ObjectProperty convert(const Element& property) {
    using Form = ObjectProperty::Form;
    ObjectProperty converted{.name = std::string(property.text("name")),
                             .value = std::string(property.text("value")),
                             .is_default = property.has("default")};
    const std::string_view type = property.text("type");
    if (type == "object") converted.form = Form::reference;
    if (type == "int" && !custom_type_of(property).empty()) {
        converted.form = Form::enum_number;
        if (property.has("names")) converted.enum_names = property.text("names");
    }
    if (!property.children.empty() || (type == "list" && trim(converted.value).empty())) {
        converted.form = Form::list;
        for (const Element& item : property.children) converted.parts.push_back(convert(item));
    } else if (type == "class" || !property.properties.empty()) {
        converted.form = Form::members;
        for (const Element& member : property.properties)
            converted.parts.push_back(convert(member));
    }
    return converted;
}

}  // namespace

bool CommandCollector::take(const Object& object, const Layer& layer,
                            const Projection& projection) {
    const Element& element = object.element;
    std::string_view table = table_named(element.class_name());
    if (element.class_name().empty()) {
        table = table_named(layer.element->text("class"));
        if (table.empty()) table = table_named(layer.element->text("name"));
    }
    if (table.empty()) {
        warn_if_meant(element, layer);
        return false;
    }
    warn_of_keys_on(layer);
    MapObject command{
        .table = table, .line = element.here.line, .name = std::string(element.text("name"))};
    for (const Element& property : element.properties) {
        if (is_unset(property)) continue;
        ObjectProperty& added = command.properties.emplace_back(convert(property));
        added.is_optional = added.is_default || files_.marks().is_mark(added.name);
    }
    place(command, element, Shape(object, layer.offset, projection));
    if (const auto id = parse_integer(trim(element.text("id"))))
        by_id_.emplace(*id, contents_.objects.size());
    contents_.objects.push_back(std::move(command));
    return true;
}

void CommandCollector::place(MapObject& command, const Element& element, const Shape& shape) {
    command.at = shape.foot();
    const bool is_stockpile = command.table == "stockpiles";
    const colony::Rectangle box = shape.bounds();
    if (element.has("polyline") || (element.has("gid") && !is_stockpile) ||
        std::int64_t{box.width} * box.height <= 1) {
        return;
    }
    command.area = box;
    if (!is_stockpile || find_key(command, "count") != nullptr) return;

    std::vector<colony::Rectangle> rows;
    shape.fill(contents_.map.size, shape_work_, [&](Position at) {
        if (rows.empty() || rows.back().y != at.y || rows.back().x + rows.back().width != at.x) {
            rows.push_back({at.x, at.y, 0, 1});
        }
        ++rows.back().width;
    });
    const auto is_full = [&](const colony::Rectangle& row) { return row.width == box.width; };
    const nav::Size map = contents_.map.size;
    const bool is_on_map = map.contains({box.x, box.y}) &&
                           map.contains({box.x + box.width - 1, box.y + box.height - 1});
    if (!is_on_map || std::ranges::all_of(rows, is_full)) return;
    rows_.spend(std::ssize(rows), element.here);
    command.rows = std::move(rows);
}

void CommandCollector::warn_if_meant(const Element& element, const Layer& layer) {
    constexpr std::size_t most_warnings = 32;
    const bool has_class = !element.class_name().empty();
    std::string_view name = has_class ? element.class_name() : layer.element->text("class");
    if (!has_class && table_nearly_named(name).empty()) name = layer.element->text("name");
    std::string_view meant = table_nearly_named(name);
    if (meant.empty()) meant = class_by_keys(element);
    if (meant.empty() || doubted_.size() == most_warnings || !doubted_.emplace(name).second) return;
    contents_.object_warnings.push_back(element.here.say(fmt::format(
        "objects {} {} are left out, as no worker, item, stockpile or job; did you mean '{}'?",
        has_class ? "of the class" : "with no class in the layer", excerpt(name), meant)));
}

void CommandCollector::warn_of_keys_on(const Layer& layer) {
    if (std::exchange(checked_layer_, &layer) == &layer) return;
    for (const char* key :
         {"accepts", "capacity", "carry", "does", "kind", "makes", "needs", "quantity", "work"}) {
        const Element* property = layer.element->property(key);
        if (property == nullptr) continue;
        contents_.object_warnings.push_back(
            property->here.say(fmt::format("a layer's '{}' does not pass to its objects; give it "
                                           "to them, their template or their class",
                                           key)));
    }
}

void CommandCollector::finish() {
    for (MapObject& command : contents_.objects) {
        const Location here{files_.map().here.file, command.line};
        for (ObjectProperty& property : command.properties) resolve(property, property.name, here);
    }
}

void CommandCollector::resolve(ObjectProperty& property, const std::string& key, Location here) {
    for (ObjectProperty& part : property.parts) resolve(part, key, here);
    if (property.form != ObjectProperty::Form::reference) return;
    const std::string id(trim(std::exchange(property.value, {})));
    if (id.empty() || id == "0") return;  // It is not set.
    const auto refuse = [&](std::string_view why) {
        property.form = ObjectProperty::Form::broken;
        property.value = here.say(fmt::format("{} refers to object {}, {}", excerpt(key), id, why));
    };
    const auto found = by_id_.find(parse_integer(id).value_or(0));
    if (found == by_id_.end()) return refuse("but the map has no worker, item or job with that id");
    MapObject& target = contents_.objects[found->second];
    const std::string_view wanted = key == "after" ? "jobs" : "items";
    if (target.table != wanted) return refuse(fmt::format("which is not among the {}", wanted));
    if (wanted == "jobs" && find_key(target, "count") != nullptr) {
        return refuse("which has a 'count', and so is not one job");
    }
    if (target.name.empty() && wanted == "jobs") target.name = "object " + id;
    const ObjectProperty* name = find_key(target, wanted == "jobs" ? "name" : "kind");
    const bool goes_by_name = name == nullptr || (name->is_default && !target.name.empty());
    property.value = goes_by_name ? target.name : name->enum_names.value_or(name->value);
}

}  // namespace throng::io::tiled
