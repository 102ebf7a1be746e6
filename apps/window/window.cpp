#include "window.hpp"

#if IMGUI_VERSION_NUM >= 18930
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif
#include <stb_image_write.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <stdexcept>
#include <vector>

namespace throng {
namespace {

template <class T>
T* made(T* object, const std::string& what) {
    if (object == nullptr) throw std::runtime_error(what + " cannot be made: " + SDL_GetError());
    return object;
}

SDL_Window* open_window(const WindowOptions& options) {
    SDL_Rect size{0, 0, static_cast<int>(options.size.x), static_cast<int>(options.size.y)};
    if (SDL_Rect room; options.needs_display && SDL_GetDisplayUsableBounds(0, &room) == 0) {
        size = {0, 0, std::min(size.w, room.w), std::min(size.h, room.h)};
    }
    return SDL_CreateWindow(options.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                            size.w, size.h, SDL_WINDOW_RESIZABLE);
}

void load_fonts(ImFontAtlas& fonts) {
    static constexpr std::array<ImWchar, 5> latin_greek_cyrillic{0x20, 0x17f, 0x370, 0x4ff, 0};
    for (const float size : {15.0F, 32.0F}) {
        if (std::error_code ignored; std::filesystem::is_regular_file(THRONG_FONT, ignored)) {
            fonts.AddFontFromFileTTF(THRONG_FONT, size, nullptr,
                                     size < 20 ? latin_greek_cyrillic.data() : nullptr);
        } else {
            ImFontConfig built_in;
            built_in.SizePixels = size < 20 ? 13 : 26;
            fonts.AddFontDefault(&built_in);
        }
    }
}

void set_style(ImGuiStyle& style) {
    style.WindowBorderSize = 0;
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {6, 4};
    style.FrameRounding = style.PopupRounding = 4;
    const auto paint = [&](std::uint32_t hex, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(rgb(hex));
    };
    paint(0xe6e9ee, {ImGuiCol_Text});
    paint(0x8d97a5, {ImGuiCol_TextDisabled});
    paint(0x1b1f26, {ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
    paint(0x2b323d, {ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Separator});
    paint(0x3a4453, {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered});
    paint(0x2f6690, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive});
}

}  // namespace

Window::Library::Library(bool needs_display) {
    SDL_SetMainReady();
    // Without a display, SDL falls back on a driver that shows nothing.
    if (!needs_display) SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    const bool has_started = SDL_Init(SDL_INIT_VIDEO) == 0;
    const std::string driver = has_started ? SDL_GetCurrentVideoDriver() : "";
    if (has_started && (!needs_display || (driver != "offscreen" && driver != "dummy"))) return;
    const std::string cause = has_started ? "" : std::string(" (") + SDL_GetError() + ")";
    SDL_Quit();
    throw std::runtime_error("there is no display to open a window on" + cause +
                             "; --frames N --screenshot FILE.png draws without one");
}

Window::Window(const WindowOptions& options)
    : library_(options.needs_display),
      window_(made(open_window(options), "a window")),
      renderer_(made(SDL_CreateRenderer(window_.get(), -1,
                                        options.needs_display ? SDL_RENDERER_PRESENTVSYNC : 0),
                     "a renderer")) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    set_style(ImGui::GetStyle());
    load_fonts(*io.Fonts);
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
    glyphs_ = make_texture(width, height);
    SDL_UpdateTexture(glyphs_.get(), nullptr, pixels, 4 * width);
    SDL_SetTextureScaleMode(glyphs_.get(), SDL_ScaleModeLinear);
    io.Fonts->SetTexID(glyphs_.get());
#if IMGUI_VERSION_NUM >= 18700
    ImGui_ImplSDL2_InitForSDLRenderer(window_.get(), renderer_.get());
#else
    ImGui_ImplSDL2_InitForSDLRenderer(window_.get());
#endif
}

Window::~Window() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool Window::poll(FunctionRef<void(const SDL_Event&)> handle) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) return false;
        ImGui_ImplSDL2_ProcessEvent(&event);
        handle(event);
    }
    return true;
}

