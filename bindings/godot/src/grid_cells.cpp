// ThrongGrid's members that read and edit cells and links, one at a time and in bulk.
#include "grid.hpp"

namespace throng::godot {
namespace {

using CellChange = FunctionRef<void(GridCell&)>;

std::vector<Vector2i> cells_within(const Grid& grid, Rect2i part) {
    const auto shared = Variant(grid.extent().region).call("intersection", part).as<Rect2i>();
    std::vector<Vector2i> ids;
    for (std::int32_t y = 0; y < shared.size.y; ++y) {
        for (std::int32_t x = 0; x < shared.size.x; ++x)
            ids.push_back({shared.position.x + x, shared.position.y + y});
    }
    return ids;
}

void change_cell(Grid& grid, Vector2i id, std::int64_t level, CellChange change) {
    Grid::CellEdit edit{id, level, grid.cell(id, level)};
    change(edit.cell);
    grid.change({&edit, 1});
}

void change_cells(Grid& grid, std::span<const Vector2i> ids, std::int64_t level,
                  CellChange change) {
    std::vector<Grid::CellEdit> edits;
    edits.reserve(ids.size());
    for (const Vector2i id : ids) {
        edits.push_back({id, level, grid.cell(id, level)});
        change(edits.back().cell);
    }
    grid.change(edits);
}

auto solid_setter(bool solid) {
    return [solid](GridCell& cell) { cell.is_solid = solid; };
}

auto weight_setter(double weight_scale) {
    return [weight = ground_of_weight(weight_scale)](GridCell& cell) {
        cell.ground.cost = weight.cost;
        cell.ground.discount = weight.discount;
    };
}

void set_point_solid(Grid& grid, Vector2i id, bool solid, std::int64_t level) {
    change_cell(grid, id, level, solid_setter(solid));
}

void set_points_solid(Grid& grid, const Points& ids, bool solid, std::int64_t level) {
    change_cells(grid, ids_of(ids), level, solid_setter(solid));
}

void fill_solid_region(Grid& grid, Rect2i part, bool solid, std::int64_t level) {
    change_cells(grid, cells_within(grid, part), level, solid_setter(solid));
}

bool is_point_solid(Grid& grid, Vector2i id, std::int64_t level) {
    return grid.cell(id, level).is_solid;
}

Bytes get_solid_mask(Grid& grid, std::int64_t level) {
    const std::vector<Vector2i> ids = cells_within(grid, grid.extent().region);
    Bytes mask;
    std::ranges::transform(ids, resize<std::uint8_t>(mask, ids.size()).begin(),
                           [&](Vector2i id) { return is_point_solid(grid, id, level); });
    return mask;
}

void set_solid_mask(Grid& grid, const Bytes& mask, std::int64_t level) {
    const std::vector<Vector2i> ids = cells_within(grid, grid.extent().region);
    const std::span bytes = elements_of<std::uint8_t>(mask);
    if (bytes.size() != ids.size())
        refuse("the mask has " + std::to_string(bytes.size()) + " bytes for " +
               std::to_string(ids.size()) + " cells");
    std::vector<Grid::CellEdit> edits;
    for (std::size_t i = 0; i < ids.size(); ++i) {
        const GridCell old = grid.cell(ids[i], level);
        if (old.is_solid != (bytes[i] != 0))
            edits.push_back({ids[i], level, {old.ground, !old.is_solid}});
    }
    grid.change(edits);
}

void set_point_weight_scale(Grid& grid, Vector2i id, double weight_scale, std::int64_t level) {
    change_cell(grid, id, level, weight_setter(weight_scale));
}

void set_points_weight_scale(Grid& grid, const Points& ids, double weight_scale,
                             std::int64_t level) {
    change_cells(grid, ids_of(ids), level, weight_setter(weight_scale));
}

void fill_weight_scale_region(Grid& grid, Rect2i part, double weight_scale, std::int64_t level) {
    change_cells(grid, cells_within(grid, part), level, weight_setter(weight_scale));
}

double get_point_weight_scale(Grid& grid, Vector2i id, std::int64_t level) {
    return grid.cell(id, level).ground.percent() / 100.0;
}

void set_point_ladder(Grid& grid, Vector2i id, bool ladder, std::int64_t level) {
    change_cell(grid, id, level, [&](GridCell& cell) { cell.ground.ladder = ladder; });
}

bool is_point_ladder(Grid& grid, Vector2i id, std::int64_t level) {
    return grid.cell(id, level).ground.ladder;
}

void set_point_surface(Grid& grid, Vector2i id, const std::string& surface, std::int64_t level) {
    change_cell(grid, id, level,
                [&](GridCell& cell) { cell.ground.surface = grid.rules().surface_of(surface); });
}

std::string get_point_surface(Grid& grid, Vector2i id, std::int64_t level) {
    const std::uint8_t surface = grid.cell(id, level).ground.surface;
    return surface != GridRules::abyss ? grid.rules().surfaces.at(surface) : "";
}

ArrayOf<GDEXTENSION_VARIANT_TYPE_DICTIONARY> get_point_data_in_region(Grid& grid, Rect2i part,
                                                                      std::int64_t level) {
    const CellLayout layout = grid.layout();
    ArrayOf<GDEXTENSION_VARIANT_TYPE_DICTIONARY> all;
    for (const Vector2i id : cells_within(grid, part)) {
        Dictionary data;
        data.set("id", id);
        data.set("position", layout.flat_point_at(layout.place_of(id, narrow_level(level))));
        data.set("solid", is_point_solid(grid, id, level));
        data.set("weight_scale", get_point_weight_scale(grid, id, level));
        all.call("append", data);
    }
    return all;
}

void add_grid_link(Grid& grid, Vector2i from_id, Vector2i to_id, std::int64_t cost, bool one_way,
                   const Strings& movers, std::int64_t from_level, std::int64_t to_level) {
    grid.add_link({from_id, to_id, cost, one_way, texts_of(movers), from_level, to_level});
}

bool remove_grid_link(Grid& grid, Vector2i from_id, Vector2i to_id, std::int64_t from_level,
                      std::int64_t to_level) {
    return grid.remove_links(
        {.from = from_id, .to = to_id, .from_level = from_level, .to_level = to_level});
}

}  // namespace

void register_grid_cells(const Class<Grid>& type) {
    const Argument level{"level", 0};
    const Argument solid{"solid", true};
    type.method<&set_point_solid>("set_point_solid", {"id", solid, level},
                                  "Blocks a cell, or opens it. The cell keeps its weight.");
    type.method<&set_points_solid>("set_points_solid", {"ids", solid, level},
                                   "Blocks or opens many cells at once, all or none. An array of "
                                   "[Vector2i] will do for [param ids].");
    type.method<&fill_solid_region>("fill_solid_region", {"region", solid, level},
                                    "Blocks or opens the grid's cells in a rectangle.");
    type.method<&is_point_solid>("is_point_solid", {"id", level},
                                 "Returns whether a cell is blocked.");
    type.method<&get_solid_mask>(
        "get_solid_mask", {level},
        "Returns a byte for each cell of [member region], row by row: 1 if it is solid, else 0.");
    type.method<&set_solid_mask>(
        "set_solid_mask", {"mask", level},
        "Blocks the cells whose byte is not 0, and opens the rest. See [method get_solid_mask].");
    type.method<&set_point_weight_scale>(
        "set_point_weight_scale", {"id", "weight_scale", level},
        "Sets how slow it is to enter a cell: from 0.01 to 255, in hundredths.");
    type.method<&set_points_weight_scale>("set_points_weight_scale", {"ids", "weight_scale", level},
                                          "Sets the weight of many cells at once, all or none.");
    type.method<&fill_weight_scale_region>("fill_weight_scale_region",
                                           {"region", "weight_scale", level},
                                           "Sets the weight of the grid's cells in a rectangle.");
    type.method<&get_point_weight_scale>("get_point_weight_scale", {"id", level},
                                         "Returns how slow it is to enter a cell.");
    type.method<&set_point_ladder>(
        "set_point_ladder", {"id", {"ladder", true}, level},
        "Puts up a ladder, or takes it down. It leads to a ladder right above or below.");
    type.method<&is_point_ladder>("is_point_ladder", {"id", level},
                                  "Returns whether a cell has a ladder.");
    type.method<&set_point_surface>(
        "set_point_surface", {"id", "surface", level},
        "Makes a cell `\"ground\"`, or one of the surfaces or doors of [member settings].");
    type.method<&get_point_surface>(
        "get_point_surface", {"id", level},
        "Returns the name of a cell's surface. It is empty on the level under a [GridMap].");
    type.method<&get_point_data_in_region>(
        "get_point_data_in_region", {"region", level},
        "Returns the `id`, `position`, `solid` and `weight_scale` of each cell in a rectangle.");
    const Argument from_level{"from_level", 0};
    const Argument to_level{"to_level", 0};
    type.method<&add_grid_link>(
        "add_link",
        {"from_id",
         "to_id",
         {"cost", 1},
         {"one_way", false},
         {"movers", Strings()},
         from_level,
         to_level},
        "Joins two cells by one step that counts as [param cost], from 1 to 255: stairs or a "
        "teleporter. Only the named [param movers] take it, or all if none is named.");
    type.method<&remove_grid_link>(
        "remove_link", {"from_id", "to_id", from_level, to_level},
        "Removes the links between two cells, either way, and returns whether there were any.");
}

}  // namespace throng::godot
