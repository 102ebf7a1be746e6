#include "map/links.hpp"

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

std::span<const Link> Links::between(Position a, Position b) const {
    return std::ranges::equal_range(links_, tiles_of({a, b}), {}, tiles_of);
}

std::uint64_t Links::hash() const {
    detail::Hasher hasher;
    for (const Link& link : links_) {
        hasher.add(link.from, link.to, link.cost, link.one_way, link.movers);
    }
    return hasher.value();
}

LinkEnds::LinkEnds(Size map, std::span<const Link> links, Mover mover, Memory* memory)
    : layout_(map), mover_(mover), ends_(memory) {
    for_each_end_of(links, [&](const LinkEnd& end) { ends_.push_back(end); });
    std::ranges::sort(ends_);
}

std::span<const LinkEnd> LinkEnds::between(std::uint64_t first, std::uint64_t last) const {
    const auto begin = std::ranges::lower_bound(ends_, first, {}, &LinkEnd::sort_key);
    return {begin, std::find_if(begin, ends_.end(),
                                [&](const LinkEnd& end) { return end.sort_key >= last; })};
}

}  // namespace throng::nav
