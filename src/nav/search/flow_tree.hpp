// The cheapest way from every tile to the nearest of some goals, and its repair after edits.
#pragma once

#include <vector>

#include "map/chunk_pages.hpp"
#include "map/overlay_state.hpp"
#include "search/open_list.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::nav {

/// It is built by Dijkstra's search, backwards from the goals. A repair is that of Ramalingam and
/// Reps: it drops the tiles that have lost every way as cheap as theirs, and searches on from their
/// edge and from the edits. Of equally good next steps a tile takes the same one whatever the
/// order of the search, so a repaired tree is the one that would have been built.
class FlowTree {
public:
    using Id = std::uint32_t;
    static constexpr Cost never = std::numeric_limits<Cost>::max();

    struct Node {
        Cost cost = never;
        Id next = detail::no_slot;  ///< `no_slot` on a goal.
        bool is_listed = false;     ///< In `listed_`.
        bool is_queued = false;     ///< With its present cost.
    };

    FlowTree(Size map, Memory* memory) : nodes_(map, memory), open_(memory), listed_(memory) {}

    /// `goals` are sorted, and must last until the next call. Leaves out the tiles that cost more
    /// than `most`.
    void build(const CostedMap& map, std::span<const Position> goals, Cost most);

    /// Notes, for `repair`, that a tile or a link at `at` has changed, or the overlay there.
    void note_edit(Position at);
    void repair();

    /// Null where it does not reach.
    [[nodiscard]] const Node* find(Position p) const {
        const Node* node = nodes_.find(p);
        return node != nullptr && node->cost != never ? node : nullptr;
    }
    [[nodiscard]] Position position(Id id) const { return nodes_.position(id); }
    /// How many tiles the last `build` or `repair` has looked at.
    [[nodiscard]] std::int64_t work() const { return work_; }

    /// Writes the nodes alone.
    void save(detail::Writer& out) const;
    /// Reads nodes that only `find` may use, until the next `build`.
    void load(detail::Reader& in, Size map);

private:
    void list(Position p);
    /// Drops each listed node that no longer has a way as cheap as its cost, and the same for those
    /// that went by way of it.
    void drop_the_cut_off();
    /// Returns the best that the nodes around it give an open tile, by the costs that they have
    /// now.
    [[nodiscard]] Node best_for(Position p);
    /// Whether, for a tile with this cost, the first is the better of two next steps.
    [[nodiscard]] bool is_better_step(Id first, Id second) const;
    void queue(Id id);
    /// Searches on from the queued nodes.
    template <bool WeighsTies, class Map>
    void spread(const Map& map);
    [[nodiscard]] std::uint32_t rank_of(Position p) const {
        return map_.terrain().size().index_of(p);
    }

    CostedMap map_;
    std::span<const Position> goals_;
    Cost most_ = never;
    ChunkPages<Node> nodes_;
    OpenList open_;
    std::pmr::vector<Id>
        listed_;  ///< The nodes whose steps may have changed, and those that were dropped.
    std::int64_t work_ = 0;
};

}  // namespace throng::nav
