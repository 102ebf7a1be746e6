// Hunter Killer: the options, the events, and the loop.
#include <getopt.h>

#include <charconv>
#include <iostream>

#include "devices.hpp"
#include "draw.hpp"
#include "throng/tasks/frame_loop.hpp"

namespace hunter_killer {
namespace {

constexpr const char* usage = R"(Usage: hunter-killer [OPTIONS]

  --hunters N            Play in a forest that is large enough for N hunters, such as 1000
  --arena FILE           Play on this map: rows of . grass, T trees, # rocks, H hunters and one P
  --threads N            How many threads to use (one a core)
  --frames N             Draw N frames of one tick each, without a display
  --screenshot FILE.png  Write the last of those
)";

struct Options {
    int hunters = 0;
    std::optional<std::string> arena;
    unsigned threads = 0;
    int frames = 0;
    std::optional<std::string> screenshot;
    bool wants_help = false;
};

int number(std::string_view text, int most) {
    int value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (end == text.data() + text.size() && value >= 1 && value <= most) return value;
    throw std::runtime_error("'" + std::string(text) + "' is not a whole number from 1 to " +
                             std::to_string(most));
}

Options parse(int argc, char** argv) {
    constexpr std::array<option, 7> known{{{"hunters", 1, nullptr, 'n'},
                                           {"arena", 1, nullptr, 'a'},
                                           {"threads", 1, nullptr, 't'},
                                           {"frames", 1, nullptr, 'f'},
                                           {"screenshot", 1, nullptr, 's'},
                                           {"help", 0, nullptr, 'h'}}};
    Options options;
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there is no other thread yet.
    for (int key = 0; (key = getopt_long(argc, argv, "h", known.data(), nullptr)) != -1;) {
        if (key == 'n') options.hunters = number(optarg, 100'000);
        if (key == 'a') options.arena = optarg;
        if (key == 't') options.threads = number(optarg, 1024);
        if (key == 'f') options.frames = number(optarg, 1'000'000'000);
        if (key == 's') options.screenshot = optarg;
        if (key == 'h') options.wants_help = true;
        if (key == '?') throw std::runtime_error("see --help");
    }
    if (optind < argc)
        throw std::runtime_error(std::string(argv[optind]) + " is no option; see --help");
    if (options.arena && options.hunters != 0)
        throw std::runtime_error("give --arena or --hunters");
    if (options.screenshot && options.frames == 0)
        throw std::runtime_error("--screenshot needs --frames");
    return options;
}

Result<Arena> load_arena(const Options& options) {
    if (options.hunters != 0) return grow_forest(options.hunters);
    const std::unique_ptr<char, void (*)(void*)> folder(SDL_GetBasePath(), SDL_free);
    return read_arena(options.arena.value_or(std::string(folder ? folder.get() : "") +
                                             "../share/throng/arena.txt"));
}

/// `player` is its pixel.
void pass_on(const SDL_Event& event, Vec player, const Game& game) {
    using enum Input::Kind;
    if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
        const bool is_down = event.type == SDL_KEYDOWN;
        game.post({drive, Window::arrows()});
        if (event.key.keysym.sym == SDLK_SPACE) game.post({is_down ? fire : cease_fire});
        if (event.key.keysym.sym == SDLK_e && is_down) game.post({plant});
        if (SDL_Event quit{SDL_QUIT}; event.key.keysym.sym == SDLK_ESCAPE) SDL_PushEvent(&quit);
    } else if (event.type == SDL_MOUSEBUTTONDOWN) {
        game.post({aim, corner_of({event.button.x, event.button.y}) - player});
        game.post({event.button.button == SDL_BUTTON_LEFT ? fire : plant});
    } else if (event.type == SDL_MOUSEBUTTONUP) {
        game.post({cease_fire});
    }
}

void play(const Options& options) {
    Scheduler scheduler({.threads = options.threads});
    Future<Arena> loading =
        spawn(scheduler, {.on = scheduler.io_lane()}, [&] { return load_arena(options); });
    Window window(
        {.title = "Hunter Killer", .size = window_size, .needs_display = options.frames == 0});
    Devices devices(scheduler, options.frames == 0);
    const Result<Arena> arena = loading.get();
    if (!arena) throw std::runtime_error(arena.error().message);
    Game game(scheduler, *arena, [&](const Flash& flash) { devices.react(flash); });

    for (int left = options.frames; left-- > 0 && window.poll([](const SDL_Event&) {});) {
        const Picture picture = game.tick(false);
        scheduler.end_frame();
        window.show([&] { draw(picture, picture, 1, window.size()); },
                    left == 0 ? options.screenshot : std::nullopt);
    }
    if (options.frames != 0) return;

    FrameLoop<Picture> loop(scheduler, {.render_on_caller = true});
    const auto tick = [&](const LoopTick& now, Picture& next) {
        next = game.tick(now.is_overloaded);
    };
    const auto render = [&](const Picture& from, const Picture& to, float blend) {
        Vec player;
        window.show([&] { player = draw(from, to, blend, window.size()); });
        if (!window.poll([&](const SDL_Event& event) { pass_on(event, player, game); }))
            loop.stop();
        Position mouse;
        SDL_GetMouseState(&mouse.x, &mouse.y);
        game.post({Input::Kind::aim, corner_of(mouse) - player});
    };
    loop.run(tick, render).value();
}

}  // namespace
}  // namespace hunter_killer

int main(int argc, char** argv) {
    try {
        const hunter_killer::Options options = hunter_killer::parse(argc, argv);
        if (options.wants_help) std::cout << hunter_killer::usage;
        if (!options.wants_help) hunter_killer::play(options);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "hunter-killer: " << error.what() << '\n';
        return 2;
    }
}
