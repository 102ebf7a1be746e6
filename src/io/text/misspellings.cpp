#include "misspellings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <map>

#include "cross_check.hpp"
#include "spelling.hpp"
#include "throng/core/suggestion.hpp"
#include "unused_input.hpp"

namespace throng::io {
namespace {

using namespace colony;

/// Compares names in pairs, up to `most_comparisons`.
class NearNames {
public:
    explicit NearNames(const ScenarioHost& host) : host_(host) {}

    /// Empty if there is none.
    template <class Accept>
    std::string_view find(std::string_view name, const NameSet& known, Accept accept) {
        const auto usual = known.find(host_.fold_name(name));
        if (usual != known.end() && *usual != name && accept(*usual)) return *usual;
        for (const std::string_view other : known) {
            if (--comparisons_left_ < 0) break;
            if (is_one_letter_off(name, other) && accept(other)) return other;
        }
        return {};
    }
    std::string_view find(std::string_view name, const NameSet& known) {
        return find(name, known, [](std::string_view /*other*/) { return true; });
    }

private:
    const ScenarioHost& host_;
    std::int64_t comparisons_left_ = most_comparisons;
};

void warn_of_near_types(ScenarioData& scenario, const ScenarioHost& host) {
    NameSet posted{"haul"};
    NameSet done;
    for_each_command<Jobs>(scenario,
                           [&](const Jobs& job, const Entry&) { posted.insert(job.type); });
    const auto for_each_training = [&](auto visit) {
        for_each_command<Workers>(scenario, visit);
        for_each_command<Retrain>(scenario, visit);
    };
    for_each_training([&](const auto& training, const Entry&) {
        done.insert(training.does.begin(), training.does.end());
    });
    std::vector<std::string_view> undone;
    std::ranges::set_difference(posted, done, std::back_inserter(undone));
    constexpr std::size_t most_compared = 1000;
    if (undone.size() > most_compared || done.size() > most_compared) undone.clear();

    NearNames near_names(host);
    NameSet seen;
    for_each_training([&](const auto& training, const Entry& entry) {
        for (const std::string& type : training.does) {
            if (posted.contains(type) || !seen.insert(type).second) continue;
            const std::string_view other = near_names.find(type, posted);
            const std::string hint = other.empty() ? suggestion(type, undone)
                                                   : fmt::format("; did you mean '{}'?", other);
            if (hint.empty()) continue;
            scenario.warnings.push_back(
                scenario.at(entry.origin, "does")
                    .say(fmt::format(
                        "no job has the type '{}', so it or a job's type may be misspelt{}", type,
                        hint)));
        }
    });
    for_each_command<Jobs>(scenario, [&](const Jobs& job, const Entry& entry) {
        if (done.contains(job.type) || !seen.insert(job.type).second) return;
        // If no job has that type either, the worker has been warned of.
        const std::string_view other = near_names.find(
            job.type, done, [&](std::string_view type) { return posted.contains(type); });
        if (other.empty()) return;
        scenario.warnings.push_back(
            scenario.at(entry.origin, "type")
                .say(fmt::format("no worker does '{}'; did you mean '{}'?", job.type, other)));
    });
}

/// The kinds and tags that anything asks for.
NameSet wanted_kinds(const ScenarioData& scenario) {
    NameSet wanted;
    const auto add = [&](const std::vector<Amount>& amounts) {
        for (const Amount& amount : amounts) wanted.insert(amount.kind);
    };
    for_each_command<Jobs>(scenario, [&](const Jobs& job, const Entry&) {
        add(job.needs);
        add(job.tools);
        wanted.insert(job.station);
        wanted.insert({job.on, job.carry_to, job.install});
    });
    for_each_command<Use>(scenario, [&](const Use& use, const Entry&) { add(use.needs); });
    for_each_command<Stockpile>(scenario, [&](const Stockpile& stockpile, const Entry&) {
        wanted.insert(stockpile.accepts.begin(), stockpile.accepts.end());
    });
    const auto add_kind = [&](const auto& command, const Entry&) { wanted.insert(command.kind); };
    for_each_command<RemoveItems>(scenario, add_kind);
    for_each_command<MoveItems>(scenario, add_kind);
    for_each_command<Forbid>(scenario, add_kind);
    for_each_command<Equip>(scenario, add_kind);
    for_each_command<Haul>(scenario, add_kind);
    for (const ItemFilter& filter : scenario.options.filters)
        wanted.insert(filter.kinds.begin(), filter.kinds.end());
    for (const Need& need : scenario.options.behaviour.needs) add(need.use);
    for (const Node& tree : scenario.options.behaviour.trees) {
        for_each_node(tree, [&](const Node& node) {
            for (const colony::Step& step : node.steps) {
                add(step.only_if);
                if (const auto* use = std::get_if<steps::Use>(&step.what)) add(use->needs);
            }
        });
    }
    return wanted;
}

class KindChecker {
public:
    KindChecker(ScenarioData& scenario, const ScenarioHost& host)
        : scenario_(scenario), host_(host) {
        for (const Kind& kind : scenario.options.kinds) {
            known_.insert(kind.name);
            known_.insert(kind.tags.begin(), kind.tags.end());
        }
        if (!scenario.expectations) return;
        for (const Expectation& expectation : *scenario.expectations)
            expected_.insert(expectation.member);
    }

