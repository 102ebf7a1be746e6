#include "throng/nav/grid.hpp"

#include <algorithm>
#include <limits>

#include "grid_state.hpp"
#include "sight.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::nav {
namespace {

std::string describe(Size size) {
    std::string text = std::to_string(size.width) + " by " + std::to_string(size.height);
    if (size.levels != 1) text += " with " + std::to_string(size.levels) + " levels";
    return text;
}

bool is_valid(Tile tile) {
    return tile.is_open() || !tile.ladder;
}

Error ladder_on_wall(std::string_view field) {
    return detail::invalid(field, "a wall (cost 0) cannot hold a ladder");
}

}  // namespace

Result<> check_size(Size size) {
    THRONG_TRY(detail::check_range("width", size.width, 1, max_side));
    THRONG_TRY(detail::check_range("height", size.height, 1, max_side));
    THRONG_TRY(detail::check_range("levels", size.levels, 1, max_levels));
    if (size.tiles() > max_tiles) {
        return Error{ErrorCode::limit, "a map of " + describe(size) + " is over the limit of " +
                                           std::to_string(max_tiles) + " tiles"};
    }
    return {};
}

Result<> check_position(Size size, Position at) {
    if (size.contains(at)) return {};
    return detail::invalid("at", to_string(at) + " is off the map, which is " + describe(size));
}

Result<Grid> Grid::create(const GridOptions& options) {
    THRONG_TRY(check_size(options.size));
    if (!options.tiles.empty() && std::ssize(options.tiles) != options.size.tiles()) {
        return detail::invalid("tiles", "a map of " + describe(options.size) + " cannot have " +
                                            std::to_string(options.tiles.size()) + " tiles");
    }
    if (!std::ranges::all_of(options.tiles, is_valid)) return ladder_on_wall("tiles");
    Memory* memory = detail::or_default(options.memory);
    return Grid(detail::make_owned<GridState>(memory, options, memory));
}

Grid::Grid(detail::Owned<GridState> state) : state_(std::move(state)) {}
Grid::Grid(Grid&&) noexcept = default;
Grid& Grid::operator=(Grid&&) noexcept = default;
Grid::~Grid() = default;

const GridState& state_of(const Grid& grid) {
    return *grid.state_;
}

Size Grid::size() const {
    return state_->terrain.size();
}

Tile Grid::tile(Position at) const {
    return size().contains(at) ? state_->terrain.tile(at) : wall;
}

bool Grid::is_open(Position at) const {
    return size().contains(at) && state_->terrain.is_open(at);
}

std::uint32_t Grid::open_bits(Position first) const {
    constexpr int bits = 32;
    if (first.x <= -bits || !size().contains({std::max(first.x, 0), first.y, first.z})) return 0;
    const std::uint8_t* row = state_->terrain.open().rows.line(first.y, first.z);
    return static_cast<std::uint32_t>(BitPlane::ahead(row, first.x));
}

std::uint8_t Grid::step_cost(Position from, Position to) const {
    return size().contains(from) && size().contains(to) ? state_->terrain.step_cost(from, to) : 0;
}

bool Grid::has_line_of_sight(Position from, Position to) const {
    return size().contains(from) && size().contains(to) &&
           is_line_clear(state_->terrain, from, to, std::numeric_limits<std::uint8_t>::max());
}

Result<std::span<const Box>> Grid::set(Position at, Tile tile) {
    THRONG_TRY(check_position(size(), at));
    if (!is_valid(tile)) return ladder_on_wall("tile");
    auto& [terrain, regions, cuts, changed, revision] = *state_;
    changed.assign(1, {at, at});
    const Tile old = terrain.tile(at);
    if (old != tile) ++revision;
    // Gaining or losing a ladder is closing the tile and opening it again.
    const bool reconnects = old.is_open() != tile.is_open() || old.ladder != tile.ladder;
    if (reconnects && old.is_open()) regions.close(at, cuts, changed);
    terrain.set(at, tile);
    if (reconnects && tile.is_open()) regions.open(at, changed);
    return std::span<const Box>(changed);
}

Area Grid::area_at(Position at, Mover /*mover*/) const {
    return size().contains(at) ? state_->regions.area_at(at) : Area::none;
}

bool Grid::connected(Position a, Position b) const {
    const Area area = area_at(a);
    return area != Area::none && area == area_at(b);
}

std::int64_t Grid::tiles_in(Area area) const {
    return state_->regions.tiles_in(area);
}

Area Grid::largest_area() const {
    return state_->regions.largest_area();
}

std::int64_t Grid::area_count() const {
    return state_->regions.area_count();
}

std::int64_t Grid::open_tiles() const {
    return state_->regions.open_tiles();
}

void Grid::prefetch(Position at) const {
    if (!size().contains(at)) return;
    const BitPlane& open = state_->terrain.open().rows;
    for (int y = at.y - 1; y <= at.y + 1; ++y) detail::prefetch(open.line(y, at.z) + at.x / 8);
    const Regions& regions = state_->regions;
    detail::prefetch_all<Region>({&regions[regions.layout().chunk_of(at)], 1});
}

std::uint64_t Grid::hash() const {
    return state_->terrain.hash();
}

}  // namespace throng::nav
