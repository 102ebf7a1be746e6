#include "inspect/spatial_queries.hpp"

namespace throng::colony {
namespace {

std::int32_t saturate(std::int64_t coordinate) {
    constexpr std::int64_t furthest = 1 << 30;
    return static_cast<std::int32_t>(std::clamp(coordinate, -furthest, furthest));
}

/// Visits the chunks that are `ring` chunks from the one at `corner`, on its level.
void search_ring(Position corner, std::int32_t ring, nav::Size map,
                 FunctionRef<void(const Box&)> search) {
    const Position reach{ring * chunk_side, ring * chunk_side};
    const Position low = corner - reach;
    const Position high = corner + reach + Position{chunk_side - 1, chunk_side - 1};
    const auto search_part = [&](std::int32_t left, std::int32_t top, std::int32_t right,
                                 std::int32_t bottom) {
        const Box part = clip({{left, top, corner.z}, {right, bottom, corner.z}}, map);
        if (part.min.x <= part.max.x && part.min.y <= part.max.y) search(part);
    };
    search_part(low.x, low.y, high.x, low.y + chunk_side - 1);
    if (ring == 0) return;
    search_part(low.x, high.y - chunk_side + 1, high.x, high.y);
    search_part(low.x, low.y + chunk_side, low.x + chunk_side - 1, high.y - chunk_side);
    search_part(high.x - chunk_side + 1, low.y + chunk_side, high.x, high.y - chunk_side);
}

}  // namespace

Finder<WorkerId> worker_finder(const Catalog& catalog, const WorkerStore& workers,
                               const Walkers& walkers, const jobs::Board& board,
                               std::string_view matching) {
    const std::optional<jobs::JobType> type = catalog.find_type(matching);
    if (!matching.empty() && !type) return {};
    return [&workers, &walkers, &board, type](const Box& box,
                                              FunctionRef<void(WorkerId, Position)> visit) {
        walkers.for_each_in_chunks(box, [&](Slot slot) {
            const Position at = walkers[slot].at;
            if (!box.contains(at)) return;
            if (type &&
                std::ranges::count(board.training(workers.board_id(slot))->does, *type) == 0)
                return;
            visit(workers[slot].id, at);
        });
    };
}

Finder<JobId> job_finder(const Catalog& catalog, const Ground& ground, const JobStore& jobs,
                         std::string_view matching) {
    const std::optional<jobs::JobType> type = catalog.find_type(matching);
    if (jobs.size() == 0 || (!matching.empty() && !type)) return {};
    return [&ground, &jobs, type](const Box& box, FunctionRef<void(JobId, Position)> visit) {
        ground.for_each_job_in(box, [&](Slot slot, Position at) {
            if (!type || jobs.terms_of(slot).type == *type) visit(jobs[slot].id, at);
        });
    };
}

Finder<StackId> stack_finder(const Catalog& catalog, const Ground& ground,
                             std::string_view matching, Tick now) {
    const std::pmr::vector<jobs::Kind> named = catalog.kinds_for(matching);
    const auto has_stacks = [&](jobs::Kind kind) { return ground.count_all(kind).in_stacks != 0; };
    if (matching.empty() ? ground.stack_count() == 0 : std::ranges::none_of(named, has_stacks))
        return {};
    return [&catalog, &ground, now, filter = catalog.filter_of(matching),
            kinds = std::vector(named.begin(), named.end())](
               const Box& box, FunctionRef<void(StackId, Position)> visit) {
        ground.for_each_stack_in(box, [&](const Stack& stack) {
            if (kinds.empty() || (std::ranges::binary_search(kinds, catalog.base_of(stack.kind)) &&
                                  catalog.passes(filter, stack.kind, now)))
                visit(stack.id, stack.at);
        });
    };
}

Finder<StockpileId> stockpile_finder(const Catalog& catalog, const Ground& ground,
                                     std::string_view matching) {
    const std::pmr::vector<jobs::Kind> named = catalog.kinds_for(matching);
    if (ground.stockpiles.size() == 0 || (!matching.empty() && named.empty())) return {};
    return [&ground, kinds = std::vector(named.begin(), named.end())](
               const Box& box, FunctionRef<void(StockpileId, Position)> visit) {
        ground.for_each_stockpile_tile_in(box, [&](Position at) {
            const Slot slot = ground.stockpile_at(at);

            const auto accepts = [&](jobs::Kind kind) {
                return ground.stockpiles.accepts(slot, kind);
            };
            if (kinds.empty() || std::ranges::any_of(kinds, accepts))
                visit(ground.stockpiles[slot].id, at);
        });
    };
}

std::int64_t squared_distance(Position a, Position b) {
    const auto squared = [](std::int64_t p, std::int64_t q) {
        const std::int64_t gap = saturate(p - q);
        return gap * gap;
    };
    return squared(a.x, b.x) + squared(a.y, b.y) + squared(a.z, b.z);
}

Box bounds_of(const Shape& shape, nav::Size map) {
    if (!shape.circle) {
        const auto [a, b] = shape.box;
        return clip({{std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)},
                     {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}},
                    map);
    }
    const auto [x, y, z] = shape.circle->centre;
    const std::int64_t radius = shape.circle->radius;
    return clip({{saturate(x - radius), saturate(y - radius), z},
                 {saturate(x + radius), saturate(y + radius), z}},
                map);
}

void search_outwards(Position to, nav::Size map, const std::int64_t& bound,
                     FunctionRef<void(const Box&)> search) {
    // No tile is nearer to `to` than to this one.
    const Position start{std::clamp(to.x, 0, map.width - 1), std::clamp(to.y, 0, map.height - 1),
                         std::clamp(to.z, 0, map.levels - 1)};
    const std::int32_t rings = std::max(map.width, map.height) / chunk_side + 1;
    for (std::int32_t ring = 0; ring <= rings; ++ring) {
        const std::int32_t gap = std::max((ring - 1) * chunk_side + 1, 0);
        if (squared_distance({gap}, {}) > bound) return;
        // Levels in the order 0, -1, 1, -2, 2 from the start's.
        for (std::int32_t i = 0; i < 2 * map.levels; ++i) {
            const std::int32_t rise = i % 2 == 0 ? i / 2 : -(i + 1) / 2;
            if (squared_distance({gap, 0, rise}, {}) > bound) break;
            const Position corner{start.x & -chunk_side, start.y & -chunk_side, start.z + rise};
            if (map.contains(corner)) search_ring(corner, ring, map, search);
        }
    }
}

}  // namespace throng::colony
