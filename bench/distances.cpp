// `./dev bench distances [MAP...]`: what it costs a grid to find the nearest target by walking.
//
// Each search starts at a random place on a large map, so the caches are cold. What the job board
// would spend in `best_in_line` is left out: the leads are worked out beforehand.
#include "throng/core/distances.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <numeric>
#include <vector>

#include "distance_maps.hpp"
#include "harness.hpp"

namespace throng::bench {
namespace {

constexpr int chunk_side = Targets::chunk_side;

/// Tiles, listed by chunk.
class TileIndex {
public:
    TileIndex(nav::Size map, std::vector<Position> tiles)
        : chunks_{map.width / chunk_side, map.height / chunk_side, map.levels},
          tiles_(std::move(tiles)),
          firsts_(static_cast<std::size_t>(chunks_.tiles()) + 1),
          bounds_{tiles_.at(0), tiles_.at(0)} {
        std::ranges::sort(tiles_, {}, [&](Position p) { return std::pair(chunk_of(p), p); });
        for (const Position p : tiles_) {
            ++firsts_[chunk_of(p) + 1];
            auto& [low, high] = bounds_;
            low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
            high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
        }
        std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
    }

    [[nodiscard]] const Box& bounds() const { return bounds_; }
    [[nodiscard]] std::span<const Position> in_chunk(Position p) const {
        return {tiles_.data() + firsts_[chunk_of(p)], tiles_.data() + firsts_[chunk_of(p) + 1]};
    }

    /// Looks in ever larger squares.
    [[nodiscard]] std::optional<Targets::Lead> nearest_in_line(Position from) const {
        std::optional<Targets::Lead> lead;
        const int most = 2 * std::max(chunks_.width, chunks_.height);
        for (int radius = 1; radius < most; radius *= 2) {
            for (int i = 0, side = 2 * radius + 1; i < side * side; ++i) {
                const Position chunk{from.x / chunk_side + i % side - radius,
                                     from.y / chunk_side + i / side - radius, from.z};
                if (!chunks_.contains(chunk)) continue;
                for (const Position p :
                     in_chunk({chunk.x * chunk_side, chunk.y * chunk_side, from.z})) {
                    const Distance score = StraightLine{diagonal_distance}.between(from, p);
                    if (!lead || score < lead->score) lead = {{p}, score};
                }
            }
            if (lead && lead->score <= step_distance * radius * chunk_side) break;
        }
        return lead;
    }

private:
    [[nodiscard]] std::uint32_t chunk_of(Position p) const {
        return chunks_.index_of({p.x / chunk_side, p.y / chunk_side, p.z});
    }

    nav::Size chunks_;
    std::vector<Position> tiles_;
    std::vector<std::uint32_t> firsts_;
    Box bounds_;
};

class IndexedTargets final : public Targets {
public:
    IndexedTargets(const TileIndex& index, const std::optional<Lead>& lead)
        : index_(index), lead_(lead) {}

    std::optional<Lead> best_in_line(StraightLine /*line*/) override { return lead_; }
    void for_each_in(Position corner, FunctionRef<void(Spot)> visit) override {
        ++chunks_listed;
        for (const Position p : index_.in_chunk(corner)) visit({p});
    }
    bool offer(Spot /*spot*/, Distance walk) override {
        return walk < std::exchange(walk_, std::min(walk, walk_));
    }
    [[nodiscard]] Distance limit() const override { return walk_; }
    [[nodiscard]] Box bounds() const override { return index_.bounds(); }

    std::int64_t chunks_listed = 0;

private:
    const TileIndex& index_;
    const std::optional<Lead>& lead_;
    Distance walk_ = no_way;
};

/// Squares of targets at random places.
struct Scatter {
    const char* name;
    int per_copy;  ///< 0 for just one on the whole map.
    int side;
    int searches;
};

constexpr std::array scatters{Scatter{"many jobs", 5000, 1, 100'000},
                              Scatter{"few jobs", 70, 1, 5000}, Scatter{"stockpiles", 16, 8, 2000},
                              Scatter{"one stockpile", 0, 100, 10}, Scatter{"one job", 0, 1, 10}};

TileIndex scatter_targets(const nav::Grid& grid, const Scatter& scatter, Random& random) {
    const nav::Size size = grid.size();
    const Area area = grid.largest_area();
    const std::int64_t copies = grid.tiles_in(area) * 4 / 3 / copy_side / copy_side;
    std::vector<Position> tiles;
    for (auto left = std::max<std::int64_t>(scatter.per_copy * copies, 1); left > 0; --left) {
        const Position corner = random_place(grid, area, random);
        for (int i = 0; i < scatter.side * scatter.side; ++i) {
            const Position p = corner + Position{i % scatter.side, i / scatter.side};
            if (grid.area_at(p) == area) tiles.push_back(p);
        }
    }
    return {size, std::move(tiles)};
}

void time_searches(const nav::Grid& grid, const Scatter& scatter) {
    Random random(2);
    const TileIndex index = scatter_targets(grid, scatter, random);
    const Area area = grid.largest_area();
    std::vector<std::pair<Position, std::optional<Targets::Lead>>> starts;
    for (int i = 0; i < scatter.searches; ++i) {
        const Position from = random_place(grid, area, random);
        starts.emplace_back(from, index.nearest_in_line(from));
    }

    Distance walks = 0;
    std::int64_t chunks = 0;
    const auto search_all = [&] {
        walks = chunks = 0;
        const std::clock_t start = std::clock();
        for (const auto& [from, lead] : starts) {
            IndexedTargets targets(index, lead);
            grid.distances()->find_nearest({.from = {from}, .area = area}, targets);
            require(targets.limit() != no_way, "a target is found");
            walks += targets.limit();
            chunks += targets.chunks_listed;
        }
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    };
    const double time = medians(3, {{"Throng", search_all}})[0].cost;
    const auto mean = [&](auto total) { return static_cast<double>(total) / scatter.searches; };
    fmt::print("  {:<14}{:>10.2f} us{:>9.1f} steps{:>10.1f} chunks listed\n", scatter.name,
               mean(1e6 * time), mean(walks / step_distance), mean(chunks));
}

}  // namespace
}  // namespace throng::bench

int main(int argc, char** argv) {
    using namespace throng::bench;
    const Report report("distances", {distance_maps.begin(), distance_maps.end()}, argc, argv);
    for (const char* name : distance_maps) {
        if (!report.wants(name)) continue;
        fmt::print("{}\n", name);
        const throng::nav::Grid grid = make_distance_map(name);
        for (const Scatter& scatter : scatters) time_searches(grid, scatter);
    }
}
