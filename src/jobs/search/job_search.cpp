#include "search/job_search.hpp"

#include "search/candidate_filter.hpp"
#include "search/neighbours.hpp"
#include "search/shortest_trip.hpp"

namespace throng::jobs {
namespace {

class Search {
public:
    Search(const BoardData& data, Slot worker, Guess guess, Teams teams,
           std::pmr::vector<Take>& takes)
        : data_(data),
          guess_(guess),
          teams_(teams),
          buckets_(data.index.buckets),
          slot_(worker),
          worker_(data.workers[worker]),
          reachable_(data.workers.reachable_from(worker_)),
          takes_(takes) {}

    Proposal run() {
        const Choice choice = choose();
        Proposal proposal{.rank = choice.rank,
                          .teams_begun = static_cast<std::uint32_t>(data_.jobs.teams_begun()),
                          .target = choice.target,
                          .worker_id = worker_.id,
                          .worker = slot_,
                          .buffer = &takes_,
                          .anchor = choice.anchor};
        proposal.has_lacked_supplies = has_lacked_supplies_;
        if (has_guessed_) proposal.depth = Depth::guessed;
        proposal.is_scarce = has_guessed_ && is_scarce_;
        if (choice.target.found()) proposal.thing = buckets_[choice.target.bucket].category.thing;
        if (choice.target.found() && !choice.rank.is_forced()) {
            const Queue& queue = buckets_.queue(buckets_[choice.target.bucket].queue);
            proposal.stage = data_.workers.type_order().stage(queue.type());
        }
        return proposal;
    }

private:
    struct Choice : Trip {
        Rank rank{};
    };

    [[nodiscard]] KitHolder holder() const { return {&data_.kits, worker_.id}; }

    /// By seniority, the worker's rank of the type, priority and distance.
    Choice choose() {
        Choice best;
        if (data_.jobs.has_orders(slot_)) {
            const Queue* orders =
                buckets_.find_queue(in_zone(reachable_, Zone{}), orders_for(slot_));
            best = choose_in(orders, nullptr, std::nullopt, no_way);
            if (best.target.found()) return best;
        }
        std::uint16_t best_rank = 0;
        for (const Trade& trade : data_.workers.trades(worker_)) {
            std::optional<Rank> floor;
            Distance to_beat = best.target.distance;
            if (best.target.found()) floor = best.rank;
            if (floor && trade.rank != best_rank) {
                if (!data_.jobs.has_seniority()) break;
                floor = {best.rank.seniority + 1, std::numeric_limits<std::int32_t>::min()};
                to_beat = no_way;
            }
            const Choice choice = choose_in(buckets_.find_queue(reachable_, list_of(trade.type)),
                                            &trade, floor, to_beat);
            if (!choice.target.found()) continue;
            if (choice.rank != best.rank || choice.target.distance < best.target.distance) {
                best = choice;
                best_rank = trade.rank;
            }
        }
        return best;
    }

    /// Returns the best of a queue, if its rank is at least `floor`. Work of just that rank may be
    /// left out if it is no nearer than `to_beat`.
    Choice choose_in(const Queue* queue, const Trade* trade, std::optional<Rank> floor,
                     Distance to_beat) {
        if (queue == nullptr) return {};
        for (std::span<const Slot> left = queue->ready; !left.empty();) {
            const Rank rank = buckets_[left.back()].rank;
            if (floor && rank < *floor) break;
            const std::span<const Slot> run = buckets_.best_run(left);
            left = left.first(left.size() - run.size());
            if (const std::uint8_t rare = trade != nullptr ? rare_skill(run, *trade) : 0;
                rare != 0) {
                const Trip own = choose_among(
                    *queue, Selection::of_ready(data_.index, run, trade->skill, holder(), rare),
                    trade, no_way);
                if (own.target.found()) return {own, rank};
            }
            const Selection work = Selection::of_ready(
                data_.index, run, trade != nullptr ? trade->skill : 255, holder());
            const Trip best = choose_among(*queue, work, trade, rank == floor ? to_beat : no_way);
            if (best.target.found()) return {best, rank};
        }
        return {};
    }

