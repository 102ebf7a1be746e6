#include "work/job_endings.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::colony {

Result<> JobEndings::decide(Slot job, const Decide& decided) {
    Catalog& catalog = changes_.catalog;
    const std::span<const Amount> makes =
        decided.makes ? std::span(*decided.makes) : std::span<const Amount>();
    THRONG_TRY(check_products(catalog, makes));
    for (const Amount& product : makes) THRONG_TRY(catalog.check_known("makes", product.kind));
    THRONG_TRY(detail::check_range("quality", decided.quality.value_or(0), 0, 255));
    THRONG_TRY(catalog.check_traits({}, decided.material));

    Decision& decision = jobs_.decide(job);
    decision.result = decided.result;
    decision.has_makes = decided.makes.has_value();
    if (decided.quality) decision.quality = static_cast<std::uint8_t>(*decided.quality);
    if (!decided.material.empty()) decision.material = catalog.material(decided.material);
    for (const auto& [kind, quantity] : makes)
        decision.makes.push_back({catalog.known_kind(kind), quantity});
    const Slot worker = jobs_[job].worker;
    if (worker != no_slot && workers_[worker].activity == Activity::awaiting)
        assignments_.walkers.set_errand(worker, assignments_.now);
    return {};
}

bool JobEndings::is_ready_to_finish(Slot slot) {
    Worker& worker = workers_[slot];
    const Slot job = worker.job;
    const JobTerms& terms = jobs_.terms_of(job);
    if (terms.decide_within != 0 && jobs_.decision_of(job) == nullptr && !ask_game(slot))
        return false;
    if (worker.activity == Activity::awaiting) {
        worker.activity = Activity::walking;
        worker.until = 0;
    }
    if (const Decision* decision = jobs_.decision_of(job);
        decision != nullptr && decision->result != JobResult::done) {
        end_round(slot, *decision);
        return false;
    }
    return !terms.carries || changes_.targets.carry_on(slot);
}

bool JobEndings::ask_game(Slot slot) {
    Worker& worker = workers_[slot];
    if (worker.activity == Activity::awaiting) {
        jobs_.decide(worker.job);  // Its time is up.
        return true;
    }
    if (const std::optional<Decide> answer = judge_.decide(slot, assignments_.walkers[slot].at)) {
        const Result<> noted = decide(worker.job, *answer);
        if (noted) return true;
        warn(worker.job, noted.error());
    }
    worker.activity = Activity::awaiting;
    worker.until = assignments_.now + jobs_.terms_of(worker.job).decide_within;
    assignments_.walkers.set_errand(slot, worker.until);
    if (Event* event = assignments_.emit.task(EventKind::finishing, slot))
        event->until = worker.until;
    return false;
}

void JobEndings::end_round(Slot slot, const Decision& decision) {
    Worker& worker = workers_[slot];
    const Slot job = worker.job;
    const jobs::JobId id = jobs_.board_id(job);
    const Cause cause = decision.result == JobResult::failed ? Cause::failed : Cause::another_round;
    const Marks marks = marks_of_products(slot);
    const bool has_used_inputs = assignments_.cargo.destroy_inputs(slot, cause == Cause::failed);
    const Position floor = settle(changes_.grid, assignments_.walkers[slot].at);
    for (const jobs::Amount product : decision.makes) make(slot, product, marks, floor);
    jobs_.forget_decision(job);
    if (Event* event = assignments_.emit.task(EventKind::round_ended, slot)) event->cause = cause;
    assignments_.progress.set_progress(job, 0, assignments_.emit);

    if (cause == Cause::failed && !jobs_.terms_of(job).is_bill)
        return assignments_.cancel_job(id, cause);
    if (cause == Cause::another_round && !has_used_inputs) {
        worker.activity = Activity::walking;
        return assignments_.walkers.set_errand(slot, assignments_.now);
    }
    assignments_.drop(slot, cause);
    if (cause == Cause::failed) changes_.orders.lift(job, cause);
    std::optional<jobs::Step> first;
    if (cause == Cause::another_round && !worker.has_orders)
        first = assignments_.board.claim(workers_.board_id(slot), assignments_.walkers[slot].at, id)
                    .value();
    if (!first) return assignments_.seek_work(slot);
    assignments_.take(*first, task_of(*first), assignments_.emit);
    assignments_.turn_to(slot, *first);
}

