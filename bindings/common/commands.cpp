// A colony's commands and options from records.
#include "commands.hpp"

#include <array>

#include "throng/core/suggestion.hpp"

namespace throng::bindings {
namespace {

using namespace colony;

Record& place(Record& in, Placement& x) {
    return in("at", x.at)("area", x.area)("level", x.level)("count", x.count);
}

Record& train(Record& in, auto& x) {
    return in("does", x.does)("ranks", x.ranks)("skills", x.skills)("zone", x.zone)("range",
                                                                                    x.range);
}

void require(const Record& in, std::initializer_list<std::string> keys) {
    for (const std::string& key : keys) {
        if (!in.has(key)) refuse("'" + key + "' is missing");
    }
}

void read(Record& in, Edit& x) {
    place(in, x.where)("tile", x.tile);
    require(in, {"tile"});
}
void read(Record& in, RemoveLink& x) {
    require(in("from", x.from)("to", x.to), {"from", "to"});
}
void read(Record& in, AddLink& x) {
    std::vector<Mover> movers;
    in("from", x.link.from)("to", x.link.to)("cost", x.link.cost)("one_way", x.link.one_way);
    require(in("movers", movers), {"from", "to"});
    if (!movers.empty()) x.link.movers = 0;
    for (const Mover mover : movers) x.link.movers |= 1U << static_cast<unsigned>(mover);
}
void read(Record& in, Zone& x) {
    in("name", x.name)("areas", x.areas)("level", x.level);
}
void read(Record& in, Preference& x) {
    in("type", x.type)("prefer", x.prefer)("centre", x.centre);
}
void read(Record& in, Stockpile& x) {
    place(in, x.where)("accepts", x.accepts)("capacity", x.capacity)("priority", x.priority);
}
void read(Record& in, Items& x) {
    place(in, x.where)("kind", x.kind)("quantity", x.quantity)("forbidden", x.forbidden);
}
void read(Record& in, Workers& x) {
    place(in, x.where)("name", x.name)("ticks_per_tile", x.ticks_per_tile)("carry", x.carry);
    require(train(in, x)("mover", x.mover), {"does"});
}
void read(Record& in, Jobs& x) {
    place(in, x.where)("name", x.name)("type", x.type)("work", x.work)("priority", x.priority);
    in("needs", x.needs)("makes", x.makes)("becomes", x.becomes)("after", x.after)("keep", x.keep);
    in("tools", x.tools)("mix", x.mix)("skill", x.skill)("station", x.station);
    in("min_workers", x.min_workers)("max_workers", x.max_workers);
}
void read(Record& in, Cancel& x) {
    place(in, x.where)("job", x.job);
}
void read(Record& in, Interrupt& x) {
    require(in("worker", x.worker)("ticks", x.ticks), {"ticks"});
}
void read(Record& in, RemoveWorker& x) {
    in("worker", x.worker);
}
void read(Record& in, RemoveItems& x) {
    place(in, x.where)("kind", x.kind)("quantity", x.quantity);
}
void read(Record& in, MoveItems& x) {
    require(in("from", x.from)("to", x.to)("kind", x.kind)("quantity", x.quantity), {"from", "to"});
}
void read(Record& in, Forbid& x) {
    place(in, x.where)("kind", x.kind)("forbidden", x.forbidden);
}
void read(Record& in, Retrain& x) {
    require(train(in, x)("worker", x.worker), {"does"});
}
void read(Record& in, SetPriority& x) {
    require(in("job", x.job)("priority", x.priority), {"priority"});
}
void read(Record& in, Force& x) {
    in("job", x.job)("worker", x.worker);
}
void read(Record& in, Use& x) {
    in("worker", x.worker)("needs", x.needs)("ticks", x.ticks);
}
void read(Record& in, RemoveStockpiles& x) {
    place(in, x.where);
}

template <class T>
Command read_as(Record& in) {
    T command;
    read(in, command);
    return command;
}

Command read_removal(Record& in) {
    return in.has("worker") ? read_as<RemoveWorker>(in) : read_as<RemoveItems>(in);
}

constexpr std::array<std::pair<std::string_view, Command (*)(Record&)>, 19> tables{{
    {"edits", read_as<Edit>},
    {"unlinks", read_as<RemoveLink>},
    {"links", read_as<AddLink>},
    {"zones", read_as<Zone>},
    {"preferences", read_as<Preference>},
    {"stockpiles", read_as<Stockpile>},
    {"items", read_as<Items>},
    {"workers", read_as<Workers>},
    {"jobs", read_as<Jobs>},
    {"cancels", read_as<Cancel>},
    {"interrupts", read_as<Interrupt>},
    {"removals", read_removal},
    {"moves", read_as<MoveItems>},
    {"forbids", read_as<Forbid>},
    {"retrains", read_as<Retrain>},
    {"priorities", read_as<SetPriority>},
    {"orders", read_as<Force>},
    {"uses", read_as<Use>},
    {"clearings", read_as<RemoveStockpiles>},
}};

}  // namespace

std::uint64_t submit(Colony& colony, std::string_view table, Record& record) {
    std::vector<std::string_view> names;
    for (const auto& [name, reader] : tables) {
        names.push_back(name);
        if (name != table) continue;
        Schedule schedule;
        const Command command = reader(record("tick", schedule.tick)("every", schedule.every));
        record.finish("'" + std::string(table) + "'");
        return check(colony.submit(command, schedule));
    }
    refuse("there is no command '" + std::string(table) + "'" + suggestion(table, names));
}

Colony found_colony(const nav::Grid& grid, Record& settings, ColonyOptions options) {
    Record& in = settings;
    std::vector<std::string> kinds;
    std::vector<std::string> fixed;
    std::vector<std::string> tags;
    in("seed", options.seed)("ageing", options.ageing)("matching", options.matching);
    in("takeover", options.takeover)("gather", options.gather)("back_off", options.back_off);
    in("spread", options.spread)("detour", options.detour);
    in("kinds", kinds)("fixed", fixed)("tags", tags).finish("a colony");
    const auto kind = [&](const std::string& name) -> Kind& {
        const auto known = std::ranges::find(options.kinds, name, &Kind::name);
        return known != options.kinds.end() ? *known : options.kinds.emplace_back(Kind{name});
    };
    if (tags.size() % 2 != 0) refuse("'tags' must be pairs of a kind and a tag");
    for (const std::string& name : kinds) kind(name);
    for (const std::string& name : fixed) kind(name).fixed = true;
    for (std::size_t i = 0; i < tags.size(); i += 2) kind(tags[i]).tags.push_back(tags[i + 1]);

    std::vector<nav::Tile> tiles(static_cast<std::size_t>(grid.size().tiles()));
    for (std::uint32_t i = 0; i < tiles.size(); ++i)
        tiles[i] = grid.tile(grid.size().position_of(i));
    options.map = {grid.size(),     tiles,         grid.neighbours(),
                   grid.is_voxel(), grid.movers(), grid.links()};
    return check(Colony::create(options));
}

std::string to_text(std::span<const Explanation> explanations) {
    std::string text;
    for (const Explanation& said : explanations)
        text.append(text.empty() ? "" : "\n")
            .append(said.subject)
            .append(": ")
            .append(said.sentence);
    return text;
}

}  // namespace throng::bindings
