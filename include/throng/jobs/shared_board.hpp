// The job board for free-threaded use: any thread may post, claim and cancel at any time. Who gets
// what then depends on timing, so this is outside the determinism contract.
//
//     jobs::SharedBoard board({.areas = &navmesh}, std::array{mine, chop});
//     const jobs::Posting posting = board.post(seam, {.type = mine, .at = {9, 0}}).value();
//
//     // On a worker's thread:
//     jobs::Assignment work = board.claim(ada, {.at = here, .does = mining}).value();
//     while (work) {
//         walk_and_do(work.step());
//         work.report([&](const jobs::Step& done, jobs::LockedList& list) { apply(done, list); });
//     }
//
//     posting.cancel();  // On any thread, with no lock.
//
// It is made of lists, each a Board with its own lock. Each type that is named `apart` has one. The
// common list has all other types, and the stacks and sites, since their jobs compete for those.
// Calls hold one lock at a time, but for `with_all`, which takes them in order. A callback runs
// under the lock, and may use only the lists that it is given, and `Posting::cancel`.
#pragma once

#include "throng/core/function_ref.hpp"
#include "throng/jobs/board.hpp"

namespace throng::jobs {

class SharedList;
struct PostingFlag;
struct SharedLists;

/// One list of a SharedBoard, for as long as a callback has it: those calls of a Board that leave
/// postings and assignments to their own handles.
class LockedList : Board {
public:
    using Board::audit, Board::count_reasons, Board::explain, Board::explain_all, Board::holding;
    using Board::for_each_stack_of, Board::forget_kind, Board::kind_info, Board::set_kind,
        Board::step_count, Board::take_aged_kind;
    using Board::hold, Board::reconsider, Board::set_preference, Board::set_priority;
    using Board::map_changed, Board::set_zone;
    using Board::move_job;
    using Board::remove_site, Board::remove_stack, Board::set_site, Board::set_stack,
        Board::transfer;

    LockedList(const LockedList&) = delete;
    LockedList& operator=(const LockedList&) = delete;
    ~LockedList() = default;

private:
    friend class SharedList;
    explicit LockedList(const BoardOptions& options) : Board(options) {}
};

/// A posted job. Any number of threads may use it and its copies, while the board lives.
class Posting {
public:
    Posting() = default;

    /// Sets one atomic flag, which is seen before the job's next step. True if this call is what
    /// ends the job: then it is never finished, and its claims are freed by its list's next call.
    bool cancel() const;

private:
    friend class SharedList;
    Posting(PostingFlag* flag, std::uint64_t open) : flag_(flag), open_(open) {}

    PostingFlag* flag_ = nullptr;
    std::uint64_t open_ = 0;
};

/// One worker's work, for one thread at a time. It must not outlive the board. Destroying it frees
/// its claims, so none can leak.
class Assignment {
public:
    Assignment() = default;
    Assignment(Assignment&& other) noexcept;
    Assignment& operator=(Assignment&& other) noexcept;
    ~Assignment();

    /// False if there was no work, or it is over. Then put down whatever the worker still has.
    explicit operator bool() const { return list_ != nullptr; }
    [[nodiscard]] const Step& step() const { return step_; }

    /// As `Board::report`. If that accepts the step, `apply` does it to the game and to the list's
    /// stacks, as one with the report. Otherwise the work is over, or `step` has changed.
    bool report(FunctionRef<void(const Step& done, LockedList& list)> apply);
    bool report();
    /// As `Board::advance`. Empty if the work is over, or `step` has changed.
    std::optional<Units> advance(std::uint32_t work);
    /// As `Board::decline`.
    void decline();

private:
    friend class SharedList;
    Assignment(SharedList& list, const Step& step) : list_(&list), step_(step) {}

    SharedList* list_ = nullptr;
    Step step_{};
};

class SharedBoard {
public:
    /// `options.executor` is not used, and `options.memory` must be safe for every caller.
    explicit SharedBoard(const BoardOptions& options = {}, std::span<const JobType> apart = {});
    SharedBoard(SharedBoard&&) noexcept;
    SharedBoard& operator=(SharedBoard&&) noexcept;
    ~SharedBoard();

    /// A job of a type apart has no needs, station or `keep`. The board knows no idle workers, so
    /// `min_workers` is 1. Ids and `after` count within one list. Post a chain from its end: a job
    /// that is already there may be finished at any moment, and its followers would then wait for
    /// ever.
    Result<Posting> post(JobId id, const Job& job);
    /// The best work in the first list that has any for the worker, which has no other assignment.
    /// Equal ranks and ageing count only among types that are neighbours in one list.
    Result<Assignment> claim(WorkerId id, const Worker& worker);
    /// As `Board::reserve`.
    Result<Assignment> reserve(WorkerId id, const Worker& worker, std::span<const Need> needs);
    Result<Assignment> reserve(WorkerId id, const Worker& worker, std::span<const Portion> stacks);
    /// Call once a tick, for ageing and for back-offs to end.
    void tick();

    /// For all else: stacks and sites, which are in the list of `JobType::haul`, and `explain`.
    void with_list(JobType type, FunctionRef<void(LockedList&)> use);
    /// Stops every thread, as an edit of the map or a zone must.
    void with_all(FunctionRef<void(std::span<LockedList* const>)> use);

private:
    detail::Owned<SharedLists> lists_;
};

}  // namespace throng::jobs