void JobEndings::make(Slot worker, jobs::Amount product, Marks marks, Position at) {
    Ground& ground = assignments_.ground;
    const Result<jobs::Kind> kind = changes_.variants.get(product.kind, marks, assignments_.now);
    if (kind) {
        product.kind = *kind;
    } else {
        warn(workers_[worker].job, kind.error());  // The product has no traits.
    }
    if (const Result<> counted = ground.count_created(product.kind, product.quantity); !counted)
        return warn(workers_[worker].job, counted.error());
    ground.put_all({.kind = product.kind, .quantity = product.quantity}, {&at, 1},
                   [&](const Stack& stack) {
                       if (Event* event = assignments_.emit.task(EventKind::created, worker)) {
                           set_units(*event, stack, product.quantity);
                           event->at = at;
                       }
                   });
}

void JobEndings::warn(Slot job, const Error& error) {
    JobTerms& terms = jobs_.terms[jobs_[job].terms];
    if (!std::exchange(terms.has_warned, true)) warnings_.push_back({terms.command, error.message});
}

std::span<const jobs::Amount> JobEndings::products_of(Slot job) const {
    const Decision* decision = jobs_.decision_of(job);
    return decision != nullptr && decision->has_makes ? decision->makes : jobs_.terms_of(job).makes;
}

Position JobEndings::place_of_products(Slot worker) const {
    const Slot job = std::as_const(workers_)[worker].job;
    const JobTerms& terms = jobs_.terms_of(job);
    const bool is_a_kill = terms.has_target && terms.effect == Effect::remove;
    const Slot beside = is_a_kill ? std::as_const(jobs_.targets)[job].target : worker;
    return settle(changes_.grid, assignments_.walkers[beside].at);
}

Marks JobEndings::marks_of_products(Slot slot) const {
    const Catalog& catalog = changes_.catalog;
    const Worker& worker = std::as_const(workers_)[slot];
    const JobTerms& terms = jobs_.terms_of(worker.job);
    Marks marks;
    if (const jobs::Amount* units = terms.inherits ? jobs_.set_aside.find(worker.job) : nullptr) {
        marks = Marks::of(catalog[units->kind].traits);
    } else if (terms.inherits && !terms.inputs.needs.empty()) {
        // Of unlike units, those that it has most of count.
        const jobs::Need& first = terms.inputs.needs.front();
        std::pair<Units, Marks> most;
        std::as_const(workers_).for_each_load(worker, [&](const Load& load) {
            const KindRecord& record = catalog[load.kind];
            if (record.base == first.kind ||
                std::ranges::count(first.substitutes, record.base) != 0)
                most = std::max(most, {load.quantity, Marks::of(record.traits)});
        });
        marks = most.second;
    }
    marks = {worker.owner, terms.quality.value_or(marks.quality),
             terms.material.value_or(marks.material)};
    if (const Decision* decision = jobs_.decision_of(worker.job))
        marks = {worker.owner, decision->quality.value_or(marks.quality),
                 decision->material.value_or(marks.material)};
    return marks;
}

void JobEndings::change_fixed_units(Slot worker) {
    const Slot job = workers_[worker].job;
    const Effect effect = jobs_.terms_of(job).effect;
    const jobs::Kind kind = jobs_.set_aside.value_or(job, {}).kind;
    const KindRules& rules = changes_.catalog.rules_of(kind);
    if (!rules.fixed || effect == Effect::none) return;
    Ground& ground = assignments_.ground;
    const std::optional<Stack> stack = ground.find_stack(jobs_[job].at, kind, false);
    if (!stack) return;
    ground.destroy(*stack, stack->quantity);
    if (effect == Effect::uninstall && rules.installed_from)
        make(worker, {*rules.installed_from, stack->quantity},
             Marks::of(changes_.catalog[kind].traits), stack->at);
}

void JobEndings::note_finished(Slot worker) {
    const Slot job = workers_[worker].job;
    const JobTerms& terms = jobs_.terms_of(job);
    if (terms.has_target)
        pending_ = {worker, jobs_.targets[job].target, terms.effect, terms.satisfies};
    if (terms.has_stack) change_fixed_units(worker);
    jobs_.forget_decision(job);
}

void JobEndings::apply_effect() {
    if (pending_.target == no_slot) return;
    const auto [worker, target, effect, satisfies] = std::exchange(pending_, {});
    if (satisfies != no_slot && workers_[target].has_mind)
        assignments_.minds->satisfy(target, satisfies);
    switch (effect) {
        case Effect::none:
        case Effect::uninstall:
            return;
        case Effect::remove:
            changes_.remove(target);
            return assignments_.handle_changes();
        case Effect::down:
            changes_.down(target);
            break;
        case Effect::revive:
            changes_.revive(target);
            break;
        case Effect::capture:
            changes_.set_owner(target, workers_[worker].owner);
            break;
    }
    assignments_.emit.updated(target);
    assignments_.handle_changes();
}

}  // namespace throng::colony
