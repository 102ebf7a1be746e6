// The waiting lists of Index: which buckets are ready, and what would change that.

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
    const auto touch = [&](Kind touched) {
        const bool fresh = std::exchange(tally(touched).changed_in, settles_) != settles_;
        if (fresh) changed_tallies_.push_back(touched);
        return fresh;
    };
    if (!touch(kind) || !tally(kind).interchangeable) return;
    for (const Kind other : interchangeable_) touch(other);
}

void Index::touch_inputs(const Bucket& bucket) {
    for (Slot use = bucket.first_use; use != no_slot; use = watches_[use].next) {
        touch_tally(stocks_[watches_[use].stock].kind);
    }
}

void Index::restore(Slot slot, bool ready, bool is_news) {
    Bucket& bucket = buckets_[slot];
    if (ready != (bucket.state == Readiness::ready)) {
        set_state(slot, {ready ? Readiness::ready : Readiness::resting});
        bucket.is_doubted = true;
        doubted_.push_back(slot);
    }
    bucket.is_news = is_news;
    contest(bucket.queue);
}

void Index::settle() {
    for (const Slot bucket : doubted_) {
        if (std::exchange(buckets_[bucket].is_doubted, false)) review(bucket);
    }
    doubted_.clear();
    for (const Slot stock : changed_stocks_) review_watchers(stock);
    changed_stocks_.clear();
    // Whether a bill is wanted may decide whether those that make its inputs are.
    while (!changed_tallies_.empty()) {
        const Tally& changed = tally(changed_tallies_.back());
        changed_tallies_.pop_back();
        for (const Slot bill : changed.bills) {
            review(bill);
            touch_inputs(buckets_[bill]);
        }
    }
    ++settles_;
}

void Index::review_watchers(Slot slot) {
    Stock& stock = stocks_[slot];
    under_review_.clear();
    if (std::exchange(stock.rose, false)) {
        for_each_linked(watches_, stock.waiting,
                        [&](Slot wait) { under_review_.push_back(watches_[wait].bucket); });
    }
    for (const Slot bucket : under_review_) review(bucket);

    if (!std::exchange(stock.fell, false) || stock.available >= stock.enough) return;
    stock.enough = 0;
    for_each_linked(watches_, stock.users, [&](Slot use) {
        const Watch& user = watches_[use];
        const auto is_ready = [&] { return buckets_[user.bucket].state == Readiness::ready; };
        if (is_ready() && stock.available < user.enough) review(user.bucket);
        if (is_ready()) stock.enough = std::max(stock.enough, user.enough);
    });
}

void Index::review_piles(const Shelf& changed) {
    for (const Slot pile : queues_[changed.queue].piles) {
        if (recipes_.accepts(changed.kinds, stocks_[buckets_[pile].stock].kind)) review(pile);
    }
}

void Index::review(Slot bucket) {
    set_state(bucket, judge(buckets_[bucket]));
}

Index::Verdict Index::judge(const Bucket& bucket) const {
    if (bucket.is_pile()) {
        Verdict verdict;
        for_each_best_shelf(bucket, [&](const Shelf&) { verdict.state = Readiness::ready; });
        return verdict;
    }
    const Recipe& recipe = recipes_[bucket.gate];
    const Realm realm = realm_of(bucket);
    if (recipe.keep && !is_wanted(bucket)) return {};
    const NeedSet missing =
        recipes_.shortage(recipe, [&](Kind kind) { return available(realm, kind); });
    return {missing != 0 ? Readiness::waiting : Readiness::ready, missing};
}

/// Follows shortages from the bill to the jobs that use its products, until one leads to a plain
/// job or to a bill below its own stock. It reads no bucket's state, so bills that need each
/// other's products cannot keep each other going.
bool Index::is_wanted(const Bucket& bill) const {
    const Realm realm = realm_of(bill);
    const auto in_sight = [&](Kind kind) { return available(realm, kind) + coming(kind); };
    bill.visit = ++visits_;
    for (asking_.assign(1, &bill); !asking_.empty();) {
        const Recipe& maker = recipes_[asking_.back()->gate];
        asking_.pop_back();
        if (!maker.keep) return true;
        for (const auto& [kind, quantity] : maker.makes) {
            if (unclaimed(kind) + coming(kind) < maker.keep) return true;
            const Stock* stock = find_stock(realm, kind);
            for (Slot use = stock != nullptr ? stock->users : no_slot; use != no_slot;
                 use = watches_[use].hook.next) {
                const Bucket& user = buckets_[watches_[use].bucket];
                if (user.visit == visits_ ||
                    !recipes_.is_short_of(recipes_[user.gate], kind, in_sight)) {
                    continue;
                }
                user.visit = visits_;
                asking_.push_back(&user);
            }
        }
    }
    return false;
}

