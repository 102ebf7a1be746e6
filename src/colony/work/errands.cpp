#include "work/errands.hpp"

#include "throng/core/detail/pipeline.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::colony {

Errands::Errands(const Parts& parts, Executor& executor, Memory* memory)
    : parts_(parts),
      driver_(parts.driver),
      executor_(executor),
      memory_(memory),
      outboxes_(memory),
      alone_(driver_.now, memory),
      active_(memory),
      reports_(memory),
      reported_(memory),
      deposits_(memory),
      deposited_(memory),
      stack_changes_(memory),
      edits_(memory),
      reshaped_(driver_.grid, memory) {
    alone_.is_alone = true;
}

void Errands::run_due() {
    Walkers& walkers = driver_.walkers;
    open(walkers.begin_errands());
    if (active_.empty()) return;
    for_each_outbox(active_, "run errands", [&](Outbox& out) {
        const std::span<const Alarm> due = walkers.take_errands(out.group);
        out.may_reshape = true;
        detail::pipeline(
            due.size(), [&](std::size_t i) { prefetch_worker(due[i].who); },
            [&](std::size_t i) { prefetch_assignment(due[i].who); },
            [&](std::size_t i) { prefetch_site(due[i].who); },
            [&](std::size_t i) { prefetch_site_contents(due[i].who); },
            [&](std::size_t i) {
                if (walkers.is_live(due[i])) driver_.run_errand(due[i].who, out);
            });
        out.may_reshape = false;
    });
    admit_reshapers();
    catch_up(active_);
    finish_pass();
}

void Errands::begin(std::span<const jobs::Step> steps) {
    if (steps.empty()) return driver_.assignments.handle_changes();
    GroupSet groups = 0;
    for (const jobs::Step& step : steps) groups |= only_group(group_of(slot_of(step.worker)));
    open(groups);
    for (Slot i = 0; i < steps.size(); ++i)
        outboxes_[group_of(slot_of(steps[i].worker))].assigned.push_back(i);

    for_each_outbox(active_, "begin assignments", [&](Outbox& out) {
        const auto step = [&](std::size_t i) -> const jobs::Step& {
            return steps[out.assigned[i]];
        };
        const auto prefetch = [&](std::size_t i) {
            prefetch_worker(slot_of(step(i).worker));
            driver_.grid.prefetch(step(i).at);
            driver_.grid.prefetch_step(step(i).at);
            if (const auto job = step(i).job; job && !is_named(*job))
                driver_.jobs.prefetch(slot_of(*job));
        };
        std::size_t directed = 0;
        const auto take_up = [&](std::size_t i) {
            const Slot slot = slot_of(step(i).worker);
            driver_.begin(step(i), out);
            if (!driver_.workers[slot].is_directed()) return driver_.set_about(slot, out);
            out.assigned[directed++] = out.assigned[i];
        };
        detail::pipeline(
            out.assigned.size(),
            [&](std::size_t i) { detail::prefetch_all<jobs::Step>({&step(i), 1}); }, prefetch,
            [&](std::size_t i) {
                driver_.grid.prefetch(driver_.walkers[slot_of(step(i).worker)].at);
            },
            take_up);
        out.assigned.resize(directed);
    });

    bool has_directed = false;
    for (Outbox* out : active_) {
        parts_.events.take_from(out->events);
        for (const Slot i : out->assigned) driver_.ask_director(slot_of(steps[i].worker));
        has_directed = has_directed || !out->assigned.empty();
    }
    driver_.assignments.handle_changes();
    if (has_directed) {
        for_each_outbox(active_, "set about assignments", [&](Outbox& out) {
            for (const Slot i : out.assigned) {
                const Slot slot = slot_of(steps[i].worker);
                if (driver_.workers[slot].ticket == steps[i].ticket) driver_.set_about(slot, out);
            }
            out.assigned.clear();
        });
    }
    catch_up(active_);
    finish_pass();
}

