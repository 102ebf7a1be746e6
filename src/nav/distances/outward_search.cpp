#include "distances/outward_search.hpp"

#include <functional>

#include "distances/exits.hpp"

namespace throng::nav {
namespace {

/// Passing over this many empty chunks costs about what a wave spends on a dozen.
constexpr std::int64_t most_chunks_passed = 2000;
constexpr std::size_t most_goals = 12;
/// A crowd of targets that is this far away is worth aiming at, by its chunks.
constexpr Distance far_off = 64 * step_distance;

std::int64_t chunks_in(const Box& box) {
    const auto along = [](std::int64_t low, std::int64_t high, int side) {
        return high < low ? 0 : high / side - low / side + 1;
    };
    return along(box.min.x, box.max.x, chunk_side) * along(box.min.y, box.max.y, chunk_side) *
           along(box.min.z, box.max.z, 1);
}

/// Returns the ticks of a straight line from `from` to the tile of a block that is furthest from
/// it.
Tick most_ticks_to(const Box& from, Position corner, bool has_diagonals) {
    const Box block = block_at(corner);
    const auto further = [](int from_min, int from_max, int low, int high) {
        return from_min - low > high - from_max ? low : high;
    };
    const Position furthest{further(from.min.x, from.max.x, block.min.x, block.max.x),
                            further(from.min.y, from.max.y, block.min.y, block.max.y)};
    return Gap(from, furthest).ticks(has_diagonals);
}

/// Keeps the goals few, by joining those that are near each other.
void add_goal(std::pmr::vector<Box>& goals, const Box& tiles) {
    const auto gap = [&](const Box& goal) {
        return goal.min.z == tiles.min.z ? Gap(goal, tiles).longer() : no_way;
    };
    auto goal = goals.rbegin();  // The next tile of a stockpile is beside the last.
    if (goal == goals.rend() || gap(*goal) > 1)
        goal = std::ranges::min_element(goals.rbegin(), goals.rend(), {}, gap);
    if (goal == goals.rend() || gap(*goal) > (goals.size() < most_goals ? 2 : max_side)) {
        goals.push_back(tiles);
    } else {
        *goal = united(*goal, tiles);
    }
}

}  // namespace

OutwardSearch::OutwardSearch(Wave& wave, WalkBounds& walk_bounds, Memory* memory)
    : wave_(wave),
      walk_bounds_(walk_bounds),
      stands_(memory),
      walks_(memory),
      open_(memory),
      doubts_(memory),
      goals_(memory),
      goal_bounds_(memory) {}

Distance OutwardSearch::run(const Origin& origin, Targets& targets, const ScoreRange& range,
                            const Companions* left_out) {
    left_out_ = left_out;
    accepted_walk_ = no_way;
    origin_ = &origin;
    targets_ = &targets;
    if (!prepare(range)) return no_way;
    doubts_.clear();
    prepare_pruning();
    restart();
    stop_after(last_arrival_);
    wave_.run(origin, *this);
    if (!doubts_.empty() && !range_.has_best) run_exactly();
    return accepted_walk_;
}

void OutwardSearch::run_by_tiles(const Origin& origin, Targets& targets, Distance most) {
    left_out_ = nullptr;
    origin_ = &origin;
    targets_ = &targets;
    range_ = {.most = std::min(most, endless)};
    doubts_.clear();
    stands_.start(origin.layer, targets);
    run_exactly();
}

bool OutwardSearch::prepare(const ScoreRange& range) {
    range_ = range;
    range_.most = std::min({range.most, targets_->limit(), no_way});
    goals_.clear();
    has_walk_bounds_ =
        !range.is_guess && range_.most < endless && walk_bounds_.find(*origin_, range_.most);
    if (has_walk_bounds_) {
        if (range_.least > range_.most && !has_voxel_levels(origin_->terrain()))
            walk_bounds_.drop_start();
        if (!find_goals()) return false;
    }
    stands_.start(origin_->layer, *targets_);
    return true;
}

bool OutwardSearch::find_goals() {
    if (range_.most <= short_range && has_voxel_levels(origin_->terrain())) return true;
    const Box bounds = targets_->bounds();
    std::int64_t chunks = 0;
    for (const WalkBounds::Landing& landing : walk_bounds_.landings()) {
        chunks += chunks_in(walk_bounds_.surroundings(landing, range_.most, bounds));
    }
    // The longer the range, the more a search without goals can cost.
    const std::int64_t steps = std::max<Distance>(range_.least, 0) / step_distance;
    if (chunks > most_chunks_passed + steps * steps / 8) return true;
    std::int64_t chunks_left = 12 + steps / 8;
    for (const WalkBounds::Landing& landing : walk_bounds_.landings()) {
        const auto count = [&](Position /*corner*/) { return --chunks_left >= 0; };
        if (!walk_bounds_.for_each_chunk(landing, range_.most, *targets_, bounds, count)) break;
    }
    if (chunks_left < 0 && range_.least < far_off) return true;
    const auto add_spot = [&](Spot spot, Distance /*walk*/) {
        if (!is_left_out(spot)) add_goal(goals_, {spot.at, spot.at});
    };
    const auto add_chunk = [&](Position corner) {
        add_goal(goals_, {corner, corner + Position{chunk_side - 1, chunk_side - 1}});
        return true;
    };
    for (const WalkBounds::Landing& landing : walk_bounds_.landings()) {
        if (chunks_left < 0) {
            walk_bounds_.for_each_chunk(landing, range_.most, *targets_, bounds, add_chunk);
        } else {
            walk_bounds_.for_each_spot(landing, range_.most, *targets_, bounds, add_spot);
        }
    }
    const int reach = origin_->terrain().rules().mover.size;
    for (Box& goal : goals_) goal = box_around(goal, reach, origin_->terrain().size());
    return !goals_.empty();
}

void OutwardSearch::prepare_pruning() {
    const Origin& origin = *origin_;
    const Terrain& terrain = origin.terrain();
    const Size map = terrain.size();
    const int reach = terrain.rules().mover.size;
    const auto [low, high] = targets_->bounds();
    bounds_ = {{std::clamp(low.x, 0, map.width) - reach, std::clamp(low.y, 0, map.height) - reach},
               {std::clamp(high.x, 0, map.width) + 1, std::clamp(high.y, 0, map.height) + 1}};

    const bool has_exit = may_reach_exit(origin, last_tick_within(range_.most, 0) * longest_tick);
    const bool has_link = has_exit && !terrain.links().empty();
    last_arrival_ =
        last_tick_within(range_.most, has_link ? 0 : Gap(origin.starts.bounds(), bounds_).longer());
    most_detour_ = has_exit ? last_possible_tick : (range_.most - range_.least) / length_per_tick;

    least_by_link_ = last_possible_tick;
    has_goal_bounds_ = !goals_.empty() && goal_bounds_.find_backwards(
                                              origin, goals_, (last_arrival_ + 1) * longest_tick);
    if (!has_link || has_goal_bounds_) return;
    // Reading every link pays only in a search that is long for their number.
    if (range_.is_guess || range_.most >= endless ||
        std::ssize(terrain.links().all()) > last_arrival_) {
        least_by_link_ = 0;
        return;
    }
    for (const LinkEnd& end : terrain.links().all()) {
        const Tick left = Gap(bounds_, end.there).ticks(origin.has_diagonals());
        least_by_link_ = std::min(least_by_link_, end.cost * straight_ticks + left);
    }
}

Tick OutwardSearch::ticks_left(Position corner) const {
    const Box block = block_at(corner);
    if (has_goal_bounds_) return goal_bounds_.least_walk(block) / longest_tick;
    return std::min(Gap(block, bounds_).ticks(origin_->has_diagonals()), least_by_link_);
}

WaveGuide::BlockPlan OutwardSearch::plan(Position corner, Tick now) {
    const bool has_diagonals = origin_->has_diagonals();
    const Tick last =
        std::min(last_arrival_ - ticks_left(corner),
                 most_detour_ + most_ticks_to(origin_->starts.bounds(), corner, has_diagonals));
    return {last >= now && may_hold_stand(corner) ? stands_.watched_in(corner) : 0, last};
}

bool OutwardSearch::may_hold_stand(Position corner) const {
    const auto touches = [&](const Box& goal) { return Gap(goal, block_at(corner)).longer() == 0; };
    return goals_.empty() || std::ranges::any_of(goals_, touches);
}

BlockMask OutwardSearch::arrive(Position corner, BlockMask tiles, Tick tick) {
    const Stands& starts = origin_->starts;
    return stands_.for_each_among(corner, tiles, [&](TargetStands::Target& target, Position stand) {
        const bool is_linked = may_take_link(*origin_, tick * longest_tick);
        const Distance least = shortest_walk(tick, is_linked ? 0 : starts.steps_to(stand));
        const Tick detour = tick - Gap(starts.bounds(), stand).ticks(origin_->has_diagonals());
        // These are the tests that close blocks, so what passes them has come by the best way.
        if (least > range_.most || detour > most_detour_) return;
        if (has_walk_bounds_ && !walk_bounds_.is_within(target.spot.at, range_.most)) return;
        const Distance most = longest_walk(tick, is_linked ? 0 : starts.manhattan_to(stand));
        if (least < most && !range_.has_best && !range_.is_guess && range_.most < endless)
            add_goal(doubts_, {stand, stand});
        offer(target, most);
    });
}

void OutwardSearch::offer(TargetStands::Target& target, Distance walk) {
    if (walk >= target.walk || walk > targets_->limit() || is_left_out(target.spot)) return;
    target.walk = walk;
    if (!targets_->offer(target.spot, walk)) return;
    range_.has_best = true;
    accepted_walk_ = walk;
    stop_after(last_tick_within(targets_->limit(), 0));
}

void OutwardSearch::run_exactly() {
    walks_.clear();
    open_.clear();
    const bool has_bounds =
        !doubts_.empty() && goal_bounds_.find_backwards(*origin_, doubts_, range_.most);
    const auto block_of = [&](Position p) -> BlockWalks& {
        const Position corner = block_corner_of(p);
        const auto [block, is_new] = walks_.find_or_add(corner);
        if (is_new) {
            block.to_tile.fill(no_way);
            block.longest =
                range_.most - (has_bounds ? goal_bounds_.least_walk(block_at(corner)) : 0);
        }
        return block;
    };
    const auto tile_of = [](Position p) {
        return static_cast<std::size_t>(std::countr_zero(bit_in_block(p)));
    };
    const auto reach = [&](Position p, Distance walk) {
        BlockWalks& block = block_of(p);
        Distance& known = block.to_tile[tile_of(p)];
        if (walk >= known || walk > block.longest || !origin_->may_enter(p)) return;
        known = walk;
        open_.emplace_back(walk, p);
        std::ranges::push_heap(open_, std::greater{});
    };
    origin_->starts.for_each([&](Position start) { reach(start, 0); });
    while (!open_.empty() && open_.front().first <= targets_->limit()) {
        const Distance walk = open_.front().first;
        const Position p = open_.front().second;
        std::ranges::pop_heap(open_, std::greater{});
        open_.pop_back();
        if (walk > block_of(p).to_tile[tile_of(p)]) continue;
        if ((stands_.watched_in(block_corner_of(p)) & bit_in_block(p)) != 0) {
            stands_.for_each_among(block_corner_of(p), bit_in_block(p),
                                   [&](auto& target, Position) { offer(target, walk); });
        }
        origin_->terrain().for_each_step(p, origin_->inwards, [&](Position to, Cost step) {
            reach(to, walk + length_of(step));
        });
    }
}

}  // namespace throng::nav
