// All that a grid keeps for one mover.
#pragma once

#include "area_map.hpp"
#include "entrance_repair.hpp"

namespace throng::nav {

/// What an edit works in. The layers of a grid share one.
struct EditScratch {
    explicit EditScratch(Memory* memory)
        : changes(memory), sides(memory), starts(memory), entrances(memory) {}

    std::pmr::vector<TileChange> changes;
    SideFinder sides;
    std::pmr::vector<AreaPiece> starts;
    EntranceRepair entrances;
};

/// Its members point at each other, so it never moves.
class MoverLayer {
public:
    MoverLayer(const Tiles& tiles, const MoveRules& rules, Mover mover, std::span<const Link> links,
               EditScratch& scratch, Memory* memory);
    MoverLayer(const MoverLayer&) = delete;
    MoverLayer& operator=(const MoverLayer&) = delete;
    ~MoverLayer() = default;

    /// Repairs the areas after the tile at `at` has become `tile`. Adds to `changed` the other
    /// positions whose piece changes.
    void set(Position at, Tile tile, EditScratch& scratch, std::pmr::vector<Box>& changed);
    /// Repairs the areas after the links between `a` and `b` have changed.
    void relink(std::span<const Link> links, Position a, Position b);
    /// Repairs the entrances after any number of calls of `set` and `relink`. Adds to `changed` the
    /// pieces that those have moved to another area.
    void end_edit(EditScratch& scratch, std::pmr::vector<Box>& changed, Executor* executor);

    /// See `Grid::prefetch`.
    void prefetch(Position at) const {
        terrain_.prefetch(at);
        detail::prefetch_all<Region>({&regions_[regions_.layout().chunk_of(at)], 1});
    }

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const Regions& regions() const { return regions_; }
    [[nodiscard]] const AreaMap& areas() const { return areas_; }
    [[nodiscard]] const EntranceGraph& entrances() const { return entrances_; }
    /// See `Grid::stands`.
    [[nodiscard]] std::span<const Position> stands(bool beside) const {
        return beside ? beside_ : on_;
    }
    /// Has the components of these tiles give their numbers to their areas.
    void name_areas_after(std::span<const Position> tiles);

private:
    void list_stands();
    [[nodiscard]] bool holds_a_link(std::span<const Box> boxes,
                                    std::span<const AreaPiece> pieces) const;

    Mover mover_;
    Terrain terrain_;
    Regions regions_;
    AreaMap areas_;
    EntranceGraph entrances_;
    std::pmr::vector<std::uint32_t> edited_chunks_;  ///< Since `end_edit`.
    std::pmr::vector<Position> on_;
    std::pmr::vector<Position> beside_;
};

}  // namespace throng::nav
