#include "area_map.hpp"

#include <algorithm>

namespace throng::nav {

AreaMap::AreaMap(const Regions& regions, Memory* memory)
    : regions_(regions), ties_(memory), old_ties_(memory), one_ways_(memory), parts_(memory) {}

void AreaMap::rebuild(std::pmr::vector<Box>& changed) {
    const auto for_each_arc = [&](auto visit) {
        for (const LinkEnd& end : regions_.terrain().links().all()) {
            const Zone from = end.leaves ? regions_.zone_at(end.here) : Zone::none;
            const Zone to = from != Zone::none ? regions_.zone_at(end.there) : Zone::none;
            if (to != Zone::none && to != from) visit(from, to);
        }
    };
    parts_.clear();
    for_each_arc([&](Zone from, Zone to) {
        parts_.add(static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to));
    });

    while (ties_.size() < regions_.zone_extent()) {
        const auto alone = static_cast<std::uint32_t>(ties_.size());
        ties_.push_back({alone, alone});
    }
    old_ties_ = ties_;
    for (std::uint32_t zone = 0; zone < ties_.size(); ++zone) ties_[zone] = {zone, zone};
    std::uint32_t arcs = 0;
    for_each_arc(
        [&](Zone from, Zone /*to*/) { ties_[static_cast<std::size_t>(from)].last_arc = ++arcs; });
    followers_ = 0;
    for (std::span<const StrongParts::Member> left = parts_.find(); !left.empty();) {
        std::size_t size = 1;
        while (size < left.size() && left[size].part == left[0].part) ++size;
        tie(left.first(size));
        left = left.subspan(size);
    }

    one_ways_.clear();
    for_each_arc([&](Zone from, Zone to) {
        if (area_of(from) != area_of(to)) one_ways_.emplace_back(area_of(from), area_of(to));
    });
    std::ranges::sort(one_ways_);

    if (std::ranges::equal(ties_, old_ties_, {}, &Tie::leader, &Tie::leader)) return;
    for (Slot slot = 0; slot < regions_.extent(); ++slot) {
        const auto zone = static_cast<std::size_t>(regions_[slot].zone);
        if (ties_[zone].leader != old_ties_[zone].leader) changed.push_back(regions_.bounds(slot));
    }
}

/// Keeps the name of the largest area that goes into this one, if the zone of that name does too.
void AreaMap::tie(std::span<const StrongParts::Member> area) {
    for (const auto& member : area) ties_[member.node].leader = area[0].part;
    // `next` is not needed yet, so for now it counts the tiles that had each name.
    for (const auto& member : area) ties_[member.node].next = 0;
    for (const auto& member : area) {
        const std::uint32_t old = old_ties_[member.node].leader;
        Tie& named = ties_[old].leader == area[0].part ? ties_[old] : ties_[member.node];
        named.next += regions_.tiles_in(Zone{member.node});
    }
    const std::uint32_t leader =
        std::ranges::max(area, {}, [&](const auto& member) {
            return std::pair(ties_[member.node].next, ties_[member.node].last_arc);
        }).node;
    for (std::size_t i = 0; i < area.size(); ++i) {
        ties_[area[i].node] = {leader, area[(i + 1) % area.size()].node};
    }
    followers_ += std::ssize(area) - 1;
}

void AreaMap::name_area_after(Position p) {
    const auto leader = static_cast<std::uint32_t>(regions_.zone_at(p));
    if (leader >= ties_.size() || ties_[leader].leader == leader) return;
    for (std::uint32_t zone = leader; ties_[zone].leader != leader; zone = ties_[zone].next) {
        ties_[zone].leader = leader;
    }
}

void AreaMap::list_reachable(Area from, std::pmr::vector<Area>& areas) const {
    areas.assign(1, from);
    // The sorted head of `areas` has been expanded, and its tail waits.
    for (std::ptrdiff_t done = 0; done < std::ssize(areas);) {
        const Area area = areas.back();
        areas.pop_back();
        const auto place = std::lower_bound(areas.begin(), areas.begin() + done, area);
        if (place != areas.begin() + done && *place == area) continue;
        areas.insert(place, area);
        ++done;
        for (const auto& arc :
             std::ranges::equal_range(one_ways_, area, {}, &std::pair<Area, Area>::first)) {
            areas.push_back(arc.second);
        }
    }
}

std::int64_t AreaMap::tiles_in(Area area) const {
    const auto first = static_cast<std::uint32_t>(area);
    std::int64_t tiles = regions_.tiles_in(Zone{first});
    if (first >= ties_.size()) return tiles;
    if (ties_[first].leader != first) return 0;
    for (std::uint32_t zone = ties_[first].next; zone != first; zone = ties_[zone].next) {
        tiles += regions_.tiles_in(Zone{zone});
    }
    return tiles;
}

Area AreaMap::largest() const {
    Area largest = Area::none;
    std::int64_t most = 0;
    bool is_tied = false;
    for (std::uint32_t i = 1; i < regions_.zone_extent(); ++i) {
        const std::int64_t tiles = tiles_in(Area{i});
        if (tiles == 0 || tiles < most) continue;
        is_tied = std::exchange(most, tiles) == tiles;
        largest = Area{i};
    }
    // Ids depend on the order of past edits, so a tie is broken by place.
    for (std::uint32_t chunk = 0; is_tied; ++chunk) {
        ChunkMask tied;
        regions_.for_each_in(chunk, [&](Slot slot) {
            if (tiles_in(area_of(regions_[slot].zone)) == most) tied = tied | regions_[slot].tiles;
        });
        if (tied.any()) return area_at(regions_.layout().corner(chunk) + tied.first());
    }
    return largest;
}

}  // namespace throng::nav
