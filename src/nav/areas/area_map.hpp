// Areas: the components that links join both ways, directly or round a loop of one-way links.
#pragma once

#include <vector>

#include "areas/link_graph.hpp"
#include "areas/scc_finder.hpp"

namespace throng::nav {

/// Keeps the strongly connected components (SCCs) of a LinkGraph as it changes. Only an area that
/// has lost an arc of its own can split, and only an arc between two areas can join any. So an
/// update searches from those alone, and takes each area that is still whole as a single node.
class AreaMap {
public:
    AreaMap(Regions& regions, LinkGraph& links, Memory* memory);

    /// Catches up with the components and the links. Marks the pieces of each component that is now
    /// in another area as moved.
    void update();

    [[nodiscard]] Area area_of(Component component) const {
        return area_by_component_[static_cast<std::size_t>(component)];
    }
    /// Any number will do.
    [[nodiscard]] Area area_of(AreaPiece piece) const {
        const bool is_known = static_cast<std::uint32_t>(piece) < pieces_.extent();
        return is_known ? area_of(pieces_.component_of(piece)) : Area::none;
    }
    [[nodiscard]] Area area_at(Position p) const { return area_of(regions_.component_at(p)); }

    /// Fills `areas`, in order, with `from` and all that one-way links lead to from there.
    void list_reachable(Area from, std::pmr::vector<Area>& areas) const;

    /// 0 for an area that does not exist.
    [[nodiscard]] std::int64_t tiles_in(Area area) const {
        const auto index = static_cast<std::size_t>(area);
        return index < areas_.size() ? areas_[index].tiles : 0;
    }
    [[nodiscard]] Area largest() const;
    [[nodiscard]] std::int64_t count() const {
        return std::ssize(areas_) - 1 - std::ssize(free_areas_);
    }

private:
    struct AreaRecord {
        Component first = Component::none;
        std::uint32_t tiles = 0;
        bool is_broken = false;  ///< It has lost an arc of its own in this update.
    };
    struct Member {
        Component next = Component::none;  ///< In the same area.
        std::uint32_t tiles = 0;           ///< As its area has counted them.
        bool is_reached = false;           ///< By the search of this update.
    };
    /// An arc from one area into another.
    struct Exit {
        Area area{};  ///< That of `arc.from`.
        Arc arc;

        friend auto operator<=>(const Exit&, const Exit&) = default;
    };
    /// The tiles that one SCC has from one former area.
    struct Share {
        Area area;
        std::uint32_t scc;  ///< Its place in `sccs_`.
        std::uint32_t tiles;
    };
    struct Scc {
        std::span<const SccFinder::Member> nodes;
        Area heir_of = Area::none;    ///< The area whose id it keeps.
        std::uint32_t inherited = 0;  ///< The tiles that it has from the largest such area.
    };

    AreaRecord& record(Area area) { return areas_[static_cast<std::size_t>(area)]; }
    Member& member(Component component) { return members_[static_cast<std::size_t>(component)]; }
    [[nodiscard]] std::span<const Exit> exits_of(Area area) const;
    /// The component that stands for this one in the search: itself if its area is broken, and
    /// else the first of its area.
    Component node_of(Component component);

    Area add_area();
    void add_member(Area area, Component component);
    void count_tiles(Component component);
    void remove_if_empty(Component component);

    void start_search();
    void reach(Component component);
    void search();
    void list_shares();
    void choose_ids();
    void regroup();
    void update_exits();

    PieceGraph& pieces_;
    const Regions& regions_;
    LinkGraph& links_;
    /// Apart from `members_`, so that lookups find it in cache.
    std::pmr::vector<Area> area_by_component_;
    std::pmr::vector<Member> members_;  ///< By component.
    std::pmr::vector<AreaRecord> areas_;
    std::pmr::vector<Area> free_areas_;
    std::pmr::vector<Exit> exits_;  ///< Sorted.

    // What an update works in.
    std::pmr::vector<Component> nodes_;
    /// The arcs that the search has followed. `area` is none for those that were not exits.
    std::pmr::vector<Exit> followed_;
    SccFinder scc_finder_;
    std::pmr::vector<Scc> sccs_;
    std::pmr::vector<Share> shares_;
    std::pmr::vector<std::pair<Component, Area>> placements_;
    std::pmr::vector<Component> moved_;
};

}  // namespace throng::nav
