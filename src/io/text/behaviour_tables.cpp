#include "behaviour_tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "command_parts.hpp"
#include "command_tables.hpp"

namespace throng::io {
namespace {

namespace steps = colony::steps;

void read_need(const Value& value, ScenarioData& scenario) {
    constexpr std::array<std::string_view, 7> keys{"ticks",    "start", "above", "least",
                                                   "priority", "use",   "takes"};
    const Table table(value, fmt::format("[needs.{}]", value.key()), keys);
    std::vector<colony::Need>& needs = scenario.options.behaviour.needs;
    scenario.origin.add(fmt::format("needs.{}.", needs.size()), origin_of(table));
    colony::Need& need =
        needs.emplace_back(colony::Need{.name = value.key(), .use = read_amounts(table, "use")});
    table.read("ticks", need.ticks);
    table.read("start", need.start);
    table.read("above", need.above);
    table.read("priority", need.priority);
    need.least = std::min(need.least, need.priority);
    table.read("least", need.least);
    table.read("takes", need.takes);
}

void read_script_limits(const Value& value, ScenarioData& scenario) {
    constexpr std::array<std::string_view, 9> keys{"functions", "budget",  "budget_us",
                                                   "slice",     "overrun", "overrun_us",
                                                   "patience",  "journal", "thoughts"};
    constexpr std::int64_t a_minute = 60'000'000;
    const Table table(value, "[minds]", keys);
    scenario.origin.add("minds.", origin_of(table));
    colony::Behaviour& behaviour = scenario.options.behaviour;
    minds::ScriptLimits& limits = behaviour.scripts;
    if (const auto time = table.find("budget_us")) {
        limits.budget = {.time = std::chrono::microseconds(time->integer(1, a_minute))};
    }
    if (const auto time = table.find("overrun_us")) {
        limits.overrun.time = std::chrono::microseconds(time->integer(1, a_minute));
    }
    table.read("budget", limits.budget.work);
    table.read("slice", limits.slice);
    table.read("overrun", limits.overrun.work);
    table.read("patience", limits.patience);
    table.read("journal", limits.journal);
    if (const auto names = table.find("functions")) {
        for (const std::string& name : names->texts()) behaviour.functions.push_back({name});
    }
    if (const auto thoughts = table.find("thoughts")) {
        behaviour.thoughts = static_cast<std::uint32_t>(thoughts->integer(1, minds::max_minds));
    }
}

ScriptName read_script_name(const Value& value) {
    const std::filesystem::path file = path_from_utf8(value.file_name()).lexically_normal();
    return {.file = as_chars(file.generic_u8string()), .line = value.location().line};
}

class TreeReader {
public:
    explicit TreeReader(ScenarioData& scenario)
        : scenario_(scenario),
          prefix_(fmt::format("trees.{}.", scenario.options.behaviour.trees.size())) {}

    colony::Node read_root(const Value& value) {
        title_ = fmt::format("[[trees.{}]]", value.key());
        note(value);
        return {.name = value.key(), .children = read_nodes(value)};
    }

private:
    /// The colony names a node by its number.
    void note(const Value& node) {
        scenario_.origin.keys.emplace_back(prefix_ + std::to_string(nodes_++),
                                           node.location().line);
    }

    std::vector<colony::Node> read_nodes(const Value& value) {
        std::vector<colony::Node> nodes;
        for (const Value& element :
             value.elements("a list of nodes, such as " + title_ + " in double brackets")) {
            nodes.push_back(read_node(element));
        }
        return nodes;
    }

    colony::Node read_node(const Value& value) {
        constexpr std::array<std::string_view, 11> keys{
            "name",       "priority", "need",     "memory", "when",    "least",
            "hysteresis", "retry",    "cooldown", "steps",  "children"};
        constexpr std::array<std::string_view, 3> whens{"always", "in_danger", "has_mail"};
        const Table table(value, title_, keys);
        note(value);
        colony::Node node;
        table.read("need", node.need);
        node.name =
            node.need.empty() || table.find("name") ? table.require("name").text() : node.need;
        table.read("priority", node.priority);
        table.read("memory", node.memory);
        if (const auto when = table.find("when")) node.when = read_word<colony::When>(*when, whens);
        table.read("least", node.least);
        table.read("hysteresis", node.hysteresis);
        table.read("retry", node.retry);
        table.read("cooldown", node.cooldown);
        if (const auto list = table.find("steps")) {
            for (const Value& step : list->elements(R"(an array, like ["work", { wait = 60 }])")) {
                node.steps.push_back(step.node().is_string() ? read_short_step(step)
                                                             : read_step(step));
            }
        }
        if (const auto children = table.find("children")) node.children = read_nodes(*children);
        return node;
    }

