#include "crowd.hpp"

#include <algorithm>

namespace throng::view {

void Crowd::update(const colony::Snapshot& world, double clock, const Lattice& seen) {
    seen_.clear();
    trades_.assign(world.job_types.size() + 1, 0);
    for (const colony::Snapshot::Worker& worker : world.workers) {
        ++trades_[trade_of(worker)];
        const auto [x, y] = worker.place_at(clock);
        const Vec at{x + 0.5F, y + 0.5F};
        if (seen.index_of(tile_at(at, worker.at.z))) seen_.push_back({at, &worker});
    }
}

const Crowd::Figure* Crowd::nearest(Vec at, float reach) const {
    const auto gap = [&](const Figure& figure) { return length(figure.at - at); };
    const auto found = std::ranges::min_element(seen_, {}, gap);
    return found != seen_.end() && gap(*found) <= reach ? &*found : nullptr;
}

}  // namespace throng::view
