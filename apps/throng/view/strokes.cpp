#include "strokes.hpp"

#include <algorithm>

namespace throng::view {
namespace {

using colony::Command;

constexpr std::int64_t most_tiles = 65'536;

/// Returns the part of a box of one level that is on the map, if any is.
std::optional<Box> clip(const Box& tiles, nav::Size map) {
    const auto& [min, max] = tiles;
    const Box part{{std::max(min.x, 0), std::max(min.y, 0), min.z},
                   {std::min(max.x, map.width - 1), std::min(max.y, map.height - 1), min.z}};
    return map.contains(part.min) && map.contains(part.max) ? std::optional(part) : std::nullopt;
}

Result<std::vector<Command>> reshape(const Stroke& stroke, const Lattice& tiles,
                                     const colony::Colony& colony) {
    const bool mines = stroke.tool == Tool::mine;
    colony::Jobs job{.type = mines ? "mine" : "build", .becomes = mines ? nav::ground : nav::wall};
    if (!stroke.material.empty()) (mines ? job.makes : job.needs).push_back({stroke.material});
    const auto reshapes = [&](colony::JobId id) { return colony.job(id)->becomes.has_value(); };
    std::vector<Command> commands;
    tiles.for_each([&](Position at) {
        if (colony.grid().tile(at).is_open() == mines) return;
        if (std::ranges::any_of(colony.jobs_in(Box{at, at}), reshapes)) return;
        job.where.at = at;
        commands.emplace_back(job);
    });
    if (commands.empty()) return Error{ErrorCode::not_found, "there is nothing more to do there"};
    return commands;
}

/// They do every kind of work.
colony::Workers recruit(const Stroke& stroke, const colony::Snapshot& world) {
    constexpr std::size_t most_types = 16;
    colony::Workers workers;
    const auto learn = [&](const std::string& type) {
        if (workers.does.size() < most_types && std::ranges::count(workers.does, type) == 0)
            workers.does.push_back(type);
    };
    for (const char* type : {stroke.profession.c_str(), "build", "mine", "haul"}) learn(type);
    for (const std::string& type : world.job_types) learn(type);
    return workers;
}

}  // namespace

Result<std::vector<Command>> commands_for(const Stroke& stroke, const colony::Colony& colony) {
    const std::optional<Box> on_map = clip(stroke.tiles, colony.grid().size());
    if (!on_map) return Error{ErrorCode::invalid_argument, "the drag is off the map"};
    const auto& [min, max] = *on_map;
    const colony::Rectangle area{min.x, min.y, max.x - min.x + 1, max.y - min.y + 1};
    const std::int64_t tiles = std::int64_t{area.width} * area.height;
    const colony::Placement where{.area = area, .level = min.z};
    if (stroke.tool == Tool::cancel) {
        return std::vector<Command>{colony::Cancel{.where = where},
                                    colony::RemoveStockpiles{where}};
    }
    if (tiles > most_tiles) {
        return Error{ErrorCode::limit, "one drag may cover " + std::to_string(most_tiles) +
                                           " tiles, and this has " + std::to_string(tiles)};
    }
    if (stroke.tool == Tool::stockpile) return std::vector<Command>{colony::Stockpile{where}};
    if (stroke.tool != Tool::workers)
        return reshape(stroke, {min, area.width, area.height}, colony);
    colony::Workers workers = recruit(stroke, colony.snapshot());
    workers.where = where;
    workers.where.count = (tiles + 3) / 4;
    return std::vector<Command>{workers};
}

}  // namespace throng::view
