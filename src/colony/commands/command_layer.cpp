#include "commands/command_layer.hpp"
#include "commands/command_table.hpp"
#include "commands/field_checks.hpp"
#include "commands/job_terms.hpp"
#include "commands/packing.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

/// The name that a command gives to a worker or a job.
struct NewName {
    std::string_view text{};
    bool is_job = false;
    std::int64_t copies = 1;

    explicit NewName(const Command& command) {
        if (const auto* workers = std::get_if<Workers>(&command)) {
            text = workers->name;
            copies = workers->where.count.value_or(1);
        } else if (const auto* jobs = std::get_if<Jobs>(&command)) {
            text = jobs->name;
            is_job = true;
            copies = jobs->where.count.value_or(1);
        }
    }

    [[nodiscard]] std::uint64_t key(Tick tick) const { return detail::hash_of(text, is_job, tick); }
};

template <class... Visitors>
struct Overloaded : Visitors... {
    using Visitors::operator()...;
};
template <class... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

}  // namespace

CommandLayer::CommandLayer(ColonyState& state, Rules& rules)
    : queue(state.memory),
      results(state.memory),
      state_(state),
      rules_(rules),
      claimed_names_(state.memory),
      packer_(state.memory),
      scratch_(state.memory) {
    for (const CommandType* type : command_types()) unpacked_.at(type->tag) = type->make();
}

void CommandLayer::serve(Ai& ai) {
    ai_ = &ai;
    ai.state.submit = [this](const Command& command) { return submit(command, {}); };
}

Result<std::uint64_t> CommandLayer::submit(const Command& command, Schedule schedule) {
    THRONG_TRY(check(command, schedule));
    if (schedule.at_once && schedule.tick > state_.now) {
        return detail::invalid("tick",
                               "a command that runs at once cannot wait for a later 'tick'");
    }
    schedule.tick = std::max(schedule.tick, state_.now);
    THRONG_TRY(check_references(command));
    THRONG_TRY(check_name(command, schedule));
    const std::uint64_t number = queue.submitted++;
    queue.add({.number = number, .rank = number, .every = schedule.every}, declare(command),
              schedule.tick);
    count(command, schedule.tick, 1);
    if (schedule.at_once) run_due();
    return number;
}

std::size_t CommandLayer::run_due() {
    const std::size_t before = results.size();
    queue.run_due(state_.now, [&](QueuedCommand& queued, Tick tick) {
        run(queued, tick);
        state_.walkers.update_crowd();
    });
    return results.size() - before;
}

Result<> CommandLayer::restore_queued(const Command& command, const CommandState& saved,
                                      Tick tick) {
    THRONG_TRY(check(command, {.every = saved.every}));
    queue.add(saved, declare(command), tick);
    count(command, tick, 1);
    return {};
}

Result<Slot> CommandLayer::restore_terms(const Jobs& jobs, std::uint64_t number) {
    const Command command(jobs);
    THRONG_TRY(check(command, {}));
    return add_job_terms(state_.jobs, state_.catalog,
                         ai_ != nullptr ? &ai_->state.library : nullptr, jobs, declare(command),
                         number);
}

Result<> CommandLayer::check(const Command& command, Schedule schedule) const {
    const CommandType& type = type_of(command);
    THRONG_TRY(check_fields(state_.grid, [&](FieldVisitor field) {
        describe_schedule(field, schedule);
        type.inspect(field, command);
    }));
    THRONG_TRY(check_with(state_.catalog, command));
    const NewName name(command);
    if (name.text.empty() || (name.copies == 1 && schedule.every == 0)) return {};
    return detail::invalid("name", "the name " + detail::in_quotes(name.text) +
                                       " goes with one copy only, so not with 'count' or 'every'");
}

Result<> CommandLayer::check_with(const Catalog& catalog, const Command& command) const {
    const BehaviourLibrary* library = ai_ != nullptr ? &ai_->state.library : nullptr;
    return type_of(command).check({state_.grid, catalog, state_.options.limits, library,
                                   state_.workers.doors.given_movers(), state_.options.collisions},
                                  command);
}

Result<> CommandLayer::check_all_with(const Catalog& catalog) const {
    Result<> valid;
    const auto check_packed = [&](std::uint64_t number, std::string_view packed) {
        if (!valid) return;
        detail::Reader in(packed);
        const Result<> own = check_with(catalog, read_whole_command(in));
        if (own) return;
        valid = detail::invalid("kinds", "command " + std::to_string(number) +
                                             " is still in force, and then " + own.error().message);
    };
    const auto& terms = std::as_const(state_.jobs).terms;
    for (Slot slot = 0; slot < terms.extent(); ++slot) {
        if (terms[slot].users != 0) check_packed(terms[slot].command, terms[slot].packed);
    }
    queue.for_each(
        [&](const QueuedCommand& queued, Tick) { check_packed(queued.number, queued.packed); });
    return valid;
}

