// Commands as data, for a file format, a binding or an editor: what keys each has, and how to make
// one from keys and values. Scenario files and all of Throng's bindings go through this reader.
//
//     const Data record{Data::Table{{"worker", {3}}, {"ticks", {60}}}};
//     const auto [command, schedule] = read_command("interrupts", record).value();
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "throng/colony/commands.hpp"

namespace throng::colony {

/// What a key takes, with an example of each.
enum class FieldType : std::uint8_t {
    number,        ///< 60
    flag,          ///< true
    text,          ///< "log"
    position,      ///< [x, y] or [x, y, z]
    area,          ///< [x, y, width, height]
    areas,         ///< [[0, 0, 8, 8], [9, 0, 2, 2]]
    tile,          ///< See `ReadOptions::tile_of`.
    mover,         ///< See `ReadOptions::mover_of`.
    movers,        ///< A list of those.
    names,         ///< ["log", "ore"]
    ranked_names,  ///< [["cook", "sew"], "haul"]: the best first, with equals in an inner list.
    numbers,       ///< [1, 2]
    counts,        ///< { log = 2 }
    reference,     ///< "ada" or 3: the name or the id of a worker or a job.
    references,    ///< A list of those.
    id,            ///< 3
    values,        ///< [true, 3, "log"]
    value,         ///< One of those.
};

/// Returns the tile for '.', '#', '=' (a road), 'H' (a ladder) or '2' to '9' (slow ground), and
/// else nothing.
constexpr std::optional<nav::Tile> built_in_tile(char symbol) {
    if (symbol >= '2' && symbol <= '9') return nav::Tile{static_cast<std::uint8_t>(symbol - '0')};
    if (symbol == 'H') return nav::ladder;
    if (symbol == '=') return nav::road;
    if (symbol == '#') return nav::wall;
    return symbol == '.' ? std::optional(nav::ground) : std::nullopt;
}

struct FieldInfo {
    std::string_view key{};
    FieldType type = FieldType::number;
    bool required = false;
    std::string_view unless{};  ///< A key that stands in for a required one.
    /// Whether 0 or an empty text, which are refused, stand in C++ for leaving the key out.
    bool is_blank_unset = false;
    /// The range of a number.
    std::int64_t min = 0;
    std::int64_t max = 0;
    std::string default_value{};  ///< Of a number, a flag or a word. Otherwise `help` says it.
    std::string_view help{};      ///< In Markdown.
};

struct CommandInfo {
    std::string_view table{};  ///< Its name in a scenario file. Two commands share "removals".
    std::string_view name{};   ///< Its struct's.
    std::string_view help{};
    std::vector<FieldInfo> fields{};
};

/// Describes every command, in the order in which a scenario file's tables run.
[[nodiscard]] std::span<const CommandInfo> command_infos();
/// Describes the keys that every command has, which are its `Schedule`.
[[nodiscard]] std::span<const FieldInfo> schedule_fields();
/// Returns the keys of a table and of its schedule. Empty if there is no such table.
[[nodiscard]] std::vector<std::string_view> command_keys(std::string_view table);
/// Finds a key of a table or of its schedule. Null if there is no such table or key.
[[nodiscard]] const FieldInfo* find_field(std::string_view table, std::string_view key);

/// A value of the kind that TOML, JSON and scripting languages have.
struct Data {
    struct Entry;
    using List = std::vector<Data>;
    using Table = std::vector<Entry>;
    /// What no key takes. `what` names it for the error, such as "a fraction".
    struct Other {
        std::string_view what{};
    };

    std::variant<std::int64_t, bool, std::string, List, Table, Other> value;
};

struct Data::Entry {
    std::string key{};
    Data data{};
};

struct ReadOptions {
    /// What errors call the record. Empty for the table's name in quotes.
    std::string_view title{};
    /// Gives the tile for a symbol. Without it, a tile is a built-in symbol, a cost, or a list of
    /// a cost, a ladder flag and a surface.
    std::function<Result<nav::Tile>(std::string_view symbol)> tile_of{};
    /// Gives the mover of that name. Without it, movers are numbers.
    std::function<Result<Mover>(std::string_view name)> mover_of{};
};

/// Makes a command of a table of keys and values. It checks keys, types and ranges, and leaves the
/// rest to `Colony::submit`. An error's field is the key, or "KEY.PART" with the index or the key
/// of the part that is at fault.
Result<std::pair<Command, Schedule>> read_command(std::string_view table, const Data& record,
                                                  const ReadOptions& options = {});

}  // namespace throng::colony
