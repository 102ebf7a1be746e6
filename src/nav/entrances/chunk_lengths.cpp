#include "entrances/chunk_lengths.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

// By value, since the references of std::min and std::max keep g++ from using vectors.
constexpr std::int16_t least(std::int16_t a, std::int16_t b) {
    return a < b ? a : b;
}
constexpr std::int16_t most(std::int16_t a, std::int16_t b) {
    return a < b ? b : a;
}

template <class Visit>
void for_each_pair(std::span<const Endpoint> endpoints, std::size_t first_column,
                   std::size_t columns, Visit visit) {
    for (const Endpoint& from : endpoints) {
        if (from.column - first_column >= columns) continue;
        for (const Endpoint& to : endpoints) {
            if (to.region == from.region) visit(from, to);
        }
    }
}

}  // namespace

void ChunkLengths::measure(const Terrain& terrain, Position corner, const ChunkMask& open,
                           std::span<const Endpoint> endpoints, std::span<Length> lengths) {
    if (open.is_full() && !terrain.has_uneven_tiles(corner)) {
        return for_each_pair(
            endpoints, 0, chunk_tiles, [&](const Endpoint& from, const Endpoint& to) {
                const Cost cost =
                    terrain.metric().between(offset_in_chunk(from.tile), offset_in_chunk(to.tile));
                lengths[std::size_t{from.row} + to.column] =
                    static_cast<Length>((cost + cost_of_length - 1) / cost_of_length);
            });
    }

    fill_cells(terrain, corner, open);
    const std::size_t last = std::ranges::max(endpoints, {}, &Endpoint::column).column;
    for (std::size_t first = 0; first <= last; first += lanes) {
        clear();
        Rows starts = 0;
        for (const Endpoint& from : endpoints) {
            if (from.column - first >= lanes) continue;
            starts |= start_at(offset_in_chunk(from.tile), from.column - first);
        }
        sweep_until_settled(starts, terrain.rules().is_hex);
        for_each_pair(endpoints, first, lanes, [&](const Endpoint& from, const Endpoint& to) {
            lengths[std::size_t{from.row} + to.column] = static_cast<Length>(
                lengths_[cell_of(offset_in_chunk(to.tile))][from.column - first]);
        });
    }
}

void ChunkLengths::spread(const Terrain& terrain, Position from) {
    const Position corner = corner_of(from);
    fill_cells(terrain, corner,
               ChunkMask::read(terrain.open().rows, corner, terrain.size().height));
    clear();
    sweep_until_settled(start_at(from - corner, 0), terrain.rules().is_hex);
}

void ChunkLengths::clear() {
    lengths_.fill(all(far));
}

ChunkLengths::Rows ChunkLengths::start_at(Position offset, std::size_t lane) {
    lengths_[cell_of(offset)][lane] = 0;
    return 1U << offset.y;
}

void ChunkLengths::sweep_until_settled(Rows starts, bool is_hex) {
    const auto down = is_hex ? &ChunkLengths::sweep<1, true> : &ChunkLengths::sweep<1, false>;
    const auto up = is_hex ? &ChunkLengths::sweep<-1, true> : &ChunkLengths::sweep<-1, false>;
    Rows changed = (this->*up)(starts | (this->*down)(starts));
    while (changed != 0) changed = (this->*up)((this->*down)(changed));
}

void ChunkLengths::fill_cells(const Terrain& terrain, Position corner, const ChunkMask& open) {
    const auto cell_costing = [&rules = terrain.rules()](int percent) {
        const bool has_corners = rules.diagonals || rules.is_hex;
        return Cell{all(length_of_step(percent, false)),
                    all(has_corners ? length_of_step(percent, rules.diagonals) : far), all(0)};
    };
    const std::array<Cell, 2> closed_and_even{Cell{}, cell_costing(even_percent)};
    for (int y = 0; y < chunk_side; ++y) {
        const unsigned row = open.row(y);
        for (int x = 0; x < chunk_side; ++x)
            cells_[cell_of({x, y})] = closed_and_even[row >> x & 1U];
    }
    if (terrain.uneven().count == 0) return;
    ChunkMask::read(terrain.uneven().rows, corner, terrain.size().height)
        .for_each([&](Position offset) {
            cells_[cell_of(offset)] = cell_costing(terrain.uneven_percent(corner + offset));
        });
}

template <int Sign, bool IsHex>
ChunkLengths::Rows ChunkLengths::sweep(Rows changed) {
    Rows shrunk = 0;
    for (int i = 0; i < chunk_side; ++i) {
        const int y = Sign > 0 ? i : chunk_side - 1 - i;
        const Rows row = 1U << y;
        const Rows over = Sign > 0 ? row >> 1U : row << 1U;
        if (((changed | shrunk) & (row | over)) != 0 && sweep_row<Sign, IsHex>(y)) shrunk |= row;
    }
    return shrunk;
}

template <int Sign, bool IsHex>
inline bool ChunkLengths::sweep_row(int y) {
    const std::size_t start = cell_of({Sign > 0 ? 0 : chunk_side - 1, y});
    const Cell* cell = &cells_[start];
    Lanes* here = &lengths_[start];
    Lanes shrunk{};
    // Each tile waits for the one behind it, so that one stays in a register.
    Lanes behind = here[-Sign];
    for (int i = 0; i < chunk_side; ++i, cell += Sign, here += Sign) {
        const Lanes old = *here;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto length = [&](std::ptrdiff_t step) { return here[Sign * step][lane]; };
            const auto shut = [&](std::ptrdiff_t step) { return cell[Sign * step].wall[lane]; };
            const auto plus = [&](std::int16_t from, const Lanes& cost) {
                return static_cast<std::int16_t>(from + cost[lane]);
            };
            // A wall beside a diagonal step makes the tile that it comes from count as far.
            const std::int16_t corner = IsHex ? length(-stride + 1)
                                              : most(least(most(length(-stride - 1), shut(-1)),
                                                           most(length(-stride + 1), shut(1))),
                                                     shut(-stride));
            const std::int16_t from_over =
                least(plus(corner, cell->corner), plus(length(-stride), cell->side));
            behind[lane] = least(least(old[lane], from_over), plus(behind[lane], cell->side));
            shrunk[lane] = static_cast<std::int16_t>(shrunk[lane] | (old[lane] ^ behind[lane]));
        }
        *here = behind;
    }
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(shrunk);
    return (words[0] | words[1]) != 0;
}

}  // namespace throng::nav
