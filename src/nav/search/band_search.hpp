// The fast search for a long trip through a forest: a wave that takes 57 tiles in one word.
//
// A band along the straight way is cut into lines across the longer axis. A step to the next line
// is free if it goes straight on or slants towards the goal, since a direct path is made of those.
// Any other step, and any onto uneven ground, adds a few units of detour. Pass k finds all the
// tiles that k units reach. A unit is about 0.7 steps, so the path is nearly the shortest in the
// band.
#pragma once

#include <vector>

#include "map/terrain.hpp"

namespace throng::nav {

/// It keeps to the start's level, takes no link, and needs diagonal steps and no roads. Where the
/// band holds no good way it is soon `exhausted`, and another search has to take over.
class BandSearch {
public:
    explicit BandSearch(Memory* memory)
        : lines_(memory), recent_(memory), log_(memory), passes_(memory), goals_(memory) {}

    /// Returns false for a trip that it cannot do: also if the ends are not those beside one tile,
    /// or the uneven tiles on the way differ much in cost. The grid must stay as it is until it is
    /// done.
    bool begin(const Terrain& terrain, Position from, std::span<const Position> ends);

    /// Makes one pass, and adds its work to `expansions`. Once it has `found` the way, it has added
    /// the tiles after the start to `tiles`.
    SearchStatus advance(std::int64_t& expansions, std::pmr::vector<Position>& tiles);

private:
    /// Higher bits are towards the goal.
    using Bits = std::uint64_t;

    struct Line {
        Bits even;
        Bits uneven;
        Bits slant_towards;  ///< Where such a step from the line before may end.
        Bits slant_away;
        int first_lane;
        unsigned shift;  ///< How far the band has moved since the line before: 0 or 1.
    };
    /// The lines that a pass has looked at.
    struct Pass {
        int first = 0;
        int end = 0;
        std::size_t logged_at = 0;
    };
    /// A tile by its line in the band, and its lane on the map.
    struct Place {
        int line = 0;
        int lane = 0;
    };

    void read_lines(Position from, Position to);
    /// Sets `delay_` by a sample of the uneven tiles. False if they differ too much for that.
    bool choose_delay();
    void make_pass();
    /// Returns what the pass so many before this one has reached, by line.
    Bits* recent(int back);
    [[nodiscard]] bool is_reached(Place place, int pass) const;
    /// Returns the place that a pass came to `place` from, and lowers `pass` to that of the place.
    [[nodiscard]] Place source_of(Place place, int& pass) const;
    /// False if the way costs much more than the passes took it to.
    bool trace(Place goal, std::pmr::vector<Position>& tiles) const;
    [[nodiscard]] Place place_of(Position p) const;
    [[nodiscard]] Position position_of(Place place) const;

    const Terrain* terrain_ = nullptr;
    bool by_column_ = false;
    /// The band only ever leans towards higher lanes, so some waves run from the ends to the start.
    bool is_reversed_ = false;
    int level_ = 0;
    int first_line_ = 0;  ///< On the map.
    int direction_ = 1;
    int delay_ = 1;  ///< The units that a step onto uneven ground adds.
    int most_passes_ = 0;
    std::pmr::vector<Line> lines_;  ///< The last is closed.
    std::pmr::vector<Bits> recent_;
    std::pmr::vector<Bits>
        log_;  ///< What each pass has reached. The first holds where the wave starts.
    std::pmr::vector<Pass> passes_;
    std::pmr::vector<Place> goals_;
};

}  // namespace throng::nav
