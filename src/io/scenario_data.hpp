// A scenario file as read, with the line of everything in it.
#pragma once

#include "source.hpp"
#include "throng/io/map_file.hpp"
#include "throng/io/scenario.hpp"

namespace throng::io {

/// Where a table and each of its keys stand.
struct Origin {
    std::int64_t line = 0;
    std::vector<std::pair<std::string, std::int64_t>> keys{};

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

struct ScenarioData {
    std::vector<std::filesystem::path> files;  ///< The scenario's own first.
    Map map;
    colony::ColonyOptions options;
    Origin origin;
    colony::Tick ticks = 3600;
    std::vector<Entry> entries;  ///< In the order of submission, so by command number.
    std::vector<std::string> warnings;
    Result<std::vector<Expectation>> expectations = std::vector<Expectation>{};

    [[nodiscard]] Location at(std::int64_t line) const { return {files.data(), line}; }
};

/// Calls `visit(command, entry)` for each command of one type.
template <class Command, class Visit>
void for_each_command(const ScenarioData& scenario, Visit visit) {
    for (const Entry& entry : scenario.entries) {
        if (const auto* command = std::get_if<Command>(&entry.command)) visit(*command, entry);
    }
}

}  // namespace throng::io
