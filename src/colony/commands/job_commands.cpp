// The commands that post, cancel and rank jobs.
#include "commands/command_families.hpp"
#include "commands/command_run.hpp"
#include "commands/field_checks.hpp"
#include "commands/job_checks.hpp"
#include "commands/job_posting.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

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
        describe_target(field, jobs);
        field(&jobs.decide_within, {.key = "decide_within",
                                    .help = "The game [decides](outcomes.md) what a finish gives, "
                                            "and the worker waits so many ticks for that",
                                    .min = 1,
                                    .max = max_tick,
                                    .zero_is_unset = true,
                                    .since = 2});
        describe_owner(field, jobs.owner);
        describe_product_traits(field, jobs.quality, jobs.material);
        field(&jobs.inherit, {.key = "inherit",
                              .help = "Otherwise they have those of its stack or its first input",
                              .since = 2});
        field(&jobs.stack, {.key = "stack",
                            .help = "The stack that it is [done to](targets.md#jobs-on-one-stack): "
                                    "where that lies, or brought to `at`",
                            .since = 2});
        field(
            &jobs.on,
            {.key = "on",
             .help = "In place of `stack`: the kind, tag or filter of the stack that lies at `at`",
             .since = 2});
        field(&jobs.quantity, {.key = "quantity",
                               .help = "How many units of the stack; all if left out",
                               .min = 1,
                               .max = max_quantity,
                               .since = 2});
        field(&jobs.install, {.key = "install",
                              .help = "A kind of [furniture](items.md#furniture), which it brings "
                                      "to its tile and installs",
                              .since = 2});
    }

    static void describe_target(FieldVisitor field, Jobs& jobs) {
        static constexpr std::array<std::string_view, 6> effects{"none",   "remove",  "down",
                                                                 "revive", "capture", "uninstall"};
        field(&jobs.target,
              {.key = "target",
               .help = "In place of a position: the worker that it is [done to](targets.md)",
               .since = 2});
        field(&jobs.reach, {.key = "reach",
                            .help = "How far from its target it can be done",
                            .min = 0,
                            .max = max_reach,
                            .since = 2});
        field(&jobs.restrains, {.key = "restrains",
                                .help = "The target stands still while it is worked on",
                                .since = 2});
        field(
            WordMember(jobs.effect, effects),
            {.key = "effect",
             .help =
                 R"(What finishing does to its target or stack: `"remove"`, `"down"`, `"revive"`, `"capture"` or `"uninstall"`)",
             .since = 2});
        field(&jobs.satisfies, {.key = "satisfies",
                                .help = "A need of the target that finishing satisfies",
                                .since = 2});
        field(&jobs.carry_to,
              {.key = "carry_to",
               .help = "A fixed kind or a tag, to which it carries its downed target",
               .since = 2});
    }

    static Result<> check(const CheckContext& context, const Jobs& jobs) {
        return check_job(context, jobs);
    }

    static void declare(const Declarations& names, const Jobs& jobs) {
        names.catalog.type(jobs.type);
        names.catalog.owner(jobs.owner);
        names.catalog.material(jobs.material);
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
            if (state.jobs.is_open(slot))
                run.rules.assignments.cancel_job(state.jobs.board_id(slot));
        }
    }

    static void cancel_one(CommandRun& run, const JobRef& job) {
        const JobStore& store = run.state.jobs;
        const Result<Slot> slot = store.look_up(job);
        if (slot) return run.rules.assignments.cancel_job(store.board_id(*slot));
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

struct DecideCommand : CommandDefinition<Decide> {
    static constexpr CommandHeader header{
        .tag = 28,
        .name = "Decide",
        .table = "outcomes",
        .help = "[Decides](outcomes.md#what-a-finish-gives) what the next finish of a job gives."};

    static void describe(FieldVisitor field, Decide& decided) {
        static constexpr std::array<std::string_view, 3> words{"done", "failed", "again"};
        describe_job(field, decided.job);
        field(WordMember(decided.result, words),
              {.key = "result", .help = R"(`"done"`, `"failed"` or `"again"`)"});
        field(&decided.makes,
              {.key = "makes",
               .help = "The products; if left out, the job's own when it is done and else none"});
        describe_product_traits(field, decided.quality, decided.material);
    }

    static Result<> check(const CheckContext& context, const Decide& decided) {
        THRONG_TRY(context.catalog.check_traits({}, decided.material));
        if (!decided.makes) return {};
        THRONG_TRY(context.catalog.check_room(decided.makes->size(), 0));
        return check_products(context.catalog, *decided.makes);
    }

    static void declare(const Declarations& names, const Decide& decided) {
        names.catalog.material(decided.material);
        if (!decided.makes) return;
        for (const Amount& product : *decided.makes) names.catalog.kind(product.kind);
    }

    static void run(CommandRun& run, const Decide& decided) {
        const Slot job = run.require(run.state.jobs.look_up(decided.job));
        if (job != no_slot) run.rules.endings.decide(job, decided).value();
    }
};

}  // namespace

std::span<const CommandType> job_commands() {
    return command_family<PreferenceCommand, JobsCommand, CancelCommand, SetPriorityCommand,
                          DecideCommand>;
}

}  // namespace throng::colony
