#include "search/sweep_window.hpp"

namespace throng::nav {
namespace {

constexpr int most_quads = 64;
/// Clearing this many quads at a time spares most lines a loop.
constexpr int cleared_at_once = 8;
constexpr Lanes all_unreached{{unreached, unreached, unreached, unreached}};

}  // namespace

void SweepWindow::start(const CostedMap& map, Position from, Position aim, int percent) {
    clear();
    by_column_ = std::abs(aim.x - from.x) > std::abs(aim.y - from.y);
    ground_.start(map, from.z, by_column_);
    if (by_column_) {
        std::swap(from.x, from.y);
        std::swap(aim.x, aim.y);
    }
    const int length = std::abs(aim.y - from.y);
    from_line_ = from.y;
    from_lane_ = from.x;
    aim_lane_ = aim.x;
    direction_ = aim.y < from.y ? -1 : 1;
    lean_ = (aim.x - from.x) * 65'536 / std::max(length, 1);
    aim_line_ = start_line + length;
    width_ = std::min({32 + length, ground_.quads() + 2, most_quads});
    last_first_quad_ = ground_.quads() + 1 - width_;
    inner_ = (QuadMask{1} << (width_ - 1)) - 2;
    const SweepCost corner =
        map.terrain().rules().diagonals ? sweep_diagonal_unit : 2 * sweep_straight_unit;
    long_side_ = percent * sweep_straight_unit;
    short_side_ = percent * corner - long_side_;
    fill_estimates();

    const int lines_behind = direction_ > 0 ? from.y : ground_.lines() - 1 - from.y;
    first_on_map_ = start_line - lines_behind;
    last_on_map_ = first_on_map_ + ground_.lines() - 1;
    lines_.resize(std::max(lines_.size(), static_cast<std::size_t>(aim_line_) + start_line + 1));
    for (const int line : {start_line, start_line - 1, start_line + 1}) open(line);
    const Line& own = (*this)[start_line];
    const int quad = from_lane_ / Lanes::count;
    read(start_line, quad - own.first_quad, quad - own.first_quad + 1);
    const int place = own.origin + quad;
    costs_[static_cast<std::size_t>(place)]
        .values[static_cast<std::size_t>(from_lane_ % Lanes::count)] = bias;
}

void SweepWindow::clear() {
    for (int line = first_open_; line <= last_open_; ++line) {
        const Line& own = (*this)[line];
        for (QuadMask left = own.swept; left != 0;) {
            const int first = std::countr_zero(left);
            std::fill_n(costs_.begin() + (own.origin + own.first_quad + first), cleared_at_once,
                        all_unreached);
            left &= ~QuadMask{0} << cleared_at_once << first;
        }
    }
    next_page_ = 1;
}

void SweepWindow::make_room() {
    room_ = next_page_ + next_page_ / 2;
    costs_.resize(static_cast<std::size_t>(room_) + cleared_at_once, all_unreached);
    ids_.resize(costs_.size());
}

void SweepWindow::fill_estimates() {
    const auto [first, last] = std::minmax({first_quad(start_line), first_quad(aim_line_)});
    const int count = last + width_ - first;
    first_estimated_ = first;
    if (std::ssize(estimates_) < count) estimates_.resize(static_cast<std::size_t>(count));
    const auto fill = [&](Lanes Estimates::* member, SweepCost unit) {
        // The gap to the aim times the unit, once with each sign, on top of what keeps both in
        // range.
        constexpr SweepCost base = 1 << 29;
        const SweepCost gap = (first * Lanes::count - aim_lane_) * unit;
        Vector rising = Vector::all(base + gap) + Vector::of(0, unit, 2 * unit, 3 * unit);
        Vector falling = Vector::all(base - gap) + Vector::of(0, -unit, -2 * unit, -3 * unit);
        for (Estimates& own : std::span(estimates_).first(static_cast<std::size_t>(count))) {
            (most(rising, falling) + Vector::all(bias - base)).store(own.*member);
            rising = rising + Vector::all(Lanes::count * unit);
            falling = falling + Vector::all(-Lanes::count * unit);
        }
    };
    fill(&Estimates::if_further, long_side_);
    fill(&Estimates::if_nearer, short_side_);
}

Box SweepWindow::bounds() const {
    const auto [first, last] = std::minmax({map_line(first_open_), map_line(last_open_)});
    const auto [low, high] = std::minmax({first_quad(start_line), first_quad(aim_line_)});
    return {ground_.position(std::max(first, 0), (low + 1) * Lanes::count),
            ground_.position(last, (high + width_ - 1) * Lanes::count - 1)};
}

QuadMask SweepWindow::around_start() const {
    const auto quad_of = [&](int lane) {
        return QuadMask{1} << ((lane >> 2) - (*this)[start_line].first_quad);
    };
    return quad_of(from_lane_ - 1) | quad_of(from_lane_ + 1);
}

SweepCost SweepWindow::cost_at(Position p) const {
    if (by_column_) std::swap(p.x, p.y);
    const int line = start_line + (p.y - from_line_) * direction_;
    if (!is_open(line)) return unreached;
    const int quad = p.x / Lanes::count - (*this)[line].first_quad;
    if (quad < 0 || quad >= width_) return unreached;
    const SweepCost cost = cost_in((*this)[line].origin, p.x);
    return cost < unreached ? cost - bias : unreached;
}

SweepCost SweepWindow::estimate(Position p) const {
    if (by_column_) std::swap(p.x, p.y);
    const auto [shorter, longer] =
        std::minmax({std::abs(p.x - aim_lane_), std::abs(p.y - map_line(aim_line_))});
    return longer * long_side_ + shorter * short_side_;
}

/// Costs only fall, so the step that gave a tile its cost still accounts for it.
void SweepWindow::trace(Position end, std::pmr::vector<Position>& tiles) const {
    if (by_column_) std::swap(end.x, end.y);
    const QuadCosts* table = ground_.costs();
    const auto first = std::ssize(tiles);
    int line = start_line + (end.y - from_line_) * direction_;
    int lane = end.x;
    while (line != start_line || lane != from_lane_) {
        tiles.push_back(ground_.position(map_line(line), lane));
        const int here = (*this)[line].origin;
        const int quad = here + (lane >> 2);
        const QuadCosts& enter = table[ids_[static_cast<std::size_t>(quad)]];
        const SweepCost cost = cost_in(here, lane);
        const SweepCost straight = enter.straight[lane & 3];
        const auto comes_from = [&](int source) {
            const int there = (*this)[source].origin;
            const SweepCost by_corner = cost - (cost_in(there, lane) & wall_bit);
            const bool is_straight = cost_in(there, lane) + straight <= cost;
            const bool is_lower =
                cost_in(there, lane - 1) + enter.from_lower[lane & 3] <= by_corner;
            const bool is_higher =
                cost_in(there, lane + 1) + enter.from_higher[lane & 3] <= by_corner;
            if (!(is_straight | is_lower | is_higher)) return false;
            line = source;
            lane += int{!is_straight} * (is_lower ? -1 : 1);
            return true;
        };
        if (comes_from(line - 1)) continue;
        if (cost_in(here, lane - 1) + straight <= cost) {
            --lane;
        } else if (cost_in(here, lane + 1) + straight <= cost) {
            ++lane;
        } else {
            comes_from(line + 1);
        }
    }
    std::reverse(tiles.begin() + first, tiles.end());
}

}  // namespace throng::nav
