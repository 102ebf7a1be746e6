#include "search/sweep_ground.hpp"

namespace throng::nav {
namespace {

constexpr unsigned known_bits = 8;
constexpr std::size_t known_kinds = std::size_t{1} << known_bits;
/// With more costs than this left from earlier searches, it starts afresh.
constexpr std::size_t most_kept = 2 * known_kinds;

/// Fills in the sums of `straight`.
void add_up(QuadCosts& costs) {
    const Vector one = Vector::of(costs.straight);
    const Vector two_up = one + (pick<0, 0, 1, 2>(one) & Vector::of(0, -1, -1, -1));
    const Vector two_down = one + (pick<1, 2, 3, 3>(one) & Vector::of(-1, -1, -1, 0));
    two_up.store(costs.two_up);
    two_down.store(costs.two_down);
    (two_up + pick<0, 0, 0, 1>(Vector::all(0), two_up)).store(costs.all_up);
    (two_down + pick<2, 3, 0, 0>(two_down, Vector::all(0))).store(costs.all_down);
}

}  // namespace

void SweepGround::start(const CostedMap& map, int level, bool by_column) {
    terrain_ = &map.terrain();
    overlay_ = map.overlay();
    const auto plane = by_column ? &BitMap::columns : &BitMap::rows;
    open_ = (terrain_->open().*plane).line(0, level);
    uneven_ = (terrain_->uneven().*plane).line(0, level);
    stride_ = (terrain_->open().*plane).stride();
    size_ = terrain_->size();
    level_ = level;
    by_column_ = by_column;
    if (costs_.empty()) share_even_costs();
    if (known_.empty() || costs_.size() > most_kept) {
        costs_.resize(shared);
        known_.assign(known_kinds, {});
    }
}

void SweepGround::share_even_costs() {
    constexpr SweepCost diagonal = even_percent * sweep_diagonal_unit;
    costs_.reserve(4 * most_kept);
    costs_.resize(shared);
    for (Id open = 0; open < shared; ++open) {
        const auto fill = [&](Lanes& lanes, unsigned needed, SweepCost cost,
                              SweepCost shut = unreached) {
            for (unsigned lane = 0; lane < Lanes::count; ++lane) {
                lanes.values[lane] = (open >> lane & needed) == needed ? cost : shut;
            }
        };
        QuadCosts& costs = costs_[open];
        const bool has_diagonals = terrain_->rules().diagonals;
        fill(costs.straight, 0b010, sweep_step);
        fill(costs.from_lower, 0b011, has_diagonals ? diagonal : unreached);
        fill(costs.from_higher, 0b110, has_diagonals ? diagonal : unreached);
        fill(costs.wall, 0b010, 0, wall_bit);
        add_up(costs);
    }
}

void SweepGround::read_uneven(int line, int lane, std::uint64_t uneven, std::span<Id> ids) {
    const bool is_large = terrain_->rules().mover.size > 1;
    for (std::size_t i = 0; overlay_ != nullptr && i < ids.size(); ++i) {
        const bool may_add = is_large || overlay_->has_page(position(
                                             line, lane + static_cast<int>(i) * Lanes::count));
        uneven |= std::uint64_t{may_add} << (i * Lanes::count);
    }
    while (uneven != 0) {
        const int first = std::countr_zero(uneven) & -Lanes::count;
        uneven &= ~(std::uint64_t{15} << first);
        Id& id = ids[static_cast<std::size_t>(first / Lanes::count)];
        id = is_large || overlay_ != nullptr || lane + first >= Lanes::count * (quads() - 1)
                 ? add(line, lane + first, id)
                 : look_up(line, lane + first, id);
    }
}

inline SweepGround::Id SweepGround::look_up(int line, int lane, Id even) {
    const std::uint32_t index = size_.index_of(position(line, lane));
    const std::uint32_t step = by_column_ ? static_cast<std::uint32_t>(size_.width) : 1;
    const auto bits = [&](std::uint32_t i) {
        return std::uint64_t{terrain_->tiles().bits_at(index + i * step)};
    };
    const std::uint64_t low = bits(0) | bits(1) << 24U | std::uint64_t{even} << 48U;
    const std::uint64_t high = bits(2) | bits(3) << 24U;
    Known& known =
        known_[(low * 0x9e37'79b9'7f4a'7c15U + high * 0xc2b2'ae3d'27d4'eb4fU) >> (64 - known_bits)];
    if (known.tiles[0] != low || known.tiles[1] != high || known.terrain != terrain_) {
        known = {{low, high}, terrain_, add(line, lane, even)};
    }
    return known.id;
}

SweepGround::Id SweepGround::add(int line, int lane, Id even) {
    static_assert((max_percent + max_extra_percent) * sweep_diagonal_unit < unreached);
    std::array<int, Lanes::count> percents{};
    for (unsigned open = even >> 1U & 15U; open != 0; open &= open - 1) {
        const int i = std::countr_zero(open);
        const Position p = position(line, lane + i);
        percents[static_cast<std::size_t>(i)] =
            terrain_->percent(p) +
            (overlay_ != nullptr ? overlay_->under(p, terrain_->rules().mover.size) : 0);
    }
    const auto in_units = [&](SweepCost unit) {
        return Vector::of(percents[0] * unit, percents[1] * unit, percents[2] * unit,
                          percents[3] * unit);
    };

    QuadCosts costs = costs_[even];
    const auto set_where_open = [&](Lanes& steps, SweepCost unit) {
        choose(Vector::of(steps) < Vector::all(unreached), in_units(unit), Vector::all(unreached))
            .store(steps);
    };
    set_where_open(costs.straight, sweep_straight_unit);
    set_where_open(costs.from_lower, sweep_diagonal_unit);
    set_where_open(costs.from_higher, sweep_diagonal_unit);
    add_up(costs);
    costs_.push_back(costs);
    return static_cast<Id>(costs_.size() - 1);
}

}  // namespace throng::nav
