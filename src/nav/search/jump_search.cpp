#include "search/jump_search.hpp"

#include <bit>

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

}  // namespace

void JumpSearch::prepare(const CostedMap& map, const Goal& goal, std::span<const Position> starts,
                         bool greedy, bool is_backwards) {
    const Terrain& terrain = map.terrain();
    map_ = map;
    terrain_ = &terrain;
    goal_ = goal;
    goal_bounds_ = goal.bounds();
    const auto plain = [&](Position p) { return goal.estimate(p); };
    const Cost trip = plain(std::ranges::min(starts, {}, plain));
    link_heuristic_.prepare(goal.metric, greedy ? std::span<const LinkEnd>{} : terrain.short_cuts(),
                            plain, trip, is_backwards);
    road_heuristic_ = {terrain, goal_bounds_, trip};
    is_plain_right_ = link_heuristic_.is_idle() && road_heuristic_.is_idle();
    can_jump_ = !terrain.rules().is_hex && map.overlay() == nullptr;
    has_diagonals_ = terrain.rules().diagonals;
    is_greedy_ = greedy;
    is_backwards_ = is_backwards;
    nodes_.start();
    current_ = detail::no_slot;
    for (const Position start : starts) nodes_.offer_later(start, 0, current_, estimate(start));
}

void JumpSearch::begin(const CostedMap& map, Position from, const Goal& goal, bool greedy) {
    prepare(map, goal, {&from, 1}, greedy, false);
}

void JumpSearch::begin_backwards(const CostedMap& map, Position from,
                                 std::span<const Position> ends, bool greedy) {
    prepare(map, {from, false, map.terrain().metric()}, ends, greedy, true);
}

void JumpSearch::save(detail::Writer& out) const {
    out(goal_.at, goal_.beside, goal_.metric, road_heuristic_, can_jump_, is_greedy_,
        is_backwards_);
    link_heuristic_.save(out);
    nodes_.save(out);
}

void JumpSearch::load(detail::Reader& in, const CostedMap& map) {
    map_ = map;
    terrain_ = &map.terrain();
    has_diagonals_ = terrain_->rules().diagonals;
    goal_.at = read_tile(in, terrain_->size());
    in(goal_.beside, goal_.metric, road_heuristic_, can_jump_, is_greedy_, is_backwards_);
    goal_bounds_ = goal_.bounds();
    link_heuristic_.load(in, terrain_->size());
    is_plain_right_ = link_heuristic_.is_idle() && road_heuristic_.is_idle();
    nodes_.load(in, terrain_->size());
}

SearchStatus JumpSearch::resume(std::int64_t& expansions, std::pmr::vector<Position>& tiles) {
    for (; expansions > 0; --expansions) {
        current_ = nodes_.take_best();
        if (current_ == detail::no_slot) return SearchStatus::exhausted;
        const Position p = nodes_.position(current_);
        const NodeStore::Node node = nodes_[current_];
        const Cost left = goal_.estimate(p);
        if (left == 0 && p.z == goal_.at.z) {
            trace(current_, tiles);
            return SearchStatus::found;
        }
        if (!terrain_->is_open(p)) continue;  // It was walled up between two goes.
        level_ = p.z;
        // Without a horizon, each short trip would sweep all the open ground in sight.
        horizon_ = node.cost + left + 4 * straight_step + node.cost / 8;
        if (!can_jump_) {
            expand_by_steps(map_, p, node.cost);
        } else if (terrain_->is_rough(p)) {
            expand_by_steps(*terrain_, p, node.cost);
        } else if (const Position arrival = arrival_at(p, node.parent); arrival != Position{}) {
            expand_even(p, node.cost, arrival);
        } else {
            for (const Position way : terrain_->rules().level_steps()) {
                jump(p.x, p.y, node.cost, way.x, way.y);
            }
        }
    }
    return SearchStatus::unfinished;
}

template <class Map>
void JumpSearch::expand_by_steps(const Map& map, Position p, Cost cost) {
    map.for_each_step(p, is_backwards_, [&](Position next, Cost step) {
        // Most of these have been reached already, which is cheaper to find out now.
        nodes_.offer(next, cost + step, current_ | stepped,
                     [&](Position at) { return estimate(at); });
    });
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
        if (!terrain_->is_open(p + side)) continue;
        const bool is_forced = !terrain_->is_open(p + side - arrival);
        if (is_forced || (!has_diagonals_ && arrival.y != 0)) go(side);
        if (is_forced && has_diagonals_) go(side + arrival);
    }
}

