// What a Grid owns. It never moves, so pathfinders can point at it.
#pragma once

#include "areas/change_report.hpp"
#include "layer/mover_layer.hpp"
#include "map/edit_log.hpp"

namespace throng::nav {

class GridDistances;

struct GridState {
    GridState(const GridOptions& options, Memory* memory);
    GridState(const GridState&) = delete;
    GridState& operator=(const GridState&) = delete;
    ~GridState();

    /// Null for a mover that the grid does not have.
    [[nodiscard]] const MoverLayer* find(Mover mover) const {
        const auto index = static_cast<std::size_t>(mover);
        return index < max_movers ? layers[index].get() : nullptr;
    }
    /// Of a mover that has been checked.
    [[nodiscard]] const MoverLayer& layer(Mover mover) const {
        return *layers[static_cast<std::size_t>(mover)];
    }
    [[nodiscard]] Result<> check(Mover mover) const;
    /// See `Grid::hash`.
    [[nodiscard]] std::uint64_t hash() const;
    /// Rises with each edit that changes something.
    [[nodiscard]] std::uint64_t revision() const { return edits.count(); }

    Tiles tiles;
    Links links;
    std::pmr::vector<MoverClass> movers;
    EditScratch scratch;
    ChangeReport report;
    std::array<detail::Owned<MoverLayer>, max_movers> layers{};
    EditLog edits;  ///< Each tile that has changed, and both ends of each link that has.
    detail::Owned<GridDistances> distances;
};

const GridState& state_of(const Grid& grid);

}  // namespace throng::nav
