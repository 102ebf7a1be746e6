#include <algorithm>

#include "context.hpp"
#include "desks.hpp"

namespace throng::state::detail {

Bin::~Bin() {
    for (std::size_t i = 0; i < spares_.size(); ++i) {
        for (Spare* spare = spares_[i].first; spare != nullptr;) {
            memory_->deallocate(std::exchange(spare, spare->next), (i + 1) * granule, granule);
        }
    }
}

Bin::Spares* Bin::spares_for(const ValueType& type) {
    return type.size <= largest_spare && type.alignment <= granule
               ? &spares_[(type.size - 1) / granule]
               : nullptr;
}

void* Bin::allocate(const ValueType& type) {
    Spares* spares = spares_for(type);
    if (spares == nullptr) return memory_->allocate(type.size, type.alignment);
    if (spares->first == nullptr) return memory_->allocate(rounded(type), granule);
    --spares->count;
    return std::exchange(spares->first, spares->first->next);
}

void Bin::deallocate(void* block, const ValueType& type) {
    Spares* spares = spares_for(type);
    if (spares == nullptr) return memory_->deallocate(block, type.size, type.alignment);
    if (spares->count == most_spares) return memory_->deallocate(block, rounded(type), granule);
    ++spares->count;
    spares->first = ::new (block) Spare{spares->first};
}

Version& Bin::make(const ValueType& type, Construct construct) {
    const auto undo = [&](void* block) { deallocate(block, type); };
    std::unique_ptr<void, decltype(undo)> block(allocate(type), undo);
    Version& version = construct(block.get());
    static_cast<void>(block.release());  // NOLINT(bugprone-unused-return-value): `version` has it.
    version.birth = desks_.now.load();
    return version;
}

void Bin::discard(Version& version, const ValueType& type) {
    if (type.destroy != nullptr) type.destroy(version);
    deallocate(&version, type);
}

/// A value that may own much is worth a sweep by itself.
std::size_t Bin::weight_of(const ValueType& type) {
    return type.destroy != nullptr || type.size > largest_spare ? light_values_a_sweep : 1;
}

void Bin::retire(Version& version, const ValueType& type, std::uint64_t death) {
    retired_.push_back({&version, &type, version.birth, death});
    weight_ += weight_of(type);
}

void Bin::sweep() {
    if (context.commit != nullptr) return;
    const Within<Bin> within(context.sweeping, this);
    // What a value's handles keep alive is retired here, and not freed by recursion.
    while (!retired_.empty() && sift()) {
    }
    // What readers hold is looked at less and less often.
    next_sweep_ = weight_ + std::max(weight_ / 2, light_values_a_sweep);
}

bool Bin::sift() {
    spans_.clear();
    for (const Desk* desk = desks_.first(); desk != nullptr; desk = desk->next) {
        const std::uint64_t first = desk->reservation.first.load();
        if (first != Reservation::forever)
            spans_.emplace_back(first, desk->reservation.last.load());
    }
    sifted_.swap(retired_);
    weight_ = 0;
    std::size_t kept = 0;
    std::uint64_t latest_kept = 0;
    for (const Retired& old : sifted_) {
        const auto overlaps = [&](auto span) {
            return span.first <= old.death && old.birth <= span.second;
        };
        if (std::ranges::none_of(spans_, overlaps)) {
            discard(*old.version, *old.type);
            continue;
        }
        retire(*old.version, *old.type, old.death);
        ++kept;
        latest_kept = std::max(latest_kept, old.death);
    }
    sifted_.clear();
    // Then later readers do not hold these, and the present ones do not hold later values.
    if (kept != 0 && desks_.now.load() == latest_kept) {
        desks_.now.compare_exchange_strong(latest_kept, latest_kept + 1);
    }
    return retired_.size() > kept;
}

}  // namespace throng::state::detail
