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
    nodes_.offer_later(from, 0, current_, estimate(from));
}

void JumpSearch::begin_backwards(Position from, std::span<const Position> ends, bool fast) {
    aim({from}, fast, true);
    for (const Position end : ends) nodes_.offer_later(end, 0, current_, estimate(end));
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
        level_ = p.z;
        // Without a horizon, each short trip would sweep all the open ground in sight.
        horizon_ = node.cost + left + 4 * straight_step + node.cost / 8;
        if (terrain_.is_rough(p)) {
            expand_rough(p, node.cost);
        } else if (node.parent == detail::no_slot) {
            for (const Position step : std::span(detail::steps).first(8)) {
                jump(p.x, p.y, node.cost, step.x, step.y);
            }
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
        // Most of these have been reached already, which is cheaper to find out now.
        nodes_.offer(p + step, cost + length_of(step) * terrain_.cost(is_backwards_ ? p : p + step),
                     current_, [&](Position at) { return estimate(at); });
    }
}

void JumpSearch::expand_even(Position p, Cost cost, Position arrival) {
    const auto go = [&](Position way) { jump(p.x, p.y, cost, way.x, way.y); };
    go(arrival);
    if (arrival.x != 0 && arrival.y != 0) {
        go({arrival.x, 0});
        go({0, arrival.y});
        return;
    }
    for (const Position side : {Position{arrival.y, arrival.x}, Position{-arrival.y, -arrival.x}}) {
        if (terrain_.is_open(p + side) && !terrain_.is_open(p + side - arrival)) {
            go(side);
            go(side + arrival);
        }
    }
}

void JumpSearch::jump(int x, int y, Cost cost, int dx, int dy) {
    switch (3 * dy + dx) {
        case -4:
            return jump_diagonal<-1, -1>(x, y, cost);
        case -3:
            return jump_straight<true, -1>(x, y, cost);
        case -2:
            return jump_diagonal<1, -1>(x, y, cost);
        case -1:
            return jump_straight<false, -1>(x, y, cost);
        case 1:
            return jump_straight<false, 1>(x, y, cost);
        case 2:
            return jump_diagonal<-1, 1>(x, y, cost);
        case 3:
            return jump_straight<true, 1>(x, y, cost);
        default:
            return jump_diagonal<1, 1>(x, y, cost);
    }
}

template <bool Vertical, int Sign>
inline void JumpSearch::jump_straight(int x, int y, Cost cost) {
    constexpr auto along_of = Vertical ? &Position::y : &Position::x;
    constexpr auto across_of = Vertical ? &Position::x : &Position::y;
    constexpr auto plane = Vertical ? &BitMap::columns : &BitMap::rows;
    const int along = Vertical ? y : x;
    const int across = Vertical ? x : y;

    int to_goal = std::numeric_limits<int>::max();
    const auto& [low, high] = goal_bounds_;
    if (static_cast<unsigned>(across - low.*across_of) <=
            static_cast<unsigned>(high.*across_of - low.*across_of) &&
        level_ == low.z) [[unlikely]] {
        const int near = Sign > 0 ? low.*along_of - along : along - high.*along_of;
        const int far = near + high.*along_of - low.*along_of;
        if (far > 0) to_goal = std::max(near, 1);
    }
    const BitPlane& open = terrain_.open().*plane;
    const std::uint8_t* rough =
        terrain_.has_rough() ? (terrain_.rough().*plane).line(across, level_) : nullptr;
    const int distance =
        scan<Sign>(open.line(across, level_), open.stride(), rough, along, to_goal);
    if (distance == 0) return;
    offer(Vertical ? x : x + Sign * distance, Vertical ? y + Sign * distance : y,
          cost + static_cast<Cost>(distance) * straight_step);
}

/// What the straight scans find hangs directly off the current node, so the tiles on the diagonal
/// never enter the open list.
template <int SignX, int SignY>
void JumpSearch::jump_diagonal(int x, int y, Cost cost) {
    while (terrain_.can_step({x, y, level_}, {SignX, SignY})) {
        x += SignX;
        y += SignY;
        cost += diagonal_step;
        const Position p{x, y, level_};
        // Only the goal's own tiles, and the corners between them, are so near to it.
        const Cost left = goal_.estimate(p);
        if (terrain_.is_rough(p) || (left <= straight_step && goal_bounds_.contains(p)) ||
            cost + left > horizon_) {
            return offer(x, y, cost);
        }
        jump_straight<false, SignX>(x, y, cost);
        jump_straight<true, SignY>(x, y, cost);
    }
}

Cost JumpSearch::estimate(Position p) const {
    const Cost left = goal_.estimate(p);
    return fast_ ? left + left / 10 : left;
}

void JumpSearch::offer(int x, int y, Cost cost) {
    const Position p{x, y, level_};
    nodes_.offer_later(p, cost, current_, estimate(p));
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
