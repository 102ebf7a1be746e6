// The costs from the start of a sweep to the tiles around its trip.
#pragma once

#include <vector>

#include "search/sweep_ground.hpp"

namespace throng::nav {

/// A bit for each quad that the window holds of one line.
using QuadMask = std::uint64_t;

/// Removes the first run of quads that follow each other, and returns its first and its end. A
/// longer run than `most` is cut.
inline std::pair<int, int> take_run(QuadMask& quads, int most) {
    const int first = std::countr_zero(quads);
    const int end = first + std::countr_zero(~(quads >> first) | QuadMask{1} << most);
    quads &= ~QuadMask{0} << end;
    return {first, end};
}

/// Lines run across the trip's longer axis, and are numbered in its direction. The window holds up
/// to 64 quads of each, around the straight way, so it may lean. The first and the last of them
/// stay unreached. Memory follows the lines that have been opened.
class SweepWindow {
public:
    /// Every cost in the window has this added, to suit `least`.
    static constexpr SweepCost bias = Lanes::lowest;
    static constexpr int start_line = 256;

    struct Line {
        /// The quads that have yet to take the steps from the line after this, and from the one
        /// before.
        std::array<QuadMask, 2> todo{};
        QuadMask swept = 0;  ///< These have ids, and their walls have `wall_bit`.
        /// The lowest that any part of it has been swept with, since it was swept whole.
        SweepCost limit = unreached;
        int first_quad = 0;  ///< On the map.
        int origin = 0;      ///< Add a quad of the map, to get its place in the window's arrays.
    };

    /// A quad's share of the estimate, with the bias. The other share depends on the line alone.
    /// The estimate is the higher of two sums: one for tiles that are further from the aim along
    /// the line than across the lines, and one for the rest.
    struct Estimates {
        Lanes if_further;
        Lanes if_nearer;
    };

    explicit SweepWindow(Memory* memory)
        : ground_(memory), lines_(memory), costs_(memory), ids_(memory), estimates_(memory) {}

    /// Estimates lead to `aim`, and count ground at `percent`. Opens the line of `from` and those
    /// beside it.
    void start(const CostedMap& map, Position from, Position aim, int percent);

    [[nodiscard]] int aim_line() const { return aim_line_; }
    [[nodiscard]] int width() const { return width_; }
    /// The lines from the first to the last are open, and only those may be used.
    [[nodiscard]] int first_open() const { return first_open_; }
    [[nodiscard]] int last_open() const { return last_open_; }
    [[nodiscard]] bool is_open(int line) const { return line >= first_open_ && line <= last_open_; }
    /// Whether the window reaches to a line and to those beside it.
    [[nodiscard]] bool holds(int line) const { return line > 0 && line < aim_line_ + start_line; }
    [[nodiscard]] bool is_on_map(int line) const {
        return line >= first_on_map_ && line <= last_on_map_;
    }
    /// Opens the line before the first, or after the last.
    void open(int line) {
        (line < start_line ? first_open_ : last_open_) = line;
        Line& own = (*this)[line];
        const int first = first_quad(line);
        own = {.first_quad = first, .origin = next_page_ - first};
        next_page_ += width_ + 1;
        if (next_page_ > room_) make_room();
    }
    /// The box around the open lines. It starts on the map.
    [[nodiscard]] Box bounds() const;

    Line& operator[](int line) { return lines_[static_cast<std::size_t>(line)]; }
    const Line& operator[](int line) const { return lines_[static_cast<std::size_t>(line)]; }

    /// The quads that can be swept.
    [[nodiscard]] QuadMask inner() const { return inner_; }
    /// Those around the start, on its line.
    [[nodiscard]] QuadMask around_start() const;
    /// Whether a search that needs these quads would have to leave the window.
    [[nodiscard]] bool is_left_by(QuadMask quads, const Line& line) const {
        return (quads & ~inner_) != 0 &&
               (((quads & 1U) != 0 && line.first_quad >= 0) ||
                ((quads >> (width_ - 1)) != 0 && line.first_quad + width_ <= ground_.quads()));
    }
    /// Reads the ground of those of a run of inner quads that have not been swept.
    void read(int line, int first, int end) {
        Line& own = (*this)[line];
        const QuadMask run = (QuadMask{1} << end) - (QuadMask{1} << first);
        for (QuadMask left = run & ~std::exchange(own.swept, own.swept | run); left != 0;) {
            const auto [from, to] = take_run(left, SweepGround::most_read);
            SweepGround::Id* ids = ids_.data() + (own.origin + own.first_quad);
            ground_.read(map_line(line), own.first_quad + from, {ids + from, ids + to});
        }
    }

    /// From the start, without the bias. `unreached` also for a tile that is not in an open line.
    [[nodiscard]] SweepCost cost_at(Position p) const;
    [[nodiscard]] SweepCost estimate(Position p) const;
    /// Adds the tiles after the start on the way to `end`, which has been reached.
    void trace(Position end, std::pmr::vector<Position>& tiles) const;

private:
    template <bool IsForwards>
    friend class LineSweep;

    [[nodiscard]] int map_line(int line) const {
        return from_line_ + (line - start_line) * direction_;
    }
    [[nodiscard]] int first_quad(int line) const {
        if (last_first_quad_ < 0) return -1;  // The window is as wide as the map.
        const int middle =
            from_lane_ + ((std::clamp(line, start_line, aim_line_) - start_line) * lean_ >> 16);
        return std::clamp((middle >> 2) - width_ / 2, -1, last_first_quad_);
    }
    [[nodiscard]] const SweepCost& cost_in(int origin, int lane) const {
        const int quad = origin + (lane >> 2);
        return costs_[static_cast<std::size_t>(quad)].values[static_cast<std::size_t>(lane & 3)];
    }
    void make_room();
    /// Makes every cost `unreached` again.
    void clear();
    void fill_estimates();

    SweepGround ground_;
    bool by_column_ = false;
    int from_line_ = 0;  ///< On the map.
    int from_lane_ = 0;
    int aim_lane_ = 0;
    int direction_ = 1;
    int lean_ = 0;  ///< Lanes for each line, times 2^16.
    int aim_line_ = 0;
    int width_ = 0;  ///< In quads.
    int last_first_quad_ = 0;
    QuadMask inner_ = 0;
    int first_open_ = 0;
    int last_open_ = -1;
    SweepCost long_side_ = 0;   ///< The estimate for a tile along the longer side of a gap.
    SweepCost short_side_ = 0;  ///< And along the shorter.
    int first_estimated_ = 0;   ///< The quad of the map that `estimates_` begin with.
    int first_on_map_ = 0;
    int last_on_map_ = 0;
    int next_page_ = 0;
    int room_ = 0;  ///< For pages.
    std::pmr::vector<Line> lines_;
    std::pmr::vector<Lanes> costs_;  ///< Pages have an unreached quad between them.
    std::pmr::vector<SweepGround::Id> ids_;
    std::pmr::vector<Estimates> estimates_;
};

}  // namespace throng::nav
