#include "cell_map.hpp"

#include <charconv>
#include <cmath>

#include "grid_extent.hpp"
#include "grid_rules.hpp"

namespace throng::godot {
namespace {

/// Returns the cells of an area that can be on the grid, so that a vast area costs no more.
Rect2i clipped(Rect2i area, const CellLayout& layout, nav::Size size) {
    Variant bounds = Rect2i{layout.cell_of({0, 0})};
    for (const Position corner :
         {Position{size.width, 0}, Position{0, size.height}, Position{size.width, size.height}})
        bounds = bounds.call("expand", layout.cell_of(corner));
    if (!layout.keeps_rectangles()) bounds = bounds.call("grow", 2);
    return bounds.call("intersection", area).as<Rect2i>();
}

std::vector<colony::Rectangle> cover(Rect2i area, const CellLayout& layout, nav::Size size) {
    const Rect2i cells = clipped(Variant(area).call("abs").as<Rect2i>(), layout, size);
    if (cells.size.x <= 0 || cells.size.y <= 0) return {};
    if (layout.keeps_rectangles()) {
        const Position corner = layout.place_of(cells.position);
        return {{corner.x, corner.y, cells.size.x, cells.size.y}};
    }
    std::vector<Position> places;
    for (std::int32_t y = 0; y < cells.size.y; ++y) {
        for (std::int32_t x = 0; x < cells.size.x; ++x) {
            const Position at = layout.place_of({cells.position.x + x, cells.position.y + y});
            if (size.contains({at.x, at.y})) places.push_back(at);
        }
    }
    std::ranges::sort(places, {}, [](Position at) { return std::pair(at.y, at.x); });
    std::vector<colony::Rectangle> rows;
    for (const Position at : places) {
        if (rows.empty() || rows.back().y != at.y || rows.back().x + rows.back().width != at.x)
            rows.push_back({at.x, at.y, 0, 1});
        ++rows.back().width;
    }
    return rows;
}

/// Reads "[x, y]" or "[x, y, z]" off the front of a text.
std::optional<Position> take_position(std::string_view& text) {
    std::array<std::int32_t, 3> numbers{};
    std::string_view rest = text.substr(1);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto [end, error] =
            std::from_chars(rest.data(), rest.data() + rest.size(), numbers[i]);
        if (error != std::errc()) break;
        rest.remove_prefix(end - rest.data());
        if (i > 0 && rest.starts_with(']')) {
            text = rest.substr(1);
            return Position{numbers[0], numbers[1], numbers[2]};
        }
        if (!rest.starts_with(", ")) break;
        rest.remove_prefix(2);
    }
    return std::nullopt;
}

}  // namespace

bool CellMap::contains(Position at) const {
    return grid->size().contains(at) && at.z >= lowest_z() &&
           (!region || GridExtent{*region}.contains(layout.cell_of(at), 0));
}

std::int32_t CellMap::lowest_z() const {
    return grid->tile({}).surface == GridRules::abyss && layout.is_3d ? 1 : 0;
}

std::int32_t CellMap::z_of(std::int64_t level) const {
    return narrow_level(level) - layout.origin.z;
}

Position CellMap::place_of(Vector2i cell, std::int64_t level) const {
    Position at = layout.place_of(cell);
    const nav::Size size = grid->size();
    if (level != auto_level) return {at.x, at.y, z_of(level)};
    if (!grid->is_voxel()) return {at.x, at.y, at.z >= 0 && at.z < size.levels ? at.z : 0};
    at.z = size.levels - 1;
    if (!size.contains(at)) return {at.x, at.y, 0};
    while (at.z > lowest_z() && !grid->is_open(at)) --at.z;
    return at;
}

Position CellMap::checked_place_of(Vector2i cell, std::int64_t level) const {
    const Position at = place_of(cell, level);
    if (contains(at)) return at;
    const bool is_too_high = layout.is_3d && at.z >= grid->size().levels;
    refuse(text_of(cell, level == auto_level ? 0 : level) + " is off the map" +
           (is_too_high ? "; raise 'headroom' in the grid's settings" : ""));
}

std::vector<colony::Rectangle> CellMap::rectangles_of(Rect2i area) const {
    std::vector<colony::Rectangle> rectangles = cover(area, layout, grid->size());
    if (rectangles.empty())
        refuse("the area " + Variant(area).printed() + " has no cell of the map");
    return rectangles;
}

std::vector<Box> CellMap::boxes_of(Rect2i area, std::int32_t lowest, std::int32_t highest) const {
    std::vector<Box> boxes;
    for (const auto [x, y, width, height] : cover(area, layout, grid->size()))
        boxes.push_back({{x, y, lowest}, {x + width - 1, y + height - 1, highest}});
    return boxes;
}

colony::Rectangle CellMap::rectangle_inside(Rect2i area) const {
    const std::vector<colony::Rectangle> rows = rectangles_of(area);
    const auto tiles = [](const colony::Rectangle& r) { return std::int64_t{r.width} * r.height; };
    colony::Rectangle best = rows.front();
    for (auto top = rows.begin(); top != rows.end(); ++top) {
        colony::Rectangle grown = *top;
        for (auto row = top + 1; row != rows.end() && row->y == grown.y + grown.height; ++row) {
            const std::int32_t left = std::max(grown.x, row->x);
            const std::int32_t right = std::min(grown.x + grown.width, row->x + row->width);
            if (right <= left) break;
            grown = {left, grown.y, right - left, grown.height + 1};
            if (tiles(grown) > tiles(best)) best = grown;
        }
        if (tiles(*top) > tiles(best)) best = *top;
    }
    return best;
}

std::int64_t CellMap::mover_named(const std::string& name) const {
    return static_cast<std::int64_t>(index_of_name(movers, name, "mover"));
}

Vector2 CellMap::direction_of(std::int32_t x, std::int32_t y) const {
    const Vector2 from = layout.flat_point_at(Position{} - layout.origin);
    const Vector2 to = layout.flat_point_at(Position{x, y} - layout.origin);
    const Vector2 step{to.x - from.x, to.y - from.y};
    const float length = std::hypot(step.x, step.y);
    return length == 0 ? step : Vector2{step.x / length, step.y / length};
}

std::string CellMap::message_of(const Error& error) const {
    const bool is_about_kinds = error.message.find("'kinds'") != std::string::npos ||
                                error.message.find("'fixed = true'") != std::string::npos;
    return in_cells(error.message) +
           (is_about_kinds ? ". In Godot that is a ThrongKind: list it in the colony's settings "
                             "before it starts, or give it to define()"
                           : "");
}

std::string CellMap::in_cells(std::string_view sentence) const {
    std::string text;
    while (!sentence.empty()) {
        const std::optional<Position> at =
            sentence.front() == '[' ? take_position(sentence) : std::nullopt;
        if (at) {
            const Vector2i cell = layout.cell_of(*at);
            text += to_string(Position{cell.x, cell.y, layout.level_of(*at)});
        } else {
            text += sentence.front();
            sentence.remove_prefix(1);
        }
    }
    return text;
}

}  // namespace throng::godot
