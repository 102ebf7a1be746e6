// The outcome of a run, for programs and for people. docs/cli.md describes the fields.
#pragma once

#include <span>
#include <string>

#include "throng/colony/views.hpp"

namespace throng::io {

/// Wall time, measured by whoever ran the ticks.
struct Timings {
    double seconds = 0;
    double p50_ms = 0;
    double p99_ms = 0;
    double max_ms = 0;
};

/// One JSON object, without a final newline.
[[nodiscard]] std::string to_json(const colony::Report& report, const Timings& timings);

/// A few short tables of plain text.
[[nodiscard]] std::string to_text(const colony::Report& report, const Timings& timings);

/// One line of JSON for each event.
[[nodiscard]] std::string to_json_lines(std::span<const colony::Event> events);

}  // namespace throng::io
