#include "map_sheet.hpp"

namespace throng::io {

void add_terrain_keys(std::vector<Key>& keys, nav::Size map,
                      FunctionRef<nav::Tile(Position)> tile_at) {
    for (const Key& key : {Key{wall_colour, "wall"}, Key{slow_colour, "slow ground"},
                           Key{ladder_colour, "ladder"}}) {
        std::uint32_t i = 0;
        while (i < map.tiles() && colour_of(tile_at(map.position_of(i))) != key.colour) ++i;
        if (i < map.tiles()) keys.push_back(key);
    }
}

Canvas draw_sheet(const Layout& layout, const std::string& title, const std::vector<Key>& legend,
                  FunctionRef<void(Canvas&)> draw_map) {
    const int width = std::max(layout.width(), Canvas::text_width(title) + 2 * margin);
    std::vector<std::pair<int, int>> places;
    int left = margin;
    int top = layout.height();
    for (const Key& key : legend) {
        const int needed = line_height + Canvas::text_width(key.label) + margin;
        if (left + needed > width) {
            left = margin;
            top += line_height;
        }
        places.emplace_back(std::exchange(left, left + needed), top);
    }
    Canvas canvas(width, top + (legend.empty() ? 0 : line_height) + margin / 2, background);
    canvas.write(margin, margin - 4, title, ink);
    draw_map(canvas);
    layout.label_levels(canvas);
    for (std::size_t i = 0; i < legend.size(); ++i) {
        const auto [x, y] = places[i];
        canvas.fill(x, y, Canvas::text_height, Canvas::text_height, legend[i].colour);
        canvas.write(x + line_height - 4, y, legend[i].label, ink);
    }
    return canvas;
}

}  // namespace throng::io
