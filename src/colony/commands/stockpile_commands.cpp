// The commands that lay and remove stockpiles.
#include "commands/command_families.hpp"
#include "commands/field_checks.hpp"
#include "commands/scatter.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

struct StockpileCommand : CommandDefinition<Stockpile> {
    static constexpr CommandHeader header{
        .tag = 5,
        .name = "Stockpile",
        .table = "stockpiles",
        .help =
            "Lays stockpiles of one tile each, or with an `area` and no `count`, one that covers "
            "its open tiles. It takes those tiles from any other.",
        .cause = Cause::stockpile_changed};

    static void describe(FieldVisitor field, Stockpile& stockpile) {
        describe_placement(field, stockpile.where);
        field(&stockpile.accepts, {.key = "accepts",
                                   .help = "Kinds or tags; all if left out",
                                   .if_empty = "accept every kind"});
        field(&stockpile.capacity,
              {.key = "capacity", .help = "Units on each tile", .min = 1, .max = max_quantity});
        field(&stockpile.priority, {.key = "priority", .help = "Items go to the highest"});
        describe_user(field, stockpile.user);
        describe_owner(field, stockpile.owner);
        field(&stockpile.filter,
              {.key = "filter",
               .help = "A [filter](items.md#filters) that all it accepts must pass",
               .since = 2});
        field(&stockpile.mixed, {.key = "mixed",
                                 .help = "A tile holds several kinds at once, as a shelf does",
                                 .since = 2});
        field(&stockpile.areas, {.key = "areas",
                                 .help = "In place of `area`: their open tiles make one stockpile",
                                 .if_empty = "lay it on a random tile",
                                 .since = 2});
    }

    static Result<> check(const CheckContext& context, const Stockpile& stockpile) {
        THRONG_TRY(check_placement(stockpile.where, context.limits.stockpiles, "stockpiles"));
        const Placement& where = stockpile.where;
        if (!stockpile.areas.empty() && (where.at || where.area || where.count))
            return detail::invalid("areas", "'areas' goes with none of 'at', 'area' and 'count'");
        const Catalog& catalog = context.catalog;
        for (const std::string& name : stockpile.accepts) {
            if (catalog.find_filter(name) != nullptr)
                return detail::invalid(
                    "accepts",
                    detail::in_quotes(name) + " is a filter; give it as the stockpile's 'filter'");
            THRONG_TRY(catalog.check_known("accepts", name));
        }
        if (!stockpile.filter.empty() && catalog.find_filter(stockpile.filter) == nullptr)
            return catalog.filters().unknown("filter", "filter", stockpile.filter);
        if (!stockpile.accepts.empty() && !stockpile.filter.empty() &&
            !catalog.find_filter(stockpile.filter)->kinds.empty())
            return detail::invalid("filter",
                                   "the filter has its own 'kinds', so leave out 'accepts'");
        return catalog.check_traits(stockpile.owner);
    }

    static void declare(const Declarations& names, const Stockpile& stockpile) {
        names.catalog.owner(stockpile.owner);
    }

    static void run(CommandRun& run, const Stockpile& stockpile) {
        Ground& ground = run.state.ground;
        StockpileStore& store = ground.stockpiles;
        std::pmr::vector<jobs::Kind>& kinds = run.scratch.items.kinds;
        kinds.clear();
        for (const std::string& name : stockpile.accepts) run.state.catalog.expand(name, kinds);
        if (!stockpile.filter.empty()) run.state.catalog.expand(stockpile.filter, kinds);
        std::ranges::sort(kinds);
        kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());

        std::pmr::vector<Slot> tags(run.state.memory);
        for (const std::string& name : stockpile.accepts) {
            if (const Slot tag = run.state.catalog.tags().find(name); tag != no_slot)
                tags.push_back(tag);
        }

        const ScatterRequest request{.where = stockpile.where,
                                     .purpose = ScatterRequest::Purpose::stockpile,
                                     .areas = stockpile.areas};
        Slot slot = no_slot;
        for_each_copy(run, request, [&](Position at) {
            // Areas may overlap.
            if (fills_area(request) && slot != no_slot && ground.stockpile_at(at) == slot)
                return true;
            if (!ground.is_stockpile(at) &&
                !run.has_room(store.tiles.size(), run.state.options.limits.stockpiles,
                              "stockpiles")) {
                return false;
            }
            if (slot == no_slot || !fills_area(request)) {
                const StockpileId id{store.ids.issue()};
                slot = store.open(id, kinds, stockpile.user);
                store.ids.insert(id, slot);
                store[slot].owner = run.state.catalog.owner(stockpile.owner);
                store[slot].filter = run.state.catalog.filters().find(stockpile.filter);
                store.set_accepted_tags(slot, tags);
                note_id(run.result.stockpiles, id);
            }
            ground.lay_stockpile(slot, {at, kinds, stockpile.capacity, stockpile.priority,
                                        run.state.catalog.filter_of(stockpile.filter),
                                        stockpile.mixed, store[slot].owner});
            return true;
        });
    }
};

struct RemoveStockpilesCommand : CommandDefinition<RemoveStockpiles> {
    static constexpr CommandHeader header{.tag = 21,
                                          .name = "RemoveStockpiles",
                                          .table = "clearings",
                                          .help =
                                              "Removes a stockpile, or takes tiles from those that "
                                              "have them. The items stay, and are loose.",
                                          .cause = Cause::stockpile_changed};

    static void describe(FieldVisitor field, RemoveStockpiles& removal) {
        describe_cover(field, removal.where);
        field(&removal.stockpile,
              {.key = "stockpile", .help = "One whole stockpile, in place of tiles", .since = 2});
    }

    static Result<> check(const CheckContext& /*context*/, const RemoveStockpiles& removal) {
        const Placement& where = removal.where;
        if (removal.stockpile ? is_given(where) : !where.at && !where.area) {
            return detail::invalid("at", "give 'at' or an 'area', or else a 'stockpile'");
        }
        return check_cover(where, "stockpiles");
    }

    static void run(CommandRun& run, const RemoveStockpiles& removal) {
        Ground& ground = run.state.ground;
        if (!removal.stockpile) {
            std::pmr::vector<Position>& tiles = run.scratch.tiles;
            tiles.clear();
            ground.for_each_stockpile_tile_in(box_of(run.state.grid, removal.where),
                                              [&](Position at) { tiles.push_back(at); });
            std::ranges::sort(tiles, {}, [&](Position at) { return ground.map().index_of(at); });
            for (const Position at : tiles) ground.clear_stockpile(at);
        } else if (const Slot slot = run.require(ground.stockpiles.look_up(*removal.stockpile));
                   slot != no_slot) {
            for (const Position at : ground.stockpiles.tiles_of(slot)) ground.clear_stockpile(at);
        }
    }
};

}  // namespace

std::span<const CommandType> stockpile_commands() {
    return command_family<StockpileCommand, RemoveStockpilesCommand>;
}

}  // namespace throng::colony
