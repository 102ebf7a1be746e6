#include "canvas.hpp"

#include <stb_easy_font.h>
#include <stb_image_write.h>

#include <algorithm>
#include <array>

#include "output_file.hpp"
#include "text/source.hpp"

namespace throng::io {
namespace {

constexpr int channels = 3;
constexpr int font_scale = 2;

std::string ascii(std::string_view text) {
    std::string plain;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        const bool continues_character = (byte & 0xc0U) == 0x80U;
        if (!continues_character) plain += byte >= ' ' && byte <= '~' ? c : '?';
    }
    return plain;
}

}  // namespace

Canvas::Canvas(int width, int height, Colour background)
    : width_(width),
      height_(height),
      rgb_(static_cast<std::size_t>(width) * static_cast<std::size_t>(height) * channels) {
    fill(0, 0, width, height, background);
}

void Canvas::fill(int left, int top, int width, int height, Colour colour) {
    const std::array<std::uint8_t, channels> rgb{static_cast<std::uint8_t>(colour >> 16U),
                                                 static_cast<std::uint8_t>(colour >> 8U),
                                                 static_cast<std::uint8_t>(colour)};
    for (int y = std::max(top, 0); y < std::min(top + height, height_); ++y) {
        for (int x = std::max(left, 0); x < std::min(left + width, width_); ++x) {
            std::ranges::copy(rgb, rgb_.begin() + (std::ptrdiff_t{y} * width_ + x) * channels);
        }
    }
}

void Canvas::write(int left, int top, std::string_view text, Colour colour) {
    struct Vertex {
        float x, y, z;
        std::uint32_t colour;
    };
    constexpr std::size_t most_quads_a_character = 16;
    std::string plain = ascii(text);
    std::vector<std::array<Vertex, 4>> quads(plain.size() * most_quads_a_character);
    quads.resize(static_cast<std::size_t>(
        stb_easy_font_print(0, 0, plain.data(), nullptr, quads.data(),
                            static_cast<int>(quads.size() * sizeof(quads[0])))));
    const auto pixels = [](float units) { return static_cast<int>(units) * font_scale; };
    for (const auto& quad : quads) {
        fill(left + pixels(quad[0].x), top + pixels(quad[0].y), pixels(quad[2].x - quad[0].x),
             pixels(quad[2].y - quad[0].y), colour);
    }
}

int Canvas::text_width(std::string_view text) {
    return stb_easy_font_width(ascii(text).data()) * font_scale;
}

Result<> Canvas::save_png(const std::filesystem::path& file) const {
    std::string png;
    const auto append = [](void* target, void* bytes, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(bytes),
                                                  static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &png, width_, height_, channels, rgb_.data(),
                               width_ * channels) == 0) {
        throw std::bad_alloc();
    }
    return catching([&] { replace_file(file, png); });
}

}  // namespace throng::io
