#include "cut_finder.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

/// Whether all that steps join to `p` also reaches the rest by way of its corners.
bool has_way_around(const Terrain& terrain, Position p) {
    if (terrain.size().levels > 1 && terrain.is_rough(p)) return false;
    int openings = 0;
    for (std::size_t i = 0; i < detail::sides.size(); ++i) {
        const Position side = detail::sides[i];
        const Position next = detail::sides[(i + 1) % detail::sides.size()];
        if (terrain.is_open(p + side) && !terrain.is_clear(p, side + next)) ++openings;
    }
    return openings <= 1;
}

}  // namespace

CutFinder::CutFinder(Memory* memory)
    : losses_(memory),
      fragments_(memory),
      searches_(memory),
      visits_(memory),
      marks_(memory),
      pieces_(memory) {}

std::span<const CutPiece> CutFinder::find(const Regions& regions,
                                          std::span<const TileChange> changes) {
    regions_ = &regions;
    pieces_.clear();
    losses_.clear();
    for (const TileChange& change : changes) {
        if (change.was.exceeds(change.now)) losses_.push_back(change);
    }
    if (losses_.size() == 1 && has_way_around(regions.terrain(), losses_[0].at)) return {};

    make_fragments();
    marks_.resize(std::max(marks_.size(), regions.extent() + fragments_.size()));
    const auto component_of = [&](const TileChange& loss) { return regions.component_at(loss.at); };
    for (auto loss = losses_.begin(); loss != losses_.end(); ++loss) {
        if (std::ranges::find(losses_, component_of(*loss), component_of) == loss)
            split(component_of(*loss));
    }
    return pieces_;
}

ChunkMask CutFinder::ladders(Position corner) const {
    return regions_->terrain().ladders(corner) - lost(corner, &Passability::ladder);
}

ChunkMask CutFinder::headroom(Position corner) const {
    return regions_->terrain().headroom(corner) - lost(corner, &Passability::headroom);
}

ChunkMask CutFinder::lost(Position corner, bool Passability::* flag) const {
    ChunkMask mask;
    for (const TileChange& loss : losses_) {
        if (!(loss.now.*flag) && corner_of(loss.at) == corner) {
            mask = mask | ChunkMask::only(loss.at);
        }
    }
    return mask;
}

void CutFinder::make_fragments() {
    fragments_.clear();
    for (const TileChange& loss : losses_) {
        const Slot region = regions_->region_at(loss.at);
        if (loss.now.open || std::ranges::count(fragments_, region, &Fragment::region) != 0) {
            continue;
        }
        const ChunkMask left =
            (*regions_)[region].tiles - lost(corner_of(loss.at), &Passability::open);
        if (!left.any()) fragments_.push_back({region, left});
        for_each_part(left, [&](const ChunkMask& part) { fragments_.push_back({region, part}); });
    }
}

void CutFinder::split(Component component) {
    const Terrain& terrain = regions_->terrain();
    first_mark_ += searches_.size();
    searches_.clear();
    visits_.clear();
    std::int64_t tiles = regions_->tiles_in(component);
    for (const TileChange& loss : losses_) {
        if (regions_->component_at(loss.at) != component) continue;
        tiles -= int{!loss.now.open};
        start_at(loss.at);
        terrain.rules().for_each_joined([&](Position p) { return terrain.passability(p); }, loss.at,
                                        [&](Position p) { start_at(p); });
    }
    while (growing_side(growing_side()) != no_slot) expand_each_once();
    if (std::ranges::count(searches_, 0U, &Search::side) == std::ssize(searches_)) return;

    const std::uint32_t largest = largest_side(tiles);
    while (growing_side(largest) != no_slot) expand_each_once();
    const std::size_t first = pieces_.size();
    const std::uint32_t first_side = first != 0 ? pieces_.back().side + 1 : 0;
    for (const Visit& visit : visits_) {
        const std::uint32_t side =
            searches_[static_cast<std::size_t>(marks_[visit.node] - first_mark_)].side;
        if (side == largest) continue;
        pieces_.push_back(piece_of(visit.node));
        pieces_.back().side = first_side + side;
    }
    std::ranges::sort(std::span(pieces_).subspan(first), {}, [](const CutPiece& piece) {
        return std::tuple(piece.side, piece.chunk, piece.tiles.first());
    });
}

/// Starts a search there, unless the tile is lost or one has started in the same node.
void CutFinder::start_at(Position p) {
    const auto search = static_cast<std::uint32_t>(searches_.size());
    searches_.push_back({.side = search});
    reach_region(search, regions_->region_at(p), ChunkMask::only(p));
    if (searches_.back().tiles == 0) searches_.pop_back();
}

void CutFinder::reach_region(std::uint32_t search, Slot region, const ChunkMask& contact) {
    bool is_whole = true;
    for (Slot i = 0; i < fragments_.size(); ++i) {
        if (fragments_[i].region != region) continue;
        is_whole = false;
        if ((fragments_[i].tiles & contact).any()) reach(search, regions_->extent() + i);
    }
    if (is_whole) reach(search, region);
}

void CutFinder::reach(std::uint32_t search, Slot node) {
    Search& own = searches_[search];
    if (marks_[node] >= first_mark_) {
        const std::uint32_t met =
            searches_[static_cast<std::size_t>(marks_[node] - first_mark_)].side;
        const std::uint32_t kept = std::min(own.side, met);
        const std::uint32_t dropped = std::max(own.side, met);
        if (kept == dropped) return;
        for (Search& other : searches_) {
            if (other.side == dropped) other.side = kept;
        }
        return;
    }
    marks_[node] = first_mark_ + search;
    own.tiles += piece_of(node).tiles.count();
    const auto visit = static_cast<std::uint32_t>(visits_.size());
    visits_.push_back({node, no_slot});
    (own.unexpanded == no_slot ? own.unexpanded : visits_[own.last].next) = visit;
    own.last = visit;
}

void CutFinder::expand_each_once() {
    for (std::uint32_t search = 0; search < searches_.size(); ++search) {
        std::uint32_t& unexpanded = searches_[search].unexpanded;
        if (unexpanded == no_slot) continue;
        const CutPiece piece = piece_of(visits_[unexpanded].node);
        unexpanded = visits_[unexpanded].next;
        regions_->for_each_neighbour(*this, piece.chunk, piece.tiles,
                                     [&](Slot region, const ChunkMask& contact, Position) {
                                         reach_region(search, region, contact);
                                     });
    }
}

CutPiece CutFinder::piece_of(Slot node) const {
    const Regions& regions = *regions_;
    if (node < regions.extent()) {
        return {regions[node].chunk, regions[node].tiles, regions[node].component};
    }
    const auto& [region, tiles] = fragments_[node - regions.extent()];
    return {regions[region].chunk, tiles, regions[region].component};
}

std::uint32_t CutFinder::growing_side(std::uint32_t except) const {
    for (const Search& search : searches_) {
        if (search.unexpanded != no_slot && search.side != except) return search.side;
    }
    return no_slot;
}

/// `tiles` is the size of all sides together. Leaves each side's size with its lowest search.
std::uint32_t CutFinder::largest_side(std::int64_t tiles) {
    for (Search& search : searches_) {
        const std::int64_t visited = std::exchange(search.tiles, 0);
        searches_[search.side].tiles += visited;
        tiles -= visited;
    }
    if (const std::uint32_t side = growing_side(); side != no_slot) searches_[side].tiles += tiles;
    return std::ranges::max_element(searches_, {}, &Search::tiles)->side;
}

}  // namespace throng::nav
