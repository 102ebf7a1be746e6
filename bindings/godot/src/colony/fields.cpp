#include "fields.hpp"

#include "commands.hpp"
#include "definitions.hpp"
#include "records.hpp"
#include "throng/colony/command_info.hpp"
#include "value_classes.hpp"

namespace throng::godot {
namespace {

using bindings::Datum;
using colony::FieldType;

/// Returns the values if they are all numbers that a cell can have.
std::optional<std::vector<std::int32_t>> coordinates_of(std::span<const Datum> values) {
    std::vector<std::int32_t> numbers;
    for (const Datum& value : values) {
        if (std::holds_alternative<bindings::Bracket>(value)) continue;
        const auto* number = std::get_if<std::int64_t>(&value);
        if (number == nullptr || !std::in_range<std::int32_t>(*number)) return std::nullopt;
        numbers.push_back(static_cast<std::int32_t>(*number));
    }
    return numbers;
}

void append(std::vector<Datum>& values, const colony::Rectangle& area) {
    for (const std::int64_t number : {area.x, area.y, area.width, area.height})
        values.emplace_back(number);
}

std::uint64_t id_of_handle(const Game& game, Sort sort, const Variant& value) {
    const auto* handle = dynamic_cast<const Handle*>(instance_in(value));
    if (handle == nullptr || handle->sort != sort)
        refuse(value.printed() + " was given for a " + key_of(sort));
    if (handle->game() != &game)
        refuse(handle->title() + " is of another colony, or from before a start or a load");
    return handle->id;
}

/// Turns one dictionary into a record in the colony's own terms. What it cannot make sense of stays
/// as it is, for the colony's reader to refuse by name.
class FieldReader {
public:
    FieldReader(ColonyNode& node, const std::string& table, const Dictionary& fields)
        : node_(node), game_(node.game()), table_(table), fields_(fields) {
        const Variant keys = fields.call("keys");
        for (const Variant& key : elements_of<Variant>(keys)) read(key.text(), fields[key]);
        // The colony's own default for an area is its lowest level, which may be a cellar.
        const bool adds = colony::find_field(table, "count") != nullptr;
        const std::int64_t ground = game_.map.place_of({}, auto_level).z;
        if (adds && (has("area") || has("areas")) && !record.has("level") &&
            !game_.map.grid->is_voxel() && ground != 0)
            record.values("level") = {ground};
    }

    bindings::Record record;
    /// Each takes the place of `area` in a command of its own.
    std::vector<colony::Rectangle> parts;

private:
    [[nodiscard]] bool has(const std::string& key) const { return !fields_[key].is_null(); }

    [[nodiscard]] bool is_level_of_position(std::string_view key) const {
        constexpr std::string_view suffix = "_level";
        if (key == "level") return has("at");
        if (!key.ends_with(suffix)) return false;
        key.remove_suffix(suffix.size());
        const colony::FieldInfo* field = colony::find_field(table_, key);
        return field != nullptr && field->type == FieldType::position;
    }

    void read(const std::string& key, const Variant& value) {
        if (is_level_of_position(key)) return;
        const colony::FieldInfo* field = colony::find_field(table_, key);
        const FieldType type = field != nullptr ? field->type : FieldType::number;
        if (key == "level" && value.type() == GDEXTENSION_VARIANT_TYPE_INT) {
            if (value.as<std::int64_t>() != auto_level) record.values(key) = {z_of(value)};
            return;
        }
        std::vector<Datum> values;
        flatten(key, plain(key, type, value, 0), values,
                type == FieldType::value || type == FieldType::values);
        if (type == FieldType::position) read_position(key, values);
        if (type == FieldType::areas) read_areas(values);
        if (type == FieldType::area) return read_area(values);
        record.values(key) = std::move(values);
    }

    [[nodiscard]] std::int64_t z_of(const Variant& level) const {
        const std::int32_t z = game_.map.z_of(level.as<std::int64_t>());
        if (z < 0 || z >= game_.map.grid->size().levels)
            refuse("the map has no level " + level.printed());
        return z;
    }

