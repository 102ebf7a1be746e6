// What every picture of a map has: a title, a panel for each level, and a legend.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "canvas.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/io/surface.hpp"
#include "throng/nav/grid.hpp"
#include "throng/nav/layout.hpp"

namespace throng::io {

inline constexpr Colour background = 0x14171c;
inline constexpr Colour ink = 0xe6e9ee;
inline constexpr Colour ground_colour = 0x27302b;
inline constexpr Colour wall_colour = 0x79808c;
inline constexpr Colour slow_colour = 0x1f4560;
inline constexpr Colour road_colour = 0x5c5340;
inline constexpr Colour ladder_colour = 0xb0702f;
inline constexpr Colour no_footing_colour = 0x000000;
inline constexpr Colour link_colour = 0xe8a2ff;
inline constexpr std::array<Colour, 4> surface_colours{0x2f74b5, 0xa3443c, 0x3f8f56, 0x8a7fd0};

inline constexpr std::size_t longest_label = 24;
inline constexpr int margin = 20;
inline constexpr int line_height = Canvas::text_height + 12;

inline Colour colour_of(nav::Tile tile) {
    if (tile.ladder) return ladder_colour;
    if (tile.is_open() && tile.surface != 0) {
        return surface_colours.at((tile.surface - 1U) % surface_colours.size());
    }
    if (!tile.is_open()) return wall_colour;
    if (tile == nav::ground) return ground_colour;
    return tile.cost > 1 ? slow_colour : road_colour;
}

/// Where each tile goes. Levels stand in a grid that is about as wide as it is tall. Staggered
/// cells are laid like bricks.
class Layout {
public:
    explicit Layout(nav::Size map) : Layout(nav::Layout{map}) {}
    explicit Layout(const nav::Layout& cells) : cells_(cells), map_(cells.cells) {
        const nav::Size map = map_;
        constexpr int comfortable = 1600;
        constexpr int largest = 4096;
        constexpr int most_pixels_a_tile = 48;
        columns_ = std::clamp(
            static_cast<int>(std::ceil(std::sqrt(1.0 * map.levels * map.height / map.width))), 1,
            map.levels);
        const int tiles = std::max(columns_ * map.width, rows() * map.height);
        pixels_ = std::clamp(comfortable / tiles, 1, most_pixels_a_tile);
        tiles_a_pixel_ = (tiles + largest - 1) / largest;
    }

    [[nodiscard]] int width() const { return margin + columns_ * panel_width(); }
    [[nodiscard]] int height() const { return top + rows() * panel_height(); }

    [[nodiscard]] bool is_detailed() const { return pixels_ >= 8; }

    void label_levels(Canvas& canvas) const {
        for (int z = 0; map_.levels > 1 && z < map_.levels; ++z) {
            const auto [left, upper] = corner_of_cell({0, 0, z});
            canvas.write(left, upper - line_height + 4, fmt::format("level {}", z), ink);
        }
    }

    /// A square in the middle of a tile. `share` is its side as a percentage of the tile's. It
    /// grows to the right and down over `tiles` by `tiles`.
    void mark(Canvas& canvas, Position at, int share, Colour colour, int tiles = 1) const {
        const int inset = pixels_ * (100 - share) / 200;
        const int side = pixels_ - 2 * inset + scaled(tiles - 1);
        const auto [left, upper] = corner(at);
        canvas.fill(left + inset, upper + inset, side, side, colour);
    }

    /// Fills every tile that has a pixel of its own.
    template <class ColourAt>
    void paint(Canvas& canvas, ColourAt colour_at) const {
        for (Position p; p.z < map_.levels; ++p.z) {
            for (p.y = 0; p.y < map_.height; p.y += tiles_a_pixel_) {
                for (p.x = 0; p.x < map_.width; p.x += tiles_a_pixel_)
                    mark(canvas, cells_.to_grid(p), 100, colour_at(cells_.to_grid(p)));
            }
        }
    }

private:
    static constexpr int top = margin + line_height;

    [[nodiscard]] int rows() const { return (map_.levels + columns_ - 1) / columns_; }
    [[nodiscard]] int scaled(int tiles) const { return tiles * pixels_ / tiles_a_pixel_; }
    [[nodiscard]] int gap() const {
        return margin + (cells_.stagger != nav::Stagger::none ? pixels_ / 2 : 0);
    }
    [[nodiscard]] int label_height() const { return map_.levels > 1 ? line_height : 0; }
    [[nodiscard]] int panel_width() const {
        constexpr int label_width = 110;
        return std::max(scaled(map_.width), label_width) + gap();
    }
    [[nodiscard]] int panel_height() const { return label_height() + scaled(map_.height) + gap(); }
    [[nodiscard]] std::pair<int, int> corner(Position tile) const {
        using enum nav::Stagger;
        const Position cell = cells_.to_cell(tile);
        const auto [left, upper] = corner_of_cell(cell);
        const bool moves_right = cells_.stagger == (cell.y % 2 != 0 ? odd_rows : even_rows);
        const bool moves_down = cells_.stagger == (cell.x % 2 != 0 ? odd_columns : even_columns);
        return {left + (moves_right ? pixels_ / 2 : 0), upper + (moves_down ? pixels_ / 2 : 0)};
    }
    [[nodiscard]] std::pair<int, int> corner_of_cell(Position at) const {
        return {margin + at.z % columns_ * panel_width() + scaled(at.x),
                top + at.z / columns_ * panel_height() + label_height() + scaled(at.y)};
    }

    nav::Layout cells_;
    nav::Size map_;  ///< In cells.
    int columns_ = 1;
    int pixels_ = 1;
    int tiles_a_pixel_ = 1;
};

struct Key {
    Colour colour;
    std::string label;
};

/// For the kinds of tile that the map has.
void add_terrain_keys(std::vector<Key>& keys, nav::Size map, std::span<const Surface> surfaces,
                      FunctionRef<nav::Tile(Position)> tile_at);

void add_link_key(std::vector<Key>& keys, std::span<const nav::Link> links);

/// A square at each end, which is smaller where the link only arrives.
void draw_links(std::span<const nav::Link> links, const Layout& layout, Canvas& canvas);

Canvas draw_sheet(const Layout& layout, const std::string& title, const std::vector<Key>& legend,
                  FunctionRef<void(Canvas&)> draw_map);

}  // namespace throng::io
