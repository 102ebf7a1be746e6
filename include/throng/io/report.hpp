// The outcome of a run, for programs and for people. docs/cli.md describes the fields.
#pragma once

#include <span>
#include <string>

#include "throng/colony/colony.hpp"
#include "throng/io/surface.hpp"

namespace throng::io {

/// Wall time, measured by whoever ran the ticks.
struct Timings {
    double seconds = 0;
    double p50_ms = 0;
    double p99_ms = 0;
    double max_ms = 0;
};

/// One JSON object, without a final newline.
[[nodiscard]] std::string to_json(const colony::Report& report, const Timings& timings,
                                  std::span<const colony::Explanation> explanations = {});

/// A few short tables of plain text.
[[nodiscard]] std::string to_text(const colony::Report& report, const Timings& timings);

/// A line for each, and one for each node of its tree.
[[nodiscard]] std::string to_text(std::span<const colony::Explanation> explanations);

/// Returns one line of JSON for each event. Kinds, job types and needs are given by their names in
/// `source`, the colony that the events are from, and without one by their numbers.
[[nodiscard]] std::string to_json_lines(std::span<const colony::Event> events,
                                        std::span<const Surface> surfaces = {},
                                        const colony::Colony* source = nullptr);

}  // namespace throng::io
