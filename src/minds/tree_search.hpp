// Chooses a mind's action from its priority tree, by best-first branch and bound.
#pragma once

#include <algorithm>
#include <array>

#include "tree_data.hpp"

namespace throng::minds {

/// Opens next the computed branch under which the highest priority could be, and stops when that
/// cannot win. A computed branch's actions are taken in one run: deciding anew after each costs
/// more than a cheap rating. `Observer` hears of all that is evaluated, so that an explanation is
/// of the very search that chooses.
template <class Observer>
class TreeSearch {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the arrays are filled as needed.
    TreeSearch(const TreeData& tree, Who who, const RestTimeLookup* rests, Observer& observer)
        : tree_(tree),
          candidates_(tree.candidates.data()),
          who_(who),
          rests_(rests),
          observer_(observer) {}

    Choice run(NodeId running) {
        Choice choice;
        Score best = 0;
        if (running != NodeId::none) best = rate_running(running, choice);
        const Score running_score = best;
        for (OpenRow row = pack_row(0, max_priority, max_priority); bound_of(row) > best >> 16U;) {
            const Candidate* candidate = candidates_ + (row & field_mask);
            const auto cap = static_cast<Priority>(row >> 20U & field_mask);
            const Candidate* branches = candidates_ + candidate->row_branches;
            for (; candidate < branches && std::min(candidate->bound, cap) > best >> 16U;
                 ++candidate) {
                best = try_action(*candidate, cap, best);
            }
            branches = std::max(branches, candidate);
            if (std::max<OpenRow>(bound_of(runner_up_), std::min(branches->bound, cap)) <= best >>
                16U)
                break;
            row = try_branches(branches, cap, best);
        }
        if (best != running_score)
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

    /// What is left of a row: the most that it can have, the priority of its computed branch, and
    /// where it starts. In one number, so that finding the best needs no jump.
    using OpenRow = std::int64_t;
    static constexpr OpenRow field_mask = 0xfffff;
    static OpenRow pack_row(std::int64_t next, Priority cap, Priority bound) {
        return OpenRow{bound} << 40U | OpenRow{cap} << 20U | next;
    }
    static OpenRow bound_of(OpenRow row) { return row >> 40U; }

    Score rate_running(NodeId running, Choice& choice) {
        if (static_cast<std::size_t>(running) >= tree_.nodes.size() ||
            tree_[running].steps.empty()) {
            detail::misuse("the running node is not an action of this tree");
        }
        choice = {running, rate_with_ancestors(candidates_[tree_[running].candidate])};
        running_ = static_cast<unsigned>(running);
        return Score{choice.priority + tree_[running].hysteresis} << 16U;
    }

    Priority rate_with_ancestors(const Candidate& candidate) {
        Priority cap = candidate.bound;
        if (candidate.branch != no_candidate)
            cap = std::min(cap, rate_with_ancestors(candidates_[candidate.branch]));
        return running_priorities_[candidate.depth] = rate(candidate, cap);
    }

    Score try_action(const Candidate& action, Priority cap, Score best) {
        cap = std::min(cap, action.bound);
        if (score_of(cap, action.node) <= best || static_cast<unsigned>(action.node) == running_)
            return best;
        if (rests_ != nullptr && is_resting(action)) return best;
        const Score score = score_of(rate(action, cap), action.node);
        if (action.has_prerequisites && (score <= best || !is_ready(action))) return best;
        return std::max(best, score);
    }

    /// Rates computed branches for as long as the next could be the best open row, and takes that
    /// off the list.
    OpenRow try_branches(const Candidate* branch, Priority cap, Score best) {
        OpenRow top = 0;
        OpenRow second = 0;
        std::size_t count = 0;
        const auto add = [&](OpenRow row) {
            const OpenRow both = row + top;
            top = std::max(row, top);
            const OpenRow lesser = both - top;  // With `min` beside `max`, g++ makes a jump.
            second = std::max(second, lesser);
            open_rows_[count] = lesser;
            count += std::size_t{bound_of(lesser) > best >> 16U};
        };
        for (std::size_t i = 0; i < open_row_count_; ++i) add(open_rows_[i]);
        for (; std::min(branch->bound, cap) >= std::max((best >> 16U) + 1, bound_of(top));
             ++branch) {
            const bool is_above_running =
                running_ - static_cast<unsigned>(branch->node) < branch->size;
            const Priority allowed = is_above_running ? running_priorities_[branch->depth]
                                                      : rate(*branch, std::min(branch->bound, cap));
            add(pack_row(branch->first, allowed, allowed));
        }
        add(pack_row(branch - candidates_, cap, std::min(branch->bound, cap)));
        open_row_count_ = count;
        runner_up_ = second;
        return top;
    }

    Priority rate(const Candidate& candidate, Priority cap) {
        if (candidate.rate && candidate.least < cap) {
            cap = std::min(std::max(take(candidate.rate(who_)), candidate.least), cap);
        }
        observer_.rated(candidate.node, cap);
        return cap;
    }

    bool is_resting(const Candidate& action) {
        const Tick left = (*rests_)(action.node);
        if (left <= 0) return false;
        observer_.rests(action.node, left);
        return take(Readiness(true, left));
    }

    bool is_ready(const Candidate& action) {
        return std::ranges::all_of(tree_[action.node].steps, [&](const Step& step) {
            if (!step.ready || take(step.ready(who_))) return true;
            observer_.step_not_ready(action.node, step);
            return false;
        });
    }

    template <class T>
    T take(Lasting<T> answer) {
        lasts_ = std::min(lasts_, answer.lasts);
        return answer.value;
    }

    const TreeData& tree_;
    const Candidate* candidates_;
    Who who_;
    const RestTimeLookup* rests_;
    Observer& observer_;
    unsigned running_ = no_index;
    Tick lasts_ = forever;
    std::size_t open_row_count_ = 0;
    OpenRow runner_up_ = 0;  ///< The best in `open_rows_`.
    /// Of the running action and the computed branches above it, by depth.
    std::array<Priority, deepest_node> running_priorities_;
    std::array<OpenRow, max_computed_branches + 2> open_rows_;
};

}  // namespace throng::minds
