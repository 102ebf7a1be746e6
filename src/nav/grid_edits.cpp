// The members of Grid that change it. An edit first brings the components up to date, tile by
// tile, then the areas, and then the entrances, chunk by chunk.
#include "areas/local_edit.hpp"
#include "layer/grid_state.hpp"
#include "map/checks.hpp"

namespace throng::nav {
namespace {

/// In edits. The piece of a tile can be fetched only once its region has come.
constexpr std::size_t tiles_ahead = 8;
constexpr std::size_t pieces_ahead = 4;

std::span<const detail::Owned<MoverLayer>> layers_of(const GridState& grid) {
    return std::span(grid.layers).first(grid.movers.size());
}

void prefetch_edit(const GridState& grid, Position at) {
    grid.tiles.prefetch(at);
    for (const auto& layer : layers_of(grid)) layer->prefetch_for_edit(at);
}

void prefetch_piece(const GridState& grid, Position at) {
    for (const auto& layer : layers_of(grid)) {
        const Regions& regions = layer->regions();
        const Region& first = regions[regions.layout().chunk_of(at)];
        regions.pieces().prefetch(first.piece);
        if (first.next != no_slot) detail::prefetch_all<Region>({&regions[first.next], 1});
    }
}

void set_tile(GridState& grid, Position at, Tile tile) {
    std::pmr::vector<Box>& boxes = grid.report.tiles();
    boxes.push_back({at, at});
    if (grid.tiles(at) == tile) return;
    grid.edits.add(at);
    grid.tiles.set(at, tile);
    const std::size_t first = boxes.size();
    for (const auto& layer : layers_of(grid)) layer->set(at, tile, grid.scratch, boxes);
    grid.report.sort_from(first);
}

std::span<const Box> end_edit(GridState& grid, Executor* executor) {
    for (const auto& layer : layers_of(grid)) layer->end_edit(grid.scratch, grid.report, executor);
    return grid.report.finish();
}

/// Runs `edit`, which changes the links between two tiles or returns false, and repairs the layers.
template <class Edit>
std::span<const Box> relink(GridState& grid, Position a, Position b, Edit edit) {
    std::pmr::vector<Link>& was = grid.scratch.old_links;
    const std::span<const Link> old = grid.links.between(a, b);
    was.assign(old.begin(), old.end());
    grid.report.tiles().assign({{a, a}, {b, b}});
    if (edit()) {
        grid.edits.add(a);
        grid.edits.add(b);
        for (const auto& layer : layers_of(grid))
            layer->relink(a, b, was, grid.links.between(a, b));
    }
    return end_edit(grid, nullptr);
}

}  // namespace

Result<std::span<const Box>> Grid::set(Position at, Tile tile) {
    const TileEdit edit{at, tile};
    return set_all({&edit, 1});
}

Result<std::span<const Box>> Grid::set_all(std::span<const TileEdit> edits, Executor* executor) {
    GridState& grid = *state_;
    for (const auto& [at, tile] : edits) {
        THRONG_TRY(check_on_map("at", grid.tiles.size(), at));
        THRONG_TRY(check_tile(tile, grid.movers));
    }
    grid.report.clear();
    for (std::size_t i = 0; i < std::min(tiles_ahead, edits.size()); ++i) {
        prefetch_edit(grid, edits[i].at);
    }
    for (std::size_t i = 0; i < edits.size(); ++i) {
        if (i + tiles_ahead < edits.size()) prefetch_edit(grid, edits[i + tiles_ahead].at);
        if (i + pieces_ahead < edits.size()) prefetch_piece(grid, edits[i + pieces_ahead].at);
        set_tile(grid, edits[i].at, edits[i].tile);
    }
    return end_edit(grid, executor);
}

Result<std::span<const Box>> Grid::link(const Link& link) {
    THRONG_TRY(check_link(size(), link));
    const Link added = link;  // It may be one of `links()`, which are about to move.
    return relink(*state_, added.from, added.to, [&] { return state_->links.add(added); });
}

Result<std::span<const Box>> Grid::unlink(Position a, Position b) {
    THRONG_TRY(check_link(size(), {a, b}));
    if (state_->links.between(a, b).empty()) {
        return Error{ErrorCode::not_found,
                     "there is no link between " + to_string(a) + " and " + to_string(b)};
    }
    return relink(*state_, a, b, [&] { return state_->links.remove(a, b); });
}

MapChange Grid::last_change() const {
    return state_->report.change();
}

bool Grid::is_local_edit(Position at, Tile tile) const {
    return size().contains(at) && check_tile(tile, movers()) &&
           std::ranges::all_of(layers_of(*state_), [&](const auto& layer) {
               return nav::is_local_edit(layer->terrain(), at, tile);
           });
}

}  // namespace throng::nav
