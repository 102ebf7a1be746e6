#include "distances/far_lead.hpp"

namespace throng::nav {
namespace {

constexpr Distance surcharge = endless + endless / 4;
constexpr Distance first_radius = 32 * step_distance;

}  // namespace

std::optional<Lead> find_far_lead(const Origin& origin, Targets& targets, WalkBounds& bounds) {
    if (targets.limit() < surcharge + endless / 4) return {};
    const Box target_bounds = targets.bounds();
    const Size map = origin.terrain().size();
    const Distance span = origin.line().of(map.width, map.height, map.levels);

    std::optional<Lead> lead;
    for (Distance radius = first_radius; bounds.find(origin, radius); radius += radius / 2) {
        Distance longest = std::min(radius, targets.limit() - surcharge);
        for (const WalkBounds::Landing& landing : bounds.landings()) {
            bounds.for_each_spot(landing, longest, targets, target_bounds,
                                 [&](Spot spot, Distance walk) {
                                     if (Stands(origin.layer, spot, origin.area).empty()) return;
                                     if (!targets.offer(spot, surcharge + walk)) return;
                                     lead = {spot, walk, targets.limit() - surcharge};
                                     longest = std::min(longest, lead->score);
                                 });
        }
        if (lead && lead->score <= radius) return lead;
        // By now every exit has been taken, and every tile looked at.
        if (radius > bounds.landings().back().walk + span + max_cost * diagonal_distance)
            return lead;
    }
    return {};
}

}  // namespace throng::nav
