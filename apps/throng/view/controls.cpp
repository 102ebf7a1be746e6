#include "controls.hpp"

namespace throng::view {
namespace {

/// How many pixels the pointer may move during a click. Beyond that, it is a drag.
constexpr float most_travel = 4;

}  // namespace

bool Controls::is_boxing() const {
    return box_start && length(camera.to_screen(*box_start) - pointer) > most_travel;
}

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
    selection = std::move(chosen);
    aimed.reset();
}

void Controls::order(Order::What what) {
    requests.emplace_back(Order{std::move(what), loads});
}

void Controls::command(Verb verb, std::string type) {
    if (!selection || selection->workers.empty()) return;
    order(SquadOrder{.verb = verb, .workers = selection->workers, .type = std::move(type)});
}

void Controls::aim(Verb verb) {
    aimed = aimed == verb ? std::nullopt : std::optional(verb);
}

void Controls::handle(const SDL_Event& event, nav::Size map, const Crowd& crowd) {
    const bool is_on_map =
        camera.contains(pointer) && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) modifiers = event.key.keysym.mod;
    if (event.type == SDL_KEYDOWN && !ImGui::GetIO().WantTextInput) {
        press(event.key.keysym.sym, map);
        if (has_workers() && event.key.repeat == 0) press_order_key(event.key.keysym.sym);
    } else if (event.type == SDL_MOUSEMOTION) {
        const Vec before = std::exchange(pointer, corner_of({event.motion.x, event.motion.y}));
        if (is_on_map && (event.motion.state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK)) != 0)
            camera.centre = camera.centre - (pointer - before) * (1 / camera.zoom);
        if (right_travel) *right_travel += length(pointer - before);
        drag();
    } else if (event.type == SDL_MOUSEWHEEL && is_on_map) {
        camera.zoom_by(std::pow(1.25F, event.wheel.preciseY), pointer, map);
    } else if (event.type == SDL_MOUSEBUTTONDOWN && is_on_map) {
        press_button(event.button.button, crowd);
    } else if (event.type == SDL_MOUSEBUTTONUP) {
        release_button(event.button.button, map, crowd);
    }
    camera.keep_on(map);
}

void Controls::press(SDL_Keycode key, nav::Size map) {
    const Vec middle = lerp(camera.low, camera.high, 0.5F);
    if (key >= SDLK_1 && key < SDLK_1 + std::ssize(tool_names)) {
        stroke.tool = static_cast<Tool>(key - SDLK_1);
        anchor.reset();
        box_start.reset();
        aimed.reset();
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
            if (std::exchange(anchor, std::nullopt) || std::exchange(box_start, std::nullopt) ||
                std::exchange(aimed, std::nullopt))
                return;
            stroke.tool = Tool::inspect;
            select(std::nullopt);
            break;
        default:
            break;
    }
}

void Controls::press_order_key(SDL_Keycode key) {
    switch (key) {
        case SDLK_f:
            return aim(Verb::act);
        case SDLK_m:
            return aim(Verb::walk);
        case SDLK_g:
            return aim(Verb::equip);
        case SDLK_u:
            return aim(Verb::use);
        case SDLK_t:
            return command(Verb::draft);
        case SDLK_l:
            return command(Verb::release);
        case SDLK_i:
            return command(Verb::stop);
        case SDLK_DELETE:
            return command(Verb::remove);
        case SDLK_r:
            return command(Verb::favour);
        default:
            break;
    }
}

void Controls::press_button(std::uint8_t button, const Crowd& crowd) {
    if (button == SDL_BUTTON_RIGHT) right_travel = 0.0F;
    if (button != SDL_BUTTON_LEFT) return;
    if (aimed) return command_at_pointer(*aimed, crowd);
    if (stroke.tool == Tool::inspect) {
        box_start = camera.to_map(pointer);
    } else {
        anchor = tile_at(camera.to_map(pointer), camera.level);
        drag();
    }
}

void Controls::release_button(std::uint8_t button, nav::Size map, const Crowd& crowd) {
    if (button == SDL_BUTTON_LEFT) {
        if (std::exchange(anchor, std::nullopt)) requests.emplace_back(stroke);
        if (!box_start) return;
        is_boxing() ? select_workers(crowd.squad_in(*box_start, camera.to_map(pointer)))
                    : click(map, crowd);
        box_start.reset();
    } else if (button == SDL_BUTTON_RIGHT) {
        const std::optional<float> travel = std::exchange(right_travel, std::nullopt);
        if (!travel || *travel > most_travel) return;
        aimed.reset();
        command_at_pointer((modifiers & KMOD_CTRL) != 0 ? Verb::equip : Verb::act, crowd);
    }
}

void Controls::command_at_pointer(Verb verb, const Crowd& crowd) {
    if (!is_shifted()) aimed.reset();
    if (!selection || selection->workers.empty()) return;
    order(SquadOrder{verb, selection->workers, tile_at(camera.to_map(pointer), camera.level),
                     worker_at_pointer(crowd), is_shifted()});
}

void Controls::click(nav::Size map, const Crowd& crowd) {
    const colony::WorkerId worker = worker_at_pointer(crowd);
    if (is_shifted() && selection && !selection->workers.empty()) {
        if (worker == 0) return;
        if (std::erase(selection->workers, worker) == 0) return select_workers({worker});
        if (selection->workers.empty()) select(std::nullopt);
        return;
    }
    // A second click gets at what lies under the worker.
    if (worker != 0 && (!selection || selection->workers != Squad{worker}))
        return select_workers({worker});
    const Position tile = tile_at(camera.to_map(pointer), camera.level);
    select(map.contains(tile) ? std::optional(Selection{tile}) : std::nullopt);
}

/// With Shift, they join those that are selected already.
void Controls::select_workers(Squad workers) {
    if (is_shifted() && selection)
        workers.insert(workers.end(), selection->workers.begin(), selection->workers.end());
    if (workers.empty()) return select(std::nullopt);
    std::ranges::sort(workers, {}, &colony::WorkerId::value);
    workers.erase(std::ranges::unique(workers).begin(), workers.end());
    select(Selection{tile_at(camera.to_map(pointer), camera.level), std::move(workers)});
}

colony::WorkerId Controls::worker_at_pointer(const Crowd& crowd) const {
    const Crowd::Figure* figure =
        crowd.nearest(camera.to_map(pointer), std::max(0.5F, 4 / camera.zoom));
    return figure != nullptr ? figure->worker->id : 0;
}

void Controls::drag() {
    if (!anchor) return;
    const Position end = tile_at(camera.to_map(pointer));
    stroke.tiles = {{std::min(anchor->x, end.x), std::min(anchor->y, end.y), camera.level},
                    {std::max(anchor->x, end.x), std::max(anchor->y, end.y), camera.level}};
}

}  // namespace throng::view
