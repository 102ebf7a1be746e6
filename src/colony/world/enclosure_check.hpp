// What a new wall would shut in.
#pragma once

#include "data/ground.hpp"
#include "movement/walkers.hpp"

namespace throng::colony {

/// For each mover, the tiles that a wall would cost the largest side of its area: those that it
/// closes, and all that it cuts off. One from which a worker would fall to safety is not lost.
class EnclosureCheck {
public:
    EnclosureCheck(const nav::Grid& grid, Memory* memory);

    /// Before `tile` is put at `wall`. The members below speak of the last call.
    void take(Position wall, nav::Tile tile);

    /// Of all movers, with at most one for each mover and chunk.
    [[nodiscard]] std::span<const nav::Patch> lost() const { return lost_; }
    /// The least by which a largest side has more tiles than are lost.
    [[nodiscard]] std::int64_t lead() const;
    [[nodiscard]] bool is_lost(Position p, Mover mover) const;
    /// On the largest side, once the wall stands.
    [[nodiscard]] bool is_safe(Position p, Mover mover) const;

    /// A safe tile that a link leads to from a lost one.
    [[nodiscard]] std::optional<Position> way_out(Mover mover) const;

    /// Returns an open job other than `own` that could no longer be worked from the largest side,
    /// by one of the movers that `movers_for` has a bit for. A neighbour of the wall comes first.
    [[nodiscard]] Slot trapped_job(const Ground& ground, const JobStore& jobs, Slot own,
                                   FunctionRef<std::uint32_t(const Job&)> movers_for) const;
    /// Returns, sorted, the workers on lost tiles. They are valid until the next call.
    std::span<const Slot> trapped_workers(const Walkers& walkers);

private:
    void add(Mover mover, const nav::Cut& cut);
    /// By corner.
    [[nodiscard]] std::span<const nav::Patch> lost_by(Mover mover) const;
    [[nodiscard]] bool traps(const Job& job, Mover mover) const;

    const nav::Grid& grid_;
    nav::Pathfinder finder_;
    Position reach_;
    Position wall_;
    std::pmr::vector<nav::Patch> lost_;
    // These two are sorted.
    std::pmr::vector<std::pair<Mover, Position>> closed_;
    std::pmr::vector<std::pair<Mover, Position>> opened_;
    std::pmr::vector<Slot> workers_;
    std::array<std::size_t, nav::max_movers + 1> first_lost_{};  ///< By mover.
    std::pmr::vector<std::pair<Mover, Area>> areas_;             ///< That lose tiles.
};

}  // namespace throng::colony
