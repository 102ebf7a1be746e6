// The script scheduler: decides which scripts get a turn in a run, and in what order.
//
// A run is a series of rounds. Each takes from the front of the queue as many scripts as what is
// left of the budget surely covers, and gives each a turn, in parallel. Those that could go on
// rejoin at the back. How much each spent decides the next round, and which thread ran it does not.
#include <algorithm>

#include "runner_state.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::minds {
namespace {

/// Under a budget of time, a round is short enough that a run has many.
constexpr std::size_t longest_timed_round = 512;

class ScriptScheduler {
public:
    explicit ScriptScheduler(RunnerState& state)
        : state_(state), is_timed_(state.limits.budget.time < std::chrono::hours(24)) {
        if (is_timed_) deadline_ = Clock::now() + state.limits.budget.time;
    }

    void run() {
        while (state_.ready != 0 && work_left() > 0 && !is_late()) {
            select_round();
            run_round();
            commit_round();
            stop_endless_crowd();
        }
        state_.usage.left_over = state_.ready;
    }

private:
    [[nodiscard]] Work work_left() const { return state_.limits.budget.work - state_.usage.work; }
    [[nodiscard]] bool is_late() const { return is_timed_ && Clock::now() >= deadline_; }

    void select_round() {
        // A turn ends only after the piece that uses it up, so allow for twice its length.
        auto size = static_cast<std::size_t>(
            std::clamp<Work>(work_left() / 2 / state_.limits.slice, 1, max_minds));
        if (is_timed_) size = std::min(size, longest_timed_round);
        if (state_.carried_over != 0) size = std::min(size, std::exchange(state_.carried_over, 0));
        state_.round.clear();
        state_.busy_groups.clear();
        while (state_.round.size() < size && state_.first < state_.queue.size()) {
            const QueueEntry entry = state_.queue[state_.first++];
            // Only if it may be stale: the instance is in the cache of the thread that had it last.
            if (state_.queue.size() - state_.first >= state_.ready - state_.round.size() &&
                !state_.is_live(entry)) {
                continue;
            }
            ScriptGroup& group = state_.by_group[entry.who % groups];
            if (group.turns.empty()) state_.busy_groups.push_back(entry.who % groups);
            group.turns.push_back(entry.instance);
            state_.round.push_back(entry);
        }
        std::ranges::sort(state_.busy_groups);  // A thread then tends to keep its groups.
    }

    void run_round() {
        const Work allowance = std::min(state_.limits.slice, work_left());
        const auto run_groups = [&](Batch batch) {
            for (std::size_t i = batch.begin; i < batch.end; ++i) {
                ScriptGroup& group = state_.by_group[state_.busy_groups[i]];
                group.results.assign(group.turns.size(), {});
                for (std::size_t turn = 0; turn < group.turns.size() && !is_late(); ++turn) {
                    if (turn + 1 < group.turns.size())
                        state_.instances.prefetch(group.turns[turn + 1]);
                    group.results[turn] = take_turn(state_, state_.instances[group.turns[turn]],
                                                    group, allowance, batch.lane);
                }
            }
        };
        parallel_for(state_.executor, state_.busy_groups.size(), 1, run_groups, "run scripts");
    }

    void commit_round() {
        std::size_t not_run = 0;
        for (const QueueEntry entry : state_.round) {
            ScriptGroup& group = state_.by_group[entry.who % groups];
            const TurnResult& result = group.results[group.committed++];
            if (result.kind == TurnResult::Kind::not_run) {
                state_.round[not_run++] = entry;
            } else {
                commit_turn(entry, result);
            }
        }
        state_.carried_over = not_run;
        while (not_run != 0) state_.queue[--state_.first] = state_.round[--not_run];
        if (2 * state_.first >= state_.queue.size()) {
            const auto taken = static_cast<std::ptrdiff_t>(std::exchange(state_.first, 0));
            state_.queue.erase(state_.queue.begin(), state_.queue.begin() + taken);
        }
        for (const Who index : state_.busy_groups) {
            ScriptGroup& group = state_.by_group[index];
            group.turns.clear();
            group.committed = 0;
            std::ranges::move(group.overruns, std::back_inserter(state_.overruns));
            group.overruns.clear();
        }
    }

