// Which part of the map is where on the screen.
#pragma once

#include <algorithm>

#include "frame.hpp"
#include "vec.hpp"

namespace throng::view {

struct Camera {
    Vec low{};  ///< The corners of the map's part of the window, in pixels.
    Vec high{};
    Vec centre{};    ///< In tiles.
    float zoom = 1;  ///< Pixels a tile.
    std::int32_t level = 0;

    [[nodiscard]] Vec to_screen(Vec at) const {
        return lerp(low, high, 0.5F) + (at - centre) * zoom;
    }
    [[nodiscard]] Vec to_map(Vec pixel) const {
        return centre + (pixel - lerp(low, high, 0.5F)) * (1 / zoom);
    }
    [[nodiscard]] bool contains(Vec pixel) const {
        return pixel.x >= low.x && pixel.x < high.x && pixel.y >= low.y && pixel.y < high.y;
    }
    /// The nearest one on the map.
    [[nodiscard]] Position tile_under(Vec pixel, nav::Size map) const {
        const Position at = tile_at(to_map(pixel), level);
        return {std::clamp(at.x, 0, map.width - 1), std::clamp(at.y, 0, map.height - 1), level};
    }

    /// At most one tile for each pixel. It moves in whole strides, so that panning does not
    /// shimmer.
    [[nodiscard]] Lattice seen(nav::Size map) const {
        const auto stride = static_cast<std::int32_t>(std::ceil(1 / zoom));
        const Position first = tile_under(low, map);
        const Position last = tile_under(high, map);
        return {{first.x / stride * stride, first.y / stride * stride, level},
                last.x / stride - first.x / stride + 1,
                last.y / stride - first.y / stride + 1,
                stride};
    }

    [[nodiscard]] float widest(nav::Size map) const {
        const Vec size = corner_of({map.width, map.height});
        return std::clamp(0.96F * std::min((high - low).x / size.x, (high - low).y / size.y), 0.01F,
                          48.0F);
    }
    void fit(nav::Size map) {
        centre = corner_of({map.width, map.height}) * 0.5F;
        zoom = widest(map);
    }
    /// What is at `pixel` stays there.
    void zoom_by(float factor, Vec pixel, nav::Size map) {
        const Vec pivot = to_map(pixel);
        zoom = std::clamp(zoom * factor, std::min(widest(map), 8.0F), 96.0F);
        centre = centre + pivot - to_map(pixel);
    }
    void keep_on(nav::Size map) {
        centre = {std::clamp(centre.x, 0.0F, static_cast<float>(map.width)),
                  std::clamp(centre.y, 0.0F, static_cast<float>(map.height))};
        level = std::clamp(level, 0, map.levels - 1);
    }
};

}  // namespace throng::view
