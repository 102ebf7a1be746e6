#include "search/sweep_search.hpp"

#include "search/line_sweep.hpp"
#include "search/road_heuristic.hpp"

namespace throng::nav {
namespace {

/// So that totals fit.
constexpr int longest_trip = 700;
constexpr SweepCost longest_way = 1000 * sweep_step;
/// They take about as long as a jump search takes for one node.
constexpr int quads_in_an_expansion = 8;

/// In sweeps of the whole window.
constexpr std::int64_t most_sweeps = 6;
/// How far a fast search backs up from a dead end at first, in lines.
constexpr int first_retreat = 8;

/// A wider beam costs more at first, and spares sweeps later.
SweepCost beam_for(int length, bool is_fast) {
    return is_fast ? (400 + 8 * length) * sweep_straight_unit
                   : (350 + 4 * length) * sweep_straight_unit;
}

}  // namespace

bool SweepSearch::begin(const CostedMap& map, Position from, std::span<const Position> ends,
                        bool is_fast) {
    const Terrain& terrain = map.terrain();
    const auto [low, high] = bounds_of(ends);
    const Position aim{(low.x + high.x) / 2, (low.y + high.y) / 2, from.z};
    const int length = std::max(std::abs(aim.x - from.x), std::abs(aim.y - from.y));
    const int spread = std::max(high.x - low.x, high.y - low.y);
    if (terrain.rules().is_hex || terrain.rules().has_slopes() || low.z != from.z ||
        high.z != from.z || length > longest_trip || spread > std::max(length, 2)) {
        return false;
    }
    terrain_ = &terrain;
    ends_ = ends;
    from_ = from;
    is_fast_ = is_fast;

    const Cost trip = terrain.metric().between(from, aim);
    const Cost even_within = RoadHeuristic(terrain, {low, high}, trip).even_within();
    const bool is_near_roads = even_within < 2 * trip;
    percent_ = is_near_roads ? terrain.tiles().discounts().cheapest() : even_percent;
    const auto even_steps = static_cast<SweepCost>(
        std::min<Cost>(even_within / straight_step, longest_way / sweep_step));
    highest_limit_ = is_near_roads ? longest_way : even_steps * sweep_step;

    window_.start(map, from, aim, percent_);
    reach_ = 0;
    for (const Position end : ends) reach_ = std::max(reach_, window_.estimate(end));
    beam_ = beam_for(length, is_fast);
    limit_ = window_.estimate(from) + beam_;
    if (limit_ > highest_limit_) return false;
    widenings_ = stuck_at_ = 0;
    best_ = unreached;
    work_ = 0;
    most_work_ = most_sweeps * (length + 64) * (1 + window_.width() / quads_in_an_expansion);

    constexpr int start = SweepWindow::start_line;
    window_[start].todo[1] = window_.around_start();
    has_work_ = {false, true};
    last_of_beam_ = window_.aim_line();
    newest_ = start;
    pass_on<false>(window_.around_start(), start);
    pass_on<true>(window_.around_start(), start);
    return true;
}

SearchStatus SweepSearch::advance(std::int64_t& expansions, std::pmr::vector<Position>& tiles) {
    const std::int64_t before = work_++;
    const bool fits = has_work_[1] ? sweep_lines<true>() : sweep_lines<false>();
    expansions += work_ - before;
    const SearchStatus status = fits && work_ <= most_work_ ? end_pass() : SearchStatus::exhausted;
    if (status == SearchStatus::found) window_.trace(best_end_, tiles);
    return status;
}

template <bool IsForwards>
bool SweepSearch::sweep_lines() {
    for (int line = IsForwards ? window_.first_open() : window_.last_open(); window_.is_open(line);
         line += IsForwards ? 1 : -1) {
        SweepWindow::Line& own = window_[line];
        const QuadMask quads = std::exchange(own.todo[IsForwards], 0);
        if (quads == 0) continue;
        own.limit = std::min(own.limit, limit_);
        const auto outcome = LineSweep<IsForwards>::run(window_, line, quads, limit_);
        work_ += 1 + outcome.quads / quads_in_an_expansion;
        if (!window_.holds(line) || window_.is_left_by(quads | outcome.changed | outcome.echo, own))
            return false;
        if (outcome.echo != 0) pass_on<!IsForwards>(outcome.echo, line);
        if (outcome.changed != 0) pass_on<IsForwards>(outcome.changed, line);
        if (IsForwards && line > newest_ && line <= last_of_beam_ &&
            outcome.least_total < highest_limit_ - beam_) {
            newest_ = line;
            limit_ = std::max(limit_, outcome.least_total + beam_);
            if (outcome.changed == 0) {  // The whole beam has met dear ground. It tries again.
                own.todo[IsForwards] = quads;
                --line;
            }
        }
    }
    has_work_[IsForwards] = false;
    return true;
}

template <bool IsForwards>
inline void SweepSearch::pass_on(QuadMask quads, int line) {
    const int next = IsForwards ? line + 1 : line - 1;
    if (line == (IsForwards ? window_.last_open() : window_.first_open())) window_.open(next);
    if (!window_.is_on_map(next)) return;
    const int shift = window_[line].first_quad - window_[next].first_quad;
    if (shift != 0) quads = shift > 0 ? quads << 1U : quads >> 1U;
    window_[next].todo[IsForwards] |= quads;
    has_work_[IsForwards] = true;
}

SearchStatus SweepSearch::end_pass() {
    const bool had_arrived = best_ != unreached;
    find_best_end();
    const auto is_idle = [&] { return !has_work_[0] && !has_work_[1]; };
    if (best_ == unreached)
        return !is_idle() || widen() ? SearchStatus::unfinished : SearchStatus::exhausted;

    limit_ = best_ + reach_ - 1;
    last_of_beam_ = 0;
    if (is_fast_) {  // It looks only for a way that is shorter by a fifth.
        limit_ -= limit_ / 5;
        if (limit_ <= straight_way()) return SearchStatus::found;
    }
    if (limit_ > highest_limit_) return SearchStatus::exhausted;
    if (!had_arrived) release_lines(0);
    if (!is_idle()) return SearchStatus::unfinished;
    return !is_fast_ && may_exit_help() ? SearchStatus::exhausted : SearchStatus::found;
}

SweepCost SweepSearch::straight_way() const {
    return window_.estimate(from_) / percent_ * even_percent;
}

bool SweepSearch::widen() {
    // Long detours take many sweeps. Jumps are quicker there, and the entrances much quicker.
    const SweepCost straight = straight_way();
    const SweepCost most_detour = is_fast_ ? straight / 2 : 2 * straight + 64 * sweep_step;
    if (limit_ == highest_limit_ || limit_ - straight > most_detour) return false;
    if (std::exchange(stuck_at_, newest_) + first_retreat < newest_) widenings_ = 0;
    const int growth = std::min(widenings_++, 16);
    limit_ = std::min(limit_ + beam_ * (4 + growth) / 2, highest_limit_);
    release_lines(is_fast_ ? newest_ - (first_retreat << growth) : 0);
    return true;
}

void SweepSearch::release_lines(int first) {
    bool was_held = false;
    for (int line = std::max(first, window_.first_open()); line <= window_.last_open(); ++line) {
        SweepWindow::Line& own = window_[line];
        // The sweep of the next line finds the steps back to this one.
        const bool is_held = own.limit < limit_;
        const bool is_needed = std::exchange(was_held, is_held) || is_held;
        if (!is_needed || own.swept == 0) continue;
        own.limit = unreached;
        if (line == window_.first_open()) continue;  // None of its tiles has been reached.
        own.todo[1] |= own.swept;
        has_work_[1] = true;
    }
}

void SweepSearch::find_best_end() {
    for (const Position end : ends_) {
        const SweepCost cost = window_.cost_at(end);
        if (cost >= best_) continue;
        best_ = cost;
        best_end_ = end;
    }
}

bool SweepSearch::may_exit_help() const {
    const Terrain& terrain = *terrain_;
    if (terrain.size().levels == 1 && terrain.links().empty()) return false;
    const auto in_sweep_units = [&](Cost plain) {
        return static_cast<std::int64_t>(plain / straight_step) * percent_ * sweep_straight_unit;
    };
    // A short cut may also help from a tile that the estimates have ruled out.
    const auto is_near = [&](const LinkEnd& end) {
        return end.leaves && in_sweep_units(terrain.metric().between(from_, end.here)) < best_;
    };
    if (std::ranges::any_of(terrain.short_cuts(), is_near)) return true;

    bool may_help = false;
    const auto consider = [&](Position p, std::int64_t detour) {
        const SweepCost cost = window_.cost_at(p);
        may_help = may_help || (cost != unreached && cost + window_.estimate(p) + detour <= limit_);
    };
    Box box = window_.bounds();
    box.max = {std::min(box.max.x, terrain.size().width - 1),
               std::min(box.max.y, terrain.size().height - 1), box.max.z};
    terrain.links().for_each_in(box, [&](const LinkEnd& end) {
        if (end.leaves) consider(end.here, 0);
    });
    if (terrain.size().levels == 1) return may_help;
    const std::int64_t there_and_back = in_sweep_units(2 * terrain.metric().level);
    for (int y = corner_of(box.min).y; y <= box.max.y; y += chunk_side) {
        for (int x = corner_of(box.min).x; x <= box.max.x; x += chunk_side) {
            const Position corner{x, y, from_.z};
            terrain.ladders(corner).for_each(
                [&](Position offset) { consider(corner + offset, there_and_back); });
        }
    }
    return may_help;
}

}  // namespace throng::nav
