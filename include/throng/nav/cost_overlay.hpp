// Costs on top of the map's own, for one query or one faction: danger, a crowd, a lit street.
//
//     nav::CostOverlay danger(grid);
//     danger.add({{10, 10}, {20, 14}}, 400).value();  // Each tile counts as four more steps.
//     finder.find({.from = scout, .to = camp, .costs = &danger});
//
// A change takes a few nanoseconds a tile, and repairs nothing. An overlay never closes a tile, so
// what can be reached stays the same. Any number of searches may read it at once. A change needs it
// to itself.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>

#include "throng/nav/grid.hpp"

namespace throng::nav {

/// The most that an overlay adds to a tile, where a step on even ground is 100.
inline constexpr std::int32_t max_extra_percent = 50'000;

class OverlayState;

/// What it holds for a tile is added to the `Step::percent` of each step onto that tile. A large
/// mover pays the most that any tile under it has. It takes 2 bytes a tile in the squares of 16 by
/// 16 that have been given a cost since the last `clear`.
class CostOverlay {
public:
    /// It serves any grid of the same size and kind of tile.
    explicit CostOverlay(const Grid& grid, std::pmr::memory_resource* memory = nullptr);
    CostOverlay(CostOverlay&&) noexcept;
    /// Between overlays of one size this counts as a change of the costs, so what uses it goes on.
    CostOverlay& operator=(CostOverlay&& other) noexcept(false);
    ~CostOverlay();

    /// Sets the extra cost of a tile. Fails off the map, below 0 and over `max_extra_percent`.
    Result<> set(Position at, std::int32_t percent);
    /// Adds to the extra cost of each tile of a box that is on the map. A negative number takes it
    /// away again. Fails, and changes nothing, if a tile would leave the range that `set` allows,
    /// or the box's `min` is beyond its `max`.
    Result<> add(const Box& box, std::int32_t percent);
    /// Adds in the same way to the tiles of one level that are within a range of `centre`, as
    /// `PathQuery::range` measures it.
    Result<> add_around(Position centre, std::int32_t range, std::int32_t percent);
    /// Sets every tile to 0, and keeps the memory.
    void clear();
    /// Returns the extra cost of a tile, or 0 off the map.
    [[nodiscard]] std::int32_t at(Position at) const;

    /// Returns the costs as bytes that `load` accepts.
    [[nodiscard]] std::string save() const;
    /// Fails if the bytes are damaged, or are from a map of another size.
    static Result<CostOverlay> load(const Grid& grid, std::string_view saved,
                                    std::pmr::memory_resource* memory = nullptr);

private:
    friend const OverlayState* state_of(const CostOverlay* overlay);

    detail::Owned<OverlayState> state_;
};

}  // namespace throng::nav
