#include "search/path_search.hpp"

#include <algorithm>

#include "search/direct_path.hpp"

namespace throng::nav {
namespace {

// Near a goal, an exact search is as quick as a coarse path through the entrances, unless it has to
// go round.
constexpr Cost near_distance = 64 * straight_step;
constexpr std::int64_t near_expansions = 300;

constexpr Cost leg_length = 32 * straight_step;
constexpr std::size_t leg_overlap = 8;

/// For each chunk on the way. From here on, sweeps beat jumps.
constexpr int least_clutter = 14;

}  // namespace

PathSearch::PathSearch(const GridState& grid, Memory* memory)
    : grid_(grid),
      band_search_(memory),
      sweep_search_(memory),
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
    revision_ = seen_revision_ = current_revision();
    stage_ = Stage::done;
    is_loaded_ = has_met_overlay_ = false;
    owed_ = paid_ = 0;
    pass_status_ = SearchStatus::unfinished;
    tiles_.assign(1, from);
    reaches_ = terrain.is_open(from);
    if (!reaches_ || is_met(*layer_, query_, from)) return;

    reaches_ = ends_.find(*layer_, query_);
    if (!reaches_ && query_.closest) ends_.find_closest(*layer_, query_);
    if (ends_.tiles().empty()) return;

    const auto gap_to = [&](Position end) { return terrain.metric().between(from, end); };
    nearest_ = std::ranges::min(ends_.tiles(), {}, gap_to);
    const Cost gap = gap_to(nearest_);
    is_far_ = query_.fast && gap > near_distance;
    if (may_help(is_far_ ? terrain.portals() : terrain.short_cuts(), gap)) return begin_jumps();
    if (go_directly(nearest_)) return;
    if (!is_cluttered(nearest_) || !(begin_band() || begin_sweep())) begin_jumps();
}

bool PathSearch::begin_band() {
    const Terrain& terrain = layer_->terrain();
    stage_ = Stage::band;
    return is_far_ && costed_map().overlay() == nullptr && !may_take_road(query_.from, nearest_) &&
           band_search_.begin(terrain, query_.from, ends_.tiles());
}

bool PathSearch::begin_sweep() {
    stage_ = Stage::sweep;
    // On a long trip the entrances are as quick and surer, but for roads and overlays.
    const bool has_better =
        is_far_ && costed_map().overlay() == nullptr && !may_take_road(query_.from, nearest_);
    return !has_better && sweep_search_.begin(costed_map(), query_.from, ends_.tiles(), is_far_);
}

bool PathSearch::may_take_road(Position from, Position to) const {
    const Terrain& terrain = layer_->terrain();
    if (!terrain.has_roads()) return false;
    const Cost gap = terrain.metric().between(from, to);
    return RoadHeuristic(terrain, {from, from}, gap / 2).even_within() < gap;
}

bool PathSearch::go_directly(Position to) {
    const Terrain& terrain = layer_->terrain();
    if (may_take_road(tiles_.back(), to)) return false;
    const std::size_t first = tiles_.size();
    if (!find_direct_path(terrain, to, tiles_)) return false;
    if (!costs_extra(first)) return true;
    tiles_.resize(first);
    return false;
}

bool PathSearch::costs_extra(std::size_t first) const {
    const auto has_extra = [&](Position p) { return costed_map().extra(p) != 0; };
    return query_.costs != nullptr &&
           std::ranges::any_of(std::span(tiles_).subspan(first), has_extra);
}

bool PathSearch::is_cluttered(Position to) const {
    if (costed_map().overlay() != nullptr) return true;
    const Position from = query_.from;
    const Position way = to - from;
    const int gaps = std::min(std::max(std::abs(way.x), std::abs(way.y)) / chunk_side + 1, 16);
    int clutter = 0;
    for (int i = 0; i <= gaps; ++i) {
        const Position p = from + Position{way.x * i / gaps, way.y * i / gaps};
        clutter += layer_->entrances()[layer_->regions().layout().chunk_of(p)].clutter;
    }
    return clutter >= least_clutter * (gaps + 1);
}

void PathSearch::begin_jumps() {
    if (!query_.fast) return begin_last_leg(false);
    // Another level may be near only as the crow flies.
    if ((is_far_ || nearest_.z != query_.from.z) &&
        (begin_coarse_path() > near_distance || is_far_))
        return;
    begin_last_leg(false);
    stage_ = Stage::near;
    near_budget_ = near_expansions;
}

