// The job board. The game owns the facts (workers, stacks, sites, jobs) and tells the board when
// they change. The board owns the claims, and decides who does what.
//
//     jobs::Board board({.executor = &scheduler, .areas = &grid});
//     board.set_worker(ada, {.at = {0, 0}, .does = smithing}).value();
//     board.request_work(ada, {0, 0}).value();
//     board.post(sword, {.type = smith, .at = {9, 0}, .needs = one_bar}).value();
//
//     // Each tick:
//     while (auto worker = board.take_revoked()) drop_everything(*worker);
//     for (const jobs::Step& step : board.step()) set_out(step);
//     // When a worker has done a step:
//     if (jobs::Progress progress = board.report(ticket); progress.next) set_out(*progress.next);
//
// One thread at a time may call a board. A call that fails changes nothing. The same calls give the
// same assignments with any executor.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>

#include "throng/core/detail/memory.hpp"
#include "throng/core/result.hpp"
#include "throng/jobs/types.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::jobs {

/// What the pointers point to must outlive the board.
struct BoardOptions {
    /// Null to search on the calling thread.
    Executor* executor = nullptr;
    /// Null if every place can be reached from every other.
    const Areas* areas = nullptr;
    /// How many kinds of mover there are. 0 means 1.
    std::uint8_t movers = 1;
    /// A job posted this many steps ago outranks all younger ones, whatever their type and
    /// priority. 0 for never.
    std::uint64_t ageing = 0;
    /// Must be safe to use from the executor's threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

struct BoardState;

class Board {
public:
    explicit Board(const BoardOptions& options = {});
    Board(Board&&) noexcept;
    Board& operator=(Board&&) noexcept;
    ~Board();

    /// Adds or updates a worker. Changing more than its position revokes its assignment.
    Result<> set_worker(WorkerId id, const Worker& worker);
    /// Frees its claims.
    Result<> remove_worker(WorkerId id);

    /// Adds or updates a stack. Claims that it can no longer meet are revoked, the latest first;
    /// all are if it moves or changes kind.
    Result<> set_stack(StackId id, const Stack& stack);
    Result<> remove_stack(StackId id);

    /// Adds or updates a site. Hauls that no longer fit in it are revoked.
    Result<> set_site(SiteId id, const Site& site);
    /// Its stacks become loose.
    Result<> remove_site(SiteId id);

    /// Refuses an id that is already on the board, and a cycle of `after`.
    Result<> post(JobId id, const Job& job);
    /// Cancels a job and those that wait for it, and frees their claims at once. Returns their ids,
    /// valid until the next call. An id that others named in `after` can be cancelled before it is
    /// posted; the board remembers it until one of the two happens.
    Result<std::span<const JobId>> cancel(JobId id);
    /// A held job stays on the board but is offered to nobody. Its assignment is revoked.
    Result<> hold(JobId id, bool held);

    /// Call before the next `step` with every box in which `Areas::area_at` has changed.
    void map_changed(const Box& box);

    /// A worker without an assignment asks for one. The request stands, at no cost to later steps,
    /// until it is met or the worker is interrupted.
    Result<> request_work(WorkerId id, Position at);
    /// Withdraws the worker's request or gives up its assignment. The game puts down what the
    /// worker has fetched, with `set_stack`.
    Result<> interrupt(WorkerId id);

    /// Matches workers to jobs and claims what those need, all or nothing. Returns the first step
    /// of each new assignment, valid until the next `step`.
    std::span<const Step> step();
    /// Says that a step is done. After a fetch the board's copy of the stack is smaller, and gone
    /// if empty. After a store or a job, add the items with `set_stack`.
    Progress report(Ticket ticket);
    /// Fills `out` with the ticket's step and those after it, whose tickets are null, and returns
    /// how many it wrote. 0 for a stale ticket.
    std::size_t steps(Ticket ticket, std::span<Step> out) const;
    /// The next worker whose assignment the board has ended, as if by `interrupt`.
    std::optional<WorkerId> take_revoked();

    /// Hints that change nothing. On a large board a call mostly waits for memory, and naming the
    /// next dozen or two tickets to report or stacks to set lets those waits overlap.
    void prefetch(std::span<const Ticket> tickets) const;
    void prefetch(StackId id) const;

    /// May look at every worker, so it is for inspection, not for every tick.
    [[nodiscard]] Result<Explanation> explain(JobId id) const;
    /// The board's copy of a stack; zeros if it has none.
    [[nodiscard]] Holding holding(StackId id) const;

    /// Checks, by reading everything, that claims never exceed stock or room, that each has a live
    /// owner, and that the indices agree with the facts and the map.
    [[nodiscard]] Result<> audit() const;
    /// Of every fact, request and claim.
    [[nodiscard]] std::uint64_t hash() const;

private:
    detail::Owned<BoardState> state_;
};

}  // namespace throng::jobs
