#include "assign/plan_changes.hpp"

#include "search/candidate_filter.hpp"

namespace throng::jobs {
namespace {

constexpr std::size_t looks_per_batch = 8;

void sort_and_merge(auto& slots) {
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
}

}  // namespace

bool PlanChanges::is_free_to_turn(const WorkerRecord& worker) const {
    return worker.duty == Duty::busy && worker.load == 0 && !worker.changed && !worker.is_ordered &&
           (worker.role == Role::leader || worker.role == Role::supplier);
}

void PlanChanges::note_move(Slot slot, Position at) {
    const WorkerRecord& worker = data_.workers[slot];
    const auto cell_of = [](Position p) { return Position{p.x >> 2, p.y >> 2, p.z}; };
    if (!data_.follows(Rule::change_plans) || !is_free_to_turn(worker) ||
        cell_of(worker.at) == cell_of(at))
        return;
    // A game may never call `step`.
    if (walkers_.size() > 2 * std::size_t{data_.workers.extent()}) sort_and_merge(walkers_);
    walkers_.emplace_back(slot, worker.generation);
}

Distance PlanChanges::way_left(const WorkerRecord& worker) const {
    const Spot goal{tickets_.current_step(data_.workers.find(worker.id)).at,
                    Access::on_or_else_beside};
    return data_.rough_walk(data_.workers.reachable_from(worker), start_of(worker), goal,
                            longest_measured);
}

Slot PlanChanges::find_urgent_job(const WorkerRecord& worker) const {
    const Buckets& buckets = data_.index.buckets;
    const Trade* own =
        worker.job != no_slot ? data_.workers.trade(worker, data_.jobs[worker.job].type) : nullptr;
    const Rank rank = own != nullptr ? data_.jobs[worker.job].rank() : Rank{};
    if (own == nullptr) own = data_.workers.trade(worker, JobType::haul);
    if (own == nullptr) return no_slot;

    const ReachableSet reachable = data_.workers.reachable_from(worker);
    for (const Trade& trade : data_.workers.trades(worker)) {
        if (trade.rank > own->rank) break;
        const Queue* queue = trade.type != JobType::haul
                                 ? buckets.find_queue(reachable, list_of(trade.type))
                                 : nullptr;
        if (queue == nullptr || queue->ready.empty()) continue;

        // A new search would take the best rank that there is, so no other is worth turning for.
        const std::span<const Slot> run = buckets.best_run(queue->ready);
        const Rank best = buckets[run.front()].rank;
        if (best.seniority < rank.seniority || (trade.rank == own->rank && best <= rank)) continue;
        const Distance left = way_left(worker);
        if (left <= clear_gain / 2) break;
        const CandidateFilter filter(data_, worker, &trade);
        Nearest job = Nearest::within(best > rank ? left : left - clear_gain);
        if (improve(data_,
                    Selection::of_ready(data_.index, run, trade.skill, {&data_.kits, worker.id}),
                    filter.query(start_of(worker)), job))
            return job.record.slot;
    }
    return no_slot;
}

Slot PlanChanges::find_nearer_input(const WorkerRecord& worker) const {
    const Inventory& inventory = data_.inventory;
    if (worker.job == no_slot || worker.first_claim == no_slot ||
        inventory.claim(worker.first_claim).what != Claimed::units)
        return no_slot;
    const Claim& claim = inventory.claim(worker.first_claim);
    const StackRecord& old = inventory.stack(claim.target);
    const JobRecord& job = data_.jobs[worker.job];
    const ReachableSet reachable = data_.workers.reachable_from(worker);
    // Seeing that no other stack is close enough is much cheaper than measuring a walk.
    const Distance furthest =
        std::max(data_.places.line().between(old.at, job.at),
                 data_.is_large() ? 0 : (longest_measured + 1) * step_distance);
    const Selection stacks = Selection::of_stock(data_.index, reachable, {&old.kind, 1});
    if (Nearest any = Nearest::within(furthest / 2);
        !improve(data_, stacks, {job.spot(), Measure::least_walk}, any))
        return no_slot;
    const Distance back = data_.rough_walk(reachable, {old.at}, job.spot(), longest_measured);
    if (back <= clear_gain) return no_slot;

    const FilterOf is_enough([&](const Record& stack, const Bucket&) {
        const StackRecord& record = inventory.stack(stack.slot);
        const bool serves = !record.fixed && record.unclaimed() >= claim.quantity &&
                            !data_.backoffs.shuns(worker.id, subject_of(record.id)) &&
                            is_allowed(data_, {worker, worker.at, reachable, job.id}, record);
        return serves ? std::optional<Distance>(0) : std::nullopt;
    });
    Nearest near = Nearest::within(back / 2);
    if (!improve(data_, stacks, {job.spot(), Measure::walk_in, &is_enough}, near)) return no_slot;
    const Distance left = way_left(worker);
    // From far away the line must do, as it does for `left`. The input is close to the job on foot,
    // so a wrong guess loses little.
    const Distance line = data_.places.line().between(worker.at, near.record.at);
    const Distance way =
        line > longest_measured * step_distance
            ? line
            : data_.places.walk_within(reachable, start_of(worker), {near.record.at},
                                       std::min(left + back, 4 * longest_measured * step_distance));
    if (way == no_way) return no_slot;
    const Distance trip = way + near.distance;
    return trip + std::max(clear_gain, trip / 4) < left + back ? near.record.slot : no_slot;
}

PlanChanges::Finding PlanChanges::look_around(Ticket ticket) const {
    const Slot slot = ticket.index;
    const WorkerRecord& worker = data_.workers[slot];
    if (!tickets_.is_current(ticket) || !is_free_to_turn(worker) ||
        data_.workers.reachable_from(worker) == ReachableSet::none)
        return {};
    bool may_leave = true;
    if (worker.job != no_slot) {
        const JobRecord& job = data_.jobs[worker.job];
        if (data_.jobs.extras(job).forced_on != no_slot) return {};
        may_leave = data_.recipes[job.recipe].staffing.most == 1;
    }
    if (const Slot job = may_leave ? find_urgent_job(worker) : no_slot; job != no_slot)
        return {Thing::job, job};
    return {Thing::stack, find_nearer_input(worker)};
}

void PlanChanges::run() {
    if (walkers_.empty()) return;
    sort_and_merge(walkers_);
    data_.settle();
    findings_.resize(walkers_.size());
    data_.batch.run_each<looks_per_batch>(
        "look for better plans", walkers_.size(),
        [&](std::size_t i) { data_.workers.prefetch(walkers_[i].first); },
        [&](std::size_t i) {
            const WorkerRecord& worker = data_.workers[walkers_[i].first];
            data_.places.prefetch(worker.at);
            if (worker.job != no_slot) data_.jobs.prefetch(worker.job);
            if (worker.first_claim != no_slot) data_.inventory.prefetch_claim(worker.first_claim);
        },
        [&](std::size_t i) {
            const Slot claim = data_.workers[walkers_[i].first].first_claim;
            if (claim != no_slot) data_.inventory.prefetch_target(data_.inventory.claim(claim));
        },
        [&](std::size_t i) {
            findings_[i] = look_around({walkers_[i].first, walkers_[i].second});
        });

    spoken_for_.clear();
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
        const auto [thing, found] = findings_[i];
        if (found == no_slot) continue;
        if (thing == Thing::stack) {
            tickets_.fetch_instead(walkers_[i].first, found);
        } else if (!std::exchange(spoken_for_.find_or_add(found, false), true)) {
            tickets_.revoke(walkers_[i].first, ChangeCause::better_plan);
        }
    }
    walkers_.clear();
}

std::vector<PlanChanges::Walk> PlanChanges::pending() const {
    std::vector<Walk> slots(walkers_.begin(), walkers_.end());
    sort_and_merge(slots);
    return slots;
}

void PlanChanges::load(detail::Reader& in) {
    in(walkers_);
    for (const auto& [worker, generation] : walkers_) in.expect(worker < data_.workers.extent());
}

}  // namespace throng::jobs
