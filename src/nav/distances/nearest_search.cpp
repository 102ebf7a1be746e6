#include "nearest_search.hpp"

#include "companions.hpp"
#include "detour_sweep.hpp"
#include "exits.hpp"
#include "far_lead.hpp"

namespace throng::nav {
namespace {

using Loan = ScratchPool<DistanceScratch>::Loan;

// What `Distances::find_nearest` promises.
constexpr Distance tolerated_percent = 15;
constexpr Distance tolerated_extra = 4 * step_distance;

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

/// Returns the score that a target must reach to be owed an offer, beside one with these figures.
Distance score_to_beat(Distance score, Distance walk) {
    return score - std::min(tolerance_under(walk), useful_tolerance(score));
}

/// Returns the longest walk to the lead that is within the tolerance of every straight line.
Distance good_walk(const Lead& lead, Distance slack) {
    return lead.walk + std::min(tolerance_over(lead.walk - slack) - slack, useful_tolerance(lead.score));
}

/// Whether a target that only an exit leads to is likely enough to be worth looking for.
bool needs_far_lead(const Origin& origin, const std::optional<Lead>& lead, const Targets& targets) {
    if (!lead) return may_reach_exit(origin, targets.limit());
    const Distance range = has_voxel_levels(origin.terrain()) ? 2 * short_range : long_range;
    return (lead->walk >= range || lead->spot.at.z != origin.starts.bounds().min.z) && lead->score > short_range && may_reach_exit(origin, lead->score);
}

/// Returns at least the length of some walk to the lead, or `no_way`.
Distance walk_to(const Origin& origin, const Lead& lead, Distance enough, ScratchPool<DistanceScratch>& pool) {
    const Terrain& terrain = origin.terrain();
    const Stands open_ends(origin.layer, lead.spot);
    if (open_ends.empty()) return no_way;
    const auto [from, to] = closest_pair(origin.starts, open_ends, origin.line());
    const Distance direct = direct_walk(terrain, from, to);
    if (direct <= enough || lead.score <= short_range) return direct;

    const Distance line = origin.line().between(from, to);
    const Distance swept = sweep_for_walk(terrain, from, to, line / 2 + tolerated_extra);
    if (swept <= enough || (swept != no_way && line < long_range)) return swept;

    const Stands ends(origin.layer, lead.spot, origin.area);
    if (ends.empty()) return no_way;
    return std::min(swept, Loan(pool)->lead.by_entrances(origin, ends, std::max(line, lead.walk), enough));
}

}  // namespace

void search_nearest(const Origin& origin, Position from, Distance slack, Promise promise,
                    Targets& targets, ScratchPool<DistanceScratch>& pool) {
    std::optional<Lead> lead;
    if (const auto best = targets.best_in_line(origin.line())) {
        lead = {best->spot, origin.line().between(from, best->spot.at), best->score};
    }
    // An endless limit says nothing of the scores.
    const Distance limit = targets.limit() < endless ? targets.limit() : 0;
    ScoreRange range{.least = (lead ? lead->score : limit) - slack};

    Distance walk = no_way;
    bool leads_everywhere = false;  // And not only among the walks that take no exit.
    if (needs_far_lead(origin, lead, targets)) {
        const Loan scratch(pool);
        if (const auto far_lead = find_far_lead(origin, targets, scratch->bounds)) {
            lead = far_lead;
            leads_everywhere = true;
            slack = 0;
            walk = scratch->lead.by_exits(origin, lead->spot, scratch->bounds);
        }
    }
    const Distance enough = lead ? good_walk(*lead, slack) : no_way;
    if (walk > enough) walk = std::min(walk, walk_to(origin, *lead, enough, pool));
    if (walk == no_way || walk > targets.limit() || !targets.offer(lead->spot, walk)) {
        Loan(pool)->outward.run(origin, targets, range);
        return;
    }

    const Distance score = lead->score - lead->walk + walk;
    leads_everywhere = leads_everywhere || !may_reach_exit(origin, score);
    if (leads_everywhere && walk <= enough) return;

    const Loan scratch(pool);
    range.most = score_to_beat(score, walk);
    range.has_best = true;
    if (promise == Promise::choice && lead->score > short_range) {
        const Companions companions(origin, *lead, tolerance_over(leads_everywhere ? lead->walk - slack : 0));
        const Distance rival_walk = scratch->outward.run(origin, targets, range, &companions);
        if (rival_walk == no_way) return;
        // The rival may have won only because the walk that the lead was offered is too long.
        range.most = score_to_beat(targets.limit(), rival_walk);
    }
    scratch->outward.run(origin, targets, range);
}

}  // namespace throng::nav
