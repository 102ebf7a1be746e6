// Why a job is stuck and why a worker is idle, as data and as a sentence.
//
//     const jobs::WorkerExplanation why = board.explain(ada).value();
//     std::cout << to_string(why);  // "It is idle because job 7 needs more of kind 2."
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "throng/jobs/types.hpp"

namespace throng::jobs {

/// Why a job is not done yet: the first of these that applies.
enum class Reason : std::uint8_t {
    taken,          ///< A worker is on it.
    after,          ///< It waits for another job.
    missing_input,  ///< Too little is unclaimed, in all or where its workers can get at it.
    no_station,   ///< Its station is not on the board as a fixed stack, is forbidden, or is another
                  ///< owner's.
    no_worker,    ///< No worker does its type. Another owner's workers do not count.
    no_skill,     ///< None that does is skilled enough.
    unreachable,  ///< None that is can get there.
    not_allowed,  ///< Zones, ranges, `excluded` or the judge keep the rest from it.
    too_few,      ///< Fewer than `min_workers` could come when one last tried to start it.
    held,         ///< The game holds it back.
    backed_off,   ///< A worker has declined it a short while ago.
    station_busy,  ///< Its station is in use.
    in_stock,      ///< It is a bill, and no more of its product is called for.
    queued,        ///< Its workers are busy.
    // Each of these applies in place of `queued`.
    in_danger,       ///< It lies in a danger.
    inputs_kept,     ///< What it needs is kept for `Explanation::job`, which has a higher priority.
    being_supplied,  ///< A worker is bringing its inputs.
    would_be_undone,  ///< It is a bill, and another would turn its products back.
    would_trap,       ///< Its wall would shut in `Explanation::job` or its inputs, or `worker`.
};

/// Why there is too little of an input: the first of these that applies.
enum class Lack : std::uint8_t {
    out_of_reach,  ///< There is enough, but not where the job's workers can or may go.
    coming,        ///< Some is being made, hauled or used as a tool.
    forbidden,     ///< Some is forbidden.
    absent,
    owned,  ///< In place of `absent`: some is another owner's.
};

struct Explanation {
    Reason reason = Reason::queued;
    /// With `taken`, its leader. Otherwise the worker that it is forced on, who alone then counts.
    std::optional<WorkerId> worker{};
    /// With `missing_input` or `inputs_kept`: the base kind that it waits for, or the lowest of
    /// several that would do.
    std::optional<Kind> missing{};
    bool has_substitutes = false;
    Lack lack = Lack::absent;
    std::uint8_t workers_lacking = 0;  ///< With `taken`: how many more it waits for.
    std::optional<JobId> job{};        ///< The other job that the reason names.
    Owner owner{};  ///< With `no_worker` or `no_skill`: whose workers alone count, if anyone's.
};

struct ReasonCount {
    Reason reason = Reason::queued;
    std::int64_t jobs = 0;

    friend constexpr bool operator==(ReasonCount, ReasonCount) = default;
};

/// What a worker is doing, or why it is not: the first of these that applies.
enum class WorkerState : std::uint8_t {
    busy,        ///< With `job`, or with a haul if that is empty.
    reserving,   ///< Busy with what `reserve` has claimed.
    not_asking,  ///< The game has not called `request_work` since its last assignment.
    asking,      ///< It will look for work in the next step.
    no_footing,  ///< It is where its mover has no area.
    /// The next two are for the best of its types that has a free job, or loose items.
    blocked,  ///< `job` is the nearest, and `why` keeps this worker from it.
    no_room,  ///< No site that it can reach has room for loose items of `kind`.
    no_work,
    supplying,  ///< In place of `busy`: it carries inputs to `job`.
};

struct WorkerExplanation {
    WorkerState state = WorkerState::no_work;
    std::optional<JobId> job{};
    Explanation why{};
    std::optional<Kind> kind{};
};

/// Units of a stack that one worker has claimed.
struct Holder {
    WorkerId worker{};
    std::optional<JobId> job{};  ///< Empty in a haul or a reservation.
    Units quantity = 0;
    bool reserved = false;

    friend constexpr bool operator==(const Holder&, const Holder&) = default;
};

/// What sentences call things: "worker 7", "job 3" and "kind 2", unless a game overrides that.
class Vocabulary {
public:
    Vocabulary() = default;
    Vocabulary(const Vocabulary&) = delete;
    Vocabulary& operator=(const Vocabulary&) = delete;
    virtual ~Vocabulary() = default;

    [[nodiscard]] virtual std::string worker(WorkerId id) const;
    [[nodiscard]] virtual std::string job(JobId id) const;
    [[nodiscard]] virtual std::string kind(Kind id) const;
};

// In English.
[[nodiscard]] std::string to_string(const Explanation& why, const Vocabulary& names = {});
[[nodiscard]] std::string to_string(const WorkerExplanation& why, const Vocabulary& names = {});
[[nodiscard]] std::string to_string(const Holder& holder, const Vocabulary& names = {});

}  // namespace throng::jobs
