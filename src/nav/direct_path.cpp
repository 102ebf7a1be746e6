#include "direct_path.hpp"

namespace throng::nav {
namespace {

/// Every order of the same diagonal and straight steps is as short, so the walk takes the kind it
/// prefers while it can, and the other to get past an obstacle.
bool walk(const Terrain& terrain, Position from, Position to, bool diagonals_first,
          std::pmr::vector<Position>& tiles) {
    const int dx = std::abs(to.x - from.x);
    const int dy = std::abs(to.y - from.y);
    struct Leg {
        Position step;
        int left;
    };
    const Position slant = step_towards(from, to);
    Leg preferred{slant, std::min(dx, dy)};
    Leg other{dx > dy ? Position{slant.x, 0} : Position{0, slant.y}, std::abs(dx - dy)};
    if (!diagonals_first) std::swap(preferred, other);

    Position p = from;
    const auto take = [&](Leg& leg) {
        if (leg.left == 0 || !terrain.can_step(p, leg.step) || terrain.cost(p + leg.step) != 1) {
            return false;
        }
        --leg.left;
        p = p + leg.step;
        return true;
    };
    tiles.assign(1, from);
    while (take(preferred) || take(other)) tiles.push_back(p);
    return p == to;
}

}  // namespace

bool find_direct_path(const Terrain& terrain, Position from, Goal goal,
                      std::pmr::vector<Position>& tiles) {
    if (from.z != goal.at.z) return false;
    Position to = goal.at;
    if (goal.beside) {
        const Position back = from - to;
        const bool by_row = std::abs(back.x) >= std::abs(back.y);
        to = to + (by_row ? Position{back.x < 0 ? -1 : 1, 0} : Position{0, sign(back.y)});
    }
    return walk(terrain, from, to, true, tiles) || walk(terrain, from, to, false, tiles);
}

}  // namespace throng::nav
