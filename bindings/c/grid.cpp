// The map.
#include <algorithm>

#include "call.hpp"
#include "throng/nav/layout.hpp"

using namespace throng;
using namespace throng::c;

namespace {

nav::Tile tile_of(throng_tile tile) {
    return {tile.cost, tile.ladder != 0, tile.surface};
}

nav::Tile with_percent(nav::Tile tile, std::int32_t percent) {
    const nav::Tile paved = check(nav::ground_of_percent(percent));
    return {paved.cost, tile.ladder && paved.is_open(), tile.surface, paved.discount};
}

nav::Layout layout_of(const throng_layout* layout) {
    const auto [width, height, stagger, is_hex] = given(layout, "layout");
    if (stagger < 0 || stagger > THRONG_EVEN_COLUMNS) refuse("'stagger' must be from 0 to 4");
    const nav::Layout own{{width, height}, static_cast<nav::Stagger>(stagger), is_hex != 0};
    check(nav::check_size({width, height}));
    return own;
}

throng_status convert_all(const throng_layout* layout, const throng_position* from, size_t count,
                          throng_position* to, bool is_to_grid) {
    return guard([&] {
        const nav::Layout own = layout_of(layout);
        const std::span in = array(from, count, "the positions");
        const std::span out = array(to, count, "the place for the result");
        for_each(count, [&](std::size_t i) {
            const Position p = from_c(in[i]);
            const nav::Size size = is_to_grid ? own.cells : own.grid_size();
            check(nav::check_position({size.width, size.height}, {p.x, p.y}));
            out[i] = to_c(is_to_grid ? own.to_grid(p) : own.to_cell(p));
        });
    });
}

nav::MoverClass mover_of(const throng_mover& mover) {
    return {std::to_array(mover.costs), std::max<int>(mover.size, 1), mover.flies != 0};
}

nav::Link link_of(const throng_link& link) {
    return {from_c(link.from), from_c(link.to), std::max<std::uint8_t>(link.cost, 1),
            link.one_way != 0, link.movers != 0 ? link.movers : ~0U};
}

void announce(GridObject& map, Position at, std::span<const Box> boxes) {
    std::erase_if(map.listeners, [&](const std::weak_ptr<GridListener>& weak) {
        const std::shared_ptr<GridListener> listener = weak.lock();
        if (listener && !listener->is_broken.load(std::memory_order_relaxed))
            listener->map_changed(at, boxes);
        return !listener;
    });
}

throng_status change_links(throng_grid* grid, const throng_link* links, size_t count, bool adds) {
    return call<GridObject>(grid, [&](GridObject& map) {
        const std::span all = array(links, count, "links");
        for_each(count, [&](std::size_t i) {
            const nav::Link link = link_of(all[i]);
            announce(map, link.from,
                     check(adds ? map.grid.link(link) : map.grid.unlink(link.from, link.to)));
        });
    });
}

/// Sets each tile to `change(old_tile, values[i])`.
template <class T, class Change>
throng_status set_each(throng_grid* grid, const throng_position* at, const T* values, size_t count,
                       Change change) {
    return call<GridObject>(grid, [&](GridObject& map) {
        const std::span places = array(at, count, "at");
        const std::span all =
            array(values, count, std::is_same_v<T, throng_tile> ? "tiles" : "percents");
        for_each(count, [&](std::size_t i) {
            const Position p = from_c(places[i]);
            announce(map, p, check(map.grid.set(p, change(map.grid.tile(p), all[i]))));
        });
    });
}

/// Fills `out` with `answer(grid, at[i], i)`.
template <class T, class Answer>
throng_status ask_each(throng_grid* grid, const throng_position* at, size_t count, T* out,
                       Answer answer) {
    const auto work = [&](const GridObject& map) {
        const std::span places = array(at, count, "at");
        const std::span results = array(out, count, "the place for the result");
        for (std::size_t i = 0; i < count; ++i) results[i] = answer(map.grid, from_c(places[i]), i);
    };
    return call<GridObject>(grid, work, Use::read);
}

}  // namespace

