#include "commands/scatter_tiles.hpp"

#include <algorithm>
#include <bit>

namespace throng::colony {
namespace {

/// The largest area, but a repeating command stays where it was until that is under half as large.
/// Otherwise a few walls built on one of two like islands would send all new jobs to the empty one.
Area choose_area(const nav::Grid& grid, Mover mover, std::optional<Position> last) {
    const Area largest = grid.largest_area(mover);
    if (last && !grid.is_open(*last, mover)) last = nearest_open_tile(grid, *last, mover);
    const Area own = last ? grid.area_at(*last, mover) : largest;
    return 2 * grid.tiles_in(own, mover) >= grid.tiles_in(largest, mover) ? own : largest;
}

}  // namespace

bool is_reachable(const nav::Grid& grid, Position at) {
    bool is_open = false;
    for_each_mover(grid, [&](Mover mover) {
        is_open = is_open || Destination{at, Approach::on}.any_stand(
                                 grid, mover, [&](Position p) { return grid.is_open(p, mover); });
    });
    return is_open && settle(grid, at) == at;
}

ScatterTiles::ScatterTiles(const nav::Grid& grid, const Ground& ground,
                           const ScatterRequest& request, std::optional<Position> last)
    : grid_(grid),
      ground_(ground),
      request_(request),
      on_walls_(request.tile && request.tile->is_open() &&
                grid_.movers()[0].costs[request.tile->surface] != 0),
      sides_(grid_.stands({}, true)),
      floor_(box_of(grid, request.where)) {
    const nav::Size size = grid_.size();
    if (!request.where.area) only_in_ = choose_area(grid_, request.mover, last);

    const Position reach = on_walls_ ? furthest_reach(grid) : Position{};
    const Position low = floor_.min - reach;
    const Position end = floor_.max + reach + Position{1, 1, 1};
    corner_ = {std::max(low.x, 0), std::max(low.y, 0), std::max(low.z, 0)};
    size_ = {std::min(end.x, size.width) - corner_.x, std::min(end.y, size.height) - corner_.y,
             std::min(end.z, size.levels) - corner_.z};
}

Position ScatterTiles::guess(Random& random) const {
    const auto below = [&](int bound) {
        return static_cast<int>(random.below(static_cast<std::uint32_t>(bound)));
    };
    return corner_ + Position{below(size_.width), below(size_.height),
                              size_.levels > 1 ? below(size_.levels) : 0};
}

bool ScatterTiles::has(Position p) const {
    if (is_on_stacks()) return ground_.quantity(p, request_.kind) != 0;
    if (!on_walls_)
        return (is_for_any_mover() ? is_reachable(grid_, p) : is_floor(p)) && is_free(p);
    return !grid_.is_open(p) &&
           std::ranges::any_of(sides_, [&](Position side) { return is_floor(p + side); }) &&
           !grid_.tile(p).is_open() && is_free(p);
}

bool ScatterTiles::still_has(Position p) const {
    if (request_.purpose == Purpose::jobs) return !request_.tile || !ground_.will_be_reshaped(p);
    const bool takes_its_tile =
        request_.tile || is_on_stacks() || request_.purpose == Purpose::stockpile;
    return !takes_its_tile || has(p);
}

void ScatterTiles::prefetch(Position p) const {
    grid_.prefetch_step(p, request_.mover);
    if (only_in_ && !on_walls_) grid_.prefetch(p, request_.mover);
    if (request_.tile && !on_walls_) ground_.prefetch_tile(p);
    if (request_.purpose == Purpose::jobs && !on_walls_) ground_.prefetch_reshaped(p);
}

void ScatterTiles::list(Executor& executor, std::pmr::vector<Position>& found) const {
    constexpr int band_rows = 32;
    found.clear();
    if (is_on_stacks()) return list_stacks(found);
    const int rows = size_.height * size_.levels;
    std::pmr::vector<std::pmr::vector<Position>> bands(
        static_cast<std::size_t>((rows + band_rows - 1) / band_rows), found.get_allocator());
    const auto list_some = [&](Batch batch) {
        const int end = std::min(static_cast<int>(batch.end) * band_rows, rows);
        for (int row = static_cast<int>(batch.begin) * band_rows; row < end; ++row) {
            for (int x = 0; x < size_.width; x += 32) {
                list_stretch(corner_ + Position{x, row % size_.height, row / size_.height},
                             bands[static_cast<std::size_t>(row / band_rows)]);
            }
        }
    };
    parallel_for(executor, bands.size(), 1, list_some, "scatter");
    for (const std::pmr::vector<Position>& band : bands)
        found.insert(found.end(), band.begin(), band.end());
}

/// By the tiles or by the stacks, whichever are fewer, in the order of the tiles either way.
void ScatterTiles::list_stacks(std::pmr::vector<Position>& found) const {
    if (tiles() <= ground_.stack_count()) {
        for (std::uint32_t i = 0; i < tiles(); ++i) {
            if (const Position p = corner_ + size_.position_of(i); has(p)) found.push_back(p);
        }
        return;
    }
    ground_.for_each_stack_in(floor_, [&](const Stack& stack) {
        if (ground_.catalog().base_of(stack.kind) == request_.kind) found.push_back(stack.at);
    });
    std::ranges::sort(found, {}, [&](Position p) { return grid_.size().index_of(p); });
    found.erase(std::ranges::unique(found).begin(), found.end());
}

bool ScatterTiles::is_for_any_mover() const {
    return !only_in_ && !on_walls_ && request_.purpose != Purpose::workers &&
           grid_.movers().size() > 1;
}

bool ScatterTiles::is_floor(Position p) const {
    return floor_.contains(p) && grid_.is_open(p, request_.mover) &&
           (!only_in_ || grid_.area_at(p, request_.mover) == *only_in_);
}

bool ScatterTiles::is_free(Position p) const {
    if (request_.tile)
        return !ground_.will_be_reshaped(p) && !ground_.has_job(p) && !ground_.is_stockpile(p);
    if (request_.purpose == Purpose::stockpile) {
        return !ground_.will_be_reshaped(p) && !ground_.is_stockpile(p);
    }
    return request_.purpose != Purpose::jobs || !ground_.will_be_reshaped(p);
}

void ScatterTiles::list_stretch(Position first, std::pmr::vector<Position>& found) const {
    std::uint32_t bits = is_for_any_mover() ? ~0U : grid_.open_bits(first, request_.mover);
    if (on_walls_) {
        std::uint32_t beside_open = 0;
        for (const Position side : sides_) beside_open |= grid_.open_bits(first + side);
        bits = ~bits & beside_open;
    }
    for (; bits != 0; bits &= bits - 1) {
        const Position p = first + Position{std::countr_zero(bits), 0};
        if (p.x < corner_.x + size_.width && has(p)) found.push_back(p);
    }
}

}  // namespace throng::colony
