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
#include "throng/nav/cost_overlay.hpp"

namespace throng {

inline constexpr double no_path = std::numeric_limits<double>::infinity();

struct PlainMap {
    nav::Size size{};
    std::vector<nav::Tile> tiles{};
    int neighbours = 8;
    bool voxel = false;
    std::vector<nav::MoverClass> movers = std::vector<nav::MoverClass>(1);
    std::vector<nav::Link> links{};
    Mover mover{};              ///< Whom the members below speak of.
    std::vector<int> extras{};  ///< As in an overlay, or empty.

    static nav::Tile tile_of(char c) {
        constexpr std::string_view symbols = ".#~=H";
        constexpr std::array meanings{nav::ground, nav::wall, nav::Tile{.surface = 1}, nav::road,
                                      nav::ladder};
        const std::size_t index = symbols.find(c);
        return index != std::string_view::npos ? meanings.at(index)
                                               : nav::Tile{static_cast<std::uint8_t>(c - '0')};
    }

    /// Rows as in a scenario file, the levels one after another. '~' is surface 1, and '=' a road.
    static PlainMap of(const std::vector<std::string_view>& rows, int levels = 1) {
        PlainMap map{{static_cast<int>(rows.front().size()), static_cast<int>(rows.size()) / levels,
                      levels}};
        for (const std::string_view row : rows) {
            for (const char c : row) map.tiles.push_back(tile_of(c));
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

    /// As `random`, with any mix of four neighbours, voxel hills, surfaces, movers and links.
    static PlainMap exotic(Random& random, int side) {
        PlainMap map = PlainMap::random(random, side);
        if (chance(random, 35)) map.raise_hills(random);
        if (chance(random, 30)) map.neighbours = 4;
        const int patches = pick(random, 0, 8);
        for (int i = 0; i < patches; ++i) {
            const Position corner = map.any_position(random);
            const Box patch{corner, corner + Position{pick(random, 0, 9), pick(random, 0, 9)}};
            map.for_each([&](Position p) {
                if (patch.contains(p)) map[p].surface = static_cast<std::uint8_t>(1 + i % 2);
            });
        }
        const auto cost = [&] { return static_cast<std::uint8_t>(pick(random, 0, 2)); };
        for (int more = pick(random, 0, 2); more > 0; --more) {
            map.movers.push_back({{1, cost(), cost()},
                                  chance(random, 40) ? pick(random, 2, 3) : 1,
                                  chance(random, 30)});
        }
        map.mover = static_cast<Mover>(map.movers.size() - 1);
        const int links = chance(random, 40) ? 0 : pick(random, 1, chance(random, 70) ? 6 : 50);
        for (int i = 0; i < links && map.size.tiles() > 1; ++i) map.link(map.any_link(random));
        return map;
    }

    /// Gives some lines and some single tiles a fraction of a cost, mostly under 1.
    void lay_roads(Random& random) {
        const auto pave = [&](Position p, int percent) {
            if (!at(p).is_open()) return;
            const nav::Tile paved = nav::ground_of_percent(percent).value();
            (*this)[p] = {paved.cost, at(p).ladder, at(p).surface, paved.discount};
        };
        const auto any_percent = [&] {
            return chance(random, 50) ? 50 : pick(random, 1, chance(random, 50) ? 99 : 350);
        };
        for (int roads = pick(random, 0, 5); roads > 0; --roads) {
            const Position way{pick(random, -1, 1), pick(random, 0, 1)};
            const int percent = any_percent();
            Position p = any_position(random);
            for (int left = pick(random, 1, 60); left > 0; --left, p = p + way) pave(p, percent);
        }
        for (int left = pick(random, 0, 1) * pick(random, 0, size.width); left > 0; --left) {
            const int percent = any_percent();
            pave(any_position(random), percent);
        }
    }

    void make_hexagons() {
        neighbours = 6;
        voxel = false;
        for (nav::MoverClass& each : movers) each.size = 1;
    }

    /// Lone trees, lumps of rock and patches of marsh, as colony games have.
    static PlainMap forest(Random& random, int side) {
        PlainMap map{{pick(random, side / 2, side), pick(random, side / 2, side)}};
        const int trees = pick(random, 4, 24);
        for (std::int64_t i = 0; i < map.size.tiles(); ++i)
            map.tiles.push_back(chance(random, trees) ? nav::wall : nav::ground);
        const nav::Tile marsh{
            static_cast<std::uint8_t>(pick(random, 2, chance(random, 70) ? 3 : 40))};
        for (std::int64_t lumps = map.size.tiles() / 400; lumps > 0; --lumps) {
            const Position centre = map.any_position(random);
            const int radius = pick(random, 1, 7);
            const nav::Tile tile = chance(random, 40) ? nav::wall : marsh;
            for (int i = 0; i < 15 * 15; ++i) {
                const Position p = centre + Position{i % 15 - 7, i / 15 - 7};
                if (map.size.contains(p) && map.gap_squared(p, centre) <= radius * radius)
                    map[p] = tile;
            }
        }
        return map;
    }

    /// Adds to a box of `extras` or takes from it, here and in `overlay`.
    void edit(Random& random, nav::CostOverlay& overlay) {
        extras.resize(tiles.size());
        if (chance(random, 5)) {
            std::ranges::fill(extras, 0);
            return overlay.clear();
        }
        const Position corner = any_position(random);
        const Box box{corner, corner + Position{pick(random, 0, 8), pick(random, 0, 8)}};
        const int percent = chance(random, 25) ? -extras[size.index_of(corner)]
                                               : pick(random, 1, chance(random, 90) ? 500 : 30'000);
        if (!overlay.add(box, percent)) return;
        for_each([&](Position p) { extras[size.index_of(p)] += box.contains(p) ? percent : 0; });
    }

    void raise_hills(Random& random) {
        voxel = true;
        size = {size.width, size.height, pick(random, 2, 5)};
        tiles.assign(static_cast<std::size_t>(size.tiles()), nav::ground);
        for (int hills = pick(random, 0, size.width * size.height / 12); hills > 0; --hills) {
            const Position top = any_position(random);
            const int side = pick(random, 0, 5);
            for (Position p = top; p.x <= top.x + side && p.x < size.width; ++p.x) {
                for (p.y = top.y; p.y <= top.y + side && p.y < size.height; ++p.y) {
                    for (p.z = 0; p.z < top.z; ++p.z) (*this)[p] = nav::wall;
                }
            }
        }
        const std::array odd_tiles{nav::wall, nav::ground, nav::ladder, nav::ladder, nav::Tile{3}};
        for (std::size_t odd = tiles.size() / 12; odd > 0; --odd) {
            const nav::Tile tile = odd_tiles.at(random.below(odd_tiles.size()));
            (*this)[any_position(random)] = tile;
        }
    }

    /// The map has two tiles or more.
    nav::Link any_link(Random& random) const {
        nav::Link link{any_position(random),
                       {-1},
                       static_cast<std::uint8_t>(pick(random, 1, 9)),
                       chance(random, 60),
                       chance(random, 20) ? random.below(8) : ~0U};
        if (!links.empty() && chance(random, 15)) {
            link.from = links.back().to;
            link.to = links.back().from;
        }
        const bool is_short = chance(random, 50);
        while (!size.contains(link.to) || link.to == link.from) {
            const Position hop{pick(random, -2, 2), pick(random, -2, 2), pick(random, -1, 1)};
            link.to = is_short ? link.from + hop : any_position(random);
        }
        return link;
    }

    void unlink(Position a, Position b) {
        std::erase_if(links, [&](const nav::Link& l) {
            return std::minmax(l.from, l.to) == std::minmax(a, b);
        });
    }
    void link(const nav::Link& link) {
        std::erase_if(links, [&](nav::Link old) {
            if (!old.one_way && old.from != link.from) std::swap(old.from, old.to);
            old.cost = link.cost;
            return old == link;
        });
        links.push_back(link);
    }

    /// Changes a tile, or on a map with links maybe one of those, here and in `grid`.
    std::span<const Box> edit(Random& random, nav::Grid& grid) {
        if (links.empty() || chance(random, 85)) {
            const bool at_link = !links.empty() && chance(random, 15);
            const Position place = at_link ? any_of(random, links).to : any_position(random);
            (*this)[place] = chance(random, 25) ? nav::wall : at(any_position(random));
            return grid.set(place, at(place)).value();
        }
        if (links.size() == 1 || chance(random, 50)) {
            link(any_link(random));
            return grid.link(links.back()).value();
        }
        const nav::Link removed = any_of(random, links);
        unlink(removed.from, removed.to);
        return grid.unlink(removed.to, removed.from).value();
    }

    [[nodiscard]] nav::GridOptions options() const {
        return {size, tiles, neighbours, voxel, movers, links};
    }
    [[nodiscard]] nav::Grid grid() const { return nav::Grid::create(options()).value(); }
    nav::Tile& operator[](Position p) { return tiles[size.index_of(p)]; }
    [[nodiscard]] nav::Tile at(Position p) const {
        return size.contains(p) ? tiles[size.index_of(p)] : nav::wall;
    }

    Position any_position(Random& random) const {
        return size.position_of(random.below(static_cast<std::uint32_t>(size.tiles())));
    }

    /// Nearly always an open one.
    Position any_open_position(Random& random) const {
        Position p = any_position(random);
        for (int i = 0; i < 9 && !is_open(p); ++i) p = any_position(random);
        return p;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t i = 0; i < tiles.size(); ++i) visit(size.position_of(i));
    }

    [[nodiscard]] const nav::MoverClass& own() const {
        return movers.at(static_cast<std::size_t>(mover));
    }

    template <class Test>
    [[nodiscard]] bool covers_any(Position p, Test test) const {
        for (int i = 0; i < own().size * own().size; ++i) {
            if (test(p + Position{i % own().size, i / own().size})) return true;
        }
        return false;
    }

    /// Of entering, floor or no floor. 0 if the mover does not fit.
    [[nodiscard]] double cost(Position p) const {
        int dearest = 0;
        const bool is_shut = covers_any(p, [&](Position covered) {
            const nav::Tile tile = at(covered);
            const int factor = own().costs.at(tile.surface);
            dearest = std::max(dearest, factor * (own().flies ? 100 : tile.percent()));
            return !tile.is_open() || factor == 0;
        });
        return is_shut ? 0 : std::min(dearest, 25'500) / 100.0;
    }

    /// What `extras` add to a step onto `p`.
    [[nodiscard]] double extra(Position p) const {
        int most = 0;
        for (int i = 0; !extras.empty() && i < own().size * own().size; ++i) {
            most =
                std::max(most, extras[size.index_of(p + Position{i % own().size, i / own().size})]);
        }
        return most / 100.0;
    }

    /// The square of the distance that ranges are measured in.
    [[nodiscard]] int gap_squared(Position a, Position b) const {
        const Position d = a - b;
        const int steps = (std::abs(d.x) + std::abs(d.y) + std::abs(d.x + d.y)) / 2;
        return (neighbours == 6 ? steps * steps : d.x * d.x + d.y * d.y) + d.z * d.z;
    }

    /// By geometry: 0 if the segment between two centres misses a tile, 1 if it touches only its
    /// edge, and 2 if it enters it.
    [[nodiscard]] int overlap(Position a, Position b, Position tile) const {
        const Position d = b - a;
        const Position t = tile - a;
        const bool is_hex = neighbours == 6;
        // The axes of hexagons are at 60 degrees.
        const auto dot = [&](Position v) {
            return 2 * (v.x * d.x + v.y * d.y) + int{is_hex} * (v.x * d.y + v.y * d.x);
        };
        if (t == Position{}) return 2;
        if (t.z != 0 || dot(t) <= 0 || dot(t) > dot(d)) return 0;
        static constexpr std::array<Position, 3> of_hexagon{{{2, 2}, {-2, 4}, {4, -2}}};
        static constexpr std::array<Position, 3> of_square{{{3, 3}, {3, -3}, {3, 3}}};
        int reach = 0;  // Of its corners, which are in sixths.
        for (const Position corner : is_hex ? of_hexagon : of_square)
            reach = std::max(reach, std::abs(d.x * corner.y - d.y * corner.x));
        const int off_line = 6 * std::abs(d.x * t.y - d.y * t.x);
        return int{off_line <= reach} + int{off_line < reach};
    }

    [[nodiscard]] bool can_see(Position a, Position b, nav::Sight sight) const {
        for (int y = std::min(a.y, b.y) - 1; y <= std::max(a.y, b.y) + 1; ++y) {
            for (int x = std::min(a.x, b.x) - 1; x <= std::max(a.x, b.x) + 1; ++x) {
                const Position p{x, y, a.z};
                if (sight == nav::Sight::ignored || p == a || p == b || overlap(a, b, p) == 0)
                    continue;
                if (sight == nav::Sight::walkable ? !is_open(p) : !at(p).is_open()) return false;
            }
        }
        return a.z == b.z;
    }

    /// The length of a path, with `extras`. `no_path` if one of its steps is not legal.
    [[nodiscard]] double length_of(std::span<const Position> path) const {
        double length = 0;
        for (std::size_t i = 1; i < path.size(); ++i) length += step_length(path[i - 1], path[i]);
        return length;
    }

    [[nodiscard]] bool climbs_at(Position p) const {
        return (voxel && own().flies) || !covers_any(p, [&](Position q) { return !at(q).ladder; });
    }

    [[nodiscard]] bool is_open(Position p) const {
        const auto has_floor = [&](Position q) { return !at(q - Position{0, 0, 1}).is_open(); };
        return cost(p) != 0 && (!voxel || climbs_at(p) || covers_any(p, has_floor));
    }

    [[nodiscard]] bool is_beside(Position p, Position target) const {
        if (std::abs(p.z - target.z) > int{voxel}) return false;
        if (neighbours == 6) return gap_squared(p, target) == 1;
        const bool is_level = std::exchange(p.z, target.z) == target.z;
        if (covers_any(p, [&](Position q) { return q == target; })) return !is_level;
        return covers_any(p, [&](Position q) { return manhattan(q, target) == 1; });
    }

    /// Between open tiles, without links.
    [[nodiscard]] bool are_neighbours(Position from, Position to) const {
        const Position d = to - from;
        const int sideways = std::abs(d.x) + std::abs(d.y);
        if (d.z == 0) {
            return sideways == 1 || (neighbours == 6 && gap_squared(from, to) == 1) ||
                   (neighbours == 8 && std::abs(d.x * d.y) == 1 &&
                    is_open({to.x, from.y, from.z}) && is_open({from.x, to.y, from.z}));
        }
        if (std::abs(d.z) != 1) return false;
        if (sideways == 0) return climbs_at(from) && climbs_at(to);
        return sideways == 1 && voxel && !own().flies &&
               cost((d.z > 0 ? from : to) + Position{0, 0, 1}) != 0;
    }

    /// `no_path` unless this is one legal step.
    [[nodiscard]] double step_length(Position from, Position to) const {
        double length = no_path;
        if (!is_open(to) || !is_open(from)) return length;
        double factor = 1;
        if (are_neighbours(from, to)) {
            if (manhattan(from, to) == 2 && neighbours != 6) factor = std::numbers::sqrt2;
            length = cost(to) * factor;
        }
        for (const nav::Link& link : links) {
            const bool leads = (link.from == from && link.to == to) ||
                               (link.from == to && link.to == from && !link.one_way);
            if (leads && (link.movers >> static_cast<unsigned>(mover) & 1U) != 0 &&
                link.cost < length) {
                length = link.cost;
                factor = 1;
            }
        }
        return length + extra(to) * factor;
    }

    /// Calls `visit(other, length)` for each step from `p`, or `inwards` to it.
    template <class Visit>
    void for_each_step(Position p, Visit visit, bool inwards = false) const {
        const auto try_step = [&](Position other) {
            const double length = inwards ? step_length(other, p) : step_length(p, other);
            if (length != no_path) visit(other, length);
        };
        for (int i = 0; i < 27; ++i) {
            const Position d{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
            if (size.contains(p + d) && (voxel || d.z == 0 || i % 9 == 4)) try_step(p + d);
        }
        for (const nav::Link& link : links) {
            if (link.from == p || link.to == p) try_step(link.from == p ? link.to : link.from);
        }
    }

    /// By `Size::index_of`.
    [[nodiscard]] std::vector<double> distances_from(Position start) const {
        std::vector<double> distances(tiles.size(), no_path);
        std::priority_queue<std::pair<double, Position>> open;
        if (is_open(start)) open.emplace(0, start);
        while (!open.empty()) {
            const double distance = -open.top().first;
            const Position p = open.top().second;
            open.pop();
            if (distances[size.index_of(p)] != no_path) continue;
            distances[size.index_of(p)] = distance;
            for_each_step(p, [&](Position to, double length) {
                if (distances[size.index_of(to)] == no_path) open.emplace(-distance - length, to);
            });
        }
        return distances;
    }

    struct Areas {
        std::vector<std::size_t> of_tile;  ///< 0 on walls.
        std::vector<std::int64_t> sizes{0};
    };

    /// An area is what a tile leads to, and is led to from.
    [[nodiscard]] Areas flood_fill() const {
        Areas areas{std::vector<std::size_t>(tiles.size())};
        std::vector<std::size_t> reached_by(tiles.size());
        for_each([&](Position start) {
            if (!is_open(start) || areas.of_tile[size.index_of(start)] != 0) return;
            const std::size_t area = areas.sizes.size();
            areas.sizes.push_back(0);
            if (!links.empty()) {
                flood(start, false,
                      [&](std::size_t i) { return std::exchange(reached_by[i], area) != area; });
            }
            flood(start, true, [&](std::size_t i) {
                if (areas.of_tile[i] != 0 || (!links.empty() && reached_by[i] != area))
                    return false;
                areas.of_tile[i] = area;
                ++areas.sizes.back();
                return true;
            });
        });
        return areas;
    }

    /// Goes on from each tile whose index `enter` returns true for.
    template <class Enter>
    void flood(Position start, bool inwards, Enter enter) const {
        std::vector<Position> frontier;
        const auto reach = [&](Position p, double) {
            if (enter(size.index_of(p))) frontier.push_back(p);
        };
        for (reach(start, 0); !frontier.empty();) {
            const Position p = frontier.back();
            frontier.pop_back();
            for_each_step(p, reach, inwards);
        }
    }
};

/// Plain for even seeds, and exotic for odd ones.
inline PlainMap map_for(std::uint64_t seed, Random& random, int side) {
    return seed % 2 == 0 ? PlainMap::random(random, side) : PlainMap::exotic(random, side);
}

/// As `map_for`, with roads for every third seed and hexagons for every fifth.
inline PlainMap any_map_for(std::uint64_t seed, Random& random, int side) {
    PlainMap map = map_for(seed, random, side);
    if (seed % 3 == 2) map.lay_roads(random);
    if (seed % 5 == 4) map.make_hexagons();
    return map;
}

}  // namespace throng
