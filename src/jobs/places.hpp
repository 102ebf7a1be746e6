// Where things are: which realms a place belongs to.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "gazetteer.hpp"
#include "throng/core/areas.hpp"
#include "throng/core/detail/hasher.hpp"
#include "zones.hpp"

namespace throng::jobs {

inline constexpr Box allowed_positions{{-max_coordinate, -max_coordinate, -max_coordinate},
                                       {max_coordinate, max_coordinate, max_coordinate}};

/// What one kind of mover, kept to one zone, has of an area. Workers meet only what is listed in
/// their own realm.
enum class Realm : std::uint64_t { none = 0 };

constexpr Mover mover_of(Realm realm) {
    return static_cast<Mover>(static_cast<std::uint64_t>(realm) >> 32U);
}

constexpr Realm in_zone(Realm realm, Zone zone) {
    constexpr unsigned shift = 40;
    if (realm == Realm::none) return realm;
    return Realm{(static_cast<std::uint64_t>(realm) & ((std::uint64_t{1} << shift) - 1)) |
                 static_cast<std::uint64_t>(zone) << shift};
}

/// For a job type or a kind in a realm.
template <class Enum16>
constexpr std::uint64_t key_of(Realm realm, Enum16 value) {
    return static_cast<std::uint64_t>(realm) << 16U | static_cast<std::uint16_t>(value);
}

/// The index entries of one thing: one for each realm, or for a sleeping worker each job type.
/// Nearly everything has a single one, so that is stored in place.
struct Listings {
    Slot first = no_slot;
    Slot more = no_slot;

    [[nodiscard]] bool empty() const { return first == no_slot; }
};

enum class Access : std::uint8_t { on, beside, on_or_else_beside };

struct Spot {
    Position at{};
    Access access = Access::on;
    bool in_zones = true;  ///< If false, only in zone 0.
};

class Places {
public:
    Places(const Areas* areas, unsigned movers, Memory* memory)
        : areas_(areas),
          movers_(std::max(movers, 1U)),

          zones_(memory),
          everything_(memory),
          more_(memory) {}

    [[nodiscard]] unsigned movers() const { return movers_; }
    Zones& zones() { return zones_; }
    [[nodiscard]] const Zones& zones() const { return zones_; }

    /// In zone 0.
    [[nodiscard]] Realm realm_at(Position at, Mover mover) const {
        const Area area = areas_ != nullptr ? areas_->area_at(at, mover) : Area{1};
        if (area == Area::none) return Realm::none;
        return Realm{static_cast<std::uint64_t>(mover) << 32U | static_cast<std::uint64_t>(area)};
    }

    /// Calls `visit` once for each realm that has access to a spot.
    template <class Visit>
    void for_each_realm(Spot spot, Visit visit) const {
        const auto with_zones = [&](Realm realm) {
            visit(realm);
            if (!spot.in_zones) return;
            zones_.for_each_at(spot.at, [&](Zone zone) { visit(in_zone(realm, zone)); });
        };
        for (unsigned index = 0; index < movers_; ++index) {
            const auto mover = static_cast<Mover>(index);
            const bool is_on =
                spot.access != Access::beside && visit_stands(spot.at, mover, false, with_zones);
            if (!is_on && spot.access != Access::on) visit_stands(spot.at, mover, true, with_zones);
        }
    }

    [[nodiscard]] bool has_access(Realm realm, Spot spot) const {
        bool found = false;
        for_each_realm(spot, [&](Realm other) { found = found || other == realm; });
        return found;
    }

    /// Holds every tile that can be worked from inside `box`.
    [[nodiscard]] Box around(const Box& box) const {
        Position reach{};
        for (unsigned index = 0; index < 2 * movers_; ++index) {
            for (const Position stand : stands(static_cast<Mover>(index / 2), index % 2 == 1)) {
                reach = {std::max(reach.x, std::abs(stand.x)), std::max(reach.y, std::abs(stand.y)),
                         std::max(reach.z, std::abs(stand.z))};
            }
        }
        const auto bounded = [](Position p) {
            const auto bound = [](std::int32_t v) {
                return std::clamp(v, -2 * max_coordinate, 2 * max_coordinate);
            };
            return Position{bound(p.x), bound(p.y), bound(p.z)};
        };
        return {bounded(box.min) - reach, bounded(box.max) + reach};
    }

    Gazetteer& everything() { return everything_; }
    [[nodiscard]] const Gazetteer& everything() const { return everything_; }

    void push(Listings& listings, Slot entry) {
        if (!listings.empty()) listings.more = more_.add(listings);
        listings.first = entry;
    }

    Slot pop(Listings& listings) {
        const auto [entry, more] = listings;
        listings = more != no_slot ? more_[more] : Listings{};
        if (more != no_slot) more_.release(more);
        return entry;
    }

    template <class Visit>
    void for_each(Listings listings, Visit visit) const {
        if (listings.empty()) return;
        for (; listings.more != no_slot; listings = more_[listings.more]) visit(listings.first);
        visit(listings.first);
    }

    /// Whether `listings` are in exactly the realms that have access to `spot`.
    template <class RealmOf>
    [[nodiscard]] bool agree(Listings listings, RealmOf realm_of, Spot spot) const {
        // Sums of scrambled realms compare the two sets without storing either.
        const auto digest = [](Realm realm) { return detail::hash_of(realm); };
        std::uint64_t difference = 0;
        for_each(listings, [&](Slot entry) { difference += digest(realm_of(entry)); });
        for_each_realm(spot, [&](Realm realm) { difference -= digest(realm); });
        return difference == 0;
    }

private:
    [[nodiscard]] std::span<const Position> stands(Mover mover, bool beside) const {
        return areas_ != nullptr ? areas_->stands(mover, beside) : detail::plain_stands(beside);
    }

    /// False if the mover can stand on none.
    template <class Visit>
    bool visit_stands(Position at, Mover mover, bool beside, Visit& visit) const {
        const std::span<const Position> offsets = stands(mover, beside);
        const auto realm_of = [&](Position offset) { return realm_at(at + offset, mover); };
        Realm last = Realm::none;
        for (std::size_t i = 0; i < offsets.size(); ++i) {
            const Realm realm = realm_of(offsets[i]);
            if (realm == Realm::none || realm == last) continue;
            // A second realm is rare, so looking again is cheaper than keeping a list.
            if (std::exchange(last, realm) == Realm::none ||
                std::ranges::count(offsets.first(i), realm, realm_of) == 0) {
                visit(realm);
            }
        }
        return last != Realm::none;
    }

    const Areas* areas_;
    unsigned movers_;
    Zones zones_;
    Gazetteer everything_;
    Pool<Listings> more_;
};

}  // namespace throng::jobs
