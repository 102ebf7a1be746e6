// Explains a priority tree's choice, with a Verdict for each node.
#include "throng/core/detail/messages.hpp"
#include "tree_search.hpp"

namespace throng::minds {
namespace {

using Kind = Verdict::Kind;

class VerdictBuilder {
public:
    explicit VerdictBuilder(const TreeData& tree) : tree_(tree) {
        for (const NodeData& node : tree.nodes) {
            verdicts_.push_back({.name = node.name, .depth = node.depth, .bound = node.bound});
        }
    }

    void rated(NodeId node, Priority priority) {
        at(node).priority = priority;
        at(node).kind = priority == 0 ? Kind::inapplicable : Kind::outranked;
    }
    void rests(NodeId node, Tick ticks) {
        at(node).kind = Kind::resting;
        at(node).sentence = ticks >= forever
                                ? "took no time, and gives way until another action is over"
                                : "rests for " + std::to_string(ticks) + " more ticks";
    }
    void step_not_ready(NodeId node, const Step& step) {
        at(node).kind = Kind::unready;
        at(node).step = step.name;
    }

    std::vector<Verdict> finish(NodeId running, std::size_t step, Choice choice) && {
        best_ = choice.priority;
        if (choice.action != NodeId::none) at(choice.action).kind = Kind::chosen;
        if (running != NodeId::none) {
            at(running).kind = Kind::running;
            if (step < tree_[running].steps.size())
                at(running).step = tree_[running].steps[step].name;
            if (choice.action == running) best_ += tree_[running].hysteresis;
        }
        describe(0, nullptr);
        return std::move(verdicts_);
    }

private:
    Verdict& at(NodeId node) { return verdicts_[static_cast<std::size_t>(node)]; }

    /// `branch` is the computed branch above it that was rated lowest.
    void describe(std::size_t index, const Verdict* branch) {
        Verdict& verdict = verdicts_[index];
        const Verdict* inner = verdict.priority ? &verdict : branch;
        for (std::size_t child = index + 1; child < tree_.nodes[index].end;
             child = tree_.nodes[child].end) {
            describe(child, inner);
            if (verdicts_[child].kind != Kind::pruned && verdict.kind != Kind::inapplicable) {
                verdict.kind = Kind::opened;
            }
        }
        if (verdict.kind != Kind::resting) verdict.sentence = sentence(index, branch);
    }

    [[nodiscard]] std::string sentence(std::size_t index, const Verdict* branch) const {
        const Verdict& verdict = verdicts_[index];
        const std::string priority = std::to_string(verdict.priority.value_or(0));
        const Priority hysteresis = tree_.nodes[index].hysteresis;
        switch (verdict.kind) {
            case Kind::running:
                return "runs at " + priority +
                       (hysteresis != 0 ? " + " + std::to_string(hysteresis) : "") +
                       (verdict.step.empty() ? ""
                                             : ", on the step " + detail::in_quotes(verdict.step));
            case Kind::chosen:
                return "is next, at " + priority;
            case Kind::opened:
                return verdict.priority ? "allows up to " + priority : "is looked into";
            case Kind::outranked:
                return "has " + priority + ", which does not beat " + std::to_string(best_);
            case Kind::inapplicable:
                return "does not apply";
            case Kind::unready:
                return "has " + priority + ", but the step " + detail::in_quotes(verdict.step) +
                       " is not ready";
            case Kind::resting:
            case Kind::pruned:
                break;
        }
        return "is pruned: " + why_pruned(verdict, branch);
    }

    [[nodiscard]] std::string why_pruned(const Verdict& verdict, const Verdict* branch) const {
        const Priority cap = branch != nullptr ? branch->priority.value_or(0) : max_priority;
        if (cap == 0) return detail::in_quotes(branch->name) + " does not apply";
        const std::string most =
            cap < verdict.bound ? detail::in_quotes(branch->name) + " allows " + std::to_string(cap)
                                : "its bound is " + std::to_string(verdict.bound);
        return most + ", which cannot beat " + std::to_string(best_);
    }

    const TreeData& tree_;
    std::vector<Verdict> verdicts_;
    Priority best_ = 0;
};

}  // namespace

std::vector<Verdict> explain_choice(const TreeData& tree, Who who, NodeId running, std::size_t step,
                                    const RestTimeLookup* rests) {
    VerdictBuilder builder(tree);
    const Choice choice = TreeSearch(tree, who, rests, builder).run(running);
    return std::move(builder).finish(running, step, choice);
}

}  // namespace throng::minds
