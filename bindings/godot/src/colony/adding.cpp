// ThrongColony's members that add workers, jobs, items and stockpiles.
#include <cmath>

#include "commanding.hpp"
#include "definitions.hpp"
#include "field_classes.hpp"
#include "fields.hpp"
#include "records.hpp"

namespace throng::godot {
namespace {

using colony::CommandResult;

/// Returns the keys of a type, with `more` in place of its own.
Dictionary fields_of(const FieldValues& type, const Dictionary& more) {
    Dictionary fields = type.fields();
    if (type.table() == "jobs" && more["type"].is_null()) {
        const std::string name = name_of_resource(type.self(), "type");
        if (name.empty()) refuse("a ThrongJobType needs a 'type', or a file of its own");
        fields.set("type", name);
    }
    fields.call("merge", more, true);
    return fields;
}

template <class Id>
colony::Ids<Id> checked(const Game& game, const CommandResult& result, const colony::Ids<Id>& ids) {
    if (ids.empty())
        refuse(
            game.map.in_cells(result.warnings.empty() ? "nothing was added" : result.warnings[0]));
    return ids;
}

/// Returns 0 if there is none.
template <class Id>
std::uint64_t first_id(const colony::Ids<Id>& ids) {
    const Id first = ids;
    return first;
}

/// Adds workers or jobs, and remembers their type.
template <class T>
std::vector<std::uint64_t> add_of_type(ColonyNode& node, const Reference<T>& type,
                                       const Dictionary& fields, const Dictionary& place) {
    Game& game = node.game();
    const Dictionary all = fields_of(*type, fields);
    all.call("merge", place, true);
    const CommandResult result = apply_fields(node, type->table(), all);
    constexpr Sort sort = std::is_same_v<T, WorkerType> ? Sort::worker : Sort::job;
    std::vector<std::uint64_t> ids;
    const auto take = [&](const auto& added) {
        for (const std::uint64_t id : checked(game, result, added)) ids.push_back(id);
    };
    sort == Sort::worker ? take(result.workers) : take(result.jobs);
    for (const std::uint64_t id : ids) game.types.assign(sort, id, type.value);
    return ids;
}

std::vector<Position> places_of(const Game& game, const Points& cells, std::int64_t level) {
    std::vector<Position> places;
    places.reserve(static_cast<std::size_t>(cells.size()));
    for (const auto [x, y] : elements_of<Vector2>(cells)) {
        if (std::trunc(x) != x || std::trunc(y) != y || std::abs(x) > 1e9F || std::abs(y) > 1e9F)
            refuse(Variant(Vector2{x, y}).printed() + " is no cell");
        places.push_back(game.map.checked_place_of(
            {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)}, level));
    }
    return places;
}

/// Reads the type once, and applies its command to each cell. One that is skipped gets the id 0.
template <class Command, class T>
Int64s add_on_cells(ColonyNode& node, const Reference<T>& type, const Points& cells,
                    std::int64_t level, const Dictionary& fields) {
    Game& game = node.game();
    const std::vector<Position> places = places_of(game, cells, level);
    colony::Command command =
        commands_of(node, type->table(), fields_of(*type, fields)).front().first;
    constexpr Sort sort = std::is_same_v<T, WorkerType> ? Sort::worker : Sort::job;
    expect_commands(game);
    std::vector<std::uint64_t> ids(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
        std::get<Command>(command).where = {.at = places[i]};
        const Result<CommandResult> result = game.colony.apply(command);
        if (!result) {
            if (i == 0 && !result.error().field.starts_with("at")) game.map.check(Result(result));
            report("ThrongColony", game.map.in_cells(result.error().message));
            continue;
        }
        ids[i] = sort == Sort::worker ? first_id(result->workers) : first_id(result->jobs);
        if (ids[i] != 0) game.types.assign(sort, ids[i], type.value);
    }
    return packed_ids(ids);
}

Object<"ThrongWorker"> add_worker(ColonyNode& node, Vector2i cell,
                                  const Reference<WorkerType>& type, std::int64_t level,
                                  const Dictionary& fields) {
    const auto ids =
        add_of_type(node, type, fields, dictionary_of({{"at", cell}, {"level", level}}));
    return Object<"ThrongWorker">(node.game().handle(Sort::worker, ids.front()));
}

Int64s add_workers(ColonyNode& node, const Points& cells, const Reference<WorkerType>& type,
                   std::int64_t level, const Dictionary& fields) {
    return add_on_cells<colony::Workers>(node, type, cells, level, fields);
}

Int64s scatter_workers(ColonyNode& node, std::int64_t count, const Reference<WorkerType>& type,
                       Rect2i area, std::int64_t level, const Dictionary& fields) {
    if (count == 0) return {};
    Dictionary place = dictionary_of({{"count", count}, {"level", level}});
    if (area.size != Vector2i{}) place.set("area", area);
    return packed_ids(add_of_type(node, type, fields, place));
}

Object<"ThrongJob"> post(ColonyNode& node, const Reference<JobType>& type, const Variant& where,
                         std::int64_t level, const Dictionary& fields) {
    Dictionary place;
    if (where.type() == GDEXTENSION_VARIANT_TYPE_VECTOR2I) {
        place = dictionary_of({{"at", where}, {"level", level}});
    } else if (where.object() != nullptr) {
        place.set(where.is_a("ThrongStack") ? "stack" : "target", where);
    } else {
        refuse(where.type_name() + " was given for a Vector2i, a ThrongWorker or a ThrongStack");
    }
    return Object<"ThrongJob">(
        node.game().handle(Sort::job, add_of_type(node, type, fields, place).front()));
}

Int64s post_many(ColonyNode& node, const Reference<JobType>& type, const Points& cells,
                 std::int64_t level, const Dictionary& fields) {
    return add_on_cells<colony::Jobs>(node, type, cells, level, fields);
}

Object<"ThrongStack"> add_items(ColonyNode& node, Vector2i cell, const StringName& kind,
                                std::int64_t quantity, std::int64_t level,
                                const Dictionary& fields) {
    const Dictionary all =
        dictionary_of({{"at", cell}, {"level", level}, {"kind", kind}, {"quantity", quantity}});
    all.call("merge", fields, true);
    const CommandResult result = apply_fields(node, "items", all);
    Game& game = node.game();
    return Object<"ThrongStack">(game.handle(Sort::stack, checked(game, result, result.stacks)[0]));
}

Object<"ThrongStockpile"> add_stockpile(ColonyNode& node, Rect2i area,
                                        const Reference<StockpileType>& type, std::int64_t level) {
    Dictionary all = type.target != nullptr ? type->fields() : Dictionary();
    all.set("area", area);
    all.set("level", level);
    const CommandResult result = apply_fields(node, "stockpiles", all);
    Game& game = node.game();
    return Object<"ThrongStockpile">(
        game.handle(Sort::stockpile, checked(game, result, result.stockpiles)[0]));
}

}  // namespace