void Errands::start_held(Slot slot) {
    Worker& worker = driver_.workers[slot];
    worker.on_hold = false;
    worker.activity = Activity::walking;
    driver_.walkers.halt(slot);
    act_alone(slot, Outbox::Turn::errand);
}

void Errands::open(GroupSet groups) {
    active_.clear();
    for_each_group(groups, [&](unsigned group) {
        while (outboxes_.size() <= group) {
            const auto next = static_cast<unsigned>(outboxes_.size());
            outboxes_.emplace_back(driver_.now, memory_).group = next;
        }
        active_.push_back(&outboxes_[group]);
    });
}

void Errands::for_each_outbox(Outboxes boxes, const char* name, FunctionRef<void(Outbox&)> act) {
    const auto run_some = [&](Batch batch) {
        for (Outbox* out : boxes.subspan(batch.begin, batch.end - batch.begin)) {
            out->lane = batch.lane;
            out->pickups.subscribed = out->events.subscribed = parts_.events.subscribed;
            act(*out);
        }
    };
    if (boxes.size() == 1) return run_some({0, 1, 0});
    if (!boxes.empty()) parallel_for(executor_, boxes.size(), 1, run_some, name);
}

/// A worker whose edit is near an earlier one waits for its turn.
void Errands::admit_reshapers() {
    reshaped_.clear();
    for (Outbox* out : active_) {
        for (const auto& [worker, at] : out->reshapers) {
            if (reshaped_.has_any_near(at)) {
                driver_.waits_for_turn(worker, *out);
            } else {
                reshaped_.add(at);
                driver_.list_done(worker, *out);
            }
        }
        out->reshapers.clear();
    }
}

void Errands::finish_pass() {
    run_batches(active_);
    const TraceScope scope(executor_.tracer(), "act in turn");
    for (Outbox* out : active_) {
        for (const auto& [alarm, turn] : out->in_turn) {
            if (driver_.walkers.is_live(alarm)) act_alone(alarm.who, turn);
        }
        out->in_turn.clear();
    }
}

void Errands::act_alone(Slot worker, Outbox::Turn turn) {
    for (;;) {
        alone_.direct_log = &parts_.events;
        turn == Outbox::Turn::errand ? driver_.run_errand(worker, alone_)
                                     : driver_.set_about(worker, alone_);
        catch_up(std::array{&alone_});
        run_batches(std::array{&alone_});
        driver_.endings.apply_effect();
        if (alone_.in_turn.empty()) return;
        // It has been left more to do, now that the board and the colony agree again.
        const auto [alarm, next] = alone_.in_turn.back();
        alone_.in_turn.clear();
        if (!driver_.walkers.is_live(alarm)) return;
        turn = next;
    }
}

void Errands::prefetch_worker(Slot worker) const {
    driver_.workers.prefetch(worker);
    driver_.walkers.prefetch(worker);
}

void Errands::prefetch_assignment(Slot slot) const {
    const WorkerStore& workers = driver_.workers;
    const Worker& worker = workers[slot];
    if (worker.job != no_slot) driver_.jobs.prefetch(worker.job);
    if (worker.first_load != no_slot) workers.loads.prefetch(worker.first_load);
}

void Errands::prefetch_site(Slot slot) const {
    const Worker& worker = std::as_const(driver_.workers)[slot];
    if (worker.job == no_slot || worker.action != jobs::Action::work) return;
    if (!std::as_const(driver_.jobs)[worker.job].reshapes) {
        if (worker.activity == Activity::walking) driver_.grid.prefetch_step(worker.target);
    } else if (worker.activity == Activity::working) {
        driver_.grid.prefetch(worker.target);
        driver_.grid.prefetch_tile(worker.target);
        driver_.board.prefetch_tile(worker.target);
    }
}

void Errands::prefetch_site_contents(Slot slot) const {
    const Worker& worker = std::as_const(driver_.workers)[slot];
    if (worker.activity == Activity::working && std::as_const(driver_.jobs)[worker.job].reshapes) {
        driver_.board.prefetch_things(worker.target);
    }
}

}  // namespace throng::colony
