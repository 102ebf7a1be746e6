#include "throng/minds/tree.hpp"

#include "throng/core/detail/messages.hpp"
#include "tree_search.hpp"

namespace throng::minds {
namespace {

constexpr std::size_t most_steps = 255;

Result<> check_node(const Node& node) {
    using detail::check_range;
    const bool is_action = !node.steps.empty();
    if (is_action != node.children.empty()) {
        return detail::invalid(
            {}, is_action ? "it has both steps and children" : "it needs either steps or children");
    }
    THRONG_TRY(
        check_range("priority", node.priority, is_action || node.rate ? 1 : 0, max_priority));
    THRONG_TRY(check_range("least", node.least, 0, node.priority));
    THRONG_TRY(check_range("hysteresis", node.hysteresis, 0, max_priority));
    THRONG_TRY(check_range("retry", node.retry, 0, forever));
    THRONG_TRY(check_range("cooldown", node.cooldown, 0, forever));
    if (node.steps.size() <= most_steps) return {};
    return Error{ErrorCode::limit,
                 "an action has at most " + std::to_string(most_steps) + " steps"};
}

class TreeBuilder {
public:
    explicit TreeBuilder(TreeData& tree) : tree_(tree) {}

    Result<> build(const Node& root) {
        THRONG_TRY(add(root, 0, max_priority, 0));
        lay_out(0, no_candidate);
        return {};
    }

private:
    [[nodiscard]] Result<> check_room(std::int32_t depth) const {
        if (depth >= deepest_node) return Error{ErrorCode::limit, "a tree is at most 40 deep"};
        if (tree_.nodes.size() < no_index - 1 && rows_.size() <= max_computed_branches + 1)
            return {};
        return Error{ErrorCode::limit,
                     "a tree has at most 65534 nodes, and 1024 branches that are computed"};
    }

    Result<> add(const Node& node, std::int32_t depth, Priority cap, std::size_t row) {
        const std::size_t index = tree_.nodes.size();
        for (const Result<>& valid : {check_room(depth), check_node(node)}) {
            if (valid) continue;
            return Error{
                valid.error().code,
                "in the node " + detail::in_quotes(node.name) + ", " + valid.error().message,
                std::to_string(index)};
        }
        if (node.priority != 0) cap = std::min(cap, node.priority);
        const bool is_action = node.children.empty();
        tree_.nodes.push_back({.name = node.name,
                               .depth = depth,
                               .bound = is_action ? cap : 0,
                               .hysteresis = node.hysteresis,
                               .retry = node.retry,
                               .cooldown = node.cooldown,
                               .steps = node.steps});
        const bool is_computed_branch = !is_action && node.rate;
        const std::size_t inner_row = is_computed_branch ? rows_.size() : row;
        if (is_computed_branch) rows_.emplace_back();
        for (const Node& child : node.children) {
            const std::size_t child_index = tree_.nodes.size();
            THRONG_TRY(add(child, depth + 1, cap, inner_row));
            tree_.nodes[index].bound =
                std::max(tree_.nodes[index].bound, tree_.nodes[child_index].bound);
        }
        tree_.nodes[index].end = static_cast<std::uint16_t>(tree_.nodes.size());
        if (!is_action && !is_computed_branch) return {};
        const auto has_prerequisite = [](const Step& step) { return bool{step.ready}; };
        rows_[row].push_back(
            {.bound = tree_.nodes[index].bound,
             .least = node.least,
             .first = is_computed_branch ? static_cast<std::uint32_t>(inner_row) : no_candidate,
             .node = static_cast<NodeId>(index),
             .size = static_cast<std::uint16_t>(tree_.nodes.size() - index),
             .depth = static_cast<std::uint8_t>(depth),
             .is_action = is_action,
             .has_prerequisites = std::ranges::any_of(node.steps, has_prerequisite),
             .rate = node.rate});
        return {};
    }

    /// Until then, a computed branch's `first` is the number of its row. Gives where the row
    /// starts.
    std::uint32_t lay_out(std::size_t row, std::uint32_t branch) {
        std::pmr::vector<Candidate>& candidates = tree_.candidates;
        const auto first = static_cast<std::uint32_t>(candidates.size());
        std::ranges::sort(rows_[row], {}, [](const Candidate& candidate) {
            return std::tuple(!candidate.is_action, -candidate.bound, candidate.node);
        });
        const auto actions =
            static_cast<std::uint32_t>(std::ranges::count(rows_[row], true, &Candidate::is_action));
        std::ranges::move(rows_[row], std::back_inserter(candidates));
        candidates.emplace_back();
        for (std::uint32_t i = first; candidates[i].bound != 0; ++i) {
            candidates[i].branch = branch;
            candidates[i].row_branches = first + actions;
            tree_.nodes[static_cast<std::size_t>(candidates[i].node)].candidate = i;
            if (candidates[i].first == no_candidate) continue;
            const std::uint32_t inner = lay_out(candidates[i].first, i);
            candidates[i].first = inner;
        }
        return first;
    }

    TreeData& tree_;
    std::vector<std::vector<Candidate>> rows_{1};
};

struct NullObserver {
    void rated(NodeId /*node*/, Priority /*priority*/) {}
    void rests(NodeId /*node*/, Tick /*ticks*/) {}
    void step_not_ready(NodeId /*node*/, const Step& /*step*/) {}
};

}  // namespace

Choice choose_action(const TreeData& tree, Who who, NodeId running, const RestTimeLookup* rests) {
    NullObserver observer;
    return TreeSearch(tree, who, rests, observer).run(running);
}

Result<Tree> Tree::create(const Node& root, std::pmr::memory_resource* memory) {
    memory = detail::or_default(memory);
    auto tree = std::allocate_shared<TreeData>(std::pmr::polymorphic_allocator<>(memory), memory);
    THRONG_TRY(TreeBuilder(*tree).build(root));
    return Tree(std::move(tree));
}

Choice Tree::choose(Who who, NodeId running) const {
    return choose_action(*data_, who, running, nullptr);
}

std::vector<Verdict> Tree::explain(Who who, NodeId running) const {
    return explain_choice(*data_, who, running, most_steps, nullptr);
}

std::string_view Tree::name(NodeId node) const {
    if (static_cast<std::size_t>(node) >= data_->nodes.size()) return {};
    return (*data_)[node].name;
}

}  // namespace throng::minds
