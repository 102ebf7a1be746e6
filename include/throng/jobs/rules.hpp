// The rules that make workers sensible. All are on, and docs/sensible-workers.md explains each.
//
//     jobs::Board board({.rules_off = {jobs::Rule::first_call, jobs::Rule::change_plans}});
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "throng/core/position.hpp"

namespace throng::jobs {

enum class Rule : std::uint8_t {
    avoid_danger,         ///< Jobs, items and sites in a danger are left, and paths go round it.
    first_call,           ///< Inputs are kept for a job of higher priority while they arrive.
    needs_before_hauls,   ///< A reservation takes units from a haul.
    leave_inputs,         ///< Porters leave what a job close by is about to use.
    full_loads,           ///< One load of inputs serves several neighbouring jobs.
    supply_jobs,          ///< Idle porters bring a job its inputs from afar.
    top_up_by_load,       ///< A site that was full is refilled from another only by the load.
    change_plans,         ///< A walker turns to an urgent job, a nearer input or a new short cut.
    spare_specialists,    ///< A worker leaves a job to another, to do one that the other cannot.
    leave_waiting_teams,  ///< A worker that waits for a busy partner does other work meanwhile.
    fetch_far_goods,      ///< Loose goods that porters keep passing over get their turn.
    bills_count_reach,    ///< A bill counts only the products that its workers can reach.
    bills_answer_needs,   ///< A bill makes what a worker wants and cannot find.
    bills_never_undo,     ///< A bill rests if another would turn its products back into its inputs.
    spare_materials,      ///< A wall waits if it would shut in what other jobs need.

    // A board knows too little for these, so only a colony has them.
    build_once,    ///< When a wall goes up, other jobs to build it are over.
    dig_from_top,  ///< A block is dug after the one on top of it.
    look_ahead,    ///< Needs take account of the work in hand and of the trip to come.
    give_way,      ///< An action that takes no time lets lower ones run.
};

/// By `Rule`, as scenario files write them.
inline constexpr std::array<std::string_view, 19> rule_names{"avoid_danger",
                                                             "first_call",
                                                             "needs_before_hauls",
                                                             "leave_inputs",
                                                             "full_loads",
                                                             "supply_jobs",
                                                             "top_up_by_load",
                                                             "change_plans",
                                                             "spare_specialists",
                                                             "leave_waiting_teams",
                                                             "fetch_far_goods",
                                                             "bills_count_reach",
                                                             "bills_answer_needs",
                                                             "bills_never_undo",
                                                             "spare_materials",
                                                             "build_once",
                                                             "dig_from_top",
                                                             "look_ahead",
                                                             "give_way"};
static_assert(rule_names.size() == static_cast<std::size_t>(Rule::give_way) + 1);

struct RuleSet {
    std::uint32_t bits = 0;  ///< Bit i stands for rule i.

    constexpr RuleSet() = default;
    constexpr RuleSet(std::initializer_list<Rule> rules) {
        for (const Rule rule : rules) add(rule);
    }

    constexpr void add(Rule rule) { bits |= 1U << static_cast<unsigned>(rule); }
    [[nodiscard]] constexpr bool has(Rule rule) const {
        return (bits >> static_cast<unsigned>(rule) & 1U) != 0;
    }

    friend constexpr bool operator==(RuleSet, RuleSet) = default;
};

inline constexpr RuleSet all_rules = [] {
    RuleSet all;
    all.bits = (1U << rule_names.size()) - 1;
    return all;
}();

/// Tells the board where it is not safe to go. It is asked from several threads at once. Call
/// `Board::danger_changed` as soon as its answers change.
class DangerMap {
public:
    [[nodiscard]] virtual bool is_dangerous(Position at) const = 0;

protected:
    DangerMap() = default;
    DangerMap(const DangerMap&) = default;
    DangerMap& operator=(const DangerMap&) = default;
    ~DangerMap() = default;
};

}  // namespace throng::jobs
