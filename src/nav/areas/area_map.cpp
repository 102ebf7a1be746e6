#include "areas/area_map.hpp"

#include <algorithm>
#include <utility>

#include "map/sorted_vector.hpp"

namespace throng::nav {

AreaMap::AreaMap(Regions& regions, LinkGraph& links, Memory* memory)
    : pieces_(regions.pieces()),
      regions_(regions),
      links_(links),
      area_by_component_(1, Area::none, memory),
      members_(1, memory),
      areas_(1, memory),
      free_areas_(memory),
      exits_(memory),
      nodes_(memory),
      followed_(memory),
      scc_finder_(memory),
      sccs_(memory),
      shares_(memory),
      placements_(memory),
      moved_(memory) {
    update();
}

void AreaMap::update() {
    area_by_component_.resize(pieces_.component_extent());
    members_.resize(pieces_.component_extent());
    for (const Component component : pieces_.resized()) count_tiles(component);
    links_.commit();
    start_search();
    if (!nodes_.empty()) {
        search();
        list_shares();
        choose_ids();
        regroup();
        update_exits();
    }
    for (const Component component : pieces_.resized()) remove_if_empty(component);
    pieces_.forget_resized();
}

Area AreaMap::add_area() {
    if (free_areas_.empty()) {
        areas_.emplace_back();
        return Area{static_cast<std::uint32_t>(areas_.size() - 1)};
    }
    const Area area = free_areas_.back();
    free_areas_.pop_back();
    return area;
}

void AreaMap::add_member(Area area, Component component) {
    area_by_component_[static_cast<std::size_t>(component)] = area;
    member(component).next = std::exchange(record(area).first, component);
    record(area).tiles += member(component).tiles;
}

/// A new component starts as an area of its own.
void AreaMap::count_tiles(Component component) {
    if (area_of(component) == Area::none) add_member(add_area(), component);
    const std::uint32_t tiles = pieces_.tiles_in(component);
    record(area_of(component)).tiles += tiles - std::exchange(member(component).tiles, tiles);
}

/// An empty component has lost its arcs, and so is alone in its area by now.
void AreaMap::remove_if_empty(Component component) {
    if (member(component).tiles != 0) return;
    const Area area = std::exchange(area_by_component_[static_cast<std::size_t>(component)], {});
    record(area) = {};
    free_areas_.push_back(area);
}

std::span<const AreaMap::Exit> AreaMap::exits_of(Area area) const {
    return std::ranges::equal_range(exits_, area, {}, &Exit::area);
}

Component AreaMap::node_of(Component component) {
    const AreaRecord& area = record(area_of(component));
    return area.is_broken ? component : area.first;
}

/// Fills `nodes_` with the components of each broken area, and the end of each new exit.
void AreaMap::start_search() {
    nodes_.clear();
    for (const Arc arc : links_.lost()) {
        const Area area = area_of(arc.from);
        if (area != area_of(arc.to)) {
            erase_sorted(exits_, {area, arc});
        } else if (!std::exchange(record(area).is_broken, true)) {
            for (Component c = record(area).first; c != Component::none; c = member(c).next) {
                reach(c);
            }
        }
    }
    const bool is_first = exits_.empty();  // A whole map's worth are sorted at once.
    for (const Arc arc : links_.gained()) {
        const Exit exit{area_of(arc.from), arc};
        if (exit.area == area_of(arc.to)) continue;
        is_first ? exits_.push_back(exit) : insert_sorted(exits_, exit);
        reach(arc.to);
    }
    if (is_first) std::ranges::sort(exits_);
}

void AreaMap::reach(Component component) {
    const Component node = node_of(component);
    if (!std::exchange(member(node).is_reached, true)) nodes_.push_back(node);
}

/// Fills `sccs_` from all that `nodes_` lead to. No path leaves that part of the graph, so its SCCs
/// are those of the whole.
void AreaMap::search() {
    scc_finder_.clear();
    followed_.clear();
    // NOLINTNEXTLINE(modernize-loop-convert): `nodes_` grows.
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const Component node = nodes_[i];
        const Area area = area_of(node);
        const auto add_arc_to = [&](Component to) {
            scc_finder_.add(static_cast<SccFinder::Node>(node), static_cast<SccFinder::Node>(to));
        };
        const auto follow = [&](Arc arc) {
            followed_.push_back({area != area_of(arc.to) ? area : Area::none, arc});
            add_arc_to(node_of(arc.to));
            reach(arc.to);
        };
        add_arc_to(node);
        if (record(area).is_broken) {
            links_.for_each_arc_from(node, follow);
        } else {
            for (const Exit& exit : exits_of(area)) follow(exit.arc);
        }
    }
    for (const Component node : nodes_) member(node).is_reached = false;

