#include "waker.hpp"

#include <ranges>

#include "rings.hpp"
#include "taste.hpp"

namespace throng::jobs {
namespace {

/// How many of a bucket's records could be served at most, and the set that limits them.
struct Supply {
    Units count = 0;
    const Tree* source = nullptr;
};

Supply supply_of(const Ledger& ledger, const Bucket& bucket) {
    const Index& index = ledger.index;
    Supply supply{bucket.records.size, &bucket.records};
    if (bucket.is_pile()) {
        Supply sites;
        index.for_each_best_shelf(bucket, [&](const Shelf& shelf) {
            sites = {sites.count + shelf.sites.size, &shelf.sites};
        });
        return sites.count < supply.count ? sites : supply;
    }
    const Recipe& recipe = ledger.recipes[bucket.gate];
    if (recipe.keep) supply.count = 1;
    for (const Demand& need : recipe.needs) {
        Supply inputs;
        for (const Kind kind : ledger.recipes.kinds(need.kinds)) {
            const Stock* stock = index.find_stock(index.realm_of(bucket), kind);
            if (stock == nullptr || stock->piles.empty()) continue;
            inputs = {inputs.count + stock->available, &index.bucket(stock->piles.front()).records};
        }
        inputs.count /= need.quantity;
        if (inputs.count < supply.count) supply = inputs;
    }
    return supply;
}

Taste taste_of(const Ledger& ledger, Slot sleeper, const Bucket& bucket) {
    const WorkerRecord& worker = ledger.crew[sleeper];
    return {ledger, worker, ledger.crew.trade(worker, ledger.index.queue(bucket.queue).type())};
}

}  // namespace

Waker::Waker(Ledger& ledger, std::pmr::vector<Slot>& seekers, Memory* memory)
    : ledger_(ledger),
      seekers_(seekers),
      queues_(memory),
      news_(memory),
      beacons_(memory),
      ring_(memory) {}

void Waker::wake() {
    Index& index = ledger_.index;
    ledger_.settle();
    if (budget_ <= 0) return;
    index.take_contested(queues_);
    const Units share = share_of_a_bucket();
    for (const Slot queue : queues_) {
        const std::size_t before = seekers_.size();
        for (const Slot bucket : index.queue(queue).ready | std::views::reverse) {
            wake_plain(index.bucket(bucket), share);
            if (index.bucket(bucket).is_news) wake_picky(bucket, share);
        }
        // Those woken may choose other work, so the next round looks again.
        if (seekers_.size() > before) index.contest(queue);
    }
    follow_up_news();
}

/// The same for all, since the order of queues depends on the ids of areas.
Units Waker::share_of_a_bucket() const {
    if (budget_ > ledger_.crew.extent()) return budget_;
    Units buckets = 0;
    for (const Slot queue : queues_) {
        for (const Slot slot : ledger_.index.queue(queue).ready) {
            const Bucket& bucket = ledger_.index.bucket(slot);
            buckets += int{count_sleepers(bucket, false) != 0 ||
                           (bucket.is_news && count_sleepers(bucket, true) != 0)};
        }
    }
    return budget_ / std::max<Units>(buckets, 1) + 1;
}

void Waker::wake_plain(const Bucket& bucket, Units most) {
    const std::int64_t sleepers = count_sleepers(bucket, false);
    if (sleepers == 0) return;
    const auto wake_nearest = [&](Position at) {
        Nearest sleeper;
        find_sleeper(bucket, Benches::plain, {}, at, sleeper);
        return rouse(sleeper.record.slot);
    };
    Forest& forest = ledger_.forest;
    forest.flush();
    const Supply supply = supply_of(ledger_, bucket);
    if (supply.count == bucket.records.size && supply.count < sleepers) {
        beacons_.clear();
        forest.for_each(bucket.records, [&](const Record& record) { beacons_.push_back(record); });
        if (most < supply.count) {
            std::ranges::nth_element(beacons_, beacons_.begin() + static_cast<std::ptrdiff_t>(most),
                                     {}, &Record::id);
            beacons_.resize(static_cast<std::size_t>(most));
        }
        std::ranges::sort(beacons_, {}, &Record::id);
        for (const Record& beacon : beacons_) wake_nearest(beacon.at);
        return;
    }
    const Position source = forest.nearest(*supply.source, {}).record.at;
    for (Units left = std::min(supply.count, most); left > 0 && wake_nearest(source);) --left;
}

/// Goes through the records or the sleepers, whichever promises to be less work.
void Waker::wake_picky(Slot slot, Units most) {
    constexpr Units few = 16;
    Index& index = ledger_.index;
    Forest& forest = ledger_.forest;
    const Bucket& bucket = index.bucket(slot);
    const std::int64_t sleepers = count_sleepers(bucket, true);
    if (sleepers == 0) return index.mark_seen(slot);
    forest.flush();
    const Supply supply = supply_of(ledger_, bucket);
    if (bucket.records.size <= std::max({supply.count, few, sleepers / few}) &&
        bucket.records.size < sleepers) {
        index.mark_seen(slot);
        return forest.for_each(bucket.records,
                               [&](const Record& record) { index.announce(slot, record); });
    }
    const auto for_each_bench = [&](auto visit) {
        forest.flush();
        for (const Slot other : index.queue(bucket.queue).benches) {
            const Bench& bench = index.bench(other);
            if (bench.picky && bench.skill >= bucket.skill) visit(bench.sleepers);
        }
    };
    Units left = std::min(supply.count, most);
    const auto wake_if_keen = [&](const Record& sleeper) {
        const Taste taste = taste_of(ledger_, sleeper.slot, bucket);
        Nearest work;
        forest.flush();
        forest.improve(bucket.records, taste.scoring(sleeper.at), taste, work);
        if (work.found() && rouse(sleeper.slot)) --left;
        return left > 0;
    };
    const Position source = forest.nearest(*supply.source, {}).record.at;
    if (!visit_outwards(forest, source, for_each_bench, ring_, wake_if_keen)) index.mark_seen(slot);
}

void Waker::follow_up_news() {
    Index& index = ledger_.index;
    index.take_news(news_);
    const auto key = [&](const News& news) {
        return std::tuple(news.is_stack, news.record.id, index.realm_of(index.bucket(news.bucket)));
    };
    std::ranges::sort(news_, {}, key);
    const News* last = nullptr;
    for (const News& news : news_) {
        // All the listings of one record are followed up, or none.
        if (budget_ <= 0 && (last == nullptr || last->record.id != news.record.id)) {
            index.announce(news.bucket, news.record);
            continue;
        }
        last = &news;
        Nearest sleeper;
        find_sleeper(index.bucket(news.bucket), Benches::picky, news.record, news.record.at,
                     sleeper);
        // It may choose other work, so this stays news until it is taken or nobody wants it.
        if (rouse(sleeper.record.slot)) index.announce(news.bucket, news.record);
    }
}

void Waker::find_sleeper(const Bucket& bucket, Benches benches, const Record& work, Position at,
                         Nearest& best) const {
    const auto penalty = [&](const Record& sleeper) {
        return taste_of(ledger_, sleeper.slot, bucket)(work);
    };
    for (const Slot slot : ledger_.index.queue(bucket.queue).benches) {
        const Bench& bench = ledger_.index.bench(slot);
        if (bench.skill < bucket.skill ||
            benches == (bench.picky ? Benches::plain : Benches::picky)) {
            continue;
        }
        ledger_.forest.flush();
        if (bench.picky) {
            ledger_.forest.improve(bench.sleepers, {at, false, work.at, bench.reach}, penalty,
                                   best);
        } else {
            ledger_.forest.improve(bench.sleepers, at, best);
        }
    }
}

std::int64_t Waker::count_sleepers(const Bucket& bucket, bool picky) const {
    std::int64_t count = 0;
    for (const Slot slot : ledger_.index.queue(bucket.queue).benches) {
        const Bench& bench = ledger_.index.bench(slot);
        if (bench.picky == picky && bench.skill >= bucket.skill) count += bench.sleepers.size;
    }
    return count;
}

bool Waker::rouse(Slot sleeper) {
    if (sleeper == no_slot) return false;
    ledger_.crew.set_duty(sleeper, Duty::seeking);
    seekers_.push_back(sleeper);
    --budget_;
    return true;
}

Slot Waker::nearer_sleeper(const Proposal& proposal) const {
    const Record& target = proposal.target.record;
    const Listings listings = proposal.is_haul() ? ledger_.inventory.stack(target.slot).piles
                                                 : ledger_.backlog[target.slot].buckets;
    Nearest best{proposal.target.distance, {static_cast<std::uint64_t>(proposal.worker_id)}};
    ledger_.places.for_each(listings, [&](Slot slot) {
        const Bucket& bucket = ledger_.index.bucket(slot);
        const Queue& queue = ledger_.index.queue(bucket.queue);
        if (bucket.state != Readiness::ready || queue.benches.empty()) return;
        Position at = target.at;
        // Of a whole trip, only the way to its first stop depends on the worker.
        if (proposal.take_count != 0 &&
            ledger_.preference(queue.type()).prefer == Prefer::shortest_trip) {
            at = ledger_.inventory.stack(proposal.takes().front().stack).at;
            best.distance =
                std::min(best.distance, Scoring{at}.of(ledger_.crew[proposal.worker].at));
        }
        find_sleeper(bucket, Benches::all, target, at, best);
    });
    return best.record.slot;
}

}  // namespace throng::jobs
