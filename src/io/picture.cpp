#include "throng/io/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "canvas.hpp"

namespace throng::io {
namespace {

using colony::Snapshot;

constexpr Colour background = 0x14171c;
constexpr Colour ink = 0xe6e9ee;
constexpr Colour ground_colour = 0x27302b;
constexpr Colour wall_colour = 0x79808c;
constexpr Colour slow_colour = 0x1f4560;
constexpr Colour ladder_colour = 0xb0702f;
constexpr Colour stockpile_colour = 0x6b5527;
constexpr Colour job_colour = 0x4a6352;
constexpr Colour building_colour = 0x9a5f7c;
constexpr Colour item_colour = 0xb9ae93;
constexpr std::array<Colour, 7> profession_colours{0x5fe08a, 0x56b4f9, 0xffd23f, 0xff6b57,
                                                   0xd98cff, 0x3ee6d8, 0xff9ec4};
constexpr Colour other_professions = 0xffffff;

constexpr int margin = 20;
constexpr int line_height = Canvas::text_height + 12;

Colour colour_of(nav::Tile tile) {
    if (tile.ladder) return ladder_colour;
    if (tile.cost > 1) return slow_colour;
    return tile.is_open() ? ground_colour : wall_colour;
}

Colour colour_of_profession(std::size_t index) {
    return index < profession_colours.size() ? profession_colours.at(index) : other_professions;
}

/// Where each tile goes. Levels stand in a grid that is about as wide as it is tall.
class Layout {
public:
    explicit Layout(nav::Size map) : map_(map) {
        constexpr int comfortable = 1600;
        constexpr int largest = 4096;
        constexpr int most_pixels_a_tile = 48;
        columns_ = std::clamp(
            static_cast<int>(std::ceil(std::sqrt(1.0 * map.levels * map.height / map.width))), 1,
            map.levels);
        const int tiles = std::max(columns_ * map.width, rows() * map.height);
        pixels_ = std::clamp(comfortable / tiles, 1, most_pixels_a_tile);
        tiles_a_pixel_ = (tiles + largest - 1) / largest;
    }

    [[nodiscard]] int width() const { return margin + columns_ * panel_width(); }
    [[nodiscard]] int height() const { return top + rows() * panel_height(); }
    [[nodiscard]] int tiles_a_pixel() const { return tiles_a_pixel_; }

    [[nodiscard]] bool is_detailed() const { return pixels_ >= 8; }

    void label_levels(Canvas& canvas) const {
        for (int z = 0; map_.levels > 1 && z < map_.levels; ++z) {
            const auto [left, upper] = corner({0, 0, z});
            canvas.write(left, upper - line_height + 4, fmt::format("level {}", z), ink);
        }
    }

    /// A square in the middle of a tile. `share` is its side as a percentage of the tile's.
    void mark(Canvas& canvas, Position at, int share, Colour colour) const {
        const int inset = pixels_ * (100 - share) / 200;
        const auto [left, upper] = corner(at);
        canvas.fill(left + inset, upper + inset, pixels_ - 2 * inset, pixels_ - 2 * inset, colour);
    }

private:
    static constexpr int top = margin + line_height;

    [[nodiscard]] int rows() const { return (map_.levels + columns_ - 1) / columns_; }
    [[nodiscard]] int scaled(int tiles) const { return tiles * pixels_ / tiles_a_pixel_; }
    [[nodiscard]] int label_height() const { return map_.levels > 1 ? line_height : 0; }
    [[nodiscard]] int panel_width() const {
        constexpr int label_width = 110;
        return std::max(scaled(map_.width), label_width) + margin;
    }
    [[nodiscard]] int panel_height() const { return label_height() + scaled(map_.height) + margin; }
    [[nodiscard]] std::pair<int, int> corner(Position at) const {
        return {margin + at.z % columns_ * panel_width() + scaled(at.x),
                top + at.z / columns_ * panel_height() + label_height() + scaled(at.y)};
    }