    sccs_.clear();
    for (std::span<const SccFinder::Member> left = scc_finder_.find(); !left.empty();) {
        std::size_t size = 1;
        while (size < left.size() && left[size].scc == left[0].scc) ++size;
        sccs_.push_back({left.first(size)});
        left = left.subspan(size);
    }
}

/// Fills `shares_`, by area and SCC, with one for each node.
void AreaMap::list_shares() {
    shares_.clear();
    for (std::uint32_t scc = 0; scc < sccs_.size(); ++scc) {
        for (const SccFinder::Member& node : sccs_[scc].nodes) {
            const Component component{node.node};
            const AreaRecord& area = record(area_of(component));
            shares_.push_back(
                {area_of(component), scc, area.is_broken ? member(component).tiles : area.tiles});
        }
    }
    std::ranges::sort(shares_, {}, [](const Share& s) { return std::pair(s.area, s.scc); });
}

/// Each former area offers its id to the SCC that has most of its tiles, and each SCC takes the
/// offer that comes with most. In a tie nobody does, so that which pieces move depends on the map
/// alone and not on the numbers that past edits have left.
void AreaMap::choose_ids() {
    for (auto next = shares_.begin(); next != shares_.end();) {
        Share best{next->area, no_slot, 0};
        while (next != shares_.end() && next->area == best.area) {
            Share sum{best.area, next->scc, 0};
            for (; next != shares_.end() && next->area == sum.area && next->scc == sum.scc;
                 ++next) {
                sum.tiles += next->tiles;
            }
            if (sum.tiles == best.tiles) best.scc = no_slot;
            if (sum.tiles > best.tiles) best = sum;
        }
        if (best.scc == no_slot) continue;
        Scc& scc = sccs_[best.scc];
        if (best.tiles == scc.inherited) scc.heir_of = Area::none;
        if (best.tiles > scc.inherited) scc = {scc.nodes, best.area, best.tiles};
    }
}

/// Makes an area of each SCC. An area that is whole and keeps its id is not visited.
void AreaMap::regroup() {
    placements_.clear();
    for (const Scc& scc : sccs_) {
        const Area area = scc.heir_of != Area::none ? scc.heir_of : add_area();
        for (const SccFinder::Member& node : scc.nodes) {
            Component component{node.node};
            if (record(area_of(component)).is_broken) {
                placements_.emplace_back(component, area);
            } else if (area_of(component) != area) {
                for (; component != Component::none; component = member(component).next) {
                    placements_.emplace_back(component, area);
                }
            }
        }
    }
    for (const auto& [component, area] : placements_) record(area_of(component)) = {};
    moved_.clear();
    for (const auto& [component, area] : placements_) {
        if (area != area_of(component) && member(component).tiles != 0) moved_.push_back(component);
        add_member(area, component);
    }
    pieces_.mark_moved(moved_);
    Area last = Area::none;
    for (const Share& share : shares_) {
        const bool is_repeated = std::exchange(last, share.area) == share.area;
        if (!is_repeated && record(last).first == Component::none) free_areas_.push_back(last);
    }
}

void AreaMap::update_exits() {
    // One pass and one sort beat moving the tail of the list for each of many arcs.
    constexpr std::size_t few = 64;
    const auto area_left_by = [&](Arc arc) {
        return area_of(arc.from) != area_of(arc.to) ? area_of(arc.from) : Area::none;
    };
    std::erase_if(followed_, [&](const Exit& old) { return old.area == area_left_by(old.arc); });
    const bool are_few = followed_.size() <= few;
    if (!are_few) {
        std::erase_if(exits_, [&](const Exit& old) { return old.area != area_left_by(old.arc); });
    }
    for (const Exit& old : followed_) {
        const Exit exit{area_left_by(old.arc), old.arc};
        if (are_few && old.area != Area::none) erase_sorted(exits_, old);
        if (exit.area != Area::none) are_few ? insert_sorted(exits_, exit) : exits_.push_back(exit);
    }
    if (!are_few) std::ranges::sort(exits_);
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
        for (const Exit& exit : exits_of(area)) areas.push_back(area_of(exit.arc.to));
    }
}

Area AreaMap::largest() const {
    Area largest = Area::none;
    std::int64_t most = 0;
    bool is_tied = false;
    for (std::uint32_t i = 1; i < areas_.size(); ++i) {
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
