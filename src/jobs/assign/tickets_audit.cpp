// The audit and the hash of Tickets: the two things that read every worker.
#include "assign/tickets.hpp"

namespace throng::jobs {
namespace {

void hash_claim(detail::Hasher& hasher, const Inventory& inventory, Slot slot) {
    const Claim& claim = inventory.claim(slot);
    hasher.add(claim.what, claim.tool, claim.quantity);
    if (claim.what == Claimed::room) hasher.add(inventory.site(claim.target).id);
    if (claim.what == Claimed::kit ||
        (claim.what == Claimed::room && inventory.site(claim.target).kind != claim.kind))
        hasher.add(claim.kind);
    if (claim.what == Claimed::loan) hasher.add(claim.target, inventory.lent_from(slot));
    if (claim.is_on_stack()) hasher.add(inventory.stack(claim.target).id);
}

}  // namespace

Tickets::Census Tickets::audit(detail::Findings& findings) const {
    Census census;
    std::size_t exposed = 0;
    for (Slot slot = 0; slot < data_.workers.extent(); ++slot) {
        const WorkerRecord& worker = data_.workers[slot];
        const auto expect = [&](bool holds, const char* fault) {
            findings.expect(holds, "worker", worker.id, fault);
        };
        const bool assigned =
            worker.job != no_slot || worker.first_claim != no_slot || worker.role != Role::leader;
        expect(assigned == (worker.duty == Duty::busy),
               "has claims but no assignment, or the reverse");
        expect(assigned || !worker.exposed, "has no assignment to be taken over");
        expect(!worker.is_ordered || (assigned && !worker.exposed),
               "could lose what it was ordered to do");
        expect(may_keep_claims(slot), "has claimed what is another owner's, or is not in its kit");
        expect(worker.job == no_slot || worker.role == Role::supplier ||
                   !data_.is_barred(worker, data_.jobs[worker.job]),
               "is on a job that it may not take");
        exposed += std::size_t{worker.exposed};
        expect((worker.role == Role::supplier) == (data_.jobs.supplies().job_of(slot) != no_slot),
               "and the jobs disagree on whether it supplies any");
        expect(worker.role != Role::supplier || worker.job != no_slot,
               "is on a supply run to no job");
        if (worker.job != no_slot && worker.role != Role::supplier) {
            const JobRecord& job = data_.jobs[worker.job];
            ++census.workers_on_jobs;
            expect(worker.role == Role::helper
                       ? std::ranges::count(data_.jobs.extras(job).helpers, slot) == 1
                       : job.worker == slot,
                   "is on a job that is not its own");
        }
        for (Slot c = worker.first_claim; c != no_slot; c = data_.inventory.claim(c).next) {
            const Claim& claim = data_.inventory.claim(c);
            ++(claim.what >= Claimed::loan ? census.loans : census.claims);
            expect(claim.worker == slot, "uses another's claim");
        }
    }
    findings.expect(exposed == takeovers_.size(), "an assignment that is over can be taken over");
    return census;
}

std::uint64_t Tickets::hash() const {
    const Inventory& inventory = data_.inventory;
    detail::Hasher unheard;
    for (const auto& [slot, cause] : std::span(changed_).subspan(next_changed_)) {
        if (data_.workers[slot].changed) unheard.add(data_.workers[slot].id, cause);
    }
    std::uint64_t sum = unheard.value();
    for (Slot slot = 0; slot < data_.workers.extent(); ++slot) {
        const WorkerRecord& worker = data_.workers[slot];
        if (worker.profile == no_slot) continue;
        detail::Hasher hasher;
        hasher.add(worker.id, worker.at, worker.carry, worker.mover, worker.zone, worker.duty);
        hasher.add(worker.load, Role{worker.role}, bool{worker.exposed}, bool{worker.missed});
        if (worker.owner() != Owner{} || data_.workers.extra_weight(slot) != 0)
            hasher.add(worker.owner(), data_.workers.extra_weight(slot));
        if (worker.is_ordered) hasher.add(true);
        for (const Trade& trade : data_.workers.trades(worker)) hasher.add(trade.hash());
        if (worker.job != no_slot) hasher.add(data_.jobs[worker.job].id);
        for (Slot c = worker.first_claim; c != no_slot; c = inventory.claim(c).next) {
            hash_claim(hasher, inventory, c);
        }
        sum += hasher.value();
    }
    return sum;
}

}  // namespace throng::jobs
