// Who gets a turn, and when.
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

class Rota {
public:
    explicit Rota(RunnerState& state)
        : state_(state), is_timed_(state.limits.budget.time < std::chrono::hours(24)) {
        if (is_timed_) deadline_ = Clock::now() + state.limits.budget.time;
    }

    void run() {
        while (state_.ready != 0 && work_left() > 0 && !is_late()) {
            form_round();
            play_round();
            settle_round();
        }
        state_.usage.left_over = state_.ready;
    }

private:
    [[nodiscard]] Work work_left() const { return state_.limits.budget.work - state_.usage.work; }
    [[nodiscard]] bool is_late() const { return is_timed_ && Clock::now() >= deadline_; }

    void form_round() {
        // A turn ends only after the piece that uses it up, so allow for twice its length.
        auto size = static_cast<std::size_t>(
            std::clamp<Work>(work_left() / 2 / state_.limits.slice, 1, max_minds));
        if (is_timed_) size = std::min(size, longest_timed_round);
        if (state_.owed != 0) size = std::min(size, std::exchange(state_.owed, 0));
        state_.round.clear();
        state_.busy_groups.clear();
        while (state_.round.size() < size && state_.first < state_.queue.size()) {
            const Place place = state_.queue[state_.first++];
            // Only if it may be void: the run is in the cache of the thread that had it last.
            if (state_.queue.size() - state_.first >= state_.ready - state_.round.size() &&
                !state_.is_live(place)) {
                continue;
            }
            Group& group = state_.by_group[place.who % groups];
            if (group.turns.empty()) state_.busy_groups.push_back(place.who % groups);
            group.turns.push_back(place.run);
            state_.round.push_back(place);
        }
        std::ranges::sort(state_.busy_groups);  // A thread then tends to keep its groups.
    }

    void play_round() {
        const Work allowance = std::min(state_.limits.slice, work_left());
        const auto play = [&](Batch batch) {
            for (std::size_t i = batch.begin; i < batch.end; ++i) {
                Group& group = state_.by_group[state_.busy_groups[i]];
                group.results.assign(group.turns.size(), {});
                for (std::size_t turn = 0; turn < group.turns.size() && !is_late(); ++turn) {
                    if (turn + 1 < group.turns.size()) state_.runs.prefetch(group.turns[turn + 1]);
                    group.results[turn] = take_turn(state_, state_.runs[group.turns[turn]], group,
                                                    allowance, batch.lane);
                }
            }
        };
        parallel_for(state_.executor, state_.busy_groups.size(), 1, play, "run scripts");
    }

    void settle_round() {
        std::size_t not_run = 0;
        for (const Place place : state_.round) {
            Group& group = state_.by_group[place.who % groups];
            const TurnResult& result = group.results[group.settled++];
            if (result.kind == TurnResult::Kind::not_run) {
                state_.round[not_run++] = place;
            } else {
                settle(place, result);
            }
        }
        state_.owed = not_run;
        while (not_run != 0) state_.queue[--state_.first] = state_.round[--not_run];
        if (2 * state_.first >= state_.queue.size()) {
            const auto taken = static_cast<std::ptrdiff_t>(std::exchange(state_.first, 0));
            state_.queue.erase(state_.queue.begin(), state_.queue.begin() + taken);
        }
        for (const Who index : state_.busy_groups) {
            Group& group = state_.by_group[index];
            group.turns.clear();
            group.settled = 0;
            std::ranges::move(group.overruns, std::back_inserter(state_.overruns));
            group.overruns.clear();
        }
    }

    void settle(const Place& place, const TurnResult& result) {
        state_.usage.work += result.work;
        ++state_.usage.turns;
        if (result.kind == TurnResult::Kind::preempted) return state_.queue.push_back(place);
        if (result.kind == TurnResult::Kind::sleeps) {
            --state_.ready;
            return state_.alarms.add(state_.runs[place.run].wakes_at, {place.who});
        }
        state_.outcomes.push_back({place.who, result.outcome, result.function});
        state_.outcome_notes.push_back(result.note);
        if (result.outcome == Outcome::Kind::asks) {
            --state_.ready;
        } else {
            state_.remove(place.who);
        }
    }

    RunnerState& state_;
    bool is_timed_;
    Clock::time_point deadline_;
};

void wake_sleepers(RunnerState& state) {
    const auto is_live = [&](Tick tick, detail::Alarm alarm) {
        const Slot slot = state.find(alarm.who);
        return slot != no_slot && state.runs[slot].phase == Phase::sleeping &&
               state.runs[slot].wakes_at == tick;
    };
    state.alarms.sweep(is_live);
    state.alarms.take(state.due);
    std::ranges::sort(state.due);
    for (const detail::Alarm alarm : state.due) {
        if (!is_live(state.now, alarm)) continue;
        Run& run = state.runs[state.find(alarm.who)];
        run.phase = Phase::ready;
        ++state.ready;
        state.enqueue(run);
    }
}

/// Only now that the notes and the arguments have stopped growing can anything point into them.
void read_notes(RunnerState& state) {
    state.arguments.clear();
    for (std::size_t i = 0; i < state.outcomes.size(); ++i) {
        Outcome& outcome = state.outcomes[i];
        const std::string_view notes = state.by_group[outcome.who % groups].notes;
        ByteReader in(notes.substr(state.outcome_notes[i]));
        const bool asks = outcome.kind == Outcome::Kind::asks;
        if (!asks) outcome.message = in.take_text();
        state.outcome_notes[i] = asks ? in.take_count() : 0;
        for (std::size_t n = state.outcome_notes[i]; n != 0; --n) {
            state.arguments.push_back(take_value(in));
        }
    }
    std::span<const Value> rest = state.arguments;
    for (std::size_t i = 0; i < state.outcomes.size(); ++i) {
        state.outcomes[i].arguments = rest.first(state.outcome_notes[i]);
        rest = rest.subspan(state.outcome_notes[i]);
    }
}

}  // namespace

void run_rota(RunnerState& state) {
    for (const Outcome& outcome : state.outcomes)
        state.by_group[outcome.who % groups].notes.clear();
    state.outcomes.clear();
    state.outcome_notes.clear();
    state.overruns.clear();
    state.usage = {};
    wake_sleepers(state);
    if (state.ready == 0) {
        state.queue.clear();
        state.first = 0;
    }
    Rota(state).run();
    read_notes(state);
    ++state.now;
}

}  // namespace throng::minds
