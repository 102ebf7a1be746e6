// The open jobs, their terms, and what became of those that are named or waited for.
#pragma once

#include "data/id_table.hpp"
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
    std::uint32_t users = 0;
    std::uint64_t hash = 0;
};

/// What all the jobs of one command have in common, as far as the tick reads it.
struct JobTerms : PlainJobTerms {
    explicit JobTerms(Memory* memory) : makes(memory), packed(memory) {}

    std::pmr::vector<jobs::Amount> makes;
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

struct Job {
    JobId id{};  ///< 0 once it is over.
    std::uint64_t user = 0;
    Position at{};
    Slot terms = no_slot;
    Slot worker = no_slot;
    bool reshapes = false;  ///< It changes its tile, and so is worked from beside it.

    std::uint8_t give_ups = 0;  ///< How often a builder has waited in vain for others to move.
    // Its progress, which work_progress.cpp keeps.
    std::uint8_t helpers = 0;  ///< Who are there.
    std::uint8_t rate = 0;     ///< The work done in each tick from `since` on.
    Tick since = 0;
    Tick done = 0;  ///< Before `since`.

    [[nodiscard]] Tick progress(Tick now) const { return done + rate * (now - since); }
    /// For a job that is being worked on.
    [[nodiscard]] Tick finishes_at(Tick work) const {
        return since + (work - done + rate - 1) / rate;
    }
};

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
};

/// The board finds the jobs by place.
class JobStore : public Tracked<Job> {
public:
    explicit JobStore(Memory* memory)
        : Tracked(memory, detail::Reuse::lowest),
          ids(memory),
          names(memory),
          terms(memory),
          awaited(memory) {}

    /// Adds a job with the next id, and gives it its terms' name.
    Slot open(Position at, Slot terms_slot, std::uint64_t user);
    /// Gives slots and ids to unnamed jobs, and returns the first id. The caller writes the
    /// records.
    JobId open_all(Slot terms_slot, std::span<Slot> slots);
    /// `end` writes only the job's record, and `close` must follow.
    EndedJob end(Slot slot) {
        Job& job = (*this)[slot];
        return {slot, job.terms, std::exchange(job.id, {}), job.at};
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
};

}  // namespace throng::colony
