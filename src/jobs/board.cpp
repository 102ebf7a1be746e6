#include "throng/jobs/board.hpp"

#include "explain.hpp"
#include "matcher.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::jobs {

struct BoardState {
    BoardState(const BoardOptions& options, Memory* memory)
        : ledger(options, memory),
          tickets(ledger, memory),
          matcher(ledger, tickets, options.executor, memory),
          nearby(memory) {}

    /// Revokes assignments until the claims on a stack or a site can be met.
    template <class Target>
    void revoke_overdrawn(const Target& target) {
        for (Slot worker = 0; (worker = ledger.inventory.overdrawn(target)) != no_slot;) {
            tickets.revoke(worker);
        }
    }

    template <class Target>
    void revoke_all(const Target& target) {
        while (target.first_claim != no_slot) {
            tickets.revoke(ledger.inventory.claim(target.first_claim).worker);
        }
    }

    Ledger ledger;
    Tickets tickets;
    Matcher matcher;
    std::pmr::vector<std::pair<Thing, Slot>> nearby;
};

namespace {

Result<> check_position(Position at) {
    constexpr Box allowed{{-max_coordinate, -max_coordinate, -max_coordinate},
                          {max_coordinate, max_coordinate, max_coordinate}};
    if (allowed.contains(at)) return {};
    return Error{
        ErrorCode::limit,
        to_string(at) + " is further than " + std::to_string(max_coordinate) + " from the origin",
        "at"};
}

template <class GameId>
Error unknown(const char* thing, GameId id, const char* field = "id") {
    return {ErrorCode::not_found,
            thing + (" " + std::to_string(static_cast<std::uint64_t>(id))) + " is not on the board",
            field};
}

}  // namespace

Board::Board(const BoardOptions& options)
    : state_(detail::make_owned<BoardState>(detail::or_default(options.memory), options,
                                            detail::or_default(options.memory))) {}
Board::Board(Board&&) noexcept = default;
Board& Board::operator=(Board&&) noexcept = default;
Board::~Board() = default;

Result<> Board::set_worker(WorkerId id, const Worker& worker) {
    Crew& crew = state_->ledger.crew;
    THRONG_TRY(check_position(worker.at));
    THRONG_TRY(detail::check_range("carry", worker.carry, 1, max_units));
    if (static_cast<unsigned>(worker.mover) >= state_->ledger.places.movers()) {
        return Error{ErrorCode::limit,
                     "there is no mover " + std::to_string(static_cast<unsigned>(worker.mover)) +
                         "; raise BoardOptions::movers",
                     "mover"};
    }
    for (auto type = worker.does.begin(); type != worker.does.end(); ++type) {
        if (std::find(worker.does.begin(), type, *type) != type) {
            return detail::invalid("does", "'does' names a job type twice");
        }
    }
    Slot slot = crew.find(id);
    if (slot == no_slot) slot = crew.add(id);
    if (crew[slot].duty == Duty::busy && crew.differs(crew[slot], worker)) {
        state_->tickets.revoke(slot);
    }
    crew.update(slot, worker);
    return {};
}

Result<> Board::remove_worker(WorkerId id) {
    const Slot slot = state_->ledger.crew.find(id);
    if (slot == no_slot) return unknown("worker", id);
    state_->tickets.dismiss(slot);
    state_->ledger.crew.remove(slot);
    return {};
}

Result<> Board::set_stack(StackId id, const Stack& stack) {
    Inventory& inventory = state_->ledger.inventory;
    THRONG_TRY(check_position(stack.at));
    THRONG_TRY(detail::check_range("quantity", stack.quantity, 1, max_units));
    constexpr Units most_of_a_kind = max_units << 10U;
    if (state_->ledger.index.unclaimed(stack.kind) > most_of_a_kind - stack.quantity) {
        return Error{ErrorCode::limit,
                     "a board holds at most " + std::to_string(most_of_a_kind) + " units of a kind",
                     "quantity"};
    }
    const Slot site = stack.site ? inventory.find(*stack.site) : no_slot;
    if (stack.site && site == no_slot) return unknown("site", *stack.site, "site");

    Slot slot = inventory.find(id);
    if (slot != no_slot &&
        (inventory.stack(slot).at != stack.at || inventory.stack(slot).kind != stack.kind)) {
        THRONG_TRY(remove_stack(id));
        slot = no_slot;
    }
    if (slot == no_slot) slot = inventory.add_stack(id, stack.at, stack.kind);
    inventory.update_stack(slot, stack.quantity, site);
    state_->revoke_overdrawn(inventory.stack(slot));
    if (site != no_slot) state_->revoke_overdrawn(inventory.site(site));
    return {};
}

Result<> Board::remove_stack(StackId id) {
    Inventory& inventory = state_->ledger.inventory;
    const Slot slot = inventory.find(id);
    if (slot == no_slot) return unknown("stack", id);
    state_->revoke_all(inventory.stack(slot));
    inventory.remove_stack(slot);
    return {};
}

