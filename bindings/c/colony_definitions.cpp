// Kinds, needs, trees and scripts, from C's structs.
#include "colony.hpp"
#include "host_actions.hpp"
#include "throng/minds/script.hpp"

using namespace throng;
using namespace throng::c;

namespace {

bool is_set(std::uint8_t flag, const char* name) {
    if (flag > 1) refuse(std::string("'") + name + "' must be 0 or 1");
    return flag == 1;
}

/// Leaves the default of `member` for 0.
template <class T>
void set_unless_zero(T& member, T number) {
    if (number != 0) member = number;
}

/// As `set_unless_zero`, for a member that takes THRONG_ZERO.
template <class Member, class T>
void set_even_to_zero(Member& member, T number) {
    if (number != 0) member = number != THRONG_ZERO ? number : 0;
}

std::vector<std::string> names_from(const char* const* first, std::size_t count, const char* name) {
    return convert<std::string>(first, count, name,
                                [&](const char* text) { return &given(text, name); });
}

std::vector<colony::Amount> amounts_from(const throng_amount* first, std::size_t count,
                                         const char* name) {
    return convert<colony::Amount>(first, count, name, [](const throng_amount& amount) {
        return colony::Amount{&given(amount.name, "name"), amount.quantity};
    });
}

colony::Kind kind_from(const throng_kind_definition& x) {
    colony::Kind kind{.name = &given(x.name, "name"),
                      .tags = names_from(x.tags, x.tag_count, "tags"),
                      .fixed = is_set(x.is_fixed, "is_fixed"),
                      .spoils = x.spoils,
                      .spoils_into = text_or_empty(x.spoils_into),
                      .batch = x.batch,
                      .equipment = is_set(x.is_equipment, "is_equipment"),
                      .installs = text_or_empty(x.installs),
                      .holds = x.holds};
    set_unless_zero(kind.weight, x.weight);
    for (const auto& [type, percent] : amounts_from(x.bonuses, x.bonus_count, "bonuses")) {
        if (!std::in_range<std::int32_t>(percent)) refuse("'bonuses." + type + "' is out of range");
        kind.bonuses.push_back({type, static_cast<std::int32_t>(percent)});
    }
    return kind;
}

colony::Need need_from(const throng_need_definition& x) {
    colony::Need need{.name = &given(x.name, "name"),
                      .start = x.start,
                      .use = amounts_from(x.use, x.use_count, "use")};
    set_unless_zero(need.ticks, x.ticks);
    set_unless_zero(need.takes, x.takes);
    set_unless_zero(need.above, x.above);
    set_unless_zero(need.least, x.least);
    set_unless_zero(need.priority, x.priority);
    return need;
}

minds::Block block_from(const throng_block& x) {
    using minds::Block;
    const std::string name = &given(x.name, "name");
    const std::string condition = text_or_empty(x.condition);
    switch (x.type) {
        case THRONG_BLOCK_SEQUENCE:
            return {name, Block::Sequence{names_from(x.blocks, x.block_count, "blocks")}};
        case THRONG_BLOCK_BRANCH:
            return {name,
                    Block::Branch{condition, text_or_empty(x.body), text_or_empty(x.otherwise)}};
        case THRONG_BLOCK_LOOP:
            return {name, Block::Loop{text_or_empty(x.body), x.times, condition}};
        case THRONG_BLOCK_WAIT:
            return {name, x.ticks != 0 ? Block::Wait{x.ticks} : Block::Wait{}};
        case THRONG_BLOCK_CALL:
            return {name, Block::Call{
                              &given(x.function, "function"),
                              values_of(x.arguments, x.argument_count, "arguments"),
                              is_set(x.has_min, "has_min") ? std::optional(x.min) : std::nullopt,
                              is_set(x.has_max, "has_max") ? std::optional(x.max) : std::nullopt}};
        default:
            refuse("the 'type' of the block '" + name + "' must be a THRONG_BLOCK_ constant");
    }
}

decltype(colony::Step::what) activity_from(const throng_tree_step& x) {
    namespace steps = colony::steps;
    const auto timed = [&](auto step) {
        set_even_to_zero(step.ticks, x.ticks);
        return step;
    };
    switch (x.type) {
        case THRONG_DO_WORK:
            return steps::Work{};
        case THRONG_DO_IDLE:
            return steps::Idle{};
        case THRONG_DO_FLEE:
            return timed(steps::Flee{});
        case THRONG_DO_WAIT:
            return timed(steps::Wait{});
        case THRONG_DO_WANDER:
            return x.radius != 0 ? steps::Wander{x.radius} : steps::Wander{};
        case THRONG_DO_WALK_TO:
            return steps::WalkTo{from_c(x.at)};
        case THRONG_DO_USE:
            return timed(steps::Use{amounts_from(x.use, x.use_count, "use")});
        case THRONG_DO_HOST:
            return steps::Run{bindings::host_action(&given(x.action, "action"))};
        case THRONG_DO_SCRIPT:
            return steps::Run{program_of(given(x.script, "script"))};
        default:
            refuse("the 'type' of a step must be a THRONG_DO_ constant");
    }
}

colony::Step tree_step_from(const throng_tree_step& x) {
    // Since 0 is THRONG_DO_WORK, a step whose type was forgotten would pass for that.
    if ((x.action != nullptr && x.type != THRONG_DO_HOST) ||
        (x.script != nullptr && x.type != THRONG_DO_SCRIPT) ||
        (x.use_count != 0 && x.type != THRONG_DO_USE))
        refuse("a step has an 'action', a 'script' or a 'use' that its 'type' does not take");
    return {activity_from(x), amounts_from(x.only_if, x.only_if_count, "only_if"),
            text_or_empty(x.satisfies)};
}

/// Pointers can lead in a circle or share their children, so the limits are checked on the way.
colony::Node node_from(const throng_tree_node& x, int depth, int& nodes) {
    constexpr int deepest = 32;
    constexpr int most_nodes = 65534;
    if (depth > deepest) throw Denial{THRONG_LIMIT, "a tree is at most 32 deep"};
    if (++nodes > most_nodes) throw Denial{THRONG_LIMIT, "a tree has at most 65534 nodes"};
    colony::Node node{
        .name = text_or_empty(x.name != nullptr ? x.name : x.need),
        .priority = x.priority,
        .need = text_or_empty(x.need),
        .memory = text_or_empty(x.memory),
        .when = static_cast<colony::When>(x.when),
        .least = x.least,
        .cooldown = x.cooldown,
        .steps = convert<colony::Step>(x.steps, x.step_count, "steps", tree_step_from)};
    set_even_to_zero(node.retry, x.retry);
    set_even_to_zero(node.hysteresis, x.hysteresis);
    for (const throng_tree_node& child : array(x.children, x.child_count, "children"))
        node.children.push_back(node_from(child, depth + 1, nodes));
    return node;
}

colony::Node tree_from(const throng_tree_node& root) {
    int nodes = 0;
    return node_from(root, 0, nodes);
}

}  // namespace