void Index::set_state(Slot slot, Verdict verdict) {
    Bucket& bucket = buckets_[slot];
    if (std::exchange(bucket.missing, verdict.missing) != verdict.missing) {
        const Slot waits =
            verdict.missing != 0 ? watch(slot, verdict.missing, &Stock::waiting) : no_slot;
        unwatch(std::exchange(bucket.first_wait, waits), &Stock::waiting);
    }
    const bool ready = verdict.state == Readiness::ready;
    if (ready != (std::exchange(bucket.state, verdict.state) == Readiness::ready)) {
        set_ready(slot, ready);
    }
}

std::tuple<Rank, std::uint64_t, std::int64_t> Index::order_of(Slot slot) const {
    const Bucket& bucket = buckets_[slot];
    return {bucket.rank,
            bucket.is_pile() ? static_cast<std::uint64_t>(stocks_[bucket.stock].kind)
                             : recipes_[bucket.gate].hash,
            bucket.floor};
}

void Index::set_ready(Slot slot, bool ready) {
    Bucket& bucket = buckets_[slot];
    Queue& queue = queues_[bucket.queue];
    bucket.is_news = ready && queue.picky_sleepers != 0;
    const auto peers = std::ranges::equal_range(queue.ready, order_of(slot), {},
                                                [&](Slot other) { return order_of(other); });
    if (!ready) {
        queue.ready.erase(std::ranges::find(peers, slot));
        return;
    }
    queue.ready.insert(peers.end(), slot);
    for (Slot use = bucket.first_use; use != no_slot; use = watches_[use].next) {
        Units& enough = stocks_[watches_[use].stock].enough;
        enough = std::max(enough, watches_[use].enough);
    }
    if (!queue.benches.empty()) contest(bucket.queue);
}

Slot Index::watch(Slot slot, NeedSet needs, Slot Stock::* list) {
    const Recipe& recipe = recipes_[buckets_[slot].gate];
    Slot first = no_slot;
    recipes_.for_each_kind(recipe, needs, [&](Kind kind) {
        Watch added{
            .bucket = slot, .stock = open_stock(realm_of(buckets_[slot]), kind), .next = first};
        for_each_need(recipes_.accepting(recipe, needs, kind), [&](std::size_t i) {
            added.enough += recipe.needs[i].quantity;
            const bool has_choice = recipes_.kinds(recipe.needs[i].kinds).size() > 1;
            if (has_choice && !std::exchange(tally(kind).interchangeable, true)) {
                interchangeable_.push_back(kind);
            }
        });
        first = watches_.add(added);
        link_front(watches_, stocks_[added.stock].*list, first);
    });
    return first;
}

void Index::unwatch(Slot first_watch, Slot Stock::* list) {
    for (Slot slot = first_watch; slot != no_slot; slot = watches_[slot].next) {
        unlink(watches_, stocks_[watches_[slot].stock].*list, slot);
        close_stock_if_unused(watches_[slot].stock);
        watches_.release(slot);
    }
}

Result<> Index::audit(std::size_t listings) const {
    detail::Findings findings;
    const bool settled = changed_stocks_.empty() && changed_tallies_.empty() && doubted_.empty();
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
    queue_slots_.for_each([&](const QueueKey&, Slot slot) {
        const Queue& queue = queues_[slot];
        for (const Slot pile : queue.piles) check_bucket(pile);
        for (const Slot shelf : queue.shelves) indexed += shelves_[shelf].sites.size;
        for (const Slot bench : queue.benches) indexed += benches_[bench].sleepers.size;
        indexed += queue.journeys.size;
        findings.expect(queue.contested || !has_work_for_sleepers(queue), "job type", queue.list,
                        "has work on offer while its workers sleep");
    });
    findings.expect(indexed == listings, "the index holds records of things that are gone");
    return findings.result();
}

}  // namespace throng::jobs
