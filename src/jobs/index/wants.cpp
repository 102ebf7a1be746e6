#include "index/wants.hpp"

namespace throng::jobs {

Result<Slot> Wants::intern(const Need& need) {
    const Need wanted{.kind = need.kind,
                      .quantity = need.quantity,
                      .substitutes = need.substitutes,
                      .filter = need.filter};
    return recipes_.intern({.needs = {&wanted, 1}});
}

void Wants::set_owner(Slot worker, Owner owner) {
    for (auto want = wants_.lower_bound({worker, 0});
         want != wants_.end() && want->first.first == worker; ++want)
        want->second.owner = owner;
}

void Wants::add(Slot worker, const Want& want) {
    Key key{worker, 0};
    while (wants_.contains(key)) ++key.second;
    wants_.emplace(key, want);
    recipes_.watch_ages(want.recipe);
    for (const Kind kind : kinds_of(want)) by_kind_.emplace(kind, key);
}

void Wants::withdraw(Slot worker, FunctionRef<void(Kind)> changed) {
    for (auto want = wants_.lower_bound({worker, 0});
         want != wants_.end() && want->first.first == worker; want = wants_.erase(want)) {
        for (const Kind kind : kinds_of(want->second)) {
            by_kind_.erase({kind, want->first});
            changed(kind);
        }
    }
}

bool Wants::exceed(ReachableSet reachable, Kind kind, StockOf stock) const {
    Units wanted = 0;
    for (auto entry = by_kind_.lower_bound({kind, {}});
         entry != by_kind_.end() && entry->first == kind; ++entry) {
        const Want& want = wants_.find(entry->second)->second;
        if (set_of(want) != reachable) continue;
        wanted = std::min(wanted + need_of(want).quantity, max_units);
        Units there = 0;
        recipes_.for_each_match(recipes_[want.recipe], 1, [&](const KindMatch& match) {
            there += std::min(stock(match), max_units);
        });
        if (wanted > there) return true;
    }
    return false;
}

Units Wants::total(ReachableSet reachable, Kind kind) const {
    Units wanted = 0;
    int left = 64;
    for (auto entry = by_kind_.lower_bound({kind, {}});
         entry != by_kind_.end() && entry->first == kind && left > 0; ++entry, --left) {
        const Want& want = wants_.find(entry->second)->second;
        if (set_of(want) == reachable)
            wanted = std::min(wanted + need_of(want).quantity, max_units);
    }
    return wanted;
}

void Wants::for_each_kind(FunctionRef<void(Kind)> visit) const {
    for (auto entry = by_kind_.begin(); entry != by_kind_.end();
         entry = by_kind_.upper_bound({entry->first, {no_slot, 0}})) {
        visit(entry->first);
    }
}

std::uint64_t Wants::hash() const {
    detail::Hasher hasher;
    for (const auto& [key, want] : wants_) {
        const Demand& need = need_of(want);
        hasher.add(key.first, want.at, want.mover, need.quantity).add_all(kinds_of(want));
        if (want.owner != Owner{} || need.filter != FilterId::any)
            hasher.add(want.owner, recipes_.table().filters.hash(need.filter));
    }
    return hasher.value();
}

}  // namespace throng::jobs
