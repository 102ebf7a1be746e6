// The part of Buckets that counts units: by reachable set, by kind and by owner.
#include "index/buckets.hpp"

namespace throng::jobs {
namespace {

/// Returns the new sum.
Units add_to_sum(detail::FlatMap<OwnedKey, Units>& sums, OwnedKey key, Units units) {
    const Units sum = sums.find_or_add(key, 0) += units;
    if (sum == 0) sums.erase(key);
    return sum;
}

}  // namespace

void Buckets::count(Slot slot, Units things, Units units) {
    Bucket& bucket = buckets_[slot];
    bucket.size += things;
    if (things != 0 && bucket.first_use != no_slot) note_resized(bucket, bucket.size - things);
    if (units == 0) return;
    const auto add = [&](Slot stock, Units Stock::* sum) {
        stocks_[stock].*sum += units;
        note_change(stock, units > 0, units < 0);
        touch(stocks_[stock].kind, bucket.reachable);
    };
    add(bucket.stock, &Stock::available);
    if (bucket.base_stock != no_slot) add(bucket.base_stock, &Stock::of_variants);
}

void Buckets::count(OwnedKey key, Units unclaimed, Units coming) {
    const auto kind = static_cast<Kind>(key);
    const auto owner = static_cast<Owner>(static_cast<std::uint32_t>(key) >> 16U);
    kinds_.for_each_name(kind, [&](Kind name) {
        Tally& counts = tally(name);
        counts.unclaimed += unclaimed;
        counts.coming += coming;
        if (name != kind) counts.of_variants += unclaimed;
        if (owner != Owner{}) {
            counts.coming_to_owners += coming;
            add_to_sum(coming_to_owners_, owned_key(owner, name), coming);
        }
        if (!std::exchange(counts.is_recounted, true)) recounted_.push_back(name);
        if (!follows(options_, Rule::bills_count_reach)) touch(name);
    });
}

void Buckets::count_kit(Owner owner, Kind kind, Units units) {
    kinds_.for_each_name(kind, [&](Kind name) {
        tally(name).in_kits += units;
        const Units sum = add_to_sum(in_kits_, owned_key(owner, name), units);
        if (tally(name).makers != 0) touch(name);
        if (sum == 0 || sum == units)
            for_each_stock_of(name, [&](Slot stock) { note_change(stock, true, false); });
    });
}

Units Buckets::available(ReachableSet reachable, Kind kind) const {
    const Stock* stock = find_stock(reachable, kind);
    return stock != nullptr ? stock->available + stock->of_variants : 0;
}

Units Buckets::available_exactly(ReachableSet reachable, Kind kind) const {
    const Stock* stock = find_stock(reachable, kind);
    return stock != nullptr ? stock->available : 0;
}

Units Buckets::unclaimed(Kind kind) const {
    return find_tally(kind) != nullptr ? find_tally(kind)->unclaimed : 0;
}

Units Buckets::unclaimed_exactly(Kind kind) const {
    return find_tally(kind) != nullptr ? unclaimed(kind) - find_tally(kind)->of_variants : 0;
}

Units Buckets::unclaimed_for(Owner owner, Kind kind) const {
    Units units = may_use(owner, kinds_.owner_of(kind)) ? unclaimed_exactly(kind) : 0;
    for (const Kind variant : kinds_.variants_of(kind))
        units += may_use(owner, kinds_.owner_of(variant)) ? unclaimed(variant) : 0;
    return units;
}

Units Buckets::coming(Kind kind) const {
    return find_tally(kind) != nullptr ? find_tally(kind)->coming : 0;
}

Units Buckets::coming_for(Owner owner, Kind kind) const {
    const Tally* counts = find_tally(kind);
    if (counts == nullptr) return 0;
    return counts->coming - counts->coming_to_owners +
           coming_to_owners_.value_or(owned_key(owner, kind), 0);
}

NeedSet Buckets::needs_in_kits(const Recipe& recipe, std::optional<Owner> owner) const {
    if (in_kits_.size() == 0) return 0;
    const auto is_in_a_kit = [&](Kind kind) {
        return (owner ? in_kits(*owner, kind) : in_kits(kind)) != 0;
    };
    NeedSet needs = 0;
    for (std::size_t i = 0; i < recipe.needs.size(); ++i) {
        const Demand& need = recipe.needs[i];
        if (!need.from_map && std::ranges::any_of(recipes_.kinds(need.kinds), is_in_a_kit))
            needs |= NeedSet{1} << i;
    }
    return needs;
}

}  // namespace throng::jobs
