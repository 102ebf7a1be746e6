// The inner loops of a sweep: every step into some quads of one line.
#pragma once

#include "search/sweep_window.hpp"

namespace throng::nav {

/// Steps come from the source, which is the line before it in the pass. A total is a tile's cost
/// and its estimate. Steps that would give one above the limit are left out.
template <bool IsForwards>
class LineSweep {
public:
    struct Outcome {
        QuadMask changed = 0;  ///< The quads with a tile within one lane of a cost that has fallen.
        /// Likewise, of a tile from which a step back to the source may lower a cost. Going
        /// forwards it looks at every tile, since the limit may have risen. Going backwards, only
        /// at those whose cost falls.
        QuadMask echo = 0;
        SweepCost least_total = unreached;  ///< Of all the tiles that it looked at.
        int quads = 0;                      ///< How many it has swept.
    };

    /// Takes the steps from the source into some quads, and then those along the line, however far.
    static Outcome run(SweepWindow& window, int line, QuadMask quads, SweepCost limit) {
        Outcome outcome;
        Vector least_total = Vector::all(unreached + total_bias);
        for (quads &= window.inner(); quads != 0;) {
            const auto [first, end] = take_run(quads, longest_run);
            window.read(line, first, end);
            LineSweep sweep(window, line, first, end - first);
            Run upwards;  // NOLINT(*-member-init): clearing it would cost as much as a short run.
            sweep.go_up(upwards);
            const auto [changed, echo] = sweep.go_down(upwards, limit, least_total);
            const QuadMask more = around(changed) << (first - 1);
            outcome.changed |= more;
            if (!is_zero(echo)) outcome.echo |= around(echo) << (first - 1);
            outcome.quads += end - first;
            quads |= more & window.inner() & (QuadMask{1} << (first - 1) | QuadMask{1} << end);
        }
        outcome.least_total = least_lane(least_total) - total_bias;
        return outcome;
    }

private:
    static constexpr SweepCost total_bias = 2 * SweepWindow::bias;
    /// A lane has a bit for each quad of a run.
    static constexpr int longest_run = 31;

    using Run = std::array<Lanes, longest_run>;

    LineSweep(SweepWindow& window, int line, int first, int count)
        : window_(window),
          count_(count),
          lines_left_(window.aim_line_ - line),
          table_(window.ground_.costs()) {
        const int quad = window[line].first_quad + first;
        costs_ = window.costs_.data() + (window[line].origin + quad);
        ids_ = window.ids_.data() + (window[line].origin + quad);
        source_ = window.costs_.data() + (window[IsForwards ? line - 1 : line + 1].origin + quad);
        estimates_ = window.estimates_.data() + (quad - window.first_estimated_);
    }

    /// Takes the steps from the source, and those up the line. Within a quad, two shifts carry a
    /// cost over all four lanes.
    void go_up(Run& upwards) const {
        Vector carry = pick<3, 3, 3, 3>(Vector::of(costs_[-1]));
        Vector over = Vector::of(source_[0]);
        Vector seam = pick<3, 3, 0, 0>(Vector::of(source_[-1]), over);
        for (std::ptrdiff_t quad = 0; quad < count_; ++quad) {
            const QuadCosts& enter = table_[ids_[quad]];
            const Vector next = Vector::of(source_[quad + 1]);
            const Vector lower = pick<0, 2, 1, 2>(seam, over) + Vector::of(enter.from_lower);
            seam = pick<3, 3, 0, 0>(over, next);
            const Vector higher = pick<1, 2, 0, 2>(over, seam) + Vector::of(enter.from_higher);
            // A diagonal step also needs the source's tile in this lane open.
            const Vector diagonal = least(lower, higher) | (over & Vector::all(wall_bit));
            Vector cost =
                least(diagonal, least(over + Vector::of(enter.straight), Vector::of(costs_[quad])));
            cost = least(cost, pick<0, 0, 1, 2>(cost) + Vector::of(enter.straight));
            cost = least(cost, pick<0, 1, 0, 1>(cost) + Vector::of(enter.two_up));
            cost = least(cost, carry + Vector::of(enter.all_up));
            cost.store(upwards[static_cast<std::size_t>(quad)]);
            carry = pick<3, 3, 3, 3>(cost);
            over = next;
        }
    }

