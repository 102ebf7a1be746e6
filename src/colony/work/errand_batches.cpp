// The part of Errands that takes the steps that are done to the board, and follows them up.
#include "throng/core/detail/pipeline.hpp"
#include "work/errands.hpp"

namespace throng::colony {

void Errands::run_batches(Outboxes boxes) {
    while (report(boxes)) {
        deposit(boxes);
        for_each_outbox(boxes, "follow up steps", [&](Outbox& out) { follow_up(out); });
        catch_up(boxes);
    }
}

bool Errands::report(Outboxes boxes) {
    reports_.clear();
    for (Outbox* out : boxes) {
        out->first_result = reports_.size();
        out->reported.clear();
        out->deposited.clear();
        out->reported.swap(out->done);
        out->deposited.swap(out->deposits);
        for (const Outbox::Done& done : out->reported) reports_.push_back(done.report);
    }
    if (reports_.empty()) return false;
    if (reported_.size() < reports_.size()) reported_.resize(reports_.size());
    driver_.board.report_all(reports_, std::span(reported_).first(reports_.size()));

    if (boxes[0]->is_alone && reported_[0].progress.accepted)
        driver_.end_job_alone(boxes[0]->reported[0].worker);
    return true;
}

void Errands::deposit(Outboxes boxes) {
    deposits_.clear();
    for (Outbox* out : boxes) {
        std::span<Outbox::Deposit> rest = out->deposited;
        for (std::size_t i = 0; i < out->reported.size(); ++i) {
            Outbox::Done& done = out->reported[i];
            const std::span<Outbox::Deposit> own = rest.first(done.deposits);
            rest = rest.subspan(done.deposits);
            if (!reported_[out->first_result + i].progress.accepted) continue;
            if (done.is_fetch) driver_.workers.loads.acquire_unset({&done.spare_load, 1});
            for (Outbox::Deposit& deposit : own) {
                if (!admit(deposit)) continue;
                deposit.result = static_cast<Slot>(deposits_.size());
                deposits_.push_back(deposit.items);
            }
        }
    }
    if (deposits_.empty()) return;
    if (deposited_.size() < deposits_.size()) deposited_.resize(deposits_.size());
    parts_.ground.deposit_all(deposits_, std::span(deposited_).first(deposits_.size()));
}

bool Errands::admit(Outbox::Deposit& deposit) {
    jobs::Deposit& items = deposit.items;
    const Catalog& catalog = parts_.ground.catalog();
    const auto make_it = [&](jobs::Kind kind) {
        items =
            parts_.ground.deposit_of({.at = items.at, .kind = kind, .quantity = items.quantity});
    };
    if (deposit.product_of == no_slot) {
        if (deposit.marks == Marks{} || catalog[items.kind].traits.owner != jobs::Owner{})
            return true;
        Marks marks = Marks::of(catalog[items.kind].traits);
        marks.owner = deposit.marks.owner;
        if (const Result<jobs::Kind> owned = parts_.variants.with_marks(items.kind, marks)) {
            parts_.ground.count_converted(items.kind, *owned, items.quantity);
            make_it(*owned);
        }
        return true;
    }
    if (deposit.marks != Marks{} || catalog.has_ages()) {
        const Result<jobs::Kind> kind = parts_.variants.get(items.kind, deposit.marks, driver_.now);
        // With no number to be had, the units lose their traits rather than be lost.
        kind ? make_it(*kind) : warn(kind.error(), deposit.product_of);
    }
    const Result<> counted = parts_.ground.count_created(items.kind, items.quantity);
    if (!counted) warn(counted.error(), deposit.product_of);
    return counted.has_value();
}

void Errands::follow_up(Outbox& out) const {
    const std::span<const Outbox::Done> all = out.reported;
    std::span<const Outbox::Deposit> rest = out.deposited;
    for (const Outbox::Deposit& deposit : rest) {
        if (deposit.result != no_slot)
            detail::prefetch_all<jobs::Deposited>({&deposited_[deposit.result], 1});
    }
    // The board is ahead of the colony until `catch_up`, so nobody may act alone before that.
    const bool is_alone = std::exchange(out.is_alone, false);
    out.direct_log = nullptr;
    detail::pipeline(
        all.size(),
        [&](std::size_t i) {
            prefetch_worker(all[i].worker);
            detail::prefetch_all<jobs::Reported>({&reported_[out.first_result + i], 1});
        },
        [&](std::size_t i) {
            prefetch_assignment(all[i].worker);
            if (all[i].spare_load != no_slot) driver_.workers.loads.prefetch(all[i].spare_load);
            const std::optional<jobs::Step>& next = reported_[out.first_result + i].progress.next;
            if (!next) return;
            driver_.grid.prefetch(all[i].report.at);
            driver_.grid.prefetch(next->at);
            if (next->action == jobs::Action::work) driver_.grid.prefetch_step(next->at);
        },
        [&](std::size_t i) {
            const JobDriver::Outcome outcome{reported_[out.first_result + i],
                                             rest.first(all[i].deposits), deposited_};
            rest = rest.subspan(all[i].deposits);
            if (outcome.reported.progress.accepted) driver_.follow_up(all[i], outcome, out);
        });
    out.is_alone = is_alone;
}

/// Another core has written the lists, and what they name lies all over.
void Errands::prefetch_chores(const Outbox& out) const {
    for (const EndedJob& job : out.ended_jobs) driver_.jobs.prefetch_close(job);
    for (const JobEdit& job : out.edits) parts_.ground.prefetch_reshaped(job.edit.at);
    for (const StackId id : out.stacks.gone) parts_.ground.stack_ids.prefetch(id);
}

void Errands::catch_up(Outboxes boxes) {
    stack_changes_.clear();
    for (Outbox* out : boxes) {
        parts_.events.take_from(out->pickups);
        prefetch_chores(*out);
        stack_changes_.push_back(&out->stacks);
    }
    parts_.ground.commit(stack_changes_);

    for (Outbox* out : boxes) {
        parts_.events.take_from(out->events);
        parts_.totals.jobs_done += std::exchange(out->jobs_done, 0);
        parts_.totals.units_hauled += std::exchange(out->units_hauled, 0);
        for (const Slot load : out->freed_loads) driver_.workers.loads.release(load);
        for (const JobEdit& edit : out->edits) driver_.jobs.retain_terms(edit.terms);
        for (const EndedJob& job : out->ended_jobs) driver_.assignments.close_job(job);
        out->freed_loads.clear();
        out->ended_jobs.clear();
    }
    for (Outbox* out : boxes) {
        for (const Slot worker : out->directed) driver_.assignments.go_on(worker);
        out->directed.clear();
    }
    edit_map(boxes);
    driver_.assignments.handle_changes();
}

void Errands::edit_map(Outboxes boxes) {
    edits_.clear();
    for (Outbox* out : boxes) {
        edits_.insert(edits_.end(), out->edits.begin(), out->edits.end());
        out->edits.clear();
    }
    if (edits_.empty()) return;
    if (!boxes[0]->is_alone) {
        parts_.map.set_tiles(edits_);
    } else {
        const JobEdit& job = edits_.front();
        const Result<> set = parts_.map.set_tile(job.edit.at, job.edit.tile, job.builder);
        if (!set) warn(set.error(), job.terms);
    }
    for (const JobEdit& job : edits_) driver_.jobs.release_terms(job.terms);
}

/// A command warns at most once, and the terms of its jobs outlive it.
void Errands::warn(const Error& error, Slot terms_slot) {
    JobTerms& terms = driver_.jobs.terms[terms_slot];
    if (!std::exchange(terms.has_warned, true))
        parts_.warnings.push_back({terms.command, error.message});
}

}  // namespace throng::colony
