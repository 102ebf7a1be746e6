// The commands that name and change the traits of items.
#include "commands/command_families.hpp"
#include "commands/command_run.hpp"
#include "data/recipes.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

struct ItemFilterCommand : CommandDefinition<ItemFilter> {
    static constexpr CommandHeader header{
        .tag = 33,
        .name = "ItemFilter",
        .table = "filters",
        .help =
            "Names the units that have certain [traits](items.md#filters). The name can be used as "
            "soon as it is submitted, and in a scenario file from the start."};

    static void describe(FieldVisitor field, ItemFilter& filter) {
        field(&filter.name, {.key = "name",
                             .help = "It can stand where a tag can, and as a stockpile's `filter`",
                             .required = true});
        field(&filter.kinds,
              {.key = "kinds", .help = "Kinds or tags. Only a stockpile's filter needs none"});
        field(&filter.min_quality,
              {.key = "min_quality", .help = "The lowest quality that passes"});
        field(&filter.max_quality, {.key = "max_quality", .help = "The highest"});
        field(&filter.materials,
              {.key = "materials", .help = "The materials that pass; any if left out"});
        field(&filter.min_age, {.key = "min_age",
                                .help = "The least age that passes, in ticks",
                                .min = 0,
                                .max = max_tick});
        field(
            &filter.max_age,
            {.key = "max_age", .help = "The greatest; any if left out", .min = 0, .max = max_tick});
        field(&filter.oldest_first,
              {.key = "oldest_first",
               .help = "Workers take the oldest in their reach, and not the nearest"});
    }

    static Result<> check(const CheckContext& context, const ItemFilter& filter) {
        return context.catalog.check_filter(filter);
    }

    static void declare(const Declarations& names, const ItemFilter& filter) {
        names.catalog.declare_filter(filter);
    }

    static void run(CommandRun& /*run*/, const ItemFilter& /*filter*/) {}
};

struct UpdateItemsCommand : CommandDefinition<UpdateItems> {
    static constexpr CommandHeader header{
        .tag = 32,
        .name = "UpdateItems",
        .table = "item_updates",
        .help =
            "Changes the [traits](items.md#traits) of items where they lie. Only what is given "
            "changes, and claims on them end.",
        .cause = Cause::items_changed};

    static void describe(FieldVisitor field, UpdateItems& update) {
        field(&update.stack, {.key = "stack", .help = "The stack, in place of `at` and `kind`"});
        field(&update.at,
              {.key = "at", .help = "Where it lies", .required = true, .unless = "stack"});
        field(&update.kind, {.key = "kind", .help = "A kind, a tag or a filter; any if left out"});
        field(&update.quantity, {.key = "quantity",
                                 .help = "How many units; all if left out",
                                 .min = 1,
                                 .max = max_quantity});
        describe_owner(field, update.owner);
        field(&update.quality, {.key = "quality", .help = "Their quality", .min = 0, .max = 255});
        field(
            &update.material,
            {.key = "material", .help = R"(Their material; `""` for none)", .may_be_blank = true});
        field(&update.age,
              {.key = "age", .help = "How many ticks old they are", .min = 0, .max = max_tick});
    }

    static Result<> check(const CheckContext& context, const UpdateItems& update) {
        if (update.stack ? update.at || !update.kind.empty() : !update.at)
            return detail::invalid("stack", "give either a 'stack', or 'at' and perhaps a 'kind'");
        if (!update.kind.empty()) THRONG_TRY(context.catalog.check_known("kind", update.kind));
        return context.catalog.check_traits(update.owner.value_or(""),
                                            update.material.value_or(""));
    }

    static void declare(const Declarations& names, const UpdateItems& update) {
        names.catalog.owner(update.owner.value_or(""));
        names.catalog.material(update.material.value_or(""));
    }

    static void run(CommandRun& run, const UpdateItems& update) {
        ColonyState& state = run.state;
        Catalog& catalog = state.catalog;
        const std::optional<Stack> stack =
            update.stack ? run.require(*update.stack)
                         : run.require_on(update.at.value_or(Position{}), update.kind);
        if (!stack) return;
        const KindRecord record = catalog[stack->kind];
        if (record.is_set_aside) return run.skip("the stack is set aside for a job");
        if (update.age) {
            if (const Result<> valid = check_has_age(catalog, catalog.name_of(record.base)); !valid)
                return run.fail(valid.error());
        }
        Marks marks = Marks::of(record.traits);
        if (update.owner) marks.owner = catalog.owner(*update.owner);
        if (update.quality) marks.quality = static_cast<std::uint8_t>(*update.quality);
        if (update.material) marks.material = catalog.material(*update.material);
        const Result<jobs::Kind> kind =
            update.age ? state.variants.get(record.base, marks, state.now - *update.age)
                       : state.variants.with_marks(stack->kind, marks);
        if (!kind) return run.fail(kind.error());
        if (update.quantity.value_or(0) > stack->quantity)
            run.warn("the stack has only " + std::to_string(stack->quantity) + " units");
        note_id(run.result.stacks,
                state.ground.convert(*stack, *kind, update.quantity.value_or(stack->quantity)).id);
    }
};

}  // namespace

std::span<const CommandType> trait_commands() {
    return command_family<UpdateItemsCommand, ItemFilterCommand>;
}

}  // namespace throng::colony
