// The tiles that are seen, as a texture with a texel for each. From afar it shows all the rest too.
#pragma once

#include "camera.hpp"
#include "crowd.hpp"
#include "window.hpp"

namespace throng::view {

class Backdrop {
public:
    /// Below this zoom, things are texels.
    static constexpr float far = 3;

    void draw(const Window& window, const Frame& frame, const Camera& camera, const Crowd& crowd,
              bool is_thorough);

private:
    void paint_tiles(const Frame& frame);
    void paint_things(const Frame& frame);
    void plot(Position at, ImU32 colour, float share);

    Texture texture_;
    Position texture_size_{};
    // `still_` was painted of these.
    Lattice lattice_;
    std::shared_ptr<const Tint> tint_;
    std::uint64_t map_edits_ = 0;
    double painted_at_ = 0;

    std::vector<ImU32> still_;
    std::vector<ImU32> texels_;
};

}  // namespace throng::view
