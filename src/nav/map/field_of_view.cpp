#include "map/field_of_view.hpp"

namespace throng::nav {

void FieldOfView::find(const Terrain& terrain, Sight sight, Position centre, int range) {
    for (const Position p : tiles_) marks_[mark_of(p)] = false;
    tiles_.clear();
    terrain_ = &terrain;
    sight_ = sight;
    centre_ = centre;
    range_ = range;
    const Size map = terrain.size();
    bounds_ = {
        {std::max(centre.x - range, 0) - 1, std::max(centre.y - range, 0) - 1},
        {std::min(centre.x + range + 1, map.width), std::min(centre.y + range + 1, map.height)}};
    marks_.resize(std::max(marks_.size(), mark_of(bounds_.max) + 1));

    add(centre);
    const std::span<const Position> sides = terrain.rules().sides();
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const Position next = sides[(i + 1) % sides.size()];
        if (terrain.rules().is_hex) {
            cast({sides[i], next - sides[i]});
        } else {
            cast({sides[i], next});
            cast({next, sides[i]});
        }
    }
}

void FieldOfView::cast(Sector sector) {
    const auto blocks = [&](int column, int row) {
        return blocks_view(*terrain_, sight_, tile_at(sector, column, row));
    };
    lit_.assign(1, {{-1, max_side}, {max_side + 1, max_side}});
    // The diagonal of squares also grazes the tiles on both sides of each of its steps.
    bool is_diagonal_cut = false;
    for (int row = 1; row <= range_ && !lit_.empty(); ++row) {
        is_diagonal_cut = is_diagonal_cut || (!terrain_->rules().is_hex &&
                                              (blocks(row - 1, row) || blocks(row, row - 1)));
        next_.clear();
        for (const Wedge wedge : lit_) light_row(sector, row, wedge, row - int{is_diagonal_cut});
        lit_.swap(next_);
    }
}

void FieldOfView::light_row(Sector sector, int row, Wedge wedge, int last_column) {
    const auto column_at = [&](Slope slope) {
        return static_cast<int>(row * slope.columns / slope.rows);
    };
    const std::int64_t most = std::int64_t{range_} * range_;
    Wedge rest = wedge;
    // A wall reaches into the wedge from up to one column outside it.
    const int last = std::min(column_at(wedge.high) + 2, row);
    for (int column = std::max(column_at(wedge.low) - 1, 0); column <= last; ++column) {
        const Position p = tile_at(sector, column, row);
        const Slope slope{column, row};
        if (wedge.low < slope && slope < wedge.high && column <= last_column &&
            terrain_->size().contains(p) && terrain_->metric().crow_squared(p, centre_) <= most) {
            add(p);
        }
        if (!blocks_view(*terrain_, sight_, p)) continue;
        const Wedge shadow = shadow_of(column, row);
        const Wedge before{rest.low, std::min(rest.high, shadow.low)};
        if (before.low < before.high) next_.push_back(before);
        rest.low = std::max(rest.low, shadow.high);
    }
    if (rest.low < rest.high) next_.push_back(rest);
}

/// The shadow includes both its slopes.
FieldOfView::Wedge FieldOfView::shadow_of(int column, int row) const {
    const auto corner = [&](int parts, int aside, int out) {
        return Slope{parts * column + aside, parts * row + out};
    };
    if (terrain_->rules().is_hex) {
        return {std::min(corner(3, -2, -1), corner(3, -1, 1)),
                std::max(corner(3, 2, 1), corner(3, 1, -1))};
    }
    return {corner(2, -1, 1), corner(2, 1, -1)};
}

Position FieldOfView::tile_at(Sector sector, int column, int row) const {
    return centre_ + Position{row * sector.out.x + column * sector.aside.x,
                              row * sector.out.y + column * sector.aside.y};
}

std::size_t FieldOfView::mark_of(Position p) const {
    const auto width = static_cast<std::size_t>(bounds_.max.x - bounds_.min.x) + 1;
    return static_cast<std::size_t>(p.y - bounds_.min.y) * width +
           static_cast<std::size_t>(p.x - bounds_.min.x);
}

void FieldOfView::add(Position p) {
    if (marks_[mark_of(p)]) return;
    marks_[mark_of(p)] = true;
    tiles_.push_back(p);
}

bool FieldOfView::is_surrounded(Position p) const {
    return std::ranges::all_of(std::span(detail::steps).first(8),
                               [&](Position step) -> bool { return marks_[mark_of(p + step)]; });
}

}  // namespace throng::nav
