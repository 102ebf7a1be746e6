// The ways in which a game can change who does what.
//
//     board.set_preference(mine, {.centre = town});  // Mine near the town first.
//     board.set_preference(JobType::haul, {Prefer::furthest, town});  // Clear the outskirts first.
//
//     struct Cowardice final : jobs::Judge {
//         bool allows(const jobs::Candidate& c) const override { return !on_fire(c.at); }
//     };
#pragma once

#include <cstdint>
#include <optional>

#include "throng/jobs/types.hpp"

namespace throng::jobs {

enum class Prefer : std::uint8_t {
    nearest,
    furthest,
    /// From the worker to the inputs to the job, or to the stack and then its site. Inputs may lie
    /// on the way instead of nearest to the job. It compares the 8 jobs or stacks nearest to the
    /// worker, and the job nearest to each of the 8 nearest stacks of the first need.
    shortest_trip,
};

/// The order of the jobs of one type and priority.
struct Preference {
    Prefer prefer = Prefer::nearest;
    /// What `nearest` and `furthest` are measured from, if not the worker. `furthest`, and any
    /// distance from a centre, is by Manhattan distance.
    std::optional<Position> centre{};
};

/// How the workers that find work in one step share it out.
enum class Matching : std::uint8_t {
    /// Of several who would take the same job, the nearest gets it.
    nearest_first,
    /// The same work is taken, but those who chose the same type and rank of job then exchange it
    /// so that they walk less in all. Workers under a range, a judge or a back-off keep theirs, as
    /// do those on a forced or shared job.
    least_walking,
};

/// Work that a worker could take.
struct Candidate {
    WorkerId worker{};
    Position from{};
    JobType type{};
    Position at{};
    std::optional<JobId> job{};  ///< Empty for a haul.
    StackId stack{};             ///< For a haul.
};

/// A stack from which a worker could meet a need.
struct ItemCandidate {
    WorkerId worker{};
    Position from{};
    std::optional<JobId> job{};  ///< Empty for a reservation.
    StackId stack{};
    Kind kind{};
    Position at{};
};

/// A site to which a worker could haul a stack.
struct SiteCandidate {
    WorkerId worker{};
    Position from{};
    StackId stack{};
    Kind kind{};
    SiteId site{};
    Position at{};  ///< Of the site.
};

/// How a judge refuses inputs and sites.
enum class SupplyRefusals : std::uint8_t {
    none,
    /// For all workers alike. An input is refused to all jobs of a type or to none, and a site to
    /// all stacks of a kind or to none.
    alike,
    any,
};

/// The game's own say. It is asked from several threads at once, in no fixed order, so an answer
/// must depend only on what does not change during a call to the board. It must not call the board.
///
/// Idle workers do not ask again by themselves. When a no becomes a yes, call `set_worker` for the
/// worker, or `reconsider` for the work, the stack or the site.
class Judge {
public:
    Judge() = default;
    Judge(const Judge&) = delete;
    Judge& operator=(const Judge&) = delete;
    virtual ~Judge() = default;

    [[nodiscard]] virtual bool allows(const Candidate& /*candidate*/) const { return true; }
    /// Makes it seem this many tiles worse, up to 2^30. There is no bonus, so that a search can
    /// stop at the best so far: to favour some work, put a penalty on the rest.
    [[nodiscard]] virtual std::uint32_t penalty(const Candidate& /*candidate*/) const { return 0; }
    /// Returns a penalty that all work of the candidate's type in a box has at least, or nothing if
    /// none of it is allowed. A search then passes over a wide region without asking about each job
    /// in it. The candidate names only the worker and the type.
    [[nodiscard]] virtual std::optional<std::uint32_t> least_penalty(const Candidate& /*candidate*/,
                                                                     const Box& /*box*/) const {
        return 0;
    }
    /// Whether a worker may use a stack as an input, a tool or what it reserves. If not, it takes
    /// the next best. It passes over a job for which too little is allowed.
    [[nodiscard]] virtual bool allows_items(const ItemCandidate& /*candidate*/) const {
        return true;
    }
    /// Whether a worker may haul a stack to a site. If not, it takes the next best, which may be of
    /// a lower priority. It passes over a stack for which no site is allowed.
    [[nodiscard]] virtual bool allows_site(const SiteCandidate& /*candidate*/) const {
        return true;
    }
    /// Says what the refusals of `allows_items` and `allows_site` depend on, so that the board can
    /// ask less often.
    [[nodiscard]] virtual SupplyRefusals supply_refusals() const { return SupplyRefusals::any; }
};

}  // namespace throng::jobs
