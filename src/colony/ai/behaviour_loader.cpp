#include "ai/behaviour_loader.hpp"
#include <numeric>
#include "ai/ratings.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::check_range;
using detail::in_quotes;
using detail::invalid;

Result<> check_need(const Catalog& catalog, const Need& need) {
    THRONG_TRY(check_range("ticks", need.ticks, 1, max_tick));
    THRONG_TRY(check_range("start", need.start, 0, full_need));
    THRONG_TRY(check_range("above", need.above, 1, full_need));
    THRONG_TRY(check_range("priority", need.priority, 1, minds::max_priority));
    THRONG_TRY(check_range("least", need.least, 1, need.priority));
    THRONG_TRY(check_range("takes", need.takes, 1, max_tick));
    return need.use.empty() ? Result<>() : check_needs(catalog, "use", need.use);
}

Node standard_node(const char* name, minds::Priority priority, When when, const Step& step) {
    return {.name = name, .priority = priority, .when = when, .steps = {step}};
}

}  // namespace

/// Checks nodes, and makes of them what `minds` runs.
class BehaviourLoader {
public:
    BehaviourLoader(BehaviourLibrary& library, const AiState& ai, const Senses& senses)
        : ai_(ai), library_(library), senses_(senses), earlier_needs_(library.needs_.size()) {}

    Result<> add_all(std::span<const Need> needs, std::span<const Node> trees) {
        const auto place = [](const char* list, std::size_t index,
                              const Result<>& valid) -> Result<> {
            if (valid) return {};
            const auto& [code, message, field] = valid.error();
            return Error{code, message, list + ("." + std::to_string(index)) + "." + field};
        };
        if (library_.standard_.empty()) add_standard_nodes();
        for (std::size_t i = 0; i < needs.size(); ++i)
            THRONG_TRY(place("needs", i, add_need(needs[i])));
        for (Slot tree = 0; !needs.empty() && tree < library_.trees_.size(); ++tree)
            THRONG_TRY(place("needs", needs.size() - 1, check_with_all_needs(tree)));
        for (std::size_t i = 0; i < trees.size(); ++i)
            THRONG_TRY(place("trees", i, add_tree(trees[i])));
        return {};
    }

private:
    using Branch = BehaviourLibrary::Branch;

    void add_standard_nodes() {
        for (const Node& node : {standard_node("flee", 100, When::in_danger, {steps::Flee{}}),
                                 standard_node("work", 20, When::always, {steps::Work{}}),
                                 standard_node("idle", 1, When::always, {steps::Idle{}})}) {
            add_branch(node, library_.standard_).value();
        }
    }

    Result<> add_need(const Need& need) {
        Names& names = library_.need_names_;
        if (need.name.empty()) return invalid("name", "a need must have a name");
        if (names.find(need.name) != no_slot)
            return invalid("name", "two needs are named " + in_quotes(need.name));
        if (names.size() == most_needs)
            return Error{ErrorCode::limit, "a colony has at most 32 needs"};
        THRONG_TRY(check_need(senses_.catalog, need));
        names.intern(need.name);
        library_.needs_.push_back(need);
        library_.reliefs_.push_back(step_count());
        hasher().add(std::string_view(need.name), need.ticks, need.start, need.above);
        return add_branch({.name = need.name, .need = need.name}, library_.need_branches_);
    }

    Result<> add_tree(const Node& root) {
        Names& names = library_.tree_names_;
        if (root.name.empty()) return invalid("0", "a tree must have a name");
        if (names.find(root.name) != no_slot)
            return invalid("0", "two trees are named " + in_quotes(root.name));
        THRONG_TRY(add_branch(root, library_.trees_));
        THRONG_TRY(minds::Tree::create(library_.trees_.back().node));
        return check_with_all_needs(names.intern(root.name));
    }

    /// Checks the largest tree that a worker can get with this one in it.
    [[nodiscard]] Result<> check_with_all_needs(Slot tree) const {
        std::vector<Slot> all_needs(library_.needs_.size());
        std::iota(all_needs.begin(), all_needs.end(), 0);
        const auto largest = minds::Tree::create(library_.compose(tree, all_needs).node);
        return largest ? Result<>() : Error{largest.error().code, largest.error().message, "0"};
    }

    Result<> add_branch(const Node& root, std::pmr::vector<Branch>& branches) {
        nodes_ = 0;
        needs_ = 0;
        in_danger_ = 0;
        minds::Node made;
        THRONG_TRY(convert(root, made, 0));
        branches.push_back({std::move(made), needs_, in_danger_});
        return {};
    }

