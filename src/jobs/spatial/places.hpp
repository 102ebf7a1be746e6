// Who can get to a place: the board's view of the game's areas, and its zones.
#pragma once

#include <algorithm>

#include "model/zones.hpp"
#include "throng/core/distances.hpp"

namespace throng::jobs {

inline constexpr Box allowed_positions{{-max_coordinate, -max_coordinate, -max_coordinate},
                                       {max_coordinate, max_coordinate, max_coordinate}};

/// Cuts a box down so that sums of its coordinates cannot overflow. Nothing lies in what is cut
/// off.
constexpr Box bounded(const Box& box) {
    const auto bound = [](Position p) {
        constexpr std::int32_t far = 3 * max_coordinate / 2;
        return Position{std::clamp(p.x, -far, far), std::clamp(p.y, -far, far),
                        std::clamp(p.z, -far, far)};
    };
    return {bound(box.min), bound(box.max)};
}

/// The tiles that one kind of mover can walk between, limited to one zone, as one owner has
/// them. A worker meets only
/// what is counted in its own set.
enum class ReachableSet : std::uint64_t { none = 0 };
/// The part of a reachable set that lies in one piece of its area. Things are counted by these, so
/// that none has to be touched when areas join or split.
enum class LocalSet : std::uint64_t { none = 0 };

// Both hold an owner, above a zone, above a mover, above the number of the area or the piece.

template <class Set, class Number>
constexpr Set make_set(Number number, Mover mover) {
    if (number == Number::none) return Set::none;
    return Set{static_cast<std::uint64_t>(mover) << 32U | static_cast<std::uint64_t>(number)};
}
template <class Set>
constexpr Mover mover_of(Set set) {
    return static_cast<Mover>(static_cast<std::uint64_t>(set) >> 32U);
}
template <class Set>
constexpr Zone zone_of(Set set) {
    return static_cast<Zone>(static_cast<std::uint64_t>(set) >> 40U);
}
template <class Set>
constexpr Owner owner_of(Set set) {
    return static_cast<Owner>(static_cast<std::uint64_t>(set) >> 48U);
}

constexpr Area area_of(ReachableSet set) {
    return static_cast<Area>(set);
}
template <class Set>
constexpr Set with_byte(Set set, unsigned shift, std::uint64_t byte) {
    if (set == Set::none) return set;
    return Set{(static_cast<std::uint64_t>(set) & ~(std::uint64_t{0xff} << shift)) | byte << shift};
}

template <class Set>
constexpr Set in_zone(Set set, Zone zone) {
    return with_byte(set, 40, static_cast<std::uint64_t>(zone));
}

template <class Set>
constexpr Set for_owner(Set set, Owner owner) {
    return with_byte(set, 48, static_cast<std::uint64_t>(owner));
}

/// A job type or a kind in a reachable set.
struct SetKey {
    ReachableSet set{};
    std::uint16_t value = 0;

    [[nodiscard]] Kind kind() const { return Kind{value}; }
    [[nodiscard]] std::uint64_t hash() const {
        return detail::scramble(static_cast<std::uint64_t>(set) * detail::golden_ratio + value);
    }
    friend auto operator<=>(const SetKey&, const SetKey&) = default;
};

template <class Enum16>
constexpr SetKey key_of(ReachableSet reachable, Enum16 value) {
    return {reachable, static_cast<std::uint16_t>(value)};
}

/// Whether workers that are kept to a zone see a thing that lies in it.
enum class InZones : bool { no, yes };

class Places {
public:
    Places(const Areas* areas, unsigned movers, detail::Memory* memory)
        : areas_(areas), movers_(std::max(movers, 1U)), zones_(memory), owners_(memory) {}

    [[nodiscard]] unsigned movers() const { return movers_; }
    Zones& zones() { return zones_; }
    [[nodiscard]] const Zones& zones() const { return zones_; }
    /// Returns the owners that have had a worker, sorted. Nobody is not among them.
    [[nodiscard]] std::span<const Owner> owners() const { return owners_; }
    /// Returns true if the owner is new. All that is nobody's must then be listed again.
    bool add_owner(Owner owner) {
        const auto place = std::ranges::lower_bound(owners_, owner);
        if (owner == Owner{} || (place != owners_.end() && *place == owner)) return false;
        owners_.insert(place, owner);
        return true;
    }
    /// Calls `visit(user)` for each owner whose workers may use what belongs to `owner`.
    template <class Visit>
    void for_each_user(Owner owner, Visit visit) const {
        visit(owner);
        if (owner == Owner{}) std::ranges::for_each(owners_, visit);
    }

    /// Null if the board measures in a straight line.
    [[nodiscard]] const Distances* distances() const {
        return areas_ != nullptr ? areas_->distances() : nullptr;
    }

