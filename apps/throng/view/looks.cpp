#include "looks.hpp"

#include <algorithm>
#include <numbers>

namespace throng::view {

ImU32 nth_colour(std::size_t index) {
    constexpr std::array colours{rgb(0xf2f2f2), rgb(0x56b4f9), rgb(0x5fe08a), rgb(0xffd23f),
                                 rgb(0xff6b57), rgb(0xd98cff), rgb(0x3ee6d8), rgb(0xff9f45)};
    return colours.at(index % colours.size());
}

ImU32 colour_of(nav::Tile tile) {
    constexpr std::array surfaces{rgb(0x2a5f94), rgb(0x8a3d37), rgb(0x37754a), rgb(0x6f66ab)};
    if (!tile.is_open()) return wall_colour;
    if (tile.surface != 0) return surfaces.at((tile.surface - 1U) % surfaces.size());
    if (tile.ladder) return mixed(ground_colour, ladder_colour, 0.35F);
    if (tile.cost == 1 && tile.discount != 0) return rgb(0x4f4838);  // A road.
    return tile.cost > 1 ? slow_colour : ground_colour;
}

ImU32 colour_of_kind(std::size_t kind) {
    return mixed(item_colour, nth_colour(kind + 1), 0.45F);
}

ImU32 colour_of_owner(std::size_t owner) {
    constexpr std::array colours{rgb(0x2f6bff), rgb(0xe0202c), rgb(0x14a84b),
                                 rgb(0xc42fd6), rgb(0xf07800), rgb(0x00a6b0)};
    return colours.at((owner - 1) % colours.size());
}

ImU32 plain_colour(std::size_t trade, std::size_t owner) {
    return owner != 0 ? colour_of_owner(owner) : nth_colour(trade);
}

void Brush::worker(Vec at, std::size_t trade, colony::Activity activity, std::size_t owner) const {
    struct Shape {
        int corners = 0;
        float turn = 0;  ///< Of the first corner from straight up, in eighths.
        float radius = 0;
        float width = 1;
    };
    constexpr std::array<Shape, 7> shapes{{{6, 2, 0.44F},
                                           {14, 0, 0.38F},
                                           {3, 0, 0.52F},
                                           {4, 1, 0.48F},
                                           {4, 0, 0.52F, 0.7F},
                                           {3, 4, 0.52F},
                                           {5, 0, 0.45F}}};
    constexpr float eighth = std::numbers::pi_v<float> / 4;
    const bool is_downed = activity == colony::Activity::downed;
    const auto dimmed = [&](ImU32 colour) {
        return is_downed || activity == colony::Activity::idle ? mixed(colour, shade, 0.35F)
                                                               : colour;
    };
    if (!is_detailed()) return square(at, 0.9F, dimmed(plain_colour(trade, owner)));
    const ImU32 colour = dimmed(nth_colour(trade));
    const float height = is_downed ? 0.5F : 1;
    if (owner != 0) list_.AddCircleFilled(im(at), 0.5F * tile_, colour_of_owner(owner), 20);
    const float radius = owner != 0 ? 0.85F * tile_ : tile_;
    const Shape& shape = shapes.at(trade % shapes.size());
    for (const auto& [rim, paint] : {std::pair(1.5F, shade), std::pair(0.0F, colour)}) {
        for (int i = 0; i < shape.corners; ++i) {
            const float turn = 8 * static_cast<float>(i) / static_cast<float>(shape.corners);
            const Vec spoke =
                heading((shape.turn - 2 + turn) * eighth) * (shape.radius * radius + rim);
            list_.PathLineTo(im(at + Vec{spoke.x * shape.width, spoke.y * height}));
        }
        list_.PathFillConvex(paint);
    }
    badge(at, activity);
}

void Brush::badge(Vec at, colony::Activity activity) const {
    switch (activity) {
        case colony::Activity::marching:
            line(at, {-0.16F, 0.1F}, {0, -0.1F}, shade);
            return line(at, {0, -0.1F}, {0.16F, 0.1F}, shade);
        case colony::Activity::downed:
            line(at, {-0.26F, -0.26F}, {0.26F, 0.26F}, danger_colour);
            return line(at, {-0.26F, 0.26F}, {0.26F, -0.26F}, danger_colour);
        case colony::Activity::awaiting:
            for (const float x : {-0.18F, 0.0F, 0.18F})
                square(at + Vec{x * tile_, 0}, 0.12F, shade);
            break;
        default:
            break;
    }
}

void Brush::carried(Vec at, std::size_t trade, std::size_t owner) const {
    Brush(list_, 0.65F * tile_)
        .worker(at - Vec{0.25F, 0.3F} * tile_, trade, colony::Activity::downed, owner);
}

void Brush::drafted(Vec at) const {
    if (is_detailed()) outline(at, 1, ink);
}

void Brush::target(Vec at) const {
    list_.AddCircle(im(at), 0.52F * tile_, danger_colour, 20, tile_ >= 24 ? 2 : 1);
    for (const Vec way : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}})
        line(at, way * 0.34F, way * 0.7F, danger_colour);
}

