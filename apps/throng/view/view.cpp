// `throng view`: the caller draws, and another thread simulates.
#include <fmt/format.h>

#include "backdrop.hpp"
#include "interrupts.hpp"
#include "panels.hpp"
#include "scene.hpp"
#include "simulator.hpp"
#include "throng/tasks/frame_loop.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::view {
namespace {

void panel(const char* name, Vec low, Vec high, FunctionRef<void()> fill) {
    ImGui::SetNextWindowPos(im(low));
    ImGui::SetNextWindowSize(im(high - low));
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    fill();
    ImGui::End();
}

Controls controls_for(const cli::ViewArguments& arguments, Simulator& simulator) {
    Controls controls;
    if (arguments.speed > 0) controls.speed = arguments.speed;
    controls.is_paused = arguments.speed == 0;
    controls.overlay = static_cast<Overlay>(std::ranges::find(overlay_names, arguments.overlay) -
                                            overlay_names.begin());
    if (arguments.select) controls.selection = simulator.find(*arguments.select);
    controls.file = arguments.save;
    return controls;
}

class Viewer {
public:
    Viewer(const cli::ViewArguments& arguments, Simulator& simulator)
        : arguments_(arguments),
          simulator_(simulator),
          controls_(controls_for(arguments, simulator)),
          window_({.title = "throng", .needs_display = !arguments.frames}) {
        const nav::Size map = simulator.frame().world.size;
        lay_out();
        Camera& camera = controls_.camera;
        camera.fit(map);
        if (controls_.selection && camera.zoom < 18) {
            camera.centre = centre_of(controls_.selection->at);
            camera.zoom = 18;
        }
        if (controls_.selection) camera.level = controls_.selection->at.z;
        simulator.ask(controls_.wishes(map));
    }

    /// False once the window is closed.
    bool show(const Frame& frame, double clock, bool is_last) {
        const nav::Size map = frame.world.size;
        if (const auto before = std::exchange(controls_.loads, frame.loads);
            before != frame.loads) {
            backdrop_ = {};
            if (before != 0) controls_.select(std::nullopt);
            if (before != 0 && map != map_) controls_.camera.fit(map);
            map_ = map;
        }
        lay_out();
        controls_.camera.keep_on(map);
        crowd_.update(frame.world, clock, controls_.camera.seen(map));
        const bool is_open =
            window_.poll([&](const SDL_Event& event) { controls_.handle(event, map, crowd_); });
        window_.set_title(fmt::format("{} at tick {}{} - throng", arguments_.scenario,
                                      frame.world.tick, controls_.is_paused ? ", paused" : ""));
        window_.show([&] { draw(frame, is_last); }, is_last ? arguments_.screenshot : std::nullopt);
        simulator_.ask(controls_.wishes(map), std::exchange(controls_.requests, {}));
        return is_open;
    }

private:
    static constexpr float top = 42;

    void lay_out() {
        Camera& camera = controls_.camera;
        const Vec size = window_.size();
        const bool has_panels = controls_.shows_panels && size.x >= 800 && size.y >= 450;
        camera.low = {has_panels ? 220.0F : 0, top};
        camera.high = has_panels ? size - Vec{310, 162} : Vec{size.x, std::max(size.y, top + 1)};
    }

    void draw(const Frame& frame, bool is_thorough) {
        Camera& camera = controls_.camera;
        ImDrawList& map = *ImGui::GetBackgroundDrawList();
        map.PushClipRect(im(camera.low), im(camera.high));
        backdrop_.draw(window_, frame, camera, crowd_, is_thorough);
        draw_scene(frame, controls_, crowd_);
        map.PopClipRect();
        if (const ImGuiIO& io = ImGui::GetIO(); !io.WantTextInput)
            camera.centre = camera.centre + Window::arrows() * (700 * io.DeltaTime / camera.zoom);

        const Vec size = window_.size();
        panel("top", {}, {size.x, top}, [&] { draw_top_bar(frame, controls_); });
        if (camera.low.x == 0) return;
        panel("left", {0, top}, {camera.low.x, size.y}, [&] {
            draw_tools(frame, controls_);
            draw_legend(frame, controls_, crowd_);
        });
        const Vec log{camera.high.x, camera.high.y - (frame.log.empty() ? 0.0F : 132.0F)};
        panel("inspector", {camera.high.x, top}, {size.x, log.y},
              [&] { draw_inspector(frame, controls_); });
        if (!frame.log.empty())
            panel("log", log, {size.x, camera.high.y}, [&] { draw_log(frame); });
        panel("plots", {camera.low.x, camera.high.y}, size, [&] { draw_plots(frame); });
    }

    const cli::ViewArguments& arguments_;
    Simulator& simulator_;
    Controls controls_;
    Window window_;
    Backdrop backdrop_;
    Crowd crowd_;
    nav::Size map_{};
};

/// In step, on one thread. Only what the last frame shows need be up to date.
void run_frames(std::int64_t count, Simulator& simulator, Viewer& viewer) {
    for (std::int64_t left = count; left-- > 0;) {
        const Frame& frame = simulator.advance(left == 0 ? Effort::thorough : Effort::every_tick);
        if (!viewer.show(frame, frame.clock, left == 0) || cli::is_interrupted()) return;
    }
}

void run_live(Scheduler& scheduler, Simulator& simulator, Viewer& viewer) {
    // An overloaded loop gives up every second frame, which then still leaves 60 a second.
    FrameLoop<Frame> loop(scheduler, {.frame_period = Duration(std::chrono::seconds(1)) / 120,
                                      .max_catch_up = 0,
                                      .render_on_caller = true});
    const auto tick = [&](const LoopTick& /*tick*/, Frame& next) {
        next = simulator.advance(Effort::in_time);
    };
    const auto render = [&](const Frame& from, const Frame& to, float blend) {
        const double clock =
            from.loads == to.loads ? std::lerp(from.clock, to.clock, blend) : to.clock;
        if (!viewer.show(to, clock, false) || cli::is_interrupted()) loop.stop();
    };
    cli::or_throw(loop.run(tick, render));
}

}  // namespace
}  // namespace throng::view

namespace throng::cli {

int view(const ViewArguments& arguments) {
    Tracer tracer({.max_spans = 4096});
    Scheduler scheduler({.threads = arguments.threads, .tracer = &tracer});
    throng::view::Simulator simulator(arguments, scheduler);
    catch_interrupts();
    throng::view::Viewer viewer(arguments, simulator);
    if (arguments.frames) {
        throng::view::run_frames(*arguments.frames, simulator, viewer);
    } else {
        throng::view::run_live(scheduler, simulator, viewer);
    }
    simulator.close();
    return exit_success;
}

}  // namespace throng::cli
