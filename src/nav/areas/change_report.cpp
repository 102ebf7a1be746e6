#include "areas/change_report.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace throng::nav {

ChangeReport::ChangeReport(Size map, Memory* memory)
    : layout_(map),
      boxes_(memory),
      shards_(layout_.count(), memory),
      chunks_(layout_.count(), memory) {}

void ChangeReport::sort_from(std::size_t first) {
    const std::span<Box> tail = std::span(boxes_).subspan(first);
    if (tail.size() < 2) return;
    std::ranges::sort(tail, {}, [](const Box& box) { return std::tie(box.min, box.max); });
    boxes_.resize(boxes_.size() - std::ranges::unique(tail).size());
}

std::span<const Box> ChangeReport::finish() {
    tile_count_ = boxes_.size();
    shards_.for_each_in_order([&](std::uint32_t shard) {
        boxes_.push_back(layout_.bounds({shard, std::exchange(chunks_[shard], 0)}));
    });
    shards_.clear();
    return boxes_;
}

}  // namespace throng::nav
