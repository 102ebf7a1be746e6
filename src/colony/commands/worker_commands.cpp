// The commands that add, remove and direct workers.
#include "ai/mind_memory.hpp"
#include "commands/command_families.hpp"
#include "commands/field_checks.hpp"
#include "commands/scatter.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"
#include "throng/tasks/parallel_for.hpp"

namespace throng::colony {
namespace {

void describe_worker(FieldVisitor field, WorkerRef& worker) {
    field(&worker, {.key = "worker", .help = "The worker", .required = true});
}

// `Workers` and `Retrain` have the members that the next five take.

void describe_does(FieldVisitor field, auto& training) {
    field(RankedMember{&training.does, &training.ranks},
          {.key = "does",
           .help = "Job types, best first, with equals in an inner array. `haul` is built in",
           .required = true});
}

void describe_limits(FieldVisitor field, auto& training) {
    field(&training.ranks, {.key = "ranks",
                            .help = "In place of inner arrays: a number for each of `does`, of "
                                    "which the lowest goes first"});
    field(&training.skills, {.key = "skills", .help = "Its level in each type; 0 for the rest"});
    field(&training.zone,
          {.key = "zone", .help = "The zone that it works in; everywhere if left out"});
    field(&training.range, {.key = "range",
                            .help = "How many tiles it goes for work; any if left out",
                            .min = 0,
                            .max = max_quantity});
}

Result<> check_training(const Catalog& catalog, const auto& training) {
    const std::vector<std::string>& does = training.does;
    std::size_t new_types = 0;
    for (const std::string& type : does) new_types += catalog.new_types(type);
    THRONG_TRY(catalog.check_room(0, new_types));
    for (auto type = does.begin(); type != does.end(); ++type) {
        if (std::find(does.begin(), type, *type) == type) continue;
        return detail::invalid("does", "'does' names " + detail::in_quotes(*type) + " twice");
    }
    if (!training.ranks.empty() && training.ranks.size() != does.size()) {
        return detail::invalid("ranks", "'ranks' must have one entry for each of 'does', or none");
    }
    for (const Skill& skill : training.skills) {
        if (std::ranges::count(does, skill.type) != 0) continue;
        const std::vector<std::string_view> types(does.begin(), does.end());
        return detail::invalid("skills", "'skills' names " + detail::in_quotes(skill.type) +
                                             ", which is not in 'does'" +
                                             suggestion(skill.type, types));
    }
    if (training.zone.empty() || catalog.zones().find(training.zone) != no_slot) return {};
    return catalog.zones().unknown("zone", "zone", training.zone);
}

void declare_training(Catalog& catalog, const auto& training) {
    for (const std::string& type : training.does) catalog.type(type);
}

/// Returns it as the board wants it, but for the worker's place, mover and `carry`.
jobs::Worker resolve_training(Catalog& catalog, const auto& training, CommandScratch& scratch) {
    scratch.types.clear();
    scratch.skills.clear();
    for (const std::string& type : training.does) {
        const auto skill = std::ranges::find(training.skills, type, &Skill::type);
        scratch.types.push_back(catalog.type(type));
        scratch.skills.push_back(skill != training.skills.end() ? skill->level : 0);
    }
    jobs::Worker resolved{.does = scratch.types,
                          .ranks = training.ranks,
                          .skills = scratch.skills,
                          .zone = catalog.zone(training.zone)};
    if (training.range) resolved.range = static_cast<std::uint32_t>(*training.range);
    return resolved;
}

std::optional<jobs::JobType> profession_of(const jobs::Worker& training) {
    if (training.does.empty()) return std::nullopt;
    const auto best = std::ranges::min_element(training.ranks) - training.ranks.begin();
    return training.does[static_cast<std::size_t>(best)];
}

struct WorkersCommand : CommandDefinition<Workers> {
    static constexpr CommandHeader header{
        .tag = 7, .name = "Workers", .table = "workers", .help = "Adds workers."};