/// None for the start, or after a climb or a link that an edit has since taken away.
inline Position JumpSearch::arrival_at(Position p, NodeId parent) const {
    if (parent == detail::no_slot) return {};
    const Position from = nodes_.position(parent & ~stepped);
    const Position step = last_step(from, p);
    return (parent & stepped) == 0 || from + step == p ? step : Position{};
}

/// Of a jump, which goes diagonally and then straight, or else vertically and then horizontally.
Position JumpSearch::last_step(Position from, Position to) const {
    const int dx = std::abs(to.x - from.x);
    const int dy = std::abs(to.y - from.y);
    const Position step = step_towards(from, to);
    if (!has_diagonals_) return {step.x, dx == 0 ? step.y : 0};
    return {dx >= dy ? step.x : 0, dy >= dx ? step.y : 0};
}

void JumpSearch::jump(int x, int y, Cost cost, int dx, int dy) {
    switch (3 * dy + dx) {
        case -4:
            return jump_diagonal<-1, -1>(x, y, cost);
        case -3:
            return jump_vertical<-1>(x, y, cost);
        case -2:
            return jump_diagonal<1, -1>(x, y, cost);
        case -1:
            return jump_straight<false, -1>(x, y, cost);
        case 1:
            return jump_straight<false, 1>(x, y, cost);
        case 2:
            return jump_diagonal<-1, 1>(x, y, cost);
        case 3:
            return jump_vertical<1>(x, y, cost);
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
    const BitPlane& open = terrain_->open().*plane;
    const std::uint8_t* rough =
        terrain_->rough().count != 0 ? (terrain_->rough().*plane).line(across, level_) : nullptr;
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
    while (terrain_->is_clear({x, y, level_}, {SignX, SignY})) {
        x += SignX;
        y += SignY;
        cost += diagonal_step;
        if (must_pause({x, y, level_}, cost)) return offer(x, y, cost);
        jump_straight<false, SignX>(x, y, cost);
        jump_straight<true, SignY>(x, y, cost);
    }
}

template <int SignY>
void JumpSearch::jump_vertical(int x, int y, Cost cost) {
    if (has_diagonals_) return jump_straight<true, SignY>(x, y, cost);
    while (terrain_->is_open({x, y + SignY, level_})) {
        y += SignY;
        cost += straight_step;
        if (must_pause({x, y, level_}, cost)) return offer(x, y, cost);
        jump_straight<false, 1>(x, y, cost);
        jump_straight<false, -1>(x, y, cost);
    }
}

inline bool JumpSearch::must_pause(Position p, Cost cost) const {
    // Only the goal's own tiles, and the corners between them, are so near to it.
    const Cost left = goal_.estimate_on_squares(p);
    return terrain_->is_rough(p) || (left <= straight_step && goal_bounds_.contains(p)) ||
           cost + left > horizon_;
}

inline Cost JumpSearch::adjusted(Position p, Cost plain) const {
    const Cost left =
        is_plain_right_ ? plain : road_heuristic_.lower(link_heuristic_.lower(p, plain));
    return is_greedy_ ? left + left / 8 : left;
}

inline Cost JumpSearch::estimate(Position p) const {
    return adjusted(p, goal_.estimate(p));
}

void JumpSearch::offer(int x, int y, Cost cost) {
    const Position p{x, y, level_};
    nodes_.offer_later(p, cost, current_, adjusted(p, goal_.estimate_on_squares(p)));
}

void JumpSearch::trace(NodeId last, std::pmr::vector<Position>& tiles) const {
    Position p = nodes_.position(last);
    tiles.assign(1, p);
    for (NodeId id = nodes_[last].parent; id != detail::no_slot;
         id = nodes_[id & ~stepped].parent) {
        for (const Position parent = nodes_.position(id & ~stepped); p != parent;) {
            p = (id & stepped) != 0 ? parent : p - last_step(parent, p);
            tiles.push_back(p);
        }
    }
    if (!is_backwards_) std::ranges::reverse(tiles);
}

}  // namespace throng::nav
