#include "map/line_of_sight.hpp"

#include <algorithm>

namespace throng::nav {

bool can_see(const Terrain& terrain, Sight sight, Position from, Position to) {
    const auto is_clear = [&](Position p, bool /*is_grazed*/) {
        return !blocks_view(terrain, sight, p);
    };
    return from.z == to.z &&
           (sight == Sight::ignored || all_between(terrain.rules(), from, to, is_clear));
}

bool is_line_clear(const Terrain& terrain, Position from, Position to, int most_percent) {
    // As in a diagonal step, a grazed tile need only be open.
    const auto is_clear = [&](Position p, bool is_grazed) {
        return terrain.is_open(p) && (is_grazed || terrain.percent(p) <= most_percent);
    };
    return from.z == to.z && terrain.is_open(from) && is_clear(to, from == to) &&
           all_between(terrain.rules(), from, to, is_clear);
}

namespace {

/// For tiles that lie on one level, each a plain step from the last. Adds all corners but the
/// first.
void smooth_level(const Terrain& terrain, std::span<const Position> tiles,
                  std::pmr::vector<Position>& corners) {
    std::size_t last_turn = 0;
    int cheapest = max_percent;  // Of the tiles since the last corner.
    int cheapest_since_turn = max_percent;
    for (std::size_t i = 1; i < tiles.size(); ++i) {
        cheapest_since_turn = std::min(cheapest_since_turn, terrain.percent(tiles[i]));
        const Position step = tiles[i] - tiles[i - 1];
        if (i + 1 < tiles.size() && tiles[i + 1] - tiles[i] == step) continue;
        // A short cut may not cross dearer ground than the path did anywhere.
        cheapest = std::min(cheapest, cheapest_since_turn);
        if (last_turn != 0 && !is_line_clear(terrain, corners.back(), tiles[i], cheapest)) {
            corners.push_back(tiles[last_turn]);
            cheapest = cheapest_since_turn;
        }
        last_turn = i;
        cheapest_since_turn = max_percent;
    }
    if (tiles.size() > 1) corners.push_back(tiles.back());
}

}  // namespace

void smooth(const Terrain& terrain, std::span<const Position> tiles,
            std::pmr::vector<Position>& corners) {
    const auto is_break = [&](Position from, Position to) {
        const Position step = to - from;
        const MoveRules& rules = terrain.rules();
        const bool is_plain = rules.is_hex
                                  ? hex_steps(step.x, step.y) == 1
                                  : step == step_towards(from, to) && terrain.is_clear(from, step);
        return !is_plain || step.z != 0 ||
               terrain.step(from, to) != step_of(terrain.percent(to), rules.is_diagonal(step));
    };
    corners.clear();
    while (!tiles.empty()) {
        const auto last = std::ranges::adjacent_find(tiles, is_break);
        const std::span level(tiles.begin(), last == tiles.end() ? last : last + 1);
        corners.push_back(level.front());
        smooth_level(terrain, level, corners);
        tiles = tiles.subspan(level.size());
    }
}

}  // namespace throng::nav
