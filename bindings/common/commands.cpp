// A colony's commands and options from records.
#include "commands.hpp"

#include "throng/colony/command_info.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::bindings {
namespace {

using namespace colony;

Data::List list_of(std::span<const Datum> flat) {
    Data::List list;
    for (const Datum& datum : flat) {
        if (const auto* number = std::get_if<std::int64_t>(&datum))
            list.emplace_back().value = *number;
        if (const auto* text = std::get_if<std::string>(&datum)) list.emplace_back().value = *text;
    }
    return list;
}

/// As `list_of`, but with an inner list for each pair of brackets, which must pair up.
Data::List nested_list_of(std::span<const Datum> values) {
    std::vector<Data::List> open(1);
    for (const Datum& datum : values) {
        const auto* bracket = std::get_if<Bracket>(&datum);
        if (bracket == nullptr) {
            open.back().push_back(list_of({&datum, 1}).front());
        } else if (*bracket == Bracket::open) {
            open.emplace_back();
        } else {
            Data inner{std::move(open.back())};
            open.pop_back();
            open.back().push_back(std::move(inner));
        }
    }
    return std::move(open.front());
}

/// For a position or an area.
Data from_origin(Data::List numbers, Position origin) {
    constexpr std::int64_t beyond_any_map = std::int64_t{1} << 40;
    for (std::size_t i = 0; i < std::min<std::size_t>(numbers.size(), 2); ++i) {
        auto* number = std::get_if<std::int64_t>(&numbers[i].value);
        if (number != nullptr && *number > -beyond_any_map && *number < beyond_any_map)
            *number -= i == 0 ? origin.x : origin.y;
    }
    return {std::move(numbers)};
}

Data areas_of(const Data::List& numbers, Position origin) {
    Data::List areas;
    for (auto first = numbers.begin(); first != numbers.end();) {
        const auto last = first + std::min<std::ptrdiff_t>(numbers.end() - first, 4);
        areas.push_back(from_origin({std::exchange(first, last), last}, origin));
    }
    return {std::move(areas)};
}

Data counts_of(const std::string& key, const Data::List& pairs) {
    Data::Table table;
    for (std::size_t i = 0; i < pairs.size(); i += 2) {
        const auto* name = std::get_if<std::string>(&pairs[i].value);
        if (name == nullptr || i + 1 == pairs.size())
            refuse("'" + key + "' must be pairs of a name and a number");
        table.push_back({*name, pairs[i + 1]});
    }
    return {std::move(table)};
}

/// Gives a key's values the shape that its type has in a scenario file. Returns nothing for the
/// blank value that stands, as in C++, for leaving the key out.
std::optional<Data> data_of(const std::string& key, const FieldInfo& field,
                            std::span<const Datum> values, Position origin) {
    Data::List flat = list_of(values);
    switch (field.type) {
        case FieldType::position:
        case FieldType::area:
            return from_origin(std::move(flat), origin);
        case FieldType::areas:
            return areas_of(flat, origin);
        case FieldType::counts:
            return counts_of(key, flat);
        case FieldType::movers:
        case FieldType::names:
        case FieldType::ranked_names:
        case FieldType::numbers:
        case FieldType::references:
        case FieldType::values:
            return Data{nested_list_of(values)};
        default:
            break;
    }
    if (flat.size() != 1) return Data{std::move(flat)};
    const auto* number = std::get_if<std::int64_t>(&flat.front().value);
    const auto* text = std::get_if<std::string>(&flat.front().value);
    if (field.type == FieldType::flag && number != nullptr && (*number == 0 || *number == 1))
        return Data{*number == 1};
    const bool is_blank = field.type == FieldType::number ? number != nullptr && *number == 0
                                                          : text != nullptr && text->empty();
    return is_blank && field.is_blank_unset ? std::nullopt : std::optional(flat.front());
}

/// Says whether the record ranks its job types by the key `ranks`.
bool has_ranks(const Record& record) {
    const auto found = record.all().find("ranks");
    return found != record.all().end() && !found->second.empty();
}

}  // namespace

std::pair<Command, Schedule> command_of(std::string_view table, const Record& record) {
    record.check_brackets();
    Data::Table entries;
    for (const auto& [key, values] : record.all()) {
        // The reader names a key that there is none of.
        const FieldInfo* field = find_field(table, key);
        if (field == nullptr) {
            entries.push_back({key, {}});
        } else if (field->type == FieldType::ranked_names && has_ranks(record)) {
            // Released programs may give both inner lists and `ranks`, which then decide.
            entries.push_back({key, {list_of(values)}});
        } else if (key == "ranks" && values.empty()) {
            continue;  // The reader refuses even an empty `ranks` beside inner lists.
        } else if (std::optional<Data> data = data_of(key, *field, values, record.origin())) {
            entries.push_back({key, *std::move(data)});
        }
    }
    // A file must give a zone's areas. Here, as in C++, a zone without them is empty.
    if (table == "zones" && !record.has("areas")) entries.push_back({"areas", {Data::List{}}});
    return check(read_command(table, {std::move(entries)}));
}

std::uint64_t submit(Colony& colony, std::string_view table, const Record& record) {
    const auto [command, schedule] = command_of(table, record);
    return check(colony.submit(command, schedule));
}

Colony found_colony(const nav::Grid& grid, Record& settings, ColonyOptions options) {
    settings.check_brackets();
    Record& in = settings;
    std::vector<std::string> kinds;
    std::vector<std::string> fixed;
    std::vector<std::string> tags;
    in("seed", options.seed)("ageing", options.ageing)("matching", options.matching);
    in("takeover", options.takeover)("gather", options.gather)("back_off", options.back_off);
    std::vector<std::string> rules_off;
    in("spread", options.spread)("detour", options.detour);
    in("keep_for", options.keep_for)("rules_off", rules_off);
    in("support", options.support)("scaffolds", options.scaffolds);
    in("scaffold_work", options.scaffold_work);
    in("kinds", kinds)("fixed", fixed)("tags", tags).finish("a colony");
    for (const std::string& name : rules_off) {
        const auto rule = std::ranges::find(jobs::rule_names, name);
        if (rule == jobs::rule_names.end())
            refuse("there is no rule '" + name + "'" + suggestion(name, jobs::rule_names));
        options.rules_off.add(static_cast<jobs::Rule>(rule - jobs::rule_names.begin()));
    }
    const auto kind = [&](const std::string& name) -> Kind& {
        const auto known = std::ranges::find(options.kinds, name, &Kind::name);
        return known != options.kinds.end() ? *known : options.kinds.emplace_back(Kind{name});
    };
    if (tags.size() % 2 != 0) refuse("'tags' must be pairs of a kind and a tag");
    for (const std::string& name : kinds) kind(name);
    for (const std::string& name : fixed) kind(name).fixed = true;
    for (std::size_t i = 0; i < tags.size(); i += 2) kind(tags[i]).tags.push_back(tags[i + 1]);

    std::vector<nav::Tile> tiles(static_cast<std::size_t>(grid.size().tiles()));
    for (std::uint32_t i = 0; i < tiles.size(); ++i)
        tiles[i] = grid.tile(grid.size().position_of(i));
    options.map = {grid.size(),     tiles,         grid.neighbours(),
                   grid.is_voxel(), grid.movers(), grid.links()};
    return check(Colony::create(options));
}

std::string to_text(std::span<const Explanation> explanations) {
    std::string text;
    for (const Explanation& said : explanations)
        text.append(text.empty() ? "" : "\n")
            .append(said.subject)
            .append(": ")
            .append(said.sentence);
    return text;
}

}  // namespace throng::bindings
