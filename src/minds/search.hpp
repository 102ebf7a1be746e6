// Best-first branch and bound over a tree.
#pragma once

#include <algorithm>
#include <array>

#include "tree_data.hpp"

namespace throng::minds {

/// Opens next the gate under which the highest priority could be, and stops when that cannot win.
/// A gate's actions are taken in one run: deciding anew after each costs more than a cheap rating.
/// `Watcher` hears of all that is evaluated, so that an explanation is of the very search that
/// chooses.
template <class Watcher>
class TreeSearch {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the arrays are filled as needed.
    TreeSearch(const TreeData& tree, Who who, const Rests* rests, Watcher& watcher)
        : tree_(tree), options_(tree.options.data()), who_(who), rests_(rests), watcher_(watcher) {}

    Choice run(NodeId running) {
        Choice choice;
        Score best = 0;
        if (running != NodeId::none) best = hold(running, choice);
        const Score held = best;
        for (Front front = front_of(0, max_priority, max_priority); hope_of(front) > best >> 16U;) {
            const Option* option = options_ + (front & field);
            const auto cap = static_cast<Priority>(front >> 20U & field);
            const Option* gates = options_ + option->row_gates;
            for (; option < gates && std::min(option->bound, cap) > best >> 16U; ++option) {
                best = try_action(*option, cap, best);
            }
            gates = std::max(gates, option);
            if (std::max<Front>(hope_of(runner_up_), std::min(gates->bound, cap)) <= best >> 16U)
                break;
            front = try_gates(gates, cap, best);
        }
        if (best != held)
            choice = {static_cast<NodeId>(~best & 0xffff),
                      static_cast<Priority>((best >> 16U) + 1)};
        choice.lasts = lasts_;
        return choice;
    }

private:
    /// Orders by priority, and then by place in the tree. A rival can win only if its priority is
    /// above `score >> 16`.
    using Score = std::int64_t;
    static Score score_of(Priority priority, NodeId node) {
        return (Score{priority} << 16U) - static_cast<Score>(node) - 1;
    }

    /// What is left of a row: the most that it can have, the priority of its gate, and where it
    /// starts. In one number, so that finding the best takes no branch.
    using Front = std::int64_t;
    static constexpr Front field = 0xfffff;
    static Front front_of(std::int64_t next, Priority cap, Priority hope) {
        return Front{hope} << 40U | Front{cap} << 20U | next;
    }
    static Front hope_of(Front front) { return front >> 40U; }

    Score hold(NodeId running, Choice& choice) {
        if (static_cast<std::size_t>(running) >= tree_.nodes.size() ||
            tree_[running].steps.empty()) {
            detail::misuse("the running node is not an action of this tree");
        }
        choice = {running, rate_with_gates(options_[tree_[running].option])};
        running_ = static_cast<unsigned>(running);
        return Score{choice.priority + tree_[running].hysteresis} << 16U;
    }

    Priority rate_with_gates(const Option& option) {
        Priority cap = option.bound;
        if (option.gate != no_option) cap = std::min(cap, rate_with_gates(options_[option.gate]));
        return held_[option.depth] = rate(option, cap);
    }

    Score try_action(const Option& action, Priority cap, Score best) {
        cap = std::min(cap, action.bound);
        if (score_of(cap, action.node) <= best || static_cast<unsigned>(action.node) == running_)
            return best;
        if (rests_ != nullptr && is_resting(action)) return best;
        const Score score = score_of(rate(action, cap), action.node);
        if (action.has_prerequisites && (score <= best || !is_ready(action))) return best;
        return std::max(best, score);
    }

    /// Rates gates for as long as the next could be the best front, and takes that off the list.
    Front try_gates(const Option* gate, Priority cap, Score best) {
        Front top = 0;
        Front second = 0;
        std::size_t count = 0;
        const auto add = [&](Front front) {
            const Front both = front + top;
            top = std::max(front, top);
            const Front lesser = both - top;  // With `min` beside `max`, g++ makes a branch.
            second = std::max(second, lesser);
            fronts_[count] = lesser;
            count += std::size_t{hope_of(lesser) > best >> 16U};
        };
        for (std::size_t i = 0; i < front_count_; ++i) add(fronts_[i]);
        for (; std::min(gate->bound, cap) >= std::max((best >> 16U) + 1, hope_of(top)); ++gate) {
            const bool is_held = running_ - static_cast<unsigned>(gate->node) < gate->size;
            const Priority allowed =
                is_held ? held_[gate->depth] : rate(*gate, std::min(gate->bound, cap));
            add(front_of(gate->first, allowed, allowed));
        }
        add(front_of(gate - options_, cap, std::min(gate->bound, cap)));
        front_count_ = count;
        runner_up_ = second;
        return top;
    }

    Priority rate(const Option& option, Priority cap) {
        if (option.rate && option.least < cap) {
            cap = std::min(std::max(take(option.rate(who_)), option.least), cap);
        }
        watcher_.rated(option.node, cap);
        return cap;
    }

    bool is_resting(const Option& action) {
        const Tick left = (*rests_)(action.node);
        if (left <= 0) return false;
        watcher_.rests(action.node, left);
        return take(Readiness(true, left));
    }

    bool is_ready(const Option& action) {
        return std::ranges::all_of(tree_[action.node].steps, [&](const Step& step) {
            if (!step.ready || take(step.ready(who_))) return true;
            watcher_.lacks(action.node, step);
            return false;
        });
    }

    template <class T>
    T take(Lasting<T> answer) {
        lasts_ = std::min(lasts_, answer.lasts);
        return answer.value;
    }

    const TreeData& tree_;
    const Option* options_;
    Who who_;
    const Rests* rests_;
    Watcher& watcher_;
    unsigned running_ = no_index;
    Tick lasts_ = forever;
    std::size_t front_count_ = 0;
    Front runner_up_ = 0;                      ///< The best in `fronts_`.
    std::array<Priority, deepest_node> held_;  ///< Of the running action and its gates, by depth.
    std::array<Front, most_gates + 2> fronts_;
};

}  // namespace throng::minds
