#include "explain/rule_reasons.hpp"

#include "search/nearest.hpp"
#include "search/neighbours.hpp"
#include "search/wall_guard.hpp"

namespace throng::jobs {
namespace {

JobId nearest_in(const BoardData& data, Slot bucket, Position near) {
    return JobId{
        find_nearest(data, Selection::of_bucket(data.index, bucket), {{near}, Measure::manhattan})
            .record.id};
}

}  // namespace

Explanation explain_unready(const BoardData& data, const Bucket& bucket, NeedSet needs,
                            Position near) {
    const Buckets& buckets = data.index.buckets;
    const Recipe& recipe = data.recipes[bucket.category.condition()];
    if (recipe.keep && bucket.state == Readiness::resting)
        return {buckets.would_be_undone(bucket) ? Reason::would_be_undone : Reason::in_stock};

    Explanation why;
    const NeedSet missing = data.recipes.shortage(
        recipe, needs & recipe.all_needs(),
        [&](const KindMatch& match) { return buckets.available_to(bucket, match); });
    data.recipes.for_each_match(recipe, missing, [&](const KindMatch& match) {
        const Slot caller = buckets.first_call_before(bucket, match).bucket;
        if (caller != no_slot && !why.job)
            why = {.reason = Reason::inputs_kept,
                   .missing = data.kinds.base_of(match.named()),
                   .job = nearest_in(data, caller, near)};
    });
    return why;
}

Explanation explain_shelved(const BoardData& data, const JobRecord& job, Explanation why) {
    why.reason = Reason::too_few;
    if (!data.jobs.extras(job).is_wall) return why;
    const WallGuard guard(data, data.jobs.find(job.id));
    if (const std::optional<TrappedJob> trapped = guard.trapped_job()) why.job = trapped->job;
    if (const Slot sleeper = guard.trapped_sleeper(); sleeper != no_slot)
        why.worker = data.workers[sleeper].id;
    if (guard.must_wait() || data.recipes[job.recipe].staffing.least == 1)
        why.reason = Reason::would_trap;
    return why;
}

std::optional<WorkerId> supplier_of(const BoardData& data, const JobRecord& job) {
    const Slot worker =
        job.resting ? data.jobs.supplies().supplier_of(data.jobs.find(job.id)) : no_slot;
    return worker != no_slot ? std::optional(data.workers[worker].id) : std::nullopt;
}

std::optional<JobId> kept_for(const BoardData& data, const StackRecord& stack) {
    const Buckets& buckets = data.index.buckets;
    if (const Slot job = stack.is_left ? imminent_use(data, stack, std::nullopt).job : no_slot;
        job != no_slot)
        return data.jobs[job].id;

    std::optional<JobId> first;
    const auto look_at = [&](Slot pile, Kind name) {
        const Stock* stock = buckets.contested_stock(buckets[pile].reachable, name);
        if (stock == nullptr) return;
        const Bucket& lowest = buckets[stock->callers.back()];
        const Recipe& recipe = data.recipes[lowest.category.condition()];
        const KindMatch match(data.recipes, recipe, recipe.all_needs(), name);
        const Buckets::FirstCall call = buckets.first_call_before(lowest, match);
        if (call.bucket == no_slot || call.units < buckets.available(stock->reachable, match))
            return;
        const JobId job = nearest_in(data, call.bucket, stack.at);
        first = std::min(first.value_or(job), job);
    };
    data.index.for_each_bucket(stack.piles, stack.at, [&](Slot pile) {
        data.kinds.for_each_name(stack.kind, [&](Kind name) { look_at(pile, name); });
    });
    return first;
}

}  // namespace throng::jobs
