// An SDL window with Dear ImGui in it, for the thread that runs `main`.
//
//     Window window({.title = "game"});
//     while (window.poll(on_event)) window.show([] { ImGui::Text("hello"); });
//
// It draws on the GPU if there is one, and else in software. Failures are std::runtime_error.
#pragma once

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <imgui.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "throng/core/function_ref.hpp"
#include "vec.hpp"

namespace throng {

inline ImVec2 im(Vec a) {
    return {a.x, a.y};
}

/// Of 0xRRGGBB.
constexpr ImU32 rgb(std::uint32_t hex, std::uint32_t alpha = 255) {
    return IM_COL32(hex >> 16U, hex >> 8U & 255U, hex & 255U, alpha);
}

constexpr ImU32 faded(ImU32 colour, float opacity) {
    return (colour & ~IM_COL32_A_MASK) | static_cast<ImU32>(255 * opacity) << IM_COL32_A_SHIFT;
}

/// `share` is that of `b`.
constexpr ImU32 mixed(ImU32 a, ImU32 b, float share) {
    const auto weight = static_cast<ImU32>(256 * share);
    const auto pairs = [&](unsigned shift) {
        return (a >> shift & 0xff00ffU) * (256 - weight) + (b >> shift & 0xff00ffU) * weight;
    };
    return (pairs(0) >> 8U & 0xff00ffU) | (pairs(8) & 0xff00ff00U);
}

struct SdlDeleter {
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};
/// Its address is its ImTextureID.
using Texture = std::unique_ptr<SDL_Texture, SdlDeleter>;

struct WindowOptions {
    std::string title{};
    Vec size{1440, 900};
    bool needs_display = true;
};

class Window {
public:
    explicit Window(const WindowOptions& options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Passes on the events that have come. False once the user has closed it, or pressed Ctrl-C.
    bool poll(FunctionRef<void(const SDL_Event&)> handle);
    /// Shows what `draw` gives to ImGui, and writes that to a PNG file if one is named.
    void show(FunctionRef<void()> draw, const std::optional<std::string>& screenshot = {});
    void set_title(const std::string& title);

    /// Of ImU32 pixels, for SDL_UpdateTexture.
    [[nodiscard]] Texture make_texture(int width, int height) const;
    [[nodiscard]] Vec size() const;
    /// Which way the arrow keys or W, A, S and D point.
    [[nodiscard]] static Vec arrows();
    [[nodiscard]] static ImFont* large_font() { return ImGui::GetIO().Fonts->Fonts.back(); }

private:
    struct Library {
        explicit Library(bool needs_display);
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library() { SDL_Quit(); }
    };

    void render(const ImDrawData& lists) const;
    void write_png(const std::string& file) const;

    Library library_;
    std::unique_ptr<SDL_Window, SdlDeleter> window_;
    std::unique_ptr<SDL_Renderer, SdlDeleter> renderer_;
    Texture glyphs_;
};

}  // namespace throng
