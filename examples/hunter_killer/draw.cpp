#include "draw.hpp"

#include "throng/core/random.hpp"
#include "window.hpp"

namespace hunter_killer {
namespace {

constexpr float bar_height = 48;
constexpr ImU32 ink = rgb(0xe6e9ee);
constexpr ImU32 shade = rgb(0x101216);
constexpr ImU32 player_colour = rgb(0x56b4f9);
constexpr ImU32 hunter_colour = rgb(0xff6b57);
constexpr ImU32 fire_colour = rgb(0xffd23f);

/// Draws in tiles.
struct Pen {
    Vec origin;
    float zoom = 1;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();

    [[nodiscard]] Vec pixel(Vec at) const { return origin + at * zoom; }
    void disc(Vec at, float radius, ImU32 colour) const {
        list.AddCircleFilled(im(pixel(at)), radius * zoom, colour, radius < 0.6F ? 14 : 32);
    }
    /// From `low` to `high` of something at `at` that is turned by `angle`.
    void box(Vec at, float angle, Vec low, Vec high, ImU32 colour) const {
        const Vec ahead = heading(angle);
        for (const Vec corner : {low, Vec{high.x, low.y}, high, Vec{low.x, high.y}})
            list.PathLineTo(im(pixel(at + ahead * corner.x + Vec{-ahead.y, ahead.x} * corner.y)));
        list.PathFillConvex(colour);
    }
};

void draw_cell(const Pen& pen, Position tile, Cell cell, float grain) {
    const Vec at = centre_of(tile);
    pen.list.AddRectFilled(im(pen.pixel(corner_of(tile))), im(pen.pixel(at + Vec{0.5F, 0.5F})),
                           mixed(rgb(0x2c3a2f), shade, 0.09F * grain));
    if (cell == Cell::rock) {
        pen.box(at, 0, {-0.48F, -0.48F}, {0.48F, 0.48F}, rgb(0x4b525d));
        pen.box(at, 0, {-0.48F, -0.48F}, {0.4F, 0.32F}, mixed(rgb(0x6c7480), shade, 0.12F * grain));
    } else if (cell == Cell::stump) {
        pen.disc(at, 0.16F, rgb(0x6b5137));
    } else if (cell != Cell::grass) {
        const ImU32 leaves = cell == Cell::tree ? rgb(0x3f9a58) : rgb(0x9a8a3f);
        pen.disc(at, 0.5F, mixed(leaves, shade, 0.5F));
        pen.disc(at - Vec{0.04F, 0.06F}, 0.41F, mixed(leaves, shade, 0.1F + 0.15F * grain));
        pen.disc(at - Vec{0.13F, 0.16F}, 0.17F, mixed(leaves, ink, 0.15F));
    }
}

void draw_tank(const Pen& pen, Vec at, const Picture::Figure& figure, bool is_player) {
    const auto& [tank, pose, chase] = figure;
    const ImU32 colour = tank.is_wreck() ? rgb(0x3b3b3e)
                         : is_player     ? player_colour
                                         : hunter_colour;
    const float angle = tank.hull + (tank.is_wreck() ? 0 : pose.sway);
    const float half = 0.38F * pose.stretch;
    pen.disc(at - heading(angle) * 0.55F, 0.28F, faded(rgb(0xc9bd9d), 0.16F * pose.dust));
    pen.box(at, angle, {-half - 0.04F, -0.37F}, {half + 0.04F, 0.37F}, shade);
    pen.box(at, angle, {-half, -0.25F}, {half, 0.25F}, mixed(colour, shade, 0.3F));
    if (tank.is_wreck()) return;
    if (tank.plates > 0) pen.box(at, angle, {half - 0.08F, -0.25F}, {half, 0.25F}, ink);
    pen.box(at, tank.turret, {0, -0.055F}, {0.6F, 0.055F}, mixed(colour, ink, 0.5F));
    pen.disc(at, 0.2F, colour);
    if (is_player) pen.disc(at, 0.08F, ink);
}

void draw_flash(const Pen& pen, const Flash& flash) {
    struct Look {
        float radius;
        float ticks;
        const char* word;
    };
    constexpr std::array<Look, 5> by_kind{{{0.6F, 14, "hurt"},
                                           {1.6F, 30, "destroyed"},
                                           {0.4F, 10, "deflected"},
                                           {0.3F, 5, ""},
                                           {0.45F, 10, ""}}};
    const auto& [radius, ticks, word] = by_kind.at(static_cast<std::size_t>(flash.kind));
    const auto age = static_cast<float>(flash.age);
    if (age < ticks)
        pen.disc(flash.at, radius * (0.4F + 0.6F * age / ticks),
                 faded(fire_colour, 1 - age / ticks));
    pen.list.AddText(im(pen.pixel(flash.at) - Vec{-20, 10 + age}), faded(ink, 1 - age / 41), word);
}

void draw_bar(ImDrawList& list, const Picture& picture, Vec window) {
    const Tank& player = picture.tanks[0].tank;
    list.AddRectFilled({0, 0}, {window.x, bar_height}, rgb(0x1b1f26));
    const auto gauge = [&](float y, const char* name, int value, int most, ImU32 colour) {
        list.AddText({12, y}, ink, name);
        const float width = 200 / static_cast<float>(most);
        for (int i = 0; i < most; ++i) {
            const float x = 70 + width * static_cast<float>(i);
            list.AddRectFilled({x, y + 3}, {x + width - 2, y + 13}, i < value ? colour : shade);
        }
    };
    gauge(6, "health", player.health, player_health, rgb(0x5fe08a));
    gauge(25, "shells", player.ammo, most_ammo, fire_colour);
    const auto cut_off = std::ranges::count_if(picture.tanks, [](const Picture::Figure& figure) {
        return figure.chase == nav::ChaseState::cut_off || figure.chase == nav::ChaseState::waiting;
    });
    const std::string status = std::to_string(player.kills) + " destroyed\n" +
                               std::to_string(picture.tanks.size() - 1) + " hunters, " +
                               std::to_string(cut_off) + " cut off";
    list.AddText({300, 8}, ink, status.c_str());
    const char* help =
        "WASD or arrows: drive     Mouse: aim     Esc: quit\n"
        "Left click or Space: fire     Right click or E: plant a tree";
    list.AddText({window.x - ImGui::CalcTextSize(help).x - 12, 8}, rgb(0x8d97a5), help);
    if (player.is_wreck())
        list.AddText(Window::large_font(), 0, {window.x / 2 - 75, 90}, ink, "Destroyed");
}

/// The pixel of tile 0 along one axis. A small map is centred, and a large one follows the player.
float scroll(float room, float map, float player) {
    return std::round(map <= room ? (room - map) / 2
                                  : std::clamp(room / 2 - player, room - map, 0.0F));
}

}  // namespace

Vec draw(const Picture& from, const Picture& to, float blend, Vec window) {
    const auto place_of = [&](std::uint32_t row) {
        const Tank& a = from.tanks[row].tank;
        const Tank& b = to.tanks[row].tank;
        return a.lives == b.lives ? lerp(a.at, b.at, blend) : b.at;
    };
    const float zoom = to.size.width > 40 ? 20 : 32;
    const Vec map = corner_of({to.size.width, to.size.height}) * zoom;
    const Vec player = place_of(0) * zoom;
    const Pen pen{{scroll(window.x, map.x, player.x),
                   bar_height + scroll(window.y - bar_height, map.y, player.y)},
                  zoom};
    const Box seen{tile_at(pen.origin * (-1 / zoom)), tile_at((window - pen.origin) * (1 / zoom))};
    for (Position at = seen.min; at.y <= seen.max.y; ++at.y) {
        for (at.x = seen.min.x; at.x <= seen.max.x; ++at.x) {
            if (!to.size.contains(at)) continue;
            const std::uint32_t index = to.size.index_of(at);
            draw_cell(pen, at, to.cells[index], static_cast<float>(Random(index).below(4)) / 3);
        }
    }
    for (const bool wrecks : {true, false}) {
        for (auto row = static_cast<std::uint32_t>(to.tanks.size()); row-- > 0;) {
            if (to.tanks[row].tank.is_wreck() == wrecks && seen.contains(tile_at(place_of(row))))
                draw_tank(pen, place_of(row), to.tanks[row], row == 0);
        }
    }
    for (const Shell& shell : to.shells) {
        pen.box(shell.at - shell.velocity * (1 - blend), angle_of(shell.velocity), {-0.25F, -0.05F},
                {0.1F, 0.05F}, fire_colour);
    }
    for (const Flash& flash : to.flashes) draw_flash(pen, flash);
    draw_bar(pen.list, to, window);
    return pen.origin + player;
}

}  // namespace hunter_killer