    [[nodiscard]] std::function<bool(Slot)> condition_of(When when) const {
        if (when == When::has_mail)
            return [&ai = ai_](Slot worker) { return ai.of(worker).letters != 0; };
        // An order is worth the risk.
        return [&senses = senses_](Slot worker) {
            return senses.dangers.until(senses.walkers[worker].at) > senses.now &&
                   (senses.rules_off.has(jobs::Rule::avoid_danger) ||
                    !senses.board.is_forced(senses.workers.board_id(worker)));
        };
    }

    /// Notes what a node means for the steps under it, which are those from `first` on.
    void mark_steps(const Node& node, const minds::Node& made, Slot first) {
        const minds::Priority most = made.priority != 0 ? made.priority : minds::max_priority;
        if (node.when == When::in_danger) in_danger_ = std::max(in_danger_, most);
        Pool<ActionStep>& all = library_.action_steps_;
        for (Slot key = first; key < step_count(); ++key) {
            ActionStep& step = all[key];
            step.priority = step.priority != 0 ? std::min(step.priority, most) : most;
            step.is_rated = step.is_rated || bool{made.rate};
            if (node.when != When::has_mail || !step.is_last) continue;
            step.answers_mail = true;
            for (Slot other = step.first; other <= key; ++other)
                step.answers_mail = step.answers_mail && all[other].program() == nullptr;
        }
    }

    detail::Hasher& hasher() { return library_.definitions_; }
    [[nodiscard]] Slot step_count() const { return library_.action_steps_.extent(); }

    Result<> convert(const Node& node, minds::Node& made, int depth) {
        constexpr int deepest = 32;  // Below the root.
        const std::string number = std::to_string(nodes_++);
        const Slot first_step = step_count();
        if (depth > deepest) return Error{ErrorCode::limit, "a tree is at most 32 deep", number};
        if (const Result<> valid = convert_own(node, made); !valid) {
            return Error{valid.error().code,
                         "in the node " + in_quotes(node.name) + ", " + valid.error().message,
                         number};
        }
        for (const Node& child : node.children)
            THRONG_TRY(convert(child, made.children.emplace_back(), depth + 1));
        if (node.when != When::always)
            made.rate = rate_by_condition(ai_, condition_of(node.when), first_step, step_count());
        mark_steps(node, made, first_step);
        return {};
    }

    Result<> convert_own(const Node& node, minds::Node& made) {
        if (int{!node.need.empty()} + int{!node.memory.empty()} + int{node.when != When::always} +
                int{bool{node.rate}} >
            1) {
            return invalid({}, "only one of 'need', 'memory' and 'when' may give its priority");
        }
        THRONG_TRY(
            check_range("when", static_cast<int>(node.when), 0, static_cast<int>(When::has_mail)));
        if (!node.children.empty() && (node.hysteresis || node.cooldown != 0)) {
            return invalid(
                {}, "'hysteresis' and 'cooldown' are for a node with steps, not for a branch");
        }
        if (node.least != 0 && node.need.empty() && node.memory.empty() && !node.rate) {
            return invalid({}, "'least' is for a priority that 'need' or 'memory' gives");
        }
        constexpr minds::Priority against_dithering = 10;
        made = {.name = node.name,
                .priority = node.priority,
                .least = node.least,
                .hysteresis = node.hysteresis.value_or(node.need.empty() ? 0 : against_dithering),
                .retry = node.retry,
                .cooldown = node.cooldown};
        hasher().add(std::string_view(node.name), std::string_view(node.need),
                     std::string_view(node.memory), node.priority, node.when, bool{node.rate},
                     node.least, made.hysteresis, node.retry, node.cooldown, node.children.size());
        if (!node.memory.empty()) {
            THRONG_TRY(check_range("least", node.least, 0, node.priority));
            made.rate = rate_by_memory(ai_, node.memory, std::exchange(made.least, 0));
            library_.rated_keys_.intern(node.memory);
        }
        if (node.rate) made.rate = rate_by_game(senses_.workers, node.rate);
        if (!node.need.empty()) THRONG_TRY(follow_need(node, made));
        std::vector<Step> all = node.steps;
        const auto may_satisfy = [](const Step& step) {
            return !step.satisfies.empty() || std::holds_alternative<steps::Run>(step.what);
        };
        if (!all.empty() && std::ranges::none_of(all, may_satisfy))
            all.back().satisfies = node.need;
        return add_steps(all, made);
    }

    Result<> follow_need(const Node& node, minds::Node& made) {
        const Slot slot = library_.need_names_.find(node.need);
        if (slot == no_slot) return library_.need_names_.unknown({}, "need", node.need);
        const Need& need = library_.needs_[slot];
        needs_ |= 1U << slot;
        if (node.priority == 0) made.priority = need.priority;
        const minds::Priority least =
            node.least != 0 ? node.least : std::min(need.least, made.priority);
        THRONG_TRY(check_range("least", least, 0, made.priority));
        made.least = 0;
        made.rate = rate_by_need(ai_, senses_, slot, least, made.priority);
        hasher().add(least, made.priority);
        if (!node.steps.empty() || !node.children.empty()) return {};
        Step relief{steps::Wait{need.takes}, {}, need.name};
        if (!need.use.empty()) relief.what = steps::Use{need.use, need.takes};
        return add_steps({&relief, 1}, made);
    }

