// The links and the geometry that an octree's changes and searches share.
#pragma once

#include "model/category.hpp"

namespace throng::jobs {

inline constexpr std::size_t most_levels = 32;

inline constexpr std::uint32_t tag_bits = 5;
inline constexpr std::uint32_t branch_tag = (1U << tag_bits) - 1;

constexpr bool is_branch(std::uint32_t link) {
    return (link & branch_tag) == branch_tag;
}
constexpr std::uint32_t count_of(std::uint32_t cell) {
    return cell & branch_tag;
}
constexpr Slot slot_of(std::uint32_t link) {
    return link >> tag_bits;
}

/// Which child of a branch above level 0 holds a position, given from the tree's origin.
inline unsigned octant_of(Position offset, int level) {
    const auto half = [&](std::int32_t along) {
        return static_cast<unsigned>(along >> (level - 1)) & 1U;
    };
    return half(offset.x) | half(offset.y) << 1U | half(offset.z) << 2U;
}

/// From level 0 down, ids decide.
inline unsigned child_of(Position offset, std::uint64_t id, int level) {
    return level > 0 ? octant_of(offset, level)
                     : static_cast<unsigned>(id >> (63 + 3 * level)) & 7U;
}

inline Position child_origin(Position origin, std::int32_t half, unsigned child) {
    const auto shift = [&](unsigned bit) { return (child & bit) != 0 ? half : 0; };
    return origin + Position{shift(1), shift(2), shift(4)};
}

inline Box cube(Position origin, int level) {
    const std::int32_t last = (1 << level) - 1;
    return {origin, origin + Position{last, last, last}};
}

}  // namespace throng::jobs
