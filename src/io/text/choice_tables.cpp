#include "choice_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "command_parts.hpp"
#include "command_tables.hpp"

namespace throng::io {
namespace {

colony::Bias read_bias(const Table& table) {
    colony::Bias bias;
    table.read("worker", bias.worker);
    table.read("type", bias.type);
    if (const auto area = table.find("area")) bias.area = read_rectangle(*area);
    table.read("level", bias.level);
    table.read("veto", bias.veto);
    table.read("penalty", bias.penalty);
    table.read("kind", bias.kind);
    if (const auto about = table.find("about")) {
        constexpr std::array<std::string_view, 3> words{"work", "items", "stockpiles"};
        bias.about = read_word<colony::Bias::About>(*about, words);
    }
    if (!table.find("veto") && !table.find("penalty")) {
        table.location().fail("[[biases]] needs 'veto' or 'penalty'");
    }
    return bias;
}

}  // namespace

void read_choice_options(const Table& table, ScenarioData& scenario) {
    colony::ColonyOptions& options = scenario.options;
    if (const auto ageing = table.find("ageing")) {
        options.ageing = ageing->integer(1, colony::max_tick);
    }
    if (const auto matching = table.find("matching")) {
        constexpr std::array<std::string_view, 2> words{"nearest_first", "least_walking"};
        options.matching = read_word<jobs::Matching>(*matching, words);
    }
    table.read("takeover", options.takeover);
    table.read("gather", options.gather);
    if (const auto ticks = table.find("back_off"))
        options.back_off = static_cast<std::int32_t>(ticks->integer(1, colony::max_quantity));
    if (const auto ticks = table.find("spread"))
        options.spread = static_cast<std::int32_t>(ticks->integer(0, colony::max_quantity));
    table.read("detour", options.detour);
    table.read("keep_for", options.keep_for);
    table.read("support", options.support);
    table.read("scaffolds", options.scaffolds);
    if (const auto ticks = table.find("scaffold_work"))
        options.scaffold_work = ticks->integer(0, colony::max_tick);
    table.read("skill_bonus", options.skill_bonus);
    table.read("collisions", options.collisions);
    table.read("squeeze", options.squeeze);
    if (const auto rules = table.find("rules_off")) {
        for (const Value& rule : rules->elements("a list of rules, such as [\"first_call\"]"))
            options.rules_off.add(read_word<jobs::Rule>(rule, jobs::rule_names));
    }

    const std::optional<Value> biases = table.find("biases");
    if (!biases) return;
    constexpr std::array<std::string_view, 8> keys{"about", "kind",  "worker", "type",
                                                   "area",  "level", "veto",   "penalty"};
    for (const Value& element : biases->elements("written [[biases]], in double brackets")) {
        const Table bias(element, "[[biases]]", keys);
        const std::string prefix = fmt::format("biases.{}.", options.biases.size());
        options.biases.push_back(read_bias(bias));
        scenario.origin.add(prefix, origin_of(bias));
    }
}

}  // namespace throng::io
