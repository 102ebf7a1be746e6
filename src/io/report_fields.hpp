// The report's fields by name, for its JSON form and for expectations.
#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "throng/io/report.hpp"

namespace throng::io {

inline constexpr std::array<std::pair<std::string_view, std::int64_t colony::Totals::*>, 6>
    total_fields{{
        {"workers", &colony::Totals::workers},
        {"jobs_open", &colony::Totals::jobs_open},
        {"jobs_done", &colony::Totals::jobs_done},
        {"units_hauled", &colony::Totals::units_hauled},
        {"tiles_walked", &colony::Totals::tiles_walked},
        {"path_searches", &colony::Totals::path_searches},
    }};

inline constexpr std::array<std::pair<std::string_view, double Timings::*>, 3> tick_ms_fields{
    {{"p50", &Timings::p50_ms}, {"p99", &Timings::p99_ms}, {"max", &Timings::max_ms}}};

/// In the order of `colony::Stuck`.
inline constexpr std::array<std::string_view, 6> stuck_names{
    "after", "missing_input", "no_worker", "unreachable", "would_trap", "queued"};

constexpr std::string_view name_of(colony::Stuck reason) {
    return stuck_names.at(static_cast<std::size_t>(reason));
}

std::string hash_text(const colony::Report& report);

}  // namespace throng::io
