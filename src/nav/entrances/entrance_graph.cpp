#include "entrances/entrance_graph.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <tuple>

namespace throng::nav {
namespace {

Entrance entrance_between(Size map, Position here, Position there, int out, int in,
                          unsigned region) {
    return {pair_of(map, here, there),
            static_cast<std::int16_t>(there.x),
            static_cast<std::int16_t>(there.y),
            static_cast<std::uint8_t>(there.z),
            static_cast<std::uint8_t>(index_in_chunk(here)),
            static_cast<Length>(out),
            static_cast<Length>(in),
            static_cast<std::uint8_t>(region)};
}

/// All that the chunk on the other side knows of an entrance.
std::pair<std::uint64_t, std::uint32_t> identity_of(const Entrance& entrance) {
    const auto wide = [](int part) { return static_cast<std::uint64_t>(part); };
    return {wide(entrance.tile) << 40U | wide(entrance.z) << 32U | wide(entrance.y) << 16U |
                wide(entrance.x),
            static_cast<std::uint32_t>(entrance.out << 16 | entrance.in)};
}

/// Reads nothing outside the chunk, so that an edit elsewhere leaves it true.
std::uint16_t clutter_of(const Terrain& terrain, Position corner, const ChunkMask& open,
                         unsigned regions) {
    // By Euler's formula, the regions less the islands of wall in them are the tiles that begin a
    // region less those that close one round a wall.
    const ChunkMask from_left = open.shifted({1, 0});
    const ChunkMask from_above = open & open.shifted({0, 1});
    const unsigned begin = (open - from_left - from_above).count();
    const unsigned close = ((from_above & from_left) - from_above.shifted({1, 0})).count();
    const unsigned uneven =
        terrain.uneven().count != 0
            ? ChunkMask::read(terrain.uneven().rows, corner, terrain.size().height).count()
            : 0;
    return static_cast<std::uint16_t>(clutter_of_an_island * (regions + close - begin) + uneven);
}

}  // namespace

void EntranceGraph::flip_has_climbs(std::uint32_t chunk) {
    const auto place = std::ranges::lower_bound(with_climbs_, chunk);
    const bool is_listed = place != with_climbs_.end() && *place == chunk;
    is_listed ? with_climbs_.erase(place) : with_climbs_.insert(place, chunk);
}

EntranceBuilder::EntranceBuilder(Memory* memory)
    : crossings_(memory),
      found_(memory),
      differences_(memory),
      endpoints_(memory),
      neighbours_(memory),
      climb_changes_(memory) {}

void EntranceBuilder::clear() {
    neighbours_.clear();
    climb_changes_.clear();
}

void EntranceBuilder::rebuild(const Regions& regions, std::uint32_t chunk,
                              ChunkEntrances& entrances) {
    find_entrances(regions, chunk);
    differences_.clear();
    std::ranges::set_symmetric_difference(entrances.entrances, found_,
                                          std::back_inserter(differences_), {}, identity_of,
                                          identity_of);
    for (const Entrance& entrance : differences_) {
        neighbours_.push_back(regions.layout().chunk_of(entrance.there()));
    }
    const auto climbs = [level = regions.layout().corner(chunk).z](const Entrance& entrance) {
        return entrance.z != level;
    };
    if (std::ranges::any_of(entrances.entrances, climbs) != std::ranges::any_of(found_, climbs)) {
        climb_changes_.push_back(chunk);
    }
    measure(regions, chunk, entrances);
}

void EntranceBuilder::find_entrances(const Regions& regions, std::uint32_t chunk) {
    const Terrain& terrain = regions.terrain();
    found_.clear();
    unsigned number = 0;
    regions.for_each_in(chunk, [&](Slot slot) {
        const ChunkMask& tiles = regions[slot].tiles;
        crossings_.clear();
        regions.for_each_neighbour(terrain, chunk, tiles,
                                   [&](Slot neighbour, const ChunkMask& contact, Position step) {
                                       consider(regions, neighbour, contact, step);
                                   });
        for (const auto& [neighbour, rank, from, to] : crossings_) {
            const bool diagonal = terrain.rules().is_diagonal(to - from);
            found_.push_back(entrance_between(
                terrain.size(), from, to, length_of_step(terrain.percent(to), diagonal),
                length_of_step(terrain.percent(from), diagonal), number));
        }
        for (const LinkEnd& end : terrain.links().in_chunk(chunk)) {
            if (!tiles.contains(end.here) || !terrain.is_open(end.there)) continue;
            const int length = straight_length * end.cost;
            found_.push_back(entrance_between(terrain.size(), end.here, end.there,
                                              end.leaves ? length : 0, end.arrives ? length : 0,
                                              number));
        }
        ++number;
    });
    std::ranges::sort(found_, {}, identity_of);
}

/// The cheapest step wins, and then the one in the middle of its contact. The rank is the same from
/// both sides, so both chunks choose the same step.
void EntranceBuilder::consider(const Regions& regions, Slot neighbour, const ChunkMask& contact,
                               Position step) {
    const Terrain& terrain = regions.terrain();
    auto best = std::ranges::find(crossings_, neighbour, &Crossing::neighbour);
    if (best == crossings_.end()) {
        constexpr int worst = std::numeric_limits<int>::max();
        best = crossings_.insert(best, {neighbour, {worst, 0, 0}, {}, {}});
    }
    const Position corner = regions.layout().corner(regions[neighbour].chunk);
    const Box bounds = contact.bounds();
    contact.for_each([&](Position offset) {
        const Position to = corner + offset;
        const Position from = to - step;
        const int cost = terrain.percent(from) + terrain.percent(to);
        const auto off_centre =
            static_cast<int>(manhattan(offset + offset, bounds.min + bounds.max));
        if (std::pair(cost, off_centre) > std::pair(get<0>(best->rank), get<1>(best->rank))) return;
        const std::tuple rank(cost, off_centre, pair_of(terrain.size(), from, to));
        if (rank < best->rank) *best = {neighbour, rank, from, to};
    });
}

void EntranceBuilder::measure(const Regions& regions, std::uint32_t chunk,
                              ChunkEntrances& entrances) {
    // Entrances on one tile share their lengths, which bounds the table however many links there
    // are.
    std::array<std::uint16_t, chunk_tiles / 2> endpoints_in{};  // By region.
    endpoints_.clear();
    for (const Entrance& entrance : found_) {
        if (endpoints_.empty() || endpoints_.back().tile != entrance.tile) {
            endpoints_.push_back({entrance.tile, entrance.region,
                                  static_cast<std::uint8_t>(endpoints_in[entrance.region]++)});
        }
    }
    std::size_t size = 0;
    auto entrance = found_.begin();
    for (Endpoint& endpoint : endpoints_) {
        endpoint.row =
            static_cast<std::uint16_t>(std::exchange(size, size + endpoints_in[endpoint.region]));
        for (; entrance != found_.end() && entrance->tile == endpoint.tile; ++entrance) {
            entrance->column = endpoint.column;
            entrance->row = endpoint.row;
        }
    }
    const Position corner = regions.layout().corner(chunk);
    entrances.entrances = found_;
    entrances.lengths.assign(size, 0);
    ChunkMask open;  // The regions are in cache, and the rows of the terrain are not.
    unsigned count = 0;
    regions.for_each_in(chunk, [&](Slot slot) {
        open = open | regions[slot].tiles;
        ++count;
    });
    entrances.clutter = clutter_of(regions.terrain(), corner, open, count);
    if (size > endpoints_.size()) {
        lengths_.measure(regions.terrain(), corner, open, endpoints_, entrances.lengths);
    }
}

}  // namespace throng::nav
