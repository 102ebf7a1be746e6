#include <fmt/format.h>

#include <algorithm>

#include "text/report_fields.hpp"

namespace throng::io {
namespace {

constexpr std::size_t most_rows = 20;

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
    text += table(fmt::format("{:<18}{:>14}{:>14}", "Needs", "met", "unmet"), report.needs,
                  [](const auto& relief) {
                      return fmt::format("{:<16}{:>14}{:>14}", relief.need, grouped(relief.met),
                                         grouped(relief.unmet));
                  });
    text += table("Named jobs done", report.done, [](const auto& done) {
        return fmt::format("{:<15} at tick {}, by {}", done.job, grouped(done.tick), done.worker);
    });
    text += table("Named jobs without a worker", report.stuck, [](const auto& stuck) {
        return fmt::format("{:<15} {}", stuck.job, cause_of(stuck).sentence);
    });
    text += fmt::format("\nState hash {}\n", hash_text(report));
    return text + table("Why jobs have no worker", report.reasons, [](const auto& tally) {
               return fmt::format("{:<32}{:>12}", cause_of(tally.reason).sentence,
                                  grouped(tally.jobs));
           });
}

std::string to_text(std::span<const colony::Explanation> explanations) {
    std::string text;
    for (const colony::Explanation& said : explanations) {
        text += fmt::format("{}: {}\n", said.subject, said.sentence);
        for (const minds::Verdict& node : said.tree) {
            text +=
                fmt::format("{:<{}}{} {}\n", node.kind == minds::Verdict::Kind::running ? ">" : "",
                            2 * node.depth + 2, node.name, node.sentence);
        }
    }
    return text;
}

}  // namespace throng::io