    static void describe(FieldVisitor field, Workers& workers) {
        describe_placement(field, workers.where);
        field(
            &workers.name,
            {.key = "name", .help = "For one copy. It can be used again once the worker has left"});
        describe_does(field, workers);
        field(&workers.ticks_per_tile, {.key = "ticks_per_tile",
                                        .help = "How long a step on even ground takes",
                                        .min = 1,
                                        .max = UINT16_MAX});
        field(&workers.carry,
              {.key = "carry", .help = "Units in one trip", .min = 1, .max = max_quantity});
        field(&workers.mover, {.key = "mover", .help = "How it moves; as a `walker` if left out"});
        describe_limits(field, workers);
        field(&workers.tree,
              {.key = "tree", .help = "The [tree](minds.md#trees) from which its mind chooses"});
        field(&workers.needs, {.key = "needs", .help = "Its [needs](minds.md#needs)"});
        describe_user(field, workers.user);
    }

    static Result<> check(const CheckContext& context, const Workers& workers) {
        THRONG_TRY(check_placement(workers.where, context.limits.workers, "workers"));
        THRONG_TRY(check_training(context.catalog, workers));
        return check_mind(context.library, workers);
    }

    static void declare(const Declarations& names, const Workers& workers) {
        declare_training(names.catalog, workers);
        if (names.library != nullptr) names.library->tree_for(workers);
    }

    static void run(CommandRun& run, const Workers& workers) {
        ColonyState& state = run.state;
        const Slot name = state.workers.names.mention(workers.name);
        if (name != no_slot && state.workers.names[name].worker != no_slot) {
            return run.skip("the name " + detail::in_quotes(workers.name) + " is already taken");
        }

        const ScatterRequest request{.where = workers.where,
                                     .purpose = ScatterRequest::Purpose::workers,
                                     .mover = workers.mover};
        for_each_batch(run, request, [&](std::span<const Position> wanted) {
            std::pmr::vector<Position>& tiles = run.scratch.places;
            tiles.clear();
            for (const Position tile : wanted) {
                const std::optional<Position> at =
                    run.footing(tile, place_for_worker(state.grid, tile, workers.mover));
                if (!at ||
                    !run.has_room(state.totals.workers, state.options.limits.workers, "workers"))
                    break;
                tiles.push_back(*at);
                ++state.totals.workers;
            }
            if (!tiles.empty()) add(run, workers, name, tiles);
            return tiles.size() == wanted.size();
        });
    }

    static void add(CommandRun& run, const Workers& workers, Slot name,
                    std::span<const Position> tiles) {
        constexpr std::size_t workers_per_batch = 1024;
        ColonyState& state = run.state;
        jobs::Worker training = resolve_training(state.catalog, workers, run.scratch);
        training.carry = workers.carry;
        training.mover = workers.mover;

        std::pmr::vector<Slot>& slots = run.scratch.slots;
        std::pmr::vector<jobs::WorkerCopy>& copies = run.scratch.workers;
        slots.resize(tiles.size());
        copies.resize(tiles.size());
        state.walkers.add_all(tiles, static_cast<std::uint16_t>(workers.ticks_per_tile),
                              workers.mover, slots);
        const WorkerId first = state.workers.join_all(slots);
        const std::optional<jobs::JobType> profession = profession_of(training);
        const auto write_some = [&](Batch batch) {
            for (std::size_t i = batch.begin; i < batch.end; ++i) {
                state.workers[slots[i]] = {
                    .id = first + i, .user = workers.user, .name = name, .profession = profession};
                copies[i] = {state.workers.board_id(slots[i]), tiles[i]};
            }
        };
        parallel_for(state.executor, slots.size(), workers_per_batch, write_some, "add workers");
        if (name != no_slot) state.workers.names[name] = {.joined = true, .worker = slots.front()};

        const Slot tree = run.ai != nullptr ? run.ai->state.library.tree_for(workers) : no_slot;
        state.board.add_workers(training, copies, tree == no_slot).value();
        for (std::size_t i = 0; i < slots.size(); ++i) {
            note_id(run.result.workers, WorkerId{first + i});
            if (state.events.wants(EventKind::join)) state.emit.joined(slots[i]);
            if (tree == no_slot) continue;
            run.ai->add_mind(slots[i], tree);
            run.rules.assignments.seek_work(slots[i]);
        }
    }
};

struct InterruptCommand : CommandDefinition<Interrupt> {
    static constexpr CommandHeader header{
        .tag = 10,
        .name = "Interrupt",
        .table = "interrupts",
        .help = "Has a worker give up its task and its claims, drop its cargo, and stay away."};

