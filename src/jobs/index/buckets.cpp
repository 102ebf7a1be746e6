#include "index/buckets.hpp"

namespace throng::jobs {

Buckets::Buckets(const Context& context, Memory* memory)
    : options_(context.options),
      recipes_(context.recipes),
      kinds_(context.recipes.table()),
      skills_(context.skills),
      wants_(context.wants),
      octrees_(memory),
      queues_(memory),
      buckets_(memory),
      stocks_(memory),
      watches_(memory),
      tallies_(memory),
      queue_slots_(memory),
      stock_slots_(memory),
      bucket_slots_(memory),
      changed_stocks_(memory),
      coming_(memory),
      touched_(memory),
      is_touched_(memory),
      coming_to_owners_(memory),
      in_kits_(memory),
      contested_(memory),
      doubted_(memory),
      under_review_(memory),
      posted_bills_(memory),
      recounted_(memory),
      lapses_(memory),
      asking_(memory),
      undoers_(memory),
      fed_(memory),
      interchangeable_(memory) {}

Slot Buckets::add_part(ReachableSet reachable, const Category& category, const Record& part) {
    Slot slot = bucket_slots_.value_or({reachable, category}, no_slot);
    if (slot == no_slot) {
        const Slot queue = open_queue(reachable, category.list);
        ++queues_[queue].buckets;
        slot = buckets_.add(
            {.category = category, .reachable = reachable, .tag = category.tag(), .queue = queue});
        bucket_slots_.find_or_add({reachable, category}, slot);
        switch (category.thing) {
            case Thing::job:
                open_jobs(slot);
                break;
            case Thing::stack:
                open_pile(slot);
                break;
            case Thing::site:
                set_shelf(slot, true);
                break;
            case Thing::sleeper:
                set_sleepers(slot, true);
                break;
        }
    }
    octrees_.insert(buckets_[slot].parts, part);
    return slot;
}

void Buckets::remove_part(Slot slot, const Record& part) {
    Bucket& bucket = buckets_[slot];
    octrees_.erase(bucket.parts, part);
    if (bucket.parts.size != 0) return;

    set_state(slot, {});
    bucket.is_doubted = false;
    switch (bucket.category.thing) {
        case Thing::job:
            close_jobs(slot);
            break;
        case Thing::stack:
            close_pile(slot);
            break;
        case Thing::site:
            set_shelf(slot, false);
            break;
        case Thing::sleeper:
            set_sleepers(slot, false);
            break;
    }
    if (--queues_[bucket.queue].buckets == 0) {
        queue_slots_.erase({bucket.reachable, bucket.category.list});
        queues_.release(bucket.queue);
    }
    bucket_slots_.erase({bucket.reachable, bucket.category});
    buckets_.release(slot);
}

void Buckets::open_jobs(Slot slot) {
    Bucket& bucket = buckets_[slot];
    const Recipe& condition = recipes_[bucket.category.condition()];
    bucket.rank = bucket.category.rank();
    bucket.skill = condition.staffing.skill;
    set_maker(slot, true);

    bucket.first_use = watch(slot, condition.all_needs(), &Stock::users);
    set_caller(slot, true);
    touch_inputs(bucket);
    review(slot);
}

void Buckets::close_jobs(Slot slot) {
    Bucket& bucket = buckets_[slot];
    set_maker(slot, false);
    touch_inputs(bucket);
    set_caller(slot, false);
    unwatch(std::exchange(bucket.first_use, no_slot), &Stock::users);
}

void Buckets::open_pile(Slot slot) {
    Bucket& pile = buckets_[slot];
    pile.stock = open_stock(pile.reachable, pile.category.kind());
    std::pmr::vector<Slot>& of_kind = stocks_[pile.stock].piles;
    const auto floor_of = [&](Slot other) { return buckets_[other].category.floor(); };
    of_kind.insert(std::ranges::lower_bound(of_kind, floor_of(slot), {}, floor_of), slot);
    if (const Kind kind = pile.category.kind(); kinds_.is_shared(kind)) {
        pile.base_stock = open_stock(pile.reachable, kinds_.base_of(kind));
        stocks_[pile.base_stock].variant_piles.push_back(slot);
    }
    if (pile.category.floor() == rooted) return;
    pile.place_in_queue = static_cast<Slot>(queues_[pile.queue].piles.size());
    queues_[pile.queue].piles.push_back(slot);
    review(slot);
}

void Buckets::close_pile(Slot slot) {
    const Bucket& pile = buckets_[slot];
    if (pile.place_in_queue != no_slot) {
        std::pmr::vector<Slot>& piles = queues_[pile.queue].piles;
        piles[pile.place_in_queue] = piles.back();
        buckets_[piles.back()].place_in_queue = pile.place_in_queue;
        piles.pop_back();
    }
    std::erase(stocks_[pile.stock].piles, slot);
    close_stock_if_unused(pile.stock);
    if (pile.base_stock == no_slot) return;
    std::erase(stocks_[pile.base_stock].variant_piles, slot);
    close_stock_if_unused(pile.base_stock);
}

void Buckets::set_shelf(Slot slot, bool is_open) {
    const Bucket& shelf = buckets_[slot];
    const auto goes_first = [&](Slot first, Slot second) {
        const Category& a = buckets_[first].category;
        const Category& b = buckets_[second].category;
        if (a.priority != b.priority) return a.priority > b.priority;
        if (a.is_loose_only() != b.is_loose_only()) return b.is_loose_only();
        if (a.kinds() == b.kinds())
            return kinds_.filters.hash(a.filter) < kinds_.filters.hash(b.filter);
        return std::ranges::lexicographical_compare(recipes_.kinds(a.kinds()),
                                                    recipes_.kinds(b.kinds()));
    };
    const auto update = [&](std::pmr::vector<Slot>& shelves, std::span<const Slot> piles,
                            std::span<const Slot> more_piles) {
        const auto place = std::ranges::lower_bound(shelves, slot, goes_first);
        const bool is_best = std::all_of(shelves.begin(), place, [&](Slot other) {
            return buckets_[other].category.is_loose_only() ||
                   buckets_[other].category.filter != FilterId::any;
        });
        is_open ? shelves.insert(place, slot) : shelves.erase(place);
        if (!is_best) return;
        for (const Slot pile : piles) review(pile);
        for (const Slot pile : more_piles) review(pile);
    };
    const std::span<const Kind> kinds = recipes_.kinds(shelf.category.kinds());
    if (kinds.empty()) update(queues_[shelf.queue].open_shelves, queues_[shelf.queue].piles, {});
    for (const Kind kind : kinds) {
        const Slot stock = open_stock(shelf.reachable, kind);
        update(stocks_[stock].shelves, stocks_[stock].piles, stocks_[stock].variant_piles);
        close_stock_if_unused(stock);
    }
}

void Buckets::set_sleepers(Slot slot, bool is_open) {
    Queue& queue = queues_[buckets_[slot].queue];
    if (is_open) {
        queue.sleepers.push_back(slot);
    } else {
        std::erase(queue.sleepers, slot);
    }
    sleeper_buckets_ += is_open ? 1 : -1;
    if (!buckets_[slot].category.terms().picky) return;
    for (std::uint32_t* count : {&queue.picky_buckets, &picky_buckets_}) {
        *count = is_open ? *count + 1 : *count - 1;
    }
}

Cargo Buckets::cargo_of(ReachableSet reachable, Kind kind, std::int64_t floor) const {
    return {.reachable = reachable,
            .kind = kind,
            .tops_up = true,
            .floor = floor,
            .stock = stock_slots_.value_or(key_of(reachable, kinds_.base_of(kind)), no_slot),
            .queue = queue_slots_.value_or({reachable, list_of(JobType::haul)}, no_slot)};
}

std::span<const Slot> Buckets::from_first_open(std::span<const Slot> shelves,
                                               const Cargo& cargo) const {
    const auto is_open = [&](Slot shelf) {
        const Category& sites = buckets_[shelf].category;
        return (cargo.tops_up || !sites.is_loose_only()) && sites.priority < cargo.ceiling &&
               kinds_.passes(sites.filter, cargo.kind);
    };
    return {std::ranges::find_if(shelves, is_open), shelves.end()};
}

BestShelves Buckets::best_shelves(const Cargo& cargo) const {
    const auto priority_of = [&](Slot shelf) { return buckets_[shelf].category.priority; };
    const auto open_part_of = [&](std::span<const Slot> shelves) {
        if (shelves.empty()) return shelves;
        // Nearly always the first will do.
        const Category& first = buckets_[shelves.front()].category;
        const bool takes_all = first.filter == FilterId::any && !first.is_loose_only();
        return takes_all && first.priority < cargo.ceiling ? shelves
                                                           : from_first_open(shelves, cargo);
    };
    std::span<const Slot> named;
    std::span<const Slot> open;
    if (cargo.stock != no_slot) named = open_part_of(stocks_[cargo.stock].shelves);
    if (cargo.queue != no_slot) open = open_part_of(queues_[cargo.queue].open_shelves);
    const std::int64_t best = std::max(named.empty() ? loose : priority_of(named.front()),
                                       open.empty() ? loose : priority_of(open.front()));
    if (best <= cargo.floor) return {};
    const auto best_of = [&](std::span<const Slot> shelves) {
        const auto is_best = [&](Slot shelf) {
            return priority_of(shelf) == best &&
                   (cargo.tops_up || !buckets_[shelf].category.is_loose_only());
        };
        if (shelves.empty() || is_best(shelves.back())) return shelves;
        return std::span(shelves.begin(), std::ranges::partition_point(shelves, is_best));
    };
    return {best_of(named), best_of(open), static_cast<std::int32_t>(best)};
}

void Buckets::contest(Slot queue) {
    if (!std::exchange(queues_[queue].contested, true)) contested_.push_back(queue);
}

void Buckets::take_contested(std::pmr::vector<Slot>& queues) {
    queues.clear();
    for (const Slot slot : contested_) {
        Queue& queue = queues_[slot];
        queue.contested = false;
        if (!queue.ready.empty()) queues.push_back(slot);
    }
    contested_.clear();
    std::ranges::sort(queues, {}, [&](Slot slot) {
        return std::pair(queues_[slot].list, queues_[slot].reachable);
    });
}

void Buckets::note_merge(Slot slot) {
    const Bucket& merged = buckets_[slot];
    if (watches_supplies()) note_supply(slot);
    const Queue& queue = queues_[merged.queue];
    if (queue.sleepers.empty()) return;
    contest(merged.queue);
    if (queue.picky_buckets == 0) return;
    if (merged.state == Readiness::ready) buckets_[slot].is_news = true;
    if (merged.category.thing != Thing::sleeper || !merged.category.terms().picky) return;
    for (const Slot work : queue.ready) buckets_[work].is_news = true;
}

bool Buckets::offers_less_than(Units things) const {
    for (Slot queue = 0; queue < queues_.extent() && things > 0; ++queue) {
        for (const Slot bucket : queues_[queue].ready) things -= buckets_[bucket].size;
    }
    return things > 0;
}

Slot Buckets::open_queue(ReachableSet reachable, List list) {
    Slot& slot = queue_slots_.find_or_add({reachable, list}, no_slot);
    if (slot == no_slot) {
        slot = queues_.acquire();
        queues_[slot].reachable = reachable;
        queues_[slot].list = list;
    }
    return slot;
}

Slot Buckets::open_stock(ReachableSet reachable, Kind kind) {
    Slot& slot = stock_slots_.find_or_add(key_of(reachable, kind), no_slot);
    if (slot == no_slot) {
        slot = stocks_.acquire();
        stocks_[slot].reachable = reachable;
        stocks_[slot].kind = kind;
        stocks_[slot].enough = 0;
        link_front(stocks_, tally(kind).first_stock, slot);
        last_zone_ = std::max(last_zone_, zone_of(reachable));
    }
    return slot;
}

void Buckets::close_stock_if_unused(Slot stock) {
    const Stock& closed = stocks_[stock];
    if (!closed.piles.empty() || !closed.variant_piles.empty() || !closed.shelves.empty() ||
        !closed.bills.empty() || closed.waiting != no_slot || closed.users != no_slot) {
        return;
    }
    stock_slots_.erase(key_of(closed.reachable, closed.kind));
    unlink(stocks_, tally(closed.kind).first_stock, stock);
    stocks_.release(stock);
}

Tally& Buckets::tally(Kind kind) {
    while (tallies_.extent() <= static_cast<Slot>(kind)) tallies_.acquire();
    return tallies_[static_cast<Slot>(kind)];
}

}  // namespace throng::jobs
