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

/// The worker or the units that a job is done to, if any.
struct Subject {
    Slot target = no_slot;
    std::optional<jobs::Amount> units{};
    std::optional<Position> at{};  ///< Where that puts the job.
};

/// Returns why a job cannot be done to units of a stack, or "".
std::string objection_to(const Catalog& catalog, const Jobs& jobs, const Stack& stack,
                         Units quantity) {
    const KindRules& rules = catalog.rules_of(stack.kind);
    if (catalog[stack.kind].is_set_aside) return "the stack is set aside for another job";
    if (quantity > stack.quantity)
        return "the stack has only " + std::to_string(stack.quantity) + " units";
    if (!jobs.install.empty() && catalog.name_of(stack.kind) != jobs.install)
        return "the stack is no " + detail::in_quotes(jobs.install);
    if (jobs.effect == Effect::uninstall && !rules.installed_from)
        return "no kind of furniture installs " + detail::in_quotes(catalog.name_of(stack.kind));
    if (rules.fixed && (!jobs.station.empty() || (jobs.stack && jobs.where.at)))
        return "the stack is fixed, so the job is where it stands and has no other 'station'";
    return {};
}

/// It sets the units aside. If the run has failed, the subject is none.
Subject find_subject(CommandRun& run, const Jobs& jobs) {
    if (!jobs.target.empty()) {
        const Slot target = require_target(run, jobs);
        return target != no_slot ? Subject{target, {}, run.state.walkers[target].at} : Subject{};
    }
    if (!has_stack(jobs)) return {};
    const std::optional<Stack> stack =
        jobs.stack ? run.require(*jobs.stack)
                   : run.require_on(jobs.where.at.value_or(Position{}), jobs.on);
    if (!stack) return {};
    const Units quantity = jobs.quantity.value_or(jobs.install.empty() ? stack->quantity : 1);
    if (const std::string why = objection_to(run.state.catalog, jobs, *stack, quantity);
        !why.empty()) {
        run.skip(why);
        return {};
    }
    const Result<jobs::Amount> units = run.rules.assignments.set_aside.take(*stack, quantity);
    if (!units) run.fail(units.error());
    run.rules.assignments.handle_changes(Cause::items_changed);
    return units ? Subject{no_slot, *units, jobs.where.at.value_or(stack->at)} : Subject{};
}

/// Posts the copies of one run.
class Poster {
public:
    /// The prerequisites are in the scratch list of job ids.
    Poster(CommandRun& run, const Jobs& jobs, const Subject& subject)
        : run_(run),
          state_(run.state),
          jobs_(jobs),
          subject_(subject),
          where_(jobs.where),
          request_{.where = where_, .purpose = ScatterRequest::Purpose::jobs, .tile = jobs.becomes},
          job_(state_.jobs.terms[run.command.job_terms].board_job()) {
        job_.priority = jobs.priority;
        job_.after = run.scratch.job_ids;
        if (subject.at) where_.at = subject.at;
        if (subject.target != no_slot) job_.excluded = state_.workers.board_id(subject.target);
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
            announce(slot);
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

    void announce(Slot job) {
        if (subject_.target != no_slot) run_.rules.targets.attach(job, subject_.target);
        if (subject_.units) run_.rules.assignments.set_aside.assign(job, *subject_.units);
        state_.emit.posted(job, jobs_.priority);
        if (subject_.target != no_slot) run_.rules.targets.review(job);
    }

    /// Fails only for a name that closes a cycle. All else was checked on submission.
    Result<> post_on_board(jobs::JobId id, Position at) {
        job_.at = at;
        run_.rules.editor.add_items(job_, state_.jobs.terms[run_.command.job_terms],
                                    subject_.units ? &*subject_.units : nullptr,
                                    run_.scratch.items.needs);
        return state_.board.post(id, job_);
    }

    void post_batch() {
        constexpr std::size_t jobs_per_batch = 512;
        std::pmr::vector<jobs::JobCopy>& copies = run_.scratch.copies;
        std::pmr::vector<Slot>& slots = run_.scratch.slots;
        slots.resize(copies.size());
        const JobId first = state_.jobs.open_all(run_.command.job_terms, slots);
        const bool is_special = state_.jobs.terms[run_.command.job_terms].is_special();
        const auto write_some = [&](Batch batch) {
            for (std::size_t i = batch.begin; i < batch.end; ++i) {
                state_.jobs[slots[i]] = {.id = JobId{first + i},
                                         .user = jobs_.user,
                                         .at = copies[i].at,
                                         .terms = run_.command.job_terms,
                                         .reshapes = jobs_.becomes.has_value(),
                                         .is_special = is_special};
                copies[i].id = state_.jobs.board_id(slots[i]);
            }
        };
        parallel_for(state_.executor, copies.size(), jobs_per_batch, write_some, "open jobs");
        if (jobs_.station.empty() && copies.size() > 1) {
            state_.board.post_all(job_, copies).value();
        } else {
            for (const auto& [id, at] : copies) post_on_board(id, at).value();
        }
        if (state_.events.wants(EventKind::posted) || is_special) {
            for (const Slot slot : slots) announce(slot);
        }
        if (run_.result.jobs.count == 0) run_.result.jobs.first = first;
        run_.result.jobs.count += static_cast<decltype(run_.result.jobs.count)>(copies.size());
        copies.clear();
    }

    CommandRun& run_;
    ColonyState& state_;
    const Jobs& jobs_;
    Subject subject_;
    Placement where_;
    ScatterRequest request_;
    jobs::Job job_;
};

}  // namespace

Slot require_target(CommandRun& run, const Jobs& jobs) {
    const Result<Slot> target = run.state.workers.look_up(jobs.target);
    if (!target) {
        run.fail({target.error().code, target.error().message, "target"});
    } else if (!jobs.carry_to.empty() && run.rules.targets.carrying_job(*target) != no_slot) {
        run.skip("another job is to carry the " + run.state.workers.subject_of(*target));
    }
    return run.result.error ? no_slot : *target;
}

void post_jobs(CommandRun& run, const Jobs& jobs) {
    ColonyState& state = run.state;
    QueuedCommand& command = run.command;
    if (command.job_terms == no_slot) {
        command.job_terms = add_job_terms(state.jobs, state.catalog, run.library(), jobs,
                                          command.packed, command.number);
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
        return run.rules.assignments.cancel_job(named_job(name));
    }
    const Subject subject = find_subject(run, jobs);
    if (run.result.error) return;
    Poster poster(run, jobs, subject);
    name != no_slot ? poster.post_named(name) : poster.post_unnamed();
    if (subject.units && run.result.jobs.empty())
        run.rules.assignments.set_aside.give_back(subject.units->kind);
}

}  // namespace throng::colony
