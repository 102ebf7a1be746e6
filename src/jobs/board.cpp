// The calls of Board about jobs, steps and the whole. The files beside it have the rest.
#include "board_state.hpp"
#include "explain.hpp"

namespace throng::jobs {

Error too_far(Position at, const char* field) {
    return {
        ErrorCode::limit,
        to_string(at) + " is further than " + std::to_string(max_coordinate) + " from the origin",
        field};
}

Result<Slot> BoardState::posted(JobId id) const {
    const Slot slot = ledger.backlog.find(id);
    if (slot == no_slot || !ledger.backlog[slot].is_posted()) return unknown("job", id);
    return slot;
}

Board::Board(const BoardOptions& options)
    : state_(detail::make_owned<BoardState>(detail::or_default(options.memory), options,
                                            detail::or_default(options.memory))) {}
Board::Board(Board&&) noexcept = default;
Board& Board::operator=(Board&&) noexcept = default;
Board::~Board() = default;

Result<> Board::post(JobId id, const Job& job) {
    THRONG_TRY(check_position(job.at));
    if (job.type == JobType::haul) {
        return detail::invalid("type", "hauls are not posted: the board finds them itself");
    }
    return state_->ledger.backlog.post(id, job);
}

Result<std::span<const JobId>> Board::cancel(JobId id) {
    const Slot slot = state_->ledger.backlog.find(id);
    if (slot == no_slot) return unknown("job", id);
    return state_->ledger.backlog.cancel(slot,
                                         [&](Slot worker) { state_->tickets.revoke(worker); });
}

Result<> Board::hold(JobId id, bool held) {
    Backlog& backlog = state_->ledger.backlog;
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    if (held && backlog[*job].worker != no_slot) state_->tickets.revoke(backlog[*job].worker);
    backlog.hold(*job, held);
    return {};
}

Result<> Board::set_priority(JobId id, std::int32_t priority) {
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    state_->ledger.backlog.set_priority(*job, priority);
    return {};
}

Result<> Board::force(JobId id, std::optional<WorkerId> worker) {
    Backlog& backlog = state_->ledger.backlog;
    Crew& crew = state_->ledger.crew;
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    const Slot slot = worker ? crew.find(*worker) : no_slot;
    if (worker && slot == no_slot) return unknown("worker", *worker, "worker");

    const Slot holder = backlog[*job].worker;
    const bool was_forced = backlog.extras(backlog[*job]).forced_on != no_slot;
    if (holder != no_slot && holder != slot && (worker || was_forced))
        state_->tickets.revoke(holder);
    backlog.force(*job, slot);
    if (!worker) return {};
    const WorkerRecord& record = crew[slot];
    state_->tickets.journeys().end(slot);
    if (record.duty == Duty::asleep || record.duty == Duty::seeking) crew.seek(slot, record.at);
    if (record.duty == Duty::busy &&
        (record.job == no_slot || backlog.extras(backlog[record.job]).forced_on != slot)) {
        state_->tickets.revoke(slot);
    }
    return {};
}

Result<> Board::reconsider(JobId id) {
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    state_->ledger.backlog.unshelve(*job);
    return {};
}

Result<> Board::set_preference(JobType type, const Preference& preference) {
    THRONG_TRY(check_position(preference.centre.value_or(Position{}), "centre"));
    if (preference.prefer > Prefer::shortest_trip) {
        return detail::invalid("prefer", "there is no such preference");
    }
    if (preference.centre && preference.prefer == Prefer::shortest_trip) {
        return detail::invalid("centre", "a trip starts at the worker, so it has no 'centre'");
    }
    state_->ledger.preferences.find_or_add(type, {}) = preference;
    return {};
}

std::span<const Step> Board::step() {
    return state_->matcher.step();
}

Progress Board::report(Ticket ticket) {
    return state_->tickets.report(ticket);
}

std::optional<Units> Board::advance(Ticket ticket, std::uint32_t work) {
    return state_->tickets.advance(ticket, work);
}

Progress Board::skip(Ticket ticket) {
    return state_->tickets.skip(ticket);
}

bool Board::decline(Ticket ticket) {
    return state_->tickets.decline(ticket);
}

std::size_t Board::steps(Ticket ticket, std::span<Step> out) const {
    return state_->tickets.steps(ticket, out);
}

std::optional<Change> Board::take_change() {
    return state_->tickets.take_change();
}

void Board::prefetch(std::span<const Ticket> tickets) const {
    state_->tickets.prefetch(tickets);
}

void Board::prefetch(StackId id) const {
    state_->ledger.inventory.prefetch(id);
}

Result<Explanation> Board::explain(JobId id) const {
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    return jobs::explain(state_->ledger, state_->ledger.backlog[*job]);
}

Result<WorkerExplanation> Board::explain(WorkerId id) const {
    const Ledger& ledger = state_->ledger;
    const Slot slot = ledger.crew.find(id);
    if (slot == no_slot) return unknown("worker", id);
    return jobs::explain(ledger, ledger.crew[slot]);
}

Result<std::vector<Holder>> Board::explain(StackId id) const {
    const Ledger& ledger = state_->ledger;
    const Slot slot = ledger.inventory.find(id);
    if (slot == no_slot) return unknown("stack", id);
    return jobs::explain(ledger, ledger.inventory.stack(slot));
}

void Board::explain_all(FunctionRef<void(JobId, const Explanation&)> visit) const {
    jobs::explain_all(state_->ledger, visit);
}

std::vector<ReasonCount> Board::count_reasons() const {
    return jobs::count_reasons(state_->ledger);
}

Holding Board::holding(StackId id) const {
    const Inventory& inventory = state_->ledger.inventory;
    const Slot slot = inventory.find(id);
    if (slot == no_slot) return {};
    return {inventory.stack(slot).quantity, inventory.stack(slot).claimed};
}

Result<JobStatus> Board::status(JobId id) const {
    const Ledger& ledger = state_->ledger;
    const Result<Slot> slot = state_->posted(id);
    if (!slot) return slot.error();
    const JobRecord& job = ledger.backlog[*slot];
    const JobExtras& extras = ledger.backlog.extras(job);
    JobStatus status{.priority = job.priority, .finished_once = job.finished_once};
    if (job.worker != no_slot) status.leader = ledger.crew[job.worker].id;
    if (extras.forced_on != no_slot) status.forced_on = ledger.crew[extras.forced_on].id;
    for (const Slot helper : extras.helpers) status.helpers.push_back(ledger.crew[helper].id);
    return status;
}

Result<Training> Board::training(WorkerId id) const {
    const Crew& crew = state_->ledger.crew;
    const Slot slot = crew.find(id);
    if (slot == no_slot) return unknown("worker", id);
    Training training{.carry = crew[slot].carry, .zone = crew[slot].zone};
    for (const Trade& trade : crew.trades(crew[slot])) {
        training.does.push_back(trade.type);
        training.ranks.push_back(trade.rank);
        training.skills.push_back(trade.skill);
        if (trade.range != Trade::any_range) training.range = trade.range;
    }
    return training;
}

Result<Site> Board::site(SiteId id) const {
    const Ledger& ledger = state_->ledger;
    const Slot slot = ledger.inventory.find(id);
    if (slot == no_slot) return unknown("site", id);
    const SiteRecord& site = ledger.inventory.site(slot);
    return Site{site.at, ledger.recipes.kinds(site.accepts), site.capacity, site.priority};
}

Result<> Board::audit() const {
    const Ledger& ledger = state_->ledger;
    detail::Findings findings;
    const Inventory::Census items = ledger.inventory.audit(findings);
    const Backlog::Census jobs = ledger.backlog.audit(findings);
    const Crew::Census crew = ledger.crew.audit(findings);
    const Tickets::Census owned = state_->tickets.audit(findings);
    findings.expect(owned.claims == items.claims && owned.loans == items.loans,
                    "a claim has no owner");
    findings.expect(owned.workers_on_jobs == jobs.workers, "a job is taken by nobody");
    findings.expect(ledger.places.everything().size() == items.things + jobs.posted + crew.asleep,
                    "the map of places holds things that are gone");
    THRONG_TRY(findings.result());
    return ledger.index.audit(items.listings + jobs.listings + crew.listings + owned.listings);
}

std::uint64_t Board::hash() const {
    const Ledger& ledger = state_->ledger;
    const BoardOptions& options = ledger.options;
    const auto worker_id = [&](Slot worker) { return ledger.crew[worker].id; };
    std::uint64_t preferences = 0;
    ledger.preferences.for_each([&](JobType type, const Preference& preference) {
        preferences += detail::hash_of(type, preference.prefer, preference.centre.has_value(),
                                       preference.centre.value_or(Position{}));
    });
    return detail::Hasher()
        .add(ledger.places.movers(), options.matching, options.takeover, options.gather)
        .add(preferences + state_->turnstile.hash(), ledger.places.zones().hash(),
             ledger.setbacks.hash())
        .add(ledger.backlog.hash(worker_id), state_->tickets.hash(),
             ledger.inventory.hash(worker_id))
        .value();
}

}  // namespace throng::jobs
