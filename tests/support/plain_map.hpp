// The plainest possible map, flood fill and Dijkstra, to hold the clever ones against.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <queue>
#include <string_view>
#include <vector>

#include "support/checks.hpp"
#include "throng/nav/grid.hpp"

namespace throng {

inline constexpr double no_way = std::numeric_limits<double>::infinity();

struct PlainMap {
    nav::Size size{};
    std::vector<nav::Tile> tiles{};

    /// Rows as in a scenario file, the levels one after another.
    static PlainMap of(const std::vector<std::string_view>& rows, int levels = 1) {
        PlainMap map{{static_cast<int>(rows.front().size()), static_cast<int>(rows.size()) / levels,
                      levels}};
        for (const std::string_view row : rows) {
            for (const char c : row) {
                const nav::Tile slow{static_cast<std::uint8_t>(c - '0')};
                map.tiles.push_back(c == '.'   ? nav::ground
                                    : c == '#' ? nav::wall
                                    : c == 'H' ? nav::ladder
                                               : slow);
            }
        }
        return map;
    }

    /// Noise, blocks or both; even or rough; flat or of several levels; of any size up to `side`.
    static PlainMap random(Random& random, int side) {
        PlainMap map{{pick(random, 1, side), pick(random, 1, side),
                      chance(random, 25) ? pick(random, 2, 3) : 1}};
        const int walls = chance(random, 25) ? 0 : pick(random, 1, 45);
        const int slow = chance(random, 50) ? 0 : pick(random, 1, chance(random, 70) ? 4 : 90);
        const int ladders = map.size.levels > 1 ? pick(random, 1, 8) : 0;
        for (std::int64_t i = 0; i < map.size.tiles(); ++i) {
            const nav::Tile tile{
                static_cast<std::uint8_t>(chance(random, slow) ? pick(random, 2, 9) : 1),
                chance(random, ladders)};
            map.tiles.push_back(chance(random, walls) ? nav::wall : tile);
        }
        for (int blocks = pick(random, 0, 12); blocks > 0; --blocks) {
            const Position corner = map.any_position(random);
            const Box block{corner,
                            corner + Position{pick(random, 0, side / 3), pick(random, 0, 2)}};
            const bool upright = chance(random, 50);
            map.for_each([&](Position p) {
                const Position turned{corner.x + p.y - corner.y, corner.y + p.x - corner.x, p.z};
                if (block.contains(upright ? turned : p)) map[p] = nav::wall;
            });
        }
        return map;
    }

    [[nodiscard]] nav::Grid grid() const { return nav::Grid::create({size, tiles}).value(); }
    nav::Tile& operator[](Position p) { return tiles[size.index_of(p)]; }
    [[nodiscard]] nav::Tile at(Position p) const {
        return size.contains(p) ? tiles[size.index_of(p)] : nav::wall;
    }

    Position any_position(Random& random) const {
        return size.position_of(random.below(static_cast<std::uint32_t>(size.tiles())));
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t i = 0; i < tiles.size(); ++i) visit(size.position_of(i));
    }

    /// `no_way` unless this is one legal step.
    [[nodiscard]] double step_length(Position from, Position to) const {
        const Position d = to - from;
        if (!at(from).is_open() || !at(to).is_open() || from == to) return no_way;
        if (d.z != 0) {
            return manhattan(from, to) == 1 && at(from).ladder && at(to).ladder ? at(to).cost
                                                                                : no_way;
        }
        if (std::abs(d.x) > 1 || std::abs(d.y) > 1) return no_way;
        if (!at({to.x, from.y, from.z}).is_open() || !at({from.x, to.y, from.z}).is_open()) {
            return no_way;
        }
        return at(to).cost * (d.x != 0 && d.y != 0 ? std::numbers::sqrt2 : 1);
    }

    template <class Visit>
    void for_each_step(Position from, Visit visit) const {
        for (int i = 0; i < 11; ++i) {
            const Position to =
                from + (i < 9 ? Position{i % 3 - 1, i / 3 - 1} : Position{0, 0, 2 * i - 19});
            if (const double length = step_length(from, to); length != no_way) visit(to, length);
        }
    }

    /// By `Size::index_of`.
    [[nodiscard]] std::vector<double> distances_from(Position start) const {
        std::vector<double> distances(tiles.size(), no_way);
        std::priority_queue<std::pair<double, Position>> open;
        if (at(start).is_open()) open.emplace(0, start);
        while (!open.empty()) {
            const double distance = -open.top().first;
            const Position p = open.top().second;
            open.pop();
            if (distances[size.index_of(p)] != no_way) continue;
            distances[size.index_of(p)] = distance;
            for_each_step(
                p, [&](Position to, double length) { open.emplace(-distance - length, to); });
        }
        return distances;
    }

    struct Areas {
        std::vector<std::size_t> of_tile;  ///< 0 on walls.
        std::vector<std::int64_t> sizes{0};
    };

    [[nodiscard]] Areas flood_fill() const {
        Areas areas{std::vector<std::size_t>(tiles.size())};
        std::vector<Position> frontier;
        const auto reach = [&](Position p, double) {
            if (areas.of_tile[size.index_of(p)] != 0) return;
            areas.of_tile[size.index_of(p)] = areas.sizes.size() - 1;
            ++areas.sizes.back();
            frontier.push_back(p);
        };
        for_each([&](Position start) {
            if (!at(start).is_open() || areas.of_tile[size.index_of(start)] != 0) return;
            areas.sizes.push_back(0);
            for (reach(start, 0); !frontier.empty();) {
                const Position p = frontier.back();
                frontier.pop_back();
                for_each_step(p, reach);
            }
        });
        return areas;
    }
};

}  // namespace throng
