#include "assign/takeover_tracker.hpp"

#include "search/candidate_filter.hpp"

namespace throng::jobs {
namespace {

Spot spot_of_step(const BoardData& data, const WorkerRecord& holder, Position at) {
    const bool is_to_job = holder.job != no_slot && data.jobs[holder.job].at == at;
    return is_to_job ? data.jobs[holder.job].spot() : Spot{at};
}

/// Leaves out its area, which may be joined or split while it walks.
SetKey tree_for(const WorkerRecord& worker, JobType type) {
    return key_of(for_owner(in_zone(make_set<ReachableSet>(Area{1}, worker.mover), worker.zone),
                            worker.owner()),
                  type);
}

const Trade& trade_of(const BoardData& data, const Proposal& proposal) {
    const JobType type =
        proposal.is_haul() ? JobType::haul : data.jobs[proposal.target.record.slot].type;
    return *data.workers.trade(data.workers[proposal.worker], type);
}

}  // namespace

bool TakeoverTracker::is_near(const WorkerRecord& worker, Position goal) const {
    const std::int64_t most = std::max<std::int64_t>(data_.options.takeover, data_.least_trip());
    if (data_.is_large()) return manhattan(worker.at, goal) <= most;
    return data_.trip(data_.workers.reachable_from(worker), start_of(worker),
                      spot_of_step(data_, worker, goal), most) <= most;
}

void TakeoverTracker::begin(const Step& first) {
    const Slot slot = first.ticket.index;
    const WorkerRecord& worker = data_.workers[slot];
    if (data_.options.takeover == 0 || worker.role != Role::leader || worker.is_ordered ||
        is_near(worker, first.at)) {
        return;
    }
    if (worker.job != no_slot) {
        const JobRecord& job = data_.jobs[worker.job];
        if (data_.jobs.extras(job).forced_on != no_slot ||
            data_.recipes[job.recipe].staffing.most > 1) {
            return;
        }
    }
    list(slot, first.at);
}

void TakeoverTracker::list(Slot slot, Position goal) {
    WorkerRecord& worker = data_.workers[slot];
    const JobType type = worker.job != no_slot ? data_.jobs[worker.job].type : JobType::haul;
    const Record record{static_cast<std::uint64_t>(worker.id), goal, slot};
    entries_.find_or_add(slot, {tree_for(worker, type), record});
    octrees_.insert(trees_.find_or_add(tree_for(worker, type), {}).tree, record);
    worker.exposed = true;
    rerank(slot);
}

void TakeoverTracker::rerank(Slot slot) {
    const WorkerRecord& worker = data_.workers[slot];
    if (!worker.exposed) return;
    std::int32_t& top = trees_.find(entries_.find(slot)->tree)->top_priority;
    top = std::max(top, worker.job != no_slot ? data_.jobs[worker.job].priority : 0);
}

std::vector<Record> TakeoverTracker::journeys() const {
    std::vector<Record> all;
    entries_.for_each([&](Slot /*worker*/, const Entry& entry) { all.push_back(entry.record); });
    return all;
}

void TakeoverTracker::unlist(Slot worker) {
    const Entry entry = *entries_.find(worker);
    Journeys& journeys = *trees_.find(entry.tree);
    octrees_.erase(journeys.tree, entry.record);
    if (journeys.tree.size == 0) journeys.top_priority = Journeys{}.top_priority;
    entries_.erase(worker);
    data_.workers[worker].exposed = false;
}

void TakeoverTracker::moved(Slot slot) {
    const WorkerRecord& worker = data_.workers[slot];
    if (worker.exposed && is_near(worker, entries_.find(slot)->record.at)) {
        unlist(slot);
    }
}

void TakeoverTracker::renew(const Step& first) {
    if (!data_.workers[first.ticket.index].exposed) return;
    unlist(first.ticket.index);
    begin(first);
}

std::optional<Rank> TakeoverTracker::rank_for(const WorkerRecord& taker, const Trade& trade,
                                              const WorkerRecord& holder) const {
    // The map may have changed since the holder set out.
    const ReachableSet reachable = data_.workers.reachable_from(taker);
    if (reachable == ReachableSet::none || reachable != data_.workers.reachable_from(holder) ||
        !may_inherit_claims(data_, taker, holder))
        return std::nullopt;
    if (holder.job != no_slot) {
        const JobRecord& job = data_.jobs[holder.job];
        if (!could_go_to(data_, taker, job)) return std::nullopt;
        return job.rank();
    }
    const Claim& claim = data_.inventory.claim(holder.first_claim);
    const StackRecord& stack = data_.inventory.stack(claim.target);
    if (claim.quantity > data_.kinds.units_that_fit(stack.kind, taker.carry, 0) ||
        !data_.places.has_access(reachable, {stack.at}) ||
        !CandidateFilter(data_, taker, &trade)({static_cast<std::uint64_t>(stack.id), stack.at})) {
        return std::nullopt;
    }
    return Rank{};
}

std::int32_t TakeoverTracker::radius_for(const Proposal& own, const Trade& trade,
                                         const Journeys* journeys) const {
    if (journeys == nullptr) return -1;
    const auto widest = static_cast<std::int32_t>(std::min(data_.options.takeover, 1U << 28U));
    if (!own.target.found() || data_.jobs.has_seniority()) return widest;
    const auto top = std::pair(-trade.rank, journeys->top_priority);
    const auto chosen = std::pair(-trade_of(data_, own).rank, own.rank.priority);
    if (top != chosen) return top > chosen ? widest : -1;
    // A walk is never counted as shorter than the line between its two tiles.
    return static_cast<std::int32_t>(
        std::min<Distance>(widest, own.target.distance / step_distance));
}

Slot TakeoverTracker::find_better(const Proposal& own) const {
    if (entries_.size() == 0) return no_slot;
    const WorkerRecord& taker = data_.workers[own.worker];
    // As a search orders work, the greatest first. What should be low is negated.
    using Merit = std::tuple<std::uint64_t, int, std::int32_t, std::int64_t, std::uint64_t>;
    std::optional<Merit> best;
    if (own.target.found()) {
        if (own.rank.is_forced()) return no_slot;
        best = {own.rank.seniority, -trade_of(data_, own).rank, own.rank.priority,
                -own.target.distance, ~std::uint64_t{0}};
    }
    Slot found = no_slot;
    const std::int64_t furthest = data_.options.takeover;
    const ReachableSet reachable = data_.workers.reachable_from(taker);
    for (const Trade& trade : data_.workers.trades(taker)) {
        const Journeys* journeys = trees_.find(tree_for(taker, trade.type));
        const std::int32_t radius = radius_for(own, trade, journeys);
        if (radius < 0) continue;
        const auto consider = [&](const Record& journey) {
            const WorkerRecord& holder = data_.workers[journey.slot];
            if (manhattan(journey.at, taker.at) > furthest) return;
            const std::optional<Rank> rank = rank_for(taker, trade, holder);
            if (!rank) return;
            const auto merit_at = [&](Distance distance) {
                return Merit{rank->seniority, -trade.rank, rank->priority, -distance, ~journey.id};
            };
            if (best && merit_at(data_.places.line().between(taker.at, journey.at)) <= *best)
                return;
            const Spot goal = spot_of_step(data_, holder, journey.at);
            const Distance distance = data_.places.walk_within(reachable, start_of(taker), goal,
                                                               furthest * step_distance);
            if (distance == no_way) return;
            const Merit merit = merit_at(distance);
            if ((best && merit <= *best) ||
                data_.places.is_within(reachable, start_of(holder), goal, 2 * distance))
                return;
            best = merit;
            found = journey.slot;
        };
        const Position reach{radius, radius, radius};
        octrees_.for_each_in(journeys->tree, {taker.at - reach, taker.at + reach}, consider);
    }
    return found;
}

}  // namespace throng::jobs
