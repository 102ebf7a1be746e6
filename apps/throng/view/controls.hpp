// All that the user has set, and what keys and the mouse do to it.
#pragma once

#include "camera.hpp"
#include "crowd.hpp"
#include "window.hpp"

namespace throng::view {

inline constexpr std::array speeds{0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0};
inline constexpr std::array tool_names{"Inspect",   "Mine",   "Build",
                                       "Stockpile", "Cancel", "Workers"};

struct Controls {
    Camera camera{};
    double speed = 1;
    bool is_paused = false;
    bool shows_panels = true;
    Overlay overlay = Overlay::none;
    Mover mover{};
    std::optional<Selection> selection{};
    /// With the settings of the tools. Its tiles count only while there is an anchor.
    Stroke stroke{.profession = "build"};
    std::optional<Position> anchor{};
    Vec pointer{};
    std::string file{};
    std::vector<Request> requests{};

    [[nodiscard]] Wishes wishes(nav::Size map) const {
        return {is_paused ? 0 : speed, overlay, mover, camera.seen(map), selection};
    }
    void change_speed(bool faster);
    void step_once();
    void handle(const SDL_Event& event, nav::Size map, const Crowd& crowd);

private:
    void press(SDL_Keycode key, nav::Size map);
    void click(nav::Size map, const Crowd& crowd);
    void drag(nav::Size map);
};

}  // namespace throng::view
