// The tiles on which the copies of a command may be scattered.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

/// Whether something can lie there, and a worker of some mover be on it.
bool is_reachable(const nav::Grid& grid, Position at);

/// Of one order. Open means to its workers, or else to mover 0. A removal's plot is the tiles on
/// which its kind lies.
class ScatterTiles {
public:
    ScatterTiles(const World& world, const Order& order);

    [[nodiscard]] bool is_on_walls() const { return on_walls_; }
    /// Of a box around the plot.
    [[nodiscard]] std::uint32_t tiles() const { return static_cast<std::uint32_t>(size_.tiles()); }
    [[nodiscard]] Position guess(Random& random) const;
    [[nodiscard]] bool has(Position p) const;
    void list(std::pmr::vector<Position>& found) const;

private:
    /// Things that are given an area go wherever some worker could get at them, such as in a lake.
    [[nodiscard]] bool is_for_any_mover() const;
    [[nodiscard]] bool is_floor(Position p) const;
    [[nodiscard]] bool is_free(Position p) const;
    [[nodiscard]] bool is_on_stacks() const { return order_.verb == Verb::remove_items; }
    void list_stacks(std::pmr::vector<Position>& found) const;
    /// Rules out most of 32 tiles at once.
    void list_stretch(Position first, std::pmr::vector<Position>& found) const;

    const nav::Grid& grid_;
    const Ground& ground_;
    const Order& order_;
    bool on_walls_;
    std::span<const Position> sides_;
    Box floor_;
    std::optional<Area> only_in_;
    Position corner_;
    nav::Size size_;
};

}  // namespace throng::colony
