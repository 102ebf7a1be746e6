// Keeps a search's estimate from being too high where links beat the distance that they span.
#pragma once

#include <array>
#include <limits>
#include <vector>

#include "terrain.hpp"

namespace throng::nav {

/// Runs Dijkstra's search from the goal over the short cuts, as if the map between them were empty.
/// It keeps the few that help most, so that an estimate stays cheap.
class ShortCuts {
public:
    explicit ShortCuts(Memory* memory) : candidates_(memory) {}

    /// `plain` is the estimate without `links`, and `start` what that is where the search starts. A
    /// search that runs `backwards` goes against them.
    template <class Estimate>
    void aim(const Metric& metric, std::span<const LinkEnd> links, Estimate plain, Cost start,
             bool backwards) {
        metric_ = metric;
        candidates_.clear();
        for (const LinkEnd& end : links) {
            if (backwards ? end.arrives : end.leaves) {
                candidates_.push_back({&end, plain(end.here), plain(end.there)});
            }
        }
        settle(start);
    }

    /// The least cost from `p`, given what it is without short cuts.
    [[nodiscard]] Cost lower(Position p, Cost plain) const {
        Cost least = std::min(plain, beyond_);
        for (const Mouth& mouth : std::span(mouths_).first(count_)) {
            least = std::min(least, metric_.between(p, mouth.at) + mouth.left);
        }
        return least;
    }

private:
    static constexpr Cost never = std::numeric_limits<Cost>::max();

    struct Mouth {
        Position at;
        Cost left;
    };
    /// With the estimates at its two ends, given the mouths so far.
    struct Candidate {
        const LinkEnd* end;
        Cost here;
        Cost there;
    };

    /// A mouth that leaves twice as far to go as the whole trip is not worth another round.
    void settle(Cost start) {
        for (count_ = 0;; ++count_) {
            Mouth best{{}, never};
            for (const auto& [end, here, there] : candidates_) {
                const Cost left = end->cost * straight_step + there;
                if (left < best.left && left < here) best = {end->here, left};
            }
            beyond_ = best.left;
            if (best.left / 2 >= start || best.left == never || count_ == mouths_.size()) return;
            mouths_[count_] = best;
            for (auto& [end, here, there] : candidates_) {
                here = std::min(here, metric_.between(end->here, best.at) + best.left);
                there = std::min(there, metric_.between(end->there, best.at) + best.left);
            }
        }
    }

    Metric metric_;
    std::pmr::vector<Candidate> candidates_;
    std::array<Mouth, 16> mouths_{};
    std::size_t count_ = 0;
    Cost beyond_ = never;  ///< By way of any other mouth, it costs at least this.
};

}  // namespace throng::nav
