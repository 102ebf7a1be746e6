#include "map/terrain.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

BitPlane plane_if(bool is_needed, Size size, Memory* memory) {
    return {size.width, size.height, is_needed ? size.levels : 0, memory};
}

Box around(Position p, int levels = 0) {
    return {p - Position{1, 1, levels}, p + Position{1, 1, levels}};
}

}  // namespace

Terrain::Terrain(const Tiles& tiles, const MoveRules& rules, std::span<const Link> links,
                 Mover mover, Memory* memory)
    : tiles_(tiles),
      rules_(rules),
      open_(rules.map, memory),
      uneven_(rules.map, memory),
      rough_(rules.map, memory),
      ladders_(plane_if(rules.map.levels > 1, rules.map, memory)),
      headroom_(plane_if(rules.has_slopes(), rules.map, memory)),
      links_(rules.map, links, mover, memory),
      short_cuts_(rules, memory) {
    const Box everywhere{{}, {max_side, max_side, max_levels}};
    for_each_in(size(), everywhere, [&](Position p) { store(p, rules_.passability(tiles_, p)); });
    for (const LinkEnd& end : links_.all()) {
        short_cuts_.add(end);
        update_rough(end.here);
    }
    if (uneven_.count == 0 && size().levels == 1) return;
    for_each_in(size(), everywhere, [&](Position p) {
        if (is_open(p)) update_rough(p);
    });
}

Step Terrain::rare_step(Position from, Position to, bool is_level) const {
    if (!is_open(from) || !is_open(to)) return {};
    const Position step = to - from;
    const bool is_climb = size().levels > 1 && std::ranges::count(rules_.climbs(), step) != 0;
    const bool is_hex_step = rules_.is_hex && step.z == 0 && hex_steps(step.x, step.y) == 1;
    Step best;
    if (is_level
            ? is_clear(from, step)
            : is_hex_step || (is_climb && can_pass(passability(from), passability(to), step))) {
        best = step_of(percent(to), rules_.is_diagonal(step));
    }
    for (const LinkEnd& end : links_.at(from)) {
        if (end.there == to && end.leaves &&
            (best.cost == 0 || end.cost * straight_step < cost_of(best))) {
            best = {end.cost};
        }
    }
    return best;
}

void Terrain::prefetch(Position p) const {
    for (int y = p.y - 1; y <= p.y + 1; ++y) open_.rows.prefetch(p.x, y, p.z);
    if (rough_.count != 0) rough_.rows.prefetch(p.x, p.y, p.z);
    if (uneven_.count == 0) return;
    for (int y = p.y - 1; y <= p.y + 1; ++y) uneven_.rows.prefetch(p.x, y, p.z);
}

void Terrain::prefetch_for_edit(Position p) const {
    open_.columns.prefetch(p.y, p.x, p.z);
    if (size().levels > 1) ladders_.prefetch(p.x, p.y, p.z);
    if (rules_.has_slopes()) headroom_.prefetch(p.x, p.y, p.z);
}

void Terrain::list_changes(Position at, Tile tile, std::pmr::vector<TileChange>& changes) const {
    changes.clear();
    for_each_change(at, tile, [&](const TileChange& change) { changes.push_back(change); });
}

void Terrain::set(Position p, Passability passability) {
    const bool was_uneven = uneven_.test(p);
    store(p, passability);
    if (!rules_.has_slopes() && was_uneven == passability.uneven) return update_rough(p);
    for_each_in(size(), around(p, int{rules_.has_slopes()}),
                [&](Position near) { update_rough(near); });
}

void Terrain::store(Position p, Passability passability) {
    open_.set(p, passability.open);
    uneven_.set(p, passability.uneven);
    if (size().levels > 1) ladders_.set(p.x, p.y, p.z, passability.ladder);
    if (rules_.has_slopes()) headroom_.set(p.x, p.y, p.z, passability.headroom);
}

void Terrain::update_rough(Position p) {
    if (!is_open(p)) return rough_.set(p, false);
    bool rough = passability(p).ladder || !links_.at(p).empty() ||
                 (uneven_.count != 0 && nine_around(uneven_.rows, p) != 0);
    if (!rough && rules_.has_slopes()) for_each_climb(p, [&](Position) { rough = true; });
    rough_.set(p, rough);
}

void Terrain::replace_links(std::span<const Link> removed, std::span<const Link> added) {
    links_.for_each_end_of(removed, [&](const LinkEnd& end) {
        links_.remove(end);
        short_cuts_.remove(end);
        update_rough(end.here);
    });
    links_.for_each_end_of(added, [&](const LinkEnd& end) {
        links_.add(end);
        short_cuts_.add(end);
        update_rough(end.here);
    });
}

}  // namespace throng::nav
