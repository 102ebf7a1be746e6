#include "data/danger_cover.hpp"

namespace throng::colony {

void DangerCover::count(const ActiveDanger& danger, int change) {
    const Box box = danger.box();
    const auto first = [](std::int32_t low) { return std::max(low, 0) / chunk_side * chunk_side; };
    for (int y = first(box.min.y); y <= std::min(box.max.y, map_.height - 1); y += chunk_side) {
        for (int x = first(box.min.x); x <= std::min(box.max.x, map_.width - 1); x += chunk_side)
            count_in_chunk(danger, {x, y, danger.at.z}, change);
    }
}

void DangerCover::count_in_chunk(const ActiveDanger& danger, Position corner, int change) {
    const auto add = [change](std::uint16_t& dangers) {
        dangers = static_cast<std::uint16_t>(dangers + change);
    };
    const Position last = corner + Position{chunk_side - 1, chunk_side - 1};
    const Position nearest{std::clamp(danger.at.x, corner.x, last.x),
                           std::clamp(danger.at.y, corner.y, last.y), corner.z};
    const Position furthest{2 * danger.at.x > corner.x + last.x ? corner.x : last.x,
                            2 * danger.at.y > corner.y + last.y ? corner.y : last.y, corner.z};
    if (!danger.covers(nearest)) return;
    Chunk& chunk = chunks_[corner];
    if (danger.covers(furthest)) return add(chunk.whole);

    if (chunk.rims == 0) pages_[chunk.page = pages_.acquire()] = {};
    Page& page = pages_[chunk.page];
    for (Position tile = corner; tile.y <= last.y; ++tile.y) {
        for (tile.x = corner.x; tile.x <= last.x; ++tile.x) {
            if (danger.covers(tile)) add(page[index_of(tile)]);
        }
    }
    add(chunk.rims);
    if (chunk.rims == 0) pages_.release(chunk.page);
}

}  // namespace throng::colony
