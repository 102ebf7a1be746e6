#include "throng/nav/grid.hpp"

#include <algorithm>

#include "distances/grid_distances.hpp"
#include "layer/grid_state.hpp"
#include "layer/trial_edit.hpp"
#include "map/checks.hpp"
#include "map/line_of_sight.hpp"
#include "search/direct_path.hpp"
#include "throng/core/detail/hasher.hpp"

namespace throng::nav {
namespace {

/// Null if the grid has no such mover, or `at` is off the map.
const MoverLayer* layer_at(const GridState& grid, Position at, Mover mover) {
    return grid.tiles.size().contains(at) ? grid.find(mover) : nullptr;
}

}  // namespace

GridState::GridState(const GridOptions& options, Memory* memory)
    : tiles(options.size, options.tiles, memory),
      links(options.links, memory),
      movers(options.movers.begin(), options.movers.end(), memory),
      scratch(memory),
      report(options.size, memory),
      edits(options.size, memory),
      distances(detail::make_owned<GridDistances>(memory, *this, memory)) {
    if (movers.empty()) movers.emplace_back();
    for (std::size_t i = 0; i < movers.size(); ++i) {
        const MoveRules rules{movers[i], options.size, options.neighbours == 8,
                              options.neighbours == 6, options.voxel};
        layers[i] = detail::make_owned<MoverLayer>(memory, tiles, rules, static_cast<Mover>(i),
                                                   links.all(), scratch, memory);
    }
}

GridState::~GridState() = default;

Result<> GridState::check(Mover mover) const {
    if (find(mover) != nullptr) return {};
    return detail::invalid("mover", "there is no mover " +
                                        std::to_string(static_cast<unsigned>(mover)) +
                                        "; add it to GridOptions::movers");
}

std::uint64_t GridState::hash() const {
    const MoveRules& rules = layer({}).terrain().rules();
    detail::Hasher hasher;
    hasher.add(tiles.hash(), links.hash(), rules.diagonals, rules.voxel);
    if (rules.is_hex) hasher.add(rules.neighbours());
    for (const MoverClass& mover : movers) {
        hasher.add_all(mover.costs).add(mover.size, mover.flies);
    }
    return hasher.value();
}

Result<Grid> Grid::create(const GridOptions& options) {
    THRONG_TRY(check_options(options));
    THRONG_TRY(check_tiles(options.size, options.tiles, options.movers));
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
    return state_->tiles.size();
}

std::int32_t Grid::neighbours() const {
    return state_->layer({}).terrain().rules().neighbours();
}

bool Grid::is_voxel() const {
    return state_->layer({}).terrain().rules().voxel;
}

std::span<const MoverClass> Grid::movers() const {
    return state_->movers;
}

std::span<const Link> Grid::links() const {
    return state_->links.all();
}

Tile Grid::tile(Position at) const {
    return size().contains(at) ? state_->tiles(at) : wall;
}

bool Grid::is_open(Position at, Mover mover) const {
    const MoverLayer* layer = layer_at(*state_, at, mover);
    return layer != nullptr && layer->terrain().is_open(at);
}

std::uint32_t Grid::open_bits(Position first, Mover mover) const {
    constexpr int bits = 32;
    const MoverLayer* layer = layer_at(*state_, {std::max(first.x, 0), first.y, first.z}, mover);
    if (first.x <= -bits || layer == nullptr) return 0;
    const std::uint8_t* row = layer->terrain().open().rows.line(first.y, first.z);
    return static_cast<std::uint32_t>(BitPlane::ahead(row, first.x));
}

Step Grid::step(Position from, Position to, Mover mover) const {
    const MoverLayer* layer = layer_at(*state_, from, mover);
    return layer != nullptr && size().contains(to) ? layer->terrain().step(from, to) : Step{};
}

bool Grid::has_line_of_sight(Position from, Position to, Mover mover) const {
    const MoverLayer* layer = layer_at(*state_, from, mover);
    return layer != nullptr && size().contains(to) &&
           is_line_clear(layer->terrain(), from, to, max_percent);
}

bool Grid::can_see(Position from, Position to, Sight sight, Mover mover) const {
    const MoverLayer* layer = layer_at(*state_, from, mover);
    return layer != nullptr && size().contains(to) &&
           nav::can_see(layer->terrain(), sight, from, to);
}

Area Grid::area_at(Position at, Mover mover) const {
    const MoverLayer* layer = layer_at(*state_, at, mover);
    return layer != nullptr ? layer->areas().area_at(at) : Area::none;
}

AreaPiece Grid::piece_at(Position at, Mover mover) const {
    const MoverLayer* layer = layer_at(*state_, at, mover);
    return layer != nullptr ? layer->regions().piece_at(at) : AreaPiece::none;
}

Area Grid::area_of(AreaPiece piece, Mover mover) const {
    const MoverLayer* layer = state_->find(mover);
    return layer != nullptr ? layer->areas().area_of(piece) : Area::none;
}

std::uint32_t Grid::region_at(Position at, Mover mover) const {
    const MoverLayer* layer = layer_at(*state_, at, mover);
    return layer != nullptr ? layer->regions().region_at(at) + 1 : 0;  // `no_slot` wraps to 0.
}

bool Grid::connected(Position a, Position b, Mover mover) const {
    const Area area = area_at(a, mover);
    return area != Area::none && area == area_at(b, mover);
}

std::int64_t Grid::tiles_in(Area area, Mover mover) const {
    const MoverLayer* layer = state_->find(mover);
    return layer != nullptr ? layer->areas().tiles_in(area) : 0;
}

Area Grid::largest_area(Mover mover) const {
    const MoverLayer* layer = state_->find(mover);
    return layer != nullptr ? layer->areas().largest() : Area::none;
}

std::int64_t Grid::area_count(Mover mover) const {
    const MoverLayer* layer = state_->find(mover);
    return layer != nullptr ? layer->areas().count() : 0;
}

std::int64_t Grid::open_tiles(Mover mover) const {
    const MoverLayer* layer = state_->find(mover);
    return layer != nullptr ? layer->terrain().open().count : 0;
}

std::span<const Position> Grid::stands(Mover mover, bool beside) const {
    const MoverLayer* layer = state_->find(mover);
    return layer != nullptr ? layer->stands(beside) : std::span<const Position>{};
}

const Distances* Grid::distances() const {
    return state_->distances.get();
}

void Grid::try_wall(Position at, Mover mover, FunctionRef<void(const MapCut&)> visit) const {
    const MoverLayer* layer = layer_at(*state_, at, mover);
    if (layer != nullptr)
        visit(TrialEdit(state_->movers.get_allocator().resource()).run(*layer, at, wall));
}

void Grid::prefetch(Position at, Mover mover) const {
    const MoverLayer* layer = layer_at(*state_, at, mover);
    if (layer != nullptr) layer->prefetch_region(at);
}

void Grid::prefetch_step(Position at, Mover mover) const {
    const MoverLayer* layer = layer_at(*state_, at, mover);
    if (layer != nullptr) layer->terrain().prefetch(at);
}

void Grid::prefetch_tile(Position at) const {
    if (!size().contains(at)) return;
    state_->tiles.prefetch(at);
    state_->layer({}).terrain().prefetch(at);
}

void Grid::prefetch_path(Position from, Position to, Mover mover) const {
    const MoverLayer* layer = layer_at(*state_, from, mover);
    if (layer == nullptr || !size().contains(to)) return;
    layer->prefetch_region(from);
    layer->prefetch_region(to);
    layer->terrain().prefetch(from);
    prefetch_direct_path(layer->terrain(), from, to);
}

std::uint64_t Grid::hash() const {
    return state_->hash();
}

}  // namespace throng::nav
