// The commands that add, remove, move and forbid items.
#include "commands/command_families.hpp"
#include "commands/field_checks.hpp"
#include "commands/scatter.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

void describe_stack(FieldVisitor field, std::optional<StackId>& stack, std::string_view help) {
    field(&stack, {.key = "stack", .help = help, .since = 2});
}

/// `has_place` says whether the keys that `stack` stands in for are given.
Result<> check_stack_alone(bool has_place, const std::string& kind) {
    if (!has_place && kind.empty()) return {};
    return detail::invalid("stack", "a 'stack' has its own place and kind, so give neither");
}

Result<> check_existing_kind(const Catalog& catalog, const std::string& kind) {
    if (!kind.empty()) THRONG_TRY(catalog.check_known("kind", kind));
    return catalog.check_new_kind("kind", kind);
}

std::optional<Position> room_for_items(CommandRun& run, Position wanted) {
    const ColonyState& state = run.state;
    const std::optional<Position> at = run.footing(wanted, place_for_items(state.grid, wanted));
    if (!at || !run.has_room(std::int64_t(state.ground.stack_count()), state.options.limits.stacks,
                             "stacks"))
        return {};
    return at;
}

struct ItemsCommand : CommandDefinition<Items> {
    static constexpr CommandHeader header{
        .tag = 6,
        .name = "Items",
        .table = "items",
        .help = "Puts items on the ground. They join a like stack on their tile."};

    static void describe(FieldVisitor field, Items& items) {
        describe_placement(field, items.where);
        field(&items.kind, {.key = "kind", .help = "What they are", .required = true});
        field(&items.quantity,
              {.key = "quantity", .help = "Units in each copy", .min = 1, .max = max_quantity});
        field(&items.forbidden, {.key = "forbidden", .help = "Nobody may take them"});
        describe_user(field, items.user);
        describe_owner(field, items.owner);
        field(&items.quality,
              {.key = "quality", .help = "Their [quality](items.md#traits)", .since = 2});
        field(&items.material, {.key = "material", .help = "What they are made of", .since = 2});
        field(&items.age, {.key = "age",
                           .help = "How many ticks old they are",
                           .min = 0,
                           .max = max_tick,
                           .since = 2});
        field(&items.holder, {.key = "holder",
                              .help = "In place of a position: the worker into whose kit they go",
                              .since = 2});
    }

    static Result<> check(const CheckContext& context, const Items& items) {
        THRONG_TRY(check_placement(items.where, context.limits.stacks, "stacks"));
        THRONG_TRY(context.catalog.check_new_kind("kind", items.kind));
        THRONG_TRY(context.catalog.check_traits(items.owner, items.material));
        if (items.age != 0) THRONG_TRY(check_has_age(context.catalog, items.kind));
        if (!items.holder.empty()) {
            if (is_given(items.where) || items.forbidden || items.user != 0)
                return detail::invalid(
                    "holder", "what goes into a kit has no place, 'count', 'forbidden' or 'user'");
            THRONG_TRY(check_kit(context.catalog, "kind", std::array{Amount{items.kind}}));
        }
        return context.catalog.check_room(context.catalog.new_kinds(items.kind), 0);
    }

    static void declare(const Declarations& names, const Items& items) {
        names.catalog.kind(items.kind);
        names.catalog.owner(items.owner);
        names.catalog.material(items.material);
    }

    static void run(CommandRun& run, const Items& items) {
        ColonyState& state = run.state;
        Catalog& catalog = state.catalog;
        const Slot holder =
            !items.holder.empty() ? run.require(state.workers.look_up(items.holder)) : no_slot;
        if (run.result.error) return;
        const Marks marks{catalog.owner(items.owner), items.quality,
                          catalog.material(items.material)};
        const Result<jobs::Kind> kind =
            state.variants.get(catalog.kind(items.kind), marks, state.now - items.age);
        if (!kind) return run.fail(kind.error());
        if (holder != no_slot) {
            if (const Result<> made = run.rules.kits.create(holder, *kind, items.quantity); !made)
                run.fail(made.error());
            return run.rules.progress.rerate(holder, state.emit);
        }
        const Stack added{.kind = *kind,
                          .forbidden = items.forbidden,
                          .quantity = items.quantity,
                          .user = items.user};
        const auto note = [&](const Stack& stack) {
            note_id(run.result.stacks, stack.id);
            if (items.user != 0 && stack.user != items.user)
                run.warn("the items join a stack that keeps its own 'user'");
            if (Event* event = state.events.add(EventKind::created, stack.at))
                set_units(*event, stack, items.quantity);
        };

        for_each_batch(run, {items.where}, [&](std::span<const Position> wanted) {
            while (!wanted.empty()) {
                // Each copy makes at most one stack, so this many cannot pass the limit.
                const std::int64_t room =
                    state.options.limits.stacks - std::int64_t(state.ground.stack_count());
                const std::size_t count = std::min(
                    wanted.size(), static_cast<std::size_t>(std::max<std::int64_t>(room, 1)));
                const std::span<const Position> placed =
                    find_places(run, added, wanted.first(count));
                if (!placed.empty()) state.ground.put_all(added, placed, note);
                if (placed.size() < count) return false;
                wanted = wanted.subspan(count);
            }
            return true;
        });
        drop_repeats(run.result.stacks);
    }

