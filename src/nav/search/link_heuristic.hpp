// Keeps a search's estimate from being too high where links beat the distance that they span.
#pragma once

#include <array>
#include <limits>
#include <vector>

#include "map/saved_size.hpp"
#include "map/terrain.hpp"
#include "search/saved_search.hpp"

namespace throng::nav {

/// Runs Dijkstra's search from the goal over the short cuts, as if the map between them were empty.
/// It keeps the few that help most, so that an estimate stays cheap.
class LinkHeuristic {
public:
    explicit LinkHeuristic(Memory* memory) : candidates_(memory) {}

    /// `plain` is the estimate without `links`, and `start` what that is where the search starts. A
    /// search that runs `backwards` goes against them.
    template <class Estimate>
    void prepare(const Metric& metric, std::span<const LinkEnd> links, Estimate plain, Cost start,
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

    [[nodiscard]] bool is_idle() const { return count_ == 0 && beyond_ == never; }
    /// The least cost from `p`, given what it is without short cuts.
    [[nodiscard]] Cost lower(Position p, Cost plain) const {
        Cost least = std::min(plain, beyond_);
        for (const LinkStart& link_start : std::span(link_starts_).first(count_)) {
            least = std::min(least, metric_.between(p, link_start.at) + link_start.left);
        }
        return least;
    }

    void save(detail::Writer& out) const {
        out(metric_, beyond_, count_);
        for (const auto& [at, left] : std::span(link_starts_).first(count_)) out(at, left);
    }
    void load(detail::Reader& in, Size map) {
        in(metric_, beyond_);
        count_ = in.below(link_starts_.size() + 1);
        for (LinkStart& start : std::span(link_starts_).first(count_))
            start = {read_tile(in, map), in.get<Cost>()};
    }

private:
    static constexpr Cost never = std::numeric_limits<Cost>::max();

    struct LinkStart {
        Position at;
        Cost left;
    };
    /// With the estimates at its two ends, given the link starts so far.
    struct Candidate {
        const LinkEnd* end;
        Cost here;
        Cost there;
    };

    /// A link start that leaves twice as far to go as the whole trip is not worth another round.
    void settle(Cost start) {
        for (count_ = 0;; ++count_) {
            LinkStart best{{}, never};
            for (const auto& [end, here, there] : candidates_) {
                const Cost left = end->cost * straight_step + there;
                if (left < best.left && left < here) best = {end->here, left};
            }
            beyond_ = best.left;
            if (best.left / 2 >= start || best.left == never || count_ == link_starts_.size())
                return;
            link_starts_[count_] = best;
            for (auto& [end, here, there] : candidates_) {
                here = std::min(here, metric_.between(end->here, best.at) + best.left);
                there = std::min(there, metric_.between(end->there, best.at) + best.left);
            }
        }
    }

    Metric metric_;
    std::pmr::vector<Candidate> candidates_;
    std::array<LinkStart, 16> link_starts_{};
    std::size_t count_ = 0;
    Cost beyond_ = never;  ///< By way of any other link start, it costs at least this.
};

}  // namespace throng::nav
