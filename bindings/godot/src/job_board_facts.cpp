#include "job_board_facts.hpp"

#include "records.hpp"
#include "throng/core/suggestion.hpp"

namespace throng::godot {
namespace {

Position read_place(const BoardDesk& desk, bindings::Record& in, Vector2i cell) {
    std::int64_t level = 0;
    in("level", level);
    return desk.place_of(cell, level);
}

jobs::Owner read_owner(BoardDesk& desk, bindings::Record& in) {
    std::string owner;
    in("owner", owner);
    return desk.owner_of(owner);
}

bool begins_with_text(const bindings::Record& in, const char* key) {
    const auto found = in.all().find(key);
    if (found == in.all().end()) return false;
    const auto first = std::ranges::find_if(found->second, [](const bindings::Datum& datum) {
        return !std::holds_alternative<bindings::Bracket>(datum);
    });
    return first != found->second.end() && std::holds_alternative<std::string>(*first);
}

struct RankedTypes {
    std::vector<std::string> names;
    std::vector<std::uint16_t> ranks;
};

/// Takes one name, or an array in which an inner array holds equals.
RankedTypes ranked_types_of(const Variant& does) {
    const auto is_list = [](const Variant& value) {
        return value.type() >= GDEXTENSION_VARIANT_TYPE_ARRAY;
    };
    if (!is_list(does)) return {{does.text()}, {}};
    RankedTypes types;
    bool has_equals = false;
    for (std::int64_t rank = 0; rank < does.size(); ++rank) {
        const Variant entry = does[rank];
        has_equals |= is_list(entry);
        for (const std::string& name :
             is_list(entry) ? texts_of(entry) : std::vector{entry.text()}) {
            types.names.push_back(name);
            types.ranks.push_back(static_cast<std::uint16_t>(rank));
        }
    }
    if (!has_equals) types.ranks.clear();
    return types;
}

/// Takes a level for each type in order, or a dictionary of some of them.
std::vector<std::uint8_t> read_skills(bindings::Record& in, const std::vector<std::string>& types) {
    std::vector<std::uint8_t> levels;
    if (!begins_with_text(in, "skills")) {
        in("skills", levels);
        return levels;
    }
    std::vector<std::pair<std::string, std::uint8_t>> named;
    in("skills", named);
    levels.resize(types.size());
    for (const auto& [type, level] : named) {
        const auto found = std::ranges::find(types, type);
        if (found == types.end()) {
            const std::vector<std::string_view> known(types.begin(), types.end());
            refuse("'skills' names '" + type + "', which is not in 'does'" +
                   suggestion(type, known));
        }
        levels[static_cast<std::size_t>(found - types.begin())] = level;
    }
    return levels;
}

/// Takes a stack's id, or the kind of a fixed stack on the job's cell.
std::optional<jobs::StackId> read_station(BoardDesk& desk, bindings::Record& in, Position at) {
    std::optional<jobs::StackId> station;
    if (!begins_with_text(in, "station")) {
        std::optional<std::int64_t> id;
        in("station", id);
        if (id) station = jobs::StackId(*id);
        return station;
    }
    std::string kind;
    in("station", kind);
    if (kind.empty()) return station;
    desk.board().for_each_stack_in({at, at}, [&](const jobs::StackView& stack) {
        if (stack.fixed && desk.name_of(stack.kind) == kind)
            station = std::min(station.value_or(stack.id), stack.id);
    });
    if (!station)
        refuse("'station' names '" + kind + "', but no fixed stack of it is at " +
               text_of(desk.cell_of(at), at.z));
    return station;
}

std::vector<jobs::Amount> read_amounts(BoardDesk& desk, bindings::Record& in, const char* key) {
    std::vector<colony::Amount> named;
    in(key, named);
    std::vector<jobs::Amount> amounts;
    amounts.reserve(named.size());
    for (const auto& [kind, quantity] : named) amounts.push_back({desk.kind_of(kind), quantity});
    return amounts;
}

}  // namespace

void tell_worker(BoardDesk& desk, jobs::WorkerId id, Vector2i at, const Variant& does,
                 const Dictionary& options) {
    bindings::Record in = record_of(options);
    jobs::Worker worker{.at = read_place(desk, in, at), .owner = read_owner(desk, in)};
    const RankedTypes named = ranked_types_of(does);
    const std::vector<std::uint8_t> skills = read_skills(in, named.names);
    std::vector<std::uint16_t> ranks;
    std::string mover;
    in("carry", worker.carry)("range", worker.range)("ranks", ranks)("mover", mover);
    in.finish("a worker");
    std::vector<jobs::JobType> types(named.names.size());
    std::ranges::transform(named.names, types.begin(),
                           [&](const std::string& name) { return desk.type_of(name); });
    worker.does = types;
    worker.ranks = ranks.empty() ? named.ranks : ranks;
    worker.skills = skills;
    worker.mover = desk.mover_of(mover);
    check(desk.board().set_worker(id, worker));
}

void tell_stack(BoardDesk& desk, jobs::StackId id, Vector2i at, jobs::Amount items,
                const Dictionary& options) {
    bindings::Record in = record_of(options);
    jobs::Stack stack{read_place(desk, in, at), items.kind, items.quantity};
    std::optional<std::int64_t> site;
    in("site", site)("forbidden", stack.forbidden)("fixed", stack.fixed).finish("a stack");
    if (site) stack.site = jobs::SiteId(*site);
    check(desk.board().set_stack(id, stack));
}

void tell_site(BoardDesk& desk, jobs::SiteId id, Vector2i at, const Dictionary& options) {
    bindings::Record in = record_of(options);
    jobs::Site site{.at = read_place(desk, in, at), .owner = read_owner(desk, in)};
    std::vector<std::string> accepts;
    in("accepts", accepts)("capacity", site.capacity)("priority", site.priority);
    in("mixed", site.mixed).finish("a site");
    std::vector<jobs::Kind> kinds(accepts.size());
    std::ranges::transform(accepts, kinds.begin(),
                           [&](const std::string& kind) { return desk.kind_of(kind); });
    site.accepts = kinds;
    check(desk.board().set_site(id, site));
}

void tell_job(BoardDesk& desk, jobs::JobId id, jobs::JobType type, Vector2i at,
              const Dictionary& options) {
    bindings::Record in = record_of(options);
    jobs::Job job{.type = type, .at = read_place(desk, in, at), .owner = read_owner(desk, in)};
    std::vector<jobs::Need> needs;
    for (const auto& [kind, quantity] : read_amounts(desk, in, "needs"))
        needs.push_back({kind, quantity});
    for (const auto& [kind, quantity] : read_amounts(desk, in, "tools"))
        needs.push_back({.kind = kind, .quantity = quantity, .tool = true});
    const std::vector<jobs::Amount> makes = read_amounts(desk, in, "makes");
    job.station = read_station(desk, in, job.at);
    std::vector<std::int64_t> leaders;
    in("after", leaders)("keep", job.keep)("priority", job.priority)("beside", job.beside);
    in("skill", job.skill)("min_workers", job.min_workers)("max_workers", job.max_workers);
    in.finish("a job");
    std::vector<jobs::JobId> after(leaders.size());
    std::ranges::transform(leaders, after.begin(),
                           [](std::int64_t leader) { return jobs::JobId(leader); });
    job.needs = needs;
    job.makes = makes;
    job.after = after;
    check(desk.board().post(id, job));
}

}  // namespace throng::godot
