#include "grid_distances.hpp"

#include "../grid_state.hpp"
#include "detour_sweep.hpp"
#include "direct_walk.hpp"
#include "exits.hpp"
#include "far_lead.hpp"
#include "lead_search.hpp"
#include "outward_search.hpp"

namespace throng::nav {
namespace {

// What `Distances::find_nearest` promises.
constexpr Distance tolerated_percent = 15;
constexpr Distance tolerated_extra = 4 * step_distance;

/// Up to this score, an outward search is cheap and a player would see a wrong choice.
constexpr Distance short_range = 12 * step_distance;
/// From here on, the entrances find a way sooner than a wave does.
constexpr Distance long_range = 200 * step_distance;

/// Returns how far over the best score a search may settle, given the least that the best walk is.
Distance tolerance_over(Distance walk) {
    return std::max(walk, Distance{0}) * tolerated_percent / 100 + tolerated_extra;
}

/// Returns by how much a target must beat one with this walk for the search to owe it an offer.
Distance tolerance_under(Distance walk) {
    const Distance rest = std::max(walk - tolerated_extra, Distance{0});
    return std::min(walk, tolerated_extra) + rest * tolerated_percent / (100 + tolerated_percent);
}

/// Returns how much of the tolerance is worth using, which is none at short range.
Distance useful_tolerance(Distance score) {
    return score > short_range ? score / 3 : 0;
}

/// Returns the straight line from `from` to the furthest corner of the box around the starts.
Distance reach_of_starts(const Origin& origin, Position from) {
    const auto& [low, high] = origin.starts.bounds();
    return origin.line().of(std::max(from.x - low.x, high.x - from.x),
                            std::max(from.y - low.y, high.y - from.y), 0);
}

/// The one target of `between`. It is the lead even from another level.
class Destination final : public Targets {
public:
    Destination(Position from, Position to) : from_(from), spot_{to, Access::exactly} {}

    [[nodiscard]] std::optional<Lead> best_in_line(StraightLine line) override {
        return Lead{spot_, line.between(from_, spot_.at)};
    }
    void for_each_in(Position corner, FunctionRef<void(Spot)> visit) override {
        if (corner == corner_of(spot_.at)) visit(spot_);
    }
    bool offer(Spot /*spot*/, Distance walk) override {
        return walk < std::exchange(walk_, std::min(walk, walk_));
    }
    [[nodiscard]] Distance limit() const override { return walk_; }
    [[nodiscard]] Box bounds() const override { return {spot_.at, spot_.at}; }

private:
    Position from_;
    Spot spot_;
    Distance walk_ = no_way;
};

}  // namespace

struct GridDistances::Scratch {
    explicit Scratch(Memory* memory) : wave(memory), bounds(memory), lead(wave, memory), outward(wave, bounds, memory) {}

    Wave wave;
    WalkBounds bounds;
    LeadSearch lead;
    OutwardSearch outward;
};

GridDistances::GridDistances(const GridState& grid, Memory* memory) : grid_(grid), pool_(memory) {}
GridDistances::~GridDistances() = default;

Distance GridDistances::between(Position from, Position to, Mover mover) const {
    const MoverLayer* layer = grid_.find(mover);
    const Size map = grid_.tiles.size();
    if (layer == nullptr || !map.contains(from) || !map.contains(to)) return no_way;
    const Area area = layer->areas().area_at(from);
    if (area == Area::none || area != layer->areas().area_at(to)) return no_way;
    Destination destination(from, to);
    search({*layer, {*layer, {from, Access::exactly}}, area, false}, from, 0, destination);
    return destination.limit();
}

bool GridDistances::find_nearest(const NearestSearch& query, Targets& targets) const {
    const MoverLayer* layer = grid_.find(query.mover);
    if (layer == nullptr || query.area == Area::none) return true;
    const Origin origin{*layer, {*layer, query.from, query.area}, query.area, query.inwards};
    if (origin.starts.empty()) return true;
    const Position from = query.from.at;
    search(origin, from, reach_of_starts(origin, from) + reach_of_stands(origin.terrain()), targets);
    return true;
}

void GridDistances::search(const Origin& origin, Position from, Distance slack,
                           Targets& targets) const {
    std::optional<Lead> lead;
    if (const auto best = targets.best_in_line(origin.line())) {
        lead = {best->spot, origin.line().between(from, best->spot.at), best->score};
    }
    // An endless limit says nothing of the scores.
    const Distance limit = targets.limit() < endless ? targets.limit() : 0;
    ScoreRange range{.least = (lead ? lead->score : limit) - slack};

    bool leads_everywhere = false;  // And not only among the walks that take no exit.
    if (!lead || lead->walk >= long_range || lead->spot.at.z != from.z) {
        if (may_reach_exit(origin, lead ? lead->score : targets.limit())) {
            const auto far_lead = find_far_lead(origin, targets, Loan(pool_)->bounds);
            leads_everywhere = far_lead.has_value();
            if (far_lead) {
                lead = far_lead;
                slack = 0;
            }
        }
    }

    if (lead) {
        // No target scores much less than the lead, so a walk of `enough` needs no other proof.
        const Distance enough = lead->walk + std::min(tolerance_over(lead->walk - slack) - slack,
                                                      useful_tolerance(lead->score));
        const Distance walk = walk_to(origin, *lead, enough);
        if (walk != no_way && walk <= targets.limit() && targets.offer(lead->spot, walk)) {
            const Distance score = lead->score - lead->walk + walk;
            if (walk <= enough && (leads_everywhere || !may_reach_exit(origin, score))) return;
            range.most = score - std::min(tolerance_under(walk), useful_tolerance(score));
            range.has_best = true;
        }
    }

    const Loan scratch(pool_);
    if (lead && !range.has_best && lead->score > short_range && lead->walk < long_range) {
        // A search with a short range leaves out most blocks, so a guess is worth a try.
        const Distance guess = lead->score + lead->walk / 2 + short_range;
        if (guess < targets.limit()) {
            range.has_best = scratch->outward.run(origin, targets, {range.least, guess});
            if (range.has_best && targets.limit() <= guess + tolerance_over(guess)) return;
        }
    }
    scratch->outward.run(origin, targets, range);
}

Distance GridDistances::walk_to(const Origin& origin, const Lead& lead, Distance enough) const {
    const Terrain& terrain = origin.terrain();
    const Stands open_ends(origin.layer, lead.spot);
    if (open_ends.empty()) return no_way;
    const auto [from, to] = closest_pair(origin.starts, open_ends, origin.line());
    const Distance line = origin.line().between(from, to);
    const bool is_near = line < long_range;
    const Distance direct = direct_walk(terrain, from, to);
    if (lead.score <= short_range || direct <= enough) return direct;
    if (is_near && from.z == to.z) {
        const Distance swept = sweep_for_walk(terrain, from, to, line / 2 + tolerated_extra);
        if (swept != no_way || (terrain.slow().count == 0 && !has_voxel_levels(terrain))) return swept;
    }

    const Stands ends(origin.layer, lead.spot, origin.area);
    if (ends.empty()) return no_way;
    if (is_near && (from.z == to.z || has_voxel_levels(terrain))) return Loan(pool_)->lead.within(origin, ends, enough);
    // Beyond this many entrances, a wave would have covered the whole circle as soon.
    const std::int64_t steps = std::max(line, lead.walk) / step_distance;
    return Loan(pool_)->lead.by_entrances(origin, ends, steps * steps / 16);
}

}  // namespace throng::nav
