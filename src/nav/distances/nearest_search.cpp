#include "distances/nearest_search.hpp"

#include "distances/companions.hpp"
#include "distances/detour_sweep.hpp"
#include "distances/exits.hpp"
#include "distances/far_lead.hpp"

namespace throng::nav {
namespace {

using Pool = ScratchPool<DistanceScratch>;
using Loan = Pool::Loan;

// What `Distances::find_nearest` promises.
constexpr Distance tolerated_percent = 15;
constexpr Distance tolerated_extra = 4 * step_distance;

/// Under this score, a wave is quicker than the entrances.
constexpr Distance shortest_coarse_walk = 32 * step_distance;
/// How far a wave looks for any target, before a walk to the lead is sought at any cost.
constexpr Distance longest_flood = 2000 * step_distance;
/// The likely detour of a climb, where ladders are too many to tell which is best.
constexpr Distance way_to_a_ladder = 16 * step_distance;
/// A search over the entrances that may go this far never gives up.
constexpr Distance longest_radius = step_distance * max_side * 16;

/// Up to here, walks over roads and other fractions of a cost are measured exactly. Beyond, a road
/// counts as even ground and other costs are rounded up to half a step.
constexpr Distance longest_exact_walk = 20 * step_distance;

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

class Search {
public:
    Search(const Origin& origin, const NearestQuery& query, Targets& targets, Pool& pool)
        : origin_(origin),
          targets_(targets),
          pool_(pool),
          promise_(query.promise),
          slack_(query.slack),
          has_rival_(query.has_rival),
          first_limit_(targets.limit()) {
        if (query.lead) {
            const auto [spot, score] = *query.lead;
            lead_ = {spot, origin.line().between(query.from, spot.at), score};
            has_lead_ = true;
        }
        // An endless limit says nothing of the scores.
        const Distance limit = targets.limit() < endless ? targets.limit() : -1;
        least_ = (has_lead_ ? lead_.score : limit + 1) - slack_;
    }

    void run() {
        search_by_whole_costs();
        if (origin_.terrain().tiles().discounts().any()) measure_fractions();
    }

private:
    void search_by_whole_costs() {
        Distance walk = needs_far_lead() ? take_far_lead() : no_way;
        if (has_lead_ && walk > enough()) walk = std::min(walk, walk_to_lead());
        if (has_lead_ && walk == no_way && targets_.limit() > longest_flood) {
            // In a maze, the way to the lead may be far longer than the line.
            if (lead_.walk < longest_flood && floods_to_a_target()) return;
            walk = by_entrances(std::min(targets_.limit(), longest_radius));
        }
        if (walk != no_way && walk <= targets_.limit() && targets_.offer(lead_.spot, walk)) {
            look_for_rivals(walk);
        } else if (least_ <= targets_.limit() || may_reach_exit(origin_, targets_.limit())) {
            Loan(pool_)->outward.run(origin_, targets_, {.least = least_, .has_best = has_rival_});
        }
    }

    /// Offers the near targets that the rounding of costs may have kept from being the best.
    void measure_fractions() {
        const Terrain& terrain = origin_.terrain();
        if (terrain.rules().mover.flies) return;
        const Discounts& discounts = terrain.tiles().discounts();
        const Distance limit = targets_.limit();
        // Until a target has been taken, one that is just within the limit is owed an offer.
        const bool has_best = has_rival_ || limit < first_limit_;
        const Distance most =
            std::min(has_best ? limit - tolerated_extra : limit, longest_exact_walk);
        const auto steps = static_cast<int>(most / step_distance) + terrain.rules().mover.size;
        const bool is_ruled_out =
            discounts.clearance(origin_.starts.bounds(), steps) >= steps ||
            (has_lead_ && least_ * discounts.cheapest() / even_percent > most);
        if (most < 0 ||
            (is_ruled_out && !may_reach_exit(origin_, most * even_percent / discounts.cheapest())))
            return;
        Loan(pool_)->outward.run_by_tiles(origin_, targets_, most);
    }

    /// Returns the longest walk to the lead that is within the tolerance of every straight line.
    [[nodiscard]] Distance enough() const {
        return lead_.walk + std::min(tolerance_over(lead_.walk - slack_) - slack_,
                                     useful_tolerance(lead_.score));
    }

