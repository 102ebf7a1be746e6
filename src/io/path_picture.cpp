#include <array>

#include "map_sheet.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/io/picture.hpp"

namespace throng::io {
namespace {

constexpr std::array<Colour, 6> area_colours{0x4d3a5e, 0x5e4a2a, 0x2a5a58,
                                             0x5e3038, 0x44552a, 0x33406b};
constexpr Colour path_colour = 0xffd23f;
constexpr Colour extra_colour = 0x8c2f2f;
constexpr Colour start_colour = 0x5fe08a;
constexpr Colour target_colour = 0xff6b57;

Colour halfway(Colour a, Colour b) {
    return (a >> 1U & 0x7f7f7fU) + (b >> 1U & 0x7f7f7fU);
}

void draw_areas(const nav::Grid& grid, const PictureOptions& options, const Layout& layout,
                Canvas& canvas) {
    const Mover mover = options.mover;
    const Area largest = grid.largest_area(mover);
    layout.paint(canvas, [&](Position p) {
        const Colour own = colour_of(grid.tile(p));
        const Area area = grid.area_at(p, mover);
        if (area == Area::none) return own == ground_colour ? no_footing_colour : own;
        if (options.costs != nullptr && options.costs->at(p) != 0) return extra_colour;
        if (area == largest || own == ladder_colour) return own;
        const Colour tint = area_colours.at(static_cast<std::size_t>(area) % area_colours.size());
        return own != ground_colour ? halfway(tint, own) : tint;
    });
}

std::vector<nav::Link> links_of(const nav::Grid& grid, Mover mover) {
    std::vector<nav::Link> links;
    for (const nav::Link& link : grid.links()) {
        if ((link.movers >> static_cast<unsigned>(mover) & 1U) != 0) links.push_back(link);
    }
    return links;
}

std::vector<Key> keys_for(const nav::Grid& grid, const PictureOptions& options) {
    const Mover mover = options.mover;
    std::vector<Key> keys{{start_colour, "start"},
                          {target_colour, "target"},
                          {path_colour, "path"},
                          {ground_colour, "largest area"}};
    if (grid.area_count(mover) > 1) keys.push_back({area_colours[0], "other areas, each tinted"});
    if (grid.is_voxel() || grid.stands(mover, false).size() > 1) {
        keys.push_back({no_footing_colour, "cannot stand"});
    }
    if (options.costs != nullptr) keys.push_back({extra_colour, "extra cost"});
    add_link_key(keys, links_of(grid, mover));
    add_terrain_keys(keys, grid.size(), options.surfaces, [&](Position p) { return grid.tile(p); });
    return keys;
}

}  // namespace

Result<> write_picture(const nav::Grid& grid, std::span<const DrawnPath> paths,
                       const std::filesystem::path& file, const PictureOptions& options) {
    const Mover mover = options.mover;
    THRONG_TRY(
        detail::check_range("mover", static_cast<int>(mover), 0, std::ssize(grid.movers()) - 1));
    for (const DrawnPath& path : paths) {
        THRONG_TRY(nav::check_position(grid.size(), path.target));
        for (const Position tile : path.tiles) THRONG_TRY(nav::check_position(grid.size(), tile));
    }
    const bool is_in_cells = options.layout.is_hex && options.layout.stagger != nav::Stagger::none;
    const nav::Layout cells = is_in_cells ? options.layout : nav::Layout{grid.size()};
    if (!nav::check_size(cells.cells) || cells.grid_size() != grid.size())
        return detail::invalid("layout", "this layout is not that of the grid");
    const Layout layout(cells);
    const std::string title =
        fmt::format("{} by {}    areas: {}    paths: {}", cells.cells.width, cells.cells.height,
                    fmt::group_digits(grid.area_count(mover)), fmt::group_digits(paths.size()));
    const auto draw = [&](Canvas& canvas) {
        draw_areas(grid, options, layout, canvas);
        draw_links(links_of(grid, mover), layout, canvas);
        for (const DrawnPath& path : paths) {
            for (const Position tile : path.tiles) layout.mark(canvas, tile, 50, path_colour);
        }
        // The ends of a few paths are enlarged until they can be found.
        const int share = layout.is_detailed() ? 80 : paths.size() > 20 ? 100 : 500;
        for (const DrawnPath& path : paths) {
            layout.mark(canvas, path.target, share, target_colour);
            if (!path.tiles.empty()) layout.mark(canvas, path.tiles.front(), share, start_colour);
        }
    };
    return draw_sheet(layout, title, keys_for(grid, options), draw).save_png(file);
}

}  // namespace throng::io
