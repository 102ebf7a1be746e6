#include "explain/shortages.hpp"

#include "explain/rule_reasons.hpp"
#include "search/input_stock.hpp"

namespace throng::jobs {
namespace {

Explanation name_missing(const BoardData& data, const Recipe& recipe, NeedSet missing) {
    const std::span<const Kind> kinds = data.recipes.kinds(recipe.needs[first_of(missing)].kinds);
    return {.reason = Reason::missing_input,
            .missing = data.kinds.base_of(kinds.front()),
            .has_substitutes = kinds.size() > 1};
}

/// Explains what the whole board lacks for the workers of an owner, or of all.
Explanation explain_lack_for(const BoardData& data, const Recipe& recipe, NeedSet needs,
                             std::optional<Owner> owner) {
    const Buckets& buckets = data.index.buckets;
    const auto is_usable = [&](Kind kind) {
        return !owner || may_use(*owner, data.kinds.owner_of(kind));
    };
    const NeedSet missing = data.recipes.shortage(recipe, needs, [&](const KindMatch& match) {
        return match.sum(
            [&](Kind kind) { return is_usable(kind) ? buckets.unclaimed_exactly(kind) : 0; });
    });
    if (missing == 0) return {};
    bool is_coming = false;
    bool is_forbidden = false;
    bool is_owned = false;
    data.recipes.for_each_match(
        recipe, NeedSet{1} << first_of(missing), [&](const KindMatch& match) {
            is_coming |= (owner ? buckets.coming_for(*owner, match.named())
                                : buckets.coming(match.named())) > 0;
            match.for_each([&](Kind kind) {
                is_forbidden |= is_usable(kind) && data.inventory.has_forbidden(kind);
                is_owned |= !is_usable(kind) && buckets.unclaimed_exactly(kind) > 0;
            });
        });
    Explanation why = name_missing(data, recipe, missing);
    if (is_owned) why.lack = Lack::owned;
    if (is_forbidden) why.lack = Lack::forbidden;
    if (is_coming) why.lack = Lack::coming;
    return why;
}

}  // namespace

Explanation explain_lack(const BoardData& data, const JobRecord& job) {
    const Recipe& recipe = data.recipes[job.recipe];
    std::optional<Owner> owner = data.jobs.owner_of(job);
    if (owner == Owner{}) owner.reset();
    return explain_lack_for(
        data, recipe, recipe.all_needs() & ~data.index.buckets.needs_in_kits(recipe, owner), owner);
}

Explanation explain_stock(const BoardData& data, const JobRecord& job, ReachableSet reachable,
                          NeedSet in_kit) {
    const Buckets& buckets = data.index.buckets;
    const Recipe& recipe = data.recipes[job.recipe];
    const NeedSet needs = recipe.all_needs() & ~in_kit;
    Explanation why;
    const NeedSet missing = data.recipes.shortage(
        recipe, needs, [&](const KindMatch& match) { return buckets.available(reachable, match); });
    if (missing != 0) {
        why = explain_lack_for(data, recipe, needs, owner_of(reachable));
        if (why.missing) return why;
        why = name_missing(data, recipe, missing);
        why.lack = Lack::out_of_reach;
        return why;
    }
    data.index.for_each_bucket(job.buckets, job.at, [&](Slot slot) {
        const Bucket& bucket = buckets[slot];
        if (bucket.reachable == reachable &&
            (bucket.state != Readiness::ready || bucket.needs_kit()))
            why = explain_unready(data, bucket, needs, job.at);
    });
    return why;
}

bool do_inputs_depend_on_worker(const BoardData& data, const JobRecord& job) {
    const Buckets& buckets = data.index.buckets;
    const Recipe& recipe = data.recipes[job.recipe];
    return (buckets.has_refusals() && !recipe.needs.empty()) ||
           buckets.needs_in_kits(recipe, std::nullopt) != 0;
}

Explanation explain_stock(const BoardData& data, const JobRecord& job, ReachableSet reachable,
                          const WorkerRecord& worker) {
    const Recipe& recipe = data.recipes[job.recipe];
    const Explanation why = explain_stock(data, job, reachable, data.kits.meets(worker.id, recipe));
    if (why.reason != Reason::queued || !data.index.buckets.has_refusals()) return why;
    const InputStock stock(data, {worker, worker.at, reachable, job.id}, recipe,
                           InputStock::Shunning::never);
    return stock.is_enough() ? why : Explanation{Reason::not_allowed};
}

}  // namespace throng::jobs
