#include <fmt/compile.h>

#include <nlohmann/json.hpp>

#include "report_fields.hpp"
#include "tile_text.hpp"

namespace throng::io {

std::string hash_text(const colony::Report& report) {
    return fmt::format("{:016x}", report.hash);
}

std::string to_json(const colony::Report& report, const Timings& timings) {
    // The tables are sorted maps: an ordered one would take quadratic time to fill.
    using Table = nlohmann::json;
    Table items = Table::object();
    Table stored = Table::object();
    for (const auto& stock : report.stocks) {
        items[stock.kind] = stock.items;
        stored[stock.kind] = stock.stored;
    }
    Table done = Table::object();
    Table done_by = Table::object();
    for (const auto& job : report.done) {
        done[job.job] = job.tick;
        done_by[job.job] = job.worker;
    }
    Table stuck = Table::object();
    for (const auto& job : report.stuck) stuck[job.job] = name_of(job.reason);
    Table tick_ms;
    for (const auto& [name, member] : tick_ms_fields) tick_ms[name] = timings.*member;

    std::string json;
    const auto add = [&](std::string_view name, const Table& value) {
        json += fmt::format("{}\"{}\":{}", json.empty() ? '{' : ',', name,
                            value.dump(-1, ' ', false, Table::error_handler_t::replace));
    };
    add("tick", report.tick);
    add("hash", hash_text(report));
    for (const auto& [name, member] : total_fields) add(name, report.totals.*member);
    add("items", items);
    add("stored", stored);
    add("done", done);
    add("done_by", done_by);
    add("stuck", stuck);
    add("seconds", timings.seconds);
    add("tick_ms", tick_ms);
    return json + '}';
}

std::string to_json_lines(std::span<const colony::Event> events) {
    // Only numbers and fixed words, and millions of them, so they are formatted directly.
    constexpr std::array<std::string_view, 5> names{"join", "moved", "step", "tile", "done"};
    std::string lines;
    for (const auto& [tick, worker, at, kind, tile] : events) {
        lines += fmt::format(FMT_COMPILE(R"({{"tick":{},"event":"{}","at":[{},{},{}],)"), tick,
                             names.at(static_cast<std::size_t>(kind)), at.x, at.y, at.z);
        lines += kind == colony::EventKind::tile
                     ? fmt::format("\"tile\":\"{}\"}}\n", symbol_of(tile))
                     : fmt::format(FMT_COMPILE("\"worker\":{}}}\n"), worker);
    }
    return lines;
}

}  // namespace throng::io
