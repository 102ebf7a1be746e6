#include "areas/side_finder.hpp"

#include <algorithm>
#include <utility>

namespace throng::nav {

SideFinder::SideFinder(detail::Memory* memory)
    : searches_(memory), visits_(memory), marks_(memory), members_(memory) {}

void SideFinder::begin(std::size_t extent) {
    if (marks_.size() < extent) marks_.resize(extent);
    first_mark_ += searches_.size();
    searches_.clear();
    visits_.clear();
}

void SideFinder::start_at(Slot node) {
    if (marks_[node] >= first_mark_) return;
    const auto search = static_cast<std::uint32_t>(searches_.size());
    searches_.push_back({.side = search});
    reach(search, node);
}

void SideFinder::merge_sides(std::uint32_t a, std::uint32_t b) {
    const auto [kept, dropped] = std::minmax(a, b);
    for (Search& search : searches_) {
        if (search.side == dropped) search.side = kept;
    }
}

std::uint32_t SideFinder::growing_side(std::uint32_t except) const {
    for (const Search& search : searches_) {
        if (search.unexpanded != no_slot && search.side != except) return search.side;
    }
    return no_slot;
}

bool SideFinder::is_one_side() const {
    return std::ranges::all_of(searches_, [](const Search& search) { return search.side == 0; });
}

/// Leaves each side's size with its lowest search.
std::uint32_t SideFinder::largest_side(std::int64_t tiles) {
    for (Search& search : searches_) {
        const std::int64_t visited = std::exchange(search.tiles, 0);
        searches_[search.side].tiles += visited;
        tiles -= visited;
    }
    if (const std::uint32_t side = growing_side(); side != no_slot) searches_[side].tiles += tiles;
    return std::ranges::max_element(searches_, {}, &Search::tiles)->side;
}

std::span<const SideFinder::Member> SideFinder::members_outside(std::uint32_t side) {
    members_.clear();
    for (std::uint32_t other = 0; other < searches_.size(); ++other) {
        if (other == side || searches_[other].side != other) continue;
        for (const Visit& visit : visits_) {
            if (side_of(visit.node) == other) members_.push_back({other, visit.node});
        }
    }
    return members_;
}

}  // namespace throng::nav
