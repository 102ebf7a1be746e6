#include "area_map.hpp"

#include <algorithm>

namespace throng::nav {

AreaMap::AreaMap(Regions& regions, Memory* memory)
    : regions_(regions),
      memberships_(memory),
      old_memberships_(memory),
      one_ways_(memory),
      scc_finder_(memory) {}

void AreaMap::rebuild() {
    const auto for_each_arc = [&](auto visit) {
        for (const LinkEnd& end : regions_.terrain().links().all()) {
            const Component from = end.leaves ? regions_.component_at(end.here) : Component::none;
            const Component to =
                from != Component::none ? regions_.component_at(end.there) : Component::none;
            if (to != Component::none && to != from) visit(from, to);
        }
    };
    scc_finder_.clear();
    for_each_arc([&](Component from, Component to) {
        scc_finder_.add(static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to));
    });

    while (memberships_.size() < regions_.pieces().component_extent()) {
        const auto alone = static_cast<std::uint32_t>(memberships_.size());
        memberships_.push_back({alone, alone});
    }
    old_memberships_ = memberships_;
    for (std::uint32_t component = 0; component < memberships_.size(); ++component)
        memberships_[component] = {component, component};
    std::uint32_t arcs = 0;
    for_each_arc([&](Component from, Component /*to*/) {
        memberships_[static_cast<std::size_t>(from)].last_arc = ++arcs;
    });
    merged_count_ = 0;
    for (std::span<const SccFinder::Member> left = scc_finder_.find(); !left.empty();) {
        std::size_t size = 1;
        while (size < left.size() && left[size].scc == left[0].scc) ++size;
        join_into_area(left.first(size));
        left = left.subspan(size);
    }

    one_ways_.clear();
    for_each_arc([&](Component from, Component to) {
        if (area_of(from) != area_of(to)) one_ways_.emplace_back(area_of(from), area_of(to));
    });
    std::ranges::sort(one_ways_);

    if (std::ranges::equal(memberships_, old_memberships_, {}, &Membership::leader,
                           &Membership::leader))
        return;
    PieceGraph& pieces = regions_.pieces();
    for (std::uint32_t piece = 1; piece < pieces.extent(); ++piece) {
        const auto component = static_cast<std::size_t>(pieces.component_of(AreaPiece{piece}));
        if (memberships_[component].leader != old_memberships_[component].leader)
            pieces.mark_moved(AreaPiece{piece});
    }
}

/// Keeps the name of the largest area that goes into this one, if the component of that name does
/// too.
void AreaMap::join_into_area(std::span<const SccFinder::Member> area) {
    for (const auto& member : area) memberships_[member.node].leader = area[0].scc;
    // `next` is not needed yet, so for now it counts the tiles that had each name.
    for (const auto& member : area) memberships_[member.node].next = 0;
    for (const auto& member : area) {
        const std::uint32_t old = old_memberships_[member.node].leader;
        Membership& named =
            memberships_[old].leader == area[0].scc ? memberships_[old] : memberships_[member.node];
        named.next += regions_.pieces().tiles_in(Component{member.node});
    }
    const std::uint32_t leader =
        std::ranges::max(area, {}, [&](const auto& member) {
            return std::pair(memberships_[member.node].next, memberships_[member.node].last_arc);
        }).node;
    for (std::size_t i = 0; i < area.size(); ++i) {
        memberships_[area[i].node] = {leader, area[(i + 1) % area.size()].node};
    }
    merged_count_ += std::ssize(area) - 1;
}

void AreaMap::name_area_after(Position p) {
    const auto leader = static_cast<std::uint32_t>(regions_.component_at(p));
    if (leader >= memberships_.size() || memberships_[leader].leader == leader) return;
    for (std::uint32_t component = leader; memberships_[component].leader != leader;
         component = memberships_[component].next) {
        memberships_[component].leader = leader;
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
    std::int64_t tiles = regions_.pieces().tiles_in(Component{first});
    if (first >= memberships_.size()) return tiles;
    if (memberships_[first].leader != first) return 0;
    for (std::uint32_t component = memberships_[first].next; component != first;
         component = memberships_[component].next) {
        tiles += regions_.pieces().tiles_in(Component{component});
    }
    return tiles;
}

Area AreaMap::largest() const {
    Area largest = Area::none;
    std::int64_t most = 0;
    bool is_tied = false;
    for (std::uint32_t i = 1; i < regions_.pieces().component_extent(); ++i) {
        const std::int64_t tiles = tiles_in(Area{i});
        if (tiles == 0 || tiles < most) continue;
        is_tied = std::exchange(most, tiles) == tiles;
        largest = Area{i};
    }
    // Ids depend on the order of past edits, so a tie is broken by place.
    for (std::uint32_t chunk = 0; is_tied; ++chunk) {
        ChunkMask tied;
        regions_.for_each_in(chunk, [&](Slot slot) {
            if (tiles_in(area_of(regions_.component_of(slot))) == most)
                tied = tied | regions_[slot].tiles;
        });
        if (tied.any()) return area_at(regions_.layout().corner(chunk) + tied.first());
    }
    return largest;
}

}  // namespace throng::nav
