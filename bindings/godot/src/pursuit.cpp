// ThrongPursuit.
#include "throng/nav/pursuit.hpp"

#include "grid.hpp"

namespace throng::godot {
namespace {

struct Hunter final : Instance {
    static constexpr const char* name = "ThrongPursuit";

    Vector2i step(Vector2i hunter, Vector2i target) {
        if (range < 0 || range > nav::max_side) refuse("'range' must be from 0 to 32768");
        const std::tuple wanted{(*grid).map(), beside, range, (*grid).fast};
        Grid::Map& map = *std::get<0>(wanted);
        if (wanted != terms || !pursuit) {
            pursuit.emplace(map.grid, nav::PursuitOptions{beside, static_cast<std::int32_t>(range),
                                                          (*grid).fast});
            terms = wanted;
        }
        const nav::Chase chase =
            check(pursuit->step(map.finder, map.place_of(hunter), map.place_of(target)));
        state = chase.state;
        return map.id_of(chase.next);
    }
    [[nodiscard]] std::int64_t get_state() const { return static_cast<std::int64_t>(state); }

    Reference<Grid> grid;
    bool beside = false;
    std::int64_t range = 0;

    std::tuple<std::shared_ptr<Grid::Map>, bool, std::int64_t, bool> terms;
    std::optional<nav::Pursuit> pursuit;
    nav::ChaseState state = nav::ChaseState::waiting;
};

}  // namespace

void register_pursuit() {
    const Class<Hunter> type("RefCounted");
    for (std::int64_t i = 0;
         const char* state : {"STATE_CLOSING", "STATE_ARRIVED", "STATE_CUT_OFF", "STATE_WAITING"})
        type.constant("State", state, i++);
    type.property<&Hunter::grid>("grid");
    type.property<&Hunter::beside>("beside");
    type.property<&Hunter::range>("range");
    type.method<&Hunter::step>("step", {"hunter", "target"});
    type.method<&Hunter::get_state>("get_state");
}

}  // namespace throng::godot
