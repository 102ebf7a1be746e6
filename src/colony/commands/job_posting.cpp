#include "commands/job_posting.hpp"
#include <ranges>
#include <unordered_map>
#include "commands/job_terms.hpp"
#include "commands/scatter.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/tasks/trace.hpp"
#include "work/assignments.hpp"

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

/// Posts the copies of one run. `lay` and `post` may run side by side.
class Poster {
public:
    /// A job that is on the ground, and not yet on the board.
    struct Laid {
        jobs::JobId id{};
        Position at{};
    };

    /// The prerequisites are in `world.job_ids`.
    Poster(CommandRun& run, const Jobs& jobs)
        : run_(run), world_(run.world), jobs_(jobs), map_(world_.grid.size()) {
        const JobTerms& terms = world_.jobs.terms[run.command.job_terms];
        ItemNeeds& inputs = run.scratch.items;
        resolve_needs(world_.catalog, {jobs.needs, jobs.tools, jobs.mix}, inputs.kinds,
                      inputs.needs);
        if (!jobs.station.empty()) station_ = world_.catalog.kind(jobs.station);
        job_ = {.type = terms.type,
                .priority = jobs.priority,
                .beside = jobs.becomes.has_value(),
                .needs = inputs.needs,
                .makes = terms.makes,
                .after = world_.job_ids,
                .keep = jobs.keep,
                .skill = jobs.skill,
                .min_workers = terms.min_workers,
                .max_workers = terms.max_workers};
    }

    [[nodiscard]] bool has_room() const {
        return run_.has_room(world_.jobs.size(), world_.rules.limits.jobs, "jobs");
    }

    Laid lay(Position at) {
        const Slot slot = world_.jobs.open(at, run_.command.job_terms, jobs_.user);
        world_.ground.list_job(slot);
        world_.emit.posted(slot, jobs_.priority);
        note_id(run_.result.jobs, world_.jobs[slot].id);
        return {world_.jobs.board_id(slot), at};
    }

    /// Fails only for a name that closes a cycle. All else was checked on submission.
    Result<> post(const Laid& laid) {
        job_.at = laid.at;
        if (station_) job_.station = board_id(map_, {.at = laid.at, .kind = *station_});
        return world_.board.post(laid.id, job_);
    }

private:
    CommandRun& run_;
    World& world_;
    const Jobs& jobs_;
    nav::Size map_;
    std::optional<jobs::Kind> station_;
    jobs::Job job_;
};

/// Posting a job takes about as long as finding it a tile and laying it there. So one lane posts a
/// batch while another lays the next, with the same result as in turn.
class PostingPipeline {
public:
    static constexpr std::size_t batch_size = 96;

    PostingPipeline(Poster& poster, Scatter& scatter) : poster_(poster), scatter_(scatter) {}

    void run(Executor& executor) {
        lay_batch(batches_[0]);
        for (std::size_t turn = 0; batches_[turn].size != 0; turn ^= 1U) {
            const auto work = [&](Batch lanes) {
                if (lanes.begin == 0) post_batch(batches_[turn]);
                if (lanes.end != 2) return;
                const TraceScope scope(executor.tracer(), "scatter jobs");
                lay_batch(batches_[turn ^ 1U]);
            };
            parallel_for(executor, 2, 1, work, "post jobs");
        }
    }

private:
    struct alignas(detail::cache_line) LaidJobs {
        std::array<Poster::Laid, batch_size> jobs{};
        std::size_t size = 0;
    };

    void lay_batch(LaidJobs& batch) {
        for (batch.size = 0; !is_over_ && batch.size < batch_size;) {
            const std::optional<Position> at = scatter_.next();
            is_over_ = !at || !poster_.has_room();
            if (!is_over_) batch.jobs[batch.size++] = poster_.lay(*at);
        }
    }

    void post_batch(const LaidJobs& batch) {
        for (const Poster::Laid& laid : std::span(batch.jobs).first(batch.size))
            poster_.post(laid).value();
    }

    std::array<LaidJobs, 2> batches_{};
    Poster& poster_;
    Scatter& scatter_;
    bool is_over_ = false;
};

/// It goes on the board first, which may refuse it.
void post_named(CommandRun& run, Poster& poster, const ScatterRequest& request, Slot name) {
    World& world = run.world;
    for_each_copy(run, request, [&](Position at) {
        if (!poster.has_room()) return false;
        if (!poster.post({named_job(name), at})) {
            run.skip("'after' goes in a cycle: " +
                     describe_cycle(world.jobs, world.board, named_job(name), world.job_ids));
            return false;
        }
        world.jobs.reuse_name(name);
        poster.lay(at);
        return true;
    });
}

void post_unnamed(CommandRun& run, Poster& poster, const ScatterRequest& request) {
    Executor* executor = run.world.rules.executor;
    if (executor != nullptr && !request.where.at &&
        std::cmp_greater(request.where.count.value_or(1), PostingPipeline::batch_size)) {
        Scatter scatter(run, request);
        return PostingPipeline(poster, scatter).run(*executor);
    }
    for_each_copy(run, request, [&](Position at) {
        if (!poster.has_room()) return false;
        poster.post(poster.lay(at)).value();
        return true;
    });
}

}  // namespace

void post_jobs(CommandRun& run, const Jobs& jobs) {
    World& world = run.world;
    QueuedCommand& command = run.command;
    if (command.job_terms == no_slot) {
        command.job_terms =
            add_job_terms(world.jobs, world.catalog, jobs, command.packed, command.number);
        world.jobs.terms[command.job_terms].has_warned = command.has_warned;
    }
    const Slot name = world.jobs.terms[command.job_terms].name;
    if (name != no_slot && world.jobs.names[name].job != no_slot) {
        return run.skip("the name " + detail::in_quotes(jobs.name) + " is already taken");
    }
    const Result<bool> can_start = list_prerequisites(world.jobs, jobs.after, world.job_ids);
    if (!can_start) return run.fail(can_start.error());
    if (!*can_start) {
        // As if it had been posted in time to be cancelled too, so there is no warning.
        run.result.error = {ErrorCode::cancelled, "a job that it comes after was cancelled",
                            "after"};
        if (name == no_slot) return;
        world.jobs.reuse_name(name);
        return cancel_job(world, named_job(name));
    }
    Poster poster(run, jobs);
    const ScatterRequest request{
        .where = jobs.where, .purpose = ScatterRequest::Purpose::jobs, .tile = jobs.becomes};
    name != no_slot ? post_named(run, poster, request, name) : post_unnamed(run, poster, request);
}

void cancel_job(World& world, jobs::JobId job) {
    if (is_named(job)) world.jobs.names[slot_of(job)].cancelled = true;
    const auto cancelled = world.board.cancel(job);
    if (!cancelled) return;  // Never posted, and nothing waits for it.
    world.job_ids.assign(cancelled->begin(), cancelled->end());
    handle_changes(world, Cause::job_cancelled);
    for (const jobs::JobId id : world.job_ids) {
        const Slot slot = world.jobs.find(id);
        world.jobs.note_cancelled(slot);
        world.emit.job(EventKind::cancelled, slot);
        close_job(world, slot);
    }
}

}  // namespace throng::colony
