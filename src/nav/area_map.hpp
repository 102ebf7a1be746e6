// Areas: the components that links join both ways, directly or round a loop of one-way links.
#pragma once

#include <vector>

#include "regions.hpp"
#include "scc_finder.hpp"

namespace throng::nav {

/// An area has the number of one of its components, so without links it is that component and this
/// is empty.
class AreaMap {
public:
    AreaMap(Regions& regions, Memory* memory);

    /// Call it after a change to the links, or to the component at an end of one. Marks each piece
    /// that is now in another area as moved.
    void rebuild();

    /// Which component names an area decides which tiles a later edit reports, so saves keep that.
    [[nodiscard]] bool names_its_area(Position p) const {
        return static_cast<std::uint32_t>(area_at(p)) ==
               static_cast<std::uint32_t>(regions_.component_at(p));
    }
    /// Call `rebuild` after these.
    void name_area_after(Position p);

    [[nodiscard]] Area area_of(Component component) const {
        const auto index = static_cast<std::uint32_t>(component);
        return Area{index < memberships_.size() ? memberships_[index].leader : index};
    }
    /// Any number will do.
    [[nodiscard]] Area area_of(AreaPiece piece) const {
        const PieceGraph& pieces = regions_.pieces();
        const bool is_known = static_cast<std::uint32_t>(piece) < pieces.extent();
        return is_known ? area_of(pieces.component_of(piece)) : Area::none;
    }
    [[nodiscard]] Area area_at(Position p) const { return area_of(regions_.component_at(p)); }

    /// Fills `areas`, in order, with `from` and all that one-way links lead to from there.
    void list_reachable(Area from, std::pmr::vector<Area>& areas) const;

    [[nodiscard]] std::int64_t tiles_in(Area area) const;
    [[nodiscard]] Area largest() const;
    [[nodiscard]] std::int64_t count() const {
        return regions_.pieces().component_count() - merged_count_;
    }

private:
    struct Membership {
        std::uint32_t leader = 0;
        std::uint32_t next = 0;      ///< In a ring of the area's components.
        std::uint32_t last_arc = 0;  ///< Breaks ties, as component numbers depend on past edits.
    };

    void join_into_area(std::span<const SccFinder::Member> area);

    Regions& regions_;
    std::pmr::vector<Membership> memberships_;  ///< By component. Those past the end stand alone.
    std::pmr::vector<Membership> old_memberships_;
    std::int64_t merged_count_ = 0;
    std::pmr::vector<std::pair<Area, Area>> one_ways_;  ///< Sorted.
    SccFinder scc_finder_;
};

}  // namespace throng::nav
