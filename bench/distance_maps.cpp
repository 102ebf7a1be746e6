#include "distance_maps.hpp"

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "harness.hpp"

namespace throng::bench {
namespace {

using Tiles = std::vector<nav::Tile>;

constexpr nav::Size one_copy{copy_side, copy_side};
constexpr nav::Size flat{14 * copy_side, 14 * copy_side};
constexpr nav::Size stacked{5 * copy_side, 4 * copy_side, 10};

int below(Random& random, int bound) {
    return static_cast<int>(random.below(static_cast<std::uint32_t>(bound)));
}

Tiles berlin() {
    const char* data = std::getenv("THRONG_DATA");  // NOLINT(concurrency-mt-unsafe): one thread.
    const std::filesystem::path folder =
        data != nullptr ? data : THRONG_SOURCE_DIR "/../shared/data";
    std::ifstream file(folder / "movingai/Berlin_0_512.map");
    for (std::string word; file >> word && word != "map";) {
    }
    Tiles tiles;
    for (char tile = 0; file >> tile;) tiles.push_back(tile == '.' ? nav::ground : nav::wall);
    require(std::ssize(tiles) == one_copy.tiles(),
            "Berlin_0_512.map is there (see \"Public maps\" in docs/development.md)");
    return tiles;
}

/// Corridors 8 wide, with one way between any two places, and a gap in each outer wall.
Tiles maze() {
    constexpr int pitch = 9;
    constexpr nav::Size cells{copy_side / pitch, copy_side / pitch};
    Tiles tiles(static_cast<std::size_t>(one_copy.tiles()), nav::wall);
    const auto dig = [&](Position cell, Position shift) {
        for (int i = 0; i < 8 * 8; ++i) {
            const Position p =
                shift + Position{cell.x * pitch + 1 + i % 8, cell.y * pitch + 1 + i / 8};
            tiles[one_copy.index_of(p)] = nav::ground;
        }
    };
    Random random(1);
    std::vector<bool> is_seen(static_cast<std::size_t>(cells.tiles()));
    for (std::vector<Position> trail(1); !trail.empty();) {
        const Position cell = trail.back();
        is_seen[cells.index_of(cell)] = true;
        dig(cell, {});
        std::vector<Position> ways{{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
        std::erase_if(ways, [&](Position way) {
            return !cells.contains(cell + way) || is_seen[cells.index_of(cell + way)];
        });
        if (ways.empty()) {
            trail.pop_back();
            continue;
        }
        const Position way = ways[random.below(static_cast<std::uint32_t>(ways.size()))];
        dig(cell, way);
        trail.push_back(cell + way);
    }
    constexpr int last = cells.width - 1;
    dig({0, last / 2}, {-1, 0});
    dig({last / 2, 0}, {0, -1});
    dig({last, last / 2}, {7, 0});
    dig({last / 2, last}, {0, 7});
    return tiles;
}

/// A quarter of the ground becomes two to five times as slow, in patches of 8 by 8.
Tiles slowed(Tiles tiles) {
    for (std::uint32_t i = 0; i < tiles.size(); ++i) {
        const Position p = one_copy.position_of(i);
        const int draw = static_cast<int>(Random(one_copy.index_of({p.x / 8, p.y / 8})).below(16));
        if (tiles[i].is_open() && draw < 4) tiles[i].cost = static_cast<std::uint8_t>(2 + draw);
    }
    return tiles;
}

nav::Grid mirrored(const Tiles& copy, nav::Size size) {
    const auto within = [](int v) {
        return v / copy_side % 2 == 0 ? v % copy_side : copy_side - 1 - v % copy_side;
    };
    Tiles tiles;
    tiles.reserve(static_cast<std::size_t>(size.tiles()));
    for (int row = 0; row < size.height * size.levels; ++row) {
        for (int x = 0; x < size.width; ++x) {
            tiles.push_back(copy[one_copy.index_of({within(x), within(row % size.height)})]);
        }
    }
    return nav::Grid::create({size, tiles}).value();
}

/// Four ladders lead from each level to the next.
nav::Grid levels() {
    nav::Grid grid = mirrored(berlin(), stacked);
    Random random(1);
    std::vector<Position> feet(4 * std::size_t{stacked.levels - 1});
    for (Position& foot : feet) foot = random_place(grid, grid.largest_area(), random);
    for (int i = 0; const Position foot : feet) {
        const int z = i++ / 4;
        grid.set({foot.x, foot.y, z}, nav::ladder).value();
        grid.set({foot.x, foot.y, z + 1}, nav::ladder).value();
    }
    return grid;
}

/// Each copy has a portal to anywhere, on average.
nav::Grid linked() {
    nav::Grid grid = mirrored(berlin(), flat);
    Random random(1);
    for (std::int64_t left = flat.tiles() / one_copy.tiles(); left > 0; --left) {
        const Area area = grid.largest_area();
        const auto cost = static_cast<std::uint8_t>(1 + below(random, 5));
        grid.link({random_place(grid, area, random), random_place(grid, area, random), cost})
            .value();
    }
    return grid;
}

nav::Grid hills() {
    constexpr nav::Size size{2 * copy_side, 2 * copy_side, 16};
    Tiles tiles(static_cast<std::size_t>(size.tiles()));
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const double height =
                7 + 4 * std::sin(x / 23.0) * std::cos(y / 31.0) + 3 * std::sin((x + 2 * y) / 17.0);
            for (int z = 0; z < height; ++z) tiles[size.index_of({x, y, z})] = nav::wall;
        }
    }
    return nav::Grid::create({.size = size, .tiles = tiles, .voxel = true}).value();
}

}  // namespace

nav::Grid make_distance_map(std::string_view name) {
    if (name == "levels") return levels();
    if (name == "maze") return mirrored(maze(), flat);
    if (name == "weighted") return mirrored(slowed(berlin()), flat);
    if (name == "links") return linked();
    if (name == "hills") return hills();
    return mirrored(berlin(), flat);
}

Position random_place(const nav::Grid& grid, Area area, Random& random) {
    const nav::Size size = grid.size();
    while (true) {
        const Position p = size.position_of(random.below(static_cast<std::uint32_t>(size.tiles())));
        if (grid.area_at(p) == area) return p;
    }
}

}  // namespace throng::bench
