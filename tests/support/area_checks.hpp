// Checks on areas that do not depend on their ids.
#pragma once

#include <algorithm>
#include <map>
#include <span>

#include "support/plain_map.hpp"

namespace throng {

/// Whether two labellings of the same things tell the same ones apart.
template <class A, class B>
class SamePartition {
public:
    void add(A a, B b) {
        holds_ = holds_ && (a == A{}) == (b == B{}) && forth_.emplace(a, b).first->second == b &&
                 back_.emplace(b, a).first->second == a;
    }
    [[nodiscard]] bool holds() const { return holds_; }

private:
    std::map<A, B> forth_;
    std::map<B, A> back_;
    bool holds_ = true;
};

inline bool covers(std::span<const Box> boxes, Position p) {
    return std::ranges::any_of(boxes, [&](const Box& box) { return box.contains(p); });
}

inline void expect_right_areas(const nav::Grid& grid, const PlainMap& map) {
    const PlainMap::Areas areas = map.flood_fill();
    SamePartition<std::size_t, Area> same_areas;
    map.for_each([&](Position p) {
        const std::size_t label = areas.of_tile[map.size.index_of(p)];
        same_areas.add(label, grid.area_at(p));
        EXPECT_EQ(grid.tiles_in(grid.area_at(p)), label != 0 ? areas.sizes[label] : 0);
    });
    EXPECT_TRUE(same_areas.holds());
    EXPECT_EQ(grid.area_count(), std::ssize(areas.sizes) - 1);
}

}  // namespace throng
