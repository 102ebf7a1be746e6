#include "grid_extent.hpp"

#include "throng/jobs/types.hpp"

namespace throng::godot {

void GridExtent::check_contains(Vector2i cell, std::int64_t level) const {
    if (contains(cell, level)) return;
    if (!contains(cell, lowest_level)) refuse(text_of(cell) + " is outside the region");
    refuse("the grid has no level " + std::to_string(level) + ", only " +
           std::to_string(lowest_level) + " to " + std::to_string(lowest_level + level_count - 1));
}

std::size_t GridExtent::index_of(Vector2i cell, std::int64_t level) const {
    check_contains(cell, level);
    return size().index_of({cell.x - region.position.x, cell.y - region.position.y,
                            static_cast<std::int32_t>(level - lowest_level)});
}

void GridExtent::check_limits(Tiling tiling) const {
    const bool is_empty = region.size == Vector2i{};
    check(nav::check_size(is_empty ? nav::Size{1, 1, level_count} : size()));
    constexpr std::int32_t far = jobs::max_coordinate - nav::max_side;
    if (!Box{{-far, -far, -far}, {far, far, far}}.contains(straight_box(tiling).min))
        refuse("the region must start within " + std::to_string(far) + " of (0, 0), on a level " +
               "as near to 0");
    if (const Result<> fits = nav::check_size(straight_size(tiling)); !fits)
        refuse("these cells are laid into a larger grid, and there " + fits.error().message);
}

Box GridExtent::straight_box(Tiling tiling) const {
    CellLayout layout;
    layout.tiling = tiling;
    Box box = layout.box_around(region, lowest_level);
    box.max.z += level_count - 1;
    return box;
}

nav::Size GridExtent::straight_size(Tiling tiling) const {
    const Box box = straight_box(tiling);
    return {box.max.x - box.min.x + 1, box.max.y - box.min.y + 1, level_count};
}

}  // namespace throng::godot