    /// Returns the highest skill that the worker has and some colleague lacks, and for which there
    /// are at least as many jobs in a run as qualified workers. 0 if there is none.
    [[nodiscard]] std::uint8_t rare_skill(std::span<const Slot> run, const Trade& trade) const {
        constexpr std::size_t most_read = 32;
        if (trade.skill == 0 || run.size() < 2 || !data_.follows(Rule::spare_specialists)) return 0;
        const std::uint8_t common = data_.skills.lowest(worker_.owner(), trade.type);
        std::uint8_t highest = 0;
        Units jobs = 0;
        for (const Slot slot : run.last(std::min(run.size(), most_read))) {
            const Bucket& bucket = buckets_[slot];
            if (bucket.skill <= common || bucket.skill > trade.skill || bucket.skill < highest)
                continue;
            jobs = bucket.size + (std::exchange(highest, bucket.skill) == bucket.skill ? jobs : 0);
        }
        return highest != 0 && jobs >= data_.skills.qualified(worker_.owner(), trade.type, highest)
                   ? highest
                   : 0;
    }

    /// Returns nothing if the work is close by, and so cheap to measure.
    std::optional<Nearest> guess_among(const Selection& work, const CandidateFilter& filter) {
        constexpr Distance close_by = 12 * step_distance;
        NearestQuery query = filter.query(start_of(worker_), Measure::least_walk);
        query.reads_id = false;
        Nearest lead = find_nearest(data_, work, query);
        if (!lead.found()) return lead;
        // A worker stops short of what it works on.
        const Position reach = data_.places.reach();
        lead.distance -= data_.places.line().of(reach.x, reach.y, reach.z);
        if (lead.distance <= close_by) return std::nullopt;
        has_guessed_ = true;
        return lead;
    }

    [[nodiscard]] bool may_guess(const Queue& queue, const Selection& work) {
        if (!guess_.rivals || data_.places.distances() == nullptr) return false;
        const bool is_scarce = work.has_fewer_than(*guess_.rivals);
        is_scarce_ = is_scarce_ || is_scarce;
        return is_scarce || !queue.sleepers.empty();
    }

    Trip choose_among(const Queue& queue, const Selection& work, const Trade* trade,
                      Distance to_beat) {
        const CandidateFilter filter(data_, worker_, trade, teams_);
        const Trip best = choose_by_preference(queue, work, trade, filter, to_beat);
        has_lacked_supplies_ = has_lacked_supplies_ || filter.has_lacked_supplies();
        return best;
    }

    Trip choose_by_preference(const Queue& queue, const Selection& work, const Trade* trade,
                              const CandidateFilter& filter, Distance to_beat) {
        const auto [prefer, centre] =
            trade != nullptr ? data_.preference(trade->type) : Preference{};
        if (prefer == Prefer::shortest_trip)
            return shortest_trip(data_, worker_, work, filter, takes_);
        if (prefer == Prefer::nearest && !centre) {
            if (const auto lead = may_guess(queue, work) ? guess_among(work, filter) : std::nullopt)
                return {*lead};
            Nearest best{to_beat};
            NearestQuery query = filter.query(start_of(worker_));
            query.reads_id = false;
            improve(data_, work, query, best);
            return {best};
        }
        const Measure measure = prefer == Prefer::furthest ? Measure::furthest : Measure::manhattan;
        Nearest best =
            find_nearest(data_, work, filter.query({centre.value_or(worker_.at)}, measure));
        if (!best.found()) return {};
        // Of several workers who prefer the same work, it still goes to the nearest.
        best.distance = filter(best.record).value_or(0) +
                        data_.places.walk(work.reachable(), start_of(worker_),
                                          spot_of(data_, work.thing(), best.record));
        return {best};
    }

