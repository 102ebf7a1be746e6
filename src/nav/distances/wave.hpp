// Dijkstra's search for 64 tiles at a time. Every step takes a whole number of ticks, so the tiles
// that are reached at one tick are a mask in each block, and a step is a shift.
#pragma once

#include <array>
#include <vector>

#include "distances/block.hpp"
#include "distances/place_table.hpp"
#include "distances/stands.hpp"

namespace throng::nav {

/// Tells a wave where to go and what to look for.
class WaveGuide {
public:
    struct BlockPlan {
        BlockMask watched = 0;
        Tick last_tick = 0;  ///< After this the block is a wall.
    };

    /// Called once for each block, before the wave enters it and no earlier than `now`.
    virtual BlockPlan plan(Position corner, Tick now) = 0;
    /// Reports the first arrival at some watched tiles. Returns the tiles to watch from now on.
    virtual BlockMask arrive(Position corner, BlockMask tiles, Tick tick) = 0;

    /// The wave stops soon after this tick.
    [[nodiscard]] Tick last_tick() const { return last_tick_; }

protected:
    WaveGuide() = default;
    WaveGuide(const WaveGuide&) = default;
    WaveGuide& operator=(const WaveGuide&) = default;
    ~WaveGuide() = default;

    void stop_after(Tick tick) { last_tick_ = std::min(last_tick_, tick); }
    void restart() { last_tick_ = last_possible_tick; }

private:
    Tick last_tick_ = last_possible_tick;
};

/// No step takes less than two ticks, so a round does two at once.
class Wave {
public:
    explicit Wave(Memory* memory);

    void run(const Origin& origin, WaveGuide& guide);

private:
    enum Side : std::uint8_t { east, south, west, north };  // As in `detail::sides`.

    struct Block {
        /// The tiles that steps arrive at, by tick in a ring. A slot is never cleared, since all
        /// that it held has been seen.
        std::array<BlockMask, 8> due{};
        /// The same for this round's two ticks, from `delayed_`.
        std::array<BlockMask, 2> due_late{};
        BlockMask unseen = 0;
        /// An outward step to one of these is dear, so `due` does not count for them.
        BlockMask slow_to_enter = 0;
        BlockMask notable = 0;  ///< Watched, an exit, or slow to leave.
        Tick last_tick = 0;
        Tick listed_for = -1;
        /// By side: the tiles that have an open one there.
        std::array<BlockMask, 4> open_towards{};
        std::array<Block*, 4> neighbours{};  ///< By side, or null until it is needed.

        Position corner{};
        BlockMask watched = 0;
        BlockMask exits = 0;
        BlockMask slow_to_leave = 0;  ///< An inward step from one of these is dear.
        std::uint32_t first_patch = 0;
        std::uint32_t patch_count = 0;
    };

    /// The slow tiles of a block that have the same cost.
    struct Patch {
        BlockMask tiles;
        int percent;
        std::int16_t straight;  ///< In ticks, as is `diagonal`.
        std::int16_t diagonal;
    };

    /// Where in one block the steps from some tiles end.
    struct Steps {
        BlockMask straight;
        BlockMask diagonal;
    };

    /// An arrival that the ring of its block has no room for.
    struct Delayed {
        Block* block;
        BlockMask tiles;
        std::uint32_t next;  ///< In the same round, counted from 1.
        std::uint32_t parity;
    };

    template <bool HasDiagonals>
    void advance(Block& block);
    /// Calls `deliver(to, from_first, from_second)` for each block that steps from the tiles lead
    /// to.
    template <bool HasDiagonals, class Deliver>
    void spread(Block& block, BlockMask first, BlockMask second, Deliver deliver);
    template <bool HasDiagonals>
    void leave_slow_tiles(Block& block, BlockMask first, BlockMask second);
    void enter_slow_tiles(Block& block, Steps first, Steps second);
    void notice(Block& block, BlockMask tiles, Tick tick);
    void take_exit(Position from, Tick tick);

    void delay(Block& block, Steps first, Steps second, const Patch& patch);
    void delay(Block& block, BlockMask tiles, Tick tick);
    void release_delayed();
    void list(Block& block, Tick round, bool is_needed);

    Block& neighbour(Block& block, Side side);
    Block& block_at(Position corner);
    void read_terrain(Block& block);
    void read_slow_tiles(Block& block);
    [[nodiscard]] std::span<const Patch> patches_of(const Block& block) const {
        return std::span(patches_).subspan(block.first_patch, block.patch_count);
    }

    const Origin* origin_ = nullptr;
    WaveGuide* guide_ = nullptr;
    Tick now_ = 0;  ///< The first tick of this round.

    PlaceTable<Block> blocks_;
    std::pmr::vector<Patch> patches_;
    /// The blocks of this round and of the next. Each has room for every block and one more.
    std::pmr::vector<Block*> current_;
    std::pmr::vector<Block*> listed_;
    std::size_t listed_count_ = 0;

    std::pmr::vector<Delayed> delayed_;
    std::uint32_t first_free_ = 0;
    std::size_t waiting_ = 0;
    std::array<std::uint32_t, 512> delayed_by_round_{};  ///< A ring that outlasts the dearest step.
};

}  // namespace throng::nav
