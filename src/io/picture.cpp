#include "throng/io/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "map_sheet.hpp"

namespace throng::io {
namespace {

using colony::Snapshot;

constexpr Colour stockpile_colour = 0x6b5527;
constexpr Colour job_colour = 0x4a6352;
constexpr Colour building_colour = 0x9a5f7c;
constexpr Colour item_colour = 0xb9ae93;
constexpr std::array<Colour, 7> profession_colours{0x5fe08a, 0x56b4f9, 0xffd23f, 0xff6b57,
                                                   0xd98cff, 0x3ee6d8, 0xff9ec4};
constexpr Colour other_professions = 0xffffff;

Colour colour_of_profession(std::size_t index) {
    return index < profession_colours.size() ? profession_colours.at(index) : other_professions;
}

using Professions = std::vector<std::optional<std::uint16_t>>;

/// The first few, which is as many as have a key.
Professions professions_in(const Snapshot& world) {
    Professions found;
    for (const Snapshot::Worker& worker : world.workers) {
        if (std::ranges::count(found, worker.profession) == 0) found.push_back(worker.profession);
        if (found.size() > profession_colours.size()) break;
    }
    return found;
}

std::vector<nav::Link> links_in(const Snapshot& world) {
    std::vector<nav::Link> links(world.links.size());
    std::ranges::copy(world.links, links.begin());
    return links;
}

std::vector<Key> keys_for(const Snapshot& world, const PictureOptions& options) {
    std::vector<Key> keys;
    for (const std::optional<std::uint16_t> type : professions_in(world)) {
        const bool is_named = type && keys.size() < profession_colours.size();
        keys.push_back({colour_of_profession(keys.size()),
                        is_named ? "worker: " + world.job_types[*type].substr(0, longest_label)
                                 : "other workers"});
    }
    const auto reshaping = std::ranges::count(world.jobs, true, &Snapshot::Job::reshapes);
    if (reshaping < std::ssize(world.jobs)) keys.push_back({job_colour, "job"});
    if (reshaping > 0) keys.push_back({building_colour, "to mine or build"});
    if (!world.stacks.empty() || !world.deliveries.empty()) keys.push_back({item_colour, "items"});
    if (!world.stockpiles.empty()) keys.push_back({stockpile_colour, "stockpile"});
    if (world.voxel) keys.push_back({no_footing_colour, "air"});
    add_link_key(keys, links_in(world));
    add_terrain_keys(keys, world.size, options.surfaces,
                     [&](Position p) { return world.tiles[world.size.index_of(p)]; });
    return keys;
}

void draw_world(const Snapshot& world, const Layout& layout, Canvas& canvas) {
    layout.paint(canvas, [&](Position p) {
        const auto tile_at = [&](Position at) { return world.tiles[world.size.index_of(at)]; };
        const Colour own = colour_of(tile_at(p));
        const bool is_over_air = world.voxel && p.z > 0 && tile_at(p - Position{0, 0, 1}).is_open();
        return is_over_air && own == ground_colour ? no_footing_colour : own;
    });
    draw_links(links_in(world), layout, canvas);
    for (const Position at : world.stockpiles) layout.mark(canvas, at, 100, stockpile_colour);
    for (const Snapshot::Job& job : world.jobs) {
        layout.mark(canvas, job.at, 80, job.reshapes ? building_colour : job_colour);
    }
    // Items go over workers only where that leaves most of the worker to be seen.
    const auto draw_items = [&] {
        for (const auto* stacks : {&world.stacks, &world.deliveries}) {
            for (const Snapshot::Stack& stack : *stacks)
                layout.mark(canvas, stack.at, 30, item_colour);
        }
    };
    if (!layout.is_detailed()) draw_items();
    const Professions professions = professions_in(world);
    for (const Snapshot::Worker& worker : world.workers) {
        const auto index = std::ranges::find(professions, worker.profession) - professions.begin();
        layout.mark(canvas, worker.at, 60, colour_of_profession(static_cast<std::size_t>(index)),
                    world.movers[static_cast<std::uint32_t>(worker.mover)].size);
        if (worker.cargo > 0 && layout.is_detailed()) {
            layout.mark(canvas, worker.at, 30, item_colour);
        }
    }
    if (layout.is_detailed()) draw_items();
}

}  // namespace

Result<> write_picture(const Snapshot& snapshot, const std::filesystem::path& file,
                       const PictureOptions& options) {
    if (!nav::check_size(snapshot.size) || std::ssize(snapshot.tiles) != snapshot.size.tiles()) {
        return Error{ErrorCode::invalid_argument,
                     "the snapshot has no map, or one that does not match its size"};
    }
    const Layout layout(snapshot.size);
    const std::string title = fmt::format(
        "Tick {}    workers: {}    open jobs: {}", fmt::group_digits(snapshot.tick),
        fmt::group_digits(snapshot.workers.size()), fmt::group_digits(snapshot.jobs.size()));
    return draw_sheet(layout, title, keys_for(snapshot, options),
                      [&](Canvas& canvas) { draw_world(snapshot, layout, canvas); })
        .save_png(file);
}

}  // namespace throng::io
