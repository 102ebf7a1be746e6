// The way to one destination from everywhere, for a crowd that shares it.
//
//     nav::FlowField field(grid);
//     field.build({.goals = exits}).value();
//     for (Unit& unit : crowd) unit.at = field.next(unit.at).value_or(unit.at);
//     grid.set(gate, nav::wall).value();
//     field.repair();
//
// Any number of threads may call const members at once. The grid must outlive it.
#pragma once

#include <cstdint>
#include <limits>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "throng/nav/cost_overlay.hpp"
#include "throng/nav/grid.hpp"

namespace throng::nav {

struct FlowOptions {
    /// Each tile leads to the one that is cheapest from there. Those on walls are ignored.
    std::span<const Position> goals{};
    /// Leaves out tiles whose way is longer. Time and memory follow the tiles that are covered, at
    /// 16 bytes each.
    std::uint32_t max_length = (std::numeric_limits<std::uint32_t>::max)();
    Mover mover{};
    /// Extra costs, which count towards lengths too. It must stay where it is. Null for none.
    const CostOverlay* costs = nullptr;
};

class FlowField {
public:
    explicit FlowField(const Grid& grid, std::pmr::memory_resource* memory = nullptr);
    FlowField(FlowField&&) noexcept;
    FlowField& operator=(FlowField&&) noexcept;
    ~FlowField();

    /// Replaces the field, and reuses its memory. Fails if a goal or the mover is not valid.
    Result<> build(const FlowOptions& options);
    /// Catches up with the edits of the grid and of the overlay. The field is then the one that
    /// `build` would give. The time follows the tiles whose length changes. After more edits than a
    /// sixteenth of the map, or than 65,536, it builds again. Returns how many tiles it looked at.
    std::int64_t repair();

    /// The first step of a shortest path, or `at` itself on a goal. Empty where the field does not
    /// reach, and where an edit since `build` or `repair` has blocked that step.
    [[nodiscard]] std::optional<Position> next(Position at) const;
    /// Of that path, as `Path::length`. For display: it is floating point.
    [[nodiscard]] std::optional<double> length(Position at) const;

    /// Whether the grid or the overlay has been edited since `build` or `repair`.
    [[nodiscard]] bool is_stale() const;

    /// Returns bytes that `load` accepts: a few, unless the field is stale.
    [[nodiscard]] std::string save() const;
    /// Returns a field that gives the same steps as the saved one, stale or not. The grid is as it
    /// was at `save`, and so is the overlay, which it needs if and only if the saved one had one.
    /// It takes as long as `build`.
    static Result<FlowField> load(const Grid& grid, std::string_view saved,
                                  const CostOverlay* costs = nullptr,
                                  std::pmr::memory_resource* memory = nullptr);

private:
    struct State;
    detail::Owned<State> state_;
};

}  // namespace throng::nav
