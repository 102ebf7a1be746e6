#include "ai/script_commands.hpp"

#include <algorithm>

#include "throng/colony/command_info.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

Data data_of_value(const minds::Value& value) {
    if (const auto* number = std::get_if<std::int64_t>(&value)) return {*number};
    if (const auto* flag = std::get_if<bool>(&value)) return {*flag};
    if (const auto* text = std::get_if<std::string_view>(&value)) return {std::string(*text)};
    return {Data::Other{"nothing"}};
}

/// Returns the value of a key, which is added as an empty `Container` if it is new.
template <class Container>
Container* container_at(Data::Table& record, std::string_view key) {
    auto found = std::ranges::find(record, key, &Data::Entry::key);
    if (found == record.end()) found = record.insert(found, {std::string(key), {Container{}}});
    return std::get_if<Container>(&found->data.value);
}

/// Gives the flat list of a key's values the shape that its type has.
void reshape(Data& data, FieldType type, std::int32_t level) {
    auto* list = std::get_if<Data::List>(&data.value);
    if (list == nullptr) return;
    switch (type) {
        case FieldType::number:
        case FieldType::flag:
        case FieldType::text:
        case FieldType::tile:
        case FieldType::mover:
        case FieldType::reference:
        case FieldType::id:
        case FieldType::value:
            if (list->size() == 1) data = Data(list->front());
            return;
        case FieldType::counts:
            if (list->empty()) data = {Data::Table{}};
            return;
        case FieldType::position:
            if (list->size() == 2) list->push_back({std::int64_t{level}});
            return;
        case FieldType::areas: {
            Data::List areas;
            for (auto first = list->begin(); first != list->end();) {
                const auto last = first + std::min<std::ptrdiff_t>(list->end() - first, 4);
                areas.push_back({Data::List(std::exchange(first, last), last)});
            }
            data = {std::move(areas)};
            return;
        }
        default:
            return;
    }
}

}  // namespace

Result<Command> read_script_command(std::string_view table, std::span<const minds::Value> pairs,
                                    std::int32_t level) {
    Data::Table record;
    for (; !pairs.empty(); pairs = pairs.subspan(2)) {
        const auto* path = std::get_if<std::string_view>(&pairs.front());
        if (path == nullptr)
            return detail::invalid({},
                                   "its keys go in a table, like { worker = 3, to = { 4, 5 } }");
        const std::string_view key = path->substr(0, path->find('.'));
        if (key == "tick" || key == "every")
            return detail::invalid(key, "a script's command runs once, in the next tick");
        if (key == *path) {
            if (auto* list = container_at<Data::List>(record, key)) {
                if (!std::holds_alternative<std::monostate>(pairs[1]))
                    list->push_back(data_of_value(pairs[1]));
                continue;
            }
        } else if (auto* counts = container_at<Data::Table>(record, key)) {
            counts->push_back({std::string(path->substr(key.size() + 1)), data_of_value(pairs[1])});
            continue;
        }
        return detail::invalid(key, detail::in_quotes(key) + " mixes a list with named keys");
    }
    for (auto& [key, data] : record) {
        if (const FieldInfo* field = find_field(table, key)) reshape(data, field->type, level);
    }
    Result<std::pair<Command, Schedule>> read = read_command(table, {std::move(record)});
    if (!read) return read.error();
    return std::move(read->first);
}

}  // namespace throng::colony
