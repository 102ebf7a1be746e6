// The part of Buckets that keeps scarce inputs for the jobs of the highest rank.
//
// No units are marked. A bucket is ready only if enough is left once those above it have had
// theirs. That is worked out in the stock of zone 0, and only while its kind keeps arriving.
#include "index/buckets.hpp"

namespace throng::jobs {
namespace {

// These bound both the time that a look takes, and what a long queue of jobs can hoard.
constexpr std::size_t most_callers = 16;
constexpr Units most_jobs_a_caller = 16;

std::span<const Slot> best_callers(const Stock& stock) {
    return std::span(stock.callers).first(std::min(stock.callers.size(), most_callers));
}

}  // namespace

void Buckets::set_caller(Slot slot, bool is_open) {
    const Bucket& bucket = buckets_[slot];
    if (!follows(options_, Rule::first_call) || zone_of(bucket.reachable) != Zone{}) return;
    const auto place_of = [&](Slot caller) {
        return std::pair(order_of(caller), buckets_[caller].category.list);
    };
    for (Slot use = bucket.first_use; use != no_slot; use = watches_[use].next) {
        const Slot stock_slot = watches_[use].stock;
        Stock& stock = stocks_[stock_slot];
        if (watches_[bucket.first_use].next != no_slot) stock.mixed_users += is_open ? 1 : -1;
        if (recipes_.used_up(recipes_[bucket.category.condition()], stock.kind) == 0) continue;

        std::pmr::vector<Slot>& callers = stock.callers;
        const auto peers =
            std::ranges::equal_range(callers, place_of(slot), std::greater{}, place_of);
        is_open ? callers.insert(peers.end(), slot) : callers.erase(std::ranges::find(peers, slot));
        const bool is_contested =
            !callers.empty() && buckets_[callers.front()].rank != buckets_[callers.back()].rank;
        const bool was_contested = std::exchange(stock.is_contested, is_contested);
        if (is_contested != was_contested) {
            contested_stocks_ += is_contested ? 1 : -1;
            std::pmr::vector<Slot>& contested = tally(stock.kind).contested;
            is_contested ? contested.push_back(stock_slot)
                         : static_cast<void>(std::erase(contested, stock_slot));
        }
        if (is_contested || was_contested) review_calls(stock_slot);
    }
}

void Buckets::review_calls(Slot whole) {
    const ReachableSet reachable = stocks_[whole].reachable;
    for (unsigned zone = 0; zone <= static_cast<unsigned>(last_zone_); ++zone) {
        const Slot* slot = stock_slots_.find(
            key_of(in_zone(reachable, static_cast<Zone>(zone)), stocks_[whole].kind));
        if (slot != nullptr) note_change(*slot, true, true);
    }
}

void Buckets::review_calls_of(const Bucket& caller) {
    for (Slot use = caller.first_use; use != no_slot; use = watches_[use].next) {
        if (stocks_[watches_[use].stock].is_contested) review_calls(watches_[use].stock);
    }
}

void Buckets::review_indirect_calls() {
    const bool has_staff_changed = skills_.take_change();
    if (contested_stocks_ == 0) return;
    for (Slot kind = 0; has_staff_changed && kind < tallies_.extent(); ++kind) {
        for (const Slot stock : tallies_[kind].contested) review_calls(stock);
    }
    // Whether a job calls for one kind depends on the stock of its others.
    const std::size_t changed = changed_stocks_.size();  // A review may add more.
    for (std::size_t i = 0; i < changed; ++i) {
        const Stock& stock = stocks_[changed_stocks_[i]];
        if (stock.mixed_users == 0) continue;
        for_each_linked(watches_, stock.users,
                        [&](Slot use) { review_calls_of(buckets_[watches_[use].bucket]); });
    }
}

void Buckets::note_resized(const Bucket& bucket, Units old_size) {
    if (std::min(bucket.size, old_size) < most_jobs_a_caller) review_calls_of(bucket);
}

const Stock* Buckets::contested_stock(ReachableSet reachable, Kind kind) const {
    const Tally* counts = find_tally(kind);
    if (counts == nullptr || counts->contested.empty() || counts->kept_until == 0) return nullptr;
    const Stock* whole = find_stock(in_zone(reachable, Zone{}), kind);
    return whole != nullptr && whole->is_contested ? whole : nullptr;
}

Units Buckets::units_called(const Bucket& caller, Kind kind) const {
    return recipes_.used_up(recipes_[caller.category.condition()], kind) *
           std::min(caller.size, most_jobs_a_caller);
}

bool Buckets::has_call(const Bucket& caller, const Bucket& rival, Kind kind) const {
    const Recipe& recipe = recipes_[caller.category.condition()];
    if (!caller.rank.is_forced() &&
        !skills_.has_any(owner_of(caller.reachable), queues_[caller.queue].type(), caller.skill))
        return false;

    // Planks that it waits for are worth more to it than the log that they are made of.
    const auto in_stock = [&](const KindMatch& match) {
        return available(caller.reachable, match);
    };
    const auto is_awaited = [&](const Amount& product) {
        return recipes_.is_short_of(recipe, product.kind, in_stock);
    };
    if (std::ranges::any_of(recipes_[rival.category.condition()].makes, is_awaited)) return false;

    const auto substitutes = [&](const KindMatch& match) {
        return match.named() != kind ? in_stock(match) : 0;
    };
    return recipes_.is_short_of(recipe, kind, substitutes) && (!recipe.keep || is_wanted(caller));
}

Buckets::FirstCall Buckets::first_call_before(const Bucket& bucket, const KindMatch& match) const {
    FirstCall call;
    const Kind kind = match.named();
    const Stock* whole = contested_stock(bucket.reachable, kind);
    if (whole == nullptr || bucket.rank.is_forced() ||
        recipes_.used_up(recipes_[bucket.category.condition()], kind) == 0)
        return call;
    const auto match_of = [&](Slot caller) {
        const Recipe& recipe = recipes_[buckets_[caller].category.condition()];
        return KindMatch(recipes_, recipe, recipe.all_needs(), kind);
    };
    std::array<Slot, most_callers> rivals{};
    std::size_t count = 0;
    bool has_filters = match.has_filters();
    for (const Slot slot : best_callers(*whole)) {
        const Bucket& caller = buckets_[slot];
        if (caller.rank <= bucket.rank) break;
        if (!has_call(caller, bucket, kind)) continue;
        rivals[count++] = slot;
        has_filters = has_filters || match_of(slot).has_filters();
        // It is served first from the variants that this bucket has no use for.
        const Units elsewhere = match_of(slot).sum([&](Kind variant) {
            return match.has(variant) ? 0 : available_exactly(whole->reachable, variant);
        });
        const Units units = std::max<Units>(units_called(caller, kind) - elsewhere, 0);
        if (call.bucket == no_slot && units != 0) call.bucket = slot;
        call.units += units;
    }
    if (!has_filters) return call;
    const Units in_dispute = match.sum([&](Kind variant) {
        const auto takes_it = [&](Slot rival) { return match_of(rival).has(variant); };
        return std::ranges::any_of(std::span(rivals).first(count), takes_it)
                   ? available_exactly(whole->reachable, variant)
                   : 0;
    });
    call.units = std::min(call.units, in_dispute);
    return call.units != 0 ? call : FirstCall{};
}

Units Buckets::available_to(const Bucket& bucket, const KindMatch& match) const {
    const Units there = available(bucket.reachable, match);
    const Units kept = first_call_before(bucket, match).units;
    if (kept == 0) return there;
    return std::clamp<Units>(available(in_zone(bucket.reachable, Zone{}), match) - kept, 0, there);
}

Units Buckets::available_to_all(ReachableSet reachable, Kind kind) const {
    const Units own = available_to_all_by_name(reachable, kind);
    return kinds_.is_shared(kind)
               ? std::min(own, available_to_all_by_name(reachable, kinds_.base_of(kind)))
               : own;
}

Units Buckets::available_to_all_by_name(ReachableSet reachable, Kind kind) const {
    const Units there = available(reachable, kind);
    const Stock* whole = contested_stock(reachable, kind);
    if (whole == nullptr) return there;
    Units left = whole->available + whole->of_variants;
    for (const Slot slot : best_callers(*whole)) {
        if (buckets_[slot].rank != buckets_[whole->callers.back()].rank)
            left -= units_called(buckets_[slot], kind);
    }
    return std::clamp<Units>(left, 0, there);
}

bool Buckets::is_kept_and_scarce(ReachableSet reachable, Kind kind) const {
    constexpr Units plenty = 1024;
    bool is_scarce = false;
    kinds_.for_each_name(kind, [&](Kind name) {
        // A filter may leave only a few of plenty.
        is_scarce = is_scarce || (contested_stock(reachable, name) != nullptr &&
                                  (name != kind || available_to_all(reachable, name) < plenty));
    });
    return is_scarce;
}

void Buckets::note_arrivals(std::uint64_t now) {
    const auto review_kind = [&](const Tally& counts) {
        for (const Slot stock : counts.contested) review_calls(stock);
    };
    for (const Kind kind : recounted_) {
        Tally& counts = tally(kind);
        counts.is_recounted = false;
        if (std::exchange(counts.unclaimed_before, counts.unclaimed) >= counts.unclaimed) continue;
        if (std::exchange(counts.kept_until, now + options_.keep_for) != 0) continue;
        add_lapse(kind);
        review_kind(counts);
    }
    recounted_.clear();

    while (!lapses_.empty() && lapses_.front().first <= now) {
        std::ranges::pop_heap(lapses_, std::greater{});
        const Kind kind = lapses_.back().second;
        lapses_.pop_back();
        if (tally(kind).kept_until > now) {
            add_lapse(kind);
        } else {
            tally(kind).kept_until = 0;
            review_kind(tally(kind));
        }
    }
}

void Buckets::add_lapse(Kind kind) {
    lapses_.emplace_back(tally(kind).kept_until, kind);
    std::ranges::push_heap(lapses_, std::greater{});
}

std::vector<Buckets::Arrivals> Buckets::arrivals() const {
    std::vector<Arrivals> all;
    for (Slot kind = 0; kind < tallies_.extent(); ++kind) {
        const Tally& counts = tallies_[kind];
        if (counts.unclaimed_before != 0 || counts.kept_until != 0)
            all.emplace_back(static_cast<Kind>(kind), counts.unclaimed_before, counts.kept_until);
    }
    return all;
}

void Buckets::restore_arrivals(const Arrivals& saved) {
    const Kind kind = std::get<0>(saved);
    std::tie(std::ignore, tally(kind).unclaimed_before, tally(kind).kept_until) = saved;
    if (tally(kind).kept_until != 0) add_lapse(kind);
    count(owned_key(Owner{}, kind), 0, 0);
}

}  // namespace throng::jobs
