// Finds things by place, reading only the chunks in question.
#pragma once

#include "data/ground.hpp"
#include "data/workers.hpp"
#include "movement/walkers.hpp"

namespace throng::colony {

/// Calls `visit(id, tile)` for the things of one sort in a box, in no order. A stockpile comes once
/// for each of its tiles. A finder is empty if there are no such things anywhere.
template <class Id>
using Finder = std::function<void(const Box& box, FunctionRef<void(Id, Position)> visit)>;

// `matching` is as in `NearestQuery`. A finder keeps the references that it is given.
Finder<WorkerId> worker_finder(const Catalog& catalog, const WorkerStore& workers,
                               const Walkers& walkers, const jobs::Board& board,
                               std::string_view matching);
Finder<JobId> job_finder(const Catalog& catalog, const Ground& ground, const JobStore& jobs,
                         std::string_view matching);
Finder<StackId> stack_finder(const Catalog& catalog, const Ground& ground,
                             std::string_view matching, Tick now);
Finder<StockpileId> stockpile_finder(const Catalog& catalog, const Ground& ground,
                                     std::string_view matching);

/// Returns the squared distance, in which no axis counts for more than 2^30.
std::int64_t squared_distance(Position a, Position b);
/// Returns the tiles of the map that a shape may have.
Box bounds_of(const Shape& shape, nav::Size map);

/// Calls `search(box)` for rings of chunks ever further from `to`, until all that is left is
/// further than the square root of `bound`, which `search` may lower.
void search_outwards(Position to, nav::Size map, const std::int64_t& bound,
                     FunctionRef<void(const Box&)> search);

template <class Id>
std::vector<Id> find_in(const Finder<Id>& finder, const Shape& shape, nav::Size map) {
    std::vector<Id> found;
    if (!finder) return found;
    const std::int64_t radius = shape.circle ? shape.circle->radius : 0;
    finder(bounds_of(shape, map), [&](Id id, Position at) {
        if (!shape.circle || squared_distance(at, shape.circle->centre) <= radius * radius)
            found.push_back(id);
    });
    sort_ids(found);
    return found;
}

template <class Id>
Id find_nearest(const Finder<Id>& finder, const NearestQuery<Id>& query, nav::Size map) {
    Id nearest{};
    if (!finder || query.within.value_or(0) < 0) return nearest;
    std::int64_t bound = query.within ? std::int64_t{*query.within} * *query.within : INT64_MAX;
    const auto consider = [&](Id id, Position at) {
        const std::int64_t distance = squared_distance(at, query.to);
        if (distance > bound || (distance == bound && nearest != 0 && id >= nearest)) return;
        if (query.accept && !query.accept(id)) return;
        bound = distance;
        nearest = id;
    };
    search_outwards(query.to, map, bound, [&](const Box& box) { finder(box, consider); });
    return nearest;
}

}  // namespace throng::colony
