// The band is cut into lines across the longer axis, and each line is one word. A step to the next
// line is free if it goes straight on or slants towards the end, since a direct walk is made of
// those. Any other step adds a unit or two of detour. Pass k finds all the tiles that k units
// reach.
#include "distances/detour_sweep.hpp"

#include <array>
#include <utility>

namespace throng::nav {
namespace {

using Bits = std::uint64_t;

constexpr int half_band = BitPlane::window / 2;
constexpr Bits whole_band = (Bits{1} << BitPlane::window) - 1;

/// What a slant away from the end adds to a walk. A step sideways towards the end adds less, and
/// one away from it less than twice this.
constexpr Distance slant_detour = 2 * (diagonal_distance - step_distance);
/// Without diagonal steps the only detour is a step away from the end, and one to make up for it.
constexpr Distance side_detour = 2 * step_distance;

/// Higher bits are towards the end.
struct Line {
    Bits open;
    Bits slant_towards;  ///< Where such a step from the line before may end.
    Bits slant_away;
    Bits reached;         ///< By the last pass.
    Bits reached_before;  ///< By the pass before that.
    unsigned shift;       ///< How far the band has moved since the line before: 0 or 1.
};

/// `from` is where the line of index 0 is centred, with x along the lines and y across them.
void read_band(const BitPlane& open, const BitPlane* slow, Position from, Position way,
               std::span<Line> lines) {
    const int count = std::abs(way.y);
    int first = from.x - half_band;
    int error = count / 2;
    unsigned shift = 0;
    Bits last = 0;
    for (int y = from.y; Line & line : lines) {
        Bits even = BitPlane::ahead(open.line(y, from.z), first) & whole_band;
        if (slow != nullptr) even &= ~BitPlane::ahead(slow->line(y, from.z), first);
        const Bits both = even & std::exchange(last, even) >> shift;
        line = {even, both & even << 1U, both & even >> 1U, 0, 0, shift};
        y += sign(way.y);
        error += way.x;
        shift = unsigned{error >= count};
        error -= static_cast<int>(shift) * count;
        first += static_cast<int>(shift);
    }
}

/// Returns whether the pass reached a new tile.
template <bool HasDiagonals>
bool sweep(std::span<Line> lines) {
    Bits news = 0;
    Bits behind = Bits{1} << half_band;
    Bits behind_before = 0;
    for (Line& line : lines) {
        const Bits before = line.reached;
        behind >>= line.shift;
        Bits reached = 0;
        if constexpr (HasDiagonals) {
            const Bits sideways = (before | before << 1U | line.reached_before >> 1U) & line.open;
            const Bits away = behind_before >> line.shift >> 1U & line.slant_away;
            reached = sideways | away | (behind & line.open) | (behind << 1U & line.slant_towards);
        } else {
            reached = (behind | before | before >> 1U) & line.open;
            // The carry of a sum runs along each stretch of open tiles.
            reached |= ((reached + line.open) ^ line.open) & line.open;
        }
        if (reached == 0) break;
        news |= reached ^ before;
        line.reached_before = behind_before = before;
        line.reached = behind = reached;
    }
    return news != 0;
}

}  // namespace

Distance sweep_for_walk(const Terrain& terrain, Position from, Position to, Distance most_detour) {
    const bool has_diagonals = terrain.rules().diagonals;
    const Distance straight = straight_line(terrain).between(from, to);
    const bool is_by_columns = std::abs(to.x - from.x) > std::abs(to.y - from.y);
    if (is_by_columns) {
        std::swap(from.x, from.y);
        std::swap(to.x, to.y);
    }
    if (to.x < from.x) std::swap(from, to);  // On even ground a walk is as good backwards.
    const int count = std::abs(to.y - from.y);
    if (from.z != to.z || count > longest_sweep) return no_way;

    std::array<Line, longest_sweep + 1> storage;  // NOLINT(*-member-init): `read_band` fills it.
    const auto lines = std::span(storage).first(static_cast<std::size_t>(count) + 1);
    const auto plane = is_by_columns ? &BitMap::columns : &BitMap::rows;
    read_band(terrain.open().*plane,
              terrain.uneven().count != 0 ? &(terrain.uneven().*plane) : nullptr, from, to - from,
              lines);

    // A step away from the end takes two passes, so one pass without news is not the last.
    int idle_passes = 0;
    for (Distance detour = 0; detour <= most_detour && idle_passes < 2;
         detour += has_diagonals ? slant_detour : side_detour) {
        const bool has_news = has_diagonals ? sweep<true>(lines) : sweep<false>(lines);
        if ((lines.back().reached >> half_band & 1U) != 0) return straight + detour;
        idle_passes = has_news ? 0 : idle_passes + 1;
    }
    return no_way;
}

}  // namespace throng::nav
