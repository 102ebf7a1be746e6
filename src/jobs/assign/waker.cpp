#include "assign/waker.hpp"

#include <ranges>

#include "search/candidate_filter.hpp"
#include "search/outwards.hpp"

namespace throng::jobs {
namespace {

/// How many of a bucket's things could be served at most, and the bucket that limits them.
struct Supply {
    Units count = 0;
    Slot source = no_slot;
};

Supply supply_of(const BoardData& data, Slot slot) {
    const Buckets& buckets = data.index.buckets;
    const Bucket& bucket = buckets[slot];
    Supply supply{bucket.size, slot};
    if (bucket.is_pile()) {
        Supply sites;
        Selection::of_shelves(data.index, data.recipes, bucket).for_each_slot([&](Slot shelf) {
            sites = {sites.count + buckets[shelf].size, shelf};
        });
        return sites.count < supply.count ? sites : supply;
    }
    const Recipe& recipe = data.recipes[bucket.category.condition()];
    if (recipe.keep) supply.count = 1;
    std::pmr::vector<Kind> kinds(data.memory);
    const NeedSet from_map =
        recipe.all_needs() & ~buckets.needs_in_kits(recipe, owner_of(bucket.reachable));
    for_each_need(from_map, [&](std::size_t need) {
        Supply inputs;
        for (const Kind kind : data.recipes.kinds_meeting(recipe, need, kinds)) {
            const Stock* stock = buckets.find_stock(bucket.reachable, kind);
            if (stock == nullptr || stock->piles.empty()) continue;
            inputs = {inputs.count + stock->available, stock->piles.front()};
        }
        inputs.count /= recipe.needs[need].quantity;
        if (inputs.count < supply.count) supply = inputs;
    });
    return supply;
}

/// Returns the place of one of a bucket's things, always the same one.
Position somewhere_in(const BoardData& data, Slot bucket) {
    return find_nearest(data, Selection::of_bucket(data.index, bucket), {{}, Measure::manhattan})
        .record.at;
}

CandidateFilter filter_of(const BoardData& data, Slot sleeper, const Bucket& bucket) {
    const WorkerRecord& worker = data.workers[sleeper];
    if (bucket.rank.is_forced()) return {data, worker, nullptr};
    return {data, worker,
            data.workers.trade(worker, data.index.buckets.queue(bucket.queue).type())};
}

/// Spares asking each sleeper about work that the judge leaves no supplies for, if it treats all
/// alike.
class SharedLack {
public:
    SharedLack(const BoardData& data, const Bucket& work) : data_(data), is_haul_(work.is_pile()) {}

    [[nodiscard]] bool holds_for(const Record& sleeper) const {
        return is_known_ && !may_bring_inputs(sleeper);
    }
    /// Call for a sleeper that has lacked supplies.
    void note(const Record& sleeper) {
        is_known_ = is_known_ ||
                    (supply_refusals(data_) == SupplyRefusals::alike && !may_bring_inputs(sleeper));
    }

private:
    [[nodiscard]] bool may_bring_inputs(const Record& sleeper) const {
        return !is_haul_ && data_.kits.has(WorkerId{sleeper.id});
    }

