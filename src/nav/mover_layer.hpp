// All that a grid keeps for one mover.
#pragma once

#include "area_map.hpp"
#include "cut_finder.hpp"
#include "entrance_graph.hpp"

namespace throng::nav {

/// What an edit works in. The layers of a grid share one.
struct EditScratch {
    explicit EditScratch(Memory* memory)
        : changes(memory), cuts(memory), entrances(memory), chunks(memory), changed(memory) {}

    std::pmr::vector<TileChange> changes;
    CutFinder cuts;
    EntranceBuilder entrances;
    std::pmr::vector<std::uint32_t> chunks;
    std::pmr::vector<Box> changed;  ///< The result.
};

/// Its members point at each other, so it never moves.
class MoverLayer {
public:
    MoverLayer(const Tiles& tiles, const MoveRules& rules, Mover mover, std::span<const Link> links,
               EditScratch& scratch, Memory* memory);
    MoverLayer(const MoverLayer&) = delete;
    MoverLayer& operator=(const MoverLayer&) = delete;
    ~MoverLayer() = default;

    /// After the tile at `at` has become `tile`.
    void repair(Position at, Tile tile, EditScratch& scratch);
    /// After the link between `a` and `b` has changed.
    void relink(std::span<const Link> links, Position a, Position b, EditScratch& scratch);

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const Regions& regions() const { return regions_; }
    [[nodiscard]] const AreaMap& areas() const { return areas_; }
    [[nodiscard]] const EntranceGraph& entrances() const { return entrances_; }
    /// See `Grid::stands`.
    [[nodiscard]] std::span<const Position> stands(bool beside) const {
        return beside ? beside_ : on_;
    }
    /// Has the components of these tiles give their numbers to their areas.
    void name_areas_after(std::span<const Position> tiles, EditScratch& scratch) {
        for (const Position p : tiles) areas_.name_area_after(p);
        if (!tiles.empty()) areas_.rebuild(scratch.changed);
    }

private:
    void list_stands();
    [[nodiscard]] bool holds_a_link(const Box& within_chunk) const;

    Mover mover_;
    Terrain terrain_;
    Regions regions_;
    AreaMap areas_;
    EntranceGraph entrances_;
    std::pmr::vector<Position> on_;
    std::pmr::vector<Position> beside_;
};

}  // namespace throng::nav
