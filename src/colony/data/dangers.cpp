#include "data/dangers.hpp"
#include <bit>
#include "throng/core/detail/hasher.hpp"

namespace throng::colony {

namespace {

std::uint64_t cell_key(Position at, int shift) {
    return detail::hash_of(at.x >> shift, at.y >> shift, at.z, shift);
}

}  // namespace

void Dangers::list(Slot index) {
    const ActiveDanger& danger = dangers_[index];
    const auto shift =
        static_cast<int>(std::bit_width(static_cast<unsigned>(2 * (danger.radius + margin))));
    cell_sides_ |= 1U << shift;
    next_in_cell_.push_back(
        std::exchange(cells_.find_or_add(cell_key(danger.at, shift), no_slot), index));
    first_end_ = index == 0 ? danger.until : std::min(first_end_, danger.until);
}

template <class Visit>
void Dangers::for_each_near(Position at, Visit visit) const {
    for (std::uint32_t sides = cell_sides_; sides != 0; sides &= sides - 1) {
        const int shift = std::countr_zero(sides);
        const int half = 1 << (shift - 1);
        for (const Position offset :
             {Position{-half, -half}, {half, -half}, {-half, half}, {half, half}}) {
            for (Slot index = cells_.value_or(cell_key(at + offset, shift), no_slot);
                 index != no_slot; index = next_in_cell_[index])
                visit(dangers_[index]);
        }
    }
}

bool Dangers::add(const ActiveDanger& danger) {
    if (std::ssize(dangers_) == most) return false;
    dangers_.push_back(danger);
    cover_.count(danger, 1);
    list(static_cast<Slot>(dangers_.size() - 1));
    return true;
}

void Dangers::expire(Tick now, FunctionRef<void(const ActiveDanger&)> on_end) {
    if (dangers_.empty() || now < first_end_) return;
    std::erase_if(dangers_, [&](const ActiveDanger& danger) {
        if (danger.until > now) return false;
        cover_.count(danger, -1);
        ended_.push_back(danger);
        return true;
    });
    cells_.clear();
    next_in_cell_.clear();
    cell_sides_ = 0;
    for (Slot index = 0; index < dangers_.size(); ++index) list(index);
    std::ranges::for_each(ended_, on_end);
    ended_.clear();
}

Tick Dangers::until(Position at) const {
    Tick last = 0;
    if (!is_dangerous(at)) return last;
    for_each_near(at, [&](const ActiveDanger& danger) {
        if (danger.covers(at)) last = std::max(last, danger.until);
    });
    return last;
}

std::optional<Position> Dangers::find_safe_tile(const nav::Grid& grid, Position from,
                                                Mover mover) const {
    constexpr std::int32_t furthest_beyond = 24;
    std::int32_t nearest = 1;  // No tile closer than this is out of the deepest danger.
    std::int32_t furthest = 0;
    for_each_near(from, [&](const ActiveDanger& danger) {
        if (!danger.covers(from)) return;
        nearest = std::max(nearest,
                           danger.radius - static_cast<std::int32_t>(manhattan(from, danger.at)));
        furthest = std::max(furthest, 3 * danger.radius + furthest_beyond);
    });
    const auto is_safe = [&](Position tile) {
        bool is_covered = false;
        for_each_near(tile, [&](const ActiveDanger& danger) {
            is_covered = is_covered || danger.covers(tile, margin);
        });
        return !is_covered && grid.connected(from, tile, mover);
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
