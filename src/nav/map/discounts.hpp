// Where the roads and other tiles with a discount are, so that only searches near them pay for it.
#pragma once

#include <array>
#include <vector>

#include "map/chunk_mask.hpp"
#include "map/cost.hpp"

namespace throng::nav {

class Discounts {
public:
    Discounts(Size map, Memory* memory) : columns_({map.width, map.height}), counts_(memory) {}

    /// Notes that a tile has come, for a `change` of 1, or gone, for -1.
    void count(Position at, Tile tile, int change);

    [[nodiscard]] bool any() const { return total_ != 0; }
    /// The percent of the cheapest road, or that of even ground if there is none.
    [[nodiscard]] int cheapest() const { return cheapest_; }
    /// Returns a number of steps within which, along x and y, no level has a tile with a discount.
    /// It looks no further than `enough`, and then returns that.
    [[nodiscard]] int clearance(const Box& around, int enough) const;

private:
    ChunkLayout columns_;
    std::pmr::vector<std::int32_t> counts_;  ///< By column of chunks. Empty until it is needed.
    std::array<std::int32_t, even_percent> roads_{};  ///< By percent.
    std::int32_t total_ = 0;
    int cheapest_ = even_percent;
};

}  // namespace throng::nav
