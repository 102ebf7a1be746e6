#include "value_classes.hpp"

#include "commanding.hpp"
#include "grid_rules.hpp"

namespace throng::godot {

Reference<TileResource> TileResource::of(nav::Tile tile, const CellMap& map) {
    Reference<TileResource> made = Reference<TileResource>::make();
    made->solid = !tile.is_open();
    if (tile.is_open()) made->weight = tile.percent() / 100.0;
    made->ladder = tile.ladder;
    if (tile.surface != 0 && tile.surface < map.surfaces.size())
        made->surface = map.surfaces[tile.surface];
    return made;
}

nav::Tile TileResource::tile(const CellMap& map) const {
    if (solid) return nav::wall;
    nav::Tile made = ground_of_weight(weight);
    made.ladder = ladder;
    if (!surface.empty())
        made.surface = static_cast<std::uint8_t>(index_of_name(map.surfaces, surface, "surface"));
    return made;
}

Reference<ResultObject> object_of_result(const CellMap& map, const colony::CommandResult& result) {
    Reference<ResultObject> made = Reference<ResultObject>::make();
    made->command = static_cast<std::int64_t>(result.command);
    if (result.error) made->error = map.in_cells(result.error->message);
    for (const std::string& warning : result.warnings)
        made->warnings.call("append", map.in_cells(warning));
    made->workers = packed_ids(result.workers);
    made->jobs = packed_ids(result.jobs);
    made->stacks = packed_ids(result.stacks);
    made->stockpiles = packed_ids(result.stockpiles);
    return made;
}

void register_value_classes() {
    const Class<TileResource> tile(
        "Resource",
        "What a cell is like to walk on.\nA job makes its cell such a tile with "
        "[member ThrongJobType.becomes]. A new one is even ground.");
    tile.property<&TileResource::solid>("solid", "Nobody can enter a solid cell.");
    tile.property<&TileResource::weight>(
        "weight",
        "How many times as slow as even ground it is, from 0.01 to 255. A road has less than 1.",
        {Hint::Kind::range, "0.01,10,0.01,or_greater"});
    tile.property<&TileResource::ladder>("ladder", "It leads to a ladder right above or below.");
    tile.property<&TileResource::surface>(
        "surface", "One of the surfaces or doors of the [ThrongGridSettings]. Empty for ground.");

    const Class<ResultObject> result("RefCounted", "What one run of a [ThrongCommand] did.");
    result.reader("command", &ResultObject::command,
                  "The command's number, as [method ThrongColony.queue] returned it.");
    result.reader("error", &ResultObject::error, "Why it did nothing at all, or empty.");
    result.reader("warnings", &ResultObject::warnings, "What it could not do as it was told.");
    result.reader("workers", &ResultObject::workers, "The ids of the workers that it added.");
    result.reader("jobs", &ResultObject::jobs, "The ids of the jobs that it posted.");
    result.reader("stacks", &ResultObject::stacks,
                  "The ids of the stacks that it added, or added to.");
    result.reader("stockpiles", &ResultObject::stockpiles,
                  "The ids of the stockpiles that it added.");
}

}  // namespace throng::godot
