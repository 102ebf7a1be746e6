// The open jobs, their terms, and what became of those that are named or waited for.
#pragma once

#include "data/id_table.hpp"
#include "data/outcomes.hpp"
#include "data/recipes.hpp"
#include "data/targets.hpp"
#include "data/tracked.hpp"

namespace throng::colony {

/// The members of `JobTerms` that need no memory.
struct PlainJobTerms {
    std::uint64_t command = 0;  ///< The number of the command that posted the jobs.
    Slot name = no_slot;
    jobs::JobType type{};
    Tick work = 0;
    std::optional<nav::Tile> becomes{};
    std::uint8_t skill = 0;
    bool is_bill = false;
    bool comes_after = false;  ///< Some other job.
    std::uint8_t min_workers = 1;
    std::uint8_t max_workers = 1;
    bool has_warned = false;
    std::optional<Units> keep{};
    std::optional<jobs::Kind> station{};
    Tick decide_within = 0;

    bool has_target = false;
    bool restrains = false;
    bool carries = false;  ///< Its target, to the `bed`.
    Effect effect = Effect::none;
    std::int32_t reach = 0;
    Slot satisfies = no_slot;

    jobs::Owner owner{};
    bool has_stack = false;
    bool follows_stack = false;  ///< It is done where the stack lies.
    bool installs = false;       ///< Its products go on its own tile.
    // Of its products.
    bool inherits = false;
    std::optional<std::uint8_t> quality{};
    std::optional<std::uint16_t> material{};

    std::uint32_t users = 0;
    std::uint64_t hash = 0;

    /// As `Job::is_special`.
    [[nodiscard]] bool is_special() const { return has_target || has_stack || decide_within != 0; }
};

/// What all the jobs of one command have in common.
struct JobTerms : PlainJobTerms {
    explicit JobTerms(Memory* memory)
        : makes(memory), inputs(memory), bed(memory), packed(memory) {}

    /// Returns a job with these terms as the board wants it, but for what differs between them.
    [[nodiscard]] jobs::Job board_job() const {
        return {.type = type,
                .beside = becomes.has_value(),
                .needs = inputs.needs,
                .makes = makes,
                .keep = keep,
                .skill = skill,
                .min_workers = min_workers,
                .max_workers = max_workers,
                .moves = has_target,
                .owner = owner};
    }

    std::pmr::vector<jobs::Amount> makes;
    ItemNeeds inputs;  ///< Its needs and its tools.
    ItemNeeds bed;
    std::pmr::string packed;  ///< The whole command, from which the rest is made.
};

/// What a save keeps of them.
struct SavedTerms {
    SavedTerms() = default;
    explicit SavedTerms(const JobTerms& terms)
        : command(terms.command),
          is_used(terms.users != 0),
          has_warned(terms.has_warned),
          packed(terms.packed) {}

    std::uint64_t command = 0;
    bool is_used = false;
    bool has_warned = false;
    std::string packed;
};

/// Progress is counted in these parts of a tick of work, so that a rate is a percentage.
inline constexpr std::uint16_t usual_rate = 100;

struct Job {
    static constexpr std::uint64_t counter_mask = (std::uint64_t{1} << 48U) - 1;

    JobId id{};  ///< 0 once it is over.
    std::uint64_t user = 0;
    Position at{};
    Slot terms = no_slot;
    Slot worker = no_slot;
    bool reshapes = false;  ///< It changes its tile, and so is worked from beside it.
    /// It has a target or a stack, or the game decides what it gives. So its worker finishes it
    /// alone.
    bool is_special = false;
    std::uint8_t give_ups = 0;  ///< How often a builder has waited in vain for others to move.

    // Its progress, which work_progress.cpp keeps.
    std::uint8_t helpers = 0;  ///< Who are there.
    std::uint64_t since : 48 = 0;
    std::uint64_t rate : 16 = 0;  ///< The progress in each tick from `since` on.
    std::uint64_t done : 48 = 0;  ///< The progress before `since`.
    std::uint64_t helpers_rate : 16 = 0;

    /// Returns its progress in hundredths of a tick, for a job of so many ticks of `work`.
    [[nodiscard]] std::int64_t progress(Tick now, Tick work) const {
        const Tick elapsed = now - static_cast<Tick>(since);
        return std::min(static_cast<std::int64_t>(done) + static_cast<std::int64_t>(rate) * elapsed,
                        work * usual_rate);
    }
    [[nodiscard]] Tick ticks_done(Tick now, Tick work) const {
        return progress(now, work) / usual_rate;
    }
    void set_progress(Tick now, std::int64_t hundredths) {
        since = static_cast<std::uint64_t>(now) & counter_mask;
        done = static_cast<std::uint64_t>(hundredths) & counter_mask;
    }

    /// For a job that is being worked on.
    [[nodiscard]] Tick finishes_at(Tick work) const {
        const std::int64_t left = work * usual_rate - static_cast<std::int64_t>(done);
        const auto pace = static_cast<std::int64_t>(rate);
        return static_cast<Tick>(since) + (left + pace - 1) / pace;
    }
};
static_assert(max_tick * usual_rate <= Job::counter_mask);

/// A bill that has finished once may be cancelled too.
struct JobOutcome {
    bool finished = false;
    bool cancelled = false;
};

/// What became of the last job with a name.
struct JobName : JobOutcome {
    Slot job = no_slot;  ///< While it is open.
    /// Jobs up to this id that come after the name have had their wait ended by an earlier owner.
    std::uint64_t released_up_to = 0;

