#include "map/line_of_sight.hpp"

#include <algorithm>

namespace throng::nav {

bool is_line_clear(const Terrain& terrain, Position from, Position to, std::uint8_t most) {
    const auto is_clear = [&](Position p) { return terrain.is_open(p) && terrain.cost(p) <= most; };
    if (from.z != to.z || !terrain.is_open(from)) return false;
    const Position step = step_towards(from, to);
    const int dx = std::abs(to.x - from.x);
    const int dy = std::abs(to.y - from.y);
    // Above 0 the line leaves the tile by its side, below 0 by its top or bottom, and at 0 exactly
    // by its corner. There, as in a diagonal step, the tiles on both sides need only be open.
    int lean = dx - dy;
    for (Position p = from; p != to;) {
        const Position move{lean >= 0 ? step.x : 0, lean <= 0 ? step.y : 0};
        if (!terrain.is_clear(p, move) || !is_clear(p + move)) return false;
        lean += 2 * (std::abs(move.y) * dx - std::abs(move.x) * dy);
        p = p + move;
    }
    return true;
}

namespace {

/// For tiles that lie on one level, each a plain step from the last. Adds all corners but the
/// first.
void smooth_level(const Terrain& terrain, std::span<const Position> tiles,
                  std::pmr::vector<Position>& corners) {
    std::size_t last_turn = 0;
    std::uint8_t cheapest = 255;  // Of the tiles since the last corner.
    std::uint8_t cheapest_since_turn = 255;
    for (std::size_t i = 1; i < tiles.size(); ++i) {
        cheapest_since_turn = std::min(cheapest_since_turn, terrain.cost(tiles[i]));
        const Position step = tiles[i] - tiles[i - 1];
        if (i + 1 < tiles.size() && tiles[i + 1] - tiles[i] == step) continue;
        // A short cut may not cross dearer ground than the path did anywhere.
        cheapest = std::min(cheapest, cheapest_since_turn);
        if (last_turn != 0 && !is_line_clear(terrain, corners.back(), tiles[i], cheapest)) {
            corners.push_back(tiles[last_turn]);
            cheapest = cheapest_since_turn;
        }
        last_turn = i;
        cheapest_since_turn = 255;
    }
    if (tiles.size() > 1) corners.push_back(tiles.back());
}

}  // namespace

void smooth(const Terrain& terrain, std::span<const Position> tiles,
            std::pmr::vector<Position>& corners) {
    const auto is_break = [&](Position from, Position to) {
        const Position step = to - from;
        return step != step_towards(from, to) || step.z != 0 || !terrain.is_clear(from, step) ||
               terrain.step(from, to) != Step{terrain.cost(to), is_diagonal(step)};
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
