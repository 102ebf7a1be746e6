// Paths for many units, searched on every core within a budget a tick.
//
//     nav::PathService paths(grid, {.executor = &scheduler, .expansions_a_step = 20'000});
//     unit.ticket = paths.request({.from = unit.at, .to = goal}).value();
//     ...
//     grid.set(at, nav::wall).value();
//     paths.map_changed(at);
//     for (const nav::PathEvent& event : paths.step()) {
//         if (event.kind == nav::PathEventKind::found) follow(*paths.path(event.ticket));
//     }
//
// The same calls give the same paths, in the same steps and order, on any executor. One thread at a
// time may use a service. The grid must outlive it, and must not be edited during `step`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>

#include "throng/core/id.hpp"
#include "throng/nav/pathfinder.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::nav {

using PathTicket = Id<struct PathTicketTag>;

struct PathServiceOptions {
    /// Null to search on the caller.
    Executor* executor = nullptr;
    /// The most work in one `step`, and at least 1. Starting a request counts as one expansion.
    /// Only a search that edits have spoilt four times exceeds it, to finish at once.
    std::int64_t expansions_a_step = 100'000;
    /// How many searches can be under way, from 1 to 1,024, and so how many threads can help. Each
    /// has the memory of a Pathfinder. Like the budget, it affects when paths are delivered.
    std::uint32_t searches = 16;
    /// Must be safe to use from the executor's threads. Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

enum class PathEventKind : std::uint8_t {
    /// `path` has the answer, which may be that the goal is out of reach.
    found,
    /// An edit of the grid has blocked the rest of the path or changed its cost, or has hidden a
    /// target in range from its end. The ticket is released.
    invalidated,
};

struct PathEvent {
    PathTicket ticket{};
    PathEventKind kind = PathEventKind::found;

    friend constexpr bool operator==(PathEvent, PathEvent) = default;
};

class PathService {
public:
    explicit PathService(const Grid& grid, const PathServiceOptions& options = {});
    PathService(PathService&&) noexcept;
    PathService& operator=(PathService&&) noexcept;
    ~PathService();

    /// Copies the query. Higher priorities are searched first, and equals are started in the order
    /// of their requests. Fails if the query or the service's options are not valid. The query's
    /// overlay is not copied. It may change between steps, and must stay where it is until the path
    /// is found or released.
    Result<PathTicket> request(const PathQuery& query, std::int32_t priority = 0);

    /// Cancels a request, or forgets its path. It then has no further event.
    Result<> release(PathTicket ticket);

    /// Searches within the budget. A search that is cut short goes on in the next step, also if the
    /// grid has been edited: its path can then be walked, but may miss a new short cut. Returns the
    /// invalidated paths and then the found ones, each in the order of their requests. The list is
    /// valid until the next step.
    std::span<const PathEvent> step();

    /// Of a ticket that has been found. The tiles are valid until it is released.
    [[nodiscard]] Result<Path> path(PathTicket ticket) const;

    /// The unit has reached this index of its path's tiles, so edits behind it do not matter.
    Result<> set_progress(PathTicket ticket, std::size_t tile);

    /// Call it for each edited tile, and for either end of a changed link. The next step checks the
    /// paths that pass near.
    void map_changed(Position at);

    /// How many requests await their answer.
    [[nodiscard]] std::size_t pending() const;

    /// Returns the tickets, the paths and the searches under way as bytes that `load` accepts.
    /// `overlays` lists those that pending requests use, which the game saves itself. Fails if one
    /// is missing. It takes as long as `Grid::hash` at least.
    [[nodiscard]] Result<std::string> save(std::span<const CostOverlay* const> overlays = {}) const;
    /// Returns a service that gives the same tickets, paths and events as the saved one would have.
    /// The grid and the overlays, in the same order, are as they were at `save`. The budget and the
    /// number of searches come from the save, and not from `options`.
    static Result<PathService> load(const Grid& grid, std::string_view saved,
                                    PathServiceOptions options = {},
                                    std::span<const CostOverlay* const> overlays = {});

private:
    class State;
    detail::Owned<State> state_;
};

}  // namespace throng::nav