    Result<> add_steps(std::span<const Step> all, minds::Node& made) {
        const bool has_work = std::ranges::any_of(
            all, [](const Step& step) { return std::holds_alternative<steps::Work>(step.what); });
        const Slot first = step_count();
        for (const Step& step : all) {
            const Slot key = library_.action_steps_.acquire();
            ActionStep& action_step = library_.action_steps_[key];
            action_step.step = step;
            action_step.is_with_work = has_work;
            action_step.first = first;
            action_step.is_last = &step == &all.back();
            action_step.has_cooldown = made.cooldown != 0;
            hasher().add(step.what.index(), std::string_view(step.satisfies));
            const Result<std::string> name =
                std::visit([&](const auto& what) { return accept(what, key); }, step.what);
            if (!name) return name.error();
            if (!step.only_if.empty())
                THRONG_TRY(want("only_if", step.only_if, action_step.awaited));
            if (!step.satisfies.empty()) {
                action_step.satisfies = library_.need_names_.find(step.satisfies);
                if (action_step.satisfies == no_slot)
                    return library_.need_names_.unknown({}, "need", step.satisfies);
                // Workers who already have a need go on planning by the relief that it has.
                if (action_step.satisfies >= earlier_needs_ &&
                    library_.relief_of(action_step.satisfies).used.needs.empty() &&
                    !action_step.used.needs.empty())
                    library_.reliefs_[action_step.satisfies] = key;
            }
            made.steps.push_back(
                {*name, key, readiness_of(ai_, {senses_}, action_step, made.retry)});
        }
        return {};
    }

    Result<> want(const std::string& field, std::span<const Amount> amounts, ItemNeeds& wanted) {
        THRONG_TRY(check_needs(senses_.catalog, field, amounts));
        resolve_needs(senses_.catalog, {amounts}, wanted.kinds, wanted.needs);
        for (const auto& [kind, quantity] : amounts) hasher().add(std::string_view(kind), quantity);
        hasher().add(amounts.size());
        return {};
    }

    Result<std::string> with_number(const char* name, std::int64_t number, std::int64_t min,
                                    std::int64_t max) {
        THRONG_TRY(check_range(name, number, min, max));
        hasher().add(number);
        return std::string(name);
    }

    // Each gives the name of its step.
    static Result<std::string> accept(steps::Work /*work*/, Slot /*key*/) {
        return std::string("work");
    }
    static Result<std::string> accept(steps::Idle /*idle*/, Slot /*key*/) {
        return std::string("idle");
    }
    Result<std::string> accept(steps::Flee flee, Slot /*key*/) {
        return with_number("flee", flee.ticks, 0, max_tick);
    }
    Result<std::string> accept(steps::Wait wait, Slot /*key*/) {
        return with_number("wait", wait.ticks, 1, max_tick);
    }
    Result<std::string> accept(steps::Wander wander, Slot /*key*/) {
        return with_number("wander", wander.radius, 1, jobs::max_coordinate);
    }

    Result<std::string> accept(steps::WalkTo walk, Slot /*key*/) {
        THRONG_TRY(nav::check_position(senses_.grid.size(), walk.at));
        hasher().add(walk.at);
        return "walk to " + to_string(walk.at);
    }

    Result<std::string> accept(const steps::Use& use, Slot key) {
        THRONG_TRY(want("use", use.needs, library_.action_steps_[key].used));
        THRONG_TRY(with_number("ticks", use.ticks, 0, max_tick));
        std::string name = "use";
        for (const Amount& amount : use.needs) name += (name == "use" ? " " : ", ") + amount.kind;
        return name;
    }

    Result<std::string> accept(const steps::Run& run, Slot key) {
        if (!run.program) return invalid({}, "a step has no program to run");
        THRONG_TRY(run.program->check(ai_.functions));
        library_.action_steps_[key].version = run.program->version();
        library_.scripted_.push_back(key);
        hasher().add(run.program->name());
        return std::string(run.program->name());
    }

    const AiState& ai_;
    BehaviourLibrary& library_;
    const Senses& senses_;
    std::size_t earlier_needs_;
    // Of the tree that is being added.
    std::size_t nodes_ = 0;
    std::uint32_t needs_ = 0;
    minds::Priority in_danger_ = 0;
};

Result<> load_behaviour(BehaviourLibrary& library, const AiState& ai, const Senses& senses,
                        std::span<const Need> needs, std::span<const Node> trees) {
    return BehaviourLoader(library, ai, senses).add_all(needs, trees);
}

}  // namespace throng::colony
