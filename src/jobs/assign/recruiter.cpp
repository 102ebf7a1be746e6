#include "assign/recruiter.hpp"

#include "search/candidate_filter.hpp"

namespace throng::jobs {

Nearest Recruiter::nearest_seeker(const JobRecord& job) {
    const WorkerStore& workers = data_.workers;

    Slot& known = by_type_.find_or_add(job.type, no_slot);
    if (known == no_slot) known = rolls_.add({.type = job.type});
    Roll& roll = rolls_[known];
    for (; roll.proposals_read < proposals_.size(); ++roll.proposals_read) {
        const auto proposal = static_cast<Slot>(roll.proposals_read);
        const std::uint64_t slot = proposals_[proposal].worker;
        const WorkerRecord& worker = workers[proposals_[proposal].worker];
        if (worker.duty != Duty::seeking || workers.trade(worker, job.type) == nullptr) continue;
        // Ties go by slot, not by who asked first, which a save does not hold. A worker that slept
        // and was woken again has two proposals.
        octrees_.insert(roll.seekers, {slot << 32U | proposal, worker.at, proposal});
    }
    gone_.clear();
    Nearest best;
    const auto consider = [&](const Record& seeker) {
        const WorkerRecord& worker = workers[proposals_[seeker.slot].worker];
        if (worker.duty != Duty::seeking) gone_.push_back(seeker);
        if (worker.duty != Duty::seeking || !could_go_to(data_, worker, job)) return false;
        const Nearest candidate{
            data_.places.walk(workers.reachable_from(worker), start_of(worker), job.spot()),
            seeker};
        if (candidate.is_before(best)) best = candidate;
        return false;
    };
    const StraightLine line = data_.places.line();
    octrees_.search(
        roll.seekers, [&](const Box& box) { return line.between(job.at, box); }, best.distance,
        consider);
    for (const Record& seeker : gone_) octrees_.erase(roll.seekers, seeker);
    if (best.found()) {
        const Proposal& own = proposals_[best.record.slot];
        best.record = {static_cast<std::uint64_t>(own.worker_id), best.record.at, own.worker};
    }
    return best;
}

void Recruiter::clear() {
    for (Slot slot = 0; by_type_.size() != 0; ++slot) {
        Roll& roll = rolls_[slot];
        const Slot* current = by_type_.find(roll.type);
        if (current == nullptr || *current != slot) continue;
        gone_.clear();

        octrees_.for_each(roll.seekers, [&](const Record& seeker) { gone_.push_back(seeker); });
        for (const Record& seeker : gone_) octrees_.erase(roll.seekers, seeker);
        by_type_.erase(roll.type);
        rolls_.release(slot);
    }
}

}  // namespace throng::jobs
