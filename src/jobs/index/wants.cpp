#include "index/wants.hpp"

namespace throng::jobs {

void Wants::add(Slot worker, const Want& want) {
    Key key{worker, 0};
    while (wants_.contains(key)) ++key.second;
    wants_.emplace(key, want);
    recipes_.count_substitutes(want.kinds);
    for (const Kind kind : recipes_.kinds(want.kinds)) by_kind_.emplace(kind, key);
}

void Wants::withdraw(Slot worker, FunctionRef<void(Kind)> changed) {
    for (auto want = wants_.lower_bound({worker, 0});
         want != wants_.end() && want->first.first == worker; want = wants_.erase(want)) {
        for (const Kind kind : recipes_.kinds(want->second.kinds)) {
            by_kind_.erase({kind, want->first});
            changed(kind);
        }
    }
}

bool Wants::exceed(ReachableSet reachable, Kind kind, FunctionRef<Units(Kind)> stock) const {
    Units wanted = 0;
    for (auto entry = by_kind_.lower_bound({kind, {}});
         entry != by_kind_.end() && entry->first == kind; ++entry) {
        const Want& want = wants_.find(entry->second)->second;
        if (places_.reachable_at(want.at, want.mover) != reachable) continue;
        wanted = std::min(wanted + want.quantity, max_units);
        Units there = 0;
        for (const Kind accepted : recipes_.kinds(want.kinds))
            there += std::min(stock(accepted), max_units);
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
        if (places_.reachable_at(want.at, want.mover) == reachable)
            wanted = std::min(wanted + want.quantity, max_units);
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
    for (const auto& [key, want] : wants_)
        hasher.add(key.first, want.at, want.mover, want.quantity)
            .add_all(recipes_.kinds(want.kinds));
    return hasher.value();
}

void Wants::save(detail::Writer& out) const {
    out(wants_.size());
    for (const auto& [key, want] : wants_)
        out(key.first, want.at, want.mover, want.quantity, recipes_.kinds(want.kinds));
}

void Wants::load(detail::Reader& in, FunctionRef<bool(Slot)> is_worker) {
    for (std::size_t left = in.count(); in.more(left);) {
        const auto worker = in.get<Slot>();
        Want want;
        in(want.at, want.mover, want.quantity);
        want.kinds = recipes_.intern_kinds(in.get<std::vector<Kind>>());
        const bool is_valid = is_worker(worker) && allowed_positions.contains(want.at) &&
                              static_cast<unsigned>(want.mover) < places_.movers() &&
                              want.quantity > 0 && want.quantity <= max_units;
        if (in.expect(is_valid)) add(worker, want);
    }
}

}  // namespace throng::jobs
