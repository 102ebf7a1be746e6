// A colony's commands from records.
#include "commands.hpp"

#include "throng/colony/command_info.hpp"

namespace throng::bindings {
namespace {

using namespace colony;

Data::List list_of(std::span<const Datum> flat) {
    Data::List list;
    for (const Datum& datum : flat) {
        if (const auto* number = std::get_if<std::int64_t>(&datum))
            list.emplace_back().value = *number;
        if (const auto* text = std::get_if<std::string>(&datum)) list.emplace_back().value = *text;
        if (const auto* flag = std::get_if<bool>(&datum)) list.emplace_back().value = *flag;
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

Data areas_of(const Data::List& numbers) {
    Data::List areas;
    for (auto first = numbers.begin(); first != numbers.end();) {
        const auto last = first + std::min<std::ptrdiff_t>(numbers.end() - first, 4);
        areas.push_back({Data::List(std::exchange(first, last), last)});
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
                            std::span<const Datum> values) {
    Data::List flat = list_of(values);
    switch (field.type) {
        case FieldType::position:
        case FieldType::area:
            return Data{std::move(flat)};
        case FieldType::areas:
            return areas_of(flat);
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
        } else if (std::optional<Data> data = data_of(key, *field, values)) {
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
