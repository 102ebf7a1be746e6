#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "text/report_fields.hpp"

namespace throng::io {
namespace {

nlohmann::json as_table(const minds::Verdict& verdict) {
    constexpr std::array<std::string_view, 8> kinds{
        "running", "chosen", "opened", "outranked", "inapplicable", "unready", "resting", "pruned"};
    nlohmann::json table{{"name", verdict.name},
                         {"depth", verdict.depth},
                         {"verdict", kinds.at(static_cast<std::size_t>(verdict.kind))},
                         {"bound", verdict.bound},
                         {"sentence", verdict.sentence}};
    if (verdict.priority) table["priority"] = *verdict.priority;
    if (!verdict.step.empty()) table["step"] = verdict.step;
    return table;
}

nlohmann::json as_table(const colony::Explanation& said) {
    constexpr std::array<std::string_view, 4> abouts{"worker", "job", "items", "stockpile"};
    constexpr std::array<std::string_view, 8> states{
        "busy", "using", "not_asking", "asking", "no_footing", "blocked", "no_room", "no_work"};
    nlohmann::json table{{"about", abouts.at(static_cast<std::size_t>(said.about))},
                         {"subject", said.subject},
                         {"workers", said.workers},
                         {"quantity", said.quantity},
                         {"sentence", said.sentence}};
    if (said.at) table["at"] = {said.at->x, said.at->y, said.at->z};
    if (said.state) table["state"] = states.at(static_cast<std::size_t>(*said.state));
    if (said.reason) table["reason"] = cause_of(*said.reason).name;
    if (said.id != 0) table["id"] = said.id;
    if (said.user != 0) table["user"] = said.user;
    if (said.job_id != 0) table["job_id"] = said.job_id.value;
    if (said.blocked_by != 0) table["blocked_by"] = said.blocked_by.value;
    if (!said.job.empty()) table["job"] = said.job;
    if (!said.kind.empty()) table["kind"] = said.kind;
    for (const minds::Verdict& verdict : said.tree) table["tree"].push_back(as_table(verdict));
    return table;
}

}  // namespace

std::string to_json(const colony::Report& report, const Timings& timings,
                    std::span<const colony::Explanation> explanations) {
    // The tables are sorted maps: an ordered one would take quadratic time to fill.
    using Json = nlohmann::json;
    Json items = Json::object();
    Json stored = Json::object();
    for (const auto& stock : report.stocks) {
        items[stock.kind] = stock.items;
        stored[stock.kind] = stock.stored;
    }
    Json done = Json::object();
    Json done_by = Json::object();
    for (const auto& job : report.done) {
        done[job.job] = job.tick;
        done_by[job.job] = job.worker;
    }
    Json stuck = Json::object();
    Json why = Json::object();
    for (const auto& job : report.stuck) {
        stuck[job.job] = name_of(job.reason);
        why[job.job] = cause_of(job).name;
    }
    Json reasons = Json::object();
    for (const auto& [reason, count] : report.reasons) {
        reasons[std::string(cause_of(reason).name)] = count;
    }
    Json met = Json::object();
    Json unmet = Json::object();
    for (const auto& relief : report.needs) {
        met[relief.need] = relief.met;
        unmet[relief.need] = relief.unmet;
    }
    Json explained = Json::array();
    for (const colony::Explanation& said : explanations) explained.push_back(as_table(said));
    Json tick_ms;
    for (const auto& [name, member] : tick_ms_fields) tick_ms[name] = timings.*member;

    std::string json;
    const auto add = [&](std::string_view name, const Json& value) {
        json += fmt::format("{}\"{}\":{}", json.empty() ? '{' : ',', name,
                            value.dump(-1, ' ', false, Json::error_handler_t::replace));
    };
    add("tick", report.tick);
    add("hash", hash_text(report));
    for (const auto& [name, member] : total_fields) add(name, report.totals.*member);
    add("items", items);
    add("stored", stored);
    add("done", done);
    add("done_by", done_by);
    add("stuck", stuck);
    add("why", why);
    add("reasons", reasons);
    add("met", met);
    add("unmet", unmet);
    if (!explained.empty()) add("explain", explained);
    add("seconds", timings.seconds);
    add("tick_ms", tick_ms);
    return json + '}';
}

}  // namespace throng::io
