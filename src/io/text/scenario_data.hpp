// A scenario file as read, with the line of everything in it.
#pragma once

#include "throng/io/scenario.hpp"
#include "tile_text.hpp"

namespace throng::io {

/// Where a table and each of its keys stand.
struct Origin {
    std::int64_t line = 0;
    std::vector<std::pair<std::string, std::int64_t>> keys{};
    bool is_in_map = false;  ///< It is an object of a Tiled map.

    /// Takes in another table, whose keys get the prefix. The prefix alone is that table.
    void add(const std::string& prefix, const Origin& other) {
        keys.emplace_back(prefix, other.line);
        for (const auto& [key, key_line] : other.keys) keys.emplace_back(prefix + key, key_line);
    }

    /// The table's own line if it lacks the key.
    [[nodiscard]] std::int64_t line_of(std::string_view key) const {
        for (const auto& [name, key_line] : keys) {
            if (name == key) return key_line;
        }
        return line;
    }
};

struct Entry {
    colony::Command command{};
    colony::Schedule schedule{};
    Origin origin{};
};

struct Expectation {
    std::int64_t line = 0;
    std::string field{};
    std::string member{};  ///< Of a field that is a table.
    // One of: a range, a text, an order.
    std::optional<double> min{};
    std::optional<double> max{};
    std::optional<std::string> text{};
    std::vector<std::string> order{};
};

/// The surfaces and the movers, by number.
struct Movement {
    Legend legend{};
    std::vector<Surface> surfaces{{"ground"}};
    std::vector<std::string> movers{"walker"};
    std::vector<nav::MoverClass> classes = std::vector<nav::MoverClass>(1);
    std::vector<std::int64_t> mover_lines{0};  ///< 0 for one that the scenario does not declare.
    std::vector<colony::Door> doors{};
    /// A game's map has given the names and their numbers, so the scenario can add none.
    bool is_the_games = false;
};

/// A script file, as a scenario names it.
struct ScriptName {
    std::string file{};
    std::string function{};
    std::int64_t line = 0;
};

struct ScenarioData {
    std::vector<std::filesystem::path> files;  ///< The scenario's own first, then its map's.
    Map map;                                   ///< Empty if a game has the map.
    Movement movement;
    std::vector<nav::Link> links;  ///< Those that the map starts with.
    colony::ColonyOptions options;
    std::vector<ScriptName> modules;  ///< Those under `scripts`.
    std::vector<ScriptName>
        programs;  ///< For each `steps::Run` in the trees, in order. They are null.
    Origin origin;
    colony::Tick ticks = 3600;
    std::vector<Entry> entries;      ///< In the order of submission, so by command number.
    std::size_t declared_kinds = 0;  ///< The first of `options.kinds`, which are under [kinds].
    std::vector<std::string> warnings;
    std::size_t timeless_warnings = 0;  ///< The first of those, which hold however long the run is.
    Result<std::vector<Expectation>> expectations = std::vector<Expectation>{};

    [[nodiscard]] Location at(std::int64_t line) const { return {files.data(), line}; }
    /// Of a key, or with none of the table.
    [[nodiscard]] Location at(const Origin& table, std::string_view key = {}) const {
        return {&files[table.is_in_map ? 1 : 0], table.line_of(key)};
    }
};

/// Calls `visit(command, entry)` for each command of one type.
template <class Command, class Visit>
void for_each_command(const ScenarioData& scenario, Visit visit) {
    for (const Entry& entry : scenario.entries) {
        if (const auto* command = std::get_if<Command>(&entry.command)) visit(*command, entry);
    }
}

}  // namespace throng::io
