#include "assign/tickets.hpp"

#include <ranges>
#include "search/wall_guard.hpp"

namespace throng::jobs {

Step Tickets::open(const Proposal& proposal) {
    Inventory& inventory = data_.inventory;
    WorkerRecord& worker = data_.workers[proposal.worker];
    const Slot target = proposal.target.record.slot;
    const Recipe* recipe = nullptr;
    if (proposal.is_haul()) {
        worker.first_claim =
            inventory.claim_room(proposal.worker, proposal.site, inventory.stack(target).kind,
                                 proposal.takes().front().quantity, no_slot);
    } else if (proposal.helps) {
        worker.job = target;
        worker.role = Role::helper;
        data_.jobs.join(target, proposal.worker);
    } else {
        worker.job = target;
        data_.jobs.take(target, proposal.worker, worker.owner());
        recipe = &data_.recipes[data_.jobs[target].recipe];
    }
    claim_all(proposal.worker, proposal.takes(), recipe);
    return issue(proposal.worker);
}

void Tickets::bid_for(const Proposal& proposal, Slot bidder, BidTable& bids) const {
    const Buckets& buckets = data_.index.buckets;
    const Slot target = proposal.target.record.slot;
    if (!proposal.is_planned || proposal.helps || proposal.take_count >= BidTable::most_bids)
        return;
    std::array<Bid, BidTable::most_bids> wanted;
    std::size_t count = 0;
    for (const Take& take : proposal.takes()) {
        const StackRecord& stack = data_.inventory.stack(take.stack);
        // Which bills are wanted depends on the claims before theirs.
        if (take.quantity <= 0 || take.tool || stack.fixed || buckets.has_bills_for(stack.kind))
            return;
        if (!proposal.is_haul() &&
            buckets.is_kept_and_scarce(buckets[proposal.target.bucket].reachable, stack.kind))
            return;
        wanted[count++] = {Thing::stack, stack.kind, take.stack, take.quantity};
    }
    if (proposal.is_haul()) {
        wanted[count++] = {Thing::site, wanted[0].kind, proposal.site, wanted[0].quantity};
    } else {
        const JobRecord& job = data_.jobs[target];
        const auto has_bills = [&](const Amount& made) { return buckets.has_bills_for(made.kind); };
        if (!data_.jobs.is_plain(job) ||
            data_.kits.meets(proposal.worker_id, data_.recipes[job.recipe]) != 0 ||
            std::ranges::any_of(data_.recipes[job.recipe].makes, has_bills)) {
            return;
        }
        wanted[count++] = {.thing = Thing::job, .target = target};
    }
    bids.place(bidder, proposal.worker, std::span(wanted).first(count));
}

Step Tickets::open_awarded(const Proposal& proposal, Slot bidder, const BidTable& bids) {
    WorkerRecord& worker = data_.workers[proposal.worker];
    worker.duty = Duty::busy;
    if (!proposal.is_haul()) worker.job = proposal.target.record.slot;
    for (std::size_t i = proposal.take_count + (proposal.is_haul() ? 1 : 0); i-- > 0;) {
        const Slot claim = bids.bid(bidder, i).claim;
        data_.inventory.chain(claim, std::exchange(worker.first_claim, claim));
    }
    return issue(proposal.worker);
}

Step Tickets::reserve(Slot worker, std::span<const Take> takes, const Recipe* recipe) {
    data_.workers[worker].role = Role::user;
    claim_all(worker, takes, recipe);
    return issue(worker);
}

Step Tickets::open_ordered_haul(Slot worker, Take load, Slot room) {
    data_.workers[worker].first_claim = room;
    data_.workers[worker].is_ordered = true;
    claim_all(worker, {&load, 1});
    return issue(worker);
}

Step Tickets::open_supply_run(Slot slot, Slot job, std::span<const Take> takes) {
    data_.workers.set_duty(slot, Duty::off);
    data_.workers[slot].role = Role::supplier;
    data_.workers[slot].job = job;
    data_.jobs.await_supply(job, slot);
    claim_all(slot, takes);
    return issue(slot);
}

/// The chain is built from its end.
void Tickets::claim_all(Slot slot, std::span<const Take> takes, const Recipe* recipe) {
    Inventory& inventory = data_.inventory;
    WorkerRecord& worker = data_.workers[slot];
    Slot& first = worker.first_claim;
    worker.duty = Duty::busy;
    const bool uses_kit = recipe != nullptr && data_.kits.has(worker.id);
    if (uses_kit) claim_kit(slot, *recipe, true);
    for (const Take& take : takes) {
        if (!take.tool || inventory.stack(take.stack).fixed) continue;
        first = inventory.lend(slot, take.stack, take.quantity, first);
    }
    for (const bool fixed : {true, false}) {
        for (const Take& take : takes | std::views::reverse) {
            if (inventory.stack(take.stack).fixed != fixed) continue;
            first = inventory.claim_units(slot, take.stack, take.quantity, first, take.tool);
        }
    }
    if (uses_kit) claim_kit(slot, *recipe, false);
}

/// Puts the claims on a kit's tools, or on the rest, before those that the worker has.
void Tickets::claim_kit(Slot slot, const Recipe& recipe, bool tools) {
    Inventory& inventory = data_.inventory;
    WorkerRecord& worker = data_.workers[slot];
    const Slot rest = worker.first_claim;
    Slot last = no_slot;
    data_.kits.plan(worker.id, recipe, [&](Amount items, const Demand& need) {
        if (need.tool != tools) return;
        const Slot claim = inventory.claim_kit(slot, items, rest, tools);
        if (last == no_slot) worker.first_claim = claim;
        if (last != no_slot) inventory.chain(last, claim);
        last = claim;
    });
}

Step Tickets::hand_over(const WorkerRecord& from, Slot to) {
    WorkerRecord& worker = data_.workers[to];
    worker.job = from.job;
    worker.first_claim = from.first_claim;
    if (worker.job != no_slot) data_.jobs.hand_over(worker.job, to);
    data_.inventory.hand_over(worker.first_claim, to);
    return current_step(to);
}

Step Tickets::pass_on(Slot from, Slot to) {
    WorkerRecord& holder = data_.workers[from];
    data_.workers.set_duty(to, Duty::busy);
    hand_over(holder, to);
    holder.job = holder.first_claim = no_slot;
    dismiss(from);
    return issue(to);
}

Step Tickets::take_over(Slot from, Slot to) {
    const Step first = pass_on(from, to);
    notify(from, ChangeCause::taken_over);
    return first;
}

std::optional<Progress> Tickets::intercept(Slot slot, const Step& done) {
    const WorkerRecord& worker = data_.workers[slot];
    if (done.action == Action::deliver && worker.role == Role::supplier) {
        // A game that saw no next step would ask for work, and never hear that it must put down the
        // load.
        revoke(slot, ChangeCause::supplied);
        return Progress{true, done};
    }
    if (done.action != Action::work) return std::nullopt;
    const Slot job = worker.job;
    const JobExtras& extras = data_.jobs.extras(data_.jobs[job]);
    if (extras.forming != 0) return Progress{false, done};
    if (!extras.is_wall) return std::nullopt;

    const WallGuard guard(data_, job);
    const bool is_inside = guard.is_on_wrong_side(worker);
    if (guard.must_wait() || guard.traps_seeker() || (is_inside && !guard.safe_stand(worker))) {
        revoke(slot, ChangeCause::would_trap);
        data_.jobs.shelve(job);
        return Progress{};
    }
    return is_inside ? std::optional(Progress{false, done}) : std::nullopt;
}

Progress Tickets::report(Ticket ticket) {
    if (!is_current(ticket)) return {};
    const Slot slot = ticket.index;
    const WorkerRecord& worker = data_.workers[slot];
    const Step done = current_step(slot);
    if (const std::optional<Progress> instead = intercept(slot, done)) return *instead;
    takeovers_.end(slot);
    if (done.declined != 0) data_.backoffs.reached(subject_of(done).value_or(Subject{}));
    if (!apply(slot, done)) return {true};
    if (may_gather(slot, done)) {
        data_.flush();
        claim_extra_stack(slot, choose_extra_stack(data_, worker));
    }
    return {true, issue(slot)};
}

Progress Tickets::report_round(Ticket ticket) {
    if (!is_current(ticket)) return {};
    const Slot slot = ticket.index;
    const Step done = current_step(slot);
    if (done.action != Action::work) return {false, done};
    if (const std::optional<Progress> instead = intercept(slot, done)) return *instead;
    const Slot job = std::exchange(data_.workers[slot].job, no_slot);
    data_.backoffs.reached(subject_of(data_.jobs[job].id));
    release_helpers(job);
    data_.jobs.finish_round(job);
    dismiss(slot);
    return {true};
}

bool Tickets::apply(Slot slot, const Step& done) {
    Inventory& inventory = data_.inventory;
    WorkerRecord& worker = data_.workers[slot];
    if (done.action == Action::fetch) {
        worker.at = done.at;
        data_.workers.add_to_load(slot, done.quantity, data_.kinds.weigh(done.kind, done.quantity));
        if (done.from_kit) data_.kits.take(worker.id, {done.kind, done.quantity});
        worker.first_claim = done.from_kit ? inventory.release(worker.first_claim)
                                           : inventory.pick_up(worker.first_claim, done.quantity);
        return true;
    }
    if (done.action == Action::deliver) {
        data_.workers.clear_load(slot);
        return true;
    }
    if (done.action == Action::store) {
        data_.workers.add_to_load(slot, -done.quantity,
                                  -data_.kinds.weigh(done.kind, done.quantity));
        worker.first_claim = inventory.put_down(worker.first_claim);
        if (worker.first_claim != no_slot) return true;
    }
    if (done.action == Action::work) finish(slot);
    dismiss(slot);
    return false;
}

bool Tickets::may_gather(Slot slot, const Step& done) const {
    const WorkerRecord& worker = data_.workers[slot];
    return done.action == Action::fetch && worker.first_claim != no_slot &&
           data_.inventory.claim(worker.first_claim).what == Claimed::room &&
           worker.load < worker.carry && !worker.is_ordered;
}

void Tickets::claim_extra_stack(Slot slot, ExtraStack extra) {
    if (extra.stack == no_slot) return;
    Inventory& inventory = data_.inventory;
    WorkerRecord& hauler = data_.workers[slot];
    const Units units = units_of(data_, hauler, extra);
    const Kind kind = inventory.stack(extra.stack).kind;
    const Slot room = inventory.claim_room(slot, extra.site, kind, units, hauler.first_claim);
    hauler.first_claim = inventory.claim_units(slot, extra.stack, units, room);
}

void Tickets::finish(Slot slot) {
    const Slot job = std::exchange(data_.workers[slot].job, no_slot);
    release_helpers(job);
    data_.jobs.finish(job);
}

std::optional<Units> Tickets::advance(Ticket ticket, Units work) {
    if (!is_current(ticket)) return std::nullopt;
    const Slot slot = data_.workers[ticket.index].job;
    if (slot == no_slot) return 0;
    JobStore& jobs = data_.jobs;
    const JobRecord& job = jobs[slot];
    if (work > 0 && data_.workers[ticket.index].role != Role::supplier &&
        jobs.extras(job).forming == 0 && current_step(job.worker).action == Action::work) {
        jobs.add_progress(slot, work);
        takeovers_.end(job.worker);
    }
    return jobs.extras(job).progress;
}

Progress Tickets::skip(Ticket ticket) {
    if (!is_current(ticket)) return {};
    const Step step = current_step(ticket.index);
    if (!step.optional) return {false, step};
    Slot& first = data_.workers[ticket.index].first_claim;
    first = data_.inventory.release(first);
    data_.inventory.give_up_room(first, step.kind, step.quantity);
    return {true, issue(ticket.index)};
}

bool Tickets::decline(Ticket ticket) {
    if (!is_current(ticket)) return false;
    const Step step = current_step(ticket.index);
    const bool is_work = data_.workers[ticket.index].role != Role::user;
    dismiss(ticket.index);
    const std::optional<Subject> place = subject_of(step);
    if (!place) return true;
    // The work is what a search chooses: a job, or a stack to haul.
    const bool place_is_work =
        is_work && (step.job ? place->thing == Thing::job : place->thing == Thing::stack);
    data_.backoffs.add(*place, true, place_is_work ? std::optional(step.worker) : std::nullopt);
    data_.review(*place);
    if (step.job && !place_is_work) data_.backoffs.add(subject_of(*step.job), false, step.worker);
    return true;
}

bool Tickets::avoid(Ticket ticket, std::uint32_t steps) {
    if (!is_current(ticket)) return false;
    const Step step = current_step(ticket.index);
    revoke(ticket.index, ChangeCause::danger);
    std::optional<Subject> place = subject_of(step);
    if (!place) return true;
    if (place->thing == Thing::site) {
        // A search for a site is the same for all, so it rests, though not for long at first.
        data_.backoffs.add(*place, true, std::nullopt);
    } else {
        // It is sent to an input that it shuns only if there is no other.
        if (step.job && data_.backoffs.shuns(step.worker, *place)) place = subject_of(*step.job);
        data_.backoffs.shun(*place, step.worker, steps);
    }
    data_.review(*place);
    return true;
}

bool Tickets::put_off(Ticket ticket, std::uint32_t steps) {
    if (!is_current(ticket) || data_.is_forced(ticket.index)) return false;
    const Step step = current_step(ticket.index);
    revoke(ticket.index, ChangeCause::put_off);
    const Subject work =
        step.job ? subject_of(*step.job) : subject_of(step).value_or(Subject{Thing::site});
    if (work.thing == Thing::site) return true;
    data_.backoffs.shun(work, step.worker, steps);
    data_.review(work);
    return true;
}

void Tickets::fetch_instead(Slot slot, Slot stack) {
    Inventory& inventory = data_.inventory;
    Slot& first = data_.workers[slot].first_claim;
    const Claim old = inventory.claim(first);
    if (inventory.stack(stack).unclaimed() < old.quantity) return;
    first = inventory.claim_units(slot, stack, old.quantity, inventory.release(first), old.tool);
    redirect(slot, ChangeCause::better_plan);
}

void Tickets::overrule_haul(Slot claim) {
    const Slot slot = data_.inventory.claim(claim).worker;
    const WorkerRecord& hauler = data_.workers[slot];
    if (hauler.load == 0 || hauler.first_claim != claim) return revoke(slot, ChangeCause::needed);
    skip({slot, hauler.generation});
    notify(slot, ChangeCause::needed);
}

bool Tickets::is_qualified(Slot slot) const {
    const WorkerRecord& worker = data_.workers[slot];
    if (worker.job != no_slot && data_.is_barred(worker, data_.jobs[worker.job])) return false;
    if (worker.role == Role::user || worker.role == Role::supplier || data_.is_forced(slot))
        return true;
    if (worker.job == no_slot) return data_.workers.trade(worker, JobType::haul) != nullptr;
    const JobRecord& job = data_.jobs[worker.job];
    const Trade* trade = data_.workers.trade(worker, job.type);
    return trade != nullptr && trade->skill >= data_.recipes[job.recipe].staffing.skill;
}

bool Tickets::may_keep_claims(Slot slot) const {
    const Inventory& inventory = data_.inventory;
    const WorkerRecord& worker = data_.workers[slot];
    const auto claimed_of_kit = [&](Kind kind) {
        Units units = 0;
        for (Slot next = worker.first_claim; next != no_slot; next = inventory.claim(next).next) {
            const Claim& claim = inventory.claim(next);
            units += claim.what == Claimed::kit && claim.kind == kind ? claim.quantity : 0;
        }
        return units;
    };
    const auto may_have = [&](Kind kind) {
        return may_use(worker.owner(), data_.kinds.owner_of(kind));
    };
    const auto may_keep = [&](const Claim& claim) {
        if (claim.is_on_stack()) return may_have(inventory.stack(claim.target).kind);
        if (claim.what == Claimed::loan) return may_have(static_cast<Kind>(claim.target));
        if (claim.what == Claimed::kit)
            return claimed_of_kit(claim.kind) <= data_.kits.units(worker.id, claim.kind);
        return may_have(claim.kind) && may_use(worker.owner(), inventory.site(claim.target).owner);
    };
    for (Slot next = worker.first_claim; next != no_slot; next = inventory.claim(next).next) {
        if (!may_keep(inventory.claim(next))) return false;
    }
    return true;
}

void Tickets::revoke_overdrawn_sites() {
    Inventory& inventory = data_.inventory;
    for (const Slot site : inventory.overdrawn_sites()) {
        for (Slot worker = 0; (worker = inventory.overdrawn(inventory.site(site))) != no_slot;)
            revoke(worker);
    }
    inventory.overdrawn_sites().clear();
}

void Tickets::dismiss(Slot slot) {
    WorkerRecord& worker = data_.workers[slot];
    takeovers_.end(slot);
    while (worker.first_claim != no_slot) {
        worker.first_claim = data_.inventory.release(worker.first_claim);
    }
    const Role role = worker.role;
    worker.role = Role::leader;
    worker.is_ordered = false;
    worker.changed = false;
    data_.workers.clear_load(slot);
    data_.workers.set_duty(slot, Duty::off);
    const Slot job = std::exchange(worker.job, no_slot);
    if (job == no_slot) return;
    if (role == Role::supplier) {
        data_.jobs.end_supply(slot);
    } else if (role != Role::helper) {
        release_helpers(job);
        data_.jobs.give_back(job);
    } else if (!data_.jobs.leave(job, slot)) {
        revoke(data_.jobs[job].worker);
    }
}

void Tickets::release_helpers(Slot job) {
    for (const Slot helper : data_.jobs.extras(data_.jobs[job]).helpers) release_helper(helper);
}

void Tickets::release_helper(Slot helper) {
    data_.workers[helper].job = no_slot;
    revoke(helper);
}

void Tickets::revoke(Slot slot, ChangeCause cause) {
    dismiss(slot);
    notify(slot, cause);
}

void Tickets::call_off_supplies(Slot job, ChangeCause cause) {
    for (Slot worker = 0; (worker = data_.jobs.supplies().supplier_of(job)) != no_slot;) {
        data_.workers[worker].job == job ? revoke(worker, cause)
                                         : data_.jobs.stop_waiting_for(job, worker);
    }
}

void Tickets::clear_job(Slot job, ChangeCause cause) {
    if (data_.jobs[job].worker != no_slot) revoke(data_.jobs[job].worker, cause);
    call_off_supplies(job, cause);
}

void Tickets::redirect(Slot slot, ChangeCause cause) {
    takeovers_.end(slot);
    issue(slot);
    notify(slot, cause);
}

void Tickets::notify(Slot slot, ChangeCause cause) {
    if (!data_.workers[slot].changed) changed_.emplace_back(slot, cause);
    data_.workers[slot].changed = true;
}

std::optional<Change> Tickets::take_change() {
    while (next_changed_ < changed_.size()) {
        const auto [slot, cause] = changed_[next_changed_++];
        WorkerRecord& worker = data_.workers[slot];
        if (!worker.changed) continue;
        worker.changed = false;
        if (worker.duty != Duty::busy) return Change{worker.id, std::nullopt, cause};
        return Change{worker.id, current_step(slot), cause};
    }
    changed_.clear();
    next_changed_ = 0;
    return std::nullopt;
}

bool Tickets::is_current(Ticket ticket) const {
    if (ticket.index >= data_.workers.extent()) return false;
    const WorkerRecord& worker = data_.workers[ticket.index];
    return worker.duty == Duty::busy && worker.generation == ticket.generation;
}

Step Tickets::issue(Slot slot) {
    WorkerRecord& worker = data_.workers[slot];
    if (++worker.generation == 0) ++worker.generation;
    const Step step = current_step(slot);
    if (step.action == Action::work && data_.jobs[worker.job].has_extras) {
        data_.jobs.mark_supplied(worker.job);
    }
    return step;
}

}  // namespace throng::jobs
