#include "grid_path.hpp"

#include <cmath>

#include "grid.hpp"

namespace throng::godot {
namespace {

/// Keeps the ends, and the tiles at which the path turns or takes a link.
std::vector<Position> turns_of(std::span<const Position> tiles) {
    std::vector<Position> turns;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        const bool is_end = i == 0 || i + 1 == tiles.size();
        const Position step = is_end ? Position{} : tiles[i] - tiles[i - 1];
        if (is_end || step != tiles[i + 1] - tiles[i] || !Box{{-1, -1}, {1, 1}}.contains(step))
            turns.push_back(tiles[i]);
    }
    return turns;
}

template <class Packed, class Element, class Convert>
Packed array_of_tiles(std::span<const Position> tiles, Convert convert) {
    Packed array;
    std::ranges::transform(tiles, resize<Element>(array, tiles.size()).begin(), convert);
    return array;
}

template <auto member>
auto of_route(GridPath& path) {
    return std::invoke(member, path.route);
}

bool is_path_pending(GridPath& path) {
    return path.is_pending;
}

std::int64_t request_of_path(GridPath& path) {
    return path.request;
}

}  // namespace

Route Route::of(Grid& grid, const nav::PathQuery& query, const nav::Path& path) {
    Route route{.layout = grid.layout(), .is_complete = path.reached};
    if (!path.reached && !(query.closest && grid.map()->grid.is_open(query.from, query.mover)))
        return route;
    route.tiles = grid.jumping_enabled ? turns_of(path.tiles)
                                       : std::vector(path.tiles.begin(), path.tiles.end());
    route.cost = path.length();
    return route;
}

IdPath Route::ids() const {
    return array_of_tiles<IdPath, Variant>(
        tiles, [&](Position at) { return Variant(layout.cell_of(at)); });
}

Points Route::packed_ids() const {
    return array_of_tiles<Points, Vector2>(tiles, [&](Position at) {
        const Vector2i id = layout.cell_of(at);
        return Vector2{static_cast<float>(id.x), static_cast<float>(id.y)};
    });
}

Int32s Route::levels() const {
    return array_of_tiles<Int32s, std::int32_t>(tiles,
                                                [&](Position at) { return layout.level_of(at); });
}

Points Route::points() const {
    return array_of_tiles<Points, Vector2>(tiles,
                                           [&](Position at) { return layout.flat_point_at(at); });
}

Points3D Route::points_3d() const {
    return array_of_tiles<Points3D, Vector3>(tiles,
                                             [&](Position at) { return layout.point_at(at); });
}

std::vector<Vector2i> ids_of(const Points& packed) {
    const auto whole = [](float number) {
        if (std::trunc(number) != number || std::abs(number) > 0x1p30F)
            refuse(Variant(double{number}).printed() + " is not the coordinate of a cell");
        return static_cast<std::int32_t>(number);
    };
    std::vector<Vector2i> ids;
    for (const Vector2 id : elements_of<Vector2>(packed)) ids.push_back({whole(id.x), whole(id.y)});
    return ids;
}

void register_grid_path() {
    const Class<GridPath> type(
        "RefCounted",
        "A path from [method ThrongGrid.find_path] or [method ThrongGrid.request_path].\n"
        "It has both its ends. It is empty while it is pending, and if there is no way and no "
        "partial path was allowed.");
    type.method<&of_route<&Route::ids>>("get_ids", {}, "Returns its cells.");
    type.method<&of_route<&Route::levels>>("get_levels", {}, "Returns the level of each cell.");
    type.method<&of_route<&Route::points>>(
        "get_points", {}, "Returns [method ThrongGrid.get_point_position] of each cell.");
    type.method<&of_route<&Route::points_3d>>(
        "get_points_3d", {}, "Returns [method ThrongGrid.get_point_position_3d] of each cell.");
    type.method<&of_route<&Route::cost>>("get_cost", {},
                                         "Returns how many steps on even ground it counts as.");
    type.method<&of_route<&Route::is_complete>>("is_complete", {},
                                                "Returns whether it reaches its goal.");
    type.method<&is_path_pending>("is_pending", {},
                                  "Returns whether [signal found] is still to come.");
    type.method<&request_of_path>("get_request", {},
                                  "Returns the number for [method ThrongGrid.cancel_request].");
    type.signal("found", {{"path", declaration_of<Reference<GridPath>>}},
                "Emitted once, with this path, when its search has ended, whether or not there is "
                "a way. A cancelled request never emits it.");
}

}  // namespace throng::godot
