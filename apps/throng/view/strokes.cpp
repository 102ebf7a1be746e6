#include "strokes.hpp"

#include <algorithm>

namespace throng::view {
namespace {

using colony::Command;

constexpr std::int64_t most_tiles = 65'536;

std::vector<Command> reshape(const Stroke& stroke, const colony::Snapshot& world,
                             std::set<Position>& marked) {
    const bool mines = stroke.tool == Tool::mine;
    colony::Jobs job{.type = mines ? "mine" : "build", .becomes = mines ? nav::ground : nav::wall};
    if (!stroke.material.empty()) (mines ? job.makes : job.needs).push_back({stroke.material});
    for (const colony::Snapshot::Job& other : world.jobs) {
        if (other.reshapes && stroke.tiles.contains(other.at)) marked.insert(other.at);
    }
    std::vector<Command> commands;
    const auto& [min, max] = stroke.tiles;
    Lattice{min, max.x - min.x + 1, max.y - min.y + 1}.for_each([&](Position at) {
        if (world.tiles[world.size.index_of(at)].is_open() == mines || !marked.insert(at).second)
            return;
        job.where.at = at;
        commands.emplace_back(job);
    });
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

Result<std::vector<Command>> commands_for(const Stroke& stroke, const colony::Snapshot& world,
                                          std::set<Position>& marked) {
    const auto& [min, max] = stroke.tiles;
    // Another map may have been loaded since.
    if (const Result<> fits = nav::check_position(world.size, max); !fits) return fits.error();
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
    if (stroke.tool != Tool::workers) return reshape(stroke, world, marked);
    colony::Workers workers = recruit(stroke, world);
    workers.where = where;
    workers.where.count = (tiles + 3) / 4;
    return std::vector<Command>{workers};
}

}  // namespace throng::view