Result<> Board::set_site(SiteId id, const Site& site) {
    Inventory& inventory = state_->ledger.inventory;
    Recipes& recipes = state_->ledger.recipes;
    THRONG_TRY(check_position(site.at));
    THRONG_TRY(detail::check_range("capacity", site.capacity, 1, max_units));
    const Slot accepts = recipes.intern_kinds(site.accepts);
    Slot slot = inventory.find(id);
    if (slot == no_slot) slot = inventory.add_site(id, site.at);
    const SiteRecord& record = inventory.site(slot);
    if (record.at != site.at || (record.kind && !recipes.accepts(accepts, *record.kind))) {
        state_->revoke_all(record);
    }
    inventory.update_site(slot, site.at, accepts, site.capacity, site.priority);
    state_->revoke_overdrawn(record);
    return {};
}

Result<> Board::remove_site(SiteId id) {
    Inventory& inventory = state_->ledger.inventory;
    const Slot slot = inventory.find(id);
    if (slot == no_slot) return unknown("site", id);
    state_->revoke_all(inventory.site(slot));
    inventory.remove_site(slot);
    return {};
}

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
    const Slot slot = backlog.find(id);
    if (slot == no_slot || !backlog[slot].is_posted()) return unknown("job", id);
    if (held && backlog[slot].worker != no_slot) state_->tickets.revoke(backlog[slot].worker);
    backlog.hold(slot, held);
    return {};
}

void Board::map_changed(const Box& box) {
    Ledger& ledger = state_->ledger;
    // A job next to the box may be worked from inside it.
    const auto moved = [](Position p, std::int32_t by) {
        const auto shift = [&](std::int32_t v) {
            return std::clamp(v, -2 * max_coordinate, 2 * max_coordinate) + by;
        };
        return Position{shift(p.x), shift(p.y), p.z};
    };
    state_->nearby.clear();
    ledger.places.for_each_in({moved(box.min, -1), moved(box.max, 1)}, [&](Thing thing, Slot slot) {
        state_->nearby.emplace_back(thing, slot);
    });
    for (const auto& [thing, slot] : state_->nearby) {
        switch (thing) {
            case Thing::job:
                ledger.backlog.relist(slot);
                break;
            case Thing::stack:
                ledger.inventory.relist_stack(slot);
                break;
            case Thing::site:
                ledger.inventory.relist_site(slot);
                break;
            case Thing::sleeper:
                ledger.crew.relist(slot);
                break;
        }
    }
}

Result<> Board::request_work(WorkerId id, Position at) {
    Crew& crew = state_->ledger.crew;
    THRONG_TRY(check_position(at));
    const Slot slot = crew.find(id);
    if (slot == no_slot) return unknown("worker", id);
    if (crew[slot].duty == Duty::busy) {
        return detail::invalid("id", "worker " + std::to_string(static_cast<std::uint64_t>(id)) +
                                         " has an assignment; report its steps or interrupt it");
    }
    if (crew[slot].duty != Duty::asleep || crew[slot].at != at) crew.seek(slot, at);
    return {};
}

Result<> Board::interrupt(WorkerId id) {
    const Slot slot = state_->ledger.crew.find(id);
    if (slot == no_slot) return unknown("worker", id);
    state_->tickets.dismiss(slot);
    return {};
}

std::span<const Step> Board::step() {
    return state_->matcher.step();
}

Progress Board::report(Ticket ticket) {
    return state_->tickets.report(ticket);
}

std::size_t Board::steps(Ticket ticket, std::span<Step> out) const {
    return state_->tickets.steps(ticket, out);
}

std::optional<WorkerId> Board::take_revoked() {
    return state_->tickets.take_revoked();
}

void Board::prefetch(std::span<const Ticket> tickets) const {
    state_->tickets.prefetch(tickets);
}

void Board::prefetch(StackId id) const {
    state_->ledger.inventory.prefetch(id);
}

Result<Explanation> Board::explain(JobId id) const {
    const Ledger& ledger = state_->ledger;
    const Slot slot = ledger.backlog.find(id);
    if (slot == no_slot || !ledger.backlog[slot].is_posted()) return unknown("job", id);
    return jobs::explain(ledger, ledger.backlog[slot]);
}

Holding Board::holding(StackId id) const {
    const Inventory& inventory = state_->ledger.inventory;
    const Slot slot = inventory.find(id);
    if (slot == no_slot) return {};
    return {inventory.stack(slot).quantity, inventory.stack(slot).claimed};
}

Result<> Board::audit() const {
    const Ledger& ledger = state_->ledger;
    detail::Findings findings;
    const Inventory::Census items = ledger.inventory.audit(findings);
    const Backlog::Census jobs = ledger.backlog.audit(findings);
    const Crew::Census crew = ledger.crew.audit(findings);
    const Tickets::Census owned = state_->tickets.audit(findings);
    findings.expect(owned.claims == items.claims, "a claim has no owner");
    findings.expect(owned.jobs == jobs.taken, "a job is taken by nobody");
    findings.expect(ledger.places.size() == items.things + jobs.posted + crew.asleep,
                    "the map of places holds things that are gone");
    THRONG_TRY(findings.result());
    return ledger.index.audit(items.listings + jobs.listings + crew.listings);
}

std::uint64_t Board::hash() const {
    const Ledger& ledger = state_->ledger;
    return detail::hash_of(
        ledger.places.movers(), ledger.backlog.hash(), state_->tickets.hash(),
        ledger.inventory.hash([&](Slot worker) { return ledger.crew[worker].id; }));
}

}  // namespace throng::jobs
