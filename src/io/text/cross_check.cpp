#include "cross_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "throng/core/suggestion.hpp"

namespace throng::io {
namespace {

using namespace colony;

void check_names(const ScenarioData& scenario) {
    const NameSet jobs = names_in<Jobs>(scenario);
    const NameSet workers = names_in<Workers>(scenario);
    const auto at = [&](const Entry& entry, const char* key) {
        return scenario.at(entry.origin, key);
    };
    for_each_command<Jobs>(scenario, [&](const Jobs& job, const Entry& entry) {
        for (const std::string& leader : job.after) {
            require_known(jobs, leader, "job", at(entry, "after"));
        }
    });
    const auto check_job = [&](const auto& command, const Entry& entry) {
        if (!command.job.name().empty()) require_known(jobs, command.job, "job", at(entry, "job"));
    };
    const auto check_each = [&](std::span<const WorkerRef> all, const Entry& entry,
                                const char* key) {
        for (const WorkerRef& worker : all) {
            if (!worker.name().empty()) require_known(workers, worker, "worker", at(entry, key));
        }
    };
    for (const Entry& entry : scenario.entries) {
        std::visit(
            [&](const auto& command) {
                if constexpr (requires { command.job; }) check_job(command, entry);
                if constexpr (requires { command.worker; })
                    check_each({&command.worker, 1}, entry, "worker");
                if constexpr (requires { command.target; })
                    check_each({&command.target, 1}, entry, "target");
                if constexpr (requires { command.holder; })
                    check_each({&command.holder, 1}, entry, "holder");
                if constexpr (requires { command.workers; })
                    check_each(command.workers, entry, "workers");
            },
            entry.command);
    }
}

/// A worker's name is free again only after a removal. A job's may be by its finishing.
void check_reused_names(const ScenarioData& scenario) {
    std::map<std::string_view, std::vector<Schedule>> removals;  // By id, under "".
    for_each_command<RemoveWorker>(scenario, [&](const RemoveWorker& removal, const Entry& entry) {
        removals[removal.worker].push_back(entry.schedule);
    });
    std::multimap<std::pair<std::string_view, Tick>, const Entry*> joins;
    for_each_command<Workers>(scenario, [&](const Workers& workers, const Entry& entry) {
        if (!workers.name.empty()) joins.insert({{workers.name, entry.schedule.tick}, &entry});
    });
    std::pair<std::string_view, Tick> last;
    for (const auto& [join, entry] : joins) {
        const auto [name, earlier] = std::exchange(last, join);
        const auto is_between = [from = earlier, to = join.second](Schedule removal) {
            return removal.tick < to && (removal.tick >= from || removal.every != 0);
        };
        if (name != join.first || std::ranges::any_of(removals[name], is_between) ||
            std::ranges::any_of(removals[""], is_between))
            continue;
        scenario.at(entry->origin, "name")
            .fail(fmt::format("the name '{}' is already taken", name));
    }
}

/// A preference or a bias for what is not there would pass unnoticed.
void check_choices(const ScenarioData& scenario) {
    NameSet types{"haul"};
    for_each_command<Jobs>(scenario,
                           [&](const Jobs& job, const Entry&) { types.insert(job.type); });
    const auto add_types = [&](const auto& training, const Entry&) {
        types.insert(training.does.begin(), training.does.end());
    };
    for_each_command<Workers>(scenario, add_types);
    for_each_command<Retrain>(scenario, add_types);
    for_each_command<Update>(scenario, [&](const Update& update, const Entry&) {
        if (update.does) types.insert(update.does->begin(), update.does->end());
    });
    for_each_command<Preference>(scenario, [&](const Preference& preference, const Entry& entry) {
        require_known(types, preference.type, "job type", scenario.at(entry.origin, "type"));
    });
    const NameSet workers = names_in<Workers>(scenario);
    for (std::size_t i = 0; i < scenario.options.biases.size(); ++i) {
        const Bias& bias = scenario.options.biases[i];
        const auto at = [&](const char* key) {
            return scenario.at(scenario.origin.line_of(fmt::format("biases.{}.{}", i, key)));
        };
        if (!bias.worker.empty()) require_known(workers, bias.worker, "worker", at("worker"));
        if (!bias.type.empty()) require_known(types, bias.type, "job type", at("type"));
    }
}

/// A depth-first search with its own stack, since a chain may be very long.
void check_for_cycles(const ScenarioData& scenario) {
    struct Node {
        const Jobs* job;
        Location here;
        std::size_t next_leader = 0;
        bool on_path = false;
    };
    std::map<std::string_view, Node> nodes;
    for_each_command<Jobs>(scenario, [&](const Jobs& job, const Entry& entry) {
        if (job.name.empty()) return;
        const auto [node, is_new] =
            nodes.emplace(job.name, Node{&job, scenario.at(entry.origin, "after")});
        // Which job a name that is used again stands for depends on the run.
        if (!is_new) node->second.next_leader = node->second.job->after.size();
    });
    for (auto& [name, start] : nodes) {
        for (std::vector<Node*> path{&start}; !path.empty();) {
            Node& node = *path.back();
            node.on_path = node.next_leader < node.job->after.size();
            if (!node.on_path) {
                path.pop_back();
                continue;
            }
            Node& leader = nodes.at(node.job->after[node.next_leader++]);
            if (leader.on_path) {
                std::string cycle;
                for (auto step = std::ranges::find(path, &leader); step != path.end(); ++step) {
                    cycle += fmt::format("'{}' after ", (*step)->job->name);
                }
                node.here.fail(
                    fmt::format("'after' goes in a cycle: {}'{}'", cycle, leader.job->name));
            }
            path.push_back(&leader);
        }
    }
}

/// Nothing may be put in a wall that no command could have opened.
void check_walls(const ScenarioData& scenario) {
    std::set<Position> opened;
    bool anywhere = false;
    const auto note = [&](const Placement& where, std::optional<nav::Tile> tile) {
        if (!tile || !tile->is_open()) return;
        if (where.at) opened.insert(*where.at);
        anywhere = anywhere || !where.at;
    };
    for_each_command<Edit>(scenario,
                           [&](const Edit& edit, const Entry&) { note(edit.where, edit.tile); });
    for_each_command<Jobs>(scenario,
                           [&](const Jobs& job, const Entry&) { note(job.where, job.becomes); });
    const auto check = [&](const auto& command, const Entry& entry) {
        const std::optional<Position> at = command.where.at;
        const auto& [size, tiles, warnings, layout] = scenario.map;
        if (anywhere || !at || !size.contains(*at) || tiles[size.index_of(*at)].is_open() ||
            opened.contains(*at)) {
            return;
        }
        scenario.at(entry.origin, "at").fail(to_string(*at) + " is a wall, and nothing opens it");
    };
    for_each_command<Stockpile>(scenario, check);
    for_each_command<Items>(scenario, check);
    for_each_command<Workers>(scenario, check);
}

/// Counts that are each allowed may still be too many together.
template <class Command>
void check_total(const ScenarioData& scenario, std::int64_t limit, std::string_view name) {
    std::map<Tick, std::int64_t> totals;
    for_each_command<Command>(scenario, [&](const Command& command, const Entry& entry) {
        const std::int64_t count = command.where.count.value_or(1);
        if (count < 0 || count > limit) return;  // The colony will refuse it.
        if (const std::int64_t total = totals[entry.schedule.tick] += count; total > limit) {
            scenario.at(entry.origin, "count")
                .fail(fmt::format("this makes {} {} in one tick, but the limit is {}; raise "
                                  "limits.{} for more",
                                  total, name, limit, name),
                      ErrorCode::limit);
        }
    });
}

/// The grid would refuse these too, but knows no names and no lines.
void check_costs(const ScenarioData& scenario) {
    const Movement& movement = scenario.movement;
    const auto check = [&](nav::Tile tile, const Entry* entry, auto describe_place) {
        for (std::size_t i = 0; i < movement.classes.size(); ++i) {
            if (nav::check_tile(tile, std::span(movement.classes).subspan(i, 1))) continue;
            const int factor = movement.classes[i].costs.at(tile.surface);
            (entry != nullptr ? scenario.at(entry->origin) : scenario.at(movement.mover_lines[i]))
                .fail(
                    fmt::format("'{}' enters '{}' at {} times its cost, which {} is {}; that makes "
                                "{}, and the limit is {}",
                                movement.movers[i], movement.surfaces[tile.surface].name, factor,
                                describe_place(), nav::cost_text(tile.percent()),
                                nav::cost_text(factor * tile.percent()), nav::max_cost),
                    ErrorCode::limit);
        }
    };
    const Map& map = scenario.map;
    for (std::uint32_t i = 0; i < map.tiles.size(); ++i) {
        if (i != 0 && map.tiles[i] == map.tiles[i - 1]) continue;
        check(map.tiles[i], nullptr, [&] { return "at " + to_string(map.size.position_of(i)); });
    }
    const auto here = [] { return "here"; };
    for_each_command<Edit>(
        scenario, [&](const Edit& edit, const Entry& entry) { check(edit.tile, &entry, here); });
    for_each_command<Jobs>(scenario, [&](const Jobs& jobs, const Entry& entry) {
        if (jobs.becomes) check(*jobs.becomes, &entry, here);
    });
}

}  // namespace

void require_known(const NameSet& known, std::string_view name, std::string_view what,
                   Location where) {
    if (known.contains(name)) return;
    const std::vector<std::string_view> names(known.begin(), known.end());
    where.fail(fmt::format("there is no {} named '{}'{}", what, name, suggestion(name, names)),
               ErrorCode::not_found);
}

void cross_check(const ScenarioData& scenario) {
    check_names(scenario);
    check_reused_names(scenario);
    check_choices(scenario);
    check_for_cycles(scenario);
    check_walls(scenario);
    const Limits& limits = scenario.options.limits;
    check_total<Workers>(scenario, limits.workers, "workers");
    check_total<Jobs>(scenario, limits.jobs, "jobs");
    check_costs(scenario);
}

}  // namespace throng::io
