// A grid's answer to "which is nearest by walking?". It tries the cheapest proof first.
#pragma once

#include <optional>

#include "scratch_pool.hpp"
#include "throng/core/distances.hpp"

namespace throng::nav {

struct GridState;
struct Lead;
struct Origin;

class GridDistances final : public Distances {
public:
    GridDistances(const GridState& grid, detail::Memory* memory);
    GridDistances(const GridDistances&) = delete;
    GridDistances& operator=(const GridDistances&) = delete;
    ~GridDistances() override;

    /// The length is never too short, and within 15% and 4 steps of the truth.
    [[nodiscard]] Distance between(Position from, Position to, Mover mover) const override;
    bool find_nearest(const NearestSearch& search, Targets& targets) const override;

private:
    struct Scratch;
    using Loan = ScratchPool<Scratch>::Loan;

    /// `slack` is how much less than its score in a straight line a target can score.
    void search(const Origin& origin, Position from, Distance slack, Targets& targets) const;
    /// Returns the length of some walk to the lead, or `no_way`.
    [[nodiscard]] Distance walk_to(const Origin& origin, const Lead& lead, Distance enough) const;

    const GridState& grid_;
    mutable ScratchPool<Scratch> pool_;
};

}  // namespace throng::nav