    // The first time that it finished.
    std::uint64_t finish_number = 0;  ///< Orders those of all names.
    Tick finished_at = 0;
    std::uint64_t worker = 0;
    Slot worker_name = no_slot;
};

/// The outcome of a job that queued commands come after by its id. It is kept while any does.
struct AwaitedJob : JobOutcome {
    std::uint32_t commands = 0;
};

/// A named job's id on the board holds its name, since others may come after it before it has a
/// slot.
inline constexpr std::uint64_t named_job_number = std::uint64_t{1} << (63 - slot_bits);

constexpr jobs::JobId named_job(Slot name) {
    return make_board_id<jobs::JobId>(named_job_number, name);
}

constexpr bool is_named(jobs::JobId id) {
    return static_cast<std::uint64_t>(id) >> slot_bits == named_job_number;
}

/// What is left to do about a job whose own record says that it is over.
struct EndedJob {
    Slot slot = no_slot;
    Slot terms = no_slot;
    JobId id{};
    Position at{};
    bool is_special = false;
};

/// The board finds the jobs by place.
class JobStore : public Tracked<Job> {
public:
    explicit JobStore(Memory* memory)
        : Tracked(memory, detail::Reuse::lowest),
          ids(memory),
          names(memory),
          terms(memory),
          awaited(memory),
          targets(memory),
          decisions(memory),
          set_aside(memory),
          set_aside_for(memory) {}

    /// Adds a job with the next id, and gives it its terms' name.
    Slot open(Position at, Slot terms_slot, std::uint64_t user);
    /// Gives slots and ids to unnamed jobs, and returns the first id. The caller writes the
    /// records.
    JobId open_all(Slot terms_slot, std::span<Slot> slots);
    /// `end` writes only the job's record, and `close` must follow.
    EndedJob end(Slot slot) {
        Job& job = (*this)[slot];
        return {slot, job.terms, std::exchange(job.id, {}), job.at, job.is_special};
    }
    void close(const EndedJob& job);
    void prefetch_close(const EndedJob& job) const {
        prefetch_release(job.slot);
        ids.prefetch(job.id);
    }
    /// Has a name forget its outcome, because a new job is taking it.
    void reuse_name(Slot name);
    /// Whether `note_finished` has anything to do.
    [[nodiscard]] bool is_watched(Slot slot) const {
        return terms_of(slot).name != no_slot ||
               (awaited.size() != 0 && awaited.find((*this)[slot].id) != nullptr);
    }
    void note_finished(Slot slot, Tick now, std::uint64_t worker, Slot worker_name);
    void note_cancelled(Slot slot);
    /// Returns a job's decision, as if nothing had been decided, for the caller to fill in.
    Decision& decide(Slot slot);
    void forget_decision(Slot slot);
    /// Returns null unless the game has decided what the job's next finish gives.
    [[nodiscard]] const Decision* decision_of(Slot slot) const {
        if (!(*this)[slot].is_special) return nullptr;
        const auto found = decisions.find(slot);
        return found != decisions.end() ? &found->second : nullptr;
    }

    void retain_terms(Slot slot) { ++terms[slot].users; }
    void release_terms(Slot slot) {
        if (--terms[slot].users == 0) terms.release(slot);
    }
    [[nodiscard]] const JobTerms& terms_of(Slot slot) const { return terms[(*this)[slot].terms]; }

    /// Returns the slot of an open job, or an error that says why there is none.
    [[nodiscard]] Result<Slot> look_up(const JobRef& job) const;
    [[nodiscard]] Slot find(jobs::JobId id) const {
        return is_named(id) ? names[slot_of(id)].job : slot_of(id);
    }
    [[nodiscard]] jobs::JobId board_id(Slot slot) const {
        const Slot name = terms_of(slot).name;
        return name != no_slot ? named_job(name)
                               : make_board_id<jobs::JobId>((*this)[slot].id - 1, slot);
    }
    [[nodiscard]] bool is_open(Slot slot) const { return slot < extent() && (*this)[slot].id != 0; }
    /// Whether a job that comes after a name is still kept waiting by it.
    [[nodiscard]] bool waits_for(JobId job, Slot name) const {
        return !names[name].finished && job > names[name].released_up_to;
    }

    /// Calls `visit(slot, job)` for each open job.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Slot slot = 0; slot < extent(); ++slot) {
            if (is_open(slot)) visit(slot, (*this)[slot]);
        }
    }

    IdTable ids;
    NameTable<JobName> names;
    SavedPool<JobTerms, SavedTerms> terms;
    detail::FlatMap<std::uint64_t, AwaitedJob> awaited;  ///< By id.
    std::uint64_t names_finished = 0;                    ///< The last `JobName::finish_number`.
    TargetStore targets;
    Decisions decisions;
    detail::FlatMap<Slot, jobs::Amount> set_aside;    ///< By job: the units that it is done to.
    detail::FlatMap<jobs::Kind, Slot> set_aside_for;  ///< The reverse.
};

}  // namespace throng::colony
