// All that a grid keeps for one mover.
#pragma once

#include "area_map.hpp"
#include "cut_finder.hpp"
#include "gates.hpp"

namespace throng::nav {

/// What an edit works in. The layers of a grid share one.
struct Workshop {
    explicit Workshop(Memory* memory)
        : changes(memory), cuts(memory), gates(memory), chunks(memory), changed(memory) {}

    std::pmr::vector<Change> changes;
    CutFinder cuts;
    GateBuilder gates;
    std::pmr::vector<std::uint32_t> chunks;
    std::pmr::vector<Box> changed;  ///< The result.
};

/// Its members point at each other, so it never moves.
class Layer {
public:
    Layer(const Tiles& tiles, const Gait& gait, Mover mover, std::span<const Link> links,
          Workshop& shop, Memory* memory);
    Layer(const Layer&) = delete;
    Layer& operator=(const Layer&) = delete;
    ~Layer() = default;

    /// After the tile at `at` has become `tile`.
    void repair(Position at, Tile tile, Workshop& shop);
    /// After the link between `a` and `b` has changed.
    void relink(std::span<const Link> links, Position a, Position b, Workshop& shop);

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const Regions& regions() const { return regions_; }
    [[nodiscard]] const AreaMap& areas() const { return areas_; }
    [[nodiscard]] const Gates& gates() const { return gates_; }
    /// See `Grid::stands`.
    [[nodiscard]] std::span<const Position> stands(bool beside) const {
        return beside ? beside_ : on_;
    }
    /// Has the zones of these tiles give their numbers to their areas.
    void name_areas_after(std::span<const Position> tiles, Workshop& shop) {
        for (const Position p : tiles) areas_.name_area_after(p);
        if (!tiles.empty()) areas_.rebuild(shop.changed);
    }

private:
    void list_stands();
    [[nodiscard]] bool holds_a_link(const Box& within_chunk) const;

    Mover mover_;
    Terrain terrain_;
    Regions regions_;
    AreaMap areas_;
    Gates gates_;
    std::pmr::vector<Position> on_;
    std::pmr::vector<Position> beside_;
};

}  // namespace throng::nav