void Brush::owner(Vec at, float share, std::size_t owner) const {
    if (owner == 0 || !is_detailed()) return;
    const Vec corner = at - Vec{0.5F, 0.5F} * (share * tile_);
    const float side = 0.28F * tile_;
    list_.AddTriangleFilled(im(corner), im(corner + Vec{side, 0}), im(corner + Vec{0, side}),
                            colour_of_owner(owner));
}

void Brush::waypoint(Vec at) const {
    const float radius = std::max(0.14F * tile_, 3.0F);
    list_.AddCircleFilled(im(at), radius + 1.5F, shade, 12);
    list_.AddCircleFilled(im(at), radius, order_colour, 12);
}

void Brush::scaffold(Vec at) const {
    outline(at, 0.9F, scaffold_colour);
    line(at, {-0.44F, -0.44F}, {0.44F, 0.44F}, scaffold_colour);
    line(at, {-0.44F, 0.44F}, {0.44F, -0.44F}, scaffold_colour);
}

void Brush::job(Vec at, bool reshapes, bool taken) const {
    const ImU32 colour = reshapes ? reshaping_colour : job_colour;
    if (!is_detailed()) return square(at, 0.6F, faded(colour, 0.7F));
    if (taken) square(at, 0.76F, faded(colour, 0.45F));
    outline(at, 0.76F, colour);
    if (reshapes) line(at, {-0.36F, 0.36F}, {0.36F, -0.36F}, colour);
}

void Brush::items(Vec at, std::size_t kind, bool forbidden) const {
    if (is_detailed()) square(at, 0.3F + 2 / tile_, shade);
    square(at, is_detailed() ? 0.3F : 0.5F, colour_of_kind(kind));
    if (forbidden && is_detailed()) line(at, {-0.3F, -0.3F}, {0.3F, 0.3F}, rgb(0xff6b57));
}

void Brush::progress(Vec at, float share) const {
    const Vec low = at + Vec{-0.45F, 0.34F} * tile_;
    const Vec size = Vec{0.9F, 0.16F} * tile_;
    list_.AddRectFilled(im(low), im(low + size), mixed(progress_colour, shade, 0.8F));
    list_.AddRectFilled(im(low), im(low + Vec{size.x * share, size.y}), progress_colour);
}

void Brush::cargo(Vec at, std::size_t kind) const {
    items(at + Vec{0.24F, 0.24F} * tile_, kind);
}

void Brush::danger(Vec at, float radius) const {
    constexpr int segments = 64;
    list_.AddCircleFilled(im(at), radius * tile_, faded(danger_colour, 0.16F), segments);
    list_.AddCircle(im(at), radius * tile_, faded(danger_colour, 0.8F), segments, 1.5F);
}

void Brush::stuck(Vec at, JobState state) const {
    const Swatch& swatch = job_swatches.at(static_cast<std::size_t>(state));
    square(at, std::max(0.9F, 3 / tile_), swatch.colour);
    if (tile_ >= 12) text(at, {static_cast<char>(swatch.name[0] - 'a' + 'A')}, shade);
}

void Brush::ladder(Vec at) const {
    for (const float side : {-0.22F, 0.22F}) line(at, {side, -0.42F}, {side, 0.42F}, ladder_colour);
    for (const float rung : {-0.25F, 0.0F, 0.25F})
        line(at, {-0.22F, rung}, {0.22F, rung}, ladder_colour);
}

void Brush::arrow(Vec at, Vec direction, ImU32 colour) const {
    const Vec ahead = at_most(direction, 0.26F) * tile_;
    const Vec aside = Vec{-ahead.y, ahead.x} * 0.55F;
    list_.AddTriangleFilled(im(at + ahead), im(at - ahead * 0.7F + aside),
                            im(at - ahead * 0.7F - aside), colour);
}

void Brush::square(Vec at, float share, ImU32 colour) const {
    const Vec half = Vec{0.5F, 0.5F} * (share * tile_);
    list_.AddRectFilled(im(at - half), im(at + half), colour);
}

void Brush::outline(Vec at, float share, ImU32 colour) const {
    const Vec half = Vec{0.5F, 0.5F} * (share * tile_);
    list_.AddRect(im(at - half), im(at + half), colour, 0, 0, tile_ >= 24 ? 2 : 1);
}

void Brush::text(Vec at, const std::string& text, ImU32 colour) const {
    const ImVec2 size = ImGui::CalcTextSize(text.c_str());
    list_.AddText(im(at - Vec{size.x, size.y} * 0.5F), colour, text.c_str());
}

void Brush::line(Vec at, Vec from, Vec to, ImU32 colour) const {
    list_.AddLine(im(at + from * tile_), im(at + to * tile_), colour, tile_ >= 24 ? 2 : 1);
}

}  // namespace throng::view
