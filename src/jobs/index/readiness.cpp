// The waiting lists of Buckets: which buckets are ready, and what would change that.

#include "index/buckets.hpp"
#include "throng/core/detail/findings.hpp"

namespace throng::jobs {

void Buckets::note_change(Slot slot, bool rose, bool fell) {
    Stock& stock = stocks_[slot];
    if (!stock.rose && !stock.fell) changed_stocks_.push_back(slot);
    stock.rose = stock.rose || rose;
    stock.fell = stock.fell || fell;
}

void Buckets::announce(Slot slot) {
    Bucket& bucket = buckets_[slot];
    if (bucket.state != Readiness::ready || queues_[bucket.queue].picky_buckets == 0) return;
    bucket.is_news = true;
    contest(bucket.queue);
}

void Buckets::note_supply(Slot slot) {
    const Bucket& source = buckets_[slot];
    if (source.category.thing == Thing::site && has_refusals_ &&
        queues_[source.queue].picky_buckets != 0) {
        for (const Slot pile : queues_[source.queue].ready) announce(pile);
    }
    for (const Slot stock : {source.stock, source.base_stock}) {
        if (stock == no_slot) continue;
        for_each_user(stocks_[stock], [&](Slot user) {
            const Bucket& jobs = buckets_[user];
            if (has_refusals_ ||
                (jobs.needs_kit() && recipes_[jobs.category.condition()].overlapping != 0))
                announce(user);
        });
    }
}

void Buckets::note_aged(Kind kind) {
    kinds_.for_each_name(kind, [&](Kind name) {
        touch(name);
        for_each_stock_of(name, [&](Slot stock) {
            note_change(stock, true, true);
            if (stocks_[stock].is_contested) review_calls(stock);
            for (const Slot pile : stocks_[stock].piles) review(pile);
            if (!has_refusals_ && in_kits_.size() == 0) return;
            for_each_user(stocks_[stock], [&](Slot user) {
                if (recipes_[buckets_[user].category.condition()].has_filters) announce(user);
            });
        });
    });
}

/// A job that names the variant as well as its base no longer takes all of the base's stock.
void Buckets::note_variant(Kind kind) {
    for_each_stock_of(kind, [&](Slot named) {
        for_each_user(stocks_[named], [&](Slot user) {
            for (Slot use = buckets_[user].first_use; use != no_slot; use = watches_[use].next) {
                Stock& stock = stocks_[watches_[use].stock];
                if (stock.kind == kinds_.base_of(kind))
                    stock.enough = watches_[use].enough = Watch::never_enough;
            }
        });
    });
}

bool Buckets::takes_only_some(const Recipe& recipe, Kind kind) const {
    if (recipe.has_filters) return true;
    return std::ranges::any_of(kinds_.variants_of(kind), [&](Kind variant) {
        return recipes_.name_in(recipe, variant) != kind;
    });
}

bool Buckets::is_as_due(const Bucket& bucket) const {
    const Verdict due = judge(bucket);
    if (bucket.state != Readiness::ready) return due.state != Readiness::ready;
    return due.state == Readiness::ready && due.missing == bucket.missing;
}

void Buckets::restore(Slot slot, bool ready, NeedSet left_to_kits, bool is_news) {
    Bucket& bucket = buckets_[slot];
    if (ready != (bucket.state == Readiness::ready) || (ready && left_to_kits != bucket.missing)) {
        set_state(slot, ready ? Verdict{Readiness::ready, left_to_kits} : Verdict{});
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
        recipes_.shortage(recipe, recipe.all_needs(),
                          [&](const KindMatch& match) { return available_to(bucket, match); });
    return missing != 0 ? judge_with_kits(bucket, missing) : Verdict{Readiness::ready};
}

/// The bucket is ready if kits might make up for all that is short. Each worker then sees whether
/// its own does.
Buckets::Verdict Buckets::judge_with_kits(const Bucket& bucket, NeedSet missing) const {
    const Recipe& recipe = recipes_[bucket.category.condition()];
    const NeedSet in_kits = needs_in_kits(recipe, owner_of(bucket.reachable));
    if (in_kits == 0) return {Readiness::waiting, missing};
    const auto stock = [&](const KindMatch& match) { return available_to(bucket, match); };
    if (const NeedSet still = recipes_.shortage(recipe, recipe.all_needs() & ~in_kits, stock);
        still != 0)
        return {Readiness::waiting, still};
    missing = recipes_.shortage(recipe, recipe.overlapping, stock) != 0 ? recipe.overlapping : 0;
    for_each_need(in_kits & ~recipe.overlapping, [&](std::size_t i) {
        missing |= recipes_.shortage(recipe, NeedSet{1} << i, stock);
    });
    return {Readiness::ready, missing};
}

void Buckets::set_state(Slot slot, Verdict verdict) {
    Bucket& bucket = buckets_[slot];
    const bool asks_less = bucket.needs_kit() && (bucket.missing & ~verdict.missing) != 0;
    if (std::exchange(bucket.missing, verdict.missing) != verdict.missing) {
        const Slot waits =
            verdict.missing != 0 ? watch(slot, verdict.missing, &Stock::waiting) : no_slot;
        unwatch(std::exchange(bucket.first_wait, waits), &Stock::waiting);
    }
    const bool ready = verdict.state == Readiness::ready;
    if (ready != (std::exchange(bucket.state, verdict.state) == Readiness::ready)) {
        set_ready(slot, ready);
    } else if (ready && asks_less) {
        announce(slot);
        if (!queues_[bucket.queue].sleepers.empty()) contest(bucket.queue);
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
        for_each_need(recipes_.naming(recipe, needs, kind), [&](std::size_t i) {
            added.enough += recipe.needs[i].quantity;
            const bool has_choice = recipes_.kinds(recipe.needs[i].kinds).size() > 1;
            if (has_choice && !std::exchange(tally(kind).interchangeable, true)) {
                interchangeable_.push_back(kind);
            }
        });
        if (takes_only_some(recipe, kind)) added.enough = Watch::never_enough;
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
            return buckets_[work].skill <= terms.skill &&
                   (terms.has_kit || !buckets_[work].needs_kit()) &&
                   (!terms.picky || buckets_[work].is_news);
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
            findings.expect(
                !is_settled() || (judge(bucket).state == bucket.state && is_as_due(bucket)),
                "bucket", slot, "is on the wrong list for the stock that there is");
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