/// An id that has yet to be given passes, since a queued command may make its owner.
Result<> CommandLayer::check_references(const Command& command) const {
    Result<> valid;
    type_of(command).inspect(
        [&](Member member, const Field& field) {
            const auto check_id = [&](const auto& store, const IdTable& ids, auto id) {
                if (!valid || !id || !ids.is_stale(*id)) return;
                const Error error = store.look_up(*id).error();
                valid = Error{error.code, error.message, std::string(field.key)};
            };
            const JobStore& jobs = state_.jobs;
            const Ground& ground = state_.ground;
            std::visit(Overloaded{[&](WorkerRef* worker) {
                                      check_id(state_.workers, state_.workers.ids, worker->id);
                                  },
                                  [&](JobRef* job) { check_id(jobs, jobs.ids, job->id); },
                                  [&](JobList* list) {
                                      for (const JobId id : list->ids)
                                          check_id(jobs, jobs.ids, std::optional(id));
                                  },
                                  [&](std::optional<StackId>* id) {
                                      check_id(ground, ground.stack_ids, *id);
                                  },
                                  [&](std::optional<StockpileId>* id) {
                                      check_id(ground.stockpiles, ground.stockpiles.ids, *id);
                                  },
                                  [](auto /*other*/) {}},
                       member);
        },
        command);
    return valid;
}

/// Refuses only a name that is sure to be taken. If its owner may be gone by then, the run decides.
Result<> CommandLayer::check_name(const Command& command, Schedule schedule) const {
    const NewName name(command);
    if (name.text.empty() || freeing_commands_ != 0) return {};
    const auto is_in_use = [&](const auto& names, auto owner) {
        const Slot slot = names.find(name.text);
        return slot != no_slot && names[slot].*owner != no_slot;
    };
    const bool is_taken_now = name.is_job ? is_in_use(state_.jobs.names, &JobName::job)
                                          : is_in_use(state_.workers.names, &WorkerName::worker);
    if (claimed_names_.find(name.key(schedule.tick)) == nullptr &&
        (!is_taken_now || schedule.tick > state_.now))
        return {};
    return detail::invalid("name",
                           "the name " + detail::in_quotes(name.text) + " is already taken");
}

std::string_view CommandLayer::declare(const Command& command) {
    NameTable<WorkerName>& workers = state_.workers.names;
    NameTable<JobName>& jobs = state_.jobs.names;
    const NewName name(command);
    name.is_job ? jobs.mention(name.text) : workers.mention(name.text);
    const auto mention = Overloaded{[&](WorkerRef* worker) { workers.mention(*worker); },
                                    [&](WorkerList* list) {
                                        for (const WorkerRef& worker : *list)
                                            workers.mention(worker);
                                    },
                                    [&](JobRef* job) { jobs.mention(*job); },
                                    [&](JobList* list) {
                                        for (const std::string& job : list->names())
                                            jobs.mention(job);
                                    },
                                    [](auto /*other*/) {}};
    const CommandType& type = type_of(command);
    type.inspect([&](Member member, const Field& /*field*/) { std::visit(mention, member); },
                 command);
    type.declare({state_.catalog, state_.board, ai_ != nullptr ? &ai_->state.library : nullptr},
                 command);
    packer_.clear();
    write_command(packer_, command);
    return packer_.bytes();
}

void CommandLayer::count(const Command& command, Tick tick, int change) {
    if (type_of(command).frees_names) freeing_commands_ += change;
    if (const NewName name(command); !name.text.empty()) {
        auto& claims = claimed_names_.find_or_add(name.key(tick), 0);
        claims += change;
        if (claims == 0) claimed_names_.erase(name.key(tick));
    }
    const auto* jobs = std::get_if<Jobs>(&command);
    if (jobs == nullptr) return;
    for (const JobId id : jobs->after.ids) {
        JobStore& store = state_.jobs;
        AwaitedJob& awaited = store.awaited.find_or_add(id, {});
        if (const Slot job = store.ids.find(id); job != no_slot && awaited.commands == 0)
            awaited.finished = state_.board.status(store.board_id(job))->finished_once;
        awaited.commands += change;
        if (awaited.commands == 0) store.awaited.erase(id);
    }
}

bool CommandLayer::is_hopeless(const Command& command) const {
    const auto* jobs = std::get_if<Jobs>(&command);
    if (jobs == nullptr) return !check_references(command);
    if (jobs->stack && state_.ground.stack_ids.is_stale(*jobs->stack)) return true;
    if (jobs->target.id && state_.workers.ids.is_stale(*jobs->target.id)) return true;
    return std::ranges::any_of(jobs->after.ids, [&](JobId id) {
        const AwaitedJob awaited = state_.jobs.awaited.value_or(id, {});
        return awaited.cancelled && !awaited.finished;
    });
}

void CommandLayer::run(QueuedCommand& queued, Tick tick) {
    detail::Reader in(queued.packed);
    const CommandType& type = read_command_type(in);
    Command& command = unpacked_[type.tag];
    read_command_members(in, command_format, command);
    results.push_back({.command = queued.number});
    CommandRun run{state_, rules_, ai_, queued, type.cause, results.back(), scratch_};
    type.run(run, command);
    rules_.assignments.handle_changes(type.cause);
    rules_.items.follow_changes();
    if (run.result.error && is_hopeless(command)) queued.every = 0;
    if (queued.every != 0) return;
    count(command, tick, -1);
    if (queued.job_terms != no_slot) state_.jobs.release_terms(queued.job_terms);
}

}  // namespace throng::colony