    void commit_turn(const QueueEntry& entry, const TurnResult& result) {
        state_.usage.work += result.work;
        state_.unbroken_work += result.unbroken_work;
        ++state_.usage.turns;
        if (result.kind == TurnResult::Kind::preempted) return state_.queue.push_back(entry);
        if (result.kind == TurnResult::Kind::sleeps) {
            --state_.ready;
            return state_.alarms.add(state_.instances[entry.instance].wakes_at, {entry.who});
        }
        state_.outcomes.push_back(
            {entry.who, result.outcome, result.function, {}, {}, result.has_slept});
        state_.payload_offsets.push_back(result.payload_offset);
        if (result.outcome == Outcome::Kind::asks) {
            --state_.ready;
        } else {
            state_.remove(entry.who);
        }
    }

    /// Many endless loops share the budget, so each alone would take for ever to run out of
    /// patience.
    void stop_endless_crowd() {
        constexpr Work crowd_patience = 16;
        const Work total = state_.unbroken_work;
        if (state_.limits.patience == 0 || total <= crowd_patience * state_.limits.patience) return;

        const std::span<const QueueEntry> waiting = std::span(state_.queue).subspan(state_.first);
        const auto work_of = [&](const QueueEntry& entry) {
            const ScriptInstance& instance = std::as_const(state_.instances)[entry.instance];
            return state_.is_live(entry) && instance.phase == Phase::ready && instance.process
                       ? instance.work_without_waiting()
                       : 0;
        };
        const std::int64_t crowd = std::ranges::count_if(
            waiting, [&](const QueueEntry& entry) { return work_of(entry) > 0; });
        const std::string how_much = "done its share of " + std::to_string(total) +
                                     " units of work that " + std::to_string(crowd) +
                                     " scripts did without waiting; if not, raise 'patience'";
        for (const QueueEntry& entry : waiting) {
            if (work_of(entry) == 0 || work_of(entry) < total / (2 * crowd)) continue;
            commit_turn(entry, end_as_endless(state_.instances[entry.instance],
                                              state_.by_group[entry.who % groups], how_much));
        }
    }

    RunnerState& state_;
    bool is_timed_;
    Clock::time_point deadline_;
};

void wake_sleepers(RunnerState& state) {
    const auto is_live = [&](Tick tick, detail::Alarm alarm) {
        const Slot slot = state.find(alarm.who);
        return slot != no_slot && state.instances[slot].phase == Phase::sleeping &&
               state.instances[slot].wakes_at == tick;
    };
    state.alarms.sweep(is_live);
    state.alarms.take(state.due);
    std::ranges::sort(state.due);
    for (const detail::Alarm alarm : state.due) {
        if (!is_live(state.now, alarm)) continue;
        ScriptInstance& instance = state.instances[state.find(alarm.who)];
        instance.phase = Phase::ready;
        ++state.ready;
        state.enqueue(instance);
    }
}

/// Only now that the payloads and the arguments have stopped growing can anything point into them.
void read_payloads(RunnerState& state) {
    state.arguments.clear();
    for (std::size_t i = 0; i < state.outcomes.size(); ++i) {
        Outcome& outcome = state.outcomes[i];
        const std::string_view payloads = state.by_group[outcome.who % groups].payloads;
        ByteReader in(payloads.substr(state.payload_offsets[i]));
        const bool asks = outcome.kind == Outcome::Kind::asks;
        if (!asks) outcome.message = in.take_text();
        state.payload_offsets[i] = asks ? in.take_count() : 0;
        for (std::size_t n = state.payload_offsets[i]; n != 0; --n) {
            state.arguments.push_back(take_value(in));
        }
    }
    std::span<const Value> rest = state.arguments;
    for (std::size_t i = 0; i < state.outcomes.size(); ++i) {
        state.outcomes[i].arguments = rest.first(state.payload_offsets[i]);
        rest = rest.subspan(state.payload_offsets[i]);
    }
}

}  // namespace

void run_scripts(RunnerState& state) {
    for (const Outcome& outcome : state.outcomes)
        state.by_group[outcome.who % groups].payloads.clear();
    state.outcomes.clear();
    state.payload_offsets.clear();
    state.overruns.clear();
    state.usage = {};
    wake_sleepers(state);
    if (state.ready == 0) {
        state.queue.clear();
        state.first = 0;
    }
    ScriptScheduler(state).run();
    read_payloads(state);
    ++state.now;
}

}  // namespace throng::minds
