// The calls of Board about steps and the whole. The files beside it have the rest.
#include "board_state.hpp"
#include "search/wall_guard.hpp"

namespace throng::jobs {

Error too_far(Position at, const char* field) {
    return {
        ErrorCode::limit,
        to_string(at) + " is further than " + std::to_string(max_coordinate) + " from the origin",
        field};
}

Result<Slot> BoardState::posted(JobId id, const char* field) const {
    const Slot slot = data.jobs.find(id);
    if (slot == no_slot || !data.jobs[slot].is_posted()) return unknown("job", id, field);
    return slot;
}

Board::Board(const BoardOptions& options)
    : state_(detail::make_owned<BoardState>(detail::or_default(options.memory), options,
                                            detail::or_default(options.memory))) {}
Board::Board(Board&&) noexcept = default;
Board& Board::operator=(Board&&) noexcept = default;
Board::~Board() = default;

Result<> Board::set_preference(JobType type, const Preference& preference) {
    THRONG_TRY(check_position(preference.centre.value_or(Position{}), "centre"));
    if (preference.prefer > Prefer::shortest_trip) {
        return detail::invalid("prefer", "there is no such preference");
    }
    if (preference.centre && preference.prefer == Prefer::shortest_trip) {
        return detail::invalid("centre", "a trip starts at the worker, so it has no 'centre'");
    }
    state_->data.preferences.find_or_add(type, {}) = preference;
    return {};
}

std::span<const Step> Board::step() {
    return state_->matcher.step();
}

Progress Board::report(Ticket ticket) {
    const FlushAtEnd flush(*state_);
    return state_->tickets.report(ticket);
}

Progress Board::report_round(Ticket ticket) {
    const FlushAtEnd flush(*state_);
    return state_->tickets.report_round(ticket);
}

void Board::report_all(std::span<const StepReport> reports, std::span<Reported> results) {
    if (results.size() != reports.size())
        detail::misuse("report_all needs a result for each report");
    state_->reports.run(reports, results);
}

std::optional<Units> Board::advance(Ticket ticket, std::uint32_t work) {
    const FlushAtEnd flush(*state_);
    return state_->tickets.advance(ticket, work);
}

Progress Board::skip(Ticket ticket) {
    const FlushAtEnd flush(*state_);
    return state_->tickets.skip(ticket);
}

bool Board::decline(Ticket ticket) {
    const FlushAtEnd flush(*state_);
    return state_->tickets.decline(ticket);
}

bool Board::avoid(Ticket ticket, std::uint32_t steps) {
    const FlushAtEnd flush(*state_);
    return state_->tickets.avoid(ticket, std::max(steps, 1U));
}

bool Board::put_off(Ticket ticket, std::uint32_t steps) {
    const FlushAtEnd flush(*state_);
    return state_->tickets.put_off(ticket, std::max(steps, 1U));
}

std::optional<Position> Board::safe_stand(Ticket ticket) const {
    if (!state_->tickets.is_current(ticket)) return std::nullopt;
    const WorkerRecord& builder = state_->data.workers[ticket.index];
    return builder.job != no_slot ? WallGuard(state_->data, builder.job).safe_stand(builder)
                                  : std::nullopt;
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
    state_->data.inventory.prefetch(id);
}

Result<> Board::audit() const {
    const BoardData& data = state_->data;
    detail::Findings findings;
    Index::Audit listings(data.index, findings);
    findings.expect(data.journals.empty(), "a change has not been followed up");
    const Inventory::Census items = data.inventory.audit(findings, listings);
    const std::size_t workers_on_jobs = data.jobs.audit(findings, listings);
    data.workers.audit(findings, listings);
    data.kits.audit(findings, [&](WorkerId id) {
        const Slot slot = data.workers.find(id);
        return slot != no_slot ? std::optional(data.workers[slot].owner()) : std::nullopt;
    });
    const Tickets::Census owned = state_->tickets.audit(findings);
    findings.expect(owned.claims == items.claims && owned.loans == items.loans,
                    "a claim has no owner");
    findings.expect(owned.workers_on_jobs == workers_on_jobs, "a job is taken by nobody");
    THRONG_TRY(findings.result());
    listings.finish();
    data.audit_coming(findings);
    return findings.result();
}

std::uint64_t Board::hash() const {
    const BoardData& data = state_->data;
    const BoardOptions& options = data.options;
    const auto worker_id = [&](Slot worker) { return data.workers[worker].id; };
    std::uint64_t preferences = 0;
    data.preferences.for_each([&](JobType type, const Preference& preference) {
        preferences += detail::hash_of(type, preference.prefer, preference.centre.has_value(),
                                       preference.centre.value_or(Position{}));
    });
    detail::Hasher hasher;
    for (const auto& [kind, units, until] : data.index.buckets.arrivals())
        hasher.add(kind, units, until);
    // Each of these is 0 on a board that does not use it.
    std::uint64_t items =
        data.kinds.hash() + data.kits.hash() + (data.index.buckets.has_refusals() ? 1 : 0);
    for (const Owner owner : data.places.owners()) items += detail::hash_of(owner);
    if (items != 0) hasher.add(items);
    return hasher.add(data.places.movers(), options.matching, options.takeover, options.gather)
        .add(options.rules_off.bits, options.keep_for, data.wants.hash(),
             state_->matcher.second_look().hash())
        .add(preferences + state_->throttle.hash(), data.places.zones().hash(),
             data.backoffs.hash())
        .add(data.jobs.hash(worker_id), state_->tickets.hash(), data.inventory.hash(worker_id))
        .value();
}

}  // namespace throng::jobs