    static void describe(FieldVisitor field, Interrupt& interrupt) {
        describe_worker(field, interrupt.worker);
        field(&interrupt.ticks, {.key = "ticks",
                                 .help = "How long, unless an earlier interrupt ends later",
                                 .min = 0,
                                 .max = max_tick,
                                 .required = true});
    }

    static void run(CommandRun& run, const Interrupt& interrupt) {
        ColonyState& state = run.state;
        const Slot slot = run.require(state.workers.look_up(interrupt.worker));
        if (slot == no_slot) return;
        Worker& worker = state.workers[slot];
        const Tick away_until = worker.activity == Activity::away ? worker.until : 0;
        if (worker.has_mind) run.ai->state.suspend(slot);
        run.rules.assignments.drop(slot, Cause::interrupted);
        worker.until = std::max(away_until, state.now + interrupt.ticks);
        worker.activity = Activity::away;
        state.walkers.set_errand(slot, worker.until);
    }
};

struct RemoveWorkerCommand : CommandDefinition<RemoveWorker> {
    static constexpr CommandHeader header{.tag = 11,
                                          .name = "RemoveWorker",
                                          .table = "removals",
                                          .help = "Has a worker drop its cargo and leave for good.",
                                          .frees_names = true};

    static void describe(FieldVisitor field, RemoveWorker& removal) {
        describe_worker(field, removal.worker);
    }

    static void run(CommandRun& run, const RemoveWorker& removal) {
        ColonyState& state = run.state;
        const Slot slot = run.require(state.workers.look_up(removal.worker));
        if (slot == no_slot) return;
        if (state.workers[slot].has_mind) run.ai->remove_mind(slot);
        run.rules.assignments.drop(slot, Cause::removed);
        state.emit.worker(EventKind::left, slot);
        state.board.remove_worker(state.workers.board_id(slot)).value();
        state.walkers.remove(slot);
        state.workers.leave(slot);
        --state.totals.workers;
        if (state.grid.movers().size() > 1) state.held_walls.workers_changed();
        state.construction.workers_changed();
    }
};

struct RetrainCommand : CommandDefinition<Retrain> {
    static constexpr CommandHeader header{
        .tag = 15,
        .name = "Retrain",
        .table = "retrains",
        .help = "Replaces a worker's job types, skills, zone and range, all four.",
        .cause = Cause::retrained};

    static void describe(FieldVisitor field, Retrain& retrain) {
        describe_worker(field, retrain.worker);
        describe_does(field, retrain);
        describe_limits(field, retrain);
    }

    static Result<> check(const CheckContext& context, const Retrain& retrain) {
        return check_training(context.catalog, retrain);
    }

    static void declare(const Declarations& names, const Retrain& retrain) {
        declare_training(names.catalog, retrain);
    }

    static void run(CommandRun& run, const Retrain& retrain) {
        ColonyState& state = run.state;
        const Slot slot = run.require(state.workers.look_up(retrain.worker));
        if (slot == no_slot) return;
        const jobs::WorkerId id = state.workers.board_id(slot);
        jobs::Worker training = resolve_training(state.catalog, retrain, run.scratch);
        training.at = state.walkers[slot].at;
        training.mover = state.walkers[slot].mover;
        training.carry = state.board.training(id)->carry;
        state.workers[slot].profession = profession_of(training);

        state.board.set_worker(id, training).value();
        state.emit.worker(EventKind::retrained, slot);
        if (state.grid.movers().size() > 1) state.held_walls.workers_changed();
        state.construction.workers_changed();
    }
};

struct UseCommand : CommandDefinition<Use> {
    static constexpr CommandHeader header{
        .tag = 18,
        .name = "Use",
        .table = "uses",
        .help =
            "Has a worker drop its work, claim the nearest of some items in its zone, and take "
            "them to the first that is fixed, if any. It is skipped while an earlier use lasts."};

