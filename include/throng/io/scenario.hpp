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

namespace throng::io {

/// What a scenario leaves to the program that runs it. See `colony::ColonyOptions`.
struct StartOptions {
    Executor* executor = nullptr;
    bool step_events = false;
    std::pmr::memory_resource* memory = nullptr;
};

struct ScenarioData;

/// Immutable, and cheap to copy.
class Scenario {
public:
    static Result<Scenario> read(const std::filesystem::path& file);

    /// A colony at tick 0 with every command queued. Fails if it refuses one.
    [[nodiscard]] Result<colony::Colony> start(const StartOptions& options = {}) const;

    /// The default length of a run.
    [[nodiscard]] colony::Tick ticks() const;
    /// The scenario file, and its map file if it has one.
    [[nodiscard]] std::span<const std::filesystem::path> files() const;
    /// What is allowed but looks like a mistake.
    [[nodiscard]] std::span<const std::string> warnings() const;
    /// A warning of a colony that `start` made, with the place of its command.
    [[nodiscard]] std::string describe(const colony::Warning& warning) const;

    /// How many entries `[expect]` has, or what is wrong with it. `read` does not mind either.
    [[nodiscard]] Result<std::size_t> expectations() const;
    /// One line for each entry of a sound `[expect]` that the run does not meet.
    [[nodiscard]] std::vector<std::string> unmet(const colony::Report& report,
                                                 const Timings& timings = {}) const;

private:
    explicit Scenario(std::shared_ptr<const ScenarioData> data) : data_(std::move(data)) {}

    std::shared_ptr<const ScenarioData> data_;
};

}  // namespace throng::io
