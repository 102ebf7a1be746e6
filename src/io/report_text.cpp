#include <fmt/format.h>

#include <algorithm>

#include "report_fields.hpp"

namespace throng::io {
namespace {

constexpr std::size_t most_rows = 20;

/// In the order of `colony::Stuck`.
constexpr std::array<std::string_view, 6> stuck_sentences{
    "waits for another job",           "lacks an input",
    "no worker does its type",         "no worker can get there",
    "would wall in a worker or a job", "waits its turn"};

std::string grouped(std::int64_t number) {
    return fmt::format("{}", fmt::group_digits(number));
}

/// A heading and its rows, of which only the first few are shown.
template <class Row, class Format>
std::string table(std::string_view heading, const std::vector<Row>& rows, Format format) {
    if (rows.empty()) return {};
    std::string text = fmt::format("\n{}\n", heading);
    for (std::size_t i = 0; i < std::min(rows.size(), most_rows); ++i) {
        text += fmt::format("  {}\n", format(rows[i]));
    }
    if (rows.size() > most_rows) {
        text += fmt::format("  and {} more\n", grouped(std::ssize(rows) - std::int64_t{most_rows}));
    }
    return text;
}

}  // namespace

std::string to_text(const colony::Report& report, const Timings& timings) {
    constexpr colony::Tick ticks_per_second = 60;
    const colony::Tick seconds = report.tick / ticks_per_second;
    std::string text =
        fmt::format("{} ticks ({}:{:02} of game time) took {:.2f} s\n", grouped(report.tick),
                    seconds / 60, seconds % 60, timings.seconds);
    text += fmt::format(
        "A tick took {:.2f} ms at the median, {:.2f} ms at the 99th percentile, {:.2f} ms at "
        "worst\n\n",
        timings.p50_ms, timings.p99_ms, timings.max_ms);
    for (const auto& [name, member] : total_fields) {
        std::string label(name);
        std::ranges::replace(label, '_', ' ');
        text += fmt::format("  {:<16}{:>14}\n", label, grouped(report.totals.*member));
    }
    text += table(fmt::format("{:<18}{:>14}{:>14}", "Items", "in all", "stored"), report.stocks,
                  [](const auto& stock) {
                      return fmt::format("{:<16}{:>14}{:>14}", stock.kind, grouped(stock.items),
                                         grouped(stock.stored));
                  });
    text += table("Named jobs done", report.done, [](const auto& done) {
        return fmt::format("{:<15} at tick {}, by {}", done.job, grouped(done.tick), done.worker);
    });
    text += table("Named jobs without a worker", report.stuck, [](const auto& stuck) {
        return fmt::format("{:<15} {}", stuck.job,
                           stuck_sentences.at(static_cast<std::size_t>(stuck.reason)));
    });
    return text + fmt::format("\nState hash {}\n", hash_text(report));
}

}  // namespace throng::io
