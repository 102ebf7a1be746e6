#include "commands/job_posting.hpp"
#include <ranges>
#include <unordered_map>
#include "commands/job_terms.hpp"
#include "commands/scatter.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

/// Lists in `unmet` the jobs that must still finish. Returns false if one was cancelled.
Result<bool> list_prerequisites(JobStore& store, const JobList& after,
                                std::pmr::vector<jobs::JobId>& unmet) {
    unmet.clear();
    for (const std::string& text : after.names()) {
        const Slot name = store.names.mention(text);
        if (store.names[name].finished) continue;
        if (store.names[name].cancelled) return false;
        unmet.push_back(named_job(name));
    }
    for (const JobId id : after.ids) {
        const AwaitedJob outcome = store.awaited.value_or(id, {});
        if (outcome.finished) continue;
        if (outcome.cancelled) return false;
        const Result<Slot> slot = store.look_up(id);
        if (!slot) return Error{slot.error().code, slot.error().message, "after"};
        unmet.push_back(store.board_id(*slot));
    }
    return true;
}

/// "'a' after 'b' after 'a'", for a named job that would close a cycle. `unmet` are its own
/// prerequisites.
std::string describe_cycle(const JobStore& store, const jobs::Board& board, jobs::JobId closing,
                           std::span<const jobs::JobId> unmet) {
    std::unordered_map<jobs::JobId, jobs::JobId> waiter_of;
    std::vector<jobs::JobId> frontier;
    const auto follow = [&](jobs::JobId waiter, std::span<const jobs::JobId> prerequisites) {
        for (const jobs::JobId id : prerequisites) {
            if (waiter_of.emplace(id, waiter).second) frontier.push_back(id);
        }
    };
    follow(closing, unmet);
    for (std::size_t next = 0; next < frontier.size();) {
        const jobs::JobId id = frontier[next++];
        if (const Slot job = store.find(id); job != no_slot)
            follow(id, prerequisites_of(store, board, job));
    }
    const auto label = [&](jobs::JobId id) {
        return is_named(id) ? detail::in_quotes(store.names.text(slot_of(id)))
                            : std::string("#").append(std::to_string(store[slot_of(id)].id));
    };
    std::vector cycle{closing};
    do {
        cycle.push_back(waiter_of.at(cycle.back()));
    } while (cycle.back() != closing);
    std::string text;
    for (const jobs::JobId id : cycle | std::views::reverse)
        text += (text.empty() ? "" : " after ") + label(id);
    return text;
}

/// Posts the copies of one run.
class Poster {
public:
    /// The prerequisites are in the scratch list of job ids.
    Poster(CommandRun& run, const Jobs& jobs)
        : run_(run),
          state_(run.state),
          jobs_(jobs),
          request_{
              .where = jobs.where, .purpose = ScatterRequest::Purpose::jobs, .tile = jobs.becomes} {
        const JobTerms& terms = state_.jobs.terms[run.command.job_terms];
        ItemNeeds& inputs = run.scratch.items;
        resolve_needs(state_.catalog, {jobs.needs, jobs.tools, jobs.mix}, inputs.kinds,
                      inputs.needs);
        job_ = {.type = terms.type,
                .priority = jobs.priority,
                .beside = jobs.becomes.has_value(),
                .needs = inputs.needs,
                .makes = terms.makes,
                .after = run.scratch.job_ids,
                .keep = jobs.keep,
                .skill = jobs.skill,
                .min_workers = terms.min_workers,
                .max_workers = terms.max_workers};
    }

    /// It goes on the board first, which may refuse it.
    void post_named(Slot name) {
        for_each_copy(run_, request_, [&](Position at) {
            if (!has_room(0)) return false;
            if (!post_on_board(named_job(name), at)) {
                run_.skip("'after' goes in a cycle: " + describe_cycle(state_.jobs, state_.board,
                                                                       named_job(name),
                                                                       run_.scratch.job_ids));
                return false;
            }
            state_.jobs.reuse_name(name);
            const Slot slot = state_.jobs.open(at, run_.command.job_terms, jobs_.user);
            if (jobs_.becomes) state_.ground.count_reshaping(at, 1);
            state_.emit.posted(slot, jobs_.priority);
            note_id(run_.result.jobs, state_.jobs[slot].id);
            return true;
        });
    }

