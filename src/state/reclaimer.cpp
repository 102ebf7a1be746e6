// Allocates versions, and frees the replaced ones that no reader can still see.
#include <algorithm>

#include "call_context.hpp"
#include "reader_slots.hpp"

namespace throng::state::detail {

Reclaimer::~Reclaimer() {
    for (std::size_t i = 0; i < free_lists_.size(); ++i) {
        for (FreeBlock* free_block = free_lists_[i].first; free_block != nullptr;) {
            memory_->deallocate(std::exchange(free_block, free_block->next), (i + 1) * granule,
                                granule);
        }
    }
}

Reclaimer::FreeList* Reclaimer::free_list_for(const ValueType& type) {
    return type.size <= largest_pooled && type.alignment <= granule
               ? &free_lists_[(type.size - 1) / granule]
               : nullptr;
}

void* Reclaimer::allocate(const ValueType& type) {
    FreeList* free_list = free_list_for(type);
    if (free_list == nullptr) return memory_->allocate(type.size, type.alignment);
    if (free_list->first == nullptr) return memory_->allocate(rounded(type), granule);
    --free_list->count;
    return std::exchange(free_list->first, free_list->first->next);
}

void Reclaimer::deallocate(void* block, const ValueType& type) {
    FreeList* free_list = free_list_for(type);
    if (free_list == nullptr) return memory_->deallocate(block, type.size, type.alignment);
    if (free_list->count == max_free_blocks)
        return memory_->deallocate(block, rounded(type), granule);
    ++free_list->count;
    free_list->first = ::new (block) FreeBlock{free_list->first};
}

Version& Reclaimer::make(const ValueType& type, Construct construct) {
    const auto undo = [&](void* block) { deallocate(block, type); };
    std::unique_ptr<void, decltype(undo)> block(allocate(type), undo);
    Version& version = construct(block.get());
    static_cast<void>(block.release());  // NOLINT(bugprone-unused-return-value): `version` has it.
    version.birth = slots_.now.load();
    return version;
}

void Reclaimer::discard(Version& version, const ValueType& type) {
    if (type.destroy != nullptr) type.destroy(version);
    deallocate(&version, type);
}

/// A value that may own much is worth a sweep by itself.
std::size_t Reclaimer::weight_of(const ValueType& type) {
    return type.destroy != nullptr || type.size > largest_pooled ? light_values_a_sweep : 1;
}

void Reclaimer::retire(Version& version, const ValueType& type, std::uint64_t death) {
    retired_.push_back({&version, &type, version.birth, death});
    weight_ += weight_of(type);
}

void Reclaimer::sweep() {
    if (context.commit != nullptr) return;
    const ScopedAssign<Reclaimer> scoped(context.sweeping, this);
    // What a value's handles keep alive is retired here, and not freed by recursion.
    while (!retired_.empty() && free_unreserved()) {
    }
    // What readers hold is looked at less and less often.
    next_sweep_ = weight_ + std::max(weight_ / 2, light_values_a_sweep);
}

bool Reclaimer::free_unreserved() {
    spans_.clear();
    for (const ReaderSlot* slot = slots_.first(); slot != nullptr; slot = slot->next) {
        const std::uint64_t first = slot->reservation.first.load();
        if (first != Reservation::forever)
            spans_.emplace_back(first, slot->reservation.last.load());
    }
    being_swept_.swap(retired_);
    weight_ = 0;
    std::size_t kept = 0;
    std::uint64_t latest_kept = 0;
    for (const Retired& old : being_swept_) {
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
    being_swept_.clear();
    // Then later readers do not hold these, and the present ones do not hold later values.
    if (kept != 0 && slots_.now.load() == latest_kept) {
        slots_.now.compare_exchange_strong(latest_kept, latest_kept + 1);
    }
    return retired_.size() > kept;
}

}  // namespace throng::state::detail