void PathSearch::search_with_overlay() {
    has_met_overlay_ = true;
    tiles_.resize(1);
    begin_last_leg(query_.fast && layer_->terrain().portals().empty());
}

/// Whether jumps can look out for the goal itself.
bool PathSearch::is_one_jump_goal() const {
    return reaches_ && targets_of(query_).size() == 1 && query_.range == 0 && !query_.away &&
           (!query_.beside ||
            layer_->stands(true).size() == layer_->terrain().rules().sides().size());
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
        jump_search_.begin(map_for_jumps(), tiles_.back(), goal, greedy);
    } else {
        jump_search_.begin_backwards(map_for_jumps(), tiles_.back(), ends_.tiles(), greedy);
    }
}

Cost PathSearch::begin_coarse_path() {
    stage_ = Stage::coarse_path;
    passed_ = 0;
    return entrance_search_.begin(*layer_, query_.from, ends_.tiles());
}

std::int64_t PathSearch::resume(std::int64_t expansions) {
    const auto restart = [&] {
        ++restarts_;
        start();
    };
    if (stage_ != Stage::done &&
        std::exchange(seen_revision_, current_revision()) != current_revision() &&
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
        if (status == SearchStatus::found && !is_making_passes() && !has_met_overlay_ &&
            costs_extra(1)) {
            search_with_overlay();
            continue;
        }
        const bool is_edited = revision_ != current_revision();
        if (status == SearchStatus::found && (!is_edited || has_survived_edits())) {
            stage_ = Stage::done;
        } else if (is_edited || is_loaded_) {
            restart();
        } else {
            detail::misuse("the grid was edited during a search");
        }
    }
    expansions_ += spent;
    return spent;
}

SearchStatus PathSearch::advance(std::int64_t& left) {
    if (is_making_passes()) return make_passes(left);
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

SearchStatus PathSearch::make_passes(std::int64_t& left) {
    if (revision_ != current_revision()) {  // Neither search can go on after an edit.
        begin_jumps();
        return SearchStatus::unfinished;
    }
    while (pass_status_ == SearchStatus::unfinished && owed_ < left) {
        pass_status_ = stage_ == Stage::band ? band_search_.advance(owed_, tiles_)
                                             : sweep_search_.advance(owed_, tiles_);
    }
    const std::int64_t paid = std::min(owed_, left);
    owed_ -= paid;
    paid_ += paid;
    left -= paid;
    if (owed_ > 0) return SearchStatus::unfinished;
    if (pass_status_ != SearchStatus::exhausted) return pass_status_;
    pass_status_ = SearchStatus::unfinished;
    if (stage_ == Stage::sweep || !begin_sweep()) begin_jumps();
    return SearchStatus::unfinished;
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
    if (revision_ != current_revision() && !adapt_to_edits()) {
        ++restarts_;
        return start();
    }
    if (is_last) return begin_last_leg(true);
    if (stage_ != Stage::leg) return;
    const std::size_t first = tiles_.size();
    if (go_directly(leg_end_)) return end_leg(first);
    jump_search_.begin(map_for_jumps(), tiles_.back(), {leg_end_, false, terrain.metric()}, true);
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
    if (is_making_passes()) tiles_.resize(1);
    if (!layer_->terrain().is_open(tiles_.back())) return false;
    areas.list_reachable(areas.area_at(tiles_.back()), areas_);
    const auto is_shut = [&](Position p) {
        return !std::ranges::binary_search(areas_, areas.area_at(p));
    };
    if (stage_ == Stage::leg && is_shut(leg_end_)) stage_ = Stage::next_leg;
    std::erase_if(ends_.tiles(), is_shut);
    return !ends_.tiles().empty();
}

bool PathSearch::has_survived_edits() {
    const Terrain& terrain = layer_->terrain();
    const auto is_blocked = [&](Position a, Position b) { return terrain.step(a, b).cost == 0; };
    if (!terrain.is_open(query_.from) ||
        std::ranges::adjacent_find(tiles_, is_blocked) != tiles_.end()) {
        return false;
    }
    return reaches_ ? is_met(*layer_, query_, tiles_.back()) : !ends_.find(*layer_, query_);
}

Path PathSearch::path() const {
    if (!is_done()) {
        return {.gave_up = true, .tiles = std::span(tiles_).first(1), .expansions = expansions_};
    }
    Path path = path_along(*layer_, query_, tiles_);
    path.reached = reaches_;
    path.expansions = expansions_;
    return path;
}

}  // namespace throng::nav