    void post_unnamed() {
        constexpr std::size_t most_at_once = 1 << 16;
        std::pmr::vector<jobs::JobCopy>& copies = run_.scratch.copies;
        copies.clear();
        for_each_copy(run_, request_, [&](Position at) {
            if (!has_room(std::ssize(copies))) return false;
            // It keeps later copies off its tile from now on.
            if (jobs_.becomes) state_.ground.count_reshaping(at, 1);
            copies.push_back({.at = at});
            if (copies.size() == most_at_once) post_batch();
            return true;
        });
        if (!copies.empty()) post_batch();
    }

private:
    [[nodiscard]] bool has_room(std::int64_t pending) const {
        return run_.has_room(state_.jobs.size() + pending, state_.options.limits.jobs, "jobs");
    }

    /// Fails only for a name that closes a cycle. All else was checked on submission.
    Result<> post_on_board(jobs::JobId id, Position at) {
        job_.at = at;
        if (!jobs_.station.empty()) {
            job_.station =
                state_.ground.board_id({.at = at, .kind = state_.catalog.kind(jobs_.station)});
        }
        return state_.board.post(id, job_);
    }

    void post_batch() {
        constexpr std::size_t jobs_per_batch = 512;
        std::pmr::vector<jobs::JobCopy>& copies = run_.scratch.copies;
        std::pmr::vector<Slot>& slots = run_.scratch.slots;
        slots.resize(copies.size());
        const JobId first = state_.jobs.open_all(run_.command.job_terms, slots);
        const auto write_some = [&](Batch batch) {
            for (std::size_t i = batch.begin; i < batch.end; ++i) {
                state_.jobs[slots[i]] = {.id = JobId{first + i},
                                         .user = jobs_.user,
                                         .at = copies[i].at,
                                         .terms = run_.command.job_terms,
                                         .reshapes = jobs_.becomes.has_value()};
                copies[i].id = state_.jobs.board_id(slots[i]);
            }
        };
        parallel_for(state_.executor, copies.size(), jobs_per_batch, write_some, "open jobs");
        if (jobs_.station.empty() && copies.size() > 1) {
            state_.board.post_all(job_, copies).value();
        } else {
            for (const auto& [id, at] : copies) post_on_board(id, at).value();
        }
        if (state_.events.wants(EventKind::posted)) {
            for (const Slot slot : slots) state_.emit.posted(slot, jobs_.priority);
        }
        if (run_.result.jobs.count == 0) run_.result.jobs.first = first;
        run_.result.jobs.count += static_cast<decltype(run_.result.jobs.count)>(copies.size());
        copies.clear();
    }

    CommandRun& run_;
    ColonyState& state_;
    const Jobs& jobs_;
    ScatterRequest request_;
    jobs::Job job_;
};

}  // namespace

void post_jobs(CommandRun& run, const Jobs& jobs) {
    ColonyState& state = run.state;
    QueuedCommand& command = run.command;
    if (command.job_terms == no_slot) {
        command.job_terms =
            add_job_terms(state.jobs, state.catalog, jobs, command.packed, command.number);
        state.jobs.terms[command.job_terms].has_warned = command.has_warned;
    }
    const Slot name = state.jobs.terms[command.job_terms].name;
    if (name != no_slot && state.jobs.names[name].job != no_slot) {
        return run.skip("the name " + detail::in_quotes(jobs.name) + " is already taken");
    }
    const Result<bool> can_start = list_prerequisites(state.jobs, jobs.after, run.scratch.job_ids);
    if (!can_start) return run.fail(can_start.error());
    if (!*can_start) {
        // As if it had been posted in time to be cancelled too, so there is no warning.
        run.result.error = {ErrorCode::cancelled, "a job that it comes after was cancelled",
                            "after"};
        if (name == no_slot) return;
        state.jobs.reuse_name(name);
        return cancel_job(run, named_job(name));
    }
    Poster poster(run, jobs);
    name != no_slot ? poster.post_named(name) : poster.post_unnamed();
}

void cancel_job(CommandRun& run, jobs::JobId job) {
    ColonyState& state = run.state;
    if (is_named(job)) state.jobs.names[slot_of(job)].cancelled = true;
    const auto cancelled = state.board.cancel(job);
    if (!cancelled) return;  // Never posted, and nothing waits for it.
    run.scratch.job_ids.assign(cancelled->begin(), cancelled->end());
    run.rules.assignments.handle_changes(Cause::job_cancelled);
    for (const jobs::JobId id : run.scratch.job_ids) {
        const Slot slot = state.jobs.find(id);
        state.jobs.note_cancelled(slot);
        state.emit.job(EventKind::cancelled, slot);
        run.rules.assignments.close_job(state.jobs.end(slot));
    }
}

}  // namespace throng::colony
