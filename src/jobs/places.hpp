// Where things are: which realms a place belongs to, and what lies in a part of the map.
#pragma once

#include <algorithm>
#include <array>

#include "forest.hpp"
#include "throng/core/areas.hpp"
#include "throng/core/detail/hasher.hpp"
#include "throng/core/detail/offsets.hpp"

namespace throng::jobs {

/// An area as one kind of mover knows it. Workers meet only what is listed in their own realm.
enum class Realm : std::uint64_t { none = 0 };

constexpr Mover mover_of(Realm realm) {
    return static_cast<Mover>(static_cast<std::uint64_t>(realm) >> 32U);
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
};

enum class Thing : std::uint8_t { job, stack, site, sleeper };

class Places {
public:
    Places(const Areas* areas, unsigned movers, Forest& forest, Memory* memory)
        : areas_(areas), movers_(std::max(movers, 1U)), forest_(forest), more_(memory) {}

    [[nodiscard]] unsigned movers() const { return movers_; }

    [[nodiscard]] Realm realm_at(Position at, Mover mover) const {
        const Area area = areas_ != nullptr ? areas_->area_at(at, mover) : Area{1};
        if (area == Area::none) return Realm::none;
        return Realm{static_cast<std::uint64_t>(mover) << 32U | static_cast<std::uint64_t>(area)};
    }

    /// Calls `visit` once for each realm that has access to a spot. A wall may have four a mover.
    template <class Visit>
    void for_each_realm(Spot spot, Visit visit) const {
        for (unsigned index = 0; index < movers_; ++index) {
            const auto mover = static_cast<Mover>(index);
            const Realm own =
                spot.access != Access::beside ? realm_at(spot.at, mover) : Realm::none;
            if (own != Realm::none) visit(own);
            if (own != Realm::none || spot.access == Access::on) continue;
            std::array<Realm, detail::sides.size()> seen{};
            for (std::size_t i = 0; i < seen.size(); ++i) {
                const Realm realm = realm_at(spot.at + detail::sides[i], mover);
                if (realm != Realm::none && std::ranges::count(seen, realm) == 0) visit(realm);
                seen[i] = realm;
            }
        }
    }

    void add(Thing thing, const Record& record) {
        forest_.insert(everything_, tagged(thing, record));
    }
    void remove(Thing thing, const Record& record) {
        forest_.erase(everything_, tagged(thing, record));
    }
    [[nodiscard]] std::size_t size() const { return everything_.size; }

    /// Calls `visit(thing, slot)`, which must not add or remove anything.
    template <class Visit>
    void for_each_in(const Box& box, Visit visit) {
        forest_.flush();
        forest_.for_each_in(everything_, box, [&](const Record& record) {
            visit(static_cast<Thing>(record.slot & 3U), record.slot >> 2U);
        });
    }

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
    static Record tagged(Thing thing, Record record) {
        record.slot = record.slot << 2U | static_cast<Slot>(thing);
        return record;
    }

    const Areas* areas_;
    unsigned movers_;
    Forest& forest_;
    Tree everything_;
    Pool<Listings> more_;
};

}  // namespace throng::jobs
