// ThrongGrid's members for its region, its levels and its points.
#include "grid.hpp"

namespace throng::godot {
namespace {

Rect2i grid_region(Grid& grid) {
    return grid.extent().region;
}

void set_grid_region(Grid& grid, Rect2i region) {
    grid.set_extent({region, grid.extent().lowest_level, grid.extent().level_count});
}

Vector2i grid_size(Grid& grid) {
    return grid_region(grid).size;
}

void set_grid_size(Grid& grid, Vector2i size) {
    set_grid_region(grid, {grid_region(grid).position, size});
}

std::int64_t lowest_level(Grid& grid) {
    return grid.extent().lowest_level;
}

void set_lowest_level(Grid& grid, std::int64_t level) {
    grid.set_extent({grid_region(grid), narrow_level(level), grid.extent().level_count});
}

std::int64_t level_count(Grid& grid) {
    return grid.extent().level_count;
}

void set_level_count(Grid& grid, std::int64_t count) {
    grid.set_extent({grid_region(grid), grid.extent().lowest_level, narrow_level(count)});
}

bool is_in_boundsv(Grid& grid, Vector2i id, std::int64_t level) {
    return grid.extent().contains(id, level);
}

bool is_in_bounds(Grid& grid, std::int64_t x, std::int64_t y, std::int64_t level) {
    return std::in_range<std::int32_t>(x) && std::in_range<std::int32_t>(y) &&
           is_in_boundsv(grid, {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y)}, level);
}

Vector3 get_point_position_3d(Grid& grid, Vector2i id, std::int64_t level) {
    const CellLayout layout = grid.layout();
    return layout.point_at(layout.place_of(id, narrow_level(level)));
}

Vector2 get_point_position(Grid& grid, Vector2i id, std::int64_t level) {
    const CellLayout layout = grid.layout();
    return layout.flat_point_at(layout.place_of(id, narrow_level(level)));
}

Vector2i get_id_at(Grid& grid, Vector2 position, std::int64_t level) {
    return grid.layout().cell_at({position.x, position.y, position.y}, narrow_level(level));
}

void register_grid_constants(const Class<Grid>& type) {
    constexpr const char* refused = "Refused, since no path cuts a corner.";
    constexpr const char* count = "The size of the enum.";
    const auto add = [&](const char* enumeration,
                         std::initializer_list<std::pair<const char*, const char*>> constants) {
        for (std::int64_t value = 0; const auto& [name, help] : constants)
            type.constant(enumeration, name, value++, help);
    };
    add("DiagonalMode",
        {{"DIAGONAL_MODE_ALWAYS", refused},
         {"DIAGONAL_MODE_NEVER", "Units step only across the sides of a cell."},
         {"DIAGONAL_MODE_AT_LEAST_ONE_WALKABLE", refused},
         {"DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES", "A diagonal step needs both cells beside it open."},
         {"DIAGONAL_MODE_MAX", count}});
    add("CellShape", {{"CELL_SHAPE_SQUARE", "Rectangles."},
                      {"CELL_SHAPE_ISOMETRIC_RIGHT", "Diamonds, whose x runs up and right."},
                      {"CELL_SHAPE_ISOMETRIC_DOWN", "Diamonds, whose x runs down and right."},
                      {"CELL_SHAPE_MAX", count}});
    add("Heuristic", {{"HEURISTIC_EUCLIDEAN", "A straight line."},
                      {"HEURISTIC_MANHATTAN", "The sum of the gaps along x and y."},
                      {"HEURISTIC_OCTILE", "Straight and diagonal steps."},
                      {"HEURISTIC_CHEBYSHEV", "The larger of the gaps along x and y."},
                      {"HEURISTIC_MAX", count}});
}

}  // namespace

void register_grid_shape(const Class<Grid>& type) {
    register_grid_constants(type);
    const Argument level{"level", 0};
    type.property<&Grid::settings, &Grid::set_settings>(
        "settings",
        "A [ThrongGridSettings]: the movers, surfaces, doors and links, and how layers are read. "
        "They are read when this "
        "is set, by each fill, and by [method update] after a new region.",
        {Hint::Kind::resource, "ThrongGridSettings"});
    type.property<&grid_region, &set_grid_region>(
        "region", "The cells of each level. Call [method update] after changing it.");
    type.property<&grid_size, &set_grid_size>("size", "The size of [member region].",
                                              {.is_stored = false});
    type.property<&lowest_level, &set_lowest_level>(
        "lowest_level", "The first level. Call [method update] after changing it.");
    type.property<&level_count, &set_level_count>(
        "level_count",
        "How many levels there are, up to 256. Call [method update] after a change.");
    type.property<&Grid::cell_size>("cell_size", "The size of a cell, for points.");
    type.property<&Grid::offset>("offset", "What is added to every point.");
    type.property<&Grid::cell_shape, &Grid::set_cell_shape>(
        "cell_shape",
        "Where the points lie. A fill takes the layers' own shape instead, until this is set.",
        Hint::choices("Square,Isometric Right,Isometric Down"));
    type.property<&Grid::diagonal_mode, &Grid::set_diagonal_mode>(
        "diagonal_mode", "Whether units step diagonally. Hexagons ignore it.",
        Hint::choices("Never:1,Only If No Obstacles:3"));
    type.method<&Grid::is_dirty>("is_dirty", {}, "Returns whether [method update] is due.");
    type.method<&Grid::update>(
        "update", {}, "After a change of the region or the levels, makes all cells even ground.");
    type.method<&Grid::clear>("clear", {}, "Removes all cells and links, and forgets the layers.");
    type.method<&Grid::fill_from_layers>(
        "fill_from_layers", {"layers"},
        "Replaces the grid by all the cells of some [TileMapLayer]s or [GridMap]s. Later layers "
        "lie on earlier ones: a solid tile blocks its cell, a tile with a weight or a surface "
        "replaces what is under it, and any other changes nothing. A 2D cell without a tile is "
        "solid.");
    type.method<&Grid::fill_from_tile_map_layer>(
        "fill_from_tile_map_layer", {"layer", {"solid_data", "solid"}, {"weight_data", "weight"}},
        "Reads a [TileMapLayer] as [method fill_from_layers] does, with these names of custom "
        "data. It is laid on the layers of earlier calls that are visible and are its siblings, "
        "ancestors or descendants, and replaces any others.");
    type.method<&is_in_bounds>("is_in_bounds", {"x", "y", level},
                               "Returns whether the grid has the cell at these coordinates.");
    type.method<&is_in_boundsv>("is_in_boundsv", {"id", level},
                                "Returns whether the grid has this cell.");
    type.method<&get_point_position>(
        "get_point_position", {"id", level},
        "Returns a cell's point. After a fill, that is its centre in the first layer's local "
        "space, and for a [GridMap] the x and z of that.");
    type.method<&get_point_position_3d>(
        "get_point_position_3d", {"id", level},
        "Returns the centre of a cell's floor in a [GridMap]'s local space. In 2D, z is 0.");
    type.method<&get_id_at>(
        "get_id_at", {"position", level},
        "Returns the cell around a point: the reverse of [method get_point_position].");
}

}  // namespace throng::godot
