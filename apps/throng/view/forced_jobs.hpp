// Which jobs are forced on which worker. A query answers that for a job, but not for a worker.
#pragma once

#include <map>

#include "throng/colony/colony.hpp"

namespace throng::view {

class ForcedJobs {
public:
    /// The kinds of event that `follow` needs.
    static constexpr colony::EventKinds kinds{
        colony::EventKind::job_changed, colony::EventKind::done, colony::EventKind::cancelled};

    void follow(std::span<const colony::Event> events) {
        using enum colony::EventKind;
        for (const colony::Event& event : events) {
            if (!kinds.has(event.kind) || (event.kind == done && event.repeats)) continue;
            workers_.erase(event.job);
            if (event.kind == job_changed && event.worker != 0) workers_[event.job] = event.worker;
        }
    }

    /// Returns the jobs that are forced on a worker, in order of id.
    [[nodiscard]] std::vector<colony::JobView> of(colony::WorkerId worker,
                                                  const colony::Colony& colony) const {
        std::vector<colony::JobView> jobs;
        for (const auto& [id, forced_on] : workers_) {
            if (forced_on != worker) continue;
            Result<colony::JobView> job = colony.job(id);
            if (job && job->forced_on == worker) jobs.push_back(*std::move(job));
        }
        return jobs;
    }

private:
    std::map<colony::JobId, colony::WorkerId> workers_;
};

}  // namespace throng::view
