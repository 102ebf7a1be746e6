// A picture in memory, with rectangles and text.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "throng/core/result.hpp"

namespace throng::io {

/// 0xRRGGBB.
using Colour = std::uint32_t;

/// Whatever falls outside is clipped.
class Canvas {
public:
    static constexpr int text_height = 16;

    Canvas(int width, int height, Colour background);

    void fill(int left, int top, int width, int height, Colour colour);
    /// The font has only ASCII. Other characters show as '?'.
    void write(int left, int top, std::string_view text, Colour colour);
    static int text_width(std::string_view text);

    [[nodiscard]] Result<> save_png(const std::filesystem::path& file) const;

private:
    int width_;
    int height_;
    std::vector<std::uint8_t> rgb_;
};

}  // namespace throng::io