    /// Replaces handles, resources and the names of movers, also in a list.
    Variant plain(const std::string& key, FieldType type, const Variant& value, int depth) {
        const bool is_list = value.type() == GDEXTENSION_VARIANT_TYPE_ARRAY ||
                             value.type() == GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY;
        if (is_list && depth == 0) {
            Array list;
            for (std::int64_t i = 0, count = value.size(); i < count; ++i)
                list.call("append", plain(key, type, value[i], 1));
            return list;
        }
        const bool is_text = value.type() == GDEXTENSION_VARIANT_TYPE_STRING ||
                             value.type() == GDEXTENSION_VARIANT_TYPE_STRING_NAME;
        if (is_text && (type == FieldType::mover || type == FieldType::movers))
            return game_.map.mover_named(value.text());
        if (value.type() != GDEXTENSION_VARIANT_TYPE_OBJECT) return value;
        return plain_object(key, type, value);
    }

    Variant plain_object(const std::string& key, FieldType type, const Variant& value) {
        if (type == FieldType::reference || type == FieldType::references || type == FieldType::id)
            return static_cast<std::int64_t>(id_of_handle(game_, sort_of_key(key), value));
        if (type == FieldType::tile) {
            const nav::Tile tile = Reference<TileResource>(value)->tile(game_.map);
            Array numbers;
            for (const int number : {+tile.cost, +tile.ladder, +tile.surface, +tile.discount})
                numbers.call("append", number);
            return numbers;
        }
        if (value.is_a("ThrongWorkerType") || value.is_a("ThrongJobType"))
            refuse("'" + key + "' takes a name; a type's to_command() gives a whole command");
        const bool is_name = type == FieldType::text || type == FieldType::names;
        return is_name && value.is_a("Resource") ? define(node_, game_, value) : value;
    }

    void read_position(const std::string& key, std::vector<Datum>& values) const {
        const auto numbers = coordinates_of(values);
        if (!numbers || numbers->size() < 2 || numbers->size() > 3) return;
        const Variant named = fields_[has(key + "_level") ? key + "_level" : "level"];
        const std::int64_t level = numbers->size() == 3 ? numbers->back()
                                   : named.is_null()    ? auto_level
                                                        : named.as<std::int64_t>();
        const Position at = game_.map.checked_place_of({(*numbers)[0], (*numbers)[1]}, level);
        values = {std::int64_t{at.x}, std::int64_t{at.y}, std::int64_t{at.z}};
    }

    void read_areas(std::vector<Datum>& values) const {
        const auto numbers = coordinates_of(values);
        if (!numbers || numbers->size() % 4 != 0) return;
        values.clear();
        for (auto next = numbers->begin(); next != numbers->end(); next += 4) {
            for (const auto& part :
                 game_.map.rectangles_of({{next[0], next[1]}, {next[2], next[3]}}))
                append(values, part);
        }
    }

    void read_area(std::vector<Datum>& values) {
        const auto numbers = coordinates_of(values);
        if (numbers && numbers->size() == 4) {
            const Rect2i area{{(*numbers)[0], (*numbers)[1]}, {(*numbers)[2], (*numbers)[3]}};
            const bool fills = table_ == "stockpiles" && !has("count");
            values.clear();
            if (fills || colony::find_field(table_, "count") == nullptr) {
                parts = game_.map.rectangles_of(area);
                append(values, parts.front());
            } else {
                append(values, game_.map.rectangle_inside(area));
            }
            if (fills && parts.size() > 1) {
                for (const auto& part : std::exchange(parts, {}))
                    append(record.values("areas"), part);
                return;
            }
        }
        record.values("area") = std::move(values);
    }

    ColonyNode& node_;
    Game& game_;
    const std::string& table_;
    const Dictionary& fields_;
};

}  // namespace

Sort sort_of_key(std::string_view key) {
    if (key == "job" || key == "after") return Sort::job;
    if (key == "stack") return Sort::stack;
    return key == "stockpile" ? Sort::stockpile : Sort::worker;
}

std::vector<ScheduledCommand> commands_of(ColonyNode& node, const std::string& table,
                                          const Dictionary& fields) {
    FieldReader reader(node, table, fields);
    std::vector<ScheduledCommand> commands{bindings::command_of(table, reader.record)};
    for (std::size_t i = 1; i < reader.parts.size(); ++i) {
        reader.record.values("area").clear();
        append(reader.record.values("area"), reader.parts[i]);
        commands.push_back(bindings::command_of(table, reader.record));
    }
    return commands;
}

}  // namespace throng::godot
