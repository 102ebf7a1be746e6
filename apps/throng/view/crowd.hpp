// The workers who are seen, each between the tile that it has left and the one that it is on.
#pragma once

#include <bitset>

#include "frame.hpp"
#include "vec.hpp"

namespace throng::view {

/// 0 for a worker without a profession, and else 1 more than its row in `Snapshot::job_types`.
inline std::size_t trade_of(const colony::Snapshot::Worker& worker) {
    return worker.profession ? *worker.profession + 1U : 0;
}

class Crowd {
public:
    struct Figure {
        Vec at;
        const colony::Snapshot::Worker* worker;
    };

    /// `clock` is in ticks. The snapshot must last until the next call.
    void update(const colony::Snapshot& world, double clock, const Lattice& seen);

    /// The downed come first, so that others are drawn over them.
    [[nodiscard]] const std::vector<Figure>& seen() const { return seen_; }
    /// How many there are in the world, by `trade_of`.
    [[nodiscard]] const std::vector<std::size_t>& trades() const { return trades_; }
    /// Null unless one is drawn within `reach` tiles.
    [[nodiscard]] const Figure* nearest(Vec at, float reach) const;
    /// Returns the workers that are drawn between two corners, in no order. Of several owners'
    /// workers it takes only the most numerous, so that a box round a fight leaves the enemy out.
    [[nodiscard]] std::vector<colony::WorkerId> squad_in(Vec corner, Vec opposite) const;
    /// Says whether any worker in the world has an activity.
    [[nodiscard]] bool has(colony::Activity activity) const {
        return activities_[static_cast<std::size_t>(activity)];
    }

private:
    std::vector<Figure> seen_;
    std::vector<std::size_t> trades_;
    std::bitset<256> activities_;
};

}  // namespace throng::view