    /// Returns where the copies go, as far as there is room for them, and counts their units.
    static std::span<const Position> find_places(CommandRun& run, const Stack& added,
                                                 std::span<const Position> wanted) {
        std::pmr::vector<Position>& places = run.scratch.places;
        places.clear();
        for (const Position tile : wanted) {
            const std::optional<Position> at = room_for_items(run, tile);
            if (!at) break;
            if (const Result<> counted = run.state.ground.count_created(added.kind, added.quantity);
                !counted) {
                run.warn(counted.error().message);
                break;
            }
            places.push_back(*at);
        }
        return places;
    }
    /// Several copies may have joined one stack.
    static void drop_repeats(Ids<StackId>& ids) {
        sort_ids(ids.others);
        std::erase_if(ids.others, [&](StackId id) { return id - ids.first < ids.count; });
    }
};

struct RemoveItemsCommand : CommandDefinition<RemoveItems> {
    static constexpr CommandHeader header{.tag = 12,
                                          .name = "RemoveItems",
                                          .table = "removals",
                                          .help =
                                              "Takes items out of the world where they lie, "
                                              "claimed or not, as if they were eaten or sold.",
                                          .cause = Cause::items_changed};

    static void describe(FieldVisitor field, RemoveItems& removal) {
        describe_placement(field, removal.where);
        field(&removal.kind,
              {.key = "kind", .help = "What to take", .required = true, .unless = "stack"});
        field(&removal.quantity,
              {.key = "quantity", .help = "Units for each copy", .min = 1, .max = max_quantity});
        describe_stack(field, removal.stack,
                       "The stack to take them from, in place of a kind and a place");
    }

    static Result<> check(const CheckContext& context, const RemoveItems& removal) {
        if (removal.stack) return check_stack_alone(is_given(removal.where), removal.kind);
        THRONG_TRY(check_placement(removal.where, context.limits.stacks, "stacks"));
        return check_existing_kind(context.catalog, removal.kind);
    }

    static void run(CommandRun& run, const RemoveItems& removal) {
        if (removal.stack) return remove_from_stack(run, *removal.stack, removal);
        const jobs::Kind kind = run.state.catalog.kind(removal.kind);
        if (!removal.where.at) return remove_scattered(run, removal, kind);
        for_each_copy(run, {removal.where}, [&](Position at) {
            remove_at(run, at, kind, removal.quantity);
            return true;
        });
    }

    static void warn_of_shortfall(CommandRun& run, jobs::Kind kind, Units removed, Units wanted,
                                  const std::string& place) {
        run.warn("only " + std::to_string(removed) + " of " + std::to_string(wanted) + " " +
                 detail::in_quotes(run.state.catalog.name_of(kind)) + " lay " + place);
    }

    static void remove_from_stack(CommandRun& run, StackId id, const RemoveItems& removal) {
        const std::optional<Stack> stack = run.require(id);
        if (!stack) return;
        const Units removed = run.state.ground.destroy(*stack, removal.quantity);
        if (removed < removal.quantity)
            warn_of_shortfall(run, stack->kind, removed, removal.quantity,
                              "at " + to_string(stack->at));
    }
    static void remove_at(CommandRun& run, Position at, jobs::Kind kind, Units wanted) {
        ColonyState& state = run.state;
        // What has been delivered to a job lies on the tile too, and taking it undoes that
        // assignment.
        while (state.ground.quantity(at, kind) < wanted) {
            const Slot worker = run.rules.cargo.find_deliverer(at, kind);
            if (worker == no_slot) break;
            run.rules.assignments.drop(worker, Cause::items_changed);
            run.rules.assignments.seek_work(worker);
        }
        const Units removed = state.ground.destroy(at, kind, wanted);
        if (removed < wanted) warn_of_shortfall(run, kind, removed, wanted, "at " + to_string(at));
    }