    void run() {
        const auto declared = std::span(scenario_.options.kinds).first(scenario_.declared_kinds);
        for (const Kind& kind : declared) seen_.insert(kind.name);
        for (std::size_t i = 0; i < declared.size(); ++i) {
            for (const std::string& tag : declared[i].tags) {
                check(tag, "tag", {}, [&] {
                    return scenario_.at(scenario_.origin, fmt::format("kinds.{}.tags", i));
                });
            }
        }
        for_each_command<Items>(scenario_, [&](const Items& items, const Entry& entry) {
            check(items.kind, "kind", {}, [&] { return scenario_.at(entry.origin, "kind"); });
        });
        for_each_command<Jobs>(scenario_, [&](const Jobs& job, const Entry& entry) {
            for (const Amount& product : job.makes)
                check(product.kind, "kind", job.needs,
                      [&] { return scenario_.at(entry.origin, "makes"); });
        });
    }

private:
    /// Two names that are both asked for are both meant, unless only their case differs. So are a
    /// job's input and its product, such as meat and a meal.
    template <class Where>
    void check(std::string_view name, std::string_view what, std::span<const Amount> inputs,
               Where where) {
        if (!seen_.insert(name).second) return;
        const bool is_used = wanted_.contains(name) || expected_.contains(name);
        const std::string_view other =
            near_names_.find(name, known_, [&](std::string_view near_name) {
                const bool is_other_used =
                    wanted_.contains(near_name) || expected_.contains(near_name);
                // Of two that are alike in use, the later is the suspect.
                if (is_used == is_other_used && !seen_.contains(near_name)) return false;
                if (doubted_.contains(near_name)) return false;
                if (host_.fold_name(name) == host_.fold_name(near_name))
                    return !is_used || seen_.contains(near_name);
                return !is_used && std::ranges::count(inputs, near_name, &Amount::kind) == 0;
            });
        if (other.empty()) return;
        doubted_.insert(name);
        scenario_.warnings.push_back(
            where().say(fmt::format("'{}' is a new {}{}; did you mean '{}'?", name, what,
                                    what == "kind" ? ", which is not under [kinds]" : "", other)));
    }

    ScenarioData& scenario_;
    const ScenarioHost& host_;
    NameSet wanted_ = wanted_kinds(scenario_);
    NameSet expected_;
    NameSet known_;
    NameSet seen_;
    NameSet doubted_;
    NearNames near_names_{host_};
};

/// Owners and materials need no declaring. What has one is its source, and what asks for one should
/// name a source.
class MarkChecker {
public:
    MarkChecker(ScenarioData& scenario, const ScenarioHost& host)
        : scenario_(scenario), host_(host) {}

    void check_owners() {
        add_sources(&Workers::owner, "owner");
        add_sources(&Update::owner, "owner");
        check_users(&Jobs::owner, "owner");
        check_users(&Items::owner, "owner");
        check_users(&Stockpile::owner, "owner");
        check_users(&UpdateJob::owner, "owner");
        check_users(&UpdateItems::owner, "owner");
        for (const Door& door : scenario_.options.doors)
            check_user(door.owner, "owner", scenario_.at(scenario_.origin, "surfaces"));
    }

    void check_materials() {
        add_sources(&Items::material, "material");
        add_sources(&Jobs::material, "material");
        add_sources(&Decide::material, "material");
        add_sources(&UpdateItems::material, "material");
        const std::vector<ItemFilter>& filters = scenario_.options.filters;
        for (std::size_t i = 0; i < filters.size(); ++i) {
            for (const std::string& material : filters[i].materials) {
                check_user(material, "material",
                           scenario_.at(scenario_.origin, fmt::format("filters.{}.materials", i)));
            }
        }
    }

private:
    static std::string_view text_of(const std::string& name) { return name; }
    static std::string_view text_of(const std::optional<std::string>& name) {
        return name ? std::string_view(*name) : std::string_view{};
    }

    /// Two sources are both meant, unless only their case differs.
    template <class Type, class Name>
    void add_sources(Name Type::* member, const char* key) {
        for_each_command<Type>(scenario_, [&](const Type& command, const Entry& entry) {
            const std::string_view name = text_of(command.*member);
            if (name.empty() || !sources_.insert(name).second) return;
            const auto [first, is_new] = folded_.emplace(host_.fold_name(name), name);
            if (!is_new) warn(name, key, first->second, scenario_.at(entry.origin, key));
        });
    }

    template <class Type, class Name>
    void check_users(Name Type::* member, const char* key) {
        for_each_command<Type>(scenario_, [&](const Type& command, const Entry& entry) {
            const std::string_view name = text_of(command.*member);
            if (!name.empty()) check_user(name, key, scenario_.at(entry.origin, key));
        });
    }

    void check_user(std::string_view name, const char* what, const Location& where) {
        if (sources_.contains(name) || !seen_.insert(name).second) return;
        const auto alike = folded_.find(host_.fold_name(name));
        const std::string_view other =
            alike != folded_.end() ? alike->second : near_names_.find(name, sources_);
        if (!other.empty()) warn(name, what, other, where);
    }

    void warn(std::string_view name, const char* what, std::string_view other,
              const Location& where) {
        scenario_.warnings.push_back(
            where.say(fmt::format("'{}' is a new {}; did you mean '{}'?", name, what, other)));
    }

    ScenarioData& scenario_;
    const ScenarioHost& host_;
    NameSet sources_;
    NameSet seen_;
    std::map<std::string, std::string_view> folded_;
    NearNames near_names_{host_};
};

}  // namespace

void warn_of_misspellings(ScenarioData& scenario, const ScenarioHost& host) {
    warn_of_near_types(scenario, host);
    KindChecker(scenario, host).run();
    MarkChecker(scenario, host).check_owners();
    MarkChecker(scenario, host).check_materials();
}

}  // namespace throng::io
