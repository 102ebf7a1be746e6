// ThrongGrid's cells.
#include "grid.hpp"

#include <algorithm>
#include <cmath>

#include "throng/jobs/types.hpp"

namespace throng::godot {
namespace {

std::string text_of(Vector2i id) {
    return "(" + std::to_string(id.x) + ", " + std::to_string(id.y) + ")";
}

nav::Tile weight_of(double scale) {
    const Result<nav::Tile> ground = nav::ground_of_cost(scale);
    if (!ground) refuse("a weight must be from 0.01 to 255");
    return *ground;
}

bool has_data(const Variant& tile_set, const std::string& name) {
    return tile_set.call("get_custom_data_layer_by_name", name).as<std::int64_t>() >= 0;
}

}  // namespace

Position Grid::Map::place_of(Vector2i id) const {
    constexpr std::int32_t far = 2 * jobs::max_coordinate;
    const Position at = Position{std::clamp(id.x, -far, far), std::clamp(id.y, -far, far)} - origin;
    if (!grid.size().contains(at)) refuse(text_of(id) + " is outside the region");
    return at;
}

const std::shared_ptr<Grid::Map>& Grid::map() {
    if (is_dirty_ || cells_.empty()) refuse("set the region and call update() first");
    if (map_) return map_;
    std::vector<nav::Tile> tiles(cells_.size());
    std::ranges::transform(cells_, tiles.begin(), &Cell::tile);
    map_ = std::make_shared<Map>(
        check(nav::Grid::create(
            {{region.size.x, region.size.y}, tiles, diagonal_mode == never_diagonal ? 4 : 8})),
        Position{region.position.x, region.position.y});
    constexpr std::int32_t far = jobs::max_coordinate;
    const std::array everywhere{Box{{-far, -far}, {far, far}}};
    announce({.tiles = everywhere, .pieces = everywhere});
    return map_;
}

void Grid::set_region(Rect2i wanted) {
    constexpr std::int32_t far = jobs::max_coordinate - nav::max_side;
    if (wanted.size != Vector2i{}) check(nav::check_size({wanted.size.x, wanted.size.y}));
    if (!Box{{-far, -far}, {far, far}}.contains({wanted.position.x, wanted.position.y}))
        refuse("the region must start within " + std::to_string(far) + " of (0, 0)");
    is_dirty_ |= std::exchange(region, wanted) != wanted;
}

void Grid::set_diagonal_mode(std::int64_t mode) {
    if (mode != never_diagonal && mode != diagonal_if_clear)
        refuse(
            "no path cuts a corner, so use DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES or "
            "DIAGONAL_MODE_NEVER");
    if (std::exchange(diagonal_mode, mode) != mode) drop_map();
}

void Grid::update() {
    if (!is_dirty_) return;
    cells_.assign(static_cast<std::size_t>(region.size.x) * region.size.y, {});
    is_dirty_ = false;
    drop_map();
}

void Grid::fill_from_tile_map_layer(const Variant& layer, const std::string& solid_data,
                                    const std::string& weight_data) {
    if (layer.object() == nullptr || !layer.call("is_class", "TileMapLayer").as<bool>())
        refuse("it needs a TileMapLayer");
    const Variant tile_set = layer["tile_set"];
    if (tile_set.object() == nullptr) refuse("the layer has no tile set");
    const bool has_solid = has_data(tile_set, solid_data);
    const bool has_weight = has_data(tile_set, weight_data);
    const auto bodies = tile_set.call("get_physics_layers_count").as<std::int64_t>();
    if (!has_solid && bodies == 0)
        warn("the tile set has neither the custom data '" + solid_data +
             "' nor physics, so only empty cells are solid");
    const auto read = [&](const Variant& data) -> Cell {
        Cell cell{.is_solid = has_solid && data.call("get_custom_data", solid_data).as<bool>()};
        for (std::int64_t i = 0; !has_solid && i < bodies; ++i)
            cell.is_solid |= data.call("get_collision_polygons_count", i).as<std::int64_t>() > 0;
        const double weight =
            has_weight ? data.call("get_custom_data", weight_data).as<double>() : 0;
        if (weight != 0) cell.weight = weight_of(weight);
        return cell;
    };
    const auto used = layer.call("get_used_rect").as<Rect2i>();
    check(nav::check_size({used.size.x, used.size.y}));
    std::vector<Cell> cells;
    std::map<void*, Cell> known{{nullptr, {.is_solid = true}}};
    const Name get_data("get_cell_tile_data");
    for (std::int32_t i = 0; i < used.size.x * used.size.y; ++i) {
        const Variant data = layer.call(get_data, Vector2i{used.position.x + i % used.size.x,
                                                           used.position.y + i / used.size.x});
        void* key = data.object();
        cells.push_back(known.contains(key) ? known[key] : known[key] = read(data));
    }
    set_region(used);
    update();
    cells_ = std::move(cells);
    drop_map();
    cell_size = tile_set["tile_size"].as<Vector2>();
    offset = {cell_size.x / 2, cell_size.y / 2};
}

bool Grid::is_in_boundsv(Vector2i id) const {
    const auto [x, y] = region.position;
    return Box{{x, y}, {x + region.size.x - 1, y + region.size.y - 1}}.contains({id.x, id.y});
}

std::size_t Grid::index_of(Vector2i id) const {
    if (is_dirty_) refuse("call update() first");
    if (!is_in_boundsv(id)) refuse(text_of(id) + " is outside the region");
    return static_cast<std::size_t>(id.y - region.position.y) * region.size.x +
           (id.x - region.position.x);
}

void Grid::change(Vector2i id, Cell cell) {
    cells_[index_of(id)] = cell;
    if (!map_) return;
    const Position at = map_->place_of(id);
    check(map_->grid.set(at, cell.tile()));
    const auto in_ids = [&](std::span<const Box> boxes) {
        std::vector<Box> moved;
        moved.reserve(boxes.size());
        for (const Box& box : boxes)
            moved.push_back({box.min + map_->origin, box.max + map_->origin});
        return moved;
    };
    const MapChange changed = map_->grid.last_change();
    announce({in_ids(changed.tiles), in_ids(changed.pieces)});
    if (service_) service_->map_changed(at);
}

void Grid::announce(const MapChange& change) {
    std::erase_if(listeners, [&](const std::weak_ptr<GridListener>& weak) {
        const std::shared_ptr<GridListener> listener = weak.lock();
        if (listener) listener->map_changed(map_, change);
        return !listener;
    });
}

void Grid::set_point_solid(Vector2i id, bool solid) {
    change(id, {cells_[index_of(id)].weight, solid});
}

void Grid::set_point_weight_scale(Vector2i id, double weight_scale) {
    change(id, {weight_of(weight_scale), cells_[index_of(id)].is_solid});
}

void Grid::for_each_in(Rect2i part, FunctionRef<void(Vector2i)> visit) const {
    const auto shared = Variant(region).call("intersection", part).as<Rect2i>();
    for (std::int32_t y = 0; y < shared.size.y; ++y) {
        for (std::int32_t x = 0; x < shared.size.x; ++x)
            visit({shared.position.x + x, shared.position.y + y});
    }
}

void Grid::fill_solid_region(Rect2i part, bool solid) {
    for_each_in(part, [&](Vector2i id) { set_point_solid(id, solid); });
}

void Grid::fill_weight_scale_region(Rect2i part, double weight_scale) {
    for_each_in(part, [&](Vector2i id) { set_point_weight_scale(id, weight_scale); });
}

Vector2 Grid::get_point_position(Vector2i id) const {
    return {offset.x + static_cast<float>(id.x) * cell_size.x,
            offset.y + static_cast<float>(id.y) * cell_size.y};
}

void register_grid() {
    const Class<Grid> type("RefCounted");
    type.constant("DiagonalMode", "DIAGONAL_MODE_NEVER", Grid::never_diagonal);
    type.constant("DiagonalMode", "DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES", Grid::diagonal_if_clear);
    type.property<&Grid::region, &Grid::set_region>("region");
    type.property<&Grid::cell_size>("cell_size");
    type.property<&Grid::offset>("offset");
    type.property<&Grid::diagonal_mode, &Grid::set_diagonal_mode>("diagonal_mode",
                                                                  "Never:1,Only If No Obstacles:3");
    type.property<&Grid::fast>("fast");
    type.method<&Grid::is_dirty>("is_dirty");
    type.method<&Grid::update>("update");
    type.method<&Grid::fill_from_tile_map_layer>(
        "fill_from_tile_map_layer", {"layer", "solid_data", "weight_data"}, {"solid", "weight"});
    type.method<&Grid::is_in_boundsv>("is_in_boundsv", {"id"});
    type.method<&Grid::set_point_solid>("set_point_solid", {"id", "solid"}, {true});
    type.method<&Grid::is_point_solid>("is_point_solid", {"id"});
    type.method<&Grid::set_point_weight_scale>("set_point_weight_scale", {"id", "weight_scale"});
    type.method<&Grid::get_point_weight_scale>("get_point_weight_scale", {"id"});
    type.method<&Grid::fill_solid_region>("fill_solid_region", {"region", "solid"}, {true});
    type.method<&Grid::fill_weight_scale_region>("fill_weight_scale_region",
                                                 {"region", "weight_scale"});
    type.method<&Grid::get_point_position>("get_point_position", {"id"});
    const std::vector trip{"from_id", "to_id", "allow_partial_path"};
    type.method<&Grid::get_id_path>("get_id_path", trip, {false});
    type.method<&Grid::get_point_path>("get_point_path", trip, {false});
    type.method<&Grid::is_reachable>("is_reachable", trip);
    type.method<&Grid::get_closest_reachable>("get_closest_reachable", trip);
    type.method<&Grid::has_line_of_sight>("has_line_of_sight", trip);
    type.method<&Grid::request_id_path>("request_id_path", trip, {false});
    type.method<&Grid::cancel_request>("cancel_request", {"request"});
    type.method<&Grid::serve_requests>("_serve_requests");
    type.signal("path_found",
                {{"request", declaration_of<std::int64_t>}, {"path", declaration_of<IdPath>}});
}

}  // namespace throng::godot
