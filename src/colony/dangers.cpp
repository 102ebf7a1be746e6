#include "dangers.hpp"

namespace throng::colony {

bool Dangers::add(const Threat& threat) {
    if (std::ssize(threats_) == most) return false;
    threats_.push_back(threat);
    count(threat, 1);
    return true;
}

void Dangers::expire(Tick now) {
    std::erase_if(threats_, [&](const Threat& threat) {
        if (threat.until <= now) count(threat, -1);
        return threat.until <= now;
    });
}

void Dangers::count(const Threat& threat, int change) {
    near_.for_each_in(threat.box(), [&](std::uint16_t& near) {
        near = static_cast<std::uint16_t>(near + change);
    });
}

Tick Dangers::until(Position at) const {
    Tick last = 0;
    if (near_[at] == 0) return last;
    for (const Threat& threat : threats_) {
        if (threat.covers(at)) last = std::max(last, threat.until);
    }
    return last;
}

std::optional<Position> Dangers::find_haven(const nav::Grid& grid, Position from,
                                            Mover mover) const {
    constexpr std::int32_t margin = 2;
    constexpr std::int32_t furthest_beyond = 24;
    std::int32_t nearest = 1;  // No tile closer than this is out of the deepest threat.
    std::int32_t furthest = 0;
    for (const Threat& threat : threats_) {
        if (!threat.covers(from)) continue;
        nearest = std::max(nearest,
                           threat.radius - static_cast<std::int32_t>(manhattan(from, threat.at)));
        furthest = std::max(furthest, 3 * threat.radius + furthest_beyond);
    }
    const auto is_safe = [&](Position tile) {
        const auto covers = [&](const Threat& threat) { return threat.covers(tile, margin); };
        return grid.connected(from, tile, mover) && std::ranges::none_of(threats_, covers);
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
