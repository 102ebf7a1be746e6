// The members that say what work a worker takes: their description, checks and meaning.
#pragma once

#include "commands/command_run.hpp"
#include "commands/command_type.hpp"
#include "throng/core/detail/messages.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::colony {

// `Workers` and `Retrain` have the members that the next five take.

void describe_does(FieldVisitor field, auto& training) {
    field(RankedMember{&training.does, &training.ranks},
          {.key = "does",
           .help = "Job types, best first, with equals in an inner array. `haul` is built in",
           .required = true});
}

void describe_limits(FieldVisitor field, auto& training) {
    field(&training.ranks, {.key = "ranks",
                            .help = "In place of inner arrays: a number for each of `does`, of "
                                    "which the lowest goes first"});
    field(&training.skills, {.key = "skills", .help = "Its level in each type; 0 for the rest"});
    field(&training.zone,
          {.key = "zone", .help = "The zone that it works in; everywhere if left out"});
    field(&training.range, {.key = "range",
                            .help = "How many tiles it goes for work; any if left out",
                            .min = 0,
                            .max = max_quantity});
}

Result<> check_training(const Catalog& catalog, const auto& training) {
    const std::vector<std::string>& does = training.does;
    std::size_t new_types = 0;
    for (const std::string& type : does) new_types += catalog.new_types(type);
    THRONG_TRY(catalog.check_room(0, new_types));
    for (auto type = does.begin(); type != does.end(); ++type) {
        if (std::find(does.begin(), type, *type) == type) continue;
        return detail::invalid("does", "'does' names " + detail::in_quotes(*type) + " twice");
    }
    if (!training.ranks.empty() && training.ranks.size() != does.size()) {
        return detail::invalid("ranks", "'ranks' must have one entry for each of 'does', or none");
    }
    for (const Skill& skill : training.skills) {
        if (std::ranges::count(does, skill.type) != 0) continue;
        const std::vector<std::string_view> types(does.begin(), does.end());
        return detail::invalid("skills", "'skills' names " + detail::in_quotes(skill.type) +
                                             ", which is not in 'does'" +
                                             suggestion(skill.type, types));
    }
    if (training.zone.empty() || catalog.zones().find(training.zone) != no_slot) return {};
    return catalog.zones().unknown("zone", "zone", training.zone);
}

void declare_training(Catalog& catalog, const auto& training) {
    for (const std::string& type : training.does) catalog.type(type);
}

/// Returns it as the board wants it, but for the worker's place, mover and `carry`.
jobs::Worker resolve_training(Catalog& catalog, const auto& training, CommandScratch& scratch) {
    scratch.types.clear();
    scratch.skills.clear();
    for (const std::string& type : training.does) {
        const auto skill = std::ranges::find(training.skills, type, &Skill::type);
        scratch.types.push_back(catalog.type(type));
        scratch.skills.push_back(skill != training.skills.end() ? skill->level : 0);
    }
    jobs::Worker resolved{.does = scratch.types,
                          .ranks = training.ranks,
                          .skills = scratch.skills,
                          .zone = catalog.zone(training.zone)};
    if (training.range) resolved.range = static_cast<std::uint32_t>(*training.range);
    return resolved;
}

/// The grid has copies of the game's movers too, if there are doors.
inline Result<> check_mover(const CheckContext& context, Mover mover) {
    return detail::check_range("mover", static_cast<int>(mover), 0, context.movers - 1);
}

inline void describe_rates(FieldVisitor field, std::vector<Rate>& rates) {
    field(&rates, {.key = "rates",
                   .help = "How fast it does each job type, in percent of the usual",
                   .since = 2});
}

inline Result<> check_rates(const Catalog& catalog, std::span<const Rate> rates) {
    std::size_t new_types = 0;
    for (const Rate& rate : rates) {
        if (rate.type.empty() || rate.type == Catalog::haul) {
            return detail::invalid(
                "rates", "'rates' names job types; a haul goes by 'ticks_per_tile' and 'carry'");
        }
        new_types += catalog.new_types(rate.type);
    }
    return catalog.check_room(0, new_types);
}

inline void set_rates(Aptitudes& aptitudes, Catalog& catalog, Slot worker,
                      std::span<const Rate> rates) {
    for (const auto& [name, percent] : rates) {
        const jobs::JobType type = catalog.type(name);
        aptitudes.set(worker, type,
                      {static_cast<std::uint16_t>(percent), aptitudes.of(worker, type).skill});
    }
}

}  // namespace throng::colony
