#include "crowd.hpp"

#include <algorithm>

namespace throng::view {

void Crowd::update(const colony::Snapshot& world, double clock, const Lattice& seen) {
    seen_.clear();
    activities_.reset();
    trades_.assign(world.job_types.size() + 1, 0);
    for (const colony::Snapshot::Worker& worker : world.workers) {
        ++trades_[trade_of(worker)];
        activities_[static_cast<std::size_t>(worker.activity)] = true;
        const auto [x, y] = worker.place_at(clock);
        const Vec at{x + 0.5F, y + 0.5F};
        if (seen.index_of(tile_at(at, worker.at.z))) seen_.push_back({at, &worker});
    }
    if (!has(colony::Activity::downed)) return;
    std::ranges::partition(seen_, [](const Figure& figure) {
        return figure.worker->activity == colony::Activity::downed;
    });
}

const Crowd::Figure* Crowd::nearest(Vec at, float reach) const {
    const auto gap = [&](const Figure& figure) { return length(figure.at - at); };
    const auto found = std::ranges::min_element(seen_, {}, gap);
    return found != seen_.end() && gap(*found) <= reach ? &*found : nullptr;
}

std::vector<colony::WorkerId> Crowd::squad_in(Vec corner, Vec opposite) const {
    constexpr float radius = 0.3F;  // A box that cuts into a worker takes it.
    const Vec middle = lerp(corner, opposite, 0.5F);
    const Vec half = corner - middle;
    std::array<std::vector<colony::WorkerId>, 256> by_owner;
    for (const auto& [at, worker] : seen_) {
        if (std::abs(at.x - middle.x) <= std::abs(half.x) + radius &&
            std::abs(at.y - middle.y) <= std::abs(half.y) + radius)
            by_owner.at(worker->owner).emplace_back(worker->id);
    }
    return *std::ranges::max_element(by_owner, {}, [](const auto& ids) { return ids.size(); });
}

}  // namespace throng::view
