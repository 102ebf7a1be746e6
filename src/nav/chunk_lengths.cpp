#include "chunk_lengths.hpp"

#include <algorithm>

namespace throng::nav {
namespace {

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

void ChunkLengths::measure(const Terrain& terrain, Position corner,
                           std::span<const Endpoint> endpoints, std::span<Length> lengths) {
    const ChunkMask open = ChunkMask::read(terrain.open().rows, corner, terrain.size().height);
    if (open.is_full() && !terrain.has_slow_tiles(corner)) {
        return for_each_pair(
            endpoints, 0, chunk_tiles, [&](const Endpoint& from, const Endpoint& to) {
                const Cost cost =
                    terrain.metric().between(offset_in_chunk(from.tile), offset_in_chunk(to.tile));
                lengths[std::size_t{from.row} + to.column] =
                    static_cast<Length>((cost + cost_of_length - 1) / cost_of_length);
            });
    }

    list_cells(terrain, corner, open);
    const std::size_t last = std::ranges::max(endpoints, {}, &Endpoint::column).column;
    for (std::size_t first = 0; first <= last; first += lanes) {
        clear();
        for (const Endpoint& from : endpoints) {
            if (from.column - first >= lanes) continue;
            lengths_[cell_of(offset_in_chunk(from.tile))][from.column - first] = 0;
        }
        sweep_until_settled();
        for_each_pair(endpoints, first, lanes, [&](const Endpoint& from, const Endpoint& to) {
            lengths[std::size_t{from.row} + to.column] = static_cast<Length>(
                lengths_[cell_of(offset_in_chunk(to.tile))][from.column - first]);
        });
    }
}

void ChunkLengths::spread(const Terrain& terrain, Position from) {
    const Position corner = corner_of(from);
    list_cells(terrain, corner,
               ChunkMask::read(terrain.open().rows, corner, terrain.size().height));
    clear();
    lengths_[cell_of(from - corner)][0] = 0;
    sweep_until_settled();
}

void ChunkLengths::clear() {
    Lanes unreached{};
    unreached.fill(far);
    lengths_.fill(unreached);
}

void ChunkLengths::sweep_until_settled() {
    sweep<1>();
    while (sweep<-1>() && sweep<1>()) {
    }
}

void ChunkLengths::list_cells(const Terrain& terrain, Position corner, const ChunkMask& open) {
    const bool has_diagonals = terrain.rules().diagonals;
    open_count_ = 0;
    for (int y = 0; y < chunk_side; ++y) {
        const unsigned row = open.row(y);
        const unsigned above = has_diagonals && y > 0 ? open.row(y - 1) : 0;
        const unsigned below = has_diagonals && y + 1 < chunk_side ? open.row(y + 1) : 0;
        // Where both tiles beside the step from each corner are open.
        const std::array clear{above & row << 1U, above & row >> 1U, below & row >> 1U,
                               below & row << 1U};
        for (unsigned bits = row; bits != 0; bits &= bits - 1) {
            const Position offset{std::countr_zero(bits), y};
            const int cost = terrain.cost(corner + offset);
            Cell& cell = open_[open_count_++];
            cell.index = static_cast<std::int16_t>(cell_of(offset));
            cell.side = static_cast<std::int16_t>(cost * straight_length);
            for (std::size_t i = 0; i < clear.size(); ++i) {
                cell.corners[i] = static_cast<std::int16_t>(
                    (clear[i] >> offset.x & 1U) != 0 ? cost * diagonal_length : far);
            }
        }
    }
}

template <int Sign>
bool ChunkLengths::sweep() {
    Lanes shrunk{};
    for (std::size_t i = 0; i < open_count_; ++i) {
        const Cell cell = open_[Sign > 0 ? i : open_count_ - 1 - i];
        Lanes* here = &lengths_[static_cast<std::size_t>(cell.index)];
        const Lanes behind = here[-Sign];
        const Lanes over = here[-Sign * stride];
        const Lanes over_behind = here[-Sign * (stride + 1)];
        const Lanes over_ahead = here[-Sign * (stride - 1)];
        Lanes best = *here;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const auto by = [&](const Lanes& from, std::int16_t step) {
                return static_cast<std::int16_t>(from[lane] + step);
            };
            const std::int16_t by_corner = std::min(by(over_behind, cell.corners[Sign > 0 ? 0 : 2]),
                                                    by(over_ahead, cell.corners[Sign > 0 ? 1 : 3]));
            const std::int16_t old = best[lane];
            best[lane] = std::min(std::min(std::min(old, by_corner), by(over, cell.side)),
                                  by(behind, cell.side));
            shrunk[lane] = static_cast<std::int16_t>(shrunk[lane] | (old ^ best[lane]));
        }
        *here = best;
    }
    return std::ranges::any_of(shrunk, [](std::int16_t bits) { return bits != 0; });
}

}  // namespace throng::nav
