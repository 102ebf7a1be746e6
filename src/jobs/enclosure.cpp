#include "throng/jobs/enclosure.hpp"

#include <algorithm>
#include <bit>

#include "spatial/shards.hpp"
#include "throng/core/detail/memory.hpp"
#include "throng/core/result.hpp"

namespace throng::jobs {
namespace {

std::uint16_t bit_of_column(Position at) {
    return static_cast<std::uint16_t>(1U << (at.x & (TilePatch::side - 1)));
}
std::size_t row_of(Position at) {
    return static_cast<std::size_t>(at.y & (TilePatch::side - 1));
}

}  // namespace

Enclosure::Enclosure(const Areas& map, std::pmr::memory_resource* memory)
    : map_(map),
      lost_(detail::or_default(memory)),
      ends_(lost_.get_allocator()),
      areas_(lost_.get_allocator()),
      closed_(lost_.get_allocator()),
      opened_(lost_.get_allocator()) {}

void Enclosure::reset(Position wall) {
    wall_ = wall;
    closed_box_ = {wall, wall};
    lost_.clear();
    ends_.clear();
    areas_.clear();
    closed_.clear();
    opened_.clear();
}

void Enclosure::add(Mover mover, const MapCut& cut) {
    if (static_cast<std::size_t>(mover) < ends_.size())
        detail::misuse("an Enclosure takes each mover once, the lowest first");
    const auto add_area_at = [&](Position at) {
        const std::pair area(mover, map_.area_at(at, mover));
        if (std::ranges::count(areas_, area) == 0) areas_.push_back(area);
    };
    const std::size_t first = lost_.size();
    for (const TilePatch& patch : cut.patches) {
        lost_.push_back(patch);
        for (std::int32_t y = 0; y < TilePatch::side; ++y) {
            for_each_bit(patch.rows[static_cast<std::size_t>(y)], [&](unsigned x) {
                add_area_at(patch.corner + Position{static_cast<std::int32_t>(x), y});
            });
        }
    }
    for (const Position at : cut.opened) opened_.emplace_back(mover, at);
    for (const Position at : cut.closed) {
        closed_.emplace_back(mover, at);
        closed_box_ = united(closed_box_, {at, at});
        add_area_at(at);
        if (std::ranges::count(cut.opened, at - Position{0, 0, 1}) != 0) continue;
        lost_.emplace_back(TilePatch{chunk_corner(at)}).rows[row_of(at)] = bit_of_column(at);
    }
    std::ranges::sort(closed_);
    std::ranges::sort(opened_);
    merge_patches(first);
    ends_.resize(static_cast<std::size_t>(mover), first);
    ends_.push_back(lost_.size());
}

void Enclosure::merge_patches(std::size_t first) {
    const std::span<TilePatch> own = std::span(lost_).subspan(first);
    if (own.empty()) return;
    std::ranges::sort(own, {}, &TilePatch::corner);
    auto last = own.begin();
    for (const TilePatch& patch : own) {
        if (patch.corner != last->corner) *++last = patch;
        std::ranges::transform(last->rows, patch.rows, last->rows.begin(),
                               std::bit_or<std::uint16_t>{});
    }
    lost_.resize(first + static_cast<std::size_t>(last + 1 - own.begin()));
}

std::span<const TilePatch> Enclosure::lost_by(Mover mover) const {
    const auto index = static_cast<std::size_t>(mover);
    if (index >= ends_.size()) return {};
    return std::span(lost_).first(ends_[index]).subspan(index != 0 ? ends_[index - 1] : 0);
}

bool Enclosure::is_lost(Position at, Mover mover) const {
    const std::span<const TilePatch> lost = lost_by(mover);
    const auto patch = std::ranges::lower_bound(lost, chunk_corner(at), {}, &TilePatch::corner);
    return patch != lost.end() && patch->corner == chunk_corner(at) &&
           (patch->rows[row_of(at)] & bit_of_column(at)) != 0;
}

bool Enclosure::is_safe(Position at, Mover mover) const {
    return std::ranges::count(areas_, std::pair(mover, map_.area_at(at, mover))) != 0 &&
           !is_lost(at, mover);
}

bool Enclosure::traps(Spot spot, Mover mover) const {
    const auto any = [&](bool beside, auto test) {
        return std::ranges::any_of(map_.stands(mover, beside),
                                   [&](Position offset) { return test(spot.at + offset); });
    };
    const auto is_closed = [&](Position at) {
        return std::ranges::binary_search(closed_, std::pair(mover, at));
    };
    const auto lost = [&](Position at) { return is_lost(at, mover) || is_closed(at); };
    const auto stays_open = [&](Position at) {
        return map_.area_at(at, mover) != Area::none && !is_closed(at);
    };
    const auto safe = [&](Position at) {
        return (is_safe(at, mover) && !is_closed(at)) ||
               std::ranges::binary_search(opened_, std::pair(mover, at));
    };
    if (spot.access != Access::beside && any(false, stays_open))
        return any(false, lost) && !any(false, safe);
    return (any(false, lost) || any(true, lost)) && !any(true, safe);
}

}  // namespace throng::jobs
