#include "links.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "throng/core/detail/hasher.hpp"

namespace throng::nav {
namespace {

std::pair<Position, Position> tiles_of(const Link& link) {
    return std::minmax(link.from, link.to);
}

/// All but its cost, and the order of the ends of a two-way link.
auto role_of(const Link& link) {
    return std::tuple(tiles_of(link), link.one_way, link.one_way && link.from < link.to,
                      link.movers);
}

}  // namespace

Links::Links(std::span<const Link> links, Memory* memory) : links_(memory) {
    std::pmr::vector<std::size_t> order(links.size(), memory);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t i) { return std::pair(role_of(links[i]), i); });
    for (const std::size_t i : order) add(links[i]);
}

bool Links::add(const Link& link) {
    const auto place = std::ranges::lower_bound(links_, role_of(link), {}, role_of);
    if (place != links_.end() && role_of(*place) == role_of(link)) {
        return std::exchange(*place, link) != link;
    }
    links_.insert(place, link);
    return true;
}

bool Links::remove(Position a, Position b) {
    const auto found = std::ranges::equal_range(links_, tiles_of({a, b}), {}, tiles_of);
    if (found.empty()) return false;
    links_.erase(found.begin(), found.end());
    return true;
}

std::uint64_t Links::hash() const {
    detail::Hasher hasher;
    for (const Link& link : links_) {
        hasher.add(link.from, link.to, link.cost, link.one_way, link.movers);
    }
    return hasher.value();
}

void LinkEnds::assign(std::span<const Link> links, Mover mover) {
    ends_.clear();
    for (const auto& [from, to, cost, one_way, movers] : links) {
        if ((movers >> static_cast<unsigned>(mover) & 1U) == 0) continue;
        ends_.push_back({sort_key_of(from), from, to, cost, true, !one_way});
        ends_.push_back({sort_key_of(to), to, from, cost, !one_way, true});
    }
    std::ranges::sort(ends_, {}, [](const LinkEnd& end) {
        return std::tie(end.sort_key, end.there, end.cost, end.leaves, end.arrives);
    });
}

bool LinkEnds::any_in(const Box& box) const {
    const auto is_inside = [&](const LinkEnd& end) { return box.contains(end.here); };
    for (int y = corner_of(box.min).y; y <= box.max.y; y += chunk_side) {
        const std::uint64_t first = layout_.chunk_of({box.min.x, y, box.min.z});
        const std::uint64_t last = layout_.chunk_of({box.max.x, y, box.min.z});
        if (std::ranges::any_of(between(first * chunk_tiles, (last + 1) * chunk_tiles), is_inside))
            return true;
    }
    return false;
}

std::span<const LinkEnd> LinkEnds::between(std::uint64_t first, std::uint64_t last) const {
    const auto begin = std::ranges::lower_bound(ends_, first, {}, &LinkEnd::sort_key);
    return {begin, std::find_if(begin, ends_.end(),
                                [&](const LinkEnd& end) { return end.sort_key >= last; })};
}

}  // namespace throng::nav
