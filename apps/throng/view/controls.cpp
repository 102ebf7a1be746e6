#include "controls.hpp"

namespace throng::view {

void Controls::change_speed(bool faster) {
    const auto next =
        faster ? std::ranges::upper_bound(speeds, speed) : std::ranges::lower_bound(speeds, speed);
    speed = *std::clamp(faster || next == speeds.begin() ? next : next - 1, speeds.begin(),
                        speeds.end() - 1);
}

void Controls::step_once() {
    is_paused = true;
    requests.emplace_back(StepOnce{});
}

void Controls::select(std::optional<Selection> chosen) {
    selection = chosen;
    is_assigning = false;
}

void Controls::order(Order::What what) {
    requests.emplace_back(Order{std::move(what), loads});
}

void Controls::handle(const SDL_Event& event, nav::Size map, const Crowd& crowd) {
    const bool is_on_map =
        camera.contains(pointer) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) {
        press(event.key.keysym.sym, map);
        if (selection && selection->worker != 0 && event.key.repeat == 0)
            command_worker(event.key.keysym.sym, selection->worker);
    } else if (event.type == SDL_MOUSEMOTION) {
        const Vec before = std::exchange(pointer, corner_of({event.motion.x, event.motion.y}));
        if (is_on_map && (event.motion.state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK)) != 0)
            camera.centre = camera.centre - (pointer - before) * (1 / camera.zoom);
        if (right_travel) *right_travel += length(pointer - before);
        drag();
    } else if (event.type == SDL_MOUSEWHEEL && is_on_map) {
        camera.zoom_by(std::pow(1.25F, event.wheel.preciseY), pointer, map);
    } else if (event.type == SDL_MOUSEBUTTONDOWN && is_on_map) {
        press_button(event.button.button, map, crowd);
    } else if (event.type == SDL_MOUSEBUTTONUP) {
        release_button(event.button.button);
    }
    camera.keep_on(map);
}

void Controls::press(SDL_Keycode key, nav::Size map) {
    const Vec middle = lerp(camera.low, camera.high, 0.5F);
    if (key >= SDLK_1 && key < SDLK_1 + std::ssize(tool_names)) {
        stroke.tool = static_cast<Tool>(key - SDLK_1);
        anchor.reset();
        is_assigning = false;
    }
    switch (key) {
        case SDLK_SPACE:
            is_paused = !is_paused;
            break;
        case SDLK_n:
            return step_once();
        case SDLK_COMMA:
        case SDLK_PERIOD:
            return change_speed(key == SDLK_PERIOD);
        case SDLK_PAGEUP:
        case SDLK_PAGEDOWN:
            camera.level += key == SDLK_PAGEUP ? 1 : -1;
            break;
        case SDLK_q:
        case SDLK_e:
            return camera.zoom_by(key == SDLK_e ? 1.5F : 1 / 1.5F, middle, map);
        case SDLK_HOME:
            return camera.fit(map);
        case SDLK_o:
            overlay = static_cast<Overlay>((static_cast<std::size_t>(overlay) + 1) %
                                           overlay_names.size());
            break;
        case SDLK_h:
            shows_panels = !shows_panels;
            break;
        case SDLK_F5:
            requests.emplace_back(Save{file});
            break;
        case SDLK_F9:
            requests.emplace_back(Load{file});
            break;
        case SDLK_ESCAPE:
            if (std::exchange(anchor, std::nullopt) || std::exchange(is_assigning, false)) return;
            stroke.tool = Tool::inspect;
            select(std::nullopt);
            break;
        default:
            break;
    }
}

void Controls::command_worker(SDL_Keycode key, colony::WorkerId worker) {
    switch (key) {
        case SDLK_i:
            return order(stop_briefly(worker));
        case SDLK_DELETE:
            return order(colony::RemoveWorker{worker});
        case SDLK_f:
            is_assigning = !is_assigning;
            break;
        case SDLK_l:
            return order(Release{worker});
        case SDLK_r:
            return order(Favour{worker});
        default:
            break;
    }
}

void Controls::press_button(std::uint8_t button, nav::Size map, const Crowd& crowd) {
    if (button == SDL_BUTTON_RIGHT) right_travel = 0.0F;
    if (button != SDL_BUTTON_LEFT) return;
    if (is_assigning) return assign();
    click(map, crowd);
}

void Controls::release_button(std::uint8_t button) {
    constexpr float most_travel = 4;  // Beyond this, the right button was held to pan.
    if (button == SDL_BUTTON_LEFT && std::exchange(anchor, std::nullopt))
        requests.emplace_back(stroke);
    if (button != SDL_BUTTON_RIGHT) return;
    const std::optional<float> travel = std::exchange(right_travel, std::nullopt);
    if (travel && *travel <= most_travel) assign();
}

void Controls::assign() {
    is_assigning = false;
    if (!selection || selection->worker == 0) return;
    order(Assign{selection->worker, tile_at(camera.to_map(pointer), camera.level)});
}

void Controls::click(nav::Size map, const Crowd& crowd) {
    const Vec at = camera.to_map(pointer);
    const Position tile = tile_at(at, camera.level);
    if (stroke.tool != Tool::inspect) {
        anchor = tile;
        return drag();
    }
    // A second click gets at what lies under the worker.
    const Crowd::Figure* figure = crowd.nearest(at, std::max(0.5F, 4 / camera.zoom));
    if (figure != nullptr && (!selection || selection->worker != figure->worker->id)) {
        select(Selection{figure->worker->at, figure->worker->id});
    } else {
        select(map.contains(tile) ? std::optional(Selection{tile}) : std::nullopt);
    }
}

void Controls::drag() {
    if (!anchor) return;
    const Position end = tile_at(camera.to_map(pointer));
    stroke.tiles = {{std::min(anchor->x, end.x), std::min(anchor->y, end.y), camera.level},
                    {std::max(anchor->x, end.x), std::max(anchor->y, end.y), camera.level}};
}

}  // namespace throng::view
