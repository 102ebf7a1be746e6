// Scenario files: a map, the commands that fill it, and what should come of them. docs/scenarios.md
// describes the format.
//
//     io::Scenario scenario = io::Scenario::read("valley.toml").value();
//     colony::Colony colony = scenario.start({.executor = &scheduler}).value();
//     while (colony.now() < scenario.ticks()) colony.tick();
//
// Every error, warning and unmet expectation starts with the file and the line.
#pragma once

#include <filesystem>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <vector>

#include "throng/colony/colony.hpp"
#include "throng/io/report.hpp"
#include "throng/io/script_files.hpp"

namespace throng::io {

/// What a scenario leaves to the program that runs it. See `colony::ColonyOptions`.
struct StartOptions {
    Executor* executor = nullptr;
    bool step_events = false;
    bool publish = false;
    /// Loads the scenario's scripts, and can reload them later. Needed only for that, and for Lua.
    ScriptFiles* scripts = nullptr;
    std::pmr::memory_resource* memory = nullptr;
    colony::EventKinds events = colony::default_events;
};

struct ScenarioData;

/// Immutable, and cheap to copy.
class Scenario {
public:
    static Result<Scenario> read(const std::filesystem::path& file);

    /// A colony at tick 0 with every command queued. Fails if it refuses one, or a script is wrong.
    [[nodiscard]] Result<colony::Colony> start(const StartOptions& options = {}) const;

    /// The map before the first tick, with the links that are there from the start. What it points
    /// to lasts as long as the scenario.
    [[nodiscard]] const nav::GridOptions& map() const;
    /// The name of each of its movers.
    [[nodiscard]] std::span<const std::string> movers() const;
    [[nodiscard]] std::span<const Surface> surfaces() const;
    /// The default length of a run.
    [[nodiscard]] colony::Tick ticks() const;
    /// The scenario file, and the map and the scripts that it names.
    [[nodiscard]] std::span<const std::filesystem::path> files() const;
    /// What is allowed but looks like a mistake.
    [[nodiscard]] std::span<const std::string> warnings() const;
    /// The same for a run that goes on to `end`, and so reaches commands that come after `ticks`.
    [[nodiscard]] std::vector<std::string> warnings(colony::Tick end) const;
    /// A warning of a colony that `start` made, with the place of its command.
    [[nodiscard]] std::string describe(const colony::Warning& warning) const;

    /// How many entries `[expect]` has, or what is wrong with it. `read` does not mind either.
    [[nodiscard]] Result<std::size_t> expectations() const;
    /// One line for each entry of a sound `[expect]` that the run does not meet, and one if a
    /// script has gone wrong and `faults` is not among them.
    [[nodiscard]] std::vector<std::string> unmet(const colony::Report& report,
                                                 const Timings& timings = {}) const;

private:
    explicit Scenario(std::shared_ptr<const ScenarioData> data) : data_(std::move(data)) {}

    std::shared_ptr<const ScenarioData> data_;
};

}  // namespace throng::io
