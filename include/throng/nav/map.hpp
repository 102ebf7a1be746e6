// What a map is made of, and who moves on it. grid.hpp puts these to use.
//
//     constexpr nav::Tile water{.surface = 1};
//     constexpr nav::Tile sand{.cost = 2, .discount = 50};  // 1.5 times as slow.
//     constexpr nav::Tile red_door{.surface = 2};
//     const std::array<nav::MoverClass, 3> movers{{
//         {.costs = {1, 0, 1}},                 // Red walkers.
//         {.costs = {1, 3}},                    // Swimmers, who are slow in water.
//         {.costs = {1, 1}, .flies = true},
//     }};
//     const nav::Link chute{.from = {4, 4, 1}, .to = {9, 4, 0}, .one_way = true};
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "throng/core/position.hpp"
#include "throng/core/result.hpp"

namespace throng::nav {

inline constexpr std::int32_t max_side = 32'768;
inline constexpr std::int32_t max_levels = 256;
inline constexpr std::int64_t max_tiles = std::int64_t{16'384} * 16'384;
inline constexpr std::size_t max_surfaces = 64;
inline constexpr std::size_t max_movers = 32;
inline constexpr std::int32_t max_mover_size = 8;
/// Of a step: a tile's cost times the mover's factor for its surface.
inline constexpr std::int32_t max_cost = 255;

struct Tile {
    std::uint8_t cost = 1;  ///< How many times as slow as even ground it is to enter. 0 is a wall.
    bool ladder = false;    ///< Leads to a ladder right above or below. Not on a wall.
    /// Decides who may enter: 0 is ground, and the game numbers its water, chasms and doors.
    std::uint8_t surface = 0;
    /// Hundredths to take off `cost`, from 0 to 99, for roads and other fractions. Not on a wall.
    std::uint8_t discount = 0;

    [[nodiscard]] constexpr bool is_open() const { return cost != 0; }
    /// Returns the cost less the discount, where even ground is 100.
    [[nodiscard]] constexpr std::int32_t percent() const { return cost * 100 - discount; }
    friend constexpr bool operator==(Tile, Tile) = default;
};

inline constexpr Tile wall{.cost = 0};
inline constexpr Tile ground{.cost = 1};
inline constexpr Tile ladder{.cost = 1, .ladder = true};
/// Takes half the time of even ground.
inline constexpr Tile road{.cost = 1, .discount = 50};

/// Returns the ground whose `Tile::percent` this is, or a wall for 0. Fails below 0 and over
/// `max_cost` times 100.
Result<Tile> ground_of_percent(std::int64_t percent);
/// Returns the ground that has this cost to the nearest hundredth, for costs that come from a file
/// or an editor. Fails unless that is from 0.01 to `max_cost`.
Result<Tile> ground_of_cost(double cost);
/// Returns a cost as people write it: "1.5" for a percent of 150.
[[nodiscard]] std::string cost_text(std::int32_t percent);

/// What blocks the view between two tiles.
enum class Sight : std::uint8_t {
    no_walls,  ///< Walls do. Water, pits and doors do not, whoever may enter them.
    walkable,  ///< Every tile that the mover cannot stand on does.
    ignored,   ///< Nothing does.
};

struct Size {
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t levels = 1;

    [[nodiscard]] constexpr std::int64_t tiles() const {
        return std::int64_t{width} * height * levels;
    }
    [[nodiscard]] constexpr bool contains(Position p) const {
        return p.x >= 0 && p.x < width && p.y >= 0 && p.y < height && p.z >= 0 && p.z < levels;
    }
    /// The place of a tile on the map in an array of rows, level after level.
    [[nodiscard]] constexpr std::uint32_t index_of(Position p) const {
        return static_cast<std::uint32_t>((p.z * height + p.y) * width + p.x);
    }
    [[nodiscard]] constexpr Position position_of(std::uint32_t index) const {
        const auto i = static_cast<std::int32_t>(index);
        return {i % width, i / width % height, i / width / height};
    }
    friend constexpr bool operator==(Size, Size) = default;
};

struct MoverClass {
    /// By `Tile::surface`: multiplies the tile's cost. 0 keeps it out. A grid refuses a tile for
    /// which the product is over `max_cost`.
    std::array<std::uint8_t, max_surfaces> costs{1};
    /// The side of the square that it covers. Its position is the top left tile. A step costs what
    /// the dearest covered tile does, and it climbs where they are all ladders. On hexagons it
    /// is 1.
    std::int32_t size = 1;
    /// Ignores `Tile::cost`, but not walls. On voxel ground it needs no floor, and goes straight up
    /// and down.
    bool flies = false;
};

/// One step between any two tiles: stairs, a lift, a chute, a portal. It can be taken while the
/// mover can stand at both ends.
struct Link {
    Position from{};
    Position to{};
    std::uint8_t cost = 1;  ///< Of the whole step, in steps on even ground. At least 1.
    bool one_way = false;
    std::uint32_t movers = 0xffff'ffff;  ///< Bit i lets mover i take it.

    friend constexpr bool operator==(const Link&, const Link&) = default;
};

/// An error that names the limit if no grid can have this size.
Result<> check_size(Size size);
/// An error that gives the map's size if `at` is off it.
Result<> check_position(Size size, Position at);
/// An error if the tile makes no sense, or would cost one of `movers` more than `max_cost`.
Result<> check_tile(Tile tile, std::span<const MoverClass> movers = {});
/// The tile with the highest cost, up to its own, that is within `max_cost` for all of `movers`.
[[nodiscard]] Tile within_cost_limit(Tile tile, std::span<const MoverClass> movers);
Result<> check_link(Size size, const Link& link);

}  // namespace throng::nav
