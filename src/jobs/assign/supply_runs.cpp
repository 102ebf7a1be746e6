#include "assign/supply_runs.hpp"

#include "search/candidate_filter.hpp"
#include "search/neighbours.hpp"

namespace throng::jobs {
namespace {

// In tiles.
constexpr std::int32_t long_trip = 16;  ///< Also how far apart neighbouring jobs may be.
constexpr std::int32_t at_hand = 2;
constexpr std::int32_t side_by_side = 4;

constexpr std::size_t most_runs = 16;
constexpr std::size_t most_takes = 64;

/// Stored goods are not unpacked to save a few steps.
bool is_worth_a_load(const StackRecord& stack, std::int64_t trip) {
    return trip > long_trip ||
           (stack.unclaimed() > 0 && trip > (stack.site != no_slot ? long_trip / 2 : at_hand));
}

/// Calls `visit(claim)` for what a worker is to fetch and use up.
template <class Visit>
void for_each_input(const BoardData& data, const WorkerRecord& worker, Visit visit) {
    for (Slot slot = worker.first_claim; slot != no_slot; slot = data.inventory.claim(slot).next) {
        const Claim& claim = data.inventory.claim(slot);
        if (claim.what == Claimed::units && !claim.tool) visit(claim);
    }
}

}  // namespace

std::int64_t SupplyRuns::trip(ReachableSet reachable, const StackRecord& stack,
                              const JobRecord& job) const {
    return data_.trip(reachable, {stack.at}, job.spot(), long_trip);
}

bool SupplyRuns::has_idle_porters(ReachableSet reachable) const {
    if (!data_.follows(Rule::supply_jobs)) return false;
    return std::ranges::any_of(
        std::array{reachable, in_zone(reachable, Zone{})}, [&](ReachableSet set) {
            const Queue* hauls = data_.index.buckets.find_queue(set, list_of(JobType::haul));
            return hauls != nullptr && !hauls->sleepers.empty();
        });
}

/// A job gets no more rounds of runs than it has loads, so no goods go to and fro between two jobs.
bool SupplyRuns::may_be_supplied(const JobRecord& job, Units carry) const {
    const JobExtras& extras = data_.jobs.extras(job);
    Units units = 0;
    for (const Demand& need : data_.recipes[job.recipe].needs)
        units += need.tool
                     ? 0
                     : data_.kinds.weigh(data_.recipes.kinds(need.kinds).front(), need.quantity);
    return !data_.recipes[job.recipe].moves && extras.forced_on == no_slot &&
           extras.helpers.empty() && units != 0 &&
           extras.supply_runs <= std::min<Units>((units - 1) / carry, UINT16_MAX - 1);
}

bool SupplyRuns::may_help(Slot leader) const {
    const WorkerRecord& worker = data_.workers[leader];
    if (worker.job == no_slot || worker.role != Role::leader || worker.first_claim == no_slot)
        return false;
    const JobRecord& job = data_.jobs[worker.job];
    const ReachableSet reachable = data_.workers.reachable_from(worker);
    bool has_far_input = false;
    std::int64_t longest = 0;
    for_each_input(data_, worker, [&](const Claim& claim) {
        const StackRecord& stack = data_.inventory.stack(claim.target);
        const std::int64_t tiles = trip(reachable, stack, job);
        has_far_input |= is_worth_a_load(stack, tiles);
        longest = std::max(longest, tiles);
    });
    if (longest < data_.least_trip()) return false;
    return (has_far_input && data_.follows(Rule::full_loads)) || has_idle_porters(reachable);
}

Slot SupplyRuns::find_porter(ReachableSet reachable, const JobRecord& job,
                             Distance longest_walk) const {
    const StackRecord& stack = stack_of(far_.front());
    const auto is_free = [&](Slot porter) {
        const WorkerRecord& worker = data_.workers[porter];
        return std::ranges::count(runs_, porter, &Run::worker) == 0 &&
               !data_.backoffs.shuns(worker.id, subject_of(job.id)) &&
               !data_.is_barred(worker, job) && may_fetch(porter, job, stack) &&
               CandidateFilter(data_, worker, data_.workers.trade(worker, JobType::haul))(
                   {static_cast<std::uint64_t>(stack.id), stack.at});
    };
    Nearest best = Nearest::within(longest_walk);
    waker_.find_sleeper(reachable, JobType::haul, 0, {stack.at}, is_free, best);
    if (zone_of(reachable) != Zone{})
        waker_.find_sleeper(in_zone(reachable, Zone{}), JobType::haul, 0, {stack.at}, is_free,
                            best);
    return best.record.slot;
}

void SupplyRuns::begin_plan() {
    far_.clear();
    loads_.clear();
    runs_.clear();
    neighbours_.clear();
}

bool SupplyRuns::may_fetch(Slot slot, const JobRecord& job, const StackRecord& stack) const {
    const WorkerRecord& worker = data_.workers[slot];
    return is_allowed(data_, {worker, worker.at, ReachableSet::none, job.id}, stack);
}

void SupplyRuns::add_run(Slot worker, const JobRecord& job) {
    const Units carry = data_.workers[worker].carry;
    Run run{worker, loads_.size(), carry};
    while (!far_.empty()) {
        const StackRecord& stack = stack_of(far_.front());
        const Units units = std::min(
            data_.kinds.units_that_fit(stack.kind, carry, carry - run.room), far_.front().quantity);
        if (units == 0 || !may_fetch(worker, job, stack)) break;
        loads_.push_back({.stack = far_.front().stack, .quantity = units});
        run.room = std::max<Units>(run.room - data_.kinds.weigh(stack.kind, units), 0);
        far_.front().quantity -= units;
        if (far_.front().quantity == 0) far_.erase(far_.begin());
    }
    runs_.push_back(run);
}

void SupplyRuns::add_porters(ReachableSet reachable, const JobRecord& job, Distance longest_walk) {
    if (!has_idle_porters(reachable)) return;
    while (!far_.empty() && runs_.size() < most_runs &&
           trip(reachable, stack_of(far_.front()), job) > long_trip) {
        const Slot porter = find_porter(reachable, job, longest_walk);
        if (porter == no_slot) return;
        add_run(porter, job);
    }
}

void SupplyRuns::list_spare(ReachableSet reachable, const JobRecord& job, bool is_claimed) {
    spare_.clear();
    const std::span<const Take> last = std::span(loads_).subspan(runs_.back().first);
    for (const Take& take : last) {
        const StackRecord& source = stack_of(take);
        const auto is_of_kind = [&](const Take& other) {
            return stack_of(other).kind == source.kind;
        };
        if (std::ranges::any_of(spare_, is_of_kind)) continue;

        const std::size_t first = spare_.size();
        for_each_near(data_, Thing::stack, source.at, side_by_side, [&](Slot slot) {
            const StackRecord& stack = data_.inventory.stack(slot);
            if (stack.kind == source.kind &&
                bucket_in(data_, reachable, stack.piles, stack.at) != nullptr &&
                may_fetch(runs_.back().worker, job, stack))
                spare_.push_back({.stack = slot, .quantity = stack.unclaimed()});
        });
        const std::span<Take> found = std::span(spare_).subspan(first);
        std::ranges::sort(found, {}, [&](const Take& other) {
            return std::pair(manhattan(stack_of(other).at, source.at), stack_of(other).id);
        });

        Units wanted = std::min(runs_.back().room / data_.kinds.weight_of(source.kind),
                                data_.index.buckets.available_to_all(reachable, source.kind));
        for (Take& other : found) {
            for (const Take& planned : loads_)
                other.quantity -=
                    !is_claimed && planned.stack == other.stack ? planned.quantity : 0;
            other.quantity = std::clamp<Units>(other.quantity, 0, wanted);
            const auto is_round_a_wall = [&] {
                return !data_.places.is_within(reachable, {source.at}, {stack_of(other).at},
                                               clear_gain);
            };
            if (other.quantity != 0 && other.stack != take.stack && is_round_a_wall())
                other.quantity = 0;
            wanted -= other.quantity;
        }
        std::erase_if(spare_, [](const Take& other) { return other.quantity == 0; });
    }
}

/// Lists, from near to far, the jobs of the same type that are ready and nearer to a job than to
/// the source of its inputs.
void SupplyRuns::list_neighbours(ReachableSet reachable, Slot slot, std::optional<Slot> source) {
    const JobRecord& job = data_.jobs[slot];
    const std::int64_t to_source =
        source ? trip(reachable, data_.inventory.stack(*source), job) : 0;
    const auto is_nearer_to_source = [&](const JobRecord& other) {
        const Position from = data_.inventory.stack(*source).at;
        // A detour between the source and the job is likely to be one for its neighbours too.
        return manhattan(other.at, from) + to_source - manhattan(job.at, from) <=
               manhattan(other.at, job.at);
    };
    for_each_near(data_, Thing::job, job.at, long_trip, [&](Slot other_slot) {
        const JobRecord& other = data_.jobs[other_slot];
        if (other_slot == slot || other.type != job.type || !other.is_free() ||
            data_.recipes[other.recipe].keep || data_.recipes[other.recipe].moves ||
            (source && is_nearer_to_source(other)) || data_.jobs.extras(other).forced_on != no_slot)
            return;
        const Bucket* bucket = bucket_in(data_, reachable, other.buckets, other.at);
        if (bucket != nullptr && bucket->state == Readiness::ready)
            neighbours_.push_back(other_slot);
    });
    std::ranges::sort(neighbours_, {}, [&](Slot other) {
        return std::pair(manhattan(data_.jobs[other].at, job.at), data_.jobs[other].id);
    });
}

bool SupplyRuns::serves(const Recipe& recipe, std::size_t need, const Take& spare) const {
    return !recipe.needs[need].tool &&
           data_.recipes.accepting(recipe, NeedSet{1} << need, stack_of(spare).kind) != 0;
}

/// Whether the last run could take all that a recipe uses up of the spare kinds.
bool SupplyRuns::has_spare_for(const Recipe& recipe) const {
    Units total = 0;
    for (std::size_t need = 0; need < recipe.needs.size(); ++need) {
        const Units quantity = recipe.needs[need].quantity;
        Units there = 0;
        Units heaviest = 0;
        for (const Take& spare : spare_) {
            if (!serves(recipe, need, spare)) continue;
            there += spare.quantity;
            heaviest = std::max(heaviest, data_.kinds.weigh(stack_of(spare).kind, quantity));
        }
        if (heaviest != 0 && there < quantity) return false;
        total += heaviest;
    }
    return total != 0 && total <= runs_.back().room;
}

void SupplyRuns::take_spare_for(const Recipe& recipe) {
    for (std::size_t need = 0; need < recipe.needs.size(); ++need) {
        Units wanted = recipe.needs[need].quantity;
        for (Take& spare : spare_) {
            const Units units = serves(recipe, need, spare) ? std::min(wanted, spare.quantity) : 0;
            if (units == 0) continue;
            const auto known =
                std::ranges::find(loads_.begin() + static_cast<std::ptrdiff_t>(runs_.back().first),
                                  loads_.end(), spare.stack, &Take::stack);
            (known != loads_.end() ? *known : loads_.emplace_back(Take{.stack = spare.stack}))
                .quantity += units;
            spare.quantity -= units;
            wanted -= units;
            runs_.back().room -= data_.kinds.weigh(stack_of(spare).kind, units);
        }
    }
}

bool SupplyRuns::fill_last_run(ReachableSet reachable, Slot slot, bool is_claimed) {
    constexpr std::size_t most_passed_over = 8;
    const Units room = runs_.back().room;
    if (room == 0 || !data_.follows(Rule::full_loads)) return false;
    list_spare(reachable, data_.jobs[slot], is_claimed);
    if (spare_.empty()) return false;

    const Recipe& own = data_.recipes[data_.jobs[slot].recipe];
    Units repeats = std::min<Units>(
        data_.index.buckets.runs_to_keep(own, reachable) - (is_claimed ? 0 : 1), most_takes);
    for (; repeats > 0 && has_spare_for(own); --repeats) take_spare_for(own);

    list_neighbours(reachable, slot, loads_[runs_.back().first].stack);
    std::size_t served = 0;
    for (std::size_t i = 0;
         i < neighbours_.size() && i < served + most_passed_over && runs_.back().room != 0; ++i) {
        const JobRecord& other = data_.jobs[neighbours_[i]];
        const Recipe& recipe = data_.recipes[other.recipe];
        if (!has_spare_for(recipe) ||
            !data_.places.is_within(reachable, data_.jobs[slot].spot(), other.spot(),
                                    2 * step_distance * long_trip))
            continue;
        take_spare_for(recipe);
        neighbours_[served++] = neighbours_[i];
    }
    neighbours_.resize(served);
    return runs_.back().room != room;
}

void SupplyRuns::start_runs(Slot job, std::pmr::vector<Step>& started) {
    data_.jobs.count_supply_run(job);
    for (std::size_t i = 0; i < runs_.size(); ++i) {
        const std::size_t end = i + 1 < runs_.size() ? runs_[i + 1].first : loads_.size();
        started.push_back(tickets_.open_supply_run(
            runs_[i].worker, job, std::span(loads_).first(end).subspan(runs_[i].first)));
    }
    for (const Slot neighbour : neighbours_)
        data_.jobs.await_supply(neighbour, runs_.back().worker);
}

bool SupplyRuns::replace_fetching(Slot leader, bool calls_porters,
                                  std::pmr::vector<Step>& started) {
    const WorkerRecord& worker = data_.workers[leader];
    const Slot slot = worker.job;
    const JobRecord& job = data_.jobs[slot];
    if (!may_be_supplied(job, worker.carry)) return false;

    begin_plan();
    const ReachableSet reachable = data_.workers.reachable_from(worker);
    Units units = 0;
    for_each_input(data_, worker, [&](const Claim& claim) {
        if (far_.size() == most_takes ||
            trip(reachable, data_.inventory.stack(claim.target), job) <= at_hand)
            return;
        far_.push_back({.stack = claim.target, .quantity = claim.quantity});
        units += data_.kinds.weigh(data_.inventory.stack(claim.target).kind, claim.quantity);
    });
    if (far_.empty()) return false;

    data_.settle();
    const Position source = stack_of(far_.front()).at;
    // One load is worth a porter who is clearly nearer. A second would cost the leader a round
    // trip.
    const Distance margin =
        units > worker.carry
            ? 2 * data_.rough_walk(reachable, {source}, job.spot(), longest_measured)
            : -clear_gain;
    if (calls_porters)
        add_porters(
            reachable, job,
            data_.rough_walk(reachable, start_of(worker), {source}, longest_measured) + margin);
    const bool has_porters = !runs_.empty();
    if (!far_.empty()) add_run(leader, job);
    if (!fill_last_run(reachable, slot, true) && !has_porters) return false;

    tickets_.dismiss(leader);
    start_runs(slot, started);
    return true;
}

void SupplyRuns::supply_next_job(Slot leader, std::pmr::vector<Step>& started) {
    const WorkerRecord& worker = data_.workers[leader];
    const JobRecord& own = data_.jobs[worker.job];
    const ReachableSet reachable = data_.workers.reachable_from(worker);
    if (!has_idle_porters(reachable) || data_.recipes[own.recipe].moves) return;
    data_.settle();
    begin_plan();

    const Buckets& buckets = data_.index.buckets;
    const Recipe& recipe = data_.recipes[own.recipe];
    const auto unkept = [&](const KindMatch& match) {
        return std::min(buckets.available(reachable, match),
                        buckets.available_to_all(reachable, match.named()));
    };
    Slot next = worker.job;
    if (recipe.staffing.most > 1 || buckets.runs_to_keep(recipe, reachable) <= 0 ||
        data_.recipes.shortage(recipe, recipe.all_needs(), unkept) != 0) {
        list_neighbours(reachable, worker.job, std::nullopt);
        if (neighbours_.empty()) return;
        next = neighbours_.front();
        neighbours_.clear();
    }
    const JobRecord& job = data_.jobs[next];
    const Fetcher fetcher{worker, worker.at, reachable, job.id};
    if (!may_be_supplied(job, max_units) || data_.jobs.supplies().supplier_of(next) != no_slot ||
        !InputStock(data_, fetcher, data_.recipes[job.recipe], InputStock::Shunning::never)
             .is_enough() ||
        !plan_if_few(data_, fetcher, job, std::nullopt, far_))
        return;
    std::erase_if(far_, [&](const Take& take) {
        return take.tool || stack_of(take).fixed ||
               trip(reachable, stack_of(take), job) <= long_trip;
    });
    if (far_.empty()) return;

    // It should be back no later than the leader would be, having finished its own job first.
    add_porters(
        reachable, job,
        data_.rough_walk(reachable, job.spot(), {stack_of(far_.front()).at}, longest_measured) +
            clear_gain);
    if (runs_.empty()) return;
    fill_last_run(reachable, next, false);
    start_runs(next, started);
}

}  // namespace throng::jobs
