// ThrongColony's members that tell about its map, and where cells lie in the scene.
#include "grid_path.hpp"
#include "node.hpp"
#include "value_classes.hpp"

namespace throng::godot {
namespace {

Position place_in(ColonyNode& node, Vector2i cell, std::int64_t level) {
    return node.game().map.place_of(cell, level);
}

bool has_cell(ColonyNode& node, Vector2i cell, std::int64_t level) {
    return node.game().map.contains(place_in(node, cell, level));
}

bool is_solid_cell(ColonyNode& node, Vector2i cell, std::int64_t level) {
    return !node.game().map.grid->tile(place_in(node, cell, level)).is_open();
}

Reference<TileResource> get_tile(ColonyNode& node, Vector2i cell, std::int64_t level) {
    const CellMap& map = node.game().map;
    return TileResource::of(map.grid->tile(map.checked_place_of(cell, level)), map);
}

bool is_in_danger(ColonyNode& node, Vector2i cell, std::int64_t level) {
    const Result<colony::TileView> tile = node.game().colony.tile(place_in(node, cell, level));
    return tile && tile->in_danger;
}

bool are_connected(ColonyNode& node, Vector2i from, Vector2i to, const std::string& mover,
                   std::int64_t from_level, std::int64_t to_level) {
    const CellMap& map = node.game().map;
    return map.grid->connected(map.place_of(from, from_level), map.place_of(to, to_level),
                               static_cast<Mover>(map.mover_named(mover)));
}

bool is_in_sight(ColonyNode& node, Vector2i from, Vector2i to, std::int64_t level) {
    const CellMap& map = node.game().map;
    return map.grid->has_line_of_sight(map.checked_place_of(from, level),
                                       map.checked_place_of(to, level));
}

IdPath list_solid_cells(ColonyNode& node, std::int64_t level) {
    const CellMap& map = node.game().map;
    const nav::Size size = map.grid->size();
    const IdPath cells;
    const Name append("append");
    for (Position at{0, 0, map.z_of(level)}; at.y < size.height; ++at.y) {
        for (at.x = 0; at.x < size.width; ++at.x) {
            if (!map.grid->tile(at).is_open() && map.contains(at))
                cells.call(append, map.layout.cell_of(at));
        }
    }
    return cells;
}

Vector3 cell_to_global_3d(ColonyNode& node, Vector2i cell, std::int64_t level) {
    return node.map_transform() * node.game().map.layout.point_at(place_in(node, cell, level));
}

Vector2 cell_to_global(ColonyNode& node, Vector2i cell, std::int64_t level) {
    return node.game().map.layout.flat(cell_to_global_3d(node, cell, level));
}

Vector3 local_point(const ColonyNode& node, Vector3 point) {
    return Variant(node.map_transform()).call("affine_inverse").as<Transform3D>() * point;
}

Vector2i global_3d_to_cell(ColonyNode& node, Vector3 point) {
    return node.game().map.layout.cell_at(local_point(node, point));
}

std::int64_t global_3d_to_level(ColonyNode& node, Vector3 point) {
    return node.game().map.layout.level_at(local_point(node, point));
}

Vector2i global_to_cell(ColonyNode& node, Vector2 point, std::int64_t level) {
    const CellMap& map = node.game().map;
    if (map.layout.is_3d) return global_3d_to_cell(node, {point.x, 0, point.y});
    return map.layout.cell_at(local_point(node, {point.x, point.y, 0}),
                              map.layout.level_of(map.place_of({}, level)));
}

bool is_3d(ColonyNode& node) {
    return node.game().map.layout.is_3d;
}

}  // namespace

void register_map_queries(const ColonyClass& type) {
    const Argument level{"level", auto_level};
    type.method<&has_cell>("is_in_bounds", {"cell", level},
                           "Returns whether a cell is on the colony's map.");
    type.method<&is_solid_cell>("is_point_solid", {"id", level},
                                "Returns whether a cell is solid, as those off the map are.");
    type.method<&get_tile>("get_tile", {"cell", level}, "Returns what a cell is like to walk on.");
    type.method<&list_solid_cells>(
        "get_solid_cells", {{"level", 0}},
        "Returns all solid cells of a level, for painting the layers after a load.");
    type.method<&is_in_danger>("is_in_danger", {"cell", level},
                               "Returns whether a danger covers a cell.");
    type.method<&are_connected>(
        "is_reachable",
        {"from", "to", {"mover", "walker"}, {"from_level", auto_level}, {"to_level", auto_level}},
        "Returns whether a mover that passes no door can walk from one cell to the other and back, "
        "as a worker must. It is a lookup, not a search.");
    type.method<&is_in_sight>("has_line_of_sight", {"from", "to", level},
                              "Returns whether no solid cell lies between two cells.");
    type.method<&is_3d>("is_3d", {}, "Returns whether the map is made of [GridMap]s.");
    type.method<&cell_to_global>("cell_to_global", {"cell", level},
                                 "Returns the centre of a cell of a 2D map, in global space.");
    type.method<&global_to_cell>("global_to_cell", {"point", level},
                                 "Returns the cell of a 2D map at a point, such as [method "
                                 "CanvasItem.get_global_mouse_position].");
    type.method<&cell_to_global_3d>(
        "cell_to_global_3d", {"cell", level},
        "Returns the centre of the floor of a [GridMap]'s cell, in global space. The cell is the "
        "GridMap's x and z, and the level is its y.");
    type.method<&global_3d_to_cell>("global_3d_to_cell", {"point"},
                                    "Returns the cell of a [GridMap] that a global point is in.");
    type.method<&global_3d_to_level>("global_3d_to_level", {"point"},
                                     "Returns the level that a global point is in or stands on.");
}

}  // namespace throng::godot
