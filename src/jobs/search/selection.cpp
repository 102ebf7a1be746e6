#include "search/selection.hpp"

namespace throng::jobs {

Selection Selection::of_bucket(const Index& index, Slot slot) {
    const Bucket& bucket = index.buckets[slot];
    Selection one(index, bucket.category.thing, bucket.reachable);
    one.few_[0] = slot;
    one.few_count_ = 1;
    one.tag_mask_ = tags::category;
    one.tag_bits_ = bucket.tag;
    return one;
}

Selection Selection::of_ready(const Index& index, std::span<const Slot> run, std::uint8_t skill,
                              KitHolder holder, std::uint8_t least_skill) {
    const Bucket& first = index.buckets[run.front()];
    Selection work(index, first.category.thing, first.reachable);
    work.runs_[0] = run;
    work.queue_ = first.queue;
    work.rank_ = first.rank;
    work.skill_ = skill;
    work.holder_ = holder;
    work.least_skill_ = least_skill;
    work.list_few();
    return work;
}

Selection Selection::of_stock(const Index& index, ReachableSet reachable,
                              std::span<const Kind> kinds) {
    Selection stacks(index, Thing::stack, reachable);
    stacks.kinds_ = kinds;
    stacks.list_few();
    return stacks;
}

Selection Selection::of_shelves(const Index& index, const Recipes& recipes, const Cargo& cargo) {
    const BestShelves best = index.buckets.best_shelves(cargo);
    Selection sites(index, Thing::site, cargo.reachable);
    sites.runs_ = {best.named, best.open};
    sites.recipes_ = &recipes;
    sites.queue_ = cargo.queue;
    sites.rank_.priority = best.priority;
    sites.kind_ = cargo.kind;
    sites.is_for_loose_ = cargo.tops_up;
    sites.list_few();
    return sites;
}

Selection Selection::of_sleepers(const Index& index, const Queue& queue, std::uint8_t skill,
                                 Sleepers which, bool needs_kit) {
    Selection sleepers(index, Thing::sleeper, queue.reachable);
    sleepers.runs_[0] = queue.sleepers;
    if (!queue.sleepers.empty()) sleepers.queue_ = index.buckets[queue.sleepers.front()].queue;
    sleepers.skill_ = skill;
    sleepers.needs_kit_ = needs_kit;
    sleepers.picky_ = which == Sleepers::picky;
    sleepers.list_few();
    return sleepers;
}

void Selection::list_few() {
    candidates_ = runs_[0].size() + runs_[1].size() + kinds_.size();
    tag_mask_ = tags::category;
    for_each_member([&](Slot slot) {
        const Tag tag = index_.buckets[slot].tag;
        if (few_count_ == 0) tag_bits_ = tag;
        tag_mask_ &= ~(tag ^ tag_bits_);
        if (few_count_ < few) few_[few_count_] = slot;
        return ++few_count_ <= few;
    });
    // Jobs of one rank and sites of one priority are in one group.
    const bool is_one_group = thing_ == Thing::job || thing_ == Thing::site;
    if (!is_few()) tag_mask_ = tags::thing | (is_one_group ? tags::group : 0);
    tag_bits_ &= tag_mask_;
}

void Selection::for_each_member(FunctionRef<bool(Slot)> visit) const {
    const Buckets& buckets = index_.buckets;
    for (const std::span<const Slot> run : runs_) {
        for (const Slot slot : run) {
            const bool is_sure =
                thing_ == Thing::site && buckets[slot].category.filter == FilterId::any;
            if ((is_sure || meets_terms(buckets[slot])) && !visit(slot)) return;
        }
    }
    for (const Kind kind : kinds_) {
        const Stock* stock = buckets.find_stock(reachable_, kind);
        if (stock != nullptr && !std::ranges::all_of(stock->piles, visit)) return;
    }
}

bool Selection::meets_terms(const Bucket& bucket) const {
    const Category& category = bucket.category;
    if (category.thing != thing_) return false;
    if (!kinds_.empty()) {
        return bucket.reachable == reachable_ &&
               std::ranges::binary_search(kinds_, category.kind());
    }
    if (bucket.queue != queue_) return false;
    if (thing_ == Thing::site) {
        return category.priority == rank_.priority &&
               (is_for_loose_ || !category.is_loose_only()) &&
               recipes_->accepts(category.kinds(), recipes_->table().base_of(kind_)) &&
               recipes_->table().passes(category.filter, kind_);
    }
    if (thing_ == Thing::sleeper) {
        return category.terms().picky == picky_ && category.terms().skill >= skill_ &&
               (!needs_kit_ || category.terms().has_kit);
    }
    return bucket.state == Readiness::ready && bucket.rank == rank_ && bucket.skill <= skill_ &&
           bucket.skill >= least_skill_ &&
           (bucket.missing == 0 ||
            (holder_.kits != nullptr && holder_.kits->is_enough_for(holder_.worker, bucket)));
}

bool Selection::has_fewer_than(Units things) const {
    if (!is_few()) return things == max_units;
    for_each([&](const Bucket& bucket) { things -= bucket.size; });
    return things > 0;
}

const Part* Selection::find_part(Listings listings, Position at) const {
    const Part* found = nullptr;
    index_.for_each_part(listings, at, [&](const Part& part) {
        if (found == nullptr && has(part.bucket)) found = &part;
    });
    return found;
}

}  // namespace throng::jobs
