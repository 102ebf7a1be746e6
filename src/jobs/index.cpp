#include "index.hpp"

namespace throng::jobs {

Index::Index(Forest& forest, const Recipes& recipes, Memory* memory)
    : forest_(forest),
      recipes_(recipes),
      queues_(memory),
      buckets_(memory),
      stocks_(memory),
      shelves_(memory),
      benches_(memory),
      watches_(memory),
      tallies_(memory),
      queue_slots_(memory),
      stock_slots_(memory),
      bucket_slots_(memory),
      changed_stocks_(memory),
      changed_tallies_(memory),
      contested_(memory),
      news_(memory),
      newsworthy_(memory),
      doubted_(memory),
      under_review_(memory),
      asking_(memory),
      interchangeable_(memory) {}

Slot Index::add_job(Realm realm, List list, Rank rank, Slot gate, const Record& job) {
    const Slot queue = open_queue(realm, list);
    Slot& known = bucket_slots_.find_or_add({queue, gate, rank}, no_slot);
    if (known == no_slot) {
        known = buckets_.add(
            {.queue = queue, .skill = recipes_[gate].staffing.skill, .rank = rank, .gate = gate});
        ++queues_[queue].buckets;
        for (const Amount& product : recipes_[gate].makes) {
            tally(product.kind).bills.push_back(known);
        }
        buckets_[known].first_use = watch(known, recipes_[gate].all_needs(), &Stock::users);
        touch_inputs(buckets_[known]);
        review(known);
    }
    forest_.insert(buckets_[known].records, job);
    if (queues_[queue].picky_sleepers != 0) announce(known, job);
    return known;
}

void Index::remove_job(Slot bucket, const Record& job) {
    Bucket& jobs = buckets_[bucket];
    forest_.erase(jobs.records, job);
    drop_news(bucket, job);
    if (jobs.records.size != 0) return;
    bucket_slots_.erase({jobs.queue, jobs.gate, jobs.rank});
    for (const Amount& product : recipes_[jobs.gate].makes) {
        std::erase(tally(product.kind).bills, bucket);
    }
    touch_inputs(jobs);
    unwatch(std::exchange(jobs.first_use, no_slot), &Stock::users);
    close_bucket(bucket);
}

Slot Index::add_stack(Realm realm, Kind kind, std::int64_t floor, const Record& stack) {
    const Slot stock = open_stock(realm, kind);
    auto& piles = stocks_[stock].piles;
    auto pile =
        std::ranges::find_if(piles, [&](Slot slot) { return buckets_[slot].floor >= floor; });
    if (pile == piles.end() || buckets_[*pile].floor != floor) {
        const Slot queue = open_queue(realm, list_of(JobType::haul));
        pile = piles.insert(pile, buckets_.add({.queue = queue, .stock = stock, .floor = floor}));
        queues_[queue].piles.push_back(*pile);
        ++queues_[queue].buckets;
        review(*pile);
    }
    forest_.insert(buckets_[*pile].records, stack);
    announce(*pile, stack);
    return *pile;
}

void Index::remove_stack(Slot pile, const Record& stack) {
    Bucket& stacks = buckets_[pile];
    forest_.erase(stacks.records, stack);
    drop_news(pile, stack);
    if (stacks.records.size != 0) return;
    std::erase(stocks_[stacks.stock].piles, pile);
    std::erase(queues_[stacks.queue].piles, pile);
    close_bucket(pile);
    close_stock_if_unused(stacks.stock);
}

Slot Index::add_site(Realm realm, Slot kinds, std::int32_t priority, const Record& site) {
    const Slot queue = open_queue(realm, list_of(JobType::haul));
    auto& shelves = queues_[queue].shelves;
    auto shelf = std::ranges::find_if(shelves, [&](Slot slot) {
        const Shelf& other = shelves_[slot];
        return other.priority < priority ||
               (other.priority == priority &&
                !std::ranges::lexicographical_compare(recipes_.kinds(other.kinds),
                                                      recipes_.kinds(kinds)));
    });
    if (shelf == shelves.end() || shelves_[*shelf].priority != priority ||
        shelves_[*shelf].kinds != kinds) {
        shelf = shelves.insert(
            shelf, shelves_.add({.queue = queue, .kinds = kinds, .priority = priority}));
        review_piles(shelves_[*shelf]);
    }
    forest_.insert(shelves_[*shelf].sites, site);
    return *shelf;
}

void Index::remove_site(Slot shelf, const Record& site) {
    Shelf& sites = shelves_[shelf];
    forest_.erase(sites.sites, site);
    if (sites.sites.size != 0) return;
    std::erase(queues_[sites.queue].shelves, shelf);
    review_piles(sites);
    close_if_unused(sites.queue);
    shelves_.release(shelf);
}

const Stock* Index::find_stock(Realm realm, Kind kind) const {
    const Slot* slot = stock_slots_.find(key_of(realm, kind));
    return slot != nullptr ? &stocks_[*slot] : nullptr;
}

Units Index::available(Realm realm, Kind kind) const {
    const Stock* stock = find_stock(realm, kind);
    return stock != nullptr ? stock->available : 0;
}

Units Index::unclaimed(Kind kind) const {
    const auto slot = static_cast<Slot>(kind);
    return slot < tallies_.extent() ? tallies_[slot].unclaimed : 0;
}

Units Index::coming(Kind kind) const {
    const auto slot = static_cast<Slot>(kind);
    return slot < tallies_.extent() ? tallies_[slot].coming : 0;
}

void Index::for_each_best_shelf(const Bucket& pile, FunctionRef<void(const Shelf&)> visit) const {
    std::int64_t floor = pile.floor;
    for (const Slot slot : queues_[pile.queue].shelves) {
        const Shelf& shelf = shelves_[slot];
        if (shelf.priority <= floor) return;
        if (!recipes_.accepts(shelf.kinds, stocks_[pile.stock].kind)) continue;
        floor = std::int64_t{shelf.priority} - 1;
        visit(shelf);
    }
}

Slot Index::open_queue(Realm realm, List list) {
    Slot& slot = queue_slots_.find_or_add({realm, list}, no_slot);
    if (slot == no_slot) {
        slot = queues_.acquire();
        queues_[slot].realm = realm;
        queues_[slot].list = list;
    }
    return slot;
}

Slot Index::open_stock(Realm realm, Kind kind) {
    Slot& slot = stock_slots_.find_or_add(key_of(realm, kind), no_slot);
    if (slot == no_slot) {
        slot = stocks_.acquire();
        stocks_[slot].realm = realm;
        stocks_[slot].kind = kind;
        stocks_[slot].enough = 0;
    }
    return slot;
}

void Index::close_if_unused(Slot queue) {
    const Queue& closed = queues_[queue];
    if (closed.buckets != 0 || !closed.benches.empty() || !closed.shelves.empty() ||
        closed.journeys.size != 0) {
        return;
    }
    queue_slots_.erase({closed.realm, closed.list});
    queues_.release(queue);
}

void Index::close_stock_if_unused(Slot stock) {
    const Stock& closed = stocks_[stock];
    if (!closed.piles.empty() || closed.waiting != no_slot || closed.users != no_slot) return;
    stock_slots_.erase(key_of(closed.realm, closed.kind));
    stocks_.release(stock);
}

void Index::close_bucket(Slot bucket) {
    set_state(bucket, {});
    buckets_[bucket].is_doubted = false;
    const Slot queue = buckets_[bucket].queue;
    --queues_[queue].buckets;
    close_if_unused(queue);
    buckets_.release(bucket);
}

Tally& Index::tally(Kind kind) {
    while (tallies_.extent() <= static_cast<Slot>(kind)) tallies_.acquire();
    return tallies_[static_cast<Slot>(kind)];
}

}  // namespace throng::jobs
