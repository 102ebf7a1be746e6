#include "jump_search.hpp"

#include <bit>

#include "throng/core/detail/offsets.hpp"

namespace throng::nav {
namespace {

/// Reads a line in the direction `Sign`, so that one scan serves both directions.
template <int Sign>
struct Window {
    static constexpr int stride = BitPlane::window - 1;
    /// The valid bits past the tile that the window starts on.
    static constexpr std::uint64_t onward = ((std::uint64_t{1} << stride) - 1)
                                            << (Sign > 0 ? 1 : 7);

    static std::uint64_t read(const std::uint8_t* line, int at) {
        return Sign > 0 ? BitPlane::ahead(line, at) : BitPlane::behind(line, at);
    }
    /// Open tiles that follow a wall.
    static std::uint64_t openings(const std::uint8_t* line, int at) {
        const std::uint64_t open = read(line, at);
        return open & ~(Sign > 0 ? open << 1U : open >> 1U);
    }
    static int first(std::uint64_t bits) {
        return Sign > 0 ? std::countr_zero(bits) : std::countl_zero(bits);
    }
};

/// The distance along a line to the next tile that must be expanded, or 0 if a wall comes first.
/// `rough` may be null.
template <int Sign>
int scan(const std::uint8_t* line, std::ptrdiff_t stride, const std::uint8_t* rough, int from,
         int to_goal) {
    using W = Window<Sign>;
    for (int passed = 0;; passed += W::stride) {
        const int at = from + Sign * passed;
        const std::uint64_t walls = ~W::read(line, at) & W::onward;
        std::uint64_t stops = W::openings(line - stride, at) | W::openings(line + stride, at);
        if (rough != nullptr) stops |= W::read(rough, at);
        stops = (stops & W::onward) | walls;
        if (stops == 0) continue;
        const int distance = W::first(stops);
        if (to_goal < passed + distance) return to_goal;
        return distance == W::first(walls) ? 0 : passed + distance;
    }
}

/// The last step of a jump, which goes diagonally and then straight.
Position last_step(Position from, Position to) {
    const int dx = std::abs(to.x - from.x);
    const int dy = std::abs(to.y - from.y);
    const Position step = step_towards(from, to);
    return {dx >= dy ? step.x : 0, dy >= dx ? step.y : 0, step.z};
}

}  // namespace

JumpSearch::JumpSearch(const Terrain& terrain, Memory* memory)
    : terrain_(terrain), nodes_(terrain.size(), memory) {}

void JumpSearch::aim(Goal goal, bool fast, bool is_backwards) {
    goal_ = goal;
    goal_bounds_ = goal.bounds();
    fast_ = fast;
    is_backwards_ = is_backwards;
    nodes_.start();
    current_ = detail::no_slot;
}

void JumpSearch::begin(Position from, Goal goal, bool fast) {
    aim(goal, fast, false);
    offer(from, 0);
}

void JumpSearch::begin_backwards(Position from, std::span<const Position> ends, bool fast) {
    aim({from}, fast, true);
    for (const Position end : ends) offer(end, 0);
}

JumpSearch::Outcome JumpSearch::resume(std::int64_t& expansions,
                                       std::pmr::vector<Position>& tiles) {
    for (; expansions > 0; --expansions) {
        current_ = nodes_.take_best();
        if (current_ == detail::no_slot) return Outcome::exhausted;
        const Position p = nodes_.position(current_);
        const NodeStore::Node node = nodes_[current_];
        const Cost left = goal_.estimate(p);
        if (left == 0) {
            trace(current_, tiles);
            return Outcome::found;
        }
        if (!terrain_.is_open(p)) continue;  // It was walled up between two goes.
        // Without a horizon, each short trip would sweep all the open ground in sight.
        horizon_ = node.cost + left + 4 * straight_step + node.cost / 8;
        if (terrain_.is_rough(p)) {
            expand_rough(p, node.cost);
        } else if (node.parent == detail::no_slot) {
            for (const Position step : std::span(detail::steps).first(8)) jump(p, node.cost, step);
        } else if (const Position arrival = last_step(nodes_.position(node.parent), p);
                   arrival.z == 0) {
            // Otherwise it came by a ladder that was taken away between two goes.
            expand_even(p, node.cost, arrival);
        }
    }
    return Outcome::unfinished;
}

void JumpSearch::expand_rough(Position p, Cost cost) {
    for (const Position step : detail::steps) {
        if (!terrain_.can_step(p, step)) continue;
        offer(p + step, cost + length_of(step) * terrain_.cost(is_backwards_ ? p : p + step));
    }
}

void JumpSearch::expand_even(Position p, Cost cost, Position arrival) {
    jump(p, cost, arrival);
    if (arrival.x != 0 && arrival.y != 0) {
        jump(p, cost, {arrival.x, 0});
        jump(p, cost, {0, arrival.y});
        return;
    }
    for (const Position side : {Position{arrival.y, arrival.x}, Position{-arrival.y, -arrival.x}}) {
        if (terrain_.is_open(p + side) && !terrain_.is_open(p + side - arrival)) {
            jump(p, cost, side);
            jump(p, cost, side + arrival);
        }
    }
}

void JumpSearch::jump(Position p, Cost cost, Position direction) {
    switch (3 * direction.y + direction.x) {
        case -4:
            return jump_diagonal<-1, -1>(p, cost);
        case -3:
            return jump_straight<true, -1>(p, cost);
        case -2:
            return jump_diagonal<1, -1>(p, cost);
        case -1:
            return jump_straight<false, -1>(p, cost);
        case 1:
            return jump_straight<false, 1>(p, cost);
        case 2:
            return jump_diagonal<-1, 1>(p, cost);
        case 3:
            return jump_straight<true, 1>(p, cost);
        default:
            return jump_diagonal<1, 1>(p, cost);
    }
}

template <bool Vertical, int Sign>
void JumpSearch::jump_straight(Position p, Cost cost) {
    constexpr auto along = Vertical ? &Position::y : &Position::x;
    constexpr auto across = Vertical ? &Position::x : &Position::y;
    constexpr auto plane = Vertical ? &BitMap::columns : &BitMap::rows;

    int to_goal = std::numeric_limits<int>::max();
    const auto& [low, high] = goal_bounds_;
    if (p.*across >= low.*across && p.*across <= high.*across && p.z == low.z) {
        const int near = Sign > 0 ? low.*along - p.*along : p.*along - high.*along;
        const int far = near + high.*along - low.*along;
        if (far > 0) to_goal = std::max(near, 1);
    }
    const BitPlane& open = terrain_.open().*plane;
    const std::uint8_t* rough =
        terrain_.has_rough() ? (terrain_.rough().*plane).line(p.*across, p.z) : nullptr;
    const int distance =
        scan<Sign>(open.line(p.*across, p.z), open.stride(), rough, p.*along, to_goal);
    if (distance == 0) return;
    p.*along += Sign * distance;
    offer(p, cost + static_cast<Cost>(distance) * straight_step);
}

/// What the straight scans find hangs directly off the current node, so the tiles on the diagonal
/// never enter the open list.
template <int SignX, int SignY>
void JumpSearch::jump_diagonal(Position p, Cost cost) {
    constexpr Position step{SignX, SignY};
    while (terrain_.can_step(p, step)) {
        p = p + step;
        cost += diagonal_step;
        if (terrain_.is_rough(p) || goal_bounds_.contains(p) ||
            cost + goal_.estimate(p) > horizon_) {
            return offer(p, cost);
        }
        jump_straight<false, SignX>(p, cost);
        jump_straight<true, SignY>(p, cost);
    }
}

void JumpSearch::offer(Position p, Cost cost) {
    nodes_.offer(p, cost, current_, [&](Position at) {
        const Cost left = goal_.estimate(at);
        return fast_ ? left + left / 10 : left;
    });
}

void JumpSearch::trace(NodeId last, std::pmr::vector<Position>& tiles) const {
    Position p = nodes_.position(last);
    tiles.assign(1, p);
    for (NodeId id = nodes_[last].parent; id != detail::no_slot; id = nodes_[id].parent) {
        for (const Position parent = nodes_.position(id); p != parent;) {
            p = p - last_step(parent, p);
            tiles.push_back(p);
        }
    }
    if (!is_backwards_) std::ranges::reverse(tiles);
}

}  // namespace throng::nav
