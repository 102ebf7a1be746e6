#include "change_report.hpp"

#include <algorithm>
#include <tuple>

namespace throng::nav {

void ChangeReport::sort_from(std::size_t first) {
    const std::span<Box> tail = std::span(boxes_).subspan(first);
    if (tail.size() < 2) return;
    std::ranges::sort(tail, {}, [](const Box& box) { return std::tie(box.min, box.max); });
    boxes_.resize(boxes_.size() - std::ranges::unique(tail).size());
}

std::span<const Box> ChangeReport::end_pieces() {
    sort_from(tile_count_);
    return boxes_;
}

}  // namespace throng::nav
