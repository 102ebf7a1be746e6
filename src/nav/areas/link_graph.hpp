// The directed graph that links make of the components.
#pragma once

#include <span>
#include <vector>

#include "areas/regions.hpp"

namespace throng::nav {

/// At least one link leads from one component to the other, which is not the same.
struct Arc {
    Component from = Component::none;
    Component to = Component::none;

    friend auto operator<=>(const Arc&, const Arc&) = default;
};

/// It remembers the component at each end of a link, so an edit visits only the links whose ends
/// have changed component. Most of those change no arc.
class LinkGraph {
public:
    LinkGraph(const Regions& regions, Memory* memory);

    /// Takes the links of a tile out of the graph. Call it before they change, and `refresh` after.
    void detach(Position p) { move(p, Component::none); }
    /// Looks up the component of a tile again, if a link ends there.
    void refresh(Position p);
    /// Refreshes the tiles of a box on one level.
    void refresh(const Box& box);
    /// Refreshes the tiles of some pieces, which may be gone. Call it after the other two.
    void refresh(std::span<const AreaPiece> pieces);
    /// Brings the arcs up to date with the calls above, and lists what that changes.
    void commit();

    /// The arcs that the last `commit` added.
    [[nodiscard]] std::span<const Arc> gained() const { return gained_; }
    /// The arcs that the last `commit` removed.
    [[nodiscard]] std::span<const Arc> lost() const { return lost_; }

    template <class Visit>
    void for_each_arc_from(Component from, Visit visit) const {
        auto next = std::ranges::lower_bound(arcs_, Arc{from}, {}, &CountedArc::arc);
        for (; next != arcs_.end() && next->arc.from == from; ++next) visit(next->arc);
    }

private:
    /// An open tile at which a link ends.
    struct Anchor {
        std::uint64_t sort_key = 0;  ///< That of its LinkEnds.
        Position at;
        Component component{};
    };
    struct CountedArc {
        Arc arc;
        std::int32_t links;
    };

    /// The place of the anchor at `p`, or where it would go.
    std::pmr::vector<Anchor>::iterator place_of(Position p);
    Component known_component(Position p);
    void move(Position p, Component to);
    void count(Arc arc, std::int32_t links);

    const Regions& regions_;
    const LinkEnds& links_;
    std::pmr::vector<Anchor> anchors_;      ///< Sorted.
    std::pmr::vector<CountedArc> arcs_;     ///< Sorted.
    std::pmr::vector<CountedArc> pending_;  ///< Changes to the counts, until `commit`.
    std::pmr::vector<Arc> gained_;
    std::pmr::vector<Arc> lost_;
};

}  // namespace throng::nav
