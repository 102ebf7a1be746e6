// The tiles of one stockpile are about equally near, however long the way to the stockpile is.
#pragma once

#include "distances/direct_walk.hpp"

namespace throng::nav {

/// The lead, and the spots that a short and direct walk joins to it. None of them can beat the lead
/// by more than the tolerance, so a search need only show that no other spot does.
class Companions {
public:
    Companions(const Origin& origin, const Lead& lead, Distance tolerance)
        : origin_(origin),
          lead_(lead),
          stands_(origin.layer, lead.spot, origin.area),
          tolerance_(tolerance) {}

    [[nodiscard]] bool contains(Spot spot) const {
        const Distance apart = origin_.line().between(spot.at, lead_.spot.at);
        if (spot.at.z != lead_.spot.at.z || apart > tolerance_) return false;
        // The spot did not lead, so its penalty is at most this much less than the lead's.
        const Distance longest = tolerance_ - std::min(apart, lead_.score - lead_.walk);
        bool are_all_joined = true;
        Stands(origin_.layer, spot).for_each([&](Position stand) {
            bool is_joined = false;
            stands_.for_each([&](Position own) {
                is_joined = is_joined || stand == own ||
                            direct_walk(origin_.terrain(), stand, own) <= longest;
            });
            are_all_joined = are_all_joined && is_joined;
        });
        return are_all_joined;
    }

private:
    const Origin& origin_;
    Lead lead_;
    Stands stands_;
    Distance tolerance_;
};

}  // namespace throng::nav
