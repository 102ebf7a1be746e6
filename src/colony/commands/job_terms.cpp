#include "commands/job_terms.hpp"
#include "commands/packing.hpp"

namespace throng::colony {

Slot add_job_terms(JobStore& store, Catalog& catalog, const Jobs& jobs, std::string_view packed,
                   std::uint64_t number) {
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
        .users = 1,
        .hash = detail::checksum_of(packed)};
    terms.packed = packed;
    terms.makes.clear();
    for (const auto& [kind, quantity] : jobs.makes)
        terms.makes.push_back({catalog.kind(kind), quantity});
    return slot;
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