    colony::Step read_short_step(const Value& value) {
        if (value.text().find('.') != std::string::npos) {
            scenario_.programs.push_back(read_script_name(value));
            return {steps::Run{}};
        }
        constexpr std::array<std::string_view, 4> words{"work", "idle", "flee", "wander"};
        const std::array<colony::Step, 4> plain{
            {{steps::Work{}}, {steps::Idle{}}, {steps::Flee{}}, {steps::Wander{}}}};
        return plain.at(index_of_word(value, words));
    }

    colony::Step read_step(const Value& value) {
        constexpr std::array<std::string_view, 12> keys{
            "work", "idle",   "flee",  "wait",     "wander",  "walk_to",
            "use",  "script", "ticks", "function", "only_if", "satisfies"};
        const std::span<const std::string_view> verbs = std::span(keys).first(8);
        const Table table(value, "a step", keys);
        const auto is_given = [&](std::string_view key) { return table.find(key).has_value(); };
        if (std::ranges::count_if(verbs, is_given) != 1) {
            table.location().fail(
                fmt::format("a step needs exactly one of {}", fmt::join(verbs, ", ")));
        }
        const Value verb = table.require(*std::ranges::find_if(verbs, is_given));
        for (const auto& [key, owner] : {std::pair{"ticks", "use"}, {"function", "script"}}) {
            if (!is_given(key) || verb.key() == owner) continue;
            table.location().fail(fmt::format("'{}' goes only with '{}'", key, owner));
        }
        colony::Step step = read_verb(table, verb);
        step.only_if = read_amounts(table, "only_if");
        table.read("satisfies", step.satisfies);
        return step;
    }

    colony::Step read_verb(const Table& table, const Value& verb) {
        if (verb.key() == "flee") return {steps::Flee{verb.integer()}};
        if (verb.key() == "wait") return {steps::Wait{verb.integer()}};
        if (verb.key() == "wander") return {steps::Wander{verb.integer32()}};
        if (verb.key() == "walk_to") return {steps::WalkTo{read_position(verb)}};
        if (verb.key() == "use") {
            steps::Use use{read_amounts(table, "use")};
            table.read("ticks", use.ticks);
            return {use};
        }
        if (verb.key() == "script") {
            table.read("function",
                       scenario_.programs.emplace_back(read_script_name(verb)).function);
            return {steps::Run{}};
        }
        if (!verb.flag()) verb.location().fail(fmt::format("'{}' can only be true", verb.key()));
        return verb.key() == "work" ? colony::Step{steps::Work{}} : colony::Step{steps::Idle{}};
    }

    ScenarioData& scenario_;
    std::string prefix_;
    std::string title_;
    std::size_t nodes_ = 0;
};

}  // namespace

void read_behaviour(const Table& table, ScenarioData& scenario) {
    if (const auto needs = table.find("needs")) {
        for (const Value& need : needs->members("written [needs.NAME]")) read_need(need, scenario);
    }
    if (const auto trees = table.find("trees")) {
        for (const Value& tree : trees->members("written [[trees.NAME]]")) {
            colony::Node root = TreeReader(scenario).read_root(tree);
            scenario.options.behaviour.trees.push_back(std::move(root));
        }
    }
    if (const auto scripts = table.find("scripts")) {
        for (const Value& name : scripts->elements(R"(an array of files, like ["common.lua"])")) {
            scenario.modules.push_back(read_script_name(name));
        }
    }
    if (const auto limits = table.find("minds")) read_script_limits(*limits, scenario);
}

}  // namespace throng::io
