#include "assign/takeover_tracker.hpp"

#include "search/candidate_filter.hpp"

namespace throng::jobs {
namespace {

Spot spot_of_step(const BoardData& data, const WorkerRecord& holder, Position at) {
    const bool is_to_job = holder.job != no_slot && data.jobs[holder.job].at == at;
    return is_to_job ? data.jobs[holder.job].spot() : Spot{at};
}

/// Leaves out its area, which may be joined or split while it walks.
std::uint64_t tree_for(const WorkerRecord& worker, JobType type) {
    return key_of(in_zone(make_set<ReachableSet>(Area{1}, worker.mover), worker.zone), type);
}

}  // namespace

void TakeoverTracker::begin(const Step& first) {
    const Slot slot = first.ticket.index;
    const WorkerRecord& worker = data_.workers[slot];
    if (data_.options.takeover == 0 || manhattan(worker.at, first.at) <= data_.options.takeover) {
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
    octrees_.insert(trees_.find_or_add(tree_for(worker, type), {}), record);
    worker.exposed = true;
}

std::vector<Record> TakeoverTracker::journeys() const {
    std::vector<Record> all;
    entries_.for_each([&](Slot /*worker*/, const Entry& entry) { all.push_back(entry.record); });
    return all;
}

void TakeoverTracker::unlist(Slot worker) {
    const Entry entry = *entries_.find(worker);
    octrees_.erase(*trees_.find(entry.tree), entry.record);
    entries_.erase(worker);
    data_.workers[worker].exposed = false;
}

void TakeoverTracker::moved(Slot slot) {
    const WorkerRecord& worker = data_.workers[slot];
    if (worker.exposed &&
        manhattan(worker.at, entries_.find(slot)->record.at) <= data_.options.takeover) {
        unlist(slot);
    }
}

std::optional<Rank> TakeoverTracker::rank_for(const WorkerRecord& taker, const Trade& trade,
                                              const WorkerRecord& holder) const {
    // The map may have changed since the holder set out.
    const ReachableSet reachable = data_.workers.reachable_from(taker);
    if (reachable == ReachableSet::none || reachable != data_.workers.reachable_from(holder))
        return std::nullopt;
    if (holder.job != no_slot) {
        const JobRecord& job = data_.jobs[holder.job];
        if (!could_go_to(data_, taker, job)) return std::nullopt;
        return job.rank();
    }
    const Claim& claim = data_.inventory.claim(holder.first_claim);
    const StackRecord& stack = data_.inventory.stack(claim.target);
    if (claim.quantity > taker.carry || !data_.places.has_access(reachable, {stack.at}) ||
        !CandidateFilter(data_, taker, &trade)({static_cast<std::uint64_t>(stack.id), stack.at})) {
        return std::nullopt;
    }
    return Rank{};
}

Slot TakeoverTracker::find_better(const Proposal& own) const {
    if (entries_.size() == 0) return no_slot;
    const WorkerRecord& taker = data_.workers[own.worker];
    // As a search orders work, the greatest first. What should be low is negated.
    using Merit = std::tuple<std::uint64_t, int, std::int32_t, std::int64_t, std::uint64_t>;
    std::optional<Merit> best;
    if (own.target.found()) {
        if (own.rank.seniority == Rank::forced) return no_slot;
        const JobType type =
            own.is_haul() ? JobType::haul : data_.jobs[own.target.record.slot].type;
        best = {own.rank.seniority, -data_.workers.trade(taker, type)->rank, own.rank.priority,
                -own.target.distance, ~std::uint64_t{0}};
    }
    Slot found = no_slot;
    const auto radius = static_cast<std::int32_t>(std::min(data_.options.takeover, 1U << 28U));
    const Position reach{radius, radius, radius};
    const ReachableSet reachable = data_.workers.reachable_from(taker);
    for (const Trade& trade : data_.workers.trades(taker)) {
        const Tree* tree = trees_.find(tree_for(taker, trade.type));
        if (tree == nullptr) continue;
        const auto consider = [&](const Record& journey) {
            const WorkerRecord& holder = data_.workers[journey.slot];
            if (manhattan(journey.at, taker.at) > radius) return;
            const std::optional<Rank> rank = rank_for(taker, trade, holder);
            if (!rank) return;
            const Spot goal = spot_of_step(data_, holder, journey.at);
            const Distance distance = data_.places.walk(reachable, start_of(taker), goal);
            if (distance > radius * step_distance ||
                data_.places.walk(reachable, start_of(holder), goal) <= 2 * distance) {
                return;
            }
            const Merit merit{rank->seniority, -trade.rank, rank->priority, -distance, ~journey.id};
            if (best && merit <= *best) return;
            best = merit;
            found = journey.slot;
        };
        octrees_.for_each_in(*tree, {taker.at - reach, taker.at + reach}, consider);
    }
    return found;
}

}  // namespace throng::jobs
