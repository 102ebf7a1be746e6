// A grid's answer to "which is nearest by walking?".
#pragma once

#include "distances/scratch_pool.hpp"
#include "throng/core/distances.hpp"

namespace throng::nav {

struct DistanceScratch;
struct GridState;

class GridDistances final : public Distances {
public:
    GridDistances(const GridState& grid, detail::Memory* memory);
    GridDistances(const GridDistances&) = delete;
    GridDistances& operator=(const GridDistances&) = delete;
    ~GridDistances() override;

    /// The length is never too short, and within 15% and 4 steps of the truth.
    [[nodiscard]] Distance between(Position from, Position to, Mover mover) const override;
    bool find_nearest(const NearestSearch& search, Targets& targets) const override;

    [[nodiscard]] bool has_short_cuts(Mover mover) const override;
    void prefetch(Position from, Mover mover) const override;

private:
    const GridState& grid_;
    mutable ScratchPool<DistanceScratch> pool_;
};

}  // namespace throng::nav
