// The commands that post, cancel and rank jobs.
#include "commands/command_families.hpp"
#include "commands/command_run.hpp"
#include "commands/field_checks.hpp"
#include "commands/job_posting.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

void describe_job(FieldVisitor field, JobRef& job) {
    field(&job, {.key = "job", .help = "The job", .required = true});
}

struct PreferenceCommand : CommandDefinition<Preference> {
    static constexpr CommandHeader header{
        .tag = 4,
        .name = "Preference",
        .table = "preferences",
        .help = "Sets the order in which jobs of one type and priority are taken."};

    static void describe(FieldVisitor field, Preference& preference) {
        static constexpr std::array<std::string_view, 3> words{"nearest", "furthest",
                                                               "shortest_trip"};
        field(&preference.type, {.key = "type", .help = "A job type, or `haul`", .required = true});
        field(WordMember(preference.prefer, words),
              {.key = "prefer", .help = R"(`"nearest"`, `"furthest"` or `"shortest_trip"`)"});
        field(&preference.centre,
              {.key = "centre",
               .help = "What the first two are measured from; the worker if left out"});
    }

    static Result<> check(const CheckContext& context, const Preference& preference) {
        if (preference.centre && preference.prefer == jobs::Prefer::shortest_trip) {
            return detail::invalid("centre", "a trip starts at the worker, so it has no 'centre'");
        }
        return context.catalog.check_room(0, context.catalog.new_types(preference.type));
    }

    static void declare(const Declarations& names, const Preference& preference) {
        names.catalog.type(preference.type);
    }

    static void run(CommandRun& run, const Preference& preference) {
        const jobs::JobType type = run.state.catalog.type(preference.type);
        run.state.board.set_preference(type, {preference.prefer, preference.centre}).value();
    }
};

struct JobsCommand : CommandDefinition<Jobs> {
    static constexpr CommandHeader header{.tag = 8,
                                          .name = "Jobs",
                                          .table = "jobs",
                                          .help = "Posts jobs.",
                                          .cause = Cause::job_cancelled};

    static void describe(FieldVisitor field, Jobs& jobs) {
        describe_placement(field, jobs.where);
        field(&jobs.name,
              {.key = "name", .help = "For one copy. It can be used again once the job is over"});
        field(&jobs.type,
              {.key = "type", .help = "What workers must have in `does`", .required = true});
        field(&jobs.work, {.key = "work",
                           .help = "How many ticks it takes one worker",
                           .min = 0,
                           .max = max_tick});
        field(&jobs.priority, {.key = "priority", .help = "Within a type, higher goes first"});
        field(&jobs.needs, {.key = "needs", .help = "Inputs, by kind or tag"});
        field(&jobs.makes, {.key = "makes", .help = "Products, by kind"});
        field(&jobs.becomes, {.key = "becomes", .help = "What its tile is once it is done"});
        field(&jobs.after, {.key = "after", .help = "Jobs that must finish first"});
        field(&jobs.keep,
              {.key = "keep",
               .help = "Makes it a bill, which repeats to keep this many of its products",
               .min = 0,
               .max = max_quantity});
        field(&jobs.tools, {.key = "tools", .help = "As `needs`, but not used up"});
        field(&jobs.mix,
              {.key = "mix", .help = "With `false`, a tag in `needs` is met by one kind"});
        field(&jobs.skill,
              {.key = "skill", .help = "The least that a worker must have in the type"});
        field(&jobs.station,
              {.key = "station", .help = "A fixed kind, of which one on its tile must be free"});
        field(
            &jobs.min_workers,
            {.key = "min_workers", .help = "How many must be there to work", .min = 1, .max = 255});
        field(&jobs.max_workers, {.key = "max_workers",
                                  .help = "How many may help in all; `min_workers` if left out",
                                  .min = 1,
                                  .max = 255,
                                  .zero_is_unset = true});
        describe_user(field, jobs.user);
    }

    static Result<> check(const CheckContext& context, const Jobs& jobs) {
        THRONG_TRY(check_placement(jobs.where, context.limits.jobs, "jobs"));
        if (jobs.type == Catalog::haul) {
            return detail::invalid(
                "type", "'haul' is built in and is not posted: place items and a stockpile");
        }
        if (std::ranges::count(jobs.after, jobs.name) != 0) {
            return detail::invalid("after",
                                   detail::in_quotes(jobs.name) + " cannot come after itself");
        }
        if (jobs.max_workers != 0) {
            THRONG_TRY(detail::check_range("max_workers", jobs.max_workers, jobs.min_workers, 255));
        }
        return check_recipe(context.catalog, jobs);
    }

