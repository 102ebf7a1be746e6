// One list of a SharedBoard: a Board, its lock, and the flags that cancel its jobs.
#pragma once

#include <atomic>
#include <mutex>

#include "spatial/octree.hpp"
#include "throng/core/detail/flat_map.hpp"
#include "throng/jobs/shared_board.hpp"

namespace throng::jobs {

struct PostingFlag {
    /// Even while its job is open, and one more once that is cancelled. It only rises, so a posting
    /// never matches a later job.
    std::atomic<std::uint64_t> state{0};
    std::atomic<PostingFlag*>* cancelled = nullptr;  ///< Its list's. Set once.
    PostingFlag* next = nullptr;                     ///< In that.
    JobId job{};
    Slot slot = no_slot;
    bool is_bill = false;
};

class alignas(detail::cache_line) SharedList {
public:
    SharedList(const BoardOptions& options, Memory* memory);

    /// Locking also removes the jobs that have been cancelled.
    void lock();
    void unlock();
    LockedList& locked() { return list_; }

    // These lock by themselves.
    Result<Posting> post(JobId id, const Job& job);
    /// `find` is given a board that has the worker.
    Result<Assignment> assign(WorkerId id, const Worker& worker,
                              FunctionRef<Result<std::optional<Step>>(Board&)> find);
    void tick();
    bool report(Assignment& work, FunctionRef<void(const Step&, LockedList&)> apply);
    std::optional<Units> advance(Assignment& work, std::uint32_t units);
    void give_up(Assignment& work, bool decline);

private:
    /// Whether the step can still be done. If not, the assignment is brought up to date. With
    /// `finishing`, the job can no longer be cancelled afterwards.
    bool confirm(Assignment& work, bool finishing);
    [[nodiscard]] PostingFlag* flag_of(const Step& step);
    void end(Assignment& work);
    void cancel(JobId id);
    /// False if it has been cancelled.
    bool retire(JobId id);
    void hear_changes();

    std::mutex mutex_;
    LockedList list_;
    Board& board_ = list_;
    Pool<PostingFlag> flags_;
    detail::FlatMap<JobId, Slot> flag_slots_;
    /// Those with an assignment, and its step if the board has changed that.
    detail::FlatMap<WorkerId, std::optional<Step>> workers_;
    /// A stack that any thread pushes on, and that the holder of the lock takes whole.
    std::atomic<PostingFlag*> cancelled_{nullptr};
};

}  // namespace throng::jobs
