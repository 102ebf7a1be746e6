// The places that minds flee from.
#pragma once

#include <optional>

#include "data/chunks.hpp"
#include "throng/core/function_ref.hpp"

namespace throng::colony {

struct ActiveDanger {
    Position at{};
    std::int32_t radius = 0;
    Tick until = 0;

    [[nodiscard]] bool covers(Position tile, std::int32_t margin = 0) const {
        const std::int64_t dx = tile.x - at.x;
        const std::int64_t dy = tile.y - at.y;
        const std::int64_t reach = radius + margin;
        return tile.z == at.z && dx * dx + dy * dy <= reach * reach;
    }
    [[nodiscard]] Box box() const {
        return {at - Position{radius, radius}, at + Position{radius, radius}};
    }
};

class Dangers {
public:
    static constexpr std::int64_t most = 4096;
    static constexpr std::int32_t widest = 1000;

    Dangers(nav::Size map, Memory* memory) : dangers_(memory), near_(map, 0, memory) {}

    /// False if there are too many.
    bool add(const ActiveDanger& danger);
    /// Removes those that are over, and calls `on_end` for each.
    void expire(Tick now, FunctionRef<void(const ActiveDanger&)> on_end);

    [[nodiscard]] bool empty() const { return dangers_.empty(); }
    /// When the last of those that cover a tile ends. 0 if none does.
    [[nodiscard]] Tick until(Position at) const;
    /// A tile well out of all danger that the mover can get to, near `from` and away from the
    /// danger.
    [[nodiscard]] std::optional<Position> find_safe_tile(const nav::Grid& grid, Position from,
                                                         Mover mover) const;
    [[nodiscard]] std::span<const ActiveDanger> all() const { return dangers_; }

private:
    void count(const ActiveDanger& danger, int change);

    std::pmr::vector<ActiveDanger> dangers_;
    ChunkArray<std::uint16_t> near_;  ///< How many reach into each chunk.
};

}  // namespace throng::colony
