#include "cut_finder.hpp"

#include <algorithm>
#include <bit>

namespace throng::nav {
namespace {

/// Whether the open tiles beside `p` also reach each other by way of its corners.
bool has_way_around(const Terrain& terrain, Position p) {
    if (terrain.is_ladder(p)) return false;
    int openings = 0;
    for (std::size_t i = 0; i < detail::sides.size(); ++i) {
        const Position side = detail::sides[i];
        const Position next = detail::sides[(i + 1) % detail::sides.size()];
        if (terrain.is_open(p + side) && !terrain.can_step(p, side + next)) ++openings;
    }
    return openings <= 1;
}

}  // namespace

CutFinder::CutFinder(Memory* memory) : visits_(memory), marks_(memory), pieces_(memory) {}

std::span<const Piece> CutFinder::find(const Regions& regions, Position p) {
    pieces_.clear();
    if (has_way_around(regions.terrain(), p)) return {};
    regions_ = &regions;
    start(p);
    while (std::popcount(sides(true)) > 1) expand_each_once();
    if (std::popcount(sides(false)) <= 1) return {};

    const std::uint32_t largest = largest_side();
    while ((sides(true) & ~(1U << largest)) != 0) expand_each_once();
    for (const Visit& visit : visits_) {
        const std::uint32_t side = searches_[marks_[visit.node] - first_mark_].side;
        if (side == largest) continue;
        pieces_.push_back(piece_of(visit.node));
        pieces_.back().side = side;
    }
    return pieces_;
}

void CutFinder::start(Position p) {
    const Regions& regions = *regions_;
    split_region_ = regions.region_at(p);
    fragment_count_ = 0;
    for_each_part(regions[split_region_].tiles - ChunkMask::only(p),
                  [&](const ChunkMask& part) { fragments_[fragment_count_++] = part; });
    marks_.resize(std::max(marks_.size(), regions.extent() + fragments_.size()));
    first_mark_ += most_sides;
    visits_.clear();
    search_count_ = 0;
    for (const Position step : detail::steps) {
        if ((step.x != 0 && step.y != 0) || !regions.terrain().can_step(p, step)) continue;
        Slot node = regions.region_at(p + step);
        if (node == split_region_) {
            node = regions.extent();
            while (!piece_of(node).tiles.contains(p + step)) ++node;
        }
        const std::uint32_t search = search_count_++;
        searches_[search] = {.side = search};
        reach(search, node);
    }
}

void CutFinder::reach(std::uint32_t search, Slot node) {
    Search& own = searches_[search];
    if (marks_[node] >= first_mark_) {
        const std::uint32_t met = searches_[marks_[node] - first_mark_].side;
        const std::uint32_t kept = std::min(own.side, met);
        const std::uint32_t dropped = std::max(own.side, met);
        if (kept == dropped) return;
        for (Search& other : std::span(searches_).first(search_count_)) {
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
    for (std::uint32_t search = 0; search < search_count_; ++search) {
        std::uint32_t& unexpanded = searches_[search].unexpanded;
        if (unexpanded == no_slot) continue;
        const Piece piece = piece_of(visits_[unexpanded].node);
        unexpanded = visits_[unexpanded].next;
        regions_->for_each_neighbour(piece.chunk, piece.tiles,
                                     [&](Slot slot, const ChunkMask& contact) {
                                         if (slot != split_region_) return reach(search, slot);
                                         for (Slot i = 0; i < fragment_count_; ++i) {
                                             if ((fragments_[i] & contact).any()) {
                                                 reach(search, regions_->extent() + i);
                                             }
                                         }
                                     });
    }
}

Piece CutFinder::piece_of(Slot node) const {
    const Regions& regions = *regions_;
    if (node < regions.extent()) return {regions[node].chunk, regions[node].tiles};
    return {regions[split_region_].chunk, fragments_[node - regions.extent()]};
}

unsigned CutFinder::sides(bool growing_only) const {
    unsigned bits = 0;
    for (const Search& search : std::span(searches_).first(search_count_)) {
        if (!growing_only || search.unexpanded != no_slot) bits |= 1U << search.side;
    }
    return bits;
}

std::uint32_t CutFinder::largest_side() const {
    std::array<std::int64_t, most_sides> sizes{};
    std::int64_t unvisited = regions_->tiles_in((*regions_)[split_region_].area) - 1;
    for (const Search& search : std::span(searches_).first(search_count_)) {
        sizes[search.side] += search.tiles;
        unvisited -= search.tiles;
    }
    if (const unsigned growing = sides(true); growing != 0) {
        sizes[static_cast<std::size_t>(std::countr_zero(growing))] += unvisited;
    }
    return static_cast<std::uint32_t>(std::ranges::max_element(sizes) - sizes.begin());
}

}  // namespace throng::nav
