// What tanks and shells run into: trees, rocks, and each other.
#pragma once

#include <optional>

#include "arena.hpp"
#include "tank.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/nav/grid.hpp"
#include "throng/state/table.hpp"

namespace hunter_killer {

struct Shell {
    Vec at{};
    Vec velocity{};
    std::size_t owner = 0;
    // What has stopped it, if anything.
    std::optional<Position> tile{};
    std::optional<std::size_t> tank{};
};

/// Any number of threads may call its const members at once.
class Field {
public:
    explicit Field(const Arena& arena);

    [[nodiscard]] const nav::Grid& grid() const { return grid_; }
    state::Snapshot<Cell> publish() { return cells_.publish(); }

    /// A tree falls at the second blow.
    void damage(Position at);
    /// False unless there is room for it.
    bool plant(Position at);

    /// Notes where the tanks are, for the calls below. Tank 0 is the player's.
    void place(std::size_t count, FunctionRef<const Tank&(std::size_t)> tank);
    /// Visits those on the nine tiles around.
    void for_each_near(Vec at, FunctionRef<void(std::size_t tank, Vec at)> visit) const;
    /// As much of `motion` as walls and other tanks allow.
    [[nodiscard]] Vec slide(std::size_t tank, Vec motion) const;
    /// Moves it on for one tick. It passes the tanks of its own side.
    void trace(Shell& shell) const;

private:
    static constexpr std::size_t nobody = SIZE_MAX;

    struct Body {
        Vec at{};
        std::size_t next = nobody;  ///< On the same tile.
    };

    void set(Position at, Cell cell);
    [[nodiscard]] bool has_room(Vec at) const;

    nav::Grid grid_;
    state::Table<Cell> cells_;
    std::vector<Body> bodies_;
    std::vector<std::size_t> first_body_;  ///< By tile.
};

}  // namespace hunter_killer
