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
        Slot kinds = no_slot;
        Units quantity = 0;
    };

    Wants(const Places& places, Recipes& recipes, Memory* memory)
        : places_(places), recipes_(recipes), wants_(memory), by_kind_(memory) {}

    void add(Slot worker, const Want& want);
    /// Withdraws all that a worker wants. Calls `changed` for each kind in that.
    void withdraw(Slot worker, FunctionRef<void(Kind)> changed);

    /// Whether the workers in a set of zone 0 want more of a kind than `stock` could give them.
    [[nodiscard]] bool exceed(ReachableSet reachable, Kind kind,
                              FunctionRef<Units(Kind)> stock) const;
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

    const Places& places_;
    Recipes& recipes_;
    std::pmr::map<Key, Want> wants_;
    std::pmr::set<std::pair<Kind, Key>> by_kind_;
};

}  // namespace throng::jobs
