#include "search/neighbours.hpp"

namespace throng::jobs {
namespace {

constexpr std::int32_t close_by = 8;
constexpr std::int32_t beside = 2;
constexpr Units runs_of_a_bill = 8;

/// Whether a job that lost this stack would find others all around it.
bool is_common(const BoardData& data, const StackRecord& stack) {
    constexpr Units stacks_in_a_shard = 64;
    return !stack.piles.empty() &&
           data.index.part(stack.at, stack.piles.first).things >= stacks_in_a_shard;
}

bool is_used_by_any_job(const BoardData& data, const StackRecord& stack) {
    const Buckets& buckets = data.index.buckets;
    bool is_used = buckets.is_used_by_a_bill(stack.kind);
    data.index.for_each_bucket(stack.piles, stack.at, [&](Slot pile) {
        if (pile == no_slot) return;
        for (const Slot stock : {buckets[pile].stock, buckets[pile].base_stock})
            is_used = is_used || (stock != no_slot && buckets.stock(stock).users != no_slot);
    });
    return is_used;
}

bool may_be_left(const BoardData& data, const StackRecord& stack) {
    // Only `step` ends the leaving, and a game that just claims never calls it.
    return data.follows(Rule::leave_inputs) && data.backoffs.now() != 0 &&
           !is_common(data, stack) && is_used_by_any_job(data, stack);
}

bool is_taken_or_supplied(const BoardData& data, Slot job) {
    return data.jobs[job].worker != no_slot || data.jobs.supplies().supplier_of(job) != no_slot;
}

/// Whether any worker does a job who may use a stack for it.
bool has_worker_for(const BoardData& data, const JobRecord& job, const StackRecord& stack) {
    const std::optional<Owner> owner = data.jobs.owner_of(job);
    if (!owner) return false;
    bool found = false;
    data.places.for_each_user(*owner, [&](Owner user) {
        found =
            found || (may_use(user, data.kinds.owner_of(stack.kind)) &&
                      data.skills.has_any(user, job.type, data.recipes[job.recipe].staffing.skill));
    });
    return found;
}

Units units_to_leave(const Recipe& recipe, Units each_run) {
    return each_run * (recipe.keep ? runs_of_a_bill : 1);
}

/// Returns the best state that a job has for those who can get at a stack.
Readiness readiness_beside(const BoardData& data, const JobRecord& job, const StackRecord& stack) {
    Readiness best = Readiness::resting;
    data.index.for_each_bucket(stack.piles, stack.at, [&](Slot pile) {
        const Bucket* bucket =
            bucket_in(data, data.index.buckets[pile].reachable, job.buckets, job.at);
        if (bucket == nullptr) return;
        // A save holds only whether a bucket is ready.
        const Readiness otherwise =
            data.recipes[job.recipe].keep ? Readiness::resting : Readiness::waiting;
        best = std::max(best, bucket->state == Readiness::ready ? Readiness::ready : otherwise);
    });
    return best;
}

}  // namespace

const Bucket* bucket_in(const BoardData& data, ReachableSet reachable, Listings listings,
                        Position at) {
    const Bucket* found = nullptr;
    data.index.for_each_bucket(listings, at, [&](Slot slot) {
        if (data.index.buckets[slot].reachable == reachable) found = &data.index.buckets[slot];
    });
    return found;
}

/// A stack is left once on the chance that a worker will come, and again only if one has.
ImminentUse imminent_use(const BoardData& data, const StackRecord& stack,
                         std::optional<Position> site) {
    if (!may_be_left(data, stack)) return {};
    const ReachableSet reachable = data.places.reachable_at(stack.at, Mover{});
    const auto trip = [&](Position from, Spot to) {
        return data.trip(reachable, {from}, to, std::int64_t{2} * close_by);
    };
    if (site && trip(stack.at, {*site}) <= std::max<std::int64_t>(close_by, data.least_trip()))
        return {};
    // Where jobs are everywhere, porters would otherwise cross the map for the few stacks left
    // over.
    const bool is_strict = data.is_large() && !stack.is_left;
    ImminentUse use;
    Units as_tool = 0;
    bool is_under_way = false;
    const auto place_of = [&](Slot job) {
        return std::pair(manhattan(data.jobs[job].at, stack.at), data.jobs[job].id);
    };
    for_each_near(data, Thing::job, stack.at, is_strict ? beside : close_by, [&](Slot slot) {
        const JobRecord& job = data.jobs[slot];
        const Recipe& recipe = data.recipes[job.recipe];
        const NeedSet needs = data.recipes.accepting(recipe, recipe.all_needs(), stack.kind);
        if (needs == 0 || recipe.moves || !has_worker_for(data, job, stack) ||
            (site && trip(*site, job.spot()) <= trip(stack.at, job.spot()) + close_by))
            return;

        const bool is_active = is_taken_or_supplied(data, slot);
        const Readiness state = is_active ? Readiness::ready : readiness_beside(data, job, stack);
        is_under_way = is_under_way || is_active ||
                       (state == Readiness::ready && data.jobs.extras(job).is_stocked);
        if (state == Readiness::resting || (job.worker != no_slot && !recipe.keep)) return;

        const Units used = data.recipes.used_up(recipe, data.recipes.name_in(recipe, stack.kind));
        use.units = std::min(use.units + units_to_leave(recipe, used), max_units);
        if (used == 0) as_tool = std::max(as_tool, recipe.needs[first_of(needs)].quantity);
        if (use.job == no_slot || place_of(slot) < place_of(use.job)) use.job = slot;
    });
    use.units += as_tool;
    return is_under_way || (!stack.was_left && !is_strict) || stack.is_left ? use : ImminentUse{};
}

}  // namespace throng::jobs
