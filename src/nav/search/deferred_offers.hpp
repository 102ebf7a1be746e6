// Offers that a search will not need for a while, if ever.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <iterator>
#include <vector>

#include "map/goal.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::nav {

/// A jump finds many more tiles than are ever expanded. Until the search's totals come near, those
/// wait here in bands of their estimated total, which costs neither a look at their node nor a
/// place in the heap.
class DeferredOffers {
public:
    struct Offer {
        Cost cost;
        Cost left;
        std::uint32_t parent;
        detail::Slot next;  ///< In its band.
        std::int16_t x;
        std::int16_t y;
        std::int16_t z;
    };

    explicit DeferredOffers(detail::Memory* memory) : offers_(memory) {}

    void clear(Cost first_band = 0) {
        offers_.clear();
        occupied_ = 0;
        first_band_ = first_band;
    }
    /// With `waiting`, the whole state: `clear` with this, and then `add` each of those.
    [[nodiscard]] Cost first_band() const { return first_band_; }
    [[nodiscard]] std::vector<Offer> waiting() const {
        std::vector<Offer> offers;
        std::ranges::copy_if(offers_, std::back_inserter(offers), [&](const Offer& offer) {
            return (offer.cost + offer.left) >> band_bits >= first_band_;
        });
        return offers;
    }

    /// False if it is needed now, or too far ahead for the bands.
    bool add(Position p, Cost cost, Cost left, std::uint32_t parent) {
        const Cost band = (cost + left) >> band_bits;
        if (band - first_band_ >= bands) return false;
        const std::uint64_t bit = std::uint64_t{1} << (band % bands);
        detail::Slot& head = heads_[band % bands];
        const detail::Slot next = (occupied_ & bit) != 0 ? head : detail::no_slot;
        head = static_cast<detail::Slot>(offers_.size());
        occupied_ |= bit;
        Offer& offer = offers_.emplace_back();
        offer.cost = cost;
        offer.left = left;
        offer.parent = parent;
        offer.next = next;
        offer.x = static_cast<std::int16_t>(p.x);
        offer.y = static_cast<std::int16_t>(p.y);
        offer.z = static_cast<std::int16_t>(p.z);
        return true;
    }

    /// Hands over the lowest band, and returns true, if it may hold a total below `best`.
    template <class Admit>
    bool release_before(Cost best, Admit admit) {
        const Cost best_band = best >> band_bits;
        if (best_band < first_band_) return false;
        const auto gap = static_cast<Cost>(
            std::countr_zero(std::rotr(occupied_, static_cast<int>(first_band_ % bands))));
        if (occupied_ == 0 || first_band_ + gap > best_band) {
            first_band_ = best_band + 1;
            return false;
        }
        const auto band = static_cast<std::size_t>((first_band_ + gap) % bands);
        first_band_ += gap + 1;
        occupied_ &= ~(std::uint64_t{1} << band);
        for (detail::Slot i = heads_[band]; i != detail::no_slot; i = offers_[i].next)
            admit(offers_[i]);
        return true;
    }

private:
    static constexpr unsigned band_bits = 21;  ///< About one step.
    static constexpr Cost bands = 64;

    std::pmr::vector<Offer> offers_;
    std::array<detail::Slot, bands> heads_{};
    std::uint64_t occupied_ = 0;
    Cost first_band_ = 0;  ///< Lower ones have been released.
};

}  // namespace throng::nav