void register_adding(const ColonyClass& type) {
    const Argument level{"level", auto_level};
    const Argument fields{"fields", no_fields()};
    type.method<&add_worker>(
        "add_worker", {"cell", "type", level, fields},
        "Adds a worker, and returns its handle. [param fields] has keys of [ThrongWorkersCommand] "
        "for this one alone, such as `{name = \"Ada\"}`.");
    type.method<&add_workers>(
        "add_workers", {"cells", "type", level, fields},
        "Adds a worker on each cell, and returns their ids. It makes no handles, so use it for "
        "thousands. A cell that cannot take one gives the id 0.");
    type.method<&scatter_workers>("scatter_workers",
                                  {"count", "type", {"area", Rect2i{}}, level, fields},
                                  "Adds workers on random open cells of an area, or without one of "
                                  "the largest connected part "
                                  "of the map. Returns their ids.");
    type.method<&post>(
        "post", {"type", "where", level, fields},
        "Posts a job, and returns its handle. [param where] is a cell, or the [ThrongWorker] or "
        "the "
        "[ThrongStack] that the job is done to. [param fields] has keys of [ThrongJobsCommand] for "
        "this one alone, such as `{after = [wall], priority = 2}`.");
    type.method<&post_many>("post_many", {"type", "cells", level, fields},
                            "Posts a job on each cell, and returns their ids. A cell that cannot "
                            "take one gives the id 0.");
    type.method<&add_items>(
        "add_items", {"cell", "kind", {"quantity", 1}, level, fields},
        "Puts items on a cell, and returns the stack that they are in. [param fields] has keys of "
        "[ThrongItemsCommand], such as `{quality = 9}`.");
    type.method<&add_stockpile>("add_stockpile", {"area", {"type", Variant()}, level},
                                "Makes the open cells of an area a stockpile, to which haulers "
                                "bring loose items. Without a "
                                "[param type] it takes every kind.");
}

}  // namespace throng::godot
