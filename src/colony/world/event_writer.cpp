#include "world/event_writer.hpp"

namespace throng::colony {

void EventWriter::describe(EventKind kind, Slot slot) const {
    if (Event* event = worker(kind, slot)) {
        event->mover = workers_.doors.given_mover(walkers_[slot].mover);
        event->traits.owner = static_cast<std::uint8_t>(workers_[slot].owner);
    }
}

void EventWriter::activity_changed(Slot slot) const {
    if (Event* event = task(EventKind::activity_changed, slot)) {
        event->activity = workers_[slot].activity;
    }
}

void EventWriter::use_failed(Slot worker, Cause cause) const {
    if (Event* event = this->worker(EventKind::use_failed, worker)) event->cause = cause;
}

void EventWriter::posted(Slot slot, std::int32_t priority) const {
    if (Event* event = job(EventKind::posted, slot)) {
        event->quantity = jobs_.terms_of(slot).work;
        event->repeats = jobs_.terms_of(slot).is_bill;
        event->priority = priority;
        event->traits.owner = static_cast<std::uint8_t>(jobs_.terms_of(slot).owner);
    }
}

void EventWriter::progressed(Slot slot) const {
    Event* event = job(EventKind::progressed, slot);
    if (event == nullptr) return;
    const Job& record = jobs_[slot];
    const Tick work = jobs_.terms_of(slot).work;
    const std::int64_t progress = record.progress(event->tick, work);
    event->quantity = progress / usual_rate;
    event->fraction = static_cast<std::uint8_t>(progress % usual_rate);
    event->rate = record.rate;
    if (record.rate != 0) event->until = record.finishes_at(work);
}

void EventWriter::job_changed(Slot slot, const jobs::Board& board) const {
    Event* event = job(EventKind::job_changed, slot);
    if (event == nullptr) return;
    const jobs::JobStatus status = board.status(jobs_.board_id(slot)).value();
    event->priority = status.priority;
    event->traits.owner = static_cast<std::uint8_t>(jobs_.terms_of(slot).owner);
    event->quantity = jobs_.terms_of(slot).work;
    if (status.forced_on) set_worker(*event, slot_of(*status.forced_on));
}

void EventWriter::danger(EventKind kind, const ActiveDanger& danger) const {
    if (Event* event = log_.add(kind, danger.at)) {
        event->quantity = danger.radius;
        event->until = danger.until;
    }
}

void EventWriter::set_worker(Event& event, Slot worker) const {
    event.worker = workers_[worker].id;
    event.worker_user = workers_[worker].user;
}

void EventWriter::set_job(Event& event, Slot job) const {
    event.job = jobs_[job].id;
    event.job_user = jobs_[job].user;
    event.type = public_number(jobs_.terms_of(job).type);
    if (jobs_[job].is_special && jobs_.targets.has(job))
        event.target = workers_[jobs_.targets[job].target].id;
}

Event* EventWriter::add_worker_event(EventKind kind, Slot worker) const {
    Event* event = log_.add(kind, walkers_[worker].at);
    set_worker(*event, worker);
    return event;
}

Event* EventWriter::add_task_event(EventKind kind, Slot worker) const {
    Event* event = add_worker_event(kind, worker);
    event->task = workers_[worker].task;
    if (workers_[worker].job != no_slot) set_job(*event, workers_[worker].job);
    return event;
}

Event* EventWriter::add_job_event(EventKind kind, Slot job) const {
    Event* event = log_.add(kind, jobs_[job].at);
    set_job(*event, job);
    return event;
}

Event* EventWriter::add_load_event(EventKind kind, Slot worker, const Load& load) const {
    Event* event = add_task_event(kind, worker);
    event->at = load.left_at.value_or(event->at);
    event->item = static_cast<std::uint16_t>(load.kind);
    event->quantity = load.quantity;
    return event;
}

}  // namespace throng::colony
