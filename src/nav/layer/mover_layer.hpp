// All that a grid keeps for one mover.
#pragma once

#include "areas/area_map.hpp"
#include "entrances/entrance_repair.hpp"

namespace throng::nav {

/// What an edit works in. The layers of a grid share one.
struct EditScratch {
    explicit EditScratch(Memory* memory)
        : changes(memory), old_links(memory), sides(memory), starts(memory), entrances(memory) {}

    std::pmr::vector<TileChange> changes;
    std::pmr::vector<Link> old_links;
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

    /// Repairs the components after the tile at `at` has become `tile`. Adds to `changed` the other
    /// positions whose piece changes.
    void set(Position at, Tile tile, EditScratch& scratch, std::pmr::vector<Box>& changed);
    /// Repairs the link graph after the links between `a` and `b` have changed from `was` to `now`.
    void relink(Position a, Position b, std::span<const Link> was, std::span<const Link> now);
    /// Repairs the areas and entrances after any number of calls of `set` and `relink`. Adds to
    /// `report` the pieces that those have moved to another area.
    void end_edit(EditScratch& scratch, ChangeReport& report, Executor* executor);

    void prefetch_region(Position at) const {
        detail::prefetch(&regions_[regions_.layout().chunk_of(at)]);
    }
    /// Asks for what `set` reads and writes first.
    void prefetch_for_edit(Position at) const {
        prefetch_region(at);
        terrain_.prefetch(at);
        terrain_.prefetch_for_edit(at);
        edited_chunks_.prefetch(regions_.layout().chunk_of(at));
    }

    [[nodiscard]] const Terrain& terrain() const { return terrain_; }
    [[nodiscard]] const Regions& regions() const { return regions_; }
    [[nodiscard]] const AreaMap& areas() const { return areas_; }
    [[nodiscard]] const EntranceGraph& entrances() const { return entrances_; }
    /// See `Grid::stands`.
    [[nodiscard]] std::span<const Position> stands(bool beside) const {
        return beside ? beside_ : on_;
    }

private:
    void list_stands();
    bool set_in_region(Position at, Tile tile);

    Terrain terrain_;
    Regions regions_;
    LinkGraph link_graph_;
    AreaMap areas_;
    EntranceGraph entrances_;
    IndexSet edited_chunks_;  ///< Since `end_edit`.
    std::pmr::vector<Position> on_;
    std::pmr::vector<Position> beside_;
};

}  // namespace throng::nav
