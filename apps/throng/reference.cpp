// `throng commands`, whose output is the reference in docs/commands.md.
#include <fmt/format.h>

#include "commands.hpp"
#include "throng/colony/command_info.hpp"

namespace throng::cli {
namespace {

using colony::FieldInfo;

std::string describe_number(const FieldInfo& field) {
    const bool has_min = field.min > INT32_MIN;
    if (field.max == colony::max_tick) return fmt::format("ticks, from {}", field.min);
    if (has_min && field.max != INT64_MAX) return fmt::format("{} to {}", field.min, field.max);
    return "a number";
}

std::string describe_type(const FieldInfo& field) {
    using enum colony::FieldType;
    switch (field.type) {
        case number:
            return describe_number(field);
        case flag:
            return "`true` or `false`";
        case text:
            return "a text";
        case position:
            return "a position";
        case area:
            return "an area";
        case areas:
            return "areas";
        case tile:
            return "a tile";
        case mover:
            return "a mover";
        case movers:
            return "movers";
        case names:
        case ranked_names:
            return "names";
        case numbers:
            return "numbers";
        case values:
            return "values";
        case value:
            return "a value";
        case counts:
            return "`{ name = number }`";
        case reference:
            return "a name or an id";
        case references:
            return "names or ids";
        case id:
            return "an id";
    }
    return {};
}

void print_fields(std::span<const FieldInfo> fields) {
    fmt::print("| Key | Takes | Default | Meaning |\n|---|---|---|---|\n");
    for (const FieldInfo& field : fields) {
        std::string missing = field.default_value.empty() ? "" : "`" + field.default_value + "`";
        if (field.required) missing = "required";
        if (!field.unless.empty()) missing += fmt::format(" without `{}`", field.unless);
        fmt::print("| `{}` | {} | {} | {} |\n", field.key, describe_type(field), missing,
                   field.help);
    }
}

}  // namespace

int print_reference() {
    fmt::print("### Every command\n\n");
    print_fields(colony::schedule_fields());
    for (const colony::CommandInfo& command : colony::command_infos()) {
        fmt::print("\n### `[[{}]]`: `{}`\n\n{}\n\n", command.table, command.name, command.help);
        print_fields(command.fields);
    }
    return exit_success;
}

}  // namespace throng::cli
