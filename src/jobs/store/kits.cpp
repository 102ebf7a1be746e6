#include "store/kits.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::jobs {
namespace {

/// Meets one need after another from what is left of a kit.
class KitPlan {
public:
    // NOLINTNEXTLINE(*-member-init): `left_` is filled as far as it is read.
    KitPlan(const Recipes& recipes, const Recipe& recipe, std::span<const Amount> kit)
        : recipes_(recipes), recipe_(recipe), kit_(kit) {
        std::ranges::transform(kit, left_.begin(), &Amount::quantity);
    }

    /// Returns false, having taken nothing, if too little is left.
    bool meet(std::size_t need, Kits::Visit visit) {
        const Demand& demand = recipe_.needs[need];
        if (demand.from_map) return false;
        if (demand.mix) return take(need, std::nullopt, visit);
        return std::ranges::any_of(recipes_.kinds(demand.kinds),
                                   [&](Kind name) { return take(need, name, visit); });
    }

private:
    bool take(std::size_t need, std::optional<Kind> name, Kits::Visit visit) {
        const Demand& demand = recipe_.needs[need];
        std::array<std::uint8_t, max_kit> entries{};
        std::size_t count = 0;
        Units there = 0;
        for (std::size_t i = 0; i < kit_.size(); ++i) {
            const Kind kind = kit_[i].kind;
            if (left_[i] == 0 || recipes_.accepting(recipe_, NeedSet{1} << need, kind) == 0 ||
                (name && recipes_.name_in(recipe_, kind) != name))
                continue;
            entries[count++] = static_cast<std::uint8_t>(i);
            there += left_[i];
        }
        if (there < demand.quantity) return false;
        const std::span<std::uint8_t> found = std::span(entries).first(count);
        if (demand.oldest_first)
            std::ranges::sort(found, {}, [&](std::uint8_t i) {
                return std::pair(recipes_.table().made(kit_[i].kind), i);
            });
        Units wanted = demand.quantity;
        for (const std::uint8_t i : found) {
            const Units units = std::min(wanted, left_[i]);
            if (units != 0) visit({kit_[i].kind, units}, demand);
            left_[i] -= units;
            wanted -= units;
        }
        return true;
    }

    const Recipes& recipes_;
    const Recipe& recipe_;
    std::span<const Amount> kit_;
    std::array<Units, max_kit> left_;
};

}  // namespace

Result<> check_kit(std::span<const Amount> kit) {
    if (kit.size() > max_kit)
        return Error{ErrorCode::limit, "a kit has at most " + std::to_string(max_kit) + " entries",
                     "kit"};
    Units total = 0;
    for (const Amount& items : kit) {
        THRONG_TRY(detail::check_range("kit", items.quantity, 1, max_kit_units));
        total += items.quantity;
    }
    return detail::check_range("kit", total, 0, max_kit_units);
}

Units Kits::units(WorkerId worker, Kind kind) const {
    const std::span<const Amount> kit = of(worker);
    const auto items = std::ranges::find(kit, kind, &Amount::kind);
    return items != kit.end() ? items->quantity : 0;
}

NeedSet Kits::plan(WorkerId worker, const Recipe& recipe, Visit visit) const {
    KitPlan kit(recipes_, recipe, of(worker));
    NeedSet met = 0;
    for (std::size_t i = 0; i < recipe.needs.size(); ++i)
        met |= kit.meet(i, visit) ? NeedSet{1} << i : 0;
    return met;
}

bool Kits::makes_up_for(WorkerId worker, const Bucket& bucket) const {
    const Recipe& recipe = recipes_[bucket.category.condition()];
    const NeedSet left = recipe.all_needs() & ~meets(worker, recipe);
    // Needs that compete are missing together, and the kit may meet enough of them.
    if ((left & bucket.missing & ~recipe.overlapping) != 0 ||
        (left & bucket.missing) == bucket.missing)
        return false;
    return recipes_.shortage(recipe, left, [&](const KindMatch& match) {
        return buckets_.available(bucket.reachable, match);
    }) == 0;
}

bool Kits::set(WorkerId worker, Owner owner, std::span<const Amount> kit) {
    if (kit.empty() && !has(worker)) return false;
    draft_.clear();
    for (const Amount& items : kit) {
        auto place = std::ranges::lower_bound(draft_, items.kind, {}, &Amount::kind);
        if (place == draft_.end() || place->kind != items.kind)
            place = draft_.insert(place, {items.kind, 0});
        place->quantity += items.quantity;
    }
    Slot& slot = slots_.find_or_add(worker, no_slot);
    if (slot == no_slot) slot = kits_.acquire();
    Kit& own = kits_[slot];
    if (own.owner == owner && own.items == draft_) return false;
    // Adding first keeps a kind that stays from seeming to have been in no kit.
    for (const auto& [kind, quantity] : draft_) buckets_.count_kit(owner, kind, quantity);
    for (const auto& [kind, quantity] : own.items) buckets_.count_kit(own.owner, kind, -quantity);
    own.owner = owner;
    own.items.assign(draft_.begin(), draft_.end());
    if (own.items.empty()) {
        kits_.release(slot);
        slots_.erase(worker);
    }
    return true;
}

void Kits::take(WorkerId worker, Amount taken) {
    const Slot slot = *slots_.find(worker);
    Kit& kit = kits_[slot];
    const auto items = std::ranges::find(kit.items, taken.kind, &Amount::kind);
    items->quantity -= taken.quantity;
    buckets_.count_kit(kit.owner, taken.kind, -taken.quantity);
    if (items->quantity == 0) kit.items.erase(items);
    if (!kit.items.empty()) return;
    kits_.release(slot);
    slots_.erase(worker);
}

void Kits::audit(detail::Findings& findings,
                 FunctionRef<std::optional<Owner>(WorkerId)> owner_of) const {
    detail::FlatMap<Kind, Units> errors(std::pmr::new_delete_resource());
    slots_.for_each([&](WorkerId worker, Slot slot) {
        const Kit& kit = kits_[slot];
        findings.expect(owner_of(worker) == kit.owner, "worker", worker,
                        "has a kit that is counted for another owner");
        for (const Amount& items : kit.items) {
            recipes_.table().for_each_name(items.kind, [&](Kind name) {
                errors.find_or_add(name, buckets_.in_kits(name)) -= items.quantity;
            });
        }
    });
    errors.for_each([&](Kind kind, Units error) {
        findings.expect(error == 0, "kind", kind, "is miscounted in the kits");
    });
}

std::uint64_t Kits::hash() const {
    std::uint64_t sum = 0;
    slots_.for_each([&](WorkerId worker, Slot slot) {
        for (const Amount& items : kits_[slot].items)
            sum += detail::hash_of(worker, items.kind, items.quantity);
    });
    return sum;
}

}  // namespace throng::jobs
