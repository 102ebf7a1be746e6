// Two edits of the map that are each harmless need not be so together. This keeps those of one
// batch apart.
#pragma once

#include <bit>

#include "data/places.hpp"
#include "throng/core/detail/flat_map.hpp"
#include "throng/core/detail/hasher.hpp"

namespace throng::colony {

class SpacedEdits {
public:
    SpacedEdits(const nav::Grid& grid, detail::Memory* memory)
        : radius_(2 * furthest_reach(grid).x + 1),
          shift_(static_cast<int>(std::bit_width(static_cast<unsigned>(2 * radius_)))),
          cells_(memory) {}

    /// May be true a little further off than it need be.
    [[nodiscard]] bool has_any_near(Position at) const {
        for (const int dy : {-radius_, radius_}) {
            for (const int dx : {-radius_, radius_}) {
                if (cells_.find(cell_of(at + Position{dx, dy})) != nullptr) return true;
            }
        }
        return false;
    }
    void add(Position at) { cells_.find_or_add(cell_of(at), true); }
    void clear() { cells_.clear(); }

private:
    [[nodiscard]] std::uint64_t cell_of(Position at) const {
        return detail::hash_of(at.x >> shift_, at.y >> shift_, at.z);
    }

    int radius_;
    int shift_;  ///< A cell is 2^this tiles wide.
    detail::FlatMap<std::uint64_t, bool> cells_;
};

}  // namespace throng::colony
