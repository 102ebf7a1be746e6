// A colony's options from a record.
#include "commands.hpp"
#include "host_actions.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::bindings {
namespace {

/// Collects kinds of item from keys that each give one member for several kinds. A kind is declared
/// by the first key that names it.
class KindReader {
public:
    KindReader(Record& settings, std::vector<colony::Kind>& kinds)
        : settings_(settings), kinds_(kinds) {}

    void read() {
        for (const std::string& name : list<std::string>("kinds")) kind(name);
        for (const std::string& name : list<std::string>("fixed")) kind(name).fixed = true;
        for (const auto& [name, tag] : list<std::pair<std::string, std::string>>("tags"))
            kind(name).tags.push_back(tag);
        read_pairs("weight", &colony::Kind::weight);
        read_pairs("spoils", &colony::Kind::spoils);
        read_pairs("spoils_into", &colony::Kind::spoils_into);
        read_pairs("batch", &colony::Kind::batch);
        for (const std::string& name : list<std::string>("equipment")) kind(name).equipment = true;
        for (const auto& [name, rates] : list<NamedRates>("bonuses")) {
            std::vector<colony::Rate>& bonuses = kind(name).bonuses;
            bonuses.insert(bonuses.end(), rates.begin(), rates.end());
        }
        read_pairs("installs", &colony::Kind::installs);
        read_pairs("holds", &colony::Kind::holds);
    }

private:
    template <class T>
    std::vector<T> list(const char* key) {
        std::vector<T> values;
        settings_(key, values);
        return values;
    }
    template <class T>
    void read_pairs(const char* key, T colony::Kind::* member) {
        for (const auto& [name, value] : list<std::pair<std::string, T>>(key))
            kind(name).*member = value;
    }
    colony::Kind& kind(const std::string& name) {
        const auto [place, is_new] = places_.try_emplace(name, kinds_.size());
        if (is_new) kinds_.push_back({name});
        return kinds_[place->second];
    }

    Record& settings_;
    std::vector<colony::Kind>& kinds_;
    std::map<std::string, std::size_t> places_;
};

void read_settings(Record& in, colony::ColonyOptions& options) {
    in.check_brackets();
    std::vector<std::string> rules_off;
    std::vector<std::string> functions;
    std::vector<std::pair<std::string, std::uint8_t>> doors;
    in("seed", options.seed)("ageing", options.ageing)("matching", options.matching);
    in("takeover", options.takeover)("gather", options.gather)("back_off", options.back_off);
    in("spread", options.spread)("detour", options.detour);
    in("keep_for", options.keep_for)("rules_off", rules_off);
    in("support", options.support)("scaffolds", options.scaffolds);
    in("scaffold_work", options.scaffold_work)("skill_bonus", options.skill_bonus)("doors", doors);
    in("collisions", options.collisions)("squeeze", options.squeeze);
    in("functions", functions)("thoughts", options.behaviour.thoughts);
    minds::ScriptLimits& scripts = options.behaviour.scripts;
    in("budget", scripts.budget.work)("slice", scripts.slice)("overrun", scripts.overrun.work);
    in("patience", scripts.patience)("journal", scripts.journal);
    KindReader(in, options.kinds).read();
    in.finish("a colony");

    for (const std::string& name : functions) options.behaviour.functions.push_back({name});
    for (const auto& [owner, surface] : doors) options.doors.push_back({surface, owner});
    for (const std::string& name : rules_off) {
        const auto rule = std::ranges::find(jobs::rule_names, name);
        if (rule == jobs::rule_names.end())
            refuse("there is no rule '" + name + "'" + suggestion(name, jobs::rule_names));
        options.rules_off.add(static_cast<jobs::Rule>(rule - jobs::rule_names.begin()));
    }
}

}  // namespace

nav::GridOptions options_of(const nav::Grid& grid, std::vector<nav::Tile>& tiles) {
    tiles.resize(static_cast<std::size_t>(grid.size().tiles()));
    for (std::uint32_t i = 0; i < tiles.size(); ++i)
        tiles[i] = grid.tile(grid.size().position_of(i));
    return {grid.size(), tiles, grid.neighbours(), grid.is_voxel(), grid.movers(), grid.links()};
}

colony::Colony found_colony(const nav::Grid& grid, Record& settings,
                            colony::ColonyOptions options) {
    read_settings(settings, options);
    allow_host_actions(options);
    std::vector<nav::Tile> tiles;
    options.map = options_of(grid, tiles);
    return check(colony::Colony::create(options));
}

}  // namespace throng::bindings
