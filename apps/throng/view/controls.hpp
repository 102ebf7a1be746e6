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
    /// Whether the next left click assigns the selected worker, as a right click does.
    bool is_assigning = false;
    /// With the settings of the tools. Its tiles count only while there is an anchor.
    Stroke stroke{.profession = "build"};
    std::optional<Position> anchor{};
    Vec pointer{};
    std::string file{};
    /// How many pixels the pointer has moved since the right button went down on the map.
    std::optional<float> right_travel{};
    std::uint64_t loads = 0;  ///< Of the frame that is shown.
    std::vector<Request> requests{};

    [[nodiscard]] Wishes wishes(nav::Size map) const {
        return {is_paused ? 0 : speed, overlay, mover, camera.seen(map), selection};
    }
    void change_speed(bool faster);
    void step_once();
    void select(std::optional<Selection> chosen);
    void order(Order::What what);
    void handle(const SDL_Event& event, nav::Size map, const Crowd& crowd);

private:
    void press(SDL_Keycode key, nav::Size map);
    void command_worker(SDL_Keycode key, colony::WorkerId worker);
    void press_button(std::uint8_t button, nav::Size map, const Crowd& crowd);
    void release_button(std::uint8_t button);
    void assign();
    void click(nav::Size map, const Crowd& crowd);
    void drag();
};

}  // namespace throng::view
