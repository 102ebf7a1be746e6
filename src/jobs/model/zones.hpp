// The parts of the map that workers can be kept to.
#pragma once

#include <algorithm>
#include <vector>

#include "throng/core/detail/hasher.hpp"
#include "throng/core/detail/memory.hpp"
#include "throng/jobs/types.hpp"

namespace throng::jobs {

class Zones {
public:
    explicit Zones(detail::Memory* memory) : shapes_(memory) {}

    [[nodiscard]] bool has(Zone zone) const { return zone == Zone{} || find(zone) != nullptr; }
    [[nodiscard]] std::span<const Box> boxes(Zone zone) const {
        const Shape* shape = find(zone);
        return shape != nullptr ? shape->boxes : std::span<const Box>{};
    }
    [[nodiscard]] bool contains(Zone zone, Position at) const {
        return zone == Zone{} || find(zone)->contains(at);
    }

    void set(Zone zone, std::span<const Box> boxes) {
        auto shape = std::ranges::lower_bound(shapes_, zone, {}, &Shape::zone);
        if (!has(zone)) {
            shape =
                shapes_.insert(shape, {zone, {}, std::pmr::vector<Box>(shapes_.get_allocator())});
        }
        shape->boxes.assign(boxes.begin(), boxes.end());
        Box& bounds = shape->bounds = boxes.empty() ? Box{} : boxes.front();
        for (const Box& box : boxes) {
            for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
                bounds.min.*axis = std::min(bounds.min.*axis, box.min.*axis);
                bounds.max.*axis = std::max(bounds.max.*axis, box.max.*axis);
            }
        }
    }

    /// Leaves out zone 0.
    template <class Visit>
    void for_each_at(Position at, Visit visit) const {
        for (const Shape& shape : shapes_) {
            if (shape.contains(at)) visit(shape.zone);
        }
    }

    [[nodiscard]] std::uint64_t hash() const {
        detail::Hasher hasher;
        for (const Shape& shape : shapes_) {
            hasher.add(shape.zone, shape.boxes.size());
            for (const Box& box : shape.boxes) hasher.add(box.min, box.max);
        }
        return hasher.value();
    }

private:
    struct Shape {
        Zone zone;
        Box bounds;
        std::pmr::vector<Box> boxes;

        [[nodiscard]] bool contains(Position at) const {
            return bounds.contains(at) &&
                   std::ranges::any_of(boxes, [&](const Box& box) { return box.contains(at); });
        }
    };

    [[nodiscard]] const Shape* find(Zone zone) const {
        const auto shape = std::ranges::lower_bound(shapes_, zone, {}, &Shape::zone);
        return shape != shapes_.end() && shape->zone == zone ? &*shape : nullptr;
    }

    std::pmr::vector<Shape> shapes_;  ///< By zone.
};

}  // namespace throng::jobs
