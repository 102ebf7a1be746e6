// The waiting lists of Buckets: which buckets are ready, and what would change that.

#include "index/buckets.hpp"
#include "throng/core/detail/findings.hpp"

namespace throng::jobs {

void Buckets::count(Slot slot, Units things, Units units) {
    Bucket& bucket = buckets_[slot];
    bucket.size += things;
    if (things != 0 && bucket.first_use != no_slot) note_resized(bucket, bucket.size - things);
    if (units == 0) return;
    Stock& stock = stocks_[bucket.stock];
    stock.available += units;
    note_change(bucket.stock, units > 0, units < 0);
    touch(stock.kind, stock.reachable);
}

void Buckets::note_change(Slot slot, bool rose, bool fell) {
    Stock& stock = stocks_[slot];
    if (!stock.rose && !stock.fell) changed_stocks_.push_back(slot);
    stock.rose = stock.rose || rose;
    stock.fell = stock.fell || fell;
}

void Buckets::count(Kind kind, Units unclaimed, Units coming) {
    tally(kind).unclaimed += unclaimed;
    tally(kind).coming += coming;
    if (!std::exchange(tally(kind).is_recounted, true)) recounted_.push_back(kind);
    if (!follows(options_, Rule::bills_count_reach)) touch(kind);
}

void Buckets::restore(Slot slot, bool ready, bool is_news) {
    Bucket& bucket = buckets_[slot];
    if (ready != (bucket.state == Readiness::ready)) {
        set_state(slot, {ready ? Readiness::ready : Readiness::resting});
        bucket.is_doubted = true;
        doubted_.push_back(slot);
    }
    bucket.is_news = is_news;
    contest(bucket.queue);
}

void Buckets::settle() {
    for (const Slot bucket : doubted_) {
        if (std::exchange(buckets_[bucket].is_doubted, false)) review(bucket);
    }
    doubted_.clear();
    review_bills();
    review_indirect_calls();
    for (const Slot stock : changed_stocks_) review_watchers(stock);
    changed_stocks_.clear();
}

void Buckets::review_watchers(Slot slot) {
    Stock& stock = stocks_[slot];
    under_review_.clear();
    if (std::exchange(stock.rose, false)) {
        for_each_linked(watches_, stock.waiting,
                        [&](Slot wait) { under_review_.push_back(watches_[wait].bucket); });
    }
    for (const Slot bucket : under_review_) review(bucket);

    if (!std::exchange(stock.fell, false)) return;
    const Units free = available_to_all(stock.reachable, stock.kind);
    if (free >= stock.enough) return;
    stock.enough = 0;
    for_each_linked(watches_, stock.users, [&](Slot use) {
        const Watch& user = watches_[use];
        const auto is_ready = [&] { return buckets_[user.bucket].state == Readiness::ready; };
        if (is_ready() && free < user.enough) review(user.bucket);
        if (is_ready()) stock.enough = std::max(stock.enough, user.enough);
    });
}

void Buckets::review(Slot bucket) {
    set_state(bucket, judge(buckets_[bucket]));
}

Buckets::Verdict Buckets::judge(const Bucket& bucket) const {
    if (bucket.is_pile()) {
        return {best_shelves(cargo_of(bucket)).empty() ? Readiness::resting : Readiness::ready};
    }
    const Recipe& recipe = recipes_[bucket.category.condition()];
    if (recipe.keep && !is_wanted(bucket)) return {};
    const NeedSet missing =
        recipes_.shortage(recipe, [&](Kind kind) { return available_to(bucket, kind); });
    return {missing != 0 ? Readiness::waiting : Readiness::ready, missing};
}

void Buckets::set_state(Slot slot, Verdict verdict) {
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

std::tuple<Rank, std::uint64_t, std::int64_t> Buckets::order_of(Slot slot) const {
    const Bucket& bucket = buckets_[slot];
    return {bucket.rank,
            bucket.is_pile() ? static_cast<std::uint64_t>(stocks_[bucket.stock].kind)
                             : recipes_[bucket.category.condition()].hash,
            bucket.is_pile() ? bucket.category.floor() : 0};
}

void Buckets::set_ready(Slot slot, bool ready) {
    Bucket& bucket = buckets_[slot];
    Queue& queue = queues_[bucket.queue];
    bucket.is_news = ready && queue.picky_buckets != 0;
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
    if (!queue.sleepers.empty()) contest(bucket.queue);
}

Slot Buckets::watch(Slot slot, NeedSet needs, Slot Stock::* list) {
    const Recipe& recipe = recipes_[buckets_[slot].category.condition()];
    Slot first = no_slot;
    recipes_.for_each_kind(recipe, needs, [&](Kind kind) {
        Watch added{
            .bucket = slot, .stock = open_stock(buckets_[slot].reachable, kind), .next = first};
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

void Buckets::unwatch(Slot first_watch, Slot Stock::* list) {
    for (Slot slot = first_watch; slot != no_slot; slot = watches_[slot].next) {
        unlink(watches_, stocks_[watches_[slot].stock].*list, slot);
        close_stock_if_unused(watches_[slot].stock);
        watches_.release(slot);
    }
}

bool Buckets::has_work_for_sleepers(const Queue& queue) const {
    return std::ranges::any_of(queue.sleepers, [&](Slot sleepers) {
        const SleeperTerms terms = buckets_[sleepers].category.terms();
        return std::ranges::any_of(queue.ready, [&](Slot work) {
            return buckets_[work].skill <= terms.skill && (!terms.picky || buckets_[work].is_news);
        });
    });
}

void Buckets::audit(detail::Findings& findings) const {
    std::int64_t unoffered = 0;
    std::int64_t picky = 0;
    for_each([&](Slot slot) {
        const Bucket& bucket = buckets_[slot];
        const Thing thing = bucket.category.thing;
        unoffered += int{bucket.state == Readiness::ready};
        picky += int{thing == Thing::sleeper && bucket.category.terms().picky};
        findings.expect(
            &queues_[bucket.queue] == find_queue(bucket.reachable, bucket.category.list), "bucket",
            slot, "is in the wrong queue");
        if (thing == Thing::site) {
            const auto is_in = [&](std::span<const Slot> shelves) {
                return std::ranges::count(shelves, slot) == 1;
            };
            const auto is_found_by = [&](Kind kind) {
                const Stock* stock = find_stock(bucket.reachable, kind);
                return stock != nullptr && is_in(stock->shelves);
            };
            const std::span<const Kind> kinds = recipes_.kinds(bucket.category.kinds());
            findings.expect(kinds.empty() ? is_in(queues_[bucket.queue].open_shelves)
                                          : std::ranges::all_of(kinds, is_found_by),
                            "bucket", slot, "is not found by the kinds that it takes");
        } else if (thing != Thing::sleeper) {
            findings.expect(!is_settled() || judge(bucket).state == bucket.state, "bucket", slot,
                            "is on the wrong list for the stock that there is");
        }
    });
    queue_slots_.for_each([&](const QueueKey&, Slot slot) {
        const Queue& queue = queues_[slot];
        unoffered -= std::ranges::count(queue.ready, Readiness::ready,
                                        [&](Slot bucket) { return buckets_[bucket].state; });
        findings.expect(std::ranges::all_of(queue.ready,
                                            [&](Slot bucket) {
                                                return buckets_[bucket].queue == slot &&
                                                       buckets_[bucket].state == Readiness::ready;
                                            }),
                        "job type", queue.list, "offers work that is not ready");
        findings.expect(queue.contested || !has_work_for_sleepers(queue), "job type", queue.list,
                        "has work on offer while its workers sleep");
    });
    findings.expect(unoffered == 0, "work that is ready is not on offer");
    findings.expect(picky == picky_buckets_, "the picky sleepers are miscounted");
}

}  // namespace throng::jobs
