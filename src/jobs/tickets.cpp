#include "tickets.hpp"

#include <ranges>

namespace throng::jobs {

Step Tickets::open(const Proposal& proposal) {
    Inventory& inventory = ledger_.inventory;
    WorkerRecord& worker = ledger_.crew[proposal.worker];
    const Slot target = proposal.target.record.slot;
    worker.duty = Duty::busy;
    worker.load = 0;
    if (proposal.is_haul()) {
        worker.first_claim =
            inventory.claim_room(proposal.worker, proposal.site, inventory.stack(target).kind,
                                 proposal.takes().front().quantity);
    } else {
        worker.job = target;
        ledger_.backlog.take(target, proposal.worker);
    }
    for (const Take& take : proposal.takes() | std::views::reverse) {
        worker.first_claim =
            inventory.claim_units(proposal.worker, take.stack, take.quantity, worker.first_claim);
    }
    return issue(proposal.worker);
}

Progress Tickets::report(Ticket ticket) {
    if (!is_current(ticket)) return {};
    WorkerRecord& worker = ledger_.crew[ticket.index];
    const Step done = current_step(ticket.index);
    if (done.action == Action::fetch) {
        worker.at = done.at;
        worker.load += done.quantity;
        worker.first_claim = ledger_.inventory.pick_up(worker.first_claim, done.quantity);
        return {true, issue(ticket.index)};
    }
    worker.load = 0;
    if (done.action == Action::deliver) return {true, issue(ticket.index)};
    if (done.action == Action::store) {
        worker.first_claim = ledger_.inventory.put_down(worker.first_claim);
    } else {
        ledger_.backlog.finish(std::exchange(worker.job, no_slot));
    }
    worker.duty = Duty::off;
    return {true};
}

void Tickets::prefetch(std::span<const Ticket> tickets) const {
    const Inventory& inventory = ledger_.inventory;
    // One pass for each link in the chain of records that a report reads.
    const auto pass = [&](auto visit) {
        for (const Ticket ticket : tickets) {
            if (is_current(ticket)) visit(ledger_.crew[ticket.index]);
        }
    };
    for (const Ticket ticket : tickets) {
        if (ticket.index < ledger_.crew.extent()) ledger_.crew.prefetch(ticket.index);
    }
    pass([&](const WorkerRecord& worker) {
        ledger_.crew.prefetch(worker.id);
        if (worker.job != no_slot) ledger_.backlog.prefetch(worker.job);
        if (worker.first_claim != no_slot) inventory.prefetch_claim(worker.first_claim);
    });
    pass([&](const WorkerRecord& worker) {
        if (worker.first_claim == no_slot) {
            return ledger_.backlog.prefetch(ledger_.backlog[worker.job].id);
        }
        const Claim& claim = inventory.claim(worker.first_claim);
        inventory.prefetch_target(claim);
        if (claim.next != no_slot) inventory.prefetch_claim(claim.next);
    });
    pass([&](const WorkerRecord& worker) {
        if (worker.first_claim == no_slot) return;
        const Claim& claim = inventory.claim(worker.first_claim);
        if (!claim.on_site) inventory.prefetch(inventory.stack(claim.target).id);
        if (claim.next != no_slot) inventory.prefetch_target(inventory.claim(claim.next));
    });
}

std::size_t Tickets::steps(Ticket ticket, std::span<Step> out) const {
    if (!is_current(ticket)) return 0;
    const WorkerRecord& worker = ledger_.crew[ticket.index];
    Cursor cursor{worker.first_claim, 0, worker.load};
    std::size_t count = 0;
    for (bool over = false; !over && count < out.size(); ++count) {
        Step& step = out[count] = step_at(worker, cursor);
        if (count == 0) step.ticket = ticket;
        over = step.action == Action::work || step.action == Action::store;
        if (step.action != Action::fetch) {
            cursor.load = 0;
            continue;
        }
        const Claim& claim = ledger_.inventory.claim(cursor.claim);
        cursor.load += step.quantity;
        cursor.fetched += step.quantity;
        if (cursor.fetched == claim.quantity) cursor = {claim.next, 0, cursor.load};
    }
    return count;
}

void Tickets::dismiss(Slot slot) {
    WorkerRecord& worker = ledger_.crew[slot];
    while (worker.first_claim != no_slot) {
        worker.first_claim = ledger_.inventory.release(worker.first_claim);
    }
    if (worker.job != no_slot) ledger_.backlog.give_back(std::exchange(worker.job, no_slot));
    worker.load = 0;
    ledger_.crew.set_duty(slot, Duty::off);
}

void Tickets::revoke(Slot slot) {
    dismiss(slot);
    revoked_.push_back(ledger_.crew[slot].id);
}

std::optional<WorkerId> Tickets::take_revoked() {
    if (next_revoked_ < revoked_.size()) return revoked_[next_revoked_++];
    revoked_.clear();
    next_revoked_ = 0;
    return std::nullopt;
}

bool Tickets::is_current(Ticket ticket) const {
    if (ticket.index >= ledger_.crew.extent()) return false;
    const WorkerRecord& worker = ledger_.crew[ticket.index];
    return worker.duty == Duty::busy && worker.generation == ticket.generation;
}

Step Tickets::step_at(const WorkerRecord& worker, Cursor cursor) const {
    Step step{.worker = worker.id};
    if (worker.job != no_slot) {
        step.job = ledger_.backlog[worker.job].id;
        step.at = ledger_.backlog[worker.job].at;
    }
    if (cursor.claim == no_slot) return step;

    const Claim& claim = ledger_.inventory.claim(cursor.claim);
    if (claim.on_site) {
        const SiteRecord& site = ledger_.inventory.site(claim.target);
        step.action = Action::store;
        step.kind = site.kind.value_or(Kind{});
        step.at = site.at;
        step.quantity = claim.quantity;
        step.site = site.id;
    } else if (cursor.load < worker.carry) {
        const StackRecord& stack = ledger_.inventory.stack(claim.target);
        step.action = Action::fetch;
        step.kind = stack.kind;
        step.at = stack.at;
        step.quantity = std::min(claim.quantity - cursor.fetched, worker.carry - cursor.load);
        step.stack = stack.id;
    } else {
        step.action = Action::deliver;
        step.quantity = cursor.load;
    }
    return step;
}

Step Tickets::current_step(Slot slot) const {
    const WorkerRecord& worker = ledger_.crew[slot];
    Step step = step_at(worker, {worker.first_claim, 0, worker.load});
    step.ticket = {slot, worker.generation};
    return step;
}

Step Tickets::issue(Slot slot) {
    std::uint32_t& generation = ledger_.crew[slot].generation;
    if (++generation == 0) ++generation;
    return current_step(slot);
}

Tickets::Census Tickets::audit(detail::Findings& findings) const {
    Census census;
    for (Slot slot = 0; slot < ledger_.crew.extent(); ++slot) {
        const WorkerRecord& worker = ledger_.crew[slot];
        const bool assigned = worker.job != no_slot || worker.first_claim != no_slot;
        findings.expect(assigned == (worker.duty == Duty::busy), "worker", worker.id,
                        "has claims but no assignment, or the reverse");
        if (worker.job != no_slot) {
            ++census.jobs;
            findings.expect(ledger_.backlog[worker.job].worker == slot, "worker", worker.id,
                            "is on a job that is not its own");
        }
        for (Slot c = worker.first_claim; c != no_slot; c = ledger_.inventory.claim(c).next) {
            ++census.claims;
            findings.expect(ledger_.inventory.claim(c).worker == slot, "worker", worker.id,
                            "uses another's claim");
        }
    }
    return census;
}

std::uint64_t Tickets::hash() const {
    const Inventory& inventory = ledger_.inventory;
    std::uint64_t sum =
        detail::Hasher().add_all(std::span(revoked_).subspan(next_revoked_)).value();
    for (Slot slot = 0; slot < ledger_.crew.extent(); ++slot) {
        const WorkerRecord& worker = ledger_.crew[slot];
        if (worker.profile == no_slot) continue;
        detail::Hasher hasher;
        hasher.add(worker.id, worker.at, worker.carry, worker.mover, worker.duty, worker.load);
        hasher.add_all(ledger_.crew.does(worker));
        if (worker.job != no_slot) hasher.add(ledger_.backlog[worker.job].id);
        for (Slot c = worker.first_claim; c != no_slot; c = inventory.claim(c).next) {
            const Claim& claim = inventory.claim(c);
            if (claim.on_site) {
                hasher.add(inventory.site(claim.target).id);
            } else {
                hasher.add(inventory.stack(claim.target).id);
            }
        }
        sum += hasher.value();
    }
    return sum;
}

}  // namespace throng::jobs
