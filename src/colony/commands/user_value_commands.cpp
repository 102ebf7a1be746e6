// The command that sets the game's own value on a thing.
#include "commands/command_families.hpp"
#include "commands/command_run.hpp"
#include "commands/field_checks.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

struct SetUserValueCommand : CommandDefinition<SetUserValue> {
    static constexpr CommandHeader header{
        .tag = 22,
        .name = "SetUserValue",
        .table = "user_values",
        .help = "Sets the game's own value on one worker, job, stack or stockpile."};

    static void describe(FieldVisitor field, SetUserValue& set) {
        field(&set.worker, {.key = "worker", .help = "The worker"});
        field(&set.job, {.key = "job", .help = "Or the job"});
        field(&set.stack, {.key = "stack", .help = "Or the stack"});
        field(&set.stockpile, {.key = "stockpile", .help = "Or the stockpile"});
        describe_user(field, set.user);
    }

    static Result<> check(const CheckContext& /*context*/, const SetUserValue& set) {
        const int given = int{!set.worker.empty()} + int{!set.job.empty()} +
                          int{set.stack.has_value()} + int{set.stockpile.has_value()};
        if (given == 1) return {};
        return detail::invalid("worker",
                               "give exactly one of 'worker', 'job', 'stack' and 'stockpile'");
    }

    static void run(CommandRun& run, const SetUserValue& set) {
        ColonyState& state = run.state;
        Ground& ground = state.ground;
        if (set.stack) {
            if (const std::optional<Stack> stack = run.require(*set.stack))
                ground.set_user(*stack, set.user);
            return;
        }
        const Slot slot = run.require(
            !set.worker.empty() ? state.workers.look_up(set.worker)
            : !set.job.empty()  ? state.jobs.look_up(set.job)

                               : ground.stockpiles.look_up(set.stockpile.value_or(StockpileId{})));
        if (slot == no_slot) return;
        if (!set.worker.empty()) {
            state.workers[slot].user = set.user;
            state.emit.worker(EventKind::user_changed, slot);
        } else if (!set.job.empty()) {
            state.jobs[slot].user = set.user;
            state.emit.job(EventKind::user_changed, slot);

        } else {
            set_on_stockpile(ground.stockpiles, slot, set.user, state.events);
        }
    }

    static void set_on_stockpile(StockpileStore& store, Slot slot, std::uint64_t user,
                                 EventLog& events) {
        store[slot].user = user;
        for_each_linked(store.tiles, store[slot].first_tile,
                        [&](Slot tile) { store.tiles.touch(tile); });
        if (Event* event = events.add(EventKind::user_changed, store.tiles_of(slot).front())) {
            event->stockpile = store[slot].id;
            event->user = user;
        }
    }
};

}  // namespace

std::span<const CommandType> user_value_commands() {
    return command_family<SetUserValueCommand>;
}

}  // namespace throng::colony
