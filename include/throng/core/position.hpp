// Tile coordinates: x runs right, y down and z up through the levels.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <string>

namespace throng {

struct Position {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t z = 0;

    friend constexpr auto operator<=>(const Position&, const Position&) = default;
    friend constexpr Position operator+(Position a, Position b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend constexpr Position operator-(Position a, Position b) {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
};

/// The tiles from `min` to `max`, both included.
struct Box {
    Position min{};
    Position max{};

    [[nodiscard]] constexpr bool contains(Position p) const {
        return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y && p.z >= min.z &&
               p.z <= max.z;
    }
    friend constexpr bool operator==(const Box&, const Box&) = default;
};

/// Returns the smallest box that holds both.
[[nodiscard]] constexpr Box united(const Box& a, const Box& b) {
    return {
        {(std::min)(a.min.x, b.min.x), (std::min)(a.min.y, b.min.y), (std::min)(a.min.z, b.min.z)},
        {(std::max)(a.max.x, b.max.x), (std::max)(a.max.y, b.max.y), (std::max)(a.max.z, b.max.z)}};
}

/// |dx| + |dy| + |dz|: a level counts as one tile.
[[nodiscard]] constexpr std::int64_t manhattan(Position a, Position b) {
    const auto gap = [](std::int64_t p, std::int64_t q) { return p < q ? q - p : p - q; };
    return gap(a.x, b.x) + gap(a.y, b.y) + gap(a.z, b.z);
}

/// "[x, y]" on level 0 and "[x, y, z]" elsewhere, as a scenario file writes it.
[[nodiscard]] std::string to_string(Position position);

}  // namespace throng
