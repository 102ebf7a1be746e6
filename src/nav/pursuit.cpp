#include "throng/nav/pursuit.hpp"

#include <algorithm>

#include "map/saved_size.hpp"
#include "search/goal_tiles.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::nav {
namespace {

constexpr std::uint32_t pursuit_format = 1;

bool can_reach(const MoverLayer& layer, const PathQuery& query, GoalTiles& ends) {
    // A target's own tile is in range and in sight, which spares working out all that are.
    const AreaMap& areas = layer.areas();
    return (query.range != 0 && !query.away &&
            areas.area_at(query.to) == areas.area_at(query.from)) ||
           ends.find(layer, query);
}

}  // namespace

Pursuit::Pursuit(const Grid& grid, const PursuitOptions& options)
    : grid_(&state_of(grid)),
      query_{.beside = options.beside,
             .closest = true,
             .fast = options.fast,
             .range = options.range,
             .mover = options.mover,
             .sight = options.sight,
             .away = options.away,
             .costs = options.costs},
      tiles_(detail::or_default(options.memory)),
      costs_(detail::or_default(options.memory)) {}

PursuitOptions Pursuit::options() const {
    return {
        query_.beside, query_.range, query_.fast, query_.mover, tiles_.get_allocator().resource(),
        query_.sight,  query_.away,  query_.costs};
}

std::uint64_t Pursuit::current_revision() const {
    return grid_->revision() + revision_of(query_.costs);
}

/// False if the hunter has left its path.
bool Pursuit::follow(Position hunter) {
    if (at_ + 1 < tiles_.size() && tiles_[at_ + 1] == hunter) ++at_;
    return at_ < tiles_.size() && tiles_[at_] == hunter;
}

bool Pursuit::is_spoilt_by_edits() const {
    const MoverLayer& layer = grid_->layer(query_.mover);
    const CostedMap map(layer.terrain(), query_.costs);
    for (std::size_t i = at_; i < costs_.size(); ++i) {
        const Cost cost = map.cost(tiles_[i], tiles_[i + 1]);
        if (cost == 0 || cost > costs_[i]) return true;
    }
    return reaches_ && needs_sight(query_) && !is_met(layer, query_, tiles_.back());
}

bool Pursuit::is_still_good(const PathQuery& query, GoalTiles& ends) {
    const MoverLayer& layer = grid_->layer(query.mover);
    if (!follow(query.from) || can_reach(layer, query, ends) != reaches_) return false;
    const bool is_edited = std::exchange(revision_, current_revision()) != current_revision();
    if (is_edited && is_spoilt_by_edits()) return false;
    // There may be no way back from another area, so an old path is not good enough to go there.
    const AreaMap& areas = layer.areas();
    if (at_ < costs_.size() && (query.to != query_.to || searched_at_ != revision_) &&
        areas.area_at(tiles_[at_]) != areas.area_at(tiles_[at_ + 1])) {
        return false;
    }
    const auto steps_left = static_cast<std::int64_t>(tiles_.size() - 1 - at_);
    const bool is_near_enough = 4 * manhattan(query.to, query_.to) < steps_left;
    if (reaches_) return is_near_enough || (query.to == query_.to && steps_left > 0);
    if (!is_edited && (is_near_enough || query.to == query_.to)) return true;

    // The regions tell without a search whether another tile is closer. An equal one is no reason
    // to move, or the hunter would dither between them.
    ends.find_closest(layer, query);
    if (!std::ranges::binary_search(ends.tiles(), tiles_.back())) return false;
    query_.to = query.to;
    return true;
}

Result<Chase> Pursuit::step(Pathfinder& finder, Position hunter, Position target) {
    if (&finder.grid() != grid_)
        return detail::invalid("finder",
                               "this pathfinder is for another grid; make a new one after a load");
    PathQuery query = query_;
    query.from = hunter;
    query.to = target;
    THRONG_TRY(check_query(*grid_, query));
    const MoverLayer& layer = grid_->layer(query.mover);
    if (!layer.terrain().is_open(hunter)) return Chase{ChaseState::waiting, hunter};
    if (is_met(layer, query, hunter)) return Chase{ChaseState::arrived, hunter};

    const bool has_searched = !is_still_good(query, finder.goal_tiles());
    if (has_searched) {
        const Result<Path> path = finder.find(query);
        if (!path) return path.error();
        query_ = query;
        tiles_.assign(path->tiles.begin(), path->tiles.end());
        const CostedMap map(layer.terrain(), query.costs);
        costs_.clear();
        for (std::size_t i = 1; i < tiles_.size(); ++i)
            costs_.push_back(map.cost(tiles_[i - 1], tiles_[i]));
        at_ = 0;
        reaches_ = path->reached;
        revision_ = searched_at_ = current_revision();
    }
    if (at_ + 1 == tiles_.size()) return Chase{ChaseState::waiting, hunter, has_searched};
    return Chase{reaches_ ? ChaseState::closing : ChaseState::cut_off, tiles_[at_ + 1],
                 has_searched};
}

/// Only the rest of the path matters, and of the revisions only whether they are the latest.
std::string Pursuit::save() const {
    detail::Writer out("pursuit", pursuit_format, std::pmr::get_default_resource());
    write_size(out, grid_->tiles.size());
    write_query(out, query_);
    out(query_.costs != nullptr, std::span(tiles_).subspan(at_), std::span(costs_).subspan(at_),
        reaches_);
    if (!tiles_.empty()) out(revision_ != current_revision(), searched_at_ != current_revision());
    return out.seal();
}

Result<Pursuit> Pursuit::load(const Grid& grid, std::string_view saved, const CostOverlay* costs,
                              std::pmr::memory_resource* memory) {
    detail::Reader in(saved);
    THRONG_TRY(in.open("pursuit", pursuit_format));
    THRONG_TRY(read_size(in, grid.size()));
    Pursuit pursuit(grid, {.memory = memory});
    std::pmr::vector<Position> targets;
    pursuit.query_ = read_query(in, targets);
    const auto had_overlay = in.get<bool>();
    read_tiles(in, grid.size(), pursuit.tiles_);
    in(pursuit.costs_, pursuit.reaches_);
    const bool has_path = !pursuit.tiles_.empty();
    const auto [is_unchecked, is_old] =
        has_path ? in.get<std::pair<bool, bool>>() : std::pair(false, false);
    in.expect(targets.empty() &&
              pursuit.costs_.size() + std::size_t{has_path} == pursuit.tiles_.size());
    THRONG_TRY(in.close());
    THRONG_TRY(check_saved_overlay(had_overlay, costs, grid.size()));
    pursuit.query_.costs = costs;
    pursuit.revision_ = pursuit.current_revision() - std::uint64_t{is_unchecked};
    pursuit.searched_at_ = pursuit.current_revision() - std::uint64_t{is_old};
    if (!has_path) return pursuit;
    THRONG_TRY(check_query(*pursuit.grid_, pursuit.query_));
    if (!is_unchecked && pursuit.is_spoilt_by_edits()) return another_map();
    return pursuit;
}

}  // namespace throng::nav
