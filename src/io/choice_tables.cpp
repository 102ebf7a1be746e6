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
    if (!table.find("veto") && !table.find("penalty")) {
        table.location().fail("[[biases]] needs 'veto' or 'penalty'");
    }
    return bias;
}

}  // namespace

colony::Retrain read_training(const Table& table) {
    colony::Retrain training;
    std::uint16_t rank = 0;
    for (const Value& entry :
         table.require("does").elements(R"(an array of names, like ["mine"])")) {
        for (std::string& type :
             entry.node().is_array() ? entry.texts() : std::vector{entry.text()}) {
            training.does.push_back(std::move(type));
            training.ranks.push_back(rank);
        }
        ++rank;
    }
    if (const auto skills = table.find("skills")) {
        for (const Value& skill : skills->members("a table of levels, like { smith = 5 }")) {
            training.skills.push_back({skill.key(), skill.byte(0)});
        }
    }
    table.read("zone", training.zone);
    table.read("range", training.range);
    return training;
}

colony::Command read_zone(const Table& table, const Movement& /*movement*/) {
    colony::Zone zone{table.require("name").text()};
    const std::string_view form = "an array of areas, like [[0, 0, 8, 8]]";
    for (const Value& area : table.require("areas").elements(form)) {
        if (!area.node().is_array()) area.reject(form);
        zone.areas.push_back(read_rectangle(area));
    }
    table.read("level", zone.level);
    return zone;
}

colony::Command read_preference(const Table& table, const Movement& /*movement*/) {
    constexpr std::array<std::string_view, 3> words{"nearest", "furthest", "shortest_trip"};
    colony::Preference preference{table.require("type").text()};
    if (const auto prefer = table.find("prefer")) {
        preference.prefer = read_word<jobs::Prefer>(*prefer, words);
    }
    if (const auto centre = table.find("centre")) preference.centre = read_position(*centre);
    return preference;
}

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

    const std::optional<Value> biases = table.find("biases");
    if (!biases) return;
    constexpr std::array<std::string_view, 6> keys{"worker", "type", "area",
                                                   "level",  "veto", "penalty"};
    for (const Value& element : biases->elements("written [[biases]], in double brackets")) {
        const Table bias(element, "[[biases]]", keys);
        const std::string prefix = fmt::format("biases.{}.", options.biases.size());
        options.biases.push_back(read_bias(bias));
        scenario.origin.add(prefix, origin_of(bias));
    }
}

}  // namespace throng::io
