#include "save/rules_save.hpp"

#include "save/fields.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace steps {

static void fields(auto& /*archive*/, Work& /*work*/) {}
static void fields(auto& /*archive*/, Idle& /*idle*/) {}
static void fields(auto& archive, Flee& x) {
    archive(x.ticks);
}
static void fields(auto& archive, Wait& x) {
    archive(x.ticks);
}
static void fields(auto& archive, Wander& x) {
    archive(x.radius);
}
static void fields(auto& archive, WalkTo& x) {
    archive(x.at);
}
static void fields(auto& archive, Use& x) {
    archive(x.needs, x.ticks);
}
static void fields(auto& /*archive*/, Run& /*run*/) {}

}  // namespace steps

static void fields(auto& archive, Step& x) {
    archive(x.what, x.only_if, x.satisfies);
}
static void fields(auto& archive, Node& x) {
    archive(x.name, x.priority, x.need, x.memory, x.when, x.least, x.hysteresis, x.retry,
            x.cooldown, x.steps, x.children);
}

namespace {

void rule_fields(auto& archive, auto& rules) {
    auto& scripts = rules.behaviour.scripts;
    archive(rules.kinds, rules.seed, rules.ageing, rules.matching, rules.takeover, rules.gather,
            rules.back_off, rules.detour, rules.biases, rules.limits, rules.behaviour.needs,
            rules.behaviour.trees, rules.behaviour.thoughts, scripts.budget.work, scripts.slice,
            scripts.overrun.work, scripts.patience, scripts.journal);
}

void item_rule_fields(auto& archive, auto& rules) {
    for (auto& kind : rules.kinds) item_fields(archive, kind);
    for (auto& bias : rules.biases) archive(bias.about, bias.kind);
    archive(rules.filters, rules.doors);
}

/// A function that the game answers later is only a name, so the host need not give it again.
void add_deferred(std::span<const std::string> names, std::vector<minds::Function>& functions) {
    const std::vector<minds::Function> given = functions;
    for (const std::string& name : names) {
        if (std::ranges::count(given, name, &minds::Function::name) == 0)
            functions.push_back({name});
    }
}

/// After the trees, in their order: whether each node has a `rate`, and the names of its programs.
void save_code(detail::Writer& out, const Node& node) {
    out(bool{node.rate});
    for (const Step& step : node.steps) {
        if (const auto* run = std::get_if<steps::Run>(&step.what))
            out(run->program ? run->program->name() : std::string_view());
    }
    for (const Node& child : node.children) save_code(out, child);
}

Result<> load_code(detail::Reader& in, Node& node, const LoadOptions& host) {
    const bool is_rated = in.get<bool>();
    if (is_rated && host.rates) node.rate = host.rates(node.name);
    if (is_rated && !node.rate) {
        return Error{ErrorCode::not_found,
                     "the save needs the 'rate' of the node " + detail::in_quotes(node.name),
                     "rates"};
    }
    for (Step& step : node.steps) {
        auto* run = std::get_if<steps::Run>(&step.what);
        if (run == nullptr) continue;
        const std::string_view name = in.take_text();
        if (host.programs) run->program = host.programs(name);
        if (run->program) continue;
        return Error{ErrorCode::not_found, "the save needs the program " + detail::in_quotes(name),
                     "programs"};
    }
    for (Node& child : node.children) THRONG_TRY(load_code(in, child, host));
    return {};
}

void definition_fields(auto& archive, auto& definitions) {
    archive(definitions.kinds, definitions.needs, definitions.trees);
    for (auto& kind : definitions.kinds) item_fields(archive, kind);
}

void save_definitions(detail::Writer& out, const Definitions& definitions) {
    definition_fields(out, definitions);
    for (const Node& tree : definitions.trees) save_code(out, tree);
}

Result<> load_definitions(detail::Reader& in, Definitions& definitions, const LoadOptions& host) {
    definition_fields(in, definitions);
    if (!in.ok()) return in.close();
    for (Node& tree : definitions.trees) THRONG_TRY(load_code(in, tree, host));
    return {};
}

constexpr std::uint32_t definitions_format = 1;

}  // namespace

std::string pack_definitions(const Definitions& definitions) {
    detail::Writer out("definitions", definitions_format, std::pmr::new_delete_resource());
    save_definitions(out, definitions);
    return out.seal();
}

Result<Definitions> unpack_definitions(std::string_view packed, const LoadOptions& options) {
    detail::Reader in(packed);
    THRONG_TRY(in.open("definitions", definitions_format));
    Definitions definitions;
    THRONG_TRY(load_definitions(in, definitions, options));
    THRONG_TRY(in.close());
    return definitions;
}

void save_later_definitions(detail::Writer& out, std::span<const Definitions> all) {
    out(all.size());
    for (const Definitions& definitions : all) save_definitions(out, definitions);
}

Result<std::vector<Definitions>> load_later_definitions(detail::Reader& in,
                                                        const LoadOptions& host) {
    std::vector<Definitions> all;
    for (std::size_t left = in.version() >= 3 ? in.count() : 0; in.more(left);)
        THRONG_TRY(load_definitions(in, all.emplace_back(), host));
    return all;
}

void save_rules(detail::Writer& out, const ColonyOptions& rules) {
    const minds::ScriptLimits& scripts = rules.behaviour.scripts;
    rule_fields(out, rules);
    out(rules.spread, rules.rules_off.bits, rules.keep_for, rules.skill_bonus);
    out(rules.support, rules.scaffolds, rules.scaffold_work, rules.collisions, rules.squeeze);
    item_rule_fields(out, rules);
    std::vector<std::string> deferred;
    for (const minds::Function& function : rules.behaviour.functions) {
        if (!function.answer) deferred.push_back(function.name);
    }
    out(deferred);
    out(std::int64_t{scripts.budget.time.count()}, std::int64_t{scripts.overrun.time.count()},
        rules.judge != nullptr);
    for (const Node& tree : rules.behaviour.trees) save_code(out, tree);
}

Result<ColonyOptions> load_rules(detail::Reader& in, const LoadOptions& host) {
    ColonyOptions options{.judge = host.judge,
                          .behaviour = {.functions = host.functions},
                          .step_events = host.step_events,
                          .publish = host.publish,
                          .executor = host.executor,
                          .memory = host.memory,
                          .events = host.events};
    rule_fields(in, options);
    in(options.spread);
    if (in.version() >= 3) {
        in(options.rules_off.bits, options.keep_for, options.skill_bonus);
        in(options.support, options.scaffolds, options.scaffold_work, options.collisions,
           options.squeeze);
        item_rule_fields(in, options);
        add_deferred(in.get<std::vector<std::string>>(), options.behaviour.functions);
    } else if (options.takeover == 0) {
        options.takeover = ColonyOptions{}.takeover;  // In format 2 that is what an unset key was.
    }
    options.behaviour.scripts.budget.time = std::chrono::nanoseconds(in.get<std::int64_t>());
    options.behaviour.scripts.overrun.time = std::chrono::nanoseconds(in.get<std::int64_t>());
    if (in.get<bool>() && host.judge == nullptr) {
        return detail::invalid("judge", "the save was made with a judge, and needs one");
    }
    if (!in.ok()) return in.close().error();
    for (Node& tree : options.behaviour.trees) THRONG_TRY(load_code(in, tree, host));
    return options;
}

}  // namespace throng::colony