    const BoardData& data_;
    Guess guess_;
    Teams teams_;
    bool has_guessed_ = false;
    bool is_scarce_ = false;
    bool has_lacked_supplies_ = false;
    const Buckets& buckets_;
    Slot slot_;
    const WorkerRecord& worker_;
    ReachableSet reachable_;
    std::pmr::vector<Take>& takes_;
};

Fetcher fetcher_of(const BoardData& data, const Proposal& proposal, ReachableSet reachable) {
    const WorkerRecord& worker = data.workers[proposal.worker];
    return {worker, worker.at, reachable, data.jobs[proposal.target.record.slot].id,
            !proposal.rank.is_forced()};
}

Units units_to_haul(const BoardData& data, const Proposal& haul) {
    const Slot stack = haul.target.record.slot;
    return std::min({haulable_to(data, stack, haul.site),
                     data.kinds.units_that_fit(data.inventory.stack(stack).kind,
                                               data.workers[haul.worker].carry, 0),
                     data.inventory.stack(stack).unclaimed() - haul.left_behind});
}

}  // namespace

Proposal propose(const BoardData& data, Slot worker, std::pmr::vector<Take>& takes) {
    Proposal proposal = choose_target(data, worker, Guess::never, takes);
    complete(data, proposal, takes);
    return proposal;
}

Proposal choose_target(const BoardData& data, Slot worker, Guess guess,
                       std::pmr::vector<Take>& takes) {
    const Proposal best = Search(data, worker, guess, Teams::yes, takes).run();
    if (!data.jobs.is_any_team_put_off() || !best.target.found() || best.is_haul() ||
        best.rank.is_forced())
        return best;

    // One that has given up waiting for a team begins it again only for lack of other work.
    const JobExtras& team = data.jobs.extras(data.jobs[best.target.record.slot]);
    if (data.backoffs.now() >= team.waiting_step ||
        std::ranges::count(team.impatient, best.worker_id) == 0)
        return best;
    const Proposal alone = Search(data, worker, guess, Teams::no, takes).run();
    return alone.target.found() ? alone : best;
}

bool has_work_alone(const BoardData& data, Slot worker, std::pmr::vector<Take>& takes) {
    return Search(data, worker, Guess::always, Teams::no, takes).run().target.found();
}

void complete(const BoardData& data, Proposal& proposal, std::pmr::vector<Take>& takes) {
    proposal.depth = Depth::complete;
    if (!proposal.target.found()) return;
    const Bucket& bucket = data.index.buckets[proposal.target.bucket];
    const WorkerRecord& worker = data.workers[proposal.worker];
    const Record& target = proposal.target.record;
    read_id(data, bucket.category.thing, proposal.target);
    proposal.buffer = &takes;
    proposal.first_take = static_cast<std::uint32_t>(takes.size());
    if (bucket.is_pile()) {
        proposal.site = best_site(data, worker, bucket, target.slot);
        proposal.left_behind = imminent_use(data, data.inventory.stack(target.slot),
                                            data.inventory.site(proposal.site).at)
                                   .units;
        takes.push_back({.stack = target.slot, .quantity = units_to_haul(data, proposal)});
    } else if (const JobRecord& job = data.jobs[target.slot]; job.worker != no_slot) {
        proposal.helps = true;
    } else if (bucket.first_use != no_slot || job.has_extras) {
        proposal.is_planned = plan_if_few(data, fetcher_of(data, proposal, bucket.reachable), job,
                                          proposal.anchor, takes);
        if (!proposal.is_planned) takes.resize(proposal.first_take);
    }
    proposal.take_count = static_cast<std::uint32_t>(takes.size()) - proposal.first_take;
}

void plan_in_full(const BoardData& data, Proposal& proposal, std::pmr::vector<Take>& takes,
                  std::pmr::vector<Nearest>& scratch) {
    const JobRecord& job = data.jobs[proposal.target.record.slot];
    proposal.buffer = &takes;
    proposal.first_take = static_cast<std::uint32_t>(takes.size());
    InputPlanner planner(data, fetcher_of(data, proposal, reachable_from(data, proposal)),
                         data.recipes[job.recipe], {job.spot(), Measure::walk_in}, takes);
    planner.plan_all(scratch);
    planner.add_station(job);
    planner.order(data.workers[proposal.worker].at);
    proposal.take_count = static_cast<std::uint32_t>(takes.size()) - proposal.first_take;
}

ReachableSet reachable_from(const BoardData& data, const Proposal& proposal) {
    const ReachableSet reachable = data.workers.reachable_from(data.workers[proposal.worker]);
    return proposal.rank.is_forced() ? in_zone(reachable, Zone{}) : reachable;
}

void measure_closely(const BoardData& data, Proposal& proposal) {
    const Distances* map = data.places.distances();
    if (map == nullptr || proposal.depth == Depth::guessed ||
        std::exchange(proposal.is_measured, true))
        return;
    const WorkerRecord& worker = data.workers[proposal.worker];
    Nearest& target = proposal.target;
    const Distance line = data.places.line().between(worker.at, target.record.at);
    if (target.distance <= line + line / 8 + step_distance && !map->has_short_cuts(worker.mover))
        return;

    const JobType type = proposal.is_haul() ? JobType::haul : data.jobs[target.record.slot].type;
    const bool is_forced = proposal.rank.is_forced();
    if (!is_forced && data.preference(type).prefer == Prefer::shortest_trip) return;
    const CandidateFilter filter(data, worker,
                                 is_forced ? nullptr : data.workers.trade(worker, type));
    const Distance walk = data.places.walk(reachable_from(data, proposal), start_of(worker),
                                           spot_of(data, proposal.thing, target.record));
    target.distance = std::min(target.distance, walk + filter(target.record).value_or(0));
}

bool is_ready_for(const BoardData& data, const Proposal& proposal, const Bucket& bucket) {
    const WorkerRecord& worker = data.workers[proposal.worker];
    return bucket.state == Readiness::ready && data.kits.is_enough_for(worker.id, bucket) &&
           are_supplies_allowed(data, worker, bucket, proposal.target.record.slot);
}

bool is_still_offered(const BoardData& data, Proposal& proposal) {
    const ReachableSet reachable = reachable_from(data, proposal);
    const auto [record, listings] = data.read(proposal.thing, proposal.target.record.slot);
    proposal.target.bucket = no_slot;
    data.index.for_each_bucket(listings, record.at, [&](Slot slot) {
        const Bucket& bucket = data.index.buckets[slot];
        if (bucket.reachable == reachable && bucket.rank == proposal.rank &&
            is_ready_for(data, proposal, bucket))
            proposal.target.bucket = slot;
    });
    return proposal.target.bucket != no_slot;
}

bool still_stands(const BoardData& data, const Proposal& proposal) {
    const std::span<const Take> takes = proposal.takes();
    const Slot target = proposal.target.record.slot;
    if (proposal.is_haul()) {
        return takes.front().quantity > 0 &&
               takes.front().quantity == units_to_haul(data, proposal);
    }
    const JobRecord& job = data.jobs[target];
    if (proposal.helps) return data.jobs.wants_helper(job);
    if (!job.is_free()) return false;
    const bool may_repeat = data.recipes[job.recipe].overlapping != 0;
    return std::ranges::all_of(takes, [&](const Take& take) {
        Units wanted = may_repeat ? 0 : take.quantity;
        for (const Take& other : takes.first(may_repeat ? takes.size() : 0)) {
            if (other.stack == take.stack) wanted += other.quantity;
        }
        return wanted <= data.inventory.stack(take.stack).unclaimed();
    });
}

}  // namespace throng::jobs