    static void describe(FieldVisitor field, Use& use) {
        describe_worker(field, use.worker);
        field(&use.needs,
              {.key = "needs", .help = "What it uses, by kind or tag", .required = true});
        field(&use.ticks, {.key = "ticks",
                           .help = "After this long, all that is not fixed is used up",
                           .min = 0,
                           .max = max_tick});
    }

    static Result<> check(const CheckContext& context, const Use& use) {
        return check_needs(context.catalog, "needs", use.needs);
    }

    static void run(CommandRun& run, const Use& use) {
        ColonyState& state = run.state;
        const Slot slot = run.require(state.workers.look_up(use.worker));
        if (slot == no_slot) return;
        const auto skip = [&](Cause cause, const char* why) {
            run.skip(std::string("the ").append(state.workers.subject_of(slot)).append(why));
            state.emit.use_failed(slot, cause);
        };
        const Worker& worker = state.workers[slot];
        const bool is_its_own = worker.has_mind && !run.ai->state.of(slot).is_suspended;
        if (worker.activity == Activity::away) return skip(Cause::interrupted, " is away");
        if (worker.task == Task::use && !is_its_own)
            return skip(Cause::busy, " is still on its last use");
        ItemNeeds& items = run.scratch.items;
        resolve_needs(state.catalog, {use.needs}, items.kinds, items.needs);
        const std::optional<jobs::Step> first =
            state.board.reserve(state.workers.board_id(slot), state.walkers[slot].at, items.needs)
                .value();
        if (!first)
            return skip(Cause::missing_items,
                        " cannot find all that it needs unclaimed, in reach and in its zone");
        if (worker.has_mind) run.ai->state.suspend(slot);
        run.rules.assignments.begin_use(*first, use.ticks);
    }
};

struct MessageCommand : CommandDefinition<Message> {
    static constexpr CommandHeader header{
        .tag = 20,
        .name = "Message",
        .table = "messages",
        .help = "Sends a letter to a worker's [mind](minds.md#calls)."};

    static void describe(FieldVisitor field, Message& message) {
        describe_worker(field, message.worker);
        field(&message.text,
              {.key = "text", .help = "At most 256 bytes", .required = true, .may_be_empty = true});
        field(&message.numbers, {.key = "numbers", .help = "At most two"});
    }

    static Result<> check(const CheckContext& /*context*/, const Message& message) {
        if (message.numbers.size() >= values_per_letter)
            return detail::invalid("numbers", "a message has at most two numbers");
        return check_text("text", message.text);
    }

    static void run(CommandRun& run, const Message& message) {
        const WorkerStore& workers = run.state.workers;
        const Slot slot = run.require(workers.look_up(message.worker));
        if (slot == no_slot) return;
        std::array<minds::Value, values_per_letter> values{message.text};
        std::ranges::copy(message.numbers, values.begin() + 1);
        write_letter(run.scratch.letter, 0, values);
        const bool has_mind = workers[slot].has_mind;
        if (has_mind && run.ai->actor(slot).take_letter(run.scratch.letter)) return;
        run.skip("the " + workers.subject_of(slot) +
                 (has_mind ? " has a full mailbox" : " has no mind"));
    }
};

}  // namespace

std::span<const CommandType> worker_commands() {
    return command_family<WorkersCommand, InterruptCommand, RemoveWorkerCommand, RetrainCommand,
                          UseCommand, MessageCommand>;
}

}  // namespace throng::colony
