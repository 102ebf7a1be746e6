// ThrongGrid's state, and the nav grid that follows it.
#include "grid.hpp"

#include <algorithm>

#include "grid_path.hpp"
#include "throng/jobs/types.hpp"

namespace throng::godot {

nav::Link link_of(const CellLink& link, const GridExtent& extent, const CellLayout& layout,
                  const GridRules& rules) {
    const std::string title = "the link from " + text_of(link.from, link.from_level) + " to " +
                              text_of(link.to, link.to_level);
    if (!extent.contains(link.from, link.from_level) || !extent.contains(link.to, link.to_level))
        refuse(title + " ends outside the grid");
    if (link.from == link.to && link.from_level == link.to_level) refuse(title + " leads nowhere");
    if (link.cost < 1 || link.cost > nav::max_cost) refuse(title + " must cost from 1 to 255");
    return {layout.place_of(link.from, narrow_level(link.from_level)),
            layout.place_of(link.to, narrow_level(link.to_level)),
            static_cast<std::uint8_t>(link.cost), link.one_way, rules.mask_of(link.movers)};
}

Tiling Grid::tiling() const {
    if (layout_of_layers_) return layout_of_layers_->tiling;
    if (cell_shape == 0) return {};
    return {Tiling::Shape::isometric,
            cell_shape == 1 ? Tiling::Order::diamond_right : Tiling::Order::diamond_down};
}

CellLayout Grid::layout() const {
    CellLayout made = layout_of_layers_.value_or(CellLayout{});
    made.tiling = tiling();
    made.origin = map_ ? map_->layout.origin : extent_.straight_box(made.tiling).min;
    made.set_cell_size(cell_size);
    made.offset = offset;
    if (cell_shape != 0)  // AStarGrid2D's points are the corners of squares, but these centres.
        made.offset = {offset.x + cell_size.x / 2, offset.y + cell_size.y / 2};
    return made;
}

nav::Grid Grid::build() const {
    const CellLayout laid = layout();
    const nav::Size size = extent_.straight_size(laid.tiling);
    std::vector<nav::Tile> tiles(static_cast<std::size_t>(size.tiles()), nav::wall);
    if (laid.keeps_rectangles()) {
        std::ranges::transform(cells_, tiles.begin(), &GridCell::tile);
    } else {
        const auto [left, top] = extent_.region.position;
        for (std::uint32_t i = 0; i < cells_.size(); ++i) {
            const Position at =
                extent_.size().position_of(i) + Position{left, top, extent_.lowest_level};
            tiles[size.index_of(laid.place_of({at.x, at.y}, at.z))] = cells_[i].tile();
        }
    }
    std::vector<nav::Link> links;
    for (const auto* list : {&rules_.links, &links_}) {
        for (const CellLink& link : *list) links.push_back(link_of(link, extent_, laid, rules_));
    }
    const int of_squares = diagonal_mode == never_diagonal ? 4 : 8;
    return check(nav::Grid::create(
        {size, tiles, laid.is_hexagonal() ? 6 : of_squares, laid.is_3d, rules_.movers, links}));
}

const std::shared_ptr<Grid::Map>& Grid::map() {
    if (is_dirty_ || cells_.empty()) refuse("set the region and call update() first");
    if (map_) return map_;
    map_ = std::make_shared<Map>(build(), layout(), extent_);
    constexpr std::int32_t far = jobs::max_coordinate;
    const std::array everywhere{Box{{-far, -far, -far}, {far, far, far}}};
    announce({.tiles = everywhere, .pieces = everywhere});
    return map_;
}

void Grid::drop_map() {
    requests.forget_map();
    map_.reset();
}

void Grid::set_extent(const GridExtent& wanted) {
    wanted.check_limits(tiling());
    if (std::exchange(extent_, wanted) == wanted) return;
    is_dirty_ = true;
    drop_map();
}

void Grid::set_cell_shape(std::int64_t shape) {
    if (shape < 0 || shape > 2) refuse("that is no CellShape");
    cell_shape = shape;
    if (!std::exchange(layout_of_layers_, std::nullopt)) return;
    single_layers_.clear();
    drop_map();
}

void Grid::set_diagonal_mode(std::int64_t mode) {
    if (mode != never_diagonal && mode != diagonal_if_clear)
        refuse(
            "no path cuts a corner, so use DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES or "
            "DIAGONAL_MODE_NEVER");
    if (std::exchange(diagonal_mode, mode) != mode) drop_map();
}

void Grid::set_settings(const Object<"Resource">& wanted) {
    GridRules rules = GridRules::of(wanted);
    std::vector<GridCell> cells = cells_;
    for (GridCell& cell : cells) {  // The new settings may number the surfaces differently.
        std::uint8_t& surface = cell.ground.surface;
        if (surface != 0 && surface != GridRules::abyss)
            surface = rules.surface_of(rules_.surfaces.at(surface));
        check(nav::check_tile(cell.ground, rules.movers));
    }
    for (const CellLink& link : links_) static_cast<void>(rules.mask_of(link.movers));
    cells_ = std::move(cells);
    settings = wanted;
    take_rules(std::move(rules));
}

void Grid::take_rules(GridRules rules) {
    if (rules.diagonals != rules_.diagonals)
        diagonal_mode = rules.diagonals ? diagonal_if_clear : never_diagonal;
    rules_ = std::move(rules);
    drop_map();
}

void Grid::update() {
    for (const char* method : {"_compute_cost", "_estimate_cost"}) {
        if (is_dirty_ && self().call("has_method", method).as<bool>())
            warn(std::string("ThrongGrid never calls ") + method + "(); use weights or movers");
    }
    if (!is_dirty_) return;
    take_rules(GridRules::of(settings));
    cells_.assign(static_cast<std::size_t>(extent_.size().tiles()), {});
    links_.clear();
    single_layers_.clear();
    is_dirty_ = false;
}

void Grid::clear() {
    set_extent({});
    layout_of_layers_.reset();
    update();
}

GridCell Grid::cell(Vector2i id, std::int64_t level) const {
    if (is_dirty_) refuse("call update() first");
    return cells_[extent_.index_of(id, level)];
}

void Grid::change(std::span<const CellEdit> edits) {
    for (const CellEdit& edit : edits) {
        if (edit.cell.ground != cell(edit.id, edit.level).ground)
            check(nav::check_tile(edit.cell.ground, rules_.movers));
    }
    for (const auto& [id, level, changed] : edits) cells_[extent_.index_of(id, level)] = changed;
    if (!map_ || edits.empty()) return;
    if (edits.size() == 1) {
        const Position at = map_->place_of(edits[0].id, edits[0].level);
        check(map_->grid.set(at, edits[0].cell.tile()));
        return announce_edit({&at, 1});
    }
    std::vector<nav::TileEdit> tiles;
    std::vector<Position> places;
    for (const auto& [id, level, changed] : edits)
        tiles.push_back({places.emplace_back(map_->place_of(id, level)), changed.tile()});
    check(map_->grid.set_all(tiles));
    announce_edit(places);
}

void Grid::add_link(const CellLink& link) {
    if (is_dirty_) refuse("call update() first");
    const nav::Link placed = link_of(link, extent_, layout(), rules_);
    links_.push_back(link);
    if (!map_) return;
    check(map_->grid.link(placed));
    announce_edit(std::array{placed.from, placed.to});
}

bool Grid::remove_links(const CellLink& ends) {
    const auto joins_them = [&](const CellLink& link) {
        const std::tuple wanted(ends.from, ends.from_level, ends.to, ends.to_level);
        return wanted == std::tie(link.from, link.from_level, link.to, link.to_level) ||
               wanted == std::tie(link.to, link.to_level, link.from, link.from_level);
    };
    if (std::erase_if(links_, joins_them) + std::erase_if(rules_.links, joins_them) == 0)
        return false;
    if (!map_) return true;
    const std::array places{map_->place_of(ends.from, ends.from_level),
                            map_->place_of(ends.to, ends.to_level)};
    check(map_->grid.unlink(places[0], places[1]));
    announce_edit(places);
    return true;
}

void Grid::announce_edit(std::span<const Position> edited) {
    for (const Position at : edited) requests.map_changed(at);
    if (listeners.empty()) return;
    const auto straight = [&](std::span<const Box> boxes) {
        std::vector<Box> moved;
        moved.reserve(boxes.size());
        for (const Box& box : boxes)
            moved.push_back({box.min + map_->layout.origin, box.max + map_->layout.origin});
        return moved;
    };
    const MapChange changed = map_->grid.last_change();
    announce({straight(changed.tiles), straight(changed.pieces)});
}

void Grid::announce(const MapChange& change) {
    std::erase_if(listeners, [&](const std::weak_ptr<GridListener>& weak) {
        const std::shared_ptr<GridListener> listener = weak.lock();
        if (listener) listener->map_changed(map_, change);
        return !listener;
    });
}

nav::PathQuery Grid::query_for(const Trip& trip) {
    return {.from = map()->place_of(trip.from, trip.from_level),
            .to = map()->place_of(trip.to, trip.to_level),
            .closest = trip.allows_partial,
            .fast = fast,
            .mover = rules_.mover_of(trip.mover)};
}

void register_grid() {
    register_grid_path();
    const Class<Grid> type(
        "RefCounted",
        "A grid that finds shortest paths, and always knows what can be reached.\n"
        "It takes the place of an [AStarGrid2D], and has the same members. It also reads "
        "[TileMapLayer]s and [GridMap]s, searches in the background, and has levels, links and "
        "several kinds of mover.\n"
        "An id is a cell as the layers number it. In a [GridMap] it is (x, z), and the level is "
        "y. An empty `mover` is the walker.");
    register_grid_shape(type);
    register_grid_cells(type);
    register_grid_paths(type);
}

}  // namespace throng::godot
