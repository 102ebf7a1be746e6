// The steps that Tickets derives from an assignment.
#include "assign/tickets.hpp"

namespace throng::jobs {

std::optional<Subject> subject_of(const Step& step) {
    if (step.from_kit) return std::nullopt;
    if (step.action == Action::store) return subject_of(step.site);
    if (step.job && step.action != Action::fetch) return subject_of(*step.job);
    if (step.quantity == 0) return std::nullopt;
    return subject_of(step.stack);
}

bool Tickets::ignores_carry(const WorkerRecord& worker) const {
    return worker.role == Role::user ||
           (worker.job != no_slot && data_.recipes[data_.jobs[worker.job].recipe].moves);
}

Step Tickets::step_at(const WorkerRecord& worker, const Cursor& cursor) const {
    const Inventory& inventory = data_.inventory;
    Step step{.worker = worker.id, .action = Action::use, .at = cursor.at};
    if (worker.job != no_slot) {
        const JobRecord& job = data_.jobs[worker.job];
        step.job = job.id;
        step.action = worker.role == Role::helper ? Action::assist : Action::work;
        step.at = job.at;
        step.progress = data_.jobs.extras(job).progress;
        if (worker.role == Role::supplier)
            step.supply = data_.workers.trade(worker, job.type) != nullptr ? SupplyRun::for_itself
                                                                           : SupplyRun::as_porter;
    }
    static constexpr Claim none{.what = Claimed::loan};
    const Claim& claim = cursor.claim != no_slot ? inventory.claim(cursor.claim) : none;
    const auto go_to_stack = [&](Units quantity) {
        const StackRecord& stack = inventory.stack(claim.target);
        step.kind = stack.kind;
        step.at = stack.at;
        step.quantity = quantity;
        step.stack = stack.id;
    };
    Units spare = 0;
    if (claim.what == Claimed::units) {
        spare = ignores_carry(worker)
                    ? max_units
                    : data_.kinds.units_that_fit(inventory.stack(claim.target).kind, worker.carry,
                                                 cursor.load);
    }
    if (claim.what == Claimed::room) {
        const SiteRecord& site = inventory.site(claim.target);
        step.action = Action::store;
        step.kind = claim.kind;
        step.at = site.at;
        step.quantity = claim.quantity;
        step.site = site.id;
    } else if (claim.what == Claimed::kit && !claim.tool) {
        step.action = Action::fetch;
        step.from_kit = true;
        step.kind = claim.kind;
        step.at = cursor.at;
        step.quantity = claim.quantity;
    } else if (spare > 0) {
        step.action = Action::fetch;
        step.tool = claim.tool;
        step.optional = worker.job == no_slot && worker.role == Role::leader && cursor.load > 0;
        go_to_stack(std::min(claim.quantity - cursor.fetched, spare));
    } else if (claim.what == Claimed::units || worker.role == Role::supplier) {
        step.action = Action::deliver;
        step.quantity = cursor.units;
    } else if (claim.what == Claimed::fixture && worker.role == Role::user) {
        go_to_stack(claim.quantity);
    }
    if (!data_.backoffs.empty()) {
        const std::optional<Subject> place = subject_of(step);
        if (place) step.declined = data_.backoffs.count(*place);
    }
    return step;
}

Tickets::Cursor Tickets::cursor_of(Slot slot) const {
    const WorkerRecord& worker = data_.workers[slot];
    return {worker.first_claim, 0, worker.load, worker.load - data_.workers.extra_weight(slot),
            worker.at};
}

Step Tickets::current_step(Slot slot) const {
    const WorkerRecord& worker = data_.workers[slot];
    Step step = step_at(worker, cursor_of(slot));
    step.ticket = {slot, worker.generation};
    return step;
}

std::size_t Tickets::steps(Ticket ticket, std::span<Step> out) const {
    if (!is_current(ticket)) return 0;
    const WorkerRecord& worker = data_.workers[ticket.index];
    Cursor cursor = cursor_of(ticket.index);
    std::size_t count = 0;
    for (bool over = false; !over && count < out.size(); ++count) {
        Step& step = out[count] = step_at(worker, cursor);
        if (count == 0) step.ticket = ticket;
        cursor.at = step.at;
        if (step.action == Action::deliver) {
            cursor.load = cursor.units = 0;
            over = worker.role == Role::supplier;
        } else if (step.action == Action::fetch || step.action == Action::store) {
            const Claim& claim = data_.inventory.claim(cursor.claim);
            cursor.load += data_.kinds.weigh(step.kind, step.quantity);
            cursor.units += step.quantity;
            cursor.fetched += step.quantity;
            if (cursor.fetched == claim.quantity)
                cursor = {claim.next, 0, cursor.load, cursor.units, step.at};
            over = step.action == Action::store && cursor.claim == no_slot;
        } else {
            over = true;
        }
    }
    return count;
}

void Tickets::prefetch(std::span<const Ticket> tickets) const {
    const Inventory& inventory = data_.inventory;
    // One pass for each link in the chain of records that a report reads.
    const auto pass = [&](auto visit) {
        for (const Ticket ticket : tickets) {
            if (is_current(ticket)) visit(data_.workers[ticket.index]);
        }
    };
    for (const Ticket ticket : tickets) {
        if (ticket.index < data_.workers.extent()) data_.workers.prefetch(ticket.index);
    }
    pass([&](const WorkerRecord& worker) {
        data_.workers.prefetch(worker.id);
        if (worker.job != no_slot) data_.jobs.prefetch(worker.job);
        if (worker.first_claim != no_slot) inventory.prefetch_claim(worker.first_claim);
    });
    pass([&](const WorkerRecord& worker) {
        if (worker.first_claim == no_slot) {
            if (worker.job != no_slot) data_.jobs.prefetch(data_.jobs[worker.job].id);
            return;
        }
        const Claim& claim = inventory.claim(worker.first_claim);
        inventory.prefetch_target(claim);
        if (claim.next != no_slot) inventory.prefetch_claim(claim.next);
    });
    pass([&](const WorkerRecord& worker) {
        if (worker.first_claim == no_slot) return;
        const Claim& claim = inventory.claim(worker.first_claim);
        if (claim.is_on_stack()) inventory.prefetch(inventory.stack(claim.target).id);
        if (claim.next != no_slot) inventory.prefetch_target(inventory.claim(claim.next));
    });
}

}  // namespace throng::jobs
