#include "scaffolds/ladder_search.hpp"

#include "world/support.hpp"

namespace throng::colony {
namespace {

// What a move adds to the cost of a way. A walkway is dearer than a ladder, so that a scaffold
// stands on the ground where it can.
constexpr std::int32_t walking_cost = 1;
constexpr std::int32_t passing_cost = 2;
constexpr std::int32_t ladder_cost = 8;
constexpr std::int32_t walkway_cost = 12;

template <class Visit>
void for_each_covered(const nav::Grid& grid, Mover mover, Position at, Visit visit) {
    for (const Position offset : grid.stands(mover, false)) visit(at - offset);
}

}  // namespace

LadderSearch::LadderSearch(const ColonyState& state)
    : state_(state),
      nodes_(state.memory),
      open_(state.memory),
      way_(state.memory),
      new_ladders_(state.memory) {}

/// The cheapest way is found only nearby, since open air has so many positions. Beyond that, the
/// search heads for the ground.
bool LadderSearch::run(const Query& query) {
    constexpr std::int64_t nearby = most_expansions / 4;
    pull_down_ = 0;
    const Outcome outcome = search(query, nearby);
    if (outcome != Outcome::gave_up) return outcome == Outcome::found;
    pull_down_ = walkway_cost;
    return search(query, most_expansions - nearby) == Outcome::found;
}

LadderSearch::Outcome LadderSearch::search(const Query& query, std::int64_t limit) {
    nodes_.clear();
    open_.clear();
    query.to.for_each_stand(state_.grid, query.mover, [&](Position stand) {
        const Footing footing = footing_at(query, stand);
        if (footing.stands || footing.takes_ladder)
            offer(stand, stand, footing.is_passing ? passing_cost : 0);
    });
    while (!open_.empty()) {
        std::ranges::pop_heap(open_, std::greater{});
        const auto [estimate, index, cost] = open_.back();
        open_.pop_back();
        if (nodes_.find(index)->cost != cost) continue;
        const Position at = state_.grid.size().position_of(index);
        if (query.is_start(at)) {
            trace(query, at);
            return Outcome::found;
        }
        if (limit-- == 0) return Outcome::gave_up;
        ++expansions;
        expand(query, at, cost);
    }
    return Outcome::no_way;
}

/// Offers the positions from which the mover could come to `at`.
void LadderSearch::expand(const Query& query, Position at, std::int32_t cost) {
    constexpr std::array<Position, 4> sides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    const Footing here = footing_at(query, at);
    const auto come_from = [&](Position from, const Footing& there, std::int32_t move) {
        if (there.stands || there.takes_ladder)
            offer(from, at, cost + move + (there.is_passing ? passing_cost : 0));
    };
    for (const Position from : {at - one_up, at + one_up}) {
        const Footing there = footing_at(query, from);
        if (here.takes_ladder && there.takes_ladder)
            come_from(from, there, here.climbs && there.climbs ? walking_cost : ladder_cost);
    }
    const bool has_headroom = footing_at(query, at + one_up).fits;
    for (const Position side : sides) {
        const Position from = at + side;
        const Footing there = footing_at(query, from);
        come_from(from, there, here.stands ? walking_cost : walkway_cost);
        // A ladder that was reached by a slope would touch nothing.
        if (!here.stands) continue;
        if (there.fits) come_from(from - one_up, footing_at(query, from - one_up), walking_cost);
        if (has_headroom) come_from(from + one_up, footing_at(query, from + one_up), walking_cost);
    }
}

void LadderSearch::offer(Position at, Position next, std::int32_t cost) {
    const std::uint32_t index = state_.grid.size().index_of(at);
    Node& node = nodes_.find_or_add(index, {.cost = INT32_MAX});
    if (cost >= node.cost) return;
    node = {cost, next};
    open_.emplace_back(cost + at.z * pull_down_, index, cost);
    std::ranges::push_heap(open_, std::greater{});
}

void LadderSearch::trace(const Query& query, Position start) {
    const auto next_of = [&](Position at) {
        return nodes_.find(state_.grid.size().index_of(at))->next;
    };
    way_.assign(1, start);
    while (next_of(way_.back()) != way_.back()) way_.push_back(next_of(way_.back()));

    new_ladders_.clear();
    const auto is_climb = [](Position a, Position b) { return a.x == b.x && a.y == b.y; };
    for (std::size_t i = 0; i < way_.size(); ++i) {
        const Position at = way_[i];
        if (footing_at(query, at).stands && (i == 0 || !is_climb(way_[i - 1], at)) &&
            (i + 1 == way_.size() || !is_climb(at, way_[i + 1])))
            continue;
        for_each_covered(state_.grid, query.mover, at, [&](Position tile) {
            if (!is_ladder(query, tile) && std::ranges::count(new_ladders_, tile) == 0)
                new_ladders_.push_back(tile);
        });
    }
}

LadderSearch::Footing LadderSearch::footing_at(const Query& query, Position at) const {
    const nav::Grid& grid = state_.grid;
    const nav::MoverClass& mover = grid.movers()[static_cast<std::size_t>(query.mover)];
    Footing footing{.fits = true, .climbs = true, .takes_ladder = true};
    bool has_floor = false;
    for_each_covered(grid, query.mover, at, [&](Position tile) {
        const auto is_avoided = [&](Position p) {
            return query.to.approach == Approach::beside && p == query.to.at;
        };
        const nav::Tile own = grid.tile(tile);
        if (!own.is_open() || mover.costs[own.surface] == 0 || is_avoided(tile)) {
            footing.fits = false;
            return;
        }
        const bool is_piece = state_.construction.scaffolds.find(tile) != nullptr;
        const bool is_passing = state_.ground.will_be_reshaped(tile) && !is_piece;
        const bool climbs = is_ladder(query, tile);
        footing.is_passing = footing.is_passing || is_passing;
        footing.climbs = footing.climbs && climbs;
        footing.takes_ladder = footing.takes_ladder && (climbs || (!is_passing && !is_piece));
        has_floor =
            has_floor || (!grid.tile(tile - one_up).is_open() && !is_avoided(tile - one_up));
    });
    footing.stands = has_floor || footing.climbs;
    return footing.fits ? footing : Footing{};
}

bool LadderSearch::is_ladder(const Query& query, Position tile) const {
    return state_.grid.tile(tile).ladder ||
           (query.trusts_plans && state_.construction.scaffolds.find(tile) != nullptr);
}

}  // namespace throng::colony
