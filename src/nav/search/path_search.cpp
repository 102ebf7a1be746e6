#include "search/path_search.hpp"

#include <algorithm>

#include "search/closest_tiles.hpp"
#include "search/direct_path.hpp"

namespace throng::nav {
namespace {

// Near a goal, an exact search is as quick as a coarse path through the entrances, unless it has to
// go round.
constexpr Cost near_distance = 64 * straight_step;
constexpr std::int64_t near_expansions = 300;

constexpr Cost leg_length = 32 * straight_step;
constexpr std::size_t leg_overlap = 8;

constexpr int most_restarts = 4;

}  // namespace

PathSearch::PathSearch(const GridState& grid, Memory* memory)
    : grid_(grid),
      jump_search_(grid.tiles.size(), memory),
      entrance_search_(memory),
      areas_(memory),
      ends_(memory),
      coarse_path_(memory),
      leg_(memory),
      tiles_(memory) {}

void PathSearch::begin(const PathQuery& query) {
    query_ = query;
    layer_ = &grid_.layer(query.mover);
    expansions_ = 0;
    restarts_ = 0;
    start();
}

void PathSearch::start() {
    const Terrain& terrain = layer_->terrain();
    const Position from = query_.from;
    const std::span<const Position> targets = targets_of(query_);
    revision_ = seen_revision_ = grid_.revision;
    stage_ = Stage::done;
    tiles_.assign(1, from);
    reaches_ = terrain.is_open(from);
    const auto is_met = [&](Position target) { return meets(*layer_, query_, target, from); };
    if (!reaches_ || std::ranges::any_of(targets, is_met)) return;

    find_ends(*layer_, query_, areas_, ends_);
    reaches_ = !ends_.empty();
    if (!reaches_ && query_.closest) find_closest_tiles(*layer_, areas_, targets, ends_);
    if (ends_.empty()) return;

    const auto gap = [&](Position end) { return terrain.metric().between(from, end); };
    const Position nearest = std::ranges::min(ends_, {}, gap);
    const bool is_far = query_.fast && gap(nearest) > near_distance;
    if (!may_help(is_far ? terrain.portals() : terrain.short_cuts(), gap(nearest)) &&
        find_direct_path(terrain, nearest, tiles_)) {
        return;
    }
    // Another level may be near only as the crow flies.
    if ((is_far || (query_.fast && nearest.z != from.z)) &&
        (begin_coarse_path() > near_distance || is_far)) {
        return;
    }
    begin_last_leg(false);
    if (!query_.fast) return;
    stage_ = Stage::near;
    near_budget_ = near_expansions;
}

/// Whether jumps can look out for the goal itself.
bool PathSearch::is_one_jump_goal() const {
    return reaches_ && targets_of(query_).size() == 1 && query_.range == 0 &&
           (!query_.beside || layer_->stands(true).size() == detail::sides.size());
}

bool PathSearch::may_help(std::span<const LinkEnd> links, Cost gap) const {
    return std::ranges::any_of(links, [&](const LinkEnd& end) {
        const Cost to_link = layer_->terrain().metric().between(query_.from, end.here);
        return end.leaves && to_link + end.cost * straight_step < gap;
    });
}

void PathSearch::begin_last_leg(bool greedy) {
    const Terrain& terrain = layer_->terrain();
    stage_ = Stage::last_leg;
    if (is_one_jump_goal()) {
        const Goal goal{targets_of(query_)[0], query_.beside, terrain.metric()};
        jump_search_.begin(terrain, tiles_.back(), goal, greedy);
    } else {
        jump_search_.begin_backwards(terrain, tiles_.back(), ends_, greedy);
    }
}

Cost PathSearch::begin_coarse_path() {
    stage_ = Stage::coarse_path;
    passed_ = 0;
    return entrance_search_.begin(*layer_, query_.from, ends_);
}

std::int64_t PathSearch::resume(std::int64_t expansions) {
    const auto restart = [&] {
        ++restarts_;
        start();
    };
    if (stage_ != Stage::done && std::exchange(seen_revision_, grid_.revision) != grid_.revision &&
        !adapt_to_edits()) {
        restart();
    }
    std::int64_t spent = 0;
    while (stage_ != Stage::done && (spent < expansions || restarts_ >= most_restarts)) {
        const std::int64_t granted = std::max<std::int64_t>(expansions - spent, 1);
        std::int64_t left = granted;
        const SearchStatus status = advance(left);
        spent += granted - left;
        if (status == SearchStatus::unfinished) continue;
        const bool is_edited = revision_ != grid_.revision;
        if (status == SearchStatus::found && (!is_edited || has_survived_edits())) {
            stage_ = Stage::done;
        } else if (is_edited) {
            restart();
        } else {
            detail::misuse("the grid was edited during a search");
        }
    }
    expansions_ += spent;
    return spent;
}

SearchStatus PathSearch::advance(std::int64_t& left) {
    if (stage_ == Stage::next_leg) {
        --left;
        begin_leg();
        return SearchStatus::unfinished;
    }
    if (stage_ == Stage::coarse_path) {
        const SearchStatus status = entrance_search_.resume(left, coarse_path_);
        if (status != SearchStatus::found) return status;
        stage_ = Stage::next_leg;
        return SearchStatus::unfinished;
    }
    if (stage_ != Stage::near) return follow_leg(left);

    const std::int64_t granted = std::min(left, near_budget_);
    std::int64_t unused = granted;
    const SearchStatus status = follow_leg(unused);
    left -= granted - unused;
    near_budget_ -= granted - unused;
    if (status == SearchStatus::unfinished && near_budget_ == 0) begin_coarse_path();
    return status;
}

bool PathSearch::is_fixed(const EntranceStep& entrance) const {
    const Terrain& terrain = layer_->terrain();
    return terrain.is_rough(entrance.to) &&
           (entrance.to - entrance.from != step_towards(entrance.from, entrance.to) ||
            cost_of(terrain.step(entrance.from, entrance.to)) > leg_length);
}

void PathSearch::begin_leg() {
    const Terrain& terrain = layer_->terrain();
    leg_end_ = passed_ > 0 ? coarse_path_[passed_ - 1].to : query_.from;
    is_leg_fixed_ = false;
    for (Cost length = 0; length < leg_length && !is_leg_fixed_ && passed_ < coarse_path_.size();) {
        const EntranceStep& entrance = coarse_path_[passed_++];
        length += terrain.metric().between(leg_end_, entrance.to) + straight_step;
        is_leg_fixed_ = is_fixed(entrance);
        leg_end_ = is_leg_fixed_ ? entrance.from : entrance.to;
    }
    const bool is_last = passed_ == coarse_path_.size() && !is_leg_fixed_;
    stage_ = is_last ? Stage::last_leg : Stage::leg;
    if (revision_ != grid_.revision && !adapt_to_edits()) {
        ++restarts_;
        return start();
    }
    if (is_last) return begin_last_leg(true);
    if (stage_ != Stage::leg) return;
    const std::size_t first = tiles_.size();
    if (find_direct_path(terrain, leg_end_, tiles_)) return end_leg(first);
    jump_search_.begin(terrain, tiles_.back(), {leg_end_, false, terrain.metric()}, true);
}

SearchStatus PathSearch::follow_leg(std::int64_t& left) {
    const SearchStatus status = jump_search_.resume(left, leg_);
    if (status != SearchStatus::found) return status;
    const std::size_t start = tiles_.size();
    tiles_.insert(tiles_.end(), leg_.begin() + 1, leg_.end());
    if (stage_ != Stage::leg) return SearchStatus::found;
    end_leg(start);
    return SearchStatus::unfinished;
}

void PathSearch::end_leg(std::size_t start) {
    if (is_leg_fixed_) {
        tiles_.push_back(coarse_path_[passed_ - 1].to);
    } else {
        tiles_.resize(std::max(start + leg_overlap, tiles_.size()) - leg_overlap);
    }
    stage_ = Stage::next_leg;
}

/// A search for what cannot be reached would flood the map.
bool PathSearch::adapt_to_edits() {
    const AreaMap& areas = layer_->areas();
    if (!layer_->terrain().is_open(tiles_.back())) return false;
    areas.list_reachable(areas.area_at(tiles_.back()), areas_);
    const auto is_shut = [&](Position p) {
        return !std::ranges::binary_search(areas_, areas.area_at(p));
    };
    if (stage_ == Stage::leg && is_shut(leg_end_)) stage_ = Stage::next_leg;
    std::erase_if(ends_, is_shut);
    return !ends_.empty();
}

bool PathSearch::has_survived_edits() {
    const Terrain& terrain = layer_->terrain();
    const auto is_blocked = [&](Position a, Position b) { return terrain.step(a, b).cost == 0; };
    if (!terrain.is_open(query_.from) ||
        std::ranges::adjacent_find(tiles_, is_blocked) != tiles_.end()) {
        return false;
    }
    if (reaches_) return true;
    find_ends(*layer_, query_, areas_, ends_);
    return ends_.empty();
}

Path PathSearch::path() const {
    if (!is_done()) {
        return {.gave_up = true, .tiles = std::span(tiles_).first(1), .expansions = expansions_};
    }
    Path path{.reached = reaches_, .tiles = tiles_, .expansions = expansions_};
    const Terrain& terrain = layer_->terrain();
    for (std::size_t i = 1; i < tiles_.size(); ++i) {
        const Step step = terrain.is_rough(tiles_[i])
                              ? terrain.step(tiles_[i - 1], tiles_[i])
                              : Step{1, is_diagonal(tiles_[i] - tiles_[i - 1])};
        (step.diagonal ? path.diagonal_cost : path.straight_cost) += step.cost;
    }
    if (query_.any_of.size() > 1) {
        const Position end = tiles_.back();
        const auto nearest = std::ranges::min_element(query_.any_of, {}, [&](Position target) {
            return std::pair(!meets(*layer_, query_, target, end), distance_squared(target, end));
        });
        path.target = static_cast<std::size_t>(nearest - query_.any_of.begin());
    }
    return path;
}

}  // namespace throng::nav
