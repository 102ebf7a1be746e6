#include "world/squad.hpp"

#include <numeric>
#include <ranges>

namespace throng::colony {
namespace {

std::int64_t squared_length(Position d) {
    return std::int64_t{d.x} * d.x + std::int64_t{d.y} * d.y + std::int64_t{d.z} * d.z;
}

}  // namespace

SquadPlanner::SquadPlanner(const nav::Grid& grid, const WorkerStore& workers,
                           const Walkers& walkers, Memory* memory)
    : grid_(grid),
      workers_(workers),
      walkers_(walkers),
      finder_(grid, memory),
      frontier_(memory),
      seen_(memory),
      taken_(memory),
      by_group_(memory),
      tiles_(memory) {}

Position SquadPlanner::closest(Slot worker, Position to) {
    const Walker& walker = walkers_[worker];
    const auto is_connected = [&](Position at) {
        return grid_.connected(walker.at, at, walker.mover);
    };
    if (is_connected(to)) return to;
    const nav::Path path =
        finder_
            .find(
                {.from = walker.at, .to = to, .closest = true, .fast = true, .mover = walker.mover})
            .value();
    // The path may take a one-way link, which no worker does without a way back.
    const auto backwards = std::views::reverse(path.tiles);
    return *std::ranges::find_if(backwards, is_connected);
}

std::span<const Position> SquadPlanner::plan(std::span<const Slot> workers, Position to) {
    const auto group_of_index = [&](std::uint32_t i) {
        const Walker& walker = walkers_[workers[i]];
        return std::pair(walker.mover, grid_.area_at(walker.at, walker.mover));
    };
    const auto rank_of = [&](std::uint32_t i) {
        return std::pair(squared_length(walkers_[workers[i]].at - to), i);
    };
    by_group_.resize(workers.size());
    std::iota(by_group_.begin(), by_group_.end(), 0U);
    tiles_.resize(workers.size());
    taken_.clear();
    // The ids of areas differ after a load, so the groups go in the order of their nearest workers.
    for (auto first = by_group_.begin(); first != by_group_.end();) {
        std::iter_swap(first, std::ranges::min_element(first, by_group_.end(), {}, rank_of));
        const auto last = std::partition(first, by_group_.end(),
                                         [&, own = group_of_index(*first)](std::uint32_t i) {
                                             return group_of_index(i) == own;
                                         });
        std::ranges::sort(first, last, {}, rank_of);
        plan_group(workers, {std::to_address(first), static_cast<std::size_t>(last - first)}, to);
        first = last;
    }
    return tiles_;
}

void SquadPlanner::plan_group(std::span<const Slot> squad, std::span<const std::uint32_t> group,
                              Position to) {
    const Slot nearest = squad[group.front()];
    flood_from(closest(nearest, to), walkers_[nearest].mover);
    const auto is_anothers = [&](Position at) {
        return std::ranges::any_of(
            std::array{Activity::holding, Activity::downed}, [&](Activity still) {
                const Slot other = find_on(at, still, no_slot);
                return other != no_slot && !std::ranges::binary_search(squad, other);
            });
    };
    std::size_t placed = 0;
    while (placed < group.size()) {
        const std::optional<Position> at = next_tile();
        if (!at) break;
        if (!is_anothers(*at) && take(*at, mover_)) tiles_[group[placed++]] = *at;
    }
    for (std::size_t i = placed; i < group.size(); ++i)
        tiles_[group[i]] = placed != 0 ? tiles_[group[i % placed]] : centre_;
}

bool SquadPlanner::take(Position at, Mover mover) {
    const std::span<const Position> offsets = grid_.stands(mover, false);
    const auto index_of = [&](Position offset) { return grid_.size().index_of(at - offset); };
    if (std::ranges::any_of(offsets,
                            [&](Position o) { return taken_.find(index_of(o)) != nullptr; }))
        return false;
    for (const Position offset : offsets) taken_.find_or_add(index_of(offset), true);
    return true;
}

std::optional<Position> SquadPlanner::free_tile_near(Slot worker) {
    constexpr int most_tiles = 64;
    flood_from(walkers_[worker].at, walkers_[worker].mover);
    next_tile();
    for (int i = 0; i < most_tiles; ++i) {
        const std::optional<Position> at = next_tile();
        if (!at) break;
        bool is_free = true;
        walkers_.for_each_in_chunks({*at, *at}, [&](Slot other) {
            is_free = is_free && (walkers_[other].at != *at || !walkers_[other].route.at_end());
        });
        if (is_free) return at;
    }
    return std::nullopt;
}

Slot SquadPlanner::find_on(Position at, Activity activity, Slot except) const {
    Slot found = no_slot;
    walkers_.for_each_in_chunks({at, at}, [&](Slot other) {
        if (other != except && walkers_[other].at == at && workers_[other].activity == activity)
            found = std::min(found, other);
    });
    return found;
}

void SquadPlanner::flood_from(Position centre, Mover mover) {
    centre_ = centre;
    mover_ = mover;
    seen_.clear();
    seen_.find_or_add(grid_.size().index_of(centre), true);
    frontier_.assign(1, {0, centre});
}

std::optional<Position> SquadPlanner::next_tile() {
    if (frontier_.empty()) return std::nullopt;
    std::ranges::pop_heap(frontier_, std::greater{});
    const Position at = frontier_.back().second;
    frontier_.pop_back();
    const nav::Size around{3, 3, 3};
    for (std::uint32_t i = 0; i < around.tiles(); ++i) {
        const Position next = at + around.position_of(i) - Position{1, 1, 1};
        if (!grid_.size().contains(next) || seen_.find(grid_.size().index_of(next)) != nullptr ||
            grid_.step(at, next, mover_).cost == 0 || !grid_.connected(at, next, mover_))
            continue;
        seen_.find_or_add(grid_.size().index_of(next), true);
        frontier_.emplace_back(squared_length(next - centre_), next);
        std::ranges::push_heap(frontier_, std::greater{});
    }
    return at;
}

}  // namespace throng::colony
