// Posts and cancels the jobs of scaffolds, as the commands of a game would.
#pragma once

#include "commands/command_run.hpp"

namespace throng::colony {

class ScaffoldJobs {
public:
    ScaffoldJobs(ColonyState& state, Rules& rules);

    /// Returns, packed, what the jobs of a scaffold inherit from a job that it serves. That is
    /// valid until the next call.
    std::string_view terms_for(Slot served);
    /// Makes the scaffold's one job that of setting a tile, unless it is that already. At the
    /// colony's limit of jobs it is left with none.
    void set(Scaffold& scaffold, Position at, nav::Tile becomes);
    /// Cancels the scaffold's job, if it has one.
    void cancel(const Scaffold& scaffold) const;

private:
    ColonyState& state_;
    Rules& rules_;
    // Scratch.
    QueuedCommand command_;
    detail::Writer packer_;
    CommandScratch scratch_;
};

/// Returns the command that a scaffold's jobs are made from, or nothing if it is damaged.
std::optional<Jobs> command_of(const Scaffold& scaffold);

/// Whether a job has a worker, or would get one that was free.
bool is_going_on(jobs::Reason reason);

}  // namespace throng::colony
