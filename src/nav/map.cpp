#include "throng/nav/map.hpp"

#include <cmath>

#include "map/checks.hpp"
#include "map/cost.hpp"
#include "map/saved_size.hpp"

namespace throng::nav {
namespace {

std::string describe(Size size) {
    std::string text = std::to_string(size.width) + " by " + std::to_string(size.height);
    if (size.levels != 1) text += " with " + std::to_string(size.levels) + " levels";
    return text;
}

}  // namespace

std::string cost_text(std::int32_t percent) {
    std::string text = std::to_string(percent / even_percent);
    if (percent % even_percent != 0) text += "." + std::to_string(percent / 10 % 10);
    if (percent % 10 != 0) text += std::to_string(percent % 10);
    return text;
}

Result<Tile> ground_of_percent(std::int64_t percent) {
    THRONG_TRY(detail::check_range("percent", percent, 0, max_percent));
    const Step step = step_of(static_cast<int>(percent), false);
    return Tile{.cost = step.cost, .discount = step.discount};
}

Result<Tile> ground_of_cost(double cost) {
    const double percent = std::round(cost * even_percent);
    if (percent >= 1 && percent <= max_percent) return ground_of_percent(static_cast<int>(percent));
    return detail::invalid("cost", "a cost must be from 0.01 to " + std::to_string(max_cost));
}

Result<> check_tiles(Size size, std::span<const Tile> tiles, std::span<const MoverClass> movers) {
    if (!tiles.empty() && std::ssize(tiles) != size.tiles()) {
        return detail::invalid("tiles", "a map of " + describe(size) + " cannot have " +
                                            std::to_string(tiles.size()) + " tiles");
    }
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
        if (i != 0 && tiles[i] == tiles[i - 1]) continue;
        if (const Result<> valid = check_tile(tiles[i], movers); !valid) {
            return detail::invalid(
                "tiles", "at " + to_string(size.position_of(i)) + ", " + valid.error().message);
        }
    }
    return {};
}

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

Result<> read_size(detail::Reader& in, Size size) {
    Size saved;
    in(saved.width, saved.height, saved.levels);
    if (!in.ok() || saved == size) return {};
    return detail::invalid("saved", "this was saved with a map of " + describe(saved) +
                                        ", but the grid is " + describe(size));
}

Error another_map() {
    return detail::invalid("grid",
                           "this was saved with another map; load the grid that was saved with it, "
                           "and edit that only afterwards");
}

Result<> check_position(Size size, Position at) {
    return check_on_map("at", size, at);
}

Error off_the_map(std::string_view field, Size size, Position at) {
    return detail::invalid(field, to_string(at) + " is off the map, which is " + describe(size));
}

Result<> check_tile(Tile tile, std::span<const MoverClass> movers) {
    if (tile.ladder && !tile.is_open()) {
        return detail::invalid("tile", "a wall (cost 0) cannot hold a ladder");
    }
    if (tile.discount != 0 && !tile.is_open()) {
        return detail::invalid("tile", "a wall (cost 0) cannot have a discount");
    }
    THRONG_TRY(detail::check_range("discount", tile.discount, 0, even_percent - 1));
    THRONG_TRY(detail::check_range("surface", tile.surface, 0, max_surfaces - 1));
    for (std::size_t i = 0; i < movers.size(); ++i) {
        const int factor = movers[i].costs[tile.surface];
        if (movers[i].flies || tile.percent() * factor <= max_percent) continue;
        return Error{ErrorCode::limit,
                     "a tile of cost " + cost_text(tile.percent()) + " costs mover " +
                         std::to_string(i) + " " + std::to_string(factor) +
                         " times that, which is over the limit of " + std::to_string(max_cost),
                     "tile"};
    }
    return {};
}

Tile within_cost_limit(Tile tile, std::span<const MoverClass> movers) {
    if (!check_tile(tile)) return tile;  // No cost would mend it.
    while (!check_tile(tile, movers))
        tile = {static_cast<std::uint8_t>(tile.cost - 1), tile.ladder, tile.surface};
    return tile;
}

Result<> check_link(Size size, const Link& link) {
    THRONG_TRY(check_on_map("from", size, link.from));
    THRONG_TRY(check_on_map("to", size, link.to));
    if (link.from == link.to) {
        return detail::invalid("to",
                               "a link cannot lead from " + to_string(link.to) + " to itself");
    }
    return detail::check_range("cost", link.cost, 1, max_cost);
}

Result<> check_options(const GridOptions& options) {
    THRONG_TRY(check_size(options.size));
    const bool is_hex = options.neighbours == 6;
    if (options.neighbours != 4 && options.neighbours != 8 && !is_hex) {
        return detail::invalid("neighbours", "'neighbours' is " +
                                                 std::to_string(options.neighbours) +
                                                 ", but must be 4 or 8, or 6 for hexagons");
    }
    if (is_hex && options.voxel) {
        return detail::invalid(
            "voxel", "hexagons cannot be voxel ground; join their levels by ladders or links");
    }
    THRONG_TRY(detail::check_range("movers", std::ssize(options.movers), 0, max_movers));
    for (const MoverClass& mover : options.movers) {
        THRONG_TRY(detail::check_range("size", mover.size, 1, max_mover_size));
        if (is_hex && mover.size != 1)
            return detail::invalid("size",
                                   "a mover on hexagons covers one tile, so its size must be 1");
    }
    for (const Link& link : options.links) THRONG_TRY(check_link(options.size, link));
    return {};
}

}  // namespace throng::nav