    /// Whether a better lead beyond an exit is likely enough to be worth looking for.
    [[nodiscard]] bool needs_far_lead() const {
        if (!has_lead_) return may_reach_exit(origin_, targets_.limit());
        if (lead_.score <= short_range) return false;
        const Distance range = has_voxel_levels(origin_.terrain()) ? 2 * short_range : long_range;
        return (lead_.walk >= range || lead_.spot.at.z != origin_.starts.bounds().min.z) &&
               may_reach_exit(origin_, lead_.score);
    }

    /// Returns the length of a walk to the new lead by way of exits, or `no_way`.
    Distance take_far_lead() {
        const Loan scratch(pool_);
        const std::optional<Lead> lead = find_far_lead(origin_, targets_, scratch->bounds);
        if (!lead) return no_way;
        lead_ = *lead;
        has_lead_ = leads_everywhere_ = true;
        slack_ = 0;
        return scratch->lead.by_exits(origin_, lead_.spot, scratch->bounds);
    }

    /// Returns at least the length of some walk, or `no_way` if none is soon found.
    Distance walk_to_lead() {
        const Terrain& terrain = origin_.terrain();
        const Stands ends(origin_.layer, lead_.spot);
        if (ends.empty()) return no_way;
        const auto [from, to] = closest_pair(origin_.starts, ends, origin_.line());
        const Distance direct = direct_walk(terrain, from, to);
        if (lead_.score <= short_range || direct <= enough()) return direct;

        const Distance line = origin_.line().between(from, to);
        const Distance swept = sweep_for_walk(terrain, from, to, line / 2 + tolerated_extra);
        if (swept <= enough() || (swept != no_way && line < long_range)) return swept;
        if (lead_.score < shortest_coarse_walk) return no_way;
        return std::min(swept, by_entrances(std::max(line, lead_.walk)));
    }

    /// Gives up when a wave would have gone about as far as `radius`.
    Distance by_entrances(Distance radius) {
        const Stands ends(origin_.layer, lead_.spot, origin_.area);
        return ends.empty() ? no_way
                            : Loan(pool_)->lead.by_entrances(origin_, ends, radius, enough());
    }

    bool floods_to_a_target() {
        const auto floods_within = [&](Distance most, bool is_guess) {
            const Distance walk = Loan(pool_)->outward.run(
                origin_, targets_, {.least = least_, .most = most, .is_guess = is_guess});
            return walk != no_way && targets_.limit() <= most;
        };
        // A flood through many levels fills a ball, so there it pays to aim first.
        const bool climbs = lead_.spot.at.z != origin_.starts.bounds().min.z;
        return (climbs && floods_within(lead_.score + way_to_a_ladder, false)) ||
               floods_within(longest_flood, true);
    }

    /// Offers the targets that beat the lead, whose walk is `walk`, by more than the tolerance.
    void look_for_rivals(Distance walk) {
        const Distance score = lead_.score - lead_.walk + walk;
        const bool leads_everywhere = leads_everywhere_ || !may_reach_exit(origin_, score);
        if (leads_everywhere && walk <= enough()) return;

        const Loan scratch(pool_);
        ScoreRange range{.least = least_, .most = score_to_beat(score, walk), .has_best = true};
        if (promise_ == Promise::choice && lead_.score > short_range) {
            const Companions companions(origin_, lead_,
                                        tolerance_over(leads_everywhere ? lead_.walk - slack_ : 0));
            const Distance rival_walk = scratch->outward.run(origin_, targets_, range, &companions);
            if (rival_walk == no_way) return;
            // The rival may have won only because the lead was offered too long a walk.
            range.most = score_to_beat(targets_.limit(), rival_walk);
        }
        scratch->outward.run(origin_, targets_, range);
    }

    const Origin& origin_;
    Targets& targets_;
    Pool& pool_;
    Promise promise_;
    Distance slack_;
    bool has_rival_;
    Distance first_limit_;
    Distance least_ = 0;  ///< As in `ScoreRange`.
    Lead lead_;
    bool has_lead_ = false;
    bool leads_everywhere_ = false;  ///< And not only among the walks that take no exit.
};

}  // namespace

void search_nearest(const Origin& origin, const NearestQuery& query, Targets& targets, Pool& pool) {
    if (origin.terrain().rules().is_hex)
        return Loan(pool)->outward.run_by_tiles(origin, targets, targets.limit());
    Search(origin, query, targets, pool).run();
}

}  // namespace throng::nav
