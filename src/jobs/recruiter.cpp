#include "recruiter.hpp"

#include "taste.hpp"

namespace throng::jobs {

Nearest Recruiter::nearest_seeker(const JobRecord& job) {
    const Crew& crew = ledger_.crew;
    Forest& forest = ledger_.forest;
    Slot& known = by_type_.find_or_add(job.type, no_slot);
    if (known == no_slot) known = rolls_.add({.type = job.type});
    Roll& roll = rolls_[known];
    for (; roll.proposals_read < proposals_.size(); ++roll.proposals_read) {
        const auto proposal = static_cast<Slot>(roll.proposals_read);
        const std::uint64_t slot = proposals_[proposal].worker;
        const WorkerRecord& worker = crew[proposals_[proposal].worker];
        if (worker.duty != Duty::seeking || crew.trade(worker, job.type) == nullptr) continue;
        // Ties go by slot, not by who asked first, which a save does not hold. A worker that slept
        // and was woken again has two proposals.
        forest.insert(roll.seekers, {slot << 32U | proposal, worker.at, proposal});
    }
    gone_.clear();
    const auto would_come = [&](const Record& seeker) -> std::optional<std::uint32_t> {
        const WorkerRecord& worker = crew[proposals_[seeker.slot].worker];
        if (worker.duty != Duty::seeking) {
            gone_.push_back(seeker);
        } else if (could_go_to(ledger_, worker, job)) {
            return 0;
        }
        return std::nullopt;
    };
    Nearest best;
    forest.flush();
    forest.improve(roll.seekers, {job.at}, would_come, best);
    for (const Record& seeker : gone_) forest.erase(roll.seekers, seeker);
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
        ledger_.forest.flush();
        ledger_.forest.for_each(roll.seekers,
                                [&](const Record& seeker) { gone_.push_back(seeker); });
        for (const Record& seeker : gone_) ledger_.forest.erase(roll.seekers, seeker);
        by_type_.erase(roll.type);
        rolls_.release(slot);
    }
}

}  // namespace throng::jobs
