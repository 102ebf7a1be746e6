#include "tickets.hpp"

#include <ranges>

#include "gathering.hpp"

namespace throng::jobs {

Step Tickets::open(const Proposal& proposal) {
    Inventory& inventory = ledger_.inventory;
    WorkerRecord& worker = ledger_.crew[proposal.worker];
    const Slot target = proposal.target.record.slot;
    if (proposal.is_haul()) {
        worker.first_claim =
            inventory.claim_room(proposal.worker, proposal.site, inventory.stack(target).kind,
                                 proposal.takes().front().quantity, no_slot);
    } else if (proposal.helps) {
        worker.job = target;
        worker.role = Role::helper;
        ledger_.backlog.join(target, proposal.worker);
    } else {
        worker.job = target;
        ledger_.backlog.take(target, proposal.worker);
    }
    claim_all(proposal.worker, proposal.takes());
    return issue(proposal.worker);
}

Step Tickets::reserve(Slot worker, std::span<const Take> takes) {
    ledger_.crew[worker].role = Role::user;
    claim_all(worker, takes);
    return issue(worker);
}

/// The chain is built from its end.
void Tickets::claim_all(Slot slot, std::span<const Take> takes) {
    Inventory& inventory = ledger_.inventory;
    WorkerRecord& worker = ledger_.crew[slot];
    Slot& first = worker.first_claim;
    worker.duty = Duty::busy;
    for (const Take& take : takes) {
        if (!take.tool || inventory.stack(take.stack).fixed) continue;
        first = inventory.lend(slot, inventory.stack(take.stack).kind, take.quantity, first);
    }
    for (const bool fixed : {true, false}) {
        for (const Take& take : takes | std::views::reverse) {
            if (inventory.stack(take.stack).fixed != fixed) continue;
            first = inventory.claim_units(slot, take.stack, take.quantity, first, take.tool);
        }
    }
}

Step Tickets::hand_over(const WorkerRecord& from, Slot to) {
    WorkerRecord& worker = ledger_.crew[to];
    worker.job = from.job;
    worker.first_claim = from.first_claim;
    if (worker.job != no_slot) ledger_.backlog.hand_over(worker.job, to);
    ledger_.inventory.hand_over(worker.first_claim, to);
    return current_step(to);
}

Step Tickets::take_over(Slot from, Slot to) {
    WorkerRecord& holder = ledger_.crew[from];
    ledger_.crew[to].duty = Duty::busy;
    hand_over(holder, to);
    holder.job = holder.first_claim = no_slot;
    revoke(from);
    return issue(to);
}

Progress Tickets::report(Ticket ticket) {
    if (!is_current(ticket)) return {};
    Inventory& inventory = ledger_.inventory;
    const Slot slot = ticket.index;
    WorkerRecord& worker = ledger_.crew[slot];
    const Step done = current_step(slot);
    if (done.action == Action::work &&
        ledger_.backlog.extras(ledger_.backlog[worker.job]).muster != 0) {
        return {false, done};
    }
    journeys_.end(slot);
    if (done.declined != 0) ledger_.setbacks.reached(subject_of(done).value_or(Subject{}));
    if (done.action == Action::fetch) {
        worker.at = done.at;
        worker.load += done.quantity;
        worker.first_claim = inventory.pick_up(worker.first_claim, done.quantity);
        if (worker.first_claim != no_slot &&
            inventory.claim(worker.first_claim).what == Claimed::room) {
            gather_more(ledger_, slot);
        }
        return {true, issue(slot)};
    }
    if (done.action == Action::deliver) {
        worker.load = 0;
        return {true, issue(slot)};
    }
    if (done.action == Action::store) {
        worker.load -= done.quantity;
        worker.first_claim = inventory.put_down(worker.first_claim);
        if (worker.first_claim != no_slot) return {true, issue(slot)};
    }
    if (done.action == Action::work) finish(slot);
    dismiss(slot);
    return {true};
}

void Tickets::finish(Slot slot) {
    const Slot job = std::exchange(ledger_.crew[slot].job, no_slot);
    release_helpers(job);
    ledger_.backlog.finish(job);
}

std::optional<Units> Tickets::advance(Ticket ticket, Units work) {
    if (!is_current(ticket)) return std::nullopt;
    const Slot slot = ledger_.crew[ticket.index].job;
    if (slot == no_slot) return 0;
    Backlog& backlog = ledger_.backlog;
    const JobRecord& job = backlog[slot];
    if (work > 0 && backlog.extras(job).muster == 0 &&
        current_step(job.worker).action == Action::work) {
        backlog.add_progress(slot, work);
        journeys_.end(job.worker);
    }
    return backlog.extras(job).progress;
}

Progress Tickets::skip(Ticket ticket) {
    if (!is_current(ticket)) return {};
    const Step step = current_step(ticket.index);
    if (!step.optional) return {false, step};
    Slot& first = ledger_.crew[ticket.index].first_claim;
    first = ledger_.inventory.release(first);
    ledger_.inventory.give_up_room(first, step.kind, step.quantity);
    return {true, issue(ticket.index)};
}

bool Tickets::decline(Ticket ticket) {
    if (!is_current(ticket)) return false;
    const Step step = current_step(ticket.index);
    const bool is_work = ledger_.crew[ticket.index].role != Role::user;
    dismiss(ticket.index);
    const std::optional<Subject> place = subject_of(step);
    if (!place) return true;
    // The work is what a search chooses: a job, or a stack to haul.
    const bool place_is_work =
        is_work && (step.job ? place->thing == Thing::job : place->thing == Thing::stack);
    ledger_.setbacks.add(*place, true, place_is_work ? std::optional(step.worker) : std::nullopt);
    ledger_.review(*place);
    if (step.job && !place_is_work) ledger_.setbacks.add(subject_of(*step.job), false, step.worker);
    return true;
}

void Tickets::dismiss(Slot slot) {
    WorkerRecord& worker = ledger_.crew[slot];
    journeys_.end(slot);
    while (worker.first_claim != no_slot) {
        worker.first_claim = ledger_.inventory.release(worker.first_claim);
    }
    const bool was_helper = worker.role == Role::helper;
    worker.role = Role::leader;
    worker.changed = false;
    worker.load = 0;
    ledger_.crew.set_duty(slot, Duty::off);
    const Slot job = std::exchange(worker.job, no_slot);
    if (job == no_slot) return;
    if (!was_helper) {
        release_helpers(job);
        ledger_.backlog.give_back(job);
    } else if (!ledger_.backlog.leave(job, slot)) {
        revoke(ledger_.backlog[job].worker);
    }
}

void Tickets::release_helpers(Slot job) {
    for (const Slot helper : ledger_.backlog.extras(ledger_.backlog[job]).helpers) {
        ledger_.crew[helper].job = no_slot;
        revoke(helper);
    }
}

void Tickets::revoke(Slot slot) {
    dismiss(slot);
    notify(slot);
}

void Tickets::redirect(Slot slot) {
    journeys_.end(slot);
    issue(slot);
    notify(slot);
}

void Tickets::notify(Slot slot) {
    if (!ledger_.crew[slot].changed) changed_.push_back(slot);
    ledger_.crew[slot].changed = true;
}

std::optional<Change> Tickets::take_change() {
    while (next_changed_ < changed_.size()) {
        const Slot slot = changed_[next_changed_++];
        WorkerRecord& worker = ledger_.crew[slot];
        if (!worker.changed) continue;
        worker.changed = false;
        if (worker.duty != Duty::busy) return Change{worker.id};
        return Change{worker.id, current_step(slot)};
    }
    changed_.clear();
    next_changed_ = 0;
    return std::nullopt;
}

bool Tickets::is_current(Ticket ticket) const {
    if (ticket.index >= ledger_.crew.extent()) return false;
    const WorkerRecord& worker = ledger_.crew[ticket.index];
    return worker.duty == Duty::busy && worker.generation == ticket.generation;
}

Step Tickets::issue(Slot slot) {
    WorkerRecord& worker = ledger_.crew[slot];
    if (++worker.generation == 0) ++worker.generation;
    const Step step = current_step(slot);
    if (step.action == Action::work && ledger_.backlog[worker.job].has_extras) {
        ledger_.backlog.mark_supplied(worker.job);
    }
    return step;
}

}  // namespace throng::jobs
