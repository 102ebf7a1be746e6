// One worker's choice of work. It only reads, so any number of searches run at once.
#pragma once

#include "search/hauling.hpp"
#include "search/input_planner.hpp"

namespace throng::jobs {

/// How far a search has got. Long walks are dear to measure, and where work is scarce most of them
/// would be measured for a worker who then loses the work.
enum class Depth : std::uint8_t {
    guessed,  ///< Its target and its distance are by the straight line.
    chosen,   ///< It lacks its inputs or its site.
    complete,
};

/// When a search may stop at a guess, if the work is not close by: when others sleep who could do
/// it, or when there is less of it than there are rivals.
struct Guess {
    static const Guess never;
    static const Guess always;

    std::optional<Units> rivals;
};
inline constexpr Guess Guess::never{};
inline constexpr Guess Guess::always{max_units};

/// What a worker would do, and all that it would have to claim.
struct Proposal {
    Rank rank{};
    std::uint32_t stage = 0;        ///< Of its job type.
    std::uint32_t teams_begun = 0;  ///< The low bits of that count, at the time of the search.
    /// A job, or the stack to haul. Not found if there is nothing to do. Its distance is the
    /// worker's own way with its penalty, whatever the preference.
    Nearest target{};
    WorkerId worker_id{};
    Slot worker = no_slot;
    Slot site = no_slot;    ///< Where a haul goes.
    Units left_behind = 0;  ///< Of its stack, for jobs close by. It may leave nothing to haul.
    /// Its inputs in the order of fetching, as a range of the buffer that the search was given.
    const std::pmr::vector<Take>* buffer = nullptr;
    std::uint32_t first_take = 0;
    std::uint32_t take_count = 0;
    /// False if its inputs lie in many stacks. Those are picked only for the worker that wins.
    bool is_planned = true;
    bool helps = false;
    Thing thing = Thing::job;  ///< Of its target.
    Depth depth = Depth::chosen;
    bool is_scarce = false;    ///< A guess at work that most of its rivals must go without.
    bool is_measured = false;  ///< `measure_closely` has nothing more to do.
    /// The judge refused it inputs or sites. Only a search that has found nothing has seen them
    /// all.
    bool has_lacked_supplies = false;
    std::optional<Position> anchor{};  ///< What its inputs are nearest to, if not the job.

    [[nodiscard]] bool is_haul() const { return thing == Thing::stack; }
    [[nodiscard]] std::span<const Take> takes() const {
        return std::span(*buffer).subspan(first_take, take_count);
    }
};

/// Returns a worker's best choice, and appends its inputs to `takes`. The index must be settled.
Proposal propose(const BoardData& data, Slot worker, std::pmr::vector<Take>& takes);

/// These are its two halves: the job or the stack, and then the inputs or the site.
Proposal choose_target(const BoardData& data, Slot worker, Guess guess,
                       std::pmr::vector<Take>& takes);
/// Whether a worker has a haul or a job to do that needs nobody else. The index must be settled.
bool has_work_alone(const BoardData& data, Slot worker, std::pmr::vector<Take>& takes);
void complete(const BoardData& data, Proposal& proposal, std::pmr::vector<Take>& takes);

/// Picks the inputs of a proposal that is not planned. Its job must be on offer to its worker.
void plan_in_full(const BoardData& data, Proposal& proposal, std::pmr::vector<Take>& takes,
                  std::pmr::vector<Nearest>& scratch);

/// Where its work was found.
ReachableSet reachable_from(const BoardData& data, const Proposal& proposal);
/// A search finds the right target, but may overstate the walk to it. Call this before comparing a
/// proposal's distance with another's.
void measure_closely(const BoardData& data, Proposal& proposal);

/// Whether a bucket has work that is ready for a proposal's worker, and the proposal's target is
/// that.
bool is_ready_for(const BoardData& data, const Proposal& proposal, const Bucket& bucket);

/// For a proposal that is not complete: whether its worker is still offered its target. It renews
/// the target's bucket. The index must be settled.
bool is_still_offered(const BoardData& data, Proposal& proposal);

/// Whether a complete proposal can still be claimed after others were, and so is still the worker's
/// best.
bool still_stands(const BoardData& data, const Proposal& proposal);

}  // namespace throng::jobs
