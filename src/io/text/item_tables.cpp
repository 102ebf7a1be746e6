#include "item_tables.hpp"

#include <fmt/format.h>

#include <set>

#include "command_tables.hpp"

namespace throng::io {
namespace {

colony::Kind read_kind(const Value& value, ScenarioData& scenario) {
    constexpr std::array<std::string_view, 10> keys{"tags",        "fixed", "weight",    "spoils",
                                                    "spoils_into", "batch", "equipment", "bonuses",
                                                    "installs",    "holds"};
    const Table table(value, fmt::format("[kinds.{}]", value.key()), keys);
    colony::Kind kind{value.key()};
    if (const std::optional<Value> tags = table.find("tags")) kind.tags = tags->texts();
    table.read("fixed", kind.fixed);
    table.read("weight", kind.weight);
    table.read("spoils", kind.spoils);
    table.read("spoils_into", kind.spoils_into);
    table.read("batch", kind.batch);
    table.read("equipment", kind.equipment);
    table.read("installs", kind.installs);
    table.read("holds", kind.holds);
    if (const std::optional<Value> bonuses = table.find("bonuses")) {
        for (const Value& bonus : bonuses->members("a table of percents, like { chop = 50 }"))
            kind.bonuses.push_back(
                {bonus.key(), static_cast<std::int32_t>(bonus.integer(1, colony::max_rate))});
    }
    scenario.origin.add(fmt::format("kinds.{}.", scenario.declared_kinds++), origin_of(table));
    return kind;
}

/// Adds the kinds that need no declaring, so that any command can name any.
void add_plain_kinds(const ScenarioData& scenario, std::vector<colony::Kind>& kinds) {
    std::set<std::string> taken;
    for (const colony::Kind& kind : kinds) {
        taken.insert(kind.name);
        taken.insert(kind.tags.begin(), kind.tags.end());
    }
    for (const colony::ItemFilter& filter : scenario.options.filters) taken.insert(filter.name);
    const auto mention = [&](const std::string& name) {
        if (!name.empty() && taken.insert(name).second) kinds.push_back({name});
    };
    const auto mention_all = [&](std::span<const colony::Amount> amounts) {
        for (const colony::Amount& amount : amounts) mention(amount.kind);
    };
    const auto mention_products = [&](const auto& command, const Entry&) {
        if (command.makes) mention_all(*command.makes);
    };
    for_each_command<colony::Items>(
        scenario, [&](const colony::Items& items, const Entry&) { mention(items.kind); });
    for_each_command<colony::Jobs>(
        scenario, [&](const colony::Jobs& jobs, const Entry&) { mention_all(jobs.makes); });
    for_each_command<colony::Workers>(
        scenario, [&](const colony::Workers& workers, const Entry&) { mention_all(workers.kit); });
    for_each_command<colony::UpdateJob>(scenario, mention_products);
    for_each_command<colony::Decide>(scenario, mention_products);
    for (std::size_t i = 0; i < scenario.declared_kinds; ++i)
        mention(std::string(kinds[i].spoils_into));
}

/// Needs and trees may name a filter, so all are there from the start.
void take_filters(ScenarioData& scenario) {
    std::vector<colony::ItemFilter>& filters = scenario.options.filters;
    std::erase_if(scenario.entries, [&](const Entry& entry) {
        const auto* filter = std::get_if<colony::ItemFilter>(&entry.command);
        if (filter == nullptr) return false;
        if (entry.schedule.tick != 0 || entry.schedule.every != 0)
            scenario.at(entry.origin)
                .fail("a filter is there from the start, so it has no 'tick' or 'every'");
        scenario.origin.add(fmt::format("filters.{}.", filters.size()), entry.origin);
        filters.push_back(*filter);
        return true;
    });
}

}  // namespace

void read_item_options(const Table& table, ScenarioData& scenario) {
    std::vector<colony::Kind>& kinds = scenario.options.kinds;
    if (const std::optional<Value> declared = table.find("kinds")) {
        for (const Value& value : declared->members("written [kinds.NAME]"))
            kinds.push_back(read_kind(value, scenario));
    }
    take_filters(scenario);
    add_plain_kinds(scenario, kinds);
}

}  // namespace throng::io
