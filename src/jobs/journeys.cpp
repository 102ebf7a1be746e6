#include "journeys.hpp"

#include "taste.hpp"

namespace throng::jobs {
namespace {

/// Whatever its area, which may be joined or split while it walks.
Realm roads_of(const WorkerRecord& worker) {
    return in_zone(Realm{static_cast<std::uint64_t>(worker.mover) << 32U | 1U}, worker.zone);
}

}  // namespace

void Journeys::begin(const Step& first) {
    const Slot slot = first.ticket.index;
    const WorkerRecord& worker = ledger_.crew[slot];
    if (ledger_.options.takeover == 0 ||
        manhattan(worker.at, first.at) <= ledger_.options.takeover) {
        return;
    }
    if (worker.job != no_slot) {
        const JobRecord& job = ledger_.backlog[worker.job];
        if (ledger_.backlog.extras(job).forced_on != no_slot ||
            ledger_.recipes[job.recipe].staffing.most > 1) {
            return;
        }
    }
    list(slot, first.at);
}

void Journeys::list(Slot slot, Position goal) {
    WorkerRecord& worker = ledger_.crew[slot];
    const JobType type = worker.job != no_slot ? ledger_.backlog[worker.job].type : JobType::haul;
    const Record record{static_cast<std::uint64_t>(worker.id), goal, slot};
    entries_.find_or_add(slot, {ledger_.index.add_journey(roads_of(worker), type, record), record});
    worker.exposed = true;
}

std::optional<Position> Journeys::goal_of(Slot worker) const {
    if (!ledger_.crew[worker].exposed) return std::nullopt;
    return entries_.find(worker)->record.at;
}

void Journeys::unlist(Slot worker) {
    const Entry entry = *entries_.find(worker);
    ledger_.index.remove_journey(entry.queue, entry.record);
    entries_.erase(worker);
    ledger_.crew[worker].exposed = false;
}

void Journeys::moved(Slot slot) {
    const WorkerRecord& worker = ledger_.crew[slot];
    if (worker.exposed &&
        manhattan(worker.at, entries_.find(slot)->record.at) <= ledger_.options.takeover) {
        unlist(slot);
    }
}

std::optional<Rank> Journeys::rank_for(const WorkerRecord& taker, const Trade& trade,
                                       const WorkerRecord& holder) const {
    // The map may have changed since the holder set out.
    const Realm realm = ledger_.crew.realm_of(taker);
    if (realm == Realm::none || realm != ledger_.crew.realm_of(holder)) return std::nullopt;
    if (holder.job != no_slot) {
        const JobRecord& job = ledger_.backlog[holder.job];
        if (!could_go_to(ledger_, taker, job)) return std::nullopt;
        return job.rank();
    }
    const Claim& claim = ledger_.inventory.claim(holder.first_claim);
    const StackRecord& stack = ledger_.inventory.stack(claim.target);
    if (claim.quantity > taker.carry || !ledger_.places.has_access(realm, {stack.at}) ||
        !Taste(ledger_, taker, &trade)({static_cast<std::uint64_t>(stack.id), stack.at})) {
        return std::nullopt;
    }
    return Rank{};
}

Slot Journeys::find_better(const Proposal& own) const {
    if (entries_.size() == 0) return no_slot;
    const WorkerRecord& taker = ledger_.crew[own.worker];
    // As a search orders work, the greatest first. What should be low is negated.
    using Merit = std::tuple<std::uint64_t, int, std::int32_t, std::int64_t, std::uint64_t>;
    std::optional<Merit> best;
    if (own.target.found()) {
        if (own.rank.seniority == Rank::forced) return no_slot;
        const JobType type =
            own.is_haul() ? JobType::haul : ledger_.backlog[own.target.record.slot].type;
        best = {own.rank.seniority, -ledger_.crew.trade(taker, type)->rank, own.rank.priority,
                -std::int64_t{own.target.distance}, ~std::uint64_t{0}};
    }
    Slot found = no_slot;
    const auto radius =
        static_cast<std::int32_t>(std::min(ledger_.options.takeover, Scoring::horizon));
    const Position reach{radius, radius, radius};
    ledger_.forest.flush();
    for (const Trade& trade : ledger_.crew.trades(taker)) {
        const Queue* queue = ledger_.index.find_queue(roads_of(taker), list_of(trade.type));
        if (queue == nullptr) continue;
        const auto consider = [&](const Record& journey) {
            const WorkerRecord& holder = ledger_.crew[journey.slot];
            const std::int64_t distance = manhattan(journey.at, taker.at);
            if (distance > radius || manhattan(journey.at, holder.at) <= 2 * distance) return;
            const std::optional<Rank> rank = rank_for(taker, trade, holder);
            if (!rank) return;
            const Merit merit{rank->seniority, -trade.rank, rank->priority, -distance, ~journey.id};
            if (best && merit <= *best) return;
            best = merit;
            found = journey.slot;
        };
        ledger_.forest.for_each_in(queue->journeys, {taker.at - reach, taker.at + reach}, consider);
    }
    return found;
}

}  // namespace throng::jobs