std::vector<colony::ScriptValue> c::values_of(const throng_value* values, std::size_t count,
                                              const char* name) {
    return convert<colony::ScriptValue>(
        values, count, name, [](const throng_value& x) -> colony::ScriptValue {
            switch (x.type) {
                case THRONG_VALUE_NOTHING:
                    if (x.number != 0 || (x.text != nullptr && *x.text != '\0'))
                        refuse("a value with a number or a text needs a 'type'");
                    return {};
                case THRONG_VALUE_FLAG:
                    return x.number != 0;
                case THRONG_VALUE_NUMBER:
                    return x.number;
                case THRONG_VALUE_TEXT:
                    return std::string(&given(x.text, "text"));
                default:
                    refuse("the 'type' of a value must be a THRONG_VALUE_ constant");
            }
        });
}

std::shared_ptr<const minds::Program> c::program_of(const throng_script& script) {
    const std::string_view name = &given(script.name, "name");
    if (bindings::is_host_action(name))
        refuse("a script's name may not begin with 'host:', as those of host actions do");
    return check(minds::Script::create(
        name, {&given(script.start, "start"),
               convert<minds::Block>(script.blocks, script.block_count, "blocks", block_from)}));
}

throng_status throng_colony_define(throng_colony* colony, const throng_definitions* definitions) {
    return call<ColonyObject>(colony, [&](ColonyObject& self) {
        const throng_definitions own = options_of(definitions);
        check(self.colony.define(
            {convert<colony::Kind>(own.kinds, own.kind_count, "kinds", kind_from),
             convert<colony::Need>(own.needs, own.need_count, "needs", need_from),
             convert<colony::Node>(own.trees, own.tree_count, "trees", tree_from)}));
    });
}