throng_status throng_grid_create(const throng_grid_options* options, throng_grid** grid) {
    return create(grid, [&] {
        const throng_grid_options own = options_of(options);
        const nav::Size size{own.width, own.height, own.levels != 0 ? own.levels : 1};
        check(nav::check_size(size));
        auto tiles = convert<nav::Tile>(own.tiles, own.tile_count, "tiles", tile_of);
        const std::span percents = array(own.percents, own.percent_count, "percents");
        if (tiles.empty()) tiles.resize(percents.size());
        if (!percents.empty() && percents.size() != tiles.size())
            refuse("'percents' must have one for each tile");
        for_each(percents.size(),
                 [&](std::size_t i) { tiles[i] = with_percent(tiles[i], percents[i]); });
        const auto movers =
            convert<nav::MoverClass>(own.movers, own.mover_count, "movers", mover_of);
        const auto links = convert<nav::Link>(own.links, own.link_count, "links", link_of);
        return std::make_shared<GridObject>(
            check(nav::Grid::create({size, tiles, own.neighbours != 0 ? own.neighbours : 8,
                                     own.voxel != 0, movers, links})));
    });
}

throng_status throng_grid_size(throng_grid* grid, throng_position* size) {
    const auto work = [&](const GridObject& map) {
        const auto [width, height, levels] = map.grid.size();
        given(size, "size") = {width, height, levels};
    };
    return call<GridObject>(grid, work, Use::read);
}

throng_status throng_grid_set_tiles(throng_grid* grid, const throng_position* at,
                                    const throng_tile* tiles, size_t count) {
    return set_each(grid, at, tiles, count,
                    [](nav::Tile /*old*/, throng_tile tile) { return tile_of(tile); });
}

throng_status throng_grid_set_percents(throng_grid* grid, const throng_position* at,
                                       const int32_t* percents, size_t count) {
    return set_each(grid, at, percents, count, with_percent);
}

throng_status throng_grid_link(throng_grid* grid, const throng_link* links, size_t count) {
    return change_links(grid, links, count, true);
}

throng_status throng_grid_unlink(throng_grid* grid, const throng_link* links, size_t count) {
    return change_links(grid, links, count, false);
}

throng_status throng_grid_tiles(throng_grid* grid, const throng_position* at, size_t count,
                                throng_tile* tiles) {
    return ask_each(grid, at, count, tiles,
                    [](const nav::Grid& map, Position p, size_t) { return to_c(map.tile(p)); });
}

throng_status throng_grid_percents(throng_grid* grid, const throng_position* at, size_t count,
                                   int32_t* percents) {
    return ask_each(grid, at, count, percents,
                    [](const nav::Grid& map, Position p, size_t) { return map.tile(p).percent(); });
}

throng_status throng_grid_areas(throng_grid* grid, uint8_t mover, const throng_position* at,
                                size_t count, uint32_t* areas) {
    return ask_each(grid, at, count, areas, [&](const nav::Grid& map, Position p, size_t) {
        return static_cast<std::uint32_t>(map.area_at(p, Mover{mover}));
    });
}

throng_status throng_grid_lines_of_sight(throng_grid* grid, uint8_t mover,
                                         const throng_position* from, const throng_position* to,
                                         size_t count, uint8_t* is_clear) {
    return ask_each(grid, from, count, is_clear, [&](const nav::Grid& map, Position p, size_t i) {
        return map.has_line_of_sight(p, from_c(array(to, count, "to")[i]), Mover{mover});
    });
}

throng_status throng_grid_can_see(throng_grid* grid, uint8_t mover, uint8_t sight,
                                  const throng_position* from, const throng_position* to,
                                  size_t count, uint8_t* can_see) {
    return ask_each(grid, from, count, can_see, [&](const nav::Grid& map, Position p, size_t i) {
        return map.can_see(p, from_c(array(to, count, "to")[i]), sight_of(sight), Mover{mover});
    });
}

throng_status throng_grid_save(throng_grid* grid, const void** bytes, size_t* size) {
    return call<GridObject>(
        grid, [&](GridObject& map) { Output(bytes, size).set(map.text = map.grid.save()); });
}

throng_status throng_grid_load(const void* bytes, size_t size, throng_grid** grid) {
    return create(grid, [&] {
        return std::make_shared<GridObject>(check(nav::Grid::load(bytes_of(bytes, size))));
    });
}

throng_status throng_layout_grid_size(const throng_layout* layout, throng_position* size) {
    return guard([&] {
        const auto [width, height, levels] = layout_of(layout).grid_size();
        given(size, "size") = {width, height, levels};
    });
}

throng_status throng_layout_to_grid(const throng_layout* layout, const throng_position* cells,
                                    size_t count, throng_position* tiles) {
    return convert_all(layout, cells, count, tiles, true);
}

throng_status throng_layout_to_cells(const throng_layout* layout, const throng_position* tiles,
                                     size_t count, throng_position* cells) {
    return convert_all(layout, tiles, count, cells, false);
}
