// Finds the nearest helpers for a team that begins to form, among the workers that look for work in
// a round.
#pragma once

#include "search/job_search.hpp"

namespace throng::jobs {

class Recruiter {
public:
    Recruiter(const BoardData& data, const std::pmr::vector<Proposal>& proposals, Memory* memory)
        : data_(data), proposals_(proposals), octrees_(memory), rolls_(memory), by_type_(memory) {}

    /// One that is still seeking and would take the job, or none.
    Nearest nearest_seeker(const JobRecord& job);
    /// Call when the round is over.
    void clear();

private:
    struct Roll {
        Tree seekers{};
        std::size_t proposals_read = 0;
        JobType type{};
    };

    const BoardData& data_;
    const std::pmr::vector<Proposal>& proposals_;
    Octrees octrees_;
    /// Made only for the types that form teams, so other work pays nothing.
    Pool<Roll> rolls_;
    detail::FlatMap<JobType, Slot> by_type_;
    std::pmr::vector<Record> gone_{proposals_.get_allocator()};
};

}  // namespace throng::jobs