    static void declare(const Declarations& names, const Jobs& jobs) {
        names.catalog.type(jobs.type);
        for (const Amount& product : jobs.makes) names.catalog.kind(product.kind);
    }

    static void run(CommandRun& run, const Jobs& jobs) { post_jobs(run, jobs); }
};

struct CancelCommand : CommandDefinition<Cancel> {
    static constexpr CommandHeader header{
        .tag = 9,
        .name = "Cancel",
        .table = "cancels",
        .help =
            "Cancels one job or every job on some tiles, and the jobs that still wait for those.",
        .cause = Cause::job_cancelled,
        .frees_names = true};

    static void describe(FieldVisitor field, Cancel& cancel) {
        field(&cancel.job, {.key = "job", .help = "One job, in place of tiles"});
        describe_cover(field, cancel.where);
    }

    static Result<> check(const CheckContext& /*context*/, const Cancel& cancel) {
        const Placement& where = cancel.where;
        if (cancel.job.empty() ? !where.at && !where.area : is_given(where)) {
            return detail::invalid("job",
                                   "give either the name or id of a 'job', or 'at' or an 'area'");
        }
        return check_cover(where, "jobs");
    }

    static void run(CommandRun& run, const Cancel& cancel) {
        if (!cancel.job.empty()) return cancel_one(run, cancel.job);
        const ColonyState& state = run.state;
        state.ground.list_jobs(box_of(state.grid, cancel.where), run.scratch.slots);
        for (const Slot slot : run.scratch.slots) {
            // It may have gone with one that it came after.
            if (state.jobs.is_open(slot)) cancel_job(run, state.jobs.board_id(slot));
        }
    }

    static void cancel_one(CommandRun& run, const JobRef& job) {
        const JobStore& store = run.state.jobs;
        const Result<Slot> slot = store.look_up(job);
        if (slot) return cancel_job(run, store.board_id(*slot));
        // A scenario cannot know whether a job will be over by then, so that is no warning.
        const Slot name = store.names.find(job);
        const bool is_over = name != no_slot
                                 ? store.names[name].finished || store.names[name].cancelled
                                 : job.id && store.ids.is_stale(*job.id);
        if (is_over) {
            run.result.error = slot.error();
        } else {
            run.fail(slot.error());
        }
    }
};

struct SetPriorityCommand : CommandDefinition<SetPriority> {
    static constexpr CommandHeader header{.tag = 16,
                                          .name = "SetPriority",
                                          .table = "priorities",
                                          .help = "Changes a job's priority."};

    static void describe(FieldVisitor field, SetPriority& change) {
        describe_job(field, change.job);
        field(&change.priority,
              {.key = "priority", .help = "Within a type, higher goes first", .required = true});
    }

    static void run(CommandRun& run, const SetPriority& change) {
        ColonyState& state = run.state;
        const Slot job = run.require(state.jobs.look_up(change.job));
        if (job == no_slot) return;
        state.board.set_priority(state.jobs.board_id(job), change.priority).value();
        state.emit.job_changed(job, state.board);
    }
};

struct ForceCommand : CommandDefinition<Force> {
    static constexpr CommandHeader header{
        .tag = 17,
        .name = "Force",
        .table = "orders",
        .help = "Keeps a job for one worker, who drops other work for it.",
        .cause = Cause::ordered};

    static void describe(FieldVisitor field, Force& force) {
        describe_job(field, force.job);
        field(&force.worker,
              {.key = "worker", .help = "On whom it is forced. If left out, the order is lifted"});
    }

    static void run(CommandRun& run, const Force& force) {
        ColonyState& state = run.state;
        const Slot job = run.require(state.jobs.look_up(force.job));
        if (job == no_slot) return;
        std::optional<jobs::WorkerId> worker;
        if (!force.worker.empty()) {
            const Slot slot = run.require(state.workers.look_up(force.worker));
            if (slot == no_slot) return;
            worker = state.workers.board_id(slot);
        }
        state.board.force(state.jobs.board_id(job), worker).value();
        state.emit.job_changed(job, state.board);
    }
};

}  // namespace

std::span<const CommandType> job_commands() {
    return command_family<PreferenceCommand, JobsCommand, CancelCommand, SetPriorityCommand,
                          ForceCommand>;
}

}  // namespace throng::colony