    /// Each copy starts at a random stack, and goes on to others until it has its quantity.
    static void remove_scattered(CommandRun& run, const RemoveItems& removal, jobs::Kind kind) {
        Ground& ground = run.state.ground;
        const Placement& where = removal.where;
        const Units wanted = removal.quantity * where.count.value_or(1);
        Scatter scatter(
            run, {.where = where, .purpose = ScatterRequest::Purpose::removal, .kind = kind});
        Units removed = 0;
        while (removed < wanted && ground.count_all(kind).total != 0) {
            const std::optional<Position> at = scatter.pick();
            if (!at) break;
            removed += ground.destroy(*at, kind, removal.quantity - removed % removal.quantity);
            run.rules.assignments.handle_changes(run.cause);
        }
        if (removed == wanted) return;
        warn_of_shortfall(run, kind, removed, wanted,
                          where.area    ? "in its area"
                          : where.level ? "on its level"
                                        : "on the map");
    }
};

struct MoveItemsCommand : CommandDefinition<MoveItems> {
    static constexpr CommandHeader header{.tag = 13,
                                          .name = "MoveItems",
                                          .table = "moves",
                                          .help =
                                              "Moves items to another tile. Unclaimed units go "
                                              "first, and claimed ones take their claims along.",
                                          .cause = Cause::items_changed};

    static void describe(FieldVisitor field, MoveItems& move) {
        field(&move.from,
              {.key = "from", .help = "Where they lie", .required = true, .unless = "stack"});
        field(&move.to, {.key = "to", .help = "Where they go", .required = true});
        field(&move.kind,
              {.key = "kind", .help = "What to move", .required = true, .unless = "stack"});
        field(&move.quantity, {.key = "quantity",
                               .help = "How many units; all if left out",
                               .min = 1,
                               .max = max_quantity});
        describe_stack(field, move.stack,
                       "The stack to move them from, in place of `from` and `kind`");
    }

    static Result<> check(const CheckContext& context, const MoveItems& move) {
        if (move.stack) return check_stack_alone(move.from != Position{}, move.kind);
        return check_existing_kind(context.catalog, move.kind);
    }

    static void run(CommandRun& run, const MoveItems& move) {
        ColonyState& state = run.state;
        const std::optional<Stack> stack = move.stack ? run.require(*move.stack) : std::nullopt;
        if (run.result.error) return;
        const Stack source =
            stack ? *stack : Stack{.at = move.from, .kind = state.catalog.kind(move.kind)};
        const std::optional<Position> to = room_for_items(run, move.to);
        if (!to) return;
        const Units most = move.quantity.value_or(jobs::max_units);
        const Units moved = stack ? state.ground.move(*stack, *to, most)
                                  : state.ground.move(source.at, *to, source.kind, most);
        if (moved >= move.quantity.value_or(1)) return;
        run.warn("only " + std::to_string(moved) + " " +
                 detail::in_quotes(state.catalog.name_of(source.kind)) + " lay at " +
                 to_string(source.at));
    }
};

struct ForbidCommand : CommandDefinition<Forbid> {
    static constexpr CommandHeader header{.tag = 14,
                                          .name = "Forbid",
                                          .table = "forbids",
                                          .help =
                                              "Forbids or allows the items that lie there now: "
                                              "with no place and no `stack`, everywhere.",
                                          .cause = Cause::items_changed};

    static void describe(FieldVisitor field, Forbid& forbid) {
        describe_cover(field, forbid.where);
        field(&forbid.kind, {.key = "kind", .help = "A kind, a tag or a filter; all if left out"});
        field(&forbid.forbidden, {.key = "forbidden", .help = "`false` allows them again"});
        describe_stack(field, forbid.stack, "One stack, in place of a kind and a place");
    }

    static Result<> check(const CheckContext& context, const Forbid& forbid) {
        if (forbid.stack) return check_stack_alone(is_given(forbid.where), forbid.kind);
        THRONG_TRY(check_cover(forbid.where, "stacks"));
        return forbid.kind.empty() ? Result<>() : context.catalog.check_known("kind", forbid.kind);
    }

    static void run(CommandRun& run, const Forbid& forbid) {
        Ground& ground = run.state.ground;
        if (forbid.stack) {
            if (const std::optional<Stack> stack = run.require(*forbid.stack))
                ground.forbid(*stack, forbid.forbidden);
            return;
        }
        ground.list_stacks(box_of(run.state.grid, forbid.where), run.scratch.stacks);
        for (const Stack& stack : run.scratch.stacks) {
            if (run.state.catalog.matches(forbid.kind, stack.kind, run.state.now))
                ground.forbid(stack, forbid.forbidden);
        }
    }
};

}  // namespace

std::span<const CommandType> item_commands() {
    return command_family<ItemsCommand, RemoveItemsCommand, MoveItemsCommand, ForbidCommand>;
}

}  // namespace throng::colony
