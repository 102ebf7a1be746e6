#include "scaffolds/builders.hpp"

#include <tuple>

namespace throng::colony {

Builders::Builders(const ColonyState& state)
    : state_(state), trades_(state.memory), placed_(state.memory), found_(state.memory) {}

std::span<const Builder> Builders::find(jobs::JobType type, std::uint8_t skill, jobs::Owner owner,
                                        Position at) {
    constexpr std::size_t most = 4;
    if (listed_version_ != state_.construction.workers_version) list_trades();
    if (placed_type_ != type) place(type);
    found_.clear();
    for (const Builder& builder : placed_) {
        const auto is_alike = [&](const Builder& other) {
            return other.mover == builder.mover && other.area == builder.area;
        };
        if (builder.skill >= skill && jobs::may_use(builder.owner, owner) &&
            std::ranges::none_of(found_, is_alike) &&
            state_.board.is_in_zone(state_.workers.board_id(builder.worker), at))
            found_.push_back(builder);
        if (found_.size() == most) break;
    }
    return found_;
}

Builder Builders::of(Slot worker) const {
    const Walker& walker = state_.walkers[worker];
    return {worker, walker.mover, state_.grid.area_at(walker.at, walker.mover)};
}

bool Builders::can_reach(const Builder& builder, Position tile) const {
    return Destination{tile, Approach::beside}.any_stand(
        state_.grid, builder.mover, [&](Position stand) { return can_get_to(builder, stand); });
}

bool Builders::has_safe_stand(const Builder& builder, const jobs::Enclosure& tried) const {
    return Destination{tried.wall(), Approach::beside}.any_stand(
        state_.grid, builder.mover, [&](Position stand) {
            return can_get_to(builder, stand) && !tried.is_lost(stand, builder.mover);
        });
}

void Builders::list_trades() {
    listed_version_ = state_.construction.workers_version;
    placed_type_.reset();
    trades_.clear();
    state_.workers.for_each([&](Slot slot, const Worker& /*worker*/) {
        const jobs::Training training =
            state_.board.training(state_.workers.board_id(slot)).value();
        for (std::size_t i = 0; i < training.does.size(); ++i)
            trades_.push_back({training.does[i], slot, training.skills[i], training.zone});
    });
    std::ranges::sort(trades_, {}, [](const Trade& x) { return std::pair(x.type, x.worker); });
}

void Builders::place(jobs::JobType type) {
    const nav::Grid& grid = state_.grid;
    placed_type_ = type;
    placed_.clear();
    for (const Trade& trade : std::ranges::equal_range(trades_, type, {}, &Trade::type)) {
        const Walker& walker = state_.walkers[trade.worker];
        const Area area = grid.area_at(walker.at, walker.mover);
        const auto is_alike = [&](const Builder& other) {
            return std::tie(other.mover, other.area, other.skill, other.zone, other.owner) ==
                   std::tie(walker.mover, area, trade.skill, trade.zone,
                            state_.workers[trade.worker].owner);
        };
        if (std::ranges::any_of(placed_, is_alike)) continue;
        placed_.push_back({trade.worker, walker.mover, area, grid.tiles_in(area, walker.mover),
                           trade.skill, trade.zone, state_.workers[trade.worker].owner});
    }
    std::ranges::sort(placed_, {},
                      [](const Builder& x) { return std::pair(-x.area_tiles, x.worker); });
}

}  // namespace throng::colony
