// Random trees over a world that changes with time, and the plain way to choose from them.
#pragma once

#include <algorithm>

#include "support/checks.hpp"
#include "throng/minds/tree.hpp"

namespace throng::minds {

/// Each answer is a hash of the mind, the node and the period that `now` lies in.
class RandomTree {
public:
    explicit RandomTree(std::uint64_t seed)
        : random_(seed), top_(pick(random_, 2, 40)), root(grow(0)) {}

    /// Evaluates every node. `rests(action)` bars one.
    template <class Rests>
    [[nodiscard]] Choice choose_plainly(Who who, NodeId running, Rests rests) const {
        Choice best;
        Choice held;
        Priority hold = 0;
        std::uint16_t next = 0;
        const auto visit = [&](const auto& self, const Node& node, Priority cap) -> void {
            const auto id = static_cast<NodeId>(next++);
            if (node.rate)
                cap = std::min(cap, std::clamp(node.rate(who).value, node.least, node.priority));
            if (node.priority != 0) cap = std::min(cap, node.priority);
            for (const Node& child : node.children) self(self, child, cap);
            const auto is_ready = [&](const Step& step) {
                return !step.ready || step.ready(who).value;
            };
            if (id == running) {
                held = {id, cap};
                hold = cap + node.hysteresis;
            } else if (!node.steps.empty() && cap > best.priority && !rests(id) &&
                       std::ranges::all_of(node.steps, is_ready)) {
                best = {id, cap};
            }
        };
        visit(visit, root, max_priority);
        return best.priority > hold ? best : held;
    }

    Tick now = 0;
    std::vector<NodeId> actions;
    std::vector<Node> bare_nodes;  ///< By id, without their children.

private:
    auto answer_of(std::uint32_t below) {
        return [this, below, salt = random_.next(), period = pick(random_, 1, 90)](Who who) {
            const auto value =
                static_cast<Priority>(detail::hash_of(salt, who, now / period) % below);
            return Rating(value, period - now % period);
        };
    }

    Node grow(int depth) {
        const std::size_t id = bare_nodes.size();
        const bool is_action = chance(random_, 5 + 25 * depth);
        Node node{.name = std::to_string(id),
                  .priority = is_action || chance(random_, 60) ? pick(random_, 1, top_) : 0};
        if (node.priority != 0 && chance(random_, 70)) node.rate = answer_of(top_ + 5);
        if (chance(random_, 20)) node.least = pick(random_, 0, node.priority);
        if (is_action) actions.push_back(static_cast<NodeId>(id));
        for (int i = is_action ? pick(random_, 1, 3) : 0; i > 0; --i) {
            node.hysteresis = pick(random_, 0, 3);
            node.retry = pick(random_, 0, 20);
            node.cooldown = pick(random_, 0, 5);
            node.steps.push_back({"step", static_cast<std::uint32_t>(node.steps.size())});
            if (chance(random_, 60)) continue;
            node.steps.back().ready = [answer = answer_of(3)](Who who) {
                const Rating rating = answer(who);
                return Readiness(rating.value != 0, rating.lasts);
            };
        }
        bare_nodes.push_back(node);
        for (int i = is_action ? 0 : pick(random_, 1, 5); i > 0; --i)
            node.children.push_back(grow(depth + 1));
        return node;
    }

    Random random_;
    int top_;

public:
    const Node root;
};

}  // namespace throng::minds
