#include "search/band_search.hpp"

#include <bit>
#include <utility>

namespace throng::nav {
namespace {

constexpr int band_width = BitPlane::window;
/// How many lines the band has before the start and after the goal.
constexpr int spare_lines = 8;
constexpr int longest_band = 2048;
/// A way that is so many lines behind the best at the same detour is dropped.
constexpr int most_lag = 128;
/// What holds a wave up for longer is no lump of rock, but a wall across the band.
constexpr int most_idle_passes = 32;
constexpr int kept_passes = 8;
constexpr int unit_percent = 70;
constexpr int step_back = 3;  ///< In units.
constexpr int lines_in_an_expansion = 16;

int delay_of(int percent) {
    // Half the steps are diagonal, and add √2 times as much.
    return std::clamp(((percent - even_percent) * 6 / 5 + unit_percent / 2) / unit_percent, 1,
                      kept_passes - 1);
}

}  // namespace

bool BandSearch::begin(const Terrain& terrain, Position from, std::span<const Position> ends) {
    const auto [low, high] = bounds_of(ends);
    const Position way = low - from;
    const int length = std::max(std::abs(way.x), std::abs(way.y));
    if (!terrain.rules().diagonals || terrain.rules().has_slopes() || low.z != from.z ||
        high.z != from.z || std::max(high.x - low.x, high.y - low.y) > 2 || length > longest_band) {
        return false;
    }
    terrain_ = &terrain;
    level_ = from.z;
    by_column_ = std::abs(way.x) > std::abs(way.y);
    is_reversed_ = (by_column_ ? way.y : way.x) < 0;
    read_lines(is_reversed_ ? low : from, is_reversed_ ? from : low);
    if (!choose_delay()) return false;
    most_passes_ = 32 + length * 3 / 5;

    const std::span<const Position> start(&from, 1);
    recent_.assign(kept_passes * lines_.size(), 0);
    passes_.clear();
    Pass seeds{};
    for (const Position p : is_reversed_ ? ends : start) {
        const auto [line, lane] = place_of(p);
        recent(0)[line] |= Bits{1} << (lane - lines_[static_cast<std::size_t>(line)].first_lane);
        seeds.end = std::max(seeds.end, line + 1);
    }
    log_.assign(recent(0), recent(0) + seeds.end);
    passes_.push_back(seeds);
    goals_.clear();
    for (const Position p : is_reversed_ ? start : ends) goals_.push_back(place_of(p));
    return true;
}

void BandSearch::read_lines(Position from, Position to) {
    if (by_column_) {
        std::swap(from.x, from.y);
        std::swap(to.x, to.y);
    }
    const int length = std::abs(to.y - from.y);
    const int last_on_map = (by_column_ ? terrain_->size().width : terrain_->size().height) - 1;
    direction_ = sign(to.y - from.y);
    first_line_ = std::clamp(from.y - spare_lines * direction_, 0, last_on_map);
    const int before = std::abs(from.y - first_line_);
    const int count =
        std::abs(std::clamp(to.y + spare_lines * direction_, 0, last_on_map) - first_line_) + 1;
    lines_.resize(static_cast<std::size_t>(count) + 1);
    lines_.back() = {};

    const auto plane = by_column_ ? &BitMap::columns : &BitMap::rows;
    const std::uint8_t* open_line = (terrain_->open().*plane).line(first_line_, level_);
    const std::uint8_t* uneven_line = (terrain_->uneven().*plane).line(first_line_, level_);
    const std::ptrdiff_t stride = (terrain_->open().*plane).stride() * direction_;
    const int lean = ((to.x - from.x) << 16) / length;
    int last_first = from.x - band_width / 2;
    Bits last_open = 0;
    for (int i = 0; i < count; ++i) {
        constexpr Bits band = (Bits{1} << band_width) - 1;
        const int first =
            from.x - band_width / 2 + (std::clamp(i - before, 0, length) * lean >> 16);
        const auto shift = static_cast<unsigned>(first - std::exchange(last_first, first));
        const Bits open = BitPlane::ahead(open_line + i * stride, first) & band;
        const Bits uneven = BitPlane::ahead(uneven_line + i * stride, first) & band;
        const Bits both = open & std::exchange(last_open, open) >> shift;
        lines_[static_cast<std::size_t>(i)] = {open & ~uneven,    uneven, both & open << 1U,
                                               both & open >> 1U, first,  shift};
    }
}

bool BandSearch::choose_delay() {
    constexpr int lines_for_a_sample = 8;
    int least = kept_passes;
    delay_ = 1;
    for (int i = 0; i < std::ssize(lines_); i += lines_for_a_sample) {
        const Line& line = lines_[static_cast<std::size_t>(i)];
        if (line.uneven == 0) continue;
        const int percent = terrain_->uneven_percent(
            position_of({i, line.first_lane + std::countr_zero(line.uneven)}));
        least = std::min(least, delay_of(percent));
        delay_ = std::max(delay_, delay_of(percent));
    }
    return delay_ <= least + 1;
}

SearchStatus BandSearch::advance(std::int64_t& expansions, std::pmr::vector<Position>& tiles) {
    make_pass();
    const int pass = static_cast<int>(passes_.size()) - 1;
    expansions += 1 + (passes_.back().end - passes_.back().first) / lines_in_an_expansion;
    for (const Place goal : goals_) {
        if (is_reached(goal, pass))
            return trace(goal, tiles) ? SearchStatus::found : SearchStatus::exhausted;
    }
    const bool is_stuck =
        pass > most_idle_passes &&
        passes_[static_cast<std::size_t>(pass - most_idle_passes)].end == passes_.back().end &&
        passes_.back().end + 1 < std::ssize(lines_);
    return pass < most_passes_ && !is_stuck ? SearchStatus::unfinished : SearchStatus::exhausted;
}

BandSearch::Bits* BandSearch::recent(int back) {
    const std::size_t pass = passes_.size() + static_cast<std::size_t>(kept_passes - back);
    return &recent_[pass % kept_passes * lines_.size()];
}

void BandSearch::make_pass() {
    const Pass last = passes_.back();
    const Bits* one_ago = recent(1);
    const Bits* two_ago = recent(2);
    const Bits* for_step_back = recent(step_back);
    const Bits* for_uneven = recent(delay_);
    Bits* now = recent(0);
    // Of the line before.
    Bits behind = 0;
    Bits behind_one_ago = 0;
    Bits behind_for_uneven = 0;
    const int first = std::max(last.end - most_lag, 0);
    std::ptrdiff_t i = first;
    for (const Line* line = &lines_[static_cast<std::size_t>(i)];; ++i, ++line) {
        if (line == &lines_.back()) break;
        const unsigned shift = line->shift;
        behind >>= shift;
        const Bits away = std::exchange(behind_one_ago, one_ago[i]) >> shift >> 1U;
        const Bits late = std::exchange(behind_for_uneven, for_uneven[i]) >> shift;
        const Bits aside =
            one_ago[i] << 1U | two_ago[i] >> 1U | for_step_back[i + 1] << line[1].shift;
        const Bits to_uneven = late | (late << 1U & line->slant_towards) |
                               (late >> 1U & line->slant_away) | for_uneven[i] << 1U |
                               for_uneven[i] >> 1U;
        const Bits known = one_ago[i] | (to_uneven & line->uneven) |
                           ((aside | (away & line->slant_away)) & line->even);
        behind = known | ((behind | (behind << 1U & line->slant_towards)) & line->even);
        if (i >= last.end && behind == 0) break;
        now[i] = behind;
    }
    passes_.push_back({first, static_cast<int>(i), log_.size()});
    log_.insert(log_.end(), now + first, now + i);
}

inline bool BandSearch::is_reached(Place place, int pass) const {
    if (pass < 0) return false;
    const Pass& own = passes_[static_cast<std::size_t>(pass)];
    if (place.line < own.first || place.line >= own.end) return false;
    const auto bit =
        static_cast<unsigned>(place.lane - lines_[static_cast<std::size_t>(place.line)].first_lane);
    return bit < band_width &&
           (log_[own.logged_at + static_cast<std::size_t>(place.line - own.first)] >> bit & 1U) !=
               0;
}

inline BandSearch::Place BandSearch::source_of(Place place, int& pass) const {
    const auto [line, lane] = place;
    const Line& own = lines_[static_cast<std::size_t>(line)];
    const auto has = [&, bit = lane - own.first_lane](Bits bits) {
        return (bits >> bit & 1U) != 0;
    };
    const auto is_source = [&](int lines, int lanes, int units) {
        place = {line + lines, lane + lanes};
        const int then = pass - (has(own.uneven) ? delay_ : units);
        if (!is_reached(place, then)) return false;
        pass = then;
        return true;
    };
    if (!(is_source(-1, 0, 0) || (has(own.slant_towards) && is_source(-1, -1, 0)) ||
          (has(own.slant_away) && is_source(-1, 1, 1)) || is_source(0, -1, 1) ||
          is_source(0, 1, 2))) {
        is_source(1, 0, step_back);
    }
    return place;
}

bool BandSearch::trace(Place goal, std::pmr::vector<Position>& tiles) const {
    const auto first = std::ssize(tiles);
    int surplus = 0;  // Of the uneven tiles over what their delay stands for, in percent.
    int pass = static_cast<int>(passes_.size()) - 1;
    for (Place place = goal;; place = source_of(place, pass)) {
        tiles.push_back(position_of(place));
        while (is_reached(place, pass - 1)) --pass;
        if (pass == 0) break;
        const Line& line = lines_[static_cast<std::size_t>(place.line)];
        if ((line.uneven >> (place.lane - line.first_lane) & 1U) != 0) {
            surplus += std::max(
                terrain_->uneven_percent(tiles.back()) - even_percent - delay_ * unit_percent, 0);
        }
    }
    if (!is_reversed_) std::reverse(tiles.begin() + first, tiles.end());
    tiles.erase(tiles.begin() + first);  // The start.
    constexpr int surplus_a_step = 2;
    if (surplus <= surplus_a_step * (std::ssize(tiles) - first)) return true;
    tiles.erase(tiles.begin() + first, tiles.end());
    return false;
}

BandSearch::Place BandSearch::place_of(Position p) const {
    return {((by_column_ ? p.x : p.y) - first_line_) * direction_, by_column_ ? p.y : p.x};
}

inline Position BandSearch::position_of(Place place) const {
    const int line = first_line_ + place.line * direction_;
    return {by_column_ ? line : place.lane, by_column_ ? place.lane : line, level_};
}

}  // namespace throng::nav
