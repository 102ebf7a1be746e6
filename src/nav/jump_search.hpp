// Best-first search that jumps over even ground and takes single steps over rough ground.
//
// Jump point search (Harabor and Grastien) prunes a neighbour when a path as cheap reaches it
// without the current tile. That argument looks only at the 3 by 3 tiles around it, so it holds
// wherever those are all even, whatever the rest of the map is like. Jumps therefore stop on rough
// tiles, which are expanded as in A*. One slow tile does not slow down the whole map.
#pragma once

#include <vector>

#include "goal.hpp"
#include "node_store.hpp"
#include "terrain.hpp"

namespace throng::nav {

class JumpSearch {
public:
    JumpSearch(const Terrain& terrain, Memory* memory);

    enum class Outcome : std::uint8_t { unfinished, found, exhausted };

    void begin(Position from, Goal goal, bool fast);
    /// For the cheapest of many ends. It searches from all of them at once towards `from`, so that
    /// its jumps have just one tile to look out for.
    void begin_backwards(Position from, std::span<const Position> ends, bool fast);

    /// Takes one off `expansions` for each node, until that is 0 or it has filled `tiles`.
    Outcome resume(std::int64_t& expansions, std::pmr::vector<Position>& tiles);

private:
    using NodeId = NodeStore::NodeId;

    void aim(Goal goal, bool fast, bool is_backwards);
    void expand_rough(Position p, Cost cost);
    void expand_even(Position p, Cost cost, Position arrival);
    // These take coordinates on the current level. A Position would be packed into registers
    // through memory at each call, and stall.
    void jump(int x, int y, Cost cost, int dx, int dy);
    template <bool Vertical, int Sign>
    void jump_straight(int x, int y, Cost cost);
    template <int SignX, int SignY>
    void jump_diagonal(int x, int y, Cost cost);
    [[nodiscard]] Cost estimate(Position p) const;
    void offer(int x, int y, Cost cost);
    void trace(NodeId last, std::pmr::vector<Position>& tiles) const;

    const Terrain& terrain_;
    NodeStore nodes_;
    Goal goal_;
    Box goal_bounds_;
    bool fast_ = false;
    bool is_backwards_ = false;
    NodeId current_ = 0;
    int level_ = 0;
    /// A diagonal jump pauses where its estimated total passes this.
    Cost horizon_ = 0;
};

}  // namespace throng::nav
