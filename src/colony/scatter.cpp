#include "scatter.hpp"

#include <bit>

#include "edits.hpp"

namespace throng::colony {
namespace {

/// The largest area, but a repeating order stays where it was until that is under half as large.
/// Otherwise a few walls built on one of two like islands would send all new jobs to the empty one.
Area choose_area(const nav::Grid& grid, const Order& order) {
    const Area largest = grid.largest_area();
    std::optional<Position> last = order.last_scattered;
    if (last && !grid.is_open(*last)) last = nearest_open_tile(grid, *last);
    const Area own = last ? grid.area_at(*last) : largest;
    return 2 * grid.tiles_in(own) >= grid.tiles_in(largest) ? own : largest;
}

/// The tiles on which one order may be scattered.
class Field {
public:
    Field(const World& world, const Order& order)
        : grid_(world.grid),
          ground_(world.ground),
          order_(order),
          on_walls_(order.tile && order.tile->is_open()) {
        const nav::Size size = grid_.size();
        const Placement& where = order.where;
        const Rectangle area = where.area.value_or(Rectangle{0, 0, size.width, size.height});
        const int top_level = where.level.value_or(where.area ? 0 : size.levels - 1);
        floor_ = {{area.x, area.y, where.level.value_or(0)},
                  {area.x + area.width - 1, area.y + area.height - 1, top_level}};
        if (!where.area) only_in_ = choose_area(grid_, order);

        const int reach = on_walls_ ? 1 : 0;
        corner_ = {std::max(floor_.min.x - reach, 0), std::max(floor_.min.y - reach, 0),
                   floor_.min.z};
        size_ = {std::min(floor_.max.x + reach + 1, size.width) - corner_.x,
                 std::min(floor_.max.y + reach + 1, size.height) - corner_.y,
                 top_level + 1 - corner_.z};
    }

    [[nodiscard]] bool is_on_walls() const { return on_walls_; }
    /// Of a box around the field.
    [[nodiscard]] std::uint32_t tiles() const { return static_cast<std::uint32_t>(size_.tiles()); }
    [[nodiscard]] Position guess(Random& random) const {
        const auto below = [&](int bound) {
            return static_cast<int>(random.below(static_cast<std::uint32_t>(bound)));
        };
        return corner_ + Position{below(size_.width), below(size_.height),
                                  size_.levels > 1 ? below(size_.levels) : 0};
    }

    [[nodiscard]] bool has(Position p) const {
        if (!on_walls_) return is_floor(p) && is_free(p);
        return !grid_.is_open(p) && std::ranges::any_of(detail::sides, [&](Position side) {
            return is_floor(p + side);
        }) && is_free(p);
    }

    void list(std::pmr::vector<Position>& found) const {
        found.clear();
        for (Position p = corner_; p.z < corner_.z + size_.levels; ++p.z) {
            for (p.y = corner_.y; p.y < corner_.y + size_.height; ++p.y) {
                for (p.x = corner_.x; p.x < corner_.x + size_.width; p.x += 32) {
                    list_stretch(p, found);
                }
            }
        }
    }

private:
    [[nodiscard]] bool is_floor(Position p) const {
        return floor_.contains(p) && grid_.is_open(p) &&
               (!only_in_ || grid_.area_at(p) == *only_in_);
    }

    [[nodiscard]] bool is_free(Position p) const {
        if (order_.tile) return !ground_.has_job(p) && !ground_.is_stockpile(p);
        if (order_.verb == Verb::stockpile) {
            return !ground_.will_be_reshaped(p) && !ground_.is_stockpile(p);
        }
        return order_.verb != Verb::jobs || !ground_.will_be_reshaped(p);
    }

    /// Rules out most of 32 tiles at once.
    void list_stretch(Position first, std::pmr::vector<Position>& found) const {
        std::uint32_t bits = grid_.open_bits(first);
        if (on_walls_) {
            std::uint32_t beside_open = 0;
            for (const Position side : detail::sides) beside_open |= grid_.open_bits(first + side);
            bits = ~bits & beside_open;
        }
        for (; bits != 0; bits &= bits - 1) {
            const Position p = first + Position{std::countr_zero(bits), 0};
            if (p.x < corner_.x + size_.width && is_free(p) && has(p)) found.push_back(p);
        }
    }

    const nav::Grid& grid_;
    const Ground& ground_;
    const Order& order_;
    bool on_walls_;
    Box floor_;
    std::optional<Area> only_in_;
    Position corner_;
    nav::Size size_;
};

void scatter(World& world, Order& order, FunctionRef<bool(Position)> place) {
    const Field field(world, order);
    std::int64_t left = order.where.count.value_or(1);
    const auto use = [&](Position at) {
        order.last_scattered = at;
        left = place(at) ? left - 1 : 0;
    };
    // Guess while that is cheaper than listing the tiles would be. Only the list can tell that they
    // have run out.
    Random scout =
        world.random;  // Runs ahead, so that the tiles to come are on their way to the cache.
    const auto look_ahead = [&] {
        const Position ahead = field.guess(scout);
        world.grid.prefetch(ahead);
        if (!field.is_on_walls()) world.ground.prefetch(ahead);
    };
    for (int i = 0; i < 8; ++i) look_ahead();
    for (std::uint32_t misses_left = 32 + field.tiles() / 32; left > 0 && misses_left > 0;) {
        look_ahead();
        const Position guess = field.guess(world.random);
        if (!field.has(guess)) {
            --misses_left;
        } else {
            use(guess);
        }
    }
    if (left == 0) return;

    std::pmr::vector<Position>& tiles = world.candidates;
    field.list(tiles);
    while (left > 0 && !tiles.empty()) {
        Position& pick = tiles[world.random.below(static_cast<std::uint32_t>(tiles.size()))];
        if (field.has(pick)) {
            use(pick);
        } else {
            pick = tiles.back();
            tiles.pop_back();
        }
    }
    if (left > 0) {
        world.warn(order, "suitable tiles ran out; skipped " + std::to_string(left) + " of " +
                              std::to_string(order.where.count.value_or(1)));
    }
}

void fill(World& world, Order& order, Rectangle area, FunctionRef<bool(Position)> place) {
    bool any = false;
    for (Position p{0, area.y, order.where.level.value_or(0)}; p.y < area.y + area.height; ++p.y) {
        for (p.x = area.x; p.x < area.x + area.width; ++p.x) {
            if (!world.grid.is_open(p)) continue;
            if (!place(p)) return;
            any = true;
        }
    }
    if (!any) world.warn(order, "its area has no open tile, so it is skipped");
}

}  // namespace

void for_each_copy(World& world, Order& order, FunctionRef<bool(Position)> place) {
    const Placement& where = order.where;
    if (where.at) {
        for (std::int64_t left = where.count.value_or(1); left > 0 && place(*where.at);) --left;
    } else if (order.verb == Verb::stockpile && where.area && !where.count) {
        fill(world, order, *where.area, place);
    } else {
        scatter(world, order, place);
    }
}

}  // namespace throng::colony
