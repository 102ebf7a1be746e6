#include "map/discounts.hpp"

namespace throng::nav {

void Discounts::count(Position at, Tile tile, int change) {
    if (tile.discount == 0) return;
    counts_.resize(columns_.count());
    counts_[columns_.chunk_of({at.x, at.y})] += change;
    total_ += change;
    if (tile.percent() >= even_percent) return;
    roads_[static_cast<std::size_t>(tile.percent())] += change;
    cheapest_ = std::min(cheapest_, tile.percent());
    while (cheapest_ < even_percent && roads_[static_cast<std::size_t>(cheapest_)] == 0)
        ++cheapest_;
}

int Discounts::clearance(const Box& around, int enough) const {
    if (!any()) return enough;
    const Size chunks = columns_.size();
    const auto [low, high] = around;
    if (counts_[columns_.chunk_of({std::max(low.x, 0), std::max(low.y, 0)})] != 0) return 0;
    const auto gap = [](int chunk, int first, int last) {
        return std::max({chunk * chunk_side - last, first - (chunk + 1) * chunk_side + 1, 1}) - 1;
    };
    int steps = enough;
    for (int y = std::max(low.y - enough, 0) / chunk_side;
         y <= std::min((high.y + steps) / chunk_side, chunks.height - 1); ++y) {
        for (int x = std::max(low.x - steps, 0) / chunk_side;
             x <= std::min((high.x + steps) / chunk_side, chunks.width - 1); ++x) {
            if (counts_[chunks.index_of({x, y})] == 0) continue;
            steps = std::min(steps, std::max(gap(x, low.x, high.x), gap(y, low.y, high.y)));
        }
    }
    return steps;
}

}  // namespace throng::nav
