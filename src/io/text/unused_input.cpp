#include "unused_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "cross_check.hpp"

namespace throng::io {
namespace {

using namespace colony;

/// What the scenario's workers have between them.
struct WorkerTraits {
    bool exist = false;
    NameSet needs;
    NameSet trees;
    NameSet zones;
    std::set<Mover> movers;
    bool heed_danger = false;
    bool run_scripts = false;
};

WorkerTraits traits_of(const ScenarioData& scenario) {
    WorkerTraits traits;
    for_each_command<Workers>(scenario, [&](const Workers& workers, const Entry&) {
        traits.exist = true;
        traits.needs.insert(workers.needs.begin(), workers.needs.end());
        traits.trees.insert(workers.tree);
        traits.zones.insert(workers.zone);
        traits.movers.insert(workers.mover);
    });
    for_each_command<Retrain>(
        scenario, [&](const Retrain& retrain, const Entry&) { traits.zones.insert(retrain.zone); });
    traits.heed_danger = !traits.needs.empty();  // Those come with an action to flee.
    const auto take_in = [&](const Node& node) {
        traits.needs.insert(node.need);
        traits.heed_danger |= node.when == When::in_danger;
        for (const colony::Step& step : node.steps) {
            traits.heed_danger |= std::holds_alternative<steps::Flee>(step.what);
            traits.run_scripts |= std::holds_alternative<steps::Run>(step.what);
        }
    };
    for (const Node& tree : scenario.options.behaviour.trees) {
        if (traits.trees.contains(tree.name)) for_each_node(tree, take_in);
    }
    return traits;
}

void warn(ScenarioData& scenario, Location where, std::string_view text) {
    scenario.warnings.push_back(where.say(text));
}

void warn_of_unused_minds(ScenarioData& scenario, const WorkerTraits& traits) {
    const Behaviour& behaviour = scenario.options.behaviour;
    for (std::size_t i = 0; i < behaviour.needs.size(); ++i) {
        if (traits.needs.contains(behaviour.needs[i].name)) continue;
        warn(scenario, scenario.at(scenario.origin, fmt::format("needs.{}.", i)),
             fmt::format("no worker has the need '{}'; add it to a worker's 'needs'",
                         behaviour.needs[i].name));
    }
    for (std::size_t i = 0; i < behaviour.trees.size(); ++i) {
        if (traits.trees.contains(behaviour.trees[i].name)) continue;
        warn(scenario, scenario.at(scenario.origin, fmt::format("trees.{}.0", i)),
             fmt::format("no worker has the tree '{}'; name it as a worker's 'tree'",
                         behaviour.trees[i].name));
    }
    if (!scenario.modules.empty() && scenario.programs.empty()) {
        warn(scenario, scenario.at(scenario.modules.front().line),
             "'scripts' are only there to be required, and no step of a tree runs a script");
    }
    if (traits.heed_danger || traits.run_scripts) return;
    for_each_command<Danger>(
        scenario, [&, is_first = true](const Danger&, const Entry& entry) mutable {
            if (!std::exchange(is_first, false)) return;
            warn(scenario, scenario.at(entry.origin),
                 "this danger scares nobody: no worker has 'needs', or a 'tree' that flees");
        });
}

void warn_of_unused_terms(ScenarioData& scenario, const WorkerTraits& traits) {
    NameSet zones = traits.zones;
    for_each_command<Zone>(scenario, [&](const Zone& zone, const Entry& entry) {
        if (!zones.insert(zone.name).second) return;
        warn(scenario, scenario.at(entry.origin),
             fmt::format("no worker is kept to the zone '{}'; name it as a worker's 'zone'",
                         zone.name));
    });
    // Without workers it is a map, whose movers are for finding paths.
    const Movement& movement = scenario.movement;
    for (std::size_t i = 1; traits.exist && i < movement.movers.size(); ++i) {
        if (traits.movers.contains(static_cast<Mover>(i)) || movement.mover_lines[i] == 0) continue;
        warn(scenario, scenario.at(movement.mover_lines[i]),
             fmt::format("no worker has the mover '{}'; name it as a worker's 'mover'",
                         movement.movers[i]));
    }
}

/// The tiles that a command may act on.
Box reach_of(const Placement& where, nav::Size map) {
    if (where.at) return {*where.at, *where.at};
    const Rectangle area = where.area.value_or(Rectangle{0, 0, map.width, map.height});
    const auto last = [](std::int32_t first, std::int32_t size) {
        return static_cast<std::int32_t>(
            std::clamp<std::int64_t>(std::int64_t{first} + size - 1, -1, nav::max_side));
    };
    const std::optional<std::int32_t> level =
        where.level != all_levels ? where.level : std::nullopt;
    return {{area.x, area.y, level.value_or(0)},
            {last(area.x, area.width), last(area.y, area.height), level.value_or(map.levels - 1)}};
}

bool overlap(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

/// Of the commands of type Taker, those that act where no Maker has put anything by then.
template <class Taker, class Maker, class Filter>
void warn_of_misses(ScenarioData& scenario, std::string_view things, Filter is_checked) {
    constexpr nav::Size largest{nav::max_side, nav::max_side, nav::max_levels};
    const nav::Size map = scenario.movement.is_the_games ? largest : scenario.map.size;
    std::vector<std::pair<Box, Tick>> made;
    for_each_command<Maker>(scenario, [&](const Maker& maker, const Entry& entry) {
        made.emplace_back(reach_of(maker.where, map), entry.schedule.tick);
    });
    std::int64_t comparisons_left = most_comparisons;
    for_each_command<Taker>(scenario, [&](const Taker& taker, const Entry& entry) {
        if (!is_checked(taker, entry.schedule) || comparisons_left < 0) return;
        comparisons_left -= std::ssize(made);
        const Box reach = reach_of(taker.where, map);
        const Tick last = entry.schedule.every != 0 ? max_tick : entry.schedule.tick;
        const auto is_hit = [&](const auto& thing) {
            return thing.second <= last && overlap(thing.first, reach);
        };
        if (std::ranges::any_of(made, is_hit)) return;
        warn(scenario, scenario.at(entry.origin),
             fmt::format("no {} is there by then, so this does nothing", things));
    });
}

void warn_of_all_misses(ScenarioData& scenario, const WorkerTraits& traits) {
    const auto has_place = [](const auto& command, Schedule /*schedule*/) {
        return command.where.at || command.where.area;
    };
    warn_of_misses<RemoveStockpiles, Stockpile>(scenario, "stockpile", has_place);
    if (!traits.run_scripts)
        warn_of_misses<Cancel, Jobs>(scenario, "job", has_place);  // Scripts may post some.
    // After the first tick, items may be anywhere.
    bool are_moved = scenario.options.map.voxel || scenario.movement.is_the_games;
    for_each_command<MoveItems>(scenario,
                                [&](const MoveItems&, const Entry&) { are_moved = true; });
    warn_of_misses<Forbid, Items>(scenario, "item", [&](const Forbid&, Schedule schedule) {
        return !are_moved && schedule.tick == 0 && schedule.every == 0;
    });
}

void warn_of_fixed_stores(ScenarioData& scenario) {
    NameSet fixed;
    for (const Kind& kind : scenario.options.kinds) {
        if (kind.fixed) fixed.insert(kind.name);
    }
    for_each_command<Stockpile>(scenario, [&](const Stockpile& stockpile, const Entry& entry) {
        for (const std::string& kind : stockpile.accepts) {
            if (fixed.erase(kind) == 0) continue;
            warn(scenario, scenario.at(entry.origin, "accepts"),
                 fmt::format("'{}' is fixed, and so is never stored", kind));
        }
    });
}

/// The tiles of a stockpile that is not scattered. Empty for one that is, or is off the map.
std::optional<Box> tiles_of(const Stockpile& stockpile, const ScenarioData& scenario) {
    const Placement& where = stockpile.where;
    if (!where.at && (!where.area || where.count)) return std::nullopt;
    Box box = reach_of(where, scenario.map.size);
    if (!where.at && !scenario.options.map.voxel) box.max.z = box.min.z;
    const nav::Size map = scenario.map.size;
    return map.contains(box.min) && map.contains(box.max) && overlap(box, box) ? std::optional(box)
                                                                               : std::nullopt;
}

/// One that later ones cover in part is a common way to draw a shape, and one that is replaced in a
/// later tick has had its use.
void warn_of_replaced_stockpiles(ScenarioData& scenario) {
    std::map<Tick, std::vector<std::pair<Box, const Entry*>>> by_tick;
    for_each_command<Stockpile>(scenario, [&](const Stockpile& stockpile, const Entry& entry) {
        const std::optional<Box> tiles = tiles_of(stockpile, scenario);
        if (tiles && entry.schedule.every == 0)
            by_tick[entry.schedule.tick].emplace_back(*tiles, &entry);
    });
    const nav::Size map = scenario.map.size;
    std::vector<bool> covered;
    // Gives whether any tile has changed.
    const auto mark = [&](const Box& box, bool value) {
        bool has_changed = false;
        for (Position p = box.min; p.z <= box.max.z; ++p.z) {
            for (p.y = box.min.y; p.y <= box.max.y; ++p.y) {
                const auto first = covered.begin() + map.index_of(p);
                const auto last = first + (box.max.x - box.min.x + 1);
                has_changed = has_changed || std::find(first, last, !value) != last;
                std::fill(first, last, value);
            }
        }
        return has_changed;
    };
    for (const auto& [tick, stockpiles] : by_tick) {
        if (stockpiles.size() == 1) continue;
        covered.resize(static_cast<std::size_t>(map.tiles()));
        std::set<std::string> found;  // A drawn one may be many commands.
        for (const auto& [box, entry] : std::views::reverse(stockpiles)) {
            if (mark(box, true)) continue;
            found.insert(scenario.at(entry->origin)
                             .say("a later stockpile replaces this one in the same tick; to store "
                                  "both, give one stockpile both in 'accepts'"));
        }
        scenario.warnings.insert(scenario.warnings.end(), found.begin(), found.end());
        for (const auto& [box, entry] : stockpiles) mark(box, false);
    }
}

}  // namespace

void warn_of_unused(ScenarioData& scenario) {
    const WorkerTraits traits = traits_of(scenario);
    warn_of_unused_minds(scenario, traits);
    warn_of_unused_terms(scenario, traits);
    warn_of_replaced_stockpiles(scenario);
    warn_of_fixed_stores(scenario);
    warn_of_all_misses(scenario, traits);
}

void warn_of_dead_links(ScenarioData& scenario) {
    const Map& map = scenario.map;
    std::vector<Box> opened;
    for_each_command<Edit>(scenario, [&](const Edit& edit, const Entry&) {
        if (edit.tile.is_open()) opened.push_back(reach_of(edit.where, map.size));
    });
    for_each_command<Jobs>(scenario, [&](const Jobs& jobs, const Entry&) {
        if (jobs.becomes && jobs.becomes->is_open())
            opened.push_back(reach_of(jobs.where, map.size));
    });
    std::int64_t comparisons_left = most_comparisons;
    for_each_command<AddLink>(scenario, [&](const AddLink& added, const Entry& entry) {
        for (const Position end : {added.link.from, added.link.to}) {
            if (!map.size.contains(end) || map.tiles[map.size.index_of(end)].is_open()) continue;
            comparisons_left -= std::ssize(opened);
            const auto opens_it = [&](const Box& box) { return box.contains(end); };
            if (comparisons_left < 0 || std::ranges::any_of(opened, opens_it)) continue;
            return warn(scenario, scenario.at(entry.origin),
                        fmt::format("this link ends in the wall at {}, which no command opens",
                                    to_string(end)));
        }
    });
}

std::optional<std::string> find_late_commands(const ScenarioData& scenario, Tick end) {
    const auto is_late = [&](const Entry& entry) { return entry.schedule.tick >= end; };
    const auto first = std::ranges::find_if(scenario.entries, is_late);
    if (first == scenario.entries.end()) return std::nullopt;
    const auto others = std::ranges::count_if(scenario.entries, is_late) - 1;
    return scenario.at(first->origin, "tick")
        .say(fmt::format("this command never runs{}: its tick is {}, and a run of {} ticks ends "
                         "before that; raise 'ticks'",
                         others == 0 ? "" : fmt::format(", nor do {} more", others),
                         first->schedule.tick, end));
}

}  // namespace throng::io