    nav::Size map_;
    int columns_ = 1;
    int pixels_ = 1;
    int tiles_a_pixel_ = 1;
};

struct Key {
    Colour colour;
    std::string label;
    int left = 0;
    int row = 0;
};

/// Keys for what the picture shows, wrapped to its width.
std::vector<Key> lay_out_legend(const Snapshot& world, int width) {
    std::vector<Key> keys;
    for (std::size_t i = 0; i < std::min(world.professions.size(), profession_colours.size() + 1);
         ++i) {
        constexpr std::size_t longest = 24;
        const std::string& name = world.professions[i];
        const bool is_rest = i == profession_colours.size();
        keys.push_back({colour_of_profession(i), is_rest || name.empty()
                                                     ? "other workers"
                                                     : "worker: " + name.substr(0, longest)});
    }
    const auto reshaping = std::ranges::count(world.jobs, true, &Snapshot::Job::reshapes);
    if (reshaping < std::ssize(world.jobs)) keys.push_back({job_colour, "job"});
    if (reshaping > 0) keys.push_back({building_colour, "to mine or build"});
    if (!world.stacks.empty()) keys.push_back({item_colour, "items"});
    if (!world.stockpiles.empty()) keys.push_back({stockpile_colour, "stockpile"});
    for (const Key& terrain : {Key{wall_colour, "wall"}, Key{slow_colour, "slow ground"},
                               Key{ladder_colour, "ladder"}}) {
        if (std::ranges::any_of(
                world.tiles, [&](nav::Tile tile) { return colour_of(tile) == terrain.colour; })) {
            keys.push_back(terrain);
        }
    }
    int left = margin;
    int row = 0;
    for (Key& key : keys) {
        const int needed = line_height + Canvas::text_width(key.label) + margin;
        if (left + needed > width) {
            left = margin;
            ++row;
        }
        key.left = std::exchange(left, left + needed);
        key.row = row;
    }
    return keys;
}

void draw_world(const Snapshot& world, const Layout& layout, Canvas& canvas) {
    const int stride = layout.tiles_a_pixel();
    for (Position p; p.z < world.size.levels; ++p.z) {
        for (p.y = 0; p.y < world.size.height; p.y += stride) {
            for (p.x = 0; p.x < world.size.width; p.x += stride) {
                layout.mark(canvas, p, 100, colour_of(world.tiles[world.size.index_of(p)]));
            }
        }
    }
    for (const Position at : world.stockpiles) layout.mark(canvas, at, 100, stockpile_colour);
    for (const Snapshot::Job& job : world.jobs) {
        layout.mark(canvas, job.at, 80, job.reshapes ? building_colour : job_colour);
    }
    // Items go over workers only where that leaves most of the worker to be seen.
    const auto draw_items = [&] {
        for (const Snapshot::Stack& stack : world.stacks) {
            layout.mark(canvas, stack.at, 30, item_colour);
        }
    };
    if (!layout.is_detailed()) draw_items();
    for (const Snapshot::Worker& worker : world.workers) {
        layout.mark(canvas, worker.at, 60, colour_of_profession(worker.profession));
        if (worker.cargo > 0 && layout.is_detailed()) {
            layout.mark(canvas, worker.at, 30, item_colour);
        }
    }
    if (layout.is_detailed()) draw_items();
    layout.label_levels(canvas);
}

}  // namespace

Result<> write_picture(const Snapshot& snapshot, const std::filesystem::path& file) {
    if (!nav::check_size(snapshot.size) || std::ssize(snapshot.tiles) != snapshot.size.tiles()) {
        return Error{ErrorCode::invalid_argument,
                     "the snapshot has no map, or one that does not match its size"};
    }
    const Layout layout(snapshot.size);
    const std::string title = fmt::format(
        "Tick {}    workers: {}    open jobs: {}", fmt::group_digits(snapshot.tick),
        fmt::group_digits(snapshot.workers.size()), fmt::group_digits(snapshot.jobs.size()));
    const int width = std::max(layout.width(), Canvas::text_width(title) + 2 * margin);
    const std::vector<Key> legend = lay_out_legend(snapshot, width);
    Canvas canvas(
        width,
        layout.height() + (legend.empty() ? 0 : legend.back().row + 1) * line_height + margin / 2,
        background);
    canvas.write(margin, margin - 4, title, ink);
    draw_world(snapshot, layout, canvas);
    for (const Key& key : legend) {
        const int top = layout.height() + key.row * line_height;
        canvas.fill(key.left, top, Canvas::text_height, Canvas::text_height, key.colour);
        canvas.write(key.left + line_height - 4, top, key.label, ink);
    }
    return canvas.save_png(file);
}

}  // namespace throng::io
