#include "data/jobs.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::colony {

Slot JobStore::open(Position at, Slot terms_slot, std::uint64_t user) {
    const JobTerms& own = terms[terms_slot];
    const JobId id{ids.issue()};
    const Slot slot = add({.id = id,
                           .user = user,
                           .at = at,
                           .terms = terms_slot,
                           .reshapes = own.becomes.has_value(),
                           .is_special = own.is_special()});
    ids.insert(id, slot);
    retain_terms(terms_slot);
    if (own.name != no_slot) names[own.name].job = slot;
    return slot;
}

JobId JobStore::open_all(Slot terms_slot, std::span<Slot> slots) {
    acquire_unset(slots);
    terms[terms_slot].users += static_cast<std::uint32_t>(slots.size());
    return JobId{ids.issue_all(slots)};
}

void JobStore::close(const EndedJob& job) {
    if (job.is_special) decisions.erase(job.slot);
    if (const Slot name = terms[job.terms].name; name != no_slot) names[name].job = no_slot;
    ids.erase(job.id);
    release_terms(job.terms);
    release(job.slot);
}

void JobStore::reuse_name(Slot name) {
    const JobName old = std::exchange(names[name], {});
    names[name].released_up_to = old.finished ? ids.issued : old.released_up_to;
}

void JobStore::note_finished(Slot slot, Tick now, std::uint64_t worker, Slot worker_name) {
    if (awaited.size() != 0) {
        if (AwaitedJob* job = awaited.find((*this)[slot].id)) job->finished = true;
    }
    const Slot name = terms_of(slot).name;
    if (name == no_slot || std::exchange(names[name].finished, true)) return;
    JobName& named = names[name];
    named.finish_number = ++names_finished;
    named.finished_at = now;
    named.worker = worker;
    named.worker_name = worker_name;
}

void JobStore::note_cancelled(Slot slot) {
    if (AwaitedJob* job = awaited.find((*this)[slot].id)) job->cancelled = true;
    if (const Slot name = terms_of(slot).name; name != no_slot) names[name].cancelled = true;
}

Decision& JobStore::decide(Slot slot) {
    (*this)[slot].is_special = true;
    decisions.erase(slot);
    return decisions.try_emplace(slot, decisions.get_allocator().resource()).first->second;
}

void JobStore::forget_decision(Slot slot) {
    decisions.erase(slot);
    (*this)[slot].is_special = terms_of(slot).is_special();
}

Result<Slot> JobStore::look_up(const JobRef& job) const {
    if (job.name().empty()) return ids.look_up(job.id.value_or(JobId{}), "job", "is over");
    const Slot name = names.find(job);
    if (name == no_slot) return names.names().unknown("job", "job", job);
    const JobName& named = names[name];
    if (named.job != no_slot) return named.job;
    return Error{ErrorCode::not_found,
                 "the job " + detail::in_quotes(job) +
                     (named.finished || named.cancelled ? " is over" : " has not been posted"),
                 "job"};
}

}  // namespace throng::colony
