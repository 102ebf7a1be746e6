#include "commands/job_terms.hpp"
#include "commands/packing.hpp"

namespace throng::colony {
namespace {

void resolve_inputs(const Catalog& catalog, const Jobs& jobs, JobTerms& terms) {
    resolve_needs(catalog, {jobs.needs, jobs.tools, jobs.mix}, terms.inputs.kinds,
                  terms.inputs.needs);
    if (!terms.carries) return;
    const Amount bed{jobs.carry_to};
    resolve_needs(catalog, {{&bed, 1}}, terms.bed.kinds, terms.bed.needs);
}

}  // namespace

Jobs with_furniture(const Catalog& catalog, Jobs jobs) {
    const jobs::Kind carried = catalog.known_kind(jobs.install);
    if (!has_stack(jobs)) jobs.needs.insert(jobs.needs.begin(), {jobs.install});
    jobs.makes = {
        {std::string(catalog.name_of(catalog.rules_of(carried).installs.value_or(carried)))}};
    jobs.inherit = true;
    return jobs;
}

Slot add_job_terms(JobStore& store, Catalog& catalog, const BehaviourLibrary* library,
                   const Jobs& given, std::string_view packed, std::uint64_t number) {
    std::optional<Jobs> installing;
    if (!given.install.empty()) installing = with_furniture(catalog, given);
    const Jobs& jobs = installing ? *installing : given;
    const Slot slot = store.terms.acquire();
    JobTerms& terms = store.terms[slot];
    static_cast<PlainJobTerms&>(terms) = {
        .command = number,
        .name = store.names.mention(jobs.name),
        .type = catalog.type(jobs.type),
        .work = jobs.work,
        .becomes = jobs.becomes,
        .skill = jobs.skill,
        .is_bill = jobs.keep.has_value(),
        .comes_after = !jobs.after.names().empty() || !jobs.after.ids.empty(),
        .min_workers = jobs.min_workers,
        .max_workers = std::max(jobs.min_workers, jobs.max_workers),
        .keep = jobs.keep,
        .decide_within = jobs.decide_within,
        .has_target = !jobs.target.empty(),
        .restrains = jobs.restrains,
        .carries = !jobs.carry_to.empty(),
        .effect = jobs.effect,
        .reach = jobs.reach,
        .satisfies = library != nullptr ? library->need_names().find(jobs.satisfies) : no_slot,
        .owner = catalog.owner(jobs.owner),
        .has_stack = has_stack(jobs),
        .follows_stack = !jobs.on.empty() || (jobs.stack && !jobs.where.at),
        .installs = installing.has_value(),
        .inherits = jobs.inherit,
        .users = 1,
        .hash = detail::checksum_of(packed)};
    terms.packed = packed;
    terms.makes.clear();
    for (const auto& [kind, quantity] : jobs.makes)
        terms.makes.push_back({catalog.kind(kind), quantity});
    if (jobs.quality) terms.quality = static_cast<std::uint8_t>(*jobs.quality);
    if (!jobs.material.empty()) terms.material = catalog.material(jobs.material);
    if (!jobs.station.empty()) terms.station = catalog.kind(jobs.station);
    resolve_inputs(catalog, jobs, terms);
    return slot;
}

std::vector<Slot> resolve_kinds(JobStore& store, const Catalog& catalog) {
    std::vector<Slot> widened;
    for (Slot slot = 0; slot < store.terms.extent(); ++slot) {
        if (std::as_const(store.terms)[slot].users == 0) continue;
        JobTerms& terms = store.terms[slot];
        const Jobs jobs = command_of(terms);
        const std::size_t before = terms.inputs.kinds.size();
        resolve_inputs(catalog, terms.installs ? with_furniture(catalog, jobs) : jobs, terms);
        if (terms.inputs.kinds.size() != before) widened.push_back(slot);
    }
    return widened;
}

Jobs command_of(const JobTerms& terms) {
    detail::Reader in(terms.packed);
    return std::get<Jobs>(read_whole_command(in));
}

std::vector<jobs::JobId> prerequisites_of(const JobStore& store, const jobs::Board& board,
                                          Slot job) {
    const JobList after = command_of(store.terms_of(job)).after;
    std::vector<jobs::JobId> unmet;
    for (const std::string& text : after.names()) {
        const Slot name = store.names.find(text);
        if (name != no_slot && store.waits_for(store[job].id, name))
            unmet.push_back(named_job(name));
    }
    for (const JobId id : after.ids) {
        const Slot slot = store.ids.find(id);
        if (slot != no_slot && !board.status(store.board_id(slot))->finished_once)
            unmet.push_back(store.board_id(slot));
    }
    return unmet;
}

}  // namespace throng::colony
