// The report's fields by name, for its JSON form and for expectations.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string_view>
#include <utility>

#include "throng/io/report.hpp"

namespace throng::io {

inline constexpr std::array<std::pair<std::string_view, std::int64_t colony::Totals::*>, 7>
    total_fields{{
        {"workers", &colony::Totals::workers},
        {"jobs_open", &colony::Totals::jobs_open},
        {"jobs_done", &colony::Totals::jobs_done},
        {"units_hauled", &colony::Totals::units_hauled},
        {"tiles_walked", &colony::Totals::tiles_walked},
        {"path_searches", &colony::Totals::path_searches},
        {"faults", &colony::Totals::faults},
    }};

inline constexpr std::array<std::pair<std::string_view, double Timings::*>, 3> tick_ms_fields{
    {{"p50", &Timings::p50_ms}, {"p99", &Timings::p99_ms}, {"max", &Timings::max_ms}}};

/// In the order of `colony::Stuck`.
inline constexpr std::array<std::string_view, 7> stuck_names{
    "after", "missing_input", "no_worker", "unreachable", "would_trap", "queued", "no_support"};

constexpr std::string_view name_of(colony::Stuck reason) {
    return stuck_names.at(static_cast<std::size_t>(reason));
}

struct Cause {
    std::string_view name;
    std::string_view sentence;
};

/// In the order of `jobs::Reason`.
inline constexpr std::array<Cause, 19> causes{{
    {"taken", "is being done"},
    {"after", "waits for another job"},
    {"missing_input", "lacks an input"},
    {"no_station", "has no station"},
    {"no_worker", "no worker does its type"},
    {"no_skill", "no worker is skilled enough"},
    {"unreachable", "no worker can get there"},
    {"not_allowed", "is out of bounds, or vetoed"},
    {"too_few", "too few workers can come"},
    {"would_trap", "would wall in a worker or a job"},
    {"backed_off", "the way was blocked or too long"},
    {"station_busy", "its station is in use"},
    {"in_stock", "its product is not called for"},
    {"queued", "waits its turn"},
    {"in_danger", "lies in a danger"},
    {"inputs_kept", "its inputs are kept for another"},
    {"being_supplied", "its inputs are being brought"},
    {"would_be_undone", "another bill would undo it"},
    {"would_trap", "would wall in a worker or a job"},
}};

constexpr Cause cause_of(jobs::Reason reason) {
    return causes.at(static_cast<std::size_t>(reason));
}

/// The board knows only that a block without support is held.
inline Cause cause_of(const colony::Report::Waiting& job) {
    return job.reason == colony::Stuck::no_support ? Cause{name_of(job.reason), "lacks support"}
                                                   : cause_of(job.cause);
}

inline std::string hash_text(const colony::Report& report) {
    return fmt::format("{:016x}", report.hash);
}

}  // namespace throng::io
