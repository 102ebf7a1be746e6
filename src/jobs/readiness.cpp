// The waiting lists of Index: which buckets are ready, and what would change that.
#include <tuple>

#include "index.hpp"
#include "throng/core/detail/findings.hpp"

namespace throng::jobs {

void Index::restock(Slot pile, Units change) {
    const Slot slot = buckets_[pile].stock;
    Stock& stock = stocks_[slot];
    stock.available += change;
    if (!stock.rose && !stock.fell) changed_stocks_.push_back(slot);
    (change > 0 ? stock.rose : stock.fell) = true;
    touch_tally(stock.kind);
}

void Index::count_unclaimed(Kind kind, Units change) {
    tally(kind).unclaimed += change;
    touch_tally(kind);
}

void Index::count_coming(Kind kind, Units change) {
    tally(kind).coming += change;
    touch_tally(kind);
}

void Index::touch_tally(Kind kind) {
    Tally& touched = tally(kind);
    if (std::exchange(touched.changed, true)) return;
    changed_tallies_.push_back(kind);
    if (!touched.interchangeable) return;
    for (const Kind other : interchangeable_) {
        if (!std::exchange(tally(other).changed, true)) changed_tallies_.push_back(other);
    }
}

void Index::settle() {
    ++settles_;
    for (const Slot stock : changed_stocks_) review_watchers(stock);
    changed_stocks_.clear();
    // A bill that starts to wait is short of something, which may call for another bill.
    while (!changed_tallies_.empty()) {
        Tally& changed = tally(changed_tallies_.back());
        changed_tallies_.pop_back();
        changed.changed = false;
        for (const Slot bill : changed.bills) review(bill);
    }
    for (const Kind kind : postponed_) touch_tally(kind);
    postponed_.clear();
}

void Index::review_watchers(Slot slot) {
    Stock& stock = stocks_[slot];
    const auto collect = [&](Slot watch) { under_review_.push_back(watches_[watch].bucket); };
    under_review_.clear();
    const bool at_risk = std::exchange(stock.fell, false) && stock.available < stock.enough;
    if (std::exchange(stock.rose, false)) for_each_linked(watches_, stock.waiting, collect);
    if (at_risk) for_each_linked(watches_, stock.serving, collect);
    for (const Slot bucket : under_review_) review(bucket);
    if (!at_risk) return;
    stock.enough = 0;
    for_each_linked(watches_, stock.serving, [&](Slot watch) {
        stock.enough = std::max(stock.enough, watches_[watch].enough);
    });
}

void Index::review_piles(const Shelf& changed) {
    for (const Slot pile : queues_[changed.queue].piles) {
        if (recipes_.accepts(changed.kinds, stocks_[buckets_[pile].stock].kind)) review(pile);
    }
}

void Index::review(Slot slot) {
    Bucket& bucket = buckets_[slot];
    const Verdict verdict = judge(bucket);
    if (bucket.state == Readiness::waiting && verdict.state == Readiness::resting &&
        std::exchange(bucket.rested_in, settles_) == settles_) {
        // Bills that need each other's products could wake each other round and round.
        postponed_.push_back(recipes_[bucket.gate].makes.front().kind);
        return;
    }
    set_state(slot, verdict);
}

Index::Verdict Index::judge(const Bucket& bucket) const {
    if (bucket.is_pile()) {
        Verdict verdict;
        for_each_best_shelf(bucket, [&](const Shelf&) { verdict.state = Readiness::ready; });
        return verdict;
    }
    const Recipe& recipe = recipes_[bucket.gate];
    const Realm realm = realm_of(bucket);
    if (recipe.keep && !is_wanted(recipe, realm)) return {};
    const NeedSet missing =
        recipes_.shortage(recipe, [&](Kind kind) { return available(realm, kind); });
    if (missing != 0) return {Readiness::waiting, missing};
    return {Readiness::ready, recipe.all_needs()};
}

bool Index::is_wanted(const Recipe& bill, Realm realm) const {
    const auto in_sight = [&](Kind kind) { return available(realm, kind) + coming(kind); };
    return std::ranges::any_of(bill.makes, [&](const Amount& product) {
        if (unclaimed(product.kind) + coming(product.kind) < bill.keep) return true;
        const Stock* stock = find_stock(realm, product.kind);
        for (Slot w = stock != nullptr ? stock->waiting : no_slot; w != no_slot;
             w = watches_[w].hook.next) {
            const Bucket& waiter = buckets_[watches_[w].bucket];
            if (recipes_.surplus(recipes_[waiter.gate], waiter.watched, in_sight) < 0) return true;
        }
        return false;
    });
}

void Index::set_state(Slot slot, Verdict verdict) {
    Bucket& bucket = buckets_[slot];
    if (bucket.state == verdict.state && bucket.watched == verdict.watched) return;
    const Readiness old_state = std::exchange(bucket.state, verdict.state);
    const Slot old_watches = std::exchange(bucket.first_watch, no_slot);
    bucket.watched = verdict.watched;
    if (verdict.watched != 0) watch(slot);
    unwatch(old_watches, old_state);
    const bool ready = verdict.state == Readiness::ready;
    if (ready != (old_state == Readiness::ready)) set_ready(slot, ready);
}

void Index::set_ready(Slot slot, bool ready) {
    const Bucket& bucket = buckets_[slot];
    Queue& queue = queues_[bucket.queue];
    const auto peers = std::ranges::equal_range(queue.ready, bucket.rank, {},
                                                [&](Slot other) { return buckets_[other].rank; });
    if (!ready) {
        queue.ready.erase(std::ranges::find(peers, slot));
        return;
    }
    queue.ready.insert(peers.end(), slot);
    if (queue.sleepers.size != 0 && !std::exchange(queue.contested, true)) {
        contested_.push_back(bucket.queue);
    }
}

void Index::watch(Slot slot) {
    Bucket& bucket = buckets_[slot];
    const Recipe& recipe = recipes_[bucket.gate];
    recipes_.for_each_kind(recipe, bucket.watched, [&](Kind kind) {
        Watch added{.bucket = slot,
                    .stock = open_stock(realm_of(bucket), kind),
                    .next = bucket.first_watch};
        bool sole_choice = true;
        for_each_need(recipes_.accepting(recipe, bucket.watched, kind), [&](std::size_t i) {
            added.enough += recipe.needs[i].quantity;
            sole_choice = sole_choice && recipes_.kinds(recipe.needs[i].kinds).size() == 1;
        });
        bucket.first_watch = watches_.add(added);
        Stock& stock = stocks_[added.stock];
        if (bucket.state == Readiness::ready) {
            link_front(watches_, stock.serving, bucket.first_watch);
            stock.enough = std::max(stock.enough, added.enough);
            return;
        }
        link_front(watches_, stock.waiting, bucket.first_watch);
        if (!sole_choice && !std::exchange(tally(kind).interchangeable, true)) {
            interchangeable_.push_back(kind);
        }
        touch_tally(kind);
    });
}

void Index::unwatch(Slot first_watch, Readiness state) {
    for (Slot slot = first_watch; slot != no_slot; slot = watches_[slot].next) {
        Stock& stock = stocks_[watches_[slot].stock];
        unlink(watches_, state == Readiness::ready ? stock.serving : stock.waiting, slot);
        if (state == Readiness::waiting) touch_tally(stock.kind);
        close_stock_if_unused(watches_[slot].stock);
        watches_.release(slot);
    }
}

std::span<const Slot> Index::contested() {
    std::erase_if(contested_, [&](Slot slot) {
        Queue& queue = queues_[slot];
        queue.contested = queue.sleepers.size != 0 && !queue.ready.empty();
        return !queue.contested;
    });
    std::ranges::sort(contested_, {}, [&](Slot slot) {
        return std::pair(queues_[slot].type, queues_[slot].realm);
    });
    return contested_;
}

Result<> Index::audit(std::size_t listings) const {
    detail::Findings findings;
    const bool settled = changed_stocks_.empty() && changed_tallies_.empty();
    std::size_t indexed = 0;
    const auto check_bucket = [&](Slot slot) {
        const Bucket& bucket = buckets_[slot];
        indexed += bucket.records.size;
        findings.expect(!settled || judge(bucket).state == bucket.state, "bucket", slot,
                        "is on the wrong list for the stock that there is");
        findings.expect(std::ranges::count(queues_[bucket.queue].ready, slot) ==
                            int{bucket.state == Readiness::ready},
                        "bucket", slot, "is not offered exactly when it is ready");
    };
    bucket_slots_.for_each([&](const BucketKey&, Slot slot) { check_bucket(slot); });
    queue_slots_.for_each([&](std::uint64_t, Slot slot) {
        const Queue& queue = queues_[slot];
        for (const Slot pile : queue.piles) check_bucket(pile);
        for (const Slot shelf : queue.shelves) indexed += shelves_[shelf].sites.size;
        indexed += queue.sleepers.size;
        findings.expect(queue.contested || queue.sleepers.size == 0 || queue.ready.empty(),
                        "job type", queue.type, "has work on offer while its workers sleep");
    });
    findings.expect(indexed == listings, "the index holds records of things that are gone");
    return findings.result();
}

}  // namespace throng::jobs
