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
    /// The order that the next left click on the map gives.
    std::optional<Verb> aimed{};
    /// Where on the map, in tiles, the left button went down to select.
    std::optional<Vec> box_start{};
    /// With the settings of the tools. Its tiles count only while there is an anchor.
    Stroke stroke{.profession = "build"};
    std::optional<Position> anchor{};
    Vec pointer{};
    /// As of the event in hand. `SDL_GetModState` is ahead of the events that are still queued.
    std::uint16_t modifiers = 0;
    std::string file{};
    /// How many pixels the pointer has moved since the right button went down on the map.
    std::optional<float> right_travel{};
    std::uint64_t loads = 0;  ///< Of the frame that is shown.
    std::vector<Request> requests{};

    [[nodiscard]] Wishes wishes(nav::Size map) const {
        return {is_paused ? 0 : speed, overlay, mover, camera.seen(map), selection};
    }
    [[nodiscard]] bool has_workers() const { return selection && !selection->workers.empty(); }
    /// Says whether the left button has been dragged too far for a click.
    [[nodiscard]] bool is_boxing() const;
    void change_speed(bool faster);
    void step_once();
    void select(std::optional<Selection> chosen);
    void order(Order::What what);
    /// Gives the selected workers an order that needs no tile.
    void command(Verb verb, std::string type = {});
    /// Has the next left click give an order, or no longer if it would already.
    void aim(Verb verb);
    void handle(const SDL_Event& event, nav::Size map, const Crowd& crowd);

private:
    void press(SDL_Keycode key, nav::Size map);
    void press_order_key(SDL_Keycode key);
    void press_button(std::uint8_t button, const Crowd& crowd);
    void release_button(std::uint8_t button, nav::Size map, const Crowd& crowd);
    void command_at_pointer(Verb verb, const Crowd& crowd);
    void click(nav::Size map, const Crowd& crowd);
    void select_workers(Squad workers);
    [[nodiscard]] colony::WorkerId worker_at_pointer(const Crowd& crowd) const;
    [[nodiscard]] bool is_shifted() const { return (modifiers & KMOD_SHIFT) != 0; }
    void drag();
};

}  // namespace throng::view