    /// Returns the measure that no walk is shorter than, but through a portal.
    [[nodiscard]] StraightLine line() const {
        return distances() != nullptr ? StraightLine{step_distance} : StraightLine{};
    }
    /// Returns the shortest walk between two spots in a set. It is never less than `line` gives.
    [[nodiscard]] Distance walk(ReachableSet reachable, Spot from, Spot to) const;
    /// Returns about the same if that is at most `limit`, and else `no_way`. It looks no further.
    [[nodiscard]] Distance walk_within(ReachableSet reachable, Spot from, Spot to,
                                       Distance limit) const;
    [[nodiscard]] bool is_within(ReachableSet reachable, Spot from, Spot to, Distance limit) const {
        return walk_within(reachable, from, to, limit) != no_way;
    }

    void prefetch(Position at) const {
        for (unsigned mover = 0; areas_ != nullptr && mover < movers_; ++mover) {
            areas_->prefetch(at, static_cast<Mover>(mover));
        }
    }

    // These two give the set of zone 0 and of nobody.

    [[nodiscard]] ReachableSet reachable_at(Position at, Mover mover) const {
        return make_set<ReachableSet>(areas_ != nullptr ? areas_->area_at(at, mover) : Area{1},
                                      mover);
    }
    [[nodiscard]] LocalSet local_at(Position at, Mover mover) const {
        return make_set<LocalSet>(areas_ != nullptr ? areas_->piece_at(at, mover) : AreaPiece{1},
                                  mover);
    }
    /// Returns the reachable set that a local one is part of.
    [[nodiscard]] ReachableSet whole_of(LocalSet local) const {
        const Mover mover = mover_of(local);
        const Area area =
            areas_ != nullptr ? areas_->area_of(static_cast<AreaPiece>(local), mover) : Area{1};
        return for_owner(in_zone(make_set<ReachableSet>(area, mover), zone_of(local)),
                         owner_of(local));
    }

    /// Each of these calls `visit` once for each set from which a spot can be worked: those of
    /// nobody, or of all who may use what belongs to `owner`.
    template <class Visit>
    void for_each_reachable(Spot spot, Visit visit, InZones in_zones = InZones::yes) const {
        for_each_set(spot, in_zones, visit,
                     [&](Position at, Mover mover) { return reachable_at(at, mover); });
    }
    template <class Visit>
    void for_each_reachable(Spot spot, Owner owner, Visit visit,
                            InZones in_zones = InZones::yes) const {
        const auto for_users = [&](ReachableSet set) {
            for_each_user(owner, [&](Owner user) { visit(for_owner(set, user)); });
        };
        for_each_reachable(spot, for_users, in_zones);
    }
    template <class Visit>
    void for_each_local(Spot spot, Visit visit, InZones in_zones) const {
        for_each_set(spot, in_zones, visit,
                     [&](Position at, Mover mover) { return local_at(at, mover); });
    }

    [[nodiscard]] bool has_access(ReachableSet reachable, Spot spot) const;
    /// Visits the positions in a set's area from which a spot is worked.
    void for_each_stand(ReachableSet reachable, Spot spot, FunctionRef<void(Position)> visit) const;
    /// Returns how far along each axis a worker may stand from a tile that it works on.
    [[nodiscard]] Position reach() const;

private:
    [[nodiscard]] std::span<const Position> stands(Mover mover, bool beside) const {
        return areas_ != nullptr ? areas_->stands(mover, beside) : detail::plain_stands(beside);
    }

    template <class Visit, class SetAt>
    void for_each_set(Spot spot, InZones in_zones, Visit& visit, SetAt set_at) const {
        const auto with_zones = [&](auto set) {
            visit(set);
            if (in_zones == InZones::no) return;
            zones_.for_each_at(spot.at, [&](Zone zone) { visit(in_zone(set, zone)); });
        };
        for (unsigned index = 0; index < movers_; ++index) {
            const auto mover = static_cast<Mover>(index);
            const auto set_from = [&](Position offset) { return set_at(spot.at + offset, mover); };
            const bool is_on = spot.access != Access::beside &&
                               visit_distinct(stands(mover, false), set_from, with_zones);
            if (!is_on && spot.access != Access::on) {
                visit_distinct(stands(mover, true), set_from, with_zones);
            }
        }
    }

    /// Returns false if the mover can stand at none of the offsets.
    template <class SetFrom, class Visit>
    static bool visit_distinct(std::span<const Position> offsets, SetFrom set_from, Visit& visit) {
        using Set = decltype(set_from(Position{}));
        Set last = Set::none;
        for (std::size_t i = 0; i < offsets.size(); ++i) {
            const Set set = set_from(offsets[i]);
            if (set == Set::none || set == last) continue;
            // A second set is rare, so looking again is cheaper than keeping a list.
            if (std::exchange(last, set) == Set::none ||
                std::ranges::count(offsets.first(i), set, set_from) == 0) {
                visit(set);
            }
        }
        return last != Set::none;
    }

    const Areas* areas_;
    unsigned movers_;
    Zones zones_;
    std::pmr::vector<Owner> owners_;
};

}  // namespace throng::jobs