    const BoardData& data_;
    bool is_haul_;
    bool is_known_ = false;
};

}  // namespace

Waker::Waker(BoardData& data, std::pmr::vector<Slot>& seekers, Memory* memory)
    : data_(data),
      seekers_(seekers),
      queues_(memory),
      news_(memory),
      keen_(memory),
      beacons_(memory),
      ring_(memory) {}

void Waker::wake() {
    Buckets& buckets = data_.index.buckets;
    data_.settle();
    if (budget_ <= 0) return;
    buckets.take_contested(queues_);
    const Units share = share_of_a_bucket();
    for (const Slot queue : queues_) {
        const std::size_t before = seekers_.size();
        for (const Slot bucket : buckets.queue(queue).ready | std::views::reverse) {
            wake_plain(bucket, share);
            if (buckets[bucket].is_news) wake_picky(bucket, share);
        }
        // Those woken may choose other work, so the next round looks again.
        if (seekers_.size() > before) buckets.contest(queue);
    }
    follow_up_news();
}

/// The same for all, since the order of queues depends on the ids of areas.
Units Waker::share_of_a_bucket() const {
    if (budget_ > data_.workers.extent()) return budget_;
    const Buckets& buckets = data_.index.buckets;
    Units count = 0;
    for (const Slot queue : queues_) {
        for (const Slot slot : buckets.queue(queue).ready) {
            const Bucket& bucket = buckets[slot];
            count += int{count_sleepers(bucket, Sleepers::plain) != 0 ||
                         (bucket.is_news && count_sleepers(bucket, Sleepers::picky) != 0)};
        }
    }
    return budget_ / std::max<Units>(count, 1) + 1;
}

/// A straight line is enough here, since `nearer_sleeper` puts it right.
void Waker::wake_plain(Slot slot, Units most) {
    const Bucket& bucket = data_.index.buckets[slot];
    const Units sleepers = count_sleepers(bucket, Sleepers::plain);
    if (sleepers == 0) return;
    const auto wake_nearest = [&](Position at) {
        Nearest sleeper;
        find_plain(bucket, {{at}, Measure::manhattan}, sleeper);
        return rouse(sleeper.record.slot);
    };
    const Supply supply = supply_of(data_, slot);
    if (supply.count != bucket.size || supply.count >= sleepers) {
        const Position source = somewhere_in(data_, supply.source);
        for (Units left = std::min(supply.count, most); left > 0 && wake_nearest(source);) --left;
        return;
    }
    beacons_.clear();
    for_each_selected(data_, Selection::of_bucket(data_.index, slot),
                      [&](const Record& record) { beacons_.push_back(record); });
    if (most < std::ssize(beacons_)) {
        std::ranges::nth_element(beacons_, beacons_.begin() + static_cast<std::ptrdiff_t>(most), {},
                                 &Record::id);
        beacons_.resize(static_cast<std::size_t>(most));
    }
    std::ranges::sort(beacons_, {}, &Record::id);
    for (const Record& beacon : beacons_) wake_nearest(beacon.at);
}

/// Goes through the things or the sleepers, whichever promises to be less work.
void Waker::wake_picky(Slot slot, Units most) {
    constexpr Units few = 16;
    Buckets& buckets = data_.index.buckets;
    const Bucket& bucket = buckets[slot];
    const Units sleepers = count_sleepers(bucket, Sleepers::picky);
    if (sleepers == 0) return buckets.mark_seen(slot);
    const Selection work = Selection::of_bucket(data_.index, slot);
    const Supply supply = supply_of(data_, slot);
    if (bucket.size <= std::max({supply.count, few, sleepers / few}) && bucket.size < sleepers) {
        buckets.mark_seen(slot);
        return for_each_selected(data_, work, [&](const Record& record) {
            data_.set_news({work.thing(), record.slot}, true);
        });
    }

    keen_.clear();
    SharedLack lack(data_, bucket);
    const auto note_if_keen = [&](const Record& sleeper) {
        if (lack.holds_for(sleeper) || !data_.kits.is_enough_for(WorkerId{sleeper.id}, bucket))
            return true;
        const CandidateFilter filter = filter_of(data_, sleeper.slot, bucket);
        if (find_nearest(data_, work, filter.query({sleeper.at}, Measure::manhattan)).found()) {
            keen_.push_back(sleeper.slot);
        } else if (filter.has_lacked_supplies()) {
            buckets.note_refusal();
            lack.note(sleeper);
        }
        return std::ssize(keen_) < std::min(supply.count, most);
    };
    const NearestQuery from_source{{somewhere_in(data_, supply.source)}, Measure::manhattan};
    if (!visit_outwards(data_, Selection::of_sleepers(data_.index, bucket, Sleepers::picky),
                        from_source, ring_, note_if_keen)) {
        buckets.mark_seen(slot);
    }
    for (const Slot sleeper : keen_) rouse(sleeper);
}

void Waker::follow_up_news() {
    news_.clear();
    for (const News item : data_.news) {
        if (!data_.is_news(item)) continue;
        data_.set_news(item, false);
        news_.push_back(item);
    }
    data_.news.clear();
    std::ranges::sort(news_, {}, [&](News item) {
        return std::pair(item.thing, data_.read(item.thing, item.slot).record.id);
    });
    for (const News item : news_) {
        const BoardData::Placed work = data_.read(item.thing, item.slot);
        // One that is woken may choose other work, so it stays news until nobody wants it.
        bool stays_news = budget_ <= 0;
        const auto wake_for = [&](Slot slot) {
            const Bucket& bucket = data_.index.buckets[slot];
            if (bucket.state != Readiness::ready) return;
            Nearest sleeper;
            const bool has_lacked_supplies =
                find_picky(bucket, work.record, {{work.record.at}, Measure::manhattan}, sleeper);
            if (has_lacked_supplies && !sleeper.found()) data_.index.buckets.note_refusal();
            stays_news = rouse(sleeper.record.slot) || stays_news;
        };
        if (!stays_news) data_.index.for_each_bucket(work.listings, work.record.at, wake_for);
        if (stays_news) data_.set_news(item, true);
    }
}

void Waker::find_plain(const Bucket& bucket, const NearestQuery& query, Nearest& best) const {
    improve(data_, Selection::of_sleepers(data_.index, bucket, Sleepers::plain), query, best);
}

bool Waker::find_picky(const Bucket& bucket, const Record& work, NearestQuery query,
                       Nearest& best) const {
    if (data_.index.buckets.queue(bucket.queue).picky_buckets == 0) return false;
    bool has_lacked_supplies = false;
    SharedLack lack(data_, bucket);
    const FilterOf willing([&](const Record& sleeper, const Bucket&) -> std::optional<Distance> {
        if (lack.holds_for(sleeper) || !data_.kits.is_enough_for(WorkerId{sleeper.id}, bucket))
            return std::nullopt;
        const CandidateFilter filter = filter_of(data_, sleeper.slot, bucket);
        const std::optional<Distance> penalty = filter.penalty(work, bucket);
        if (filter.has_lacked_supplies()) {
            has_lacked_supplies = true;
            lack.note(sleeper);
        }
        return penalty;
    });
    query.filter = &willing;
    query.range_from = work.at;

    query.range = 0;
    const Selection picky = Selection::of_sleepers(data_.index, bucket, Sleepers::picky);
    picky.for_each([&](const Bucket& some) {
        query.range = std::max(query.range, some.category.terms().range);
    });
    improve(data_, picky, query, best);
    return has_lacked_supplies;
}

void Waker::find_sleeper(ReachableSet reachable, JobType type, std::uint8_t skill, Spot near,
                         FunctionRef<bool(Slot)> accepts, Nearest& best) const {
    const Queue* queue = data_.index.buckets.find_queue(reachable, list_of(type));
    if (queue == nullptr || best.distance < 0) return;
    const FilterOf filter([&](const Record& sleeper, const Bucket&) {
        return accepts(sleeper.slot) ? std::optional<Distance>(0) : std::nullopt;
    });
    for (const Sleepers which : {Sleepers::plain, Sleepers::picky}) {
        improve(data_, Selection::of_sleepers(data_.index, *queue, skill, which),
                {near, Measure::walk_in, &filter}, best);
    }
}

Units Waker::count_sleepers(const Bucket& bucket, Sleepers which) const {
    Units count = 0;
    Selection::of_sleepers(data_.index, bucket, which).for_each([&](const Bucket& some) {
        count += some.size;
    });
    return count;
}

bool Waker::rouse(Slot sleeper) {
    if (sleeper == no_slot) return false;
    data_.workers.set_duty(sleeper, Duty::seeking);
    data_.flush();
    seekers_.push_back(sleeper);
    --budget_;
    return true;
}

Slot Waker::nearer_sleeper(const Proposal& proposal) const {
    const Buckets& buckets = data_.index.buckets;
    const Record& target = proposal.target.record;
    const Thing thing = proposal.thing;
    Nearest best{proposal.target.distance, {static_cast<std::uint64_t>(proposal.worker_id)}};
    data_.index.for_each_bucket(data_.read(thing, target.slot).listings, target.at, [&](Slot slot) {
        const Bucket& bucket = buckets[slot];
        const Queue& queue = buckets.queue(bucket.queue);
        if (bucket.state != Readiness::ready || queue.sleepers.empty()) return;
        NearestQuery query{spot_of(data_, thing, target), Measure::walk_in};
        // A near tie is dear to settle, and not worth it if the job will have moved.
        query.has_rival = thing == Thing::job && data_.recipes[bucket.category.condition()].moves;
        // Of a whole trip, only the way to its first stop depends on the worker.
        if (proposal.take_count != 0 &&
            data_.preference(queue.type()).prefer == Prefer::shortest_trip) {
            query.from = {data_.inventory.stack(proposal.takes().front().stack).at};
            const WorkerRecord& worker = data_.workers[proposal.worker];
            best.distance =
                std::min(best.distance, data_.places.walk(data_.workers.reachable_from(worker),
                                                          start_of(worker), query.from));
        }
        find_plain(bucket, query, best);
        find_picky(bucket, target, query, best);
    });
    return best.record.slot;
}

}  // namespace throng::jobs
