#include "assign/report_batch.hpp"

#include "assign/team_forming.hpp"
#include "search/search_prefetch.hpp"

namespace throng::jobs {

void ReportBatch::run(std::span<const StepReport> reports, std::span<Reported> results) {
    BatchRunner& batch = data_.batch;
    fates_.resize(reports.size());
    fetched_.resize(reports.size());
    for (std::size_t i = 0; i < reports.size(); ++i) batch.add(partition_of(reports[i].at), i);
    data_.journals.open(batch.used_keys());
    batch.run_keyed(
        "report steps",
        [&](std::size_t i) {
            const Slot worker = reports[i].ticket.index;
            if (worker < data_.workers.extent()) data_.workers.prefetch(worker);
            data_.index.shards().prefetch_list(reports[i].at);
            detail::prefetch_all<Reported>({&results[i], 1});
        },
        [&](std::size_t i) { prefetch_assignment(reports[i].ticket); },
        [&](std::size_t i) { prefetch_target(reports[i]); },
        [&](std::size_t i) { prefetch_next_target(reports[i]); },
        [&](std::size_t i) { fates_[i] = apply_if_local(reports[i], results[i], fetched_[i]); });
    data_.flush();

    haulers_.clear();
    for (Slot i = 0; i < reports.size(); ++i) {
        if (fates_[i] == Fate::gathers) haulers_.push_back(i);
    }
    if (!haulers_.empty()) gather(reports, results);
    for (std::size_t i = 0; i < reports.size(); ++i) {
        if (fates_[i] != Fate::in_turn) continue;
        report_in_turn(reports[i], results[i], fetched_[i]);
        if (fetched_[i] != 0) left_.find_or_add(results[i].stack.id, 0) = results[i].stack.quantity;
    }
    if (left_.size() != 0) restate_in_order(results);
}

/// A fetch that has waited for its turn must not seem to come after later ones from its stack.
void ReportBatch::restate_in_order(std::span<Reported> results) {
    for (std::size_t i = results.size(); i-- > 0;) {
        Units* left = fetched_[i] != 0 ? left_.find(results[i].stack.id) : nullptr;
        if (left != nullptr) results[i].stack.quantity = std::exchange(*left, *left + fetched_[i]);
    }
    left_.clear();
}

void ReportBatch::prefetch_assignment(Ticket ticket) const {
    if (!tickets_.is_current(ticket)) return;
    const WorkerRecord& worker = data_.workers[ticket.index];
    if (worker.job != no_slot) data_.jobs.prefetch(worker.job);
    if (worker.first_claim != no_slot) data_.inventory.prefetch_claim(worker.first_claim);
}

void ReportBatch::prefetch_target(const StepReport& report) const {
    data_.index.shards().prefetch_entries(report.at);
    if (!tickets_.is_current(report.ticket)) return;
    const Slot first = data_.workers[report.ticket.index].first_claim;
    if (first == no_slot) return;
    const Claim& claim = data_.inventory.claim(first);
    data_.inventory.prefetch_target(claim);
    if (claim.next != no_slot) data_.inventory.prefetch_claim(claim.next);
}

void ReportBatch::prefetch_next_target(const StepReport& report) const {
    if (!tickets_.is_current(report.ticket)) return;
    const Inventory& inventory = data_.inventory;
    const Slot first = data_.workers[report.ticket.index].first_claim;
    if (first == no_slot) return;
    const Slot next = inventory.claim(first).next;
    if (next != no_slot) inventory.prefetch_target(inventory.claim(next));
}

bool ReportBatch::is_local(const StepReport& report, const Step& done) const {
    const WorkerRecord& worker = data_.workers[report.ticket.index];
    if (done.at != report.at || done.from_kit || done.declined != 0 || worker.exposed ||
        data_.jobs.has_shelved() ||
        (worker.job != no_slot && !data_.jobs.is_plain(data_.jobs[worker.job]))) {
        return false;
    }
    if (done.action == Action::fetch || done.action == Action::store) {
        const Claim& claim = data_.inventory.claim(worker.first_claim);
        return data_.inventory.is_local(claim.what, claim.target);
    }
    // The end of an assignment frees what is left of its claims, wherever those are.
    return done.action == Action::deliver ||
           (done.action == Action::work && worker.first_claim == no_slot &&
            data_.jobs[worker.job].first_follower == no_slot);
}

ReportBatch::Fate ReportBatch::apply_if_local(const StepReport& report, Reported& result,
                                              Units& fetched) {
    fetched = 0;
    if (!tickets_.is_current(report.ticket)) {
        result = {};
        return Fate::done;
    }
    const Slot slot = report.ticket.index;
    const Step done = tickets_.current_step(slot);
    if (!is_local(report, done)) return Fate::in_turn;

    result.progress = {true};
    result.stack = stack_after(slot, done);
    if (done.action == Action::fetch) fetched = done.quantity;
    if (tickets_.apply(slot, done)) {
        if (tickets_.may_gather(slot, done)) return Fate::gathers;
        result.progress.next = tickets_.issue(slot);
    } else if (report.then_asks_from) {
        WorkerRecord& worker = data_.workers[slot];
        worker.duty = Duty::seeking;
        worker.at = *report.then_asks_from;
        data_.journals.note(report.at, Chore::Type::worker_asks, slot);
    }
    return Fate::done;
}

void ReportBatch::report_in_turn(const StepReport& report, Reported& result, Units& fetched) {
    const Slot slot = report.ticket.index;
    result = {};
    if (!tickets_.is_current(report.ticket)) return;
    const Step done = tickets_.current_step(slot);
    result.stack = stack_after(slot, done);
    if (done.action == Action::fetch && !done.from_kit) fetched = done.quantity;
    result.progress = tickets_.report(report.ticket);
    if (!result.progress.next && report.then_asks_from) {
        note_arrival(data_, slot, *report.then_asks_from);
        data_.workers.seek(slot, *report.then_asks_from);
    }
    data_.flush();
}

StackView ReportBatch::stack_after(Slot worker, const Step& fetch) const {
    if (fetch.action != Action::fetch || fetch.from_kit) return {};
    const Inventory& inventory = data_.inventory;
    StackView stack = inventory.view(inventory.claim(data_.workers[worker].first_claim).target);
    stack.quantity -= fetch.quantity;
    return stack;
}

void ReportBatch::gather(std::span<const StepReport> reports, std::span<Reported> results) {
    const auto worker_of = [&](std::size_t bidder) {
        return reports[haulers_[bidder]].ticket.index;
    };
    const auto own_site = [&](std::size_t bidder) -> const SiteRecord& {
        return data_.inventory.site(
            data_.inventory.claim(data_.workers[worker_of(bidder)].first_claim).target);
    };
    extras_.resize(haulers_.size());
    bids_.reset(haulers_.size());
    data_.batch.run_each(
        "gather more", haulers_.size(),
        [&](std::size_t i) { data_.workers.prefetch(worker_of(i)); },
        [&](std::size_t i) {
            prefetch_shards_near(data_, worker_of(i));
            data_.inventory.prefetch_claim(data_.workers[worker_of(i)].first_claim);
            bids_.prefetch(static_cast<Slot>(i));
        },
        [&](std::size_t i) {
            prefetch_stacks_near(data_, worker_of(i));
            data_.inventory.prefetch_target(
                data_.inventory.claim(data_.workers[worker_of(i)].first_claim));
        },
        [&](std::size_t i) { data_.index.shards().prefetch_list(own_site(i).at); },
        [&](std::size_t i) { data_.index.prefetch_lists(own_site(i).at, own_site(i).shelves); },
        [&](std::size_t i) { bid_for_extra_stack(static_cast<Slot>(i), worker_of(i)); },
        [&](std::size_t i) { bids_.find_rivals(static_cast<Slot>(i)); });
    bids_.award();

    const auto go_on = [&](std::size_t i) {
        const auto bidder = static_cast<Slot>(i);
        WorkerRecord& hauler = data_.workers[worker_of(i)];
        if (bids_.is_winning(bidder)) {
            Inventory& inventory = data_.inventory;
            const Slot room = bids_.bid(bidder, 1).claim;
            if (inventory.find_room(hauler.first_claim, extras_[i].site,
                                    bids_.bid(bidder, 1).kind) == no_slot) {
                inventory.append(hauler.first_claim, room);
            }
            const Slot units = bids_.bid(bidder, 0).claim;
            inventory.chain(units, std::exchange(hauler.first_claim, units));
            extras_[i] = {};
        }
        if (extras_[i].stack == no_slot)
            results[haulers_[i]].progress.next = tickets_.issue(worker_of(i));
    };
    data_.batch.run_each(
        "go on hauling", haulers_.size(),
        [&](std::size_t i) {
            data_.workers.prefetch(worker_of(i));
            bids_.prefetch(static_cast<Slot>(i));
            detail::prefetch_all<Reported>({&results[haulers_[i]], 1});
        },
        [&](std::size_t i) {
            data_.inventory.prefetch_claim(data_.workers[worker_of(i)].first_claim);
            if (bids_.is_winning(static_cast<Slot>(i))) bids_.prefetch_claims(static_cast<Slot>(i));
        },
        go_on);

    for (std::size_t i = 0; i < haulers_.size(); ++i) {
        if (extras_[i].stack == no_slot) continue;
        const WorkerRecord& hauler = data_.workers[worker_of(i)];
        if (units_of(data_, hauler, extras_[i]) <= 0)
            extras_[i] = choose_extra_stack(data_, hauler);
        tickets_.claim_extra_stack(worker_of(i), extras_[i]);
        results[haulers_[i]].progress.next = tickets_.issue(worker_of(i));
        data_.flush();
    }
}

void ReportBatch::bid_for_extra_stack(Slot bidder, Slot worker) {
    const WorkerRecord& hauler = data_.workers[worker];
    const ExtraStack extra = extras_[bidder] = choose_extra_stack(data_, hauler);
    if (extra.stack == no_slot) return;
    const Units units = units_of(data_, hauler, extra);
    const Kind kind = data_.inventory.stack(extra.stack).kind;
    const Slot own_room = data_.inventory.find_room(hauler.first_claim, extra.site, kind);
    bids_.place(bidder, worker,
                std::array{Bid{Thing::stack, kind, extra.stack, units},
                           Bid{Thing::site, kind, extra.site, units, own_room}});
}

}  // namespace throng::jobs
