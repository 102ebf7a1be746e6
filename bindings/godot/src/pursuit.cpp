// ThrongPursuit.
#include "throng/nav/pursuit.hpp"

#include "grid.hpp"

namespace throng::godot {
namespace {

struct Hunter final : Instance {
    static constexpr const char* name = "ThrongPursuit";

    Vector2i step(Vector2i hunter, Vector2i target, std::int64_t hunter_level,
                  std::int64_t target_level) {
        if (range < 0 || range > nav::max_side) refuse("'range' must be from 0 to 32768");
        const nav::PathQuery query =
            grid->query_for({hunter, target, false, mover, hunter_level, target_level});
        const std::tuple wanted{grid->map(), beside, range, query.fast, query.mover};
        Grid::Map& map = *grid->map();
        if (wanted != terms || !pursuit) {
            pursuit.emplace(map.grid, nav::PursuitOptions{beside, static_cast<std::int32_t>(range),
                                                          query.fast, query.mover});
            terms = wanted;
        }
        const nav::Chase chase = check(pursuit->step(map.finder, query.from, query.to));
        state = chase.state;
        level = map.layout.level_of(chase.next);
        return map.layout.cell_of(chase.next);
    }
    [[nodiscard]] std::int64_t get_state() const { return static_cast<std::int64_t>(state); }
    [[nodiscard]] std::int64_t get_level() const { return level; }

    Reference<Grid> grid;
    std::string mover;
    bool beside = false;
    std::int64_t range = 0;

    std::tuple<std::shared_ptr<Grid::Map>, bool, std::int64_t, bool, Mover> terms;
    std::optional<nav::Pursuit> pursuit;
    nav::ChaseState state = nav::ChaseState::waiting;
    std::int32_t level = 0;
};

}  // namespace

void register_pursuit() {
    const Class<Hunter> type(
        "RefCounted",
        "Guides one hunter to a moving target.\n"
        "It searches only when it has to, waits on the closest cell while it is cut off, and comes "
        "on when a gap opens.");
    type.constant("State", "STATE_CLOSING", 0, "It is on a way to the target.");
    type.constant("State", "STATE_ARRIVED", 1, "It is there, beside it or in range.");
    type.constant("State", "STATE_CUT_OFF", 2, "It is on a way to the closest reachable cell.");
    type.constant("State", "STATE_WAITING", 3, "It is on that cell, or on a solid one.");
    type.property<&Hunter::grid>("grid", "The grid that it hunts on.");
    type.property<&Hunter::mover>("mover", "The name of its [ThrongMover]. Empty for the walker.");
    type.property<&Hunter::beside>("beside", "Whether it stops beside the target.");
    type.property<&Hunter::range>(
        "range", "If not 0, it stops within this many cells of the target, and in sight of it.");
    type.method<&Hunter::step>(
        "step", {"hunter", "target", {"hunter_level", 0}, {"target_level", 0}},
        "Returns the cell that the hunter should step to next, or its own if it should stay.");
    type.method<&Hunter::get_state>("get_state", {},
                                    "Returns the [enum State] that the last step has left it in.");
    type.method<&Hunter::get_level>("get_level", {},
                                    "Returns the level of the cell that the last step gave.");
}

}  // namespace throng::godot
