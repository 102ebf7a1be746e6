#include "nav_scale.hpp"

#include <fmt/format.h>

#include <cmath>
#include <optional>

#include "harness.hpp"
#include "metered_resource.hpp"
#include "throng/core/random.hpp"

namespace throng::bench {
namespace {

Position random_place(const nav::Grid& grid, Area area, Random& random) {
    while (true) {
        const Position p =
            grid.size().position_of(random.below(static_cast<std::uint32_t>(grid.size().tiles())));
        if (grid.area_at(p) == area) return p;
    }
}

void time_map(std::string_view title, nav::GridOptions options, std::size_t trips) {
    MeteredResource memory;
    options.memory = &memory;
    std::optional<nav::Grid> built;
    const double build = seconds([&] { built = nav::Grid::create(options).value(); });
    nav::Grid& grid = built.value();  // NOLINT(bugprone-unchecked-optional-access): just built.
    fmt::print("{}\n  built in {:.2f} s, at {:.2f} bytes a tile\n", title, build,
               static_cast<double>(memory.bytes) / static_cast<double>(options.size.tiles()));

    Random random(1);
    const Area area = grid.largest_area();
    std::vector<nav::PathQuery> queries(trips);
    for (nav::PathQuery& query : queries) {
        query = {random_place(grid, area, random), random_place(grid, area, random)};
    }
    nav::Pathfinder finder(grid);
    const auto count = static_cast<double>(trips);
    for (const bool fast : {false, true}) {
        double length = 0;
        const auto find_all = [&] {
            length = 0;
            for (nav::PathQuery& query : queries) {
                query.fast = fast;
                const nav::Path path = finder.find(query).value();
                require(path.tiles.back() == query.to, "the path arrives");
                length += path.length();
            }
        };
        const double time = medians(3, {{"Throng", [&] { return seconds(find_all); }}})[0].cost;
        fmt::print("  {} paths: {:.2f} ms each, {:.1f} long on average\n", fast ? "fast" : "exact",
                   1e3 * time / count, length / count);
    }

    std::vector<Position> places(2000);
    for (Position& place : places) place = random_place(grid, area, random);
    const double edits = seconds([&] {
        for (const Position place : places) grid.set(place, nav::wall).value();
    });
    fmt::print("  a new wall: {:.1f} us\n", 1e6 * edits / static_cast<double>(places.size()));
}

}  // namespace

std::vector<nav::Tile> mirror(const io::Map& block, nav::Size size) {
    const auto mirrored = [](int v, int side) {
        return v / side % 2 == 0 ? v % side : side - 1 - v % side;
    };
    std::vector<nav::Tile> tiles;
    tiles.reserve(static_cast<std::size_t>(size.tiles()));
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            tiles.push_back(block.tiles[block.size.index_of(
                {mirrored(x, block.size.width), mirrored(y, block.size.height)})]);
        }
    }
    return tiles;
}

void time_huge_map(const io::Map& block) {
    constexpr nav::Size size{16'384, 16'384};
    time_map("A map of 16,384 by 16,384", {size, mirror(block, size)}, 10);
}

void time_voxel_hills() {
    constexpr nav::Size size{512, 512, 16};
    std::vector<nav::Tile> tiles(static_cast<std::size_t>(size.tiles()));
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
        const auto [x, y, z] = size.position_of(i);
        const double height =
            7 + 4 * std::sin(x / 23.0) * std::cos(y / 31.0) + 3 * std::sin((x + 2 * y) / 17.0);
        if (z < height) tiles[i] = nav::wall;
    }
    time_map("Voxel hills of 512 by 512 by 16", {.size = size, .tiles = tiles, .voxel = true}, 40);
}

}  // namespace throng::bench
