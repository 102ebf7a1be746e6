// What a job's wall would shut in.
#pragma once

#include "store/board_data.hpp"

namespace throng::jobs {

/// See `Board::trapped_by`.
std::optional<TrappedJob> find_trapped_job(const BoardData& data, Slot wall,
                                           const Enclosure& enclosure,
                                           FunctionRef<bool(JobId)> counts);

/// Asks the map what a guarded wall would do, and keeps the answer.
class WallGuard {
public:
    WallGuard(const BoardData& data, Slot job);

    [[nodiscard]] std::optional<TrappedJob> trapped_job() const;
    /// Returns the idle worker with the lowest id that it would shut in, or `no_slot`.
    [[nodiscard]] Slot trapped_sleeper() const;
    /// Whether it would shut in a worker that has asked for work, and had no answer yet.
    [[nodiscard]] bool traps_seeker() const;
    /// Whether another worker builds the same wall.
    [[nodiscard]] bool is_being_built() const;
    [[nodiscard]] bool must_wait() const {
        return trapped_job() || trapped_sleeper() != no_slot || is_being_built();
    }

    /// Whether a worker is known to stand at the wall, on the side that it cuts off.
    [[nodiscard]] bool is_on_wrong_side(const WorkerRecord& builder) const;
    [[nodiscard]] std::optional<Position> safe_stand(const WorkerRecord& builder) const;

private:
    [[nodiscard]] bool traps(const WorkerRecord& worker, Position at) const;

    const BoardData& data_;
    Slot job_;
    std::optional<Enclosure> enclosure_;  ///< Empty on a board without a map.
};

}  // namespace throng::jobs
