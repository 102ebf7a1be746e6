#include "sight.hpp"

#include <algorithm>

#include "goal.hpp"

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
        if (!terrain.can_step(p, move) || !is_clear(p + move)) return false;
        lean += 2 * (std::abs(move.y) * dx - std::abs(move.x) * dy);
        p = p + move;
    }
    return true;
}

void smooth(const Terrain& terrain, std::span<const Position> tiles,
            std::pmr::vector<Position>& corners) {
    corners.assign(1, tiles.front());
    std::size_t last_turn = 0;
    std::uint8_t cheapest = 255;  // Of the tiles since the last corner.
    std::uint8_t cheapest_since_turn = 255;
    for (std::size_t i = 1; i < tiles.size(); ++i) {
        cheapest_since_turn = std::min(cheapest_since_turn, terrain.cost(tiles[i]));
        const Position step = tiles[i] - tiles[i - 1];
        if (i + 1 < tiles.size() && tiles[i + 1] - tiles[i] == step) continue;
        // A short cut may not cross dearer ground than the path did anywhere.
        cheapest = std::min(cheapest, cheapest_since_turn);
        if (last_turn != 0 && (tiles[last_turn].z != corners.back().z ||
                               !is_line_clear(terrain, corners.back(), tiles[i], cheapest))) {
            corners.push_back(tiles[last_turn]);
            cheapest = cheapest_since_turn;
        }
        last_turn = i;
        cheapest_since_turn = 255;
    }
    if (tiles.size() > 1) corners.push_back(tiles.back());
}

}  // namespace throng::nav
