// A grid as bytes: what it was made of, with the tiles in runs. Areas and entrances are worked out
// again.
#include <utility>

#include "layer/grid_state.hpp"
#include "map/checks.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/core/detail/save_writer.hpp"
#include "throng/nav/grid.hpp"

namespace throng::nav {

static void fields(auto& archive, MoverClass& mover) {
    archive(mover.costs, mover.size, mover.flies);
}

static void fields(auto& archive, Link& link) {
    archive(link.from, link.to, link.cost, link.one_way, link.movers);
}

namespace {

constexpr std::uint32_t grid_format = 2;

void save_grid(detail::SaveWriter& out, const Grid& grid, const GridState& state) {
    const Size size = grid.size();
    out(size.width, size.height, size.levels, grid.neighbours(), grid.is_voxel(), grid.movers(),
        grid.links());
    state.tiles.save(out);
}

void read_discounts(detail::Reader& in, std::span<Tile> tiles) {
    while (in.ok() && !tiles.empty()) {
        const Slot run = in.below(tiles.size() + 1);
        const auto discount = in.get<std::uint8_t>();
        for (Tile& tile : tiles.first(run)) tile.discount = discount;
        tiles = tiles.subspan(run);
    }
}

}  // namespace

std::string Grid::save() const {
    detail::SaveWriter out("grid", grid_format, detail::SaveTime::now,
                           state_->movers.get_allocator().resource());
    save_grid(out, *this, *state_);
    return out.seal();
}

PendingSave Grid::begin_save() const {
    detail::SaveWriter out("grid", grid_format, detail::SaveTime::later, nullptr);
    save_grid(out, *this, *state_);
    return out.defer();
}

Result<Grid> Grid::load(std::string_view saved, std::pmr::memory_resource* memory) {
    detail::Reader in(saved);
    THRONG_TRY(in.open("grid", grid_format));
    GridOptions options{.memory = detail::or_default(memory)};
    std::pmr::vector<MoverClass> classes(options.memory);
    std::pmr::vector<Link> all_links(options.memory);
    in(options.size.width, options.size.height, options.size.levels, options.neighbours,
       options.voxel, classes, all_links);
    if (const Result<> valid = check_size(options.size); !valid)
        return in.damaged(valid.error().message);
    std::pmr::vector<Tile> tiles(options.memory);
    while (in.ok() && std::ssize(tiles) < options.size.tiles()) {
        const Slot run =
            in.below(static_cast<std::size_t>(options.size.tiles()) - tiles.size() + 1);
        Tile next;
        in(next.cost, next.ladder, next.surface);
        tiles.insert(tiles.end(), run, next);
    }
    if (in.version() == 1) {
        // That format lists, for each mover, the ends of links that gave their areas their ids.
        std::pmr::vector<Position> unused(options.memory);
        for (std::size_t mover = 0; mover < classes.size(); ++mover) in(unused);
    } else {
        read_discounts(in, tiles);
    }
    THRONG_TRY(in.close());
    options.tiles = tiles;
    options.movers = classes;
    options.links = all_links;
    // Without the movers: a save may hold a tile that is too dear for one, and counts as
    // `max_cost`.
    for (const Result<>& valid : {check_options(options), check_tiles(options.size, tiles, {})}) {
        if (!valid) return in.damaged(valid.error().message);
    }
    return Grid(detail::make_owned<GridState>(options.memory, options, options.memory));
}

}  // namespace throng::nav
