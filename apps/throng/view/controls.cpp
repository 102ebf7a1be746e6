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

void Controls::handle(const SDL_Event& event, nav::Size map, const Crowd& crowd) {
    const bool is_on_map =
        camera.contains(pointer) &&
        !(ImGui::GetIO().WantCaptureMouse && ImGui::IsAnyItemHovered());  // As in an open list.
    if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) {
        press(event.key.keysym.sym, map);
    } else if (event.type == SDL_MOUSEMOTION) {
        const Vec before = std::exchange(pointer, corner_of({event.motion.x, event.motion.y}));
        if (is_on_map && (event.motion.state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK)) != 0)
            camera.centre = camera.centre - (pointer - before) * (1 / camera.zoom);
        drag(map);
    } else if (event.type == SDL_MOUSEWHEEL && is_on_map) {
        camera.zoom_by(std::pow(1.25F, event.wheel.preciseY), pointer, map);
    } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
        if (is_on_map) click(map, crowd);
    } else if (event.type == SDL_MOUSEBUTTONUP && event.button.button == SDL_BUTTON_LEFT) {
        if (std::exchange(anchor, std::nullopt)) requests.emplace_back(stroke);
    }
    camera.keep_on(map);
}

void Controls::press(SDL_Keycode key, nav::Size map) {
    const Vec middle = lerp(camera.low, camera.high, 0.5F);
    if (key >= SDLK_1 && key < SDLK_1 + std::ssize(tool_names)) {
        stroke.tool = static_cast<Tool>(key - SDLK_1);
        anchor.reset();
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
            if (std::exchange(anchor, std::nullopt)) return;
            stroke.tool = Tool::inspect;
            selection.reset();
            break;
        default:
            break;
    }
}

void Controls::click(nav::Size map, const Crowd& crowd) {
    const Vec at = camera.to_map(pointer);
    const Position tile = tile_at(at, camera.level);
    if (stroke.tool != Tool::inspect) {
        if (map.contains(tile)) anchor = tile;
        return drag(map);
    }
    // A second click gets at what lies under the worker.
    const Crowd::Figure* figure = crowd.nearest(at, std::max(0.5F, 4 / camera.zoom));
    if (figure != nullptr && (!selection || selection->worker != figure->worker->id)) {
        selection = {figure->worker->at, figure->worker->id};
    } else {
        selection = map.contains(tile) ? std::optional(Selection{tile}) : std::nullopt;
    }
}

void Controls::drag(nav::Size map) {
    if (!anchor) return;
    const Position end = camera.tile_under(pointer, map);
    stroke.tiles = {{std::min(anchor->x, end.x), std::min(anchor->y, end.y), camera.level},
                    {std::max(anchor->x, end.x), std::max(anchor->y, end.y), camera.level}};
}

}  // namespace throng::view
