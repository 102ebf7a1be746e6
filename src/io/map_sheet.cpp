#include "map_sheet.hpp"

#include "text/tile_text.hpp"

namespace throng::io {

void add_terrain_keys(std::vector<Key>& keys, nav::Size map, std::span<const Surface> surfaces,
                      FunctionRef<nav::Tile(Position)> tile_at) {
    std::array<std::optional<Key>, 4 + nav::max_surfaces> seen;
    for (std::uint32_t i = 0; i < map.tiles(); ++i) {
        const nav::Tile tile = tile_at(map.position_of(i));
        const auto note = [&](std::size_t place, auto label) {
            if (!seen.at(place)) seen.at(place) = {colour_of(tile), label()};
        };
        if (!tile.is_open()) {
            note(0, [] { return "wall"; });
        } else if (tile.ladder) {
            note(3, [] { return "ladder"; });
        } else if (tile.surface != 0) {
            note(3U + tile.surface % nav::max_surfaces, [&] {
                return tile.surface < surfaces.size()
                           ? surfaces[tile.surface].name.substr(0, longest_label)
                           : symbol_of(tile, {});
            });
        } else if (tile.cost > 1) {
            note(1, [] { return "slow ground"; });
        } else if (tile.discount != 0) {
            note(2, [] { return "road"; });
        }
    }
    for (const std::optional<Key>& key : seen) {
        if (key) keys.push_back(*key);
    }
}

void add_link_key(std::vector<Key>& keys, std::span<const nav::Link> links) {
    if (links.empty()) return;
    const bool has_exits = std::ranges::any_of(links, &nav::Link::one_way);
    keys.push_back({link_colour, has_exits ? "link (small: exit only)" : "link"});
}

void draw_links(std::span<const nav::Link> links, const Layout& layout, Canvas& canvas) {
    for (const nav::Link& link : links) {
        layout.mark(canvas, link.from, 90, link_colour);
        layout.mark(canvas, link.to, link.one_way ? 66 : 90, link_colour);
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