void Window::show(FunctionRef<void()> draw, const std::optional<std::string>& screenshot) {
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
    draw();
    ImGui::Render();
    SDL_SetRenderDrawColor(renderer_.get(), 0x10, 0x12, 0x16, 0xff);
    SDL_RenderClear(renderer_.get());
    render(*ImGui::GetDrawData());
    if (screenshot) write_png(*screenshot);
    SDL_RenderPresent(renderer_.get());
}

void Window::set_title(const std::string& title) {
    if (title != SDL_GetWindowTitle(window_.get()))
        SDL_SetWindowTitle(window_.get(), title.c_str());
}

Texture Window::make_texture(int width, int height) const {
    Texture texture(made(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_ABGR8888,
                                           SDL_TEXTUREACCESS_STREAMING, width, height),
                         "a texture"));
    SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
    return texture;
}

Vec Window::size() const {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window_.get(), &width, &height);
    return corner_of({width, height});
}

Vec Window::arrows() {
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const auto held = [&](SDL_Scancode a, SDL_Scancode b) { return keys[a] | keys[b]; };
    return corner_of(
        {held(SDL_SCANCODE_D, SDL_SCANCODE_RIGHT) - held(SDL_SCANCODE_A, SDL_SCANCODE_LEFT),
         held(SDL_SCANCODE_S, SDL_SCANCODE_DOWN) - held(SDL_SCANCODE_W, SDL_SCANCODE_UP)});
}

/// Debian 12's ImGui is built without its back end for SDL's renderer.
void Window::render(const ImDrawData& lists) const {
    constexpr int stride = sizeof(ImDrawVert);
    for (int i = 0; i < lists.CmdListsCount; ++i) {
        const ImDrawList& list = *lists.CmdLists[i];
        for (const ImDrawCmd& batch : list.CmdBuffer) {
            const Position low = tile_at({batch.ClipRect.x, batch.ClipRect.y});
            const Position size = tile_at({batch.ClipRect.z, batch.ClipRect.w}) - low;
            if (batch.ElemCount == 0 || size.x <= 0 || size.y <= 0) continue;
            const SDL_Rect clip{low.x, low.y, size.x, size.y};
            SDL_RenderSetClipRect(renderer_.get(), &clip);
            const int first = static_cast<int>(batch.VtxOffset);
            const ImDrawVert& vertex = list.VtxBuffer[first];
            SDL_RenderGeometryRaw(
                renderer_.get(), static_cast<SDL_Texture*>(batch.GetTexID()), &vertex.pos.x, stride,
                reinterpret_cast<const SDL_Color*>(&vertex.col), stride, &vertex.uv.x, stride,
                std::min(list.VtxBuffer.Size - first, 65536), list.IdxBuffer.Data + batch.IdxOffset,
                static_cast<int>(batch.ElemCount), sizeof(ImDrawIdx));
        }
    }
    SDL_RenderSetClipRect(renderer_.get(), nullptr);
}

void Window::write_png(const std::string& file) const {
    if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
        std::string old;
        std::ifstream(file, std::ios::binary) >> std::setw(4) >> old;
        if (std::filesystem::file_size(file, ignored) != 0 && old != "\x89PNG")
            throw std::runtime_error(file + ": is not a picture, and would be overwritten");
    }
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer_.get(), &width, &height);
    const int pitch = 3 * width;
    std::vector<char> pixels(static_cast<std::size_t>(pitch) * height);
    if (SDL_RenderReadPixels(renderer_.get(), nullptr, SDL_PIXELFORMAT_RGB24, pixels.data(),
                             pitch) != 0) {
        throw std::runtime_error(std::string("the window cannot be read: ") + SDL_GetError());
    }
    std::ofstream out(file, std::ios::binary);
    const auto append = [](void* stream, void* bytes, int size) {
        static_cast<std::ofstream*>(stream)->write(static_cast<const char*>(bytes), size);
    };
    if (stbi_write_png_to_func(append, &out, width, height, 3, pixels.data(), pitch) == 0 ||
        !out.flush()) {
        throw std::system_error(errno, std::generic_category(), file + ": cannot be written");
    }
}

}  // namespace throng
