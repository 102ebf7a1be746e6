// What a new wall would shut in.
#pragma once

#include "ground.hpp"
#include "walkers.hpp"

namespace throng::colony {

/// The tiles that a wall would cost the largest side of its area: its own, and all it cuts off.
class Survey {
public:
    Survey(const nav::Grid& grid, Memory* memory)
        : grid_(grid), finder_(grid, memory), lost_(memory) {}

    /// `wall` is still open. The members below speak of the last call.
    void take(Position wall);

    /// At most one for each chunk.
    [[nodiscard]] std::span<const nav::Patch> lost() const { return lost_; }
    /// How many more tiles the largest side has than are lost.
    [[nodiscard]] std::int64_t lead() const;
    [[nodiscard]] bool is_lost(Position p) const;
    /// On the largest side, once the wall stands.
    [[nodiscard]] bool is_safe(Position p) const {
        return grid_.area_at(p) == area_ && !is_lost(p);
    }

    /// An open job other than `own` that could no longer be worked from the largest side.
    [[nodiscard]] Slot trapped_job(const Ground& ground, Slot own) const;
    /// Fills `workers`, sorted, with those on lost tiles.
    void trapped_workers(const Walkers& walkers, std::pmr::vector<Slot>& workers) const;

private:
    [[nodiscard]] bool traps(const Job& job) const;

    const nav::Grid& grid_;
    nav::Pathfinder finder_;
    Position wall_;
    Area area_ = Area::none;
    std::pmr::vector<nav::Patch> lost_;  ///< By corner.
};

}  // namespace throng::colony
