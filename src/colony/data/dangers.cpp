#include "data/dangers.hpp"

namespace throng::colony {

bool Dangers::add(const ActiveDanger& danger) {
    if (std::ssize(dangers_) == most) return false;
    dangers_.push_back(danger);
    count(danger, 1);
    return true;
}

void Dangers::expire(Tick now, FunctionRef<void(const ActiveDanger&)> on_end) {
    std::erase_if(dangers_, [&](const ActiveDanger& danger) {
        if (danger.until > now) return false;
        count(danger, -1);
        on_end(danger);
        return true;
    });
}

void Dangers::count(const ActiveDanger& danger, int change) {
    near_.for_each_in(danger.box(), [&](std::uint16_t& near) {
        near = static_cast<std::uint16_t>(near + change);
    });
}

Tick Dangers::until(Position at) const {
    Tick last = 0;
    if (near_[at] == 0) return last;
    for (const ActiveDanger& danger : dangers_) {
        if (danger.covers(at)) last = std::max(last, danger.until);
    }
    return last;
}

std::optional<Position> Dangers::find_safe_tile(const nav::Grid& grid, Position from,
                                                Mover mover) const {
    constexpr std::int32_t margin = 2;
    constexpr std::int32_t furthest_beyond = 24;
    std::int32_t nearest = 1;  // No tile closer than this is out of the deepest danger.
    std::int32_t furthest = 0;
    for (const ActiveDanger& danger : dangers_) {
        if (!danger.covers(from)) continue;
        nearest = std::max(nearest,
                           danger.radius - static_cast<std::int32_t>(manhattan(from, danger.at)));
        furthest = std::max(furthest, 3 * danger.radius + furthest_beyond);
    }
    const auto is_safe = [&](Position tile) {
        const auto covers = [&](const ActiveDanger& danger) { return danger.covers(tile, margin); };
        return grid.connected(from, tile, mover) && std::ranges::none_of(dangers_, covers);
    };
    for (std::int32_t distance = nearest; distance <= furthest; ++distance) {
        // Far out, some of the tiles of a ring are enough.
        for (std::int32_t dy = -distance; dy <= distance; dy += 1 + distance / 32) {
            for (const std::int32_t dx : {std::abs(dy) - distance, distance - std::abs(dy)}) {
                if (is_safe(from + Position{dx, dy})) return from + Position{dx, dy};
            }
        }
    }
    return std::nullopt;
}

}  // namespace throng::colony
