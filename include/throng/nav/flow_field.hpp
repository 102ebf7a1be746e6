// The way to one destination from everywhere, for a crowd that shares it.
//
//     nav::FlowField field(grid);
//     field.build({.goals = exits}).value();
//     for (Unit& unit : crowd) unit.at = field.next(unit.at).value_or(unit.at);
//
// Any number of threads may call const members at once. The grid must outlive it.
#pragma once

#include <cstdint>
#include <limits>
#include <memory_resource>
#include <optional>
#include <span>

#include "throng/nav/grid.hpp"

namespace throng::nav {

struct FlowOptions {
    /// Each tile leads to the one that is cheapest from there. Those on walls are ignored.
    std::span<const Position> goals{};
    /// Leaves out tiles whose way is longer. Time and memory follow the tiles that are covered, at
    /// 16 bytes each.
    std::uint32_t max_length = (std::numeric_limits<std::uint32_t>::max)();
    Mover mover{};
};

class FlowField {
public:
    explicit FlowField(const Grid& grid, std::pmr::memory_resource* memory = nullptr);
    FlowField(FlowField&&) noexcept;
    FlowField& operator=(FlowField&&) noexcept;
    ~FlowField();

    /// Replaces the field, and reuses its memory. Fails if a goal or the mover is not valid.
    Result<> build(const FlowOptions& options);

    /// The first step of a shortest path, or `at` itself on a goal. Empty where the field does not
    /// reach, and where an edit since `build` has blocked that step.
    [[nodiscard]] std::optional<Position> next(Position at) const;
    /// Of that path, as `Path::length`. For display: it is floating point.
    [[nodiscard]] std::optional<double> length(Position at) const;

    /// Whether the grid has been edited since `build`.
    [[nodiscard]] bool is_stale() const;

private:
    struct State;
    detail::Owned<State> state_;
};

}  // namespace throng::nav