    /// Takes the steps down the line, and stores the costs. Returns `changed` and `echo`, with a
    /// bit for each quad in each lane.
    std::pair<Vector, Vector> go_down(const Run& upwards, SweepCost limit, Vector& least_total) {
        const Vector if_further = Vector::all(std::abs(lines_left_) * window_.short_side_);
        const Vector if_nearer = Vector::all(std::abs(lines_left_) * window_.long_side_);
        const Vector past_limit = Vector::all(limit + total_bias + 1);
        // A step away from the aim's line raises each of a total's two sums by at least twice its
        // unit for a line.
        const bool is_step_away = IsForwards && lines_left_ >= 0;
        const Vector past_echo_limit =
            past_limit - Vector::all(is_step_away ? 2 * window_.short_side_ : 0);
        const Vector more_if_nearer =
            Vector::all(is_step_away ? 2 * (window_.long_side_ - window_.short_side_) : 0);
        Vector carry = pick<0, 0, 0, 0>(Vector::of(costs_[count_]));
        Vector changed = Vector::all(0);
        Vector echo = Vector::all(0);
        for (std::ptrdiff_t quad = count_ - 1; quad >= 0; --quad) {
            const QuadCosts& enter = table_[ids_[quad]];
            Vector cost = Vector::of(upwards[static_cast<std::size_t>(quad)]);
            cost = least(cost, pick<1, 2, 3, 3>(cost) + Vector::of(enter.straight));
            cost = least(cost, pick<2, 3, 2, 3>(cost) + Vector::of(enter.two_down));
            cost = least(cost, carry + Vector::of(enter.all_down));
            carry = pick<0, 0, 0, 0>(cost);

            const SweepWindow::Estimates& left = estimates_[quad];
            const Vector further = Vector::of(left.if_further) + if_further;
            const Vector nearer = Vector::of(left.if_nearer) + if_nearer;
            const Vector total = cost + most(further, nearer);
            least_total = least(least_total, total);
            const Vector old = Vector::of(costs_[quad]);
            const Vector improves = (cost < old) & (total < past_limit);
            (choose(improves, cost, old) | Vector::of(enter.wall)).store(costs_[quad]);
            changed = changed + changed - improves;
            // No step back helps, straight or diagonal, unless the tile straight back is open and
            // dearer.
            const Vector over = Vector::of(source_[quad]);
            const Vector may_help =
                (cost < over) & (over < Vector::all(wall_bit)) &
                (cost + most(further, nearer + more_if_nearer) < past_echo_limit);
            echo = echo + echo - (IsForwards ? may_help : may_help & improves);
        }
        return {changed, echo};
    }

    /// Given a bit for each quad in each lane, returns the quads within one lane of those. Bit 0 of
    /// the result is the quad before the first.
    static QuadMask around(Vector bits) {
        Lanes lanes{};
        bits.store(lanes);
        const auto lane = [&](int i) { return QuadMask{static_cast<std::uint32_t>(lanes[i])}; };
        return lane(0) | (lane(0) | lane(1) | lane(2) | lane(3)) << 1U | lane(3) << 2U;
    }

    const SweepWindow& window_;
    std::ptrdiff_t count_;
    int lines_left_;  ///< To the aim's.
    const QuadCosts* table_;
    // These begin with the run's first quad.
    Lanes* costs_;
    const SweepGround::Id* ids_;
    const Lanes* source_;
    const SweepWindow::Estimates* estimates_;
};

}  // namespace throng::nav
