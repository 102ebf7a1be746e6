#include "grid_distances.hpp"

#include "../grid_state.hpp"
#include "direct_walk.hpp"
#include "exits.hpp"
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
constexpr Distance long_range = 100 * step_distance;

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

/// Returns the straight line from the tile of any spot to the furthest of its stands.
Distance reach_of_stands(const Origin& origin) {
    const int size = origin.terrain().rules().mover.size;
    return origin.line().of(size, size - 1, 0);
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
    explicit Scratch(Memory* memory) : wave(memory), lead(wave, memory), outward(wave, memory) {}

    Wave wave;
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
    search(origin, from, reach_of_starts(origin, from) + reach_of_stands(origin), targets);
    return true;
}

void GridDistances::search(const Origin& origin, Position from, Distance slack,
                           Targets& targets) const {
    const std::optional<Targets::Lead> lead = targets.best_in_line(origin.line());
    // An endless limit says nothing of the scores.
    const Distance limit = targets.limit() < no_way / 2 ? targets.limit() : 0;
    ScoreRange range{.least = (lead ? lead->score : limit) - slack};
    if (lead) {
        // No target scores less than `range.least`, so a walk of `enough` needs no other proof.
        const Distance line = origin.line().between(from, lead->spot.at);
        const Distance enough =
            line + std::min(tolerance_over(line - slack) - slack, useful_tolerance(lead->score));
        const Distance walk = walk_to(origin, *lead, line, enough);
        if (walk != no_way && walk <= targets.limit() && targets.offer(lead->spot, walk)) {
            const Distance score = lead->score - line + walk;
            if (walk <= enough && !may_reach_exit(origin, score)) return;
            range.most = score - std::min(tolerance_under(walk), useful_tolerance(score));
            range.has_best = true;
        }
    }
    Loan(pool_)->outward.run(origin, targets, range);
}

Distance GridDistances::walk_to(const Origin& origin, const Targets::Lead& lead, Distance line,
                                Distance enough) const {
    const Distance direct = direct_walk(origin, Stands(origin.layer, lead.spot));
    if (direct != no_way || lead.score <= short_range) return direct;

    const Stands ends(origin.layer, lead.spot, origin.area);
    if (ends.empty()) return no_way;
    if (line < long_range && ends.bounds().min.z == origin.starts.bounds().min.z) {
        return Loan(pool_)->lead.within(origin, ends, enough);
    }
    // Beyond this many entrances, a wave would have covered the whole circle as soon.
    const std::int64_t steps = line / step_distance;
    return Loan(pool_)->lead.by_entrances(origin, ends, steps * steps / 16);
}

}  // namespace throng::nav
