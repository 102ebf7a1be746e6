// Makes a command of a record of keys and values.
#include "commands/command_table.hpp"
#include "commands/member_reader.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::colony {
namespace {

using detail::in_quotes;

const Data* find_value(const Data::Table& record, std::string_view key) {
    const auto found = std::ranges::find(record, key, &Data::Entry::key);
    return found != record.end() ? &found->data : nullptr;
}

bool has_key(std::span<const FieldInfo> fields, std::string_view key) {
    return std::ranges::count(fields, key, &FieldInfo::key) != 0;
}

/// Returns the first required key that the record lacks, or "".
std::string_view missing_key(const CommandInfo& command, const Data::Table& record) {
    for (const FieldInfo& field : command.fields) {
        if (field.required && find_value(record, field.key) == nullptr &&
            (field.unless.empty() || find_value(record, field.unless) == nullptr)) {
            return field.key;
        }
    }
    return {};
}

Error unknown_table(std::string_view table) {
    std::vector<std::string_view> tables;
    for (const CommandInfo& command : command_infos()) tables.push_back(command.table);
    return detail::invalid({},
                           "there is no command " + in_quotes(table) + suggestion(table, tables));
}

Result<> check_keys(std::string_view table, const Data::Table& record, const std::string& title) {
    for (const Data::Entry& entry : record) {
        if (find_value(record, entry.key) != &entry.data) {
            return detail::invalid(entry.key,
                                   title + " has the key " + in_quotes(entry.key) + " twice");
        }
        if (find_field(table, entry.key) != nullptr) continue;
        return detail::invalid(entry.key, title + " has no key " + in_quotes(entry.key) +
                                              suggestion(entry.key, command_keys(table)));
    }
    return {};
}

/// Of the commands that share a table, the record is the first whose required keys it has. Returns
/// its tag.
Result<std::size_t> choose_command(std::string_view table, const Data::Table& record,
                                   const std::string& title) {
    std::string missing;
    for (std::size_t tag = 0; tag < command_infos().size(); ++tag) {
        const CommandInfo& command = command_infos()[tag];
        if (command.table != table) continue;
        if (const std::string_view key = missing_key(command, record); !key.empty()) {
            missing += (missing.empty() ? "" : " or ") + in_quotes(key);
            continue;
        }
        for (const auto& [key, data] : record) {
            if (has_key(command.fields, key) || has_key(schedule_fields(), key)) continue;
            const auto telling = std::ranges::find(command.fields, true, &FieldInfo::required);
            return detail::invalid(key,
                                   in_quotes(key) + " does not go with " + in_quotes(telling->key));
        }
        return tag;
    }
    return detail::invalid({}, title + " needs " + missing);
}

}  // namespace

std::vector<std::string_view> command_keys(std::string_view table) {
    std::vector<std::string_view> keys;
    for (const CommandInfo& command : command_infos()) {
        if (command.table != table) continue;
        for (const FieldInfo& field : command.fields) keys.push_back(field.key);
    }
    if (keys.empty()) return keys;
    for (const FieldInfo& field : schedule_fields()) keys.push_back(field.key);
    return keys;
}

Result<std::pair<Command, Schedule>> read_command(std::string_view table, const Data& record,
                                                  const ReadOptions& options) {
    if (std::ranges::count(command_infos(), table, &CommandInfo::table) == 0)
        return unknown_table(table);
    const std::string title = options.title.empty() ? in_quotes(table) : std::string(options.title);
    const auto* entries = std::get_if<Data::Table>(&record.value);
    if (entries == nullptr) return detail::invalid({}, title + " must be a table");
    THRONG_TRY(check_keys(table, *entries, title));
    const Result<std::size_t> tag = choose_command(table, *entries, title);
    if (!tag) return tag.error();

    Result<> valid;
    const auto read = [&](Member member, const Field& field) {
        if (const Data* data = find_value(*entries, field.key)) {
            if (valid) valid = read_member(member, field, *data, options);
        } else if (const auto* level = std::get_if<LevelMember>(&member)) {
            level->default_to_all_levels();
        }
    };
    const CommandType& type = *command_types()[*tag];
    std::pair found(type.make(), Schedule{});
    type.describe(read, found.first);
    describe_schedule(read, found.second);
    THRONG_TRY(valid);
    return found;
}

}  // namespace throng::colony
