// What workers want for themselves and cannot find, so that bills make it.
#pragma once

#include <map>
#include <set>

#include "model/recipes.hpp"
#include "spatial/places.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::jobs {

/// A want names a place and not an area, so no change of the map can outdate it.
class Wants {
public:
    struct Want {
        Position at{};
        Mover mover{};
        Owner owner{};
        Slot recipe = no_slot;  ///< It has the one need.
    };

    Wants(const Places& places, Recipes& recipes, Memory* memory)
        : places_(places), recipes_(recipes), wants_(memory), by_kind_(memory) {}

    void add(Slot worker, const Want& want);
    /// Returns the recipe for a want of a need.
    Result<Slot> intern(const Need& need);
    void set_owner(Slot worker, Owner owner);
    /// Withdraws all that a worker wants. Calls `changed` for each kind in that.
    void withdraw(Slot worker, FunctionRef<void(Kind)> changed);

    /// Whether the workers in a set of zone 0 want more of a kind than `stock` could give them.
    [[nodiscard]] bool exceed(ReachableSet reachable, Kind kind, StockOf stock) const;
    /// Returns the units that those workers want of a kind, counting at most 64 wants.
    [[nodiscard]] Units total(ReachableSet reachable, Kind kind) const;
    void for_each_kind(FunctionRef<void(Kind)> visit) const;

    [[nodiscard]] std::uint64_t hash() const;
    void save(detail::Writer& out) const;
    /// `is_worker` says whether a slot has one.
    void load(detail::Reader& in, FunctionRef<bool(Slot)> is_worker);

private:
    /// A worker, and the number of one of its wants.
    using Key = std::pair<Slot, std::uint32_t>;

    [[nodiscard]] const Demand& need_of(const Want& want) const {
        return recipes_[want.recipe].needs.front();
    }
    [[nodiscard]] std::span<const Kind> kinds_of(const Want& want) const {
        return recipes_.kinds(need_of(want).kinds);
    }
    [[nodiscard]] ReachableSet set_of(const Want& want) const {
        return for_owner(places_.reachable_at(want.at, want.mover), want.owner);
    }

    const Places& places_;
    Recipes& recipes_;
    std::pmr::map<Key, Want> wants_;
    std::pmr::set<std::pair<Kind, Key>> by_kind_;
};

}  // namespace throng::jobs
