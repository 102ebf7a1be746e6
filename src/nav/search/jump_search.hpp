// Best-first search that jumps over even ground and takes single steps over rough ground.
//
// Jump point search (Harabor and Grastien) prunes a neighbour when a path as cheap reaches it
// without the current tile. That argument looks only at the 3 by 3 tiles around it, so it holds
// wherever those are all even, whatever the rest of the map is like. Jumps therefore stop on rough
// tiles, which are expanded as in A*. One uneven tile does not slow down the whole map.
//
// Without diagonal steps, vertical jumps play their part, and scan to both sides. On hexagons
// and under an overlay, all ground counts as rough.
#pragma once

#include <vector>

#include "map/overlay_state.hpp"
#include "search/link_heuristic.hpp"
#include "search/node_store.hpp"
#include "search/road_heuristic.hpp"

namespace throng::nav {

class JumpSearch {
public:
    JumpSearch(Size map, Memory* memory) : nodes_(map, memory), link_heuristic_(memory) {}

    /// If it is `greedy` it searches less and does not look for short cuts, so the path may be
    /// longer.
    void begin(const CostedMap& map, Position from, const Goal& goal, bool greedy);
    /// For the cheapest of many ends. It searches from all of them at once towards `from`, so that
    /// its jumps have just one tile to look out for.
    void begin_backwards(const CostedMap& map, Position from, std::span<const Position> ends,
                         bool greedy);

    /// Takes one off `expansions` for each node, until that is 0 or it has filled `tiles`.
    SearchStatus resume(std::int64_t& expansions, std::pmr::vector<Position>& tiles);

    /// Between two calls of `resume`.
    void save(detail::Writer& out) const;
    void load(detail::Reader& in, const CostedMap& map);

private:
    using NodeId = NodeStore::NodeId;

    /// Marks the parent of a node that was reached in one step, which may span any distance.
    static constexpr NodeId stepped = NodeStore::parent_flag;

    void prepare(const CostedMap& map, const Goal& goal, std::span<const Position> starts,
                 bool greedy, bool is_backwards);
    template <class Map>
    void expand_by_steps(const Map& map, Position p, Cost cost);
    void expand_even(Position p, Cost cost, Position arrival);
    [[nodiscard]] Position arrival_at(Position p, NodeId parent) const;
    [[nodiscard]] Position last_step(Position from, Position to) const;
    // These take coordinates on the current level. A Position would be packed into registers
    // through memory at each call, and stall.
    void jump(int x, int y, Cost cost, int dx, int dy);
    template <bool Vertical, int Sign>
    void jump_straight(int x, int y, Cost cost);
    template <int SignX, int SignY>
    void jump_diagonal(int x, int y, Cost cost);
    template <int SignY>
    void jump_vertical(int x, int y, Cost cost);
    [[nodiscard]] bool must_pause(Position p, Cost cost) const;
    /// Allows for links, roads and greed in the estimate that an empty map gives.
    [[nodiscard]] Cost adjusted(Position p, Cost plain) const;
    [[nodiscard]] Cost estimate(Position p) const;
    void offer(int x, int y, Cost cost);
    void trace(NodeId last, std::pmr::vector<Position>& tiles) const;

    CostedMap map_;
    const Terrain* terrain_ = nullptr;
    NodeStore nodes_;
    Goal goal_;
    Box goal_bounds_;
    LinkHeuristic link_heuristic_;
    RoadHeuristic road_heuristic_;
    bool is_plain_right_ = true;  ///< Neither of those lowers any estimate.
    bool can_jump_ = true;
    bool has_diagonals_ = true;
    bool is_greedy_ = false;
    bool is_backwards_ = false;
    NodeId current_ = 0;
    int level_ = 0;
    /// A diagonal jump pauses where its estimated total passes this.
    Cost horizon_ = 0;
};

}  // namespace throng::nav
