// The slots in which readers announce themselves, and the freeing of old versions that no reader
// needs, by interval-based reclamation. tests/state/models/reclaim.pml checks this protocol.
//
// A reader reserves the span of the clock in which it has looked. A replaced version is freed once
// its life overlaps no such span. So unlike with epochs, a reader that stalls holds back only what
// was alive while it read.
//
// A thread borrows a slot for each scope or write. It comes back to the same one, whose cache lines
// so stay its own, and nothing has to be done when it exits.
#pragma once

#include <array>
#include <vector>

#include "call_context.hpp"
#include "throng/core/detail/hasher.hpp"
#include "throng/core/detail/noinline.hpp"
#include "throng/state/detail/change.hpp"

namespace throng::state::detail {

struct alignas(cache_line) Reservation {
    static constexpr std::uint64_t forever = ~std::uint64_t{0};

    std::atomic<std::uint64_t> first{forever};  ///< `forever` while nobody reads.
    std::atomic<std::uint64_t> last{0};
};

class ReaderSlots;

/// A writer's free blocks, and the versions that it has replaced, until no reader needs them.
class alignas(cache_line) Reclaimer {
public:
    Reclaimer(ReaderSlots& slots, Memory* memory)
        : slots_(slots), memory_(memory), retired_(memory), being_swept_(memory), spans_(memory) {}
    Reclaimer(const Reclaimer&) = delete;
    Reclaimer& operator=(const Reclaimer&) = delete;
    ~Reclaimer();

    /// Acquires what `give_back` released.
    bool try_take() {
        return !is_taken_.load(std::memory_order_relaxed) &&
               !is_taken_.exchange(true, std::memory_order_acquire);
    }
    void give_back() { is_taken_.store(false, std::memory_order_release); }

    Version& make(const ValueType& type, Construct construct);
    /// For a version that nobody else has seen.
    void discard(Version& version, const ValueType& type);
    /// `death` is the clock at some time after it ceased to be the current one.
    void retire(Version& version, const ValueType& type, std::uint64_t death);

    /// These run destructors, and so do nothing inside an action or a transaction.
    void sweep_if_due() {
        if (weight_ >= next_sweep_) sweep();
    }
    void sweep();

    [[nodiscard]] ReaderSlots& slots() const { return slots_; }

private:
    static constexpr std::size_t granule = 16;
    static constexpr std::size_t largest_pooled = 288;
    static constexpr std::size_t light_values_a_sweep = 48;
#if defined(__SANITIZE_ADDRESS__)
    static constexpr std::size_t max_free_blocks = 0;  // Reuse would hide a use after free.
#else
    static constexpr std::size_t max_free_blocks = 256;
#endif

    struct Retired {
        Version* version;
        const ValueType* type;
        std::uint64_t birth;
        std::uint64_t death;
    };
    struct FreeBlock {
        FreeBlock* next;
    };
    struct FreeList {
        FreeBlock* first = nullptr;
        std::size_t count = 0;
    };

    static std::size_t rounded(const ValueType& type) {
        return (type.size + granule - 1) / granule * granule;
    }
    static std::size_t weight_of(const ValueType& type);
    FreeList* free_list_for(const ValueType& type);
    void* allocate(const ValueType& type);
    void deallocate(void* block, const ValueType& type);
    /// True if a destructor has retired more.
    bool free_unreserved();

    std::atomic<bool> is_taken_{false};
    ReaderSlots& slots_;
    Memory* memory_;
    std::size_t weight_ = 0;  ///< Of `retired_`.
    std::size_t next_sweep_ = light_values_a_sweep;
    std::pmr::vector<Retired> retired_;
    std::pmr::vector<Retired> being_swept_;
    std::pmr::vector<std::pair<std::uint64_t, std::uint64_t>> spans_;
    std::array<FreeList, largest_pooled / granule> free_lists_{};
};

struct ReaderSlot {
    ReaderSlot(ReaderSlots& slots, Memory* memory) : reclaimer(slots, memory) {}

    Reservation reservation;
    Reclaimer reclaimer;
    /// These two are set before the slot is published.
    alignas(cache_line) const CallContext* owner = nullptr;
    ReaderSlot* next = nullptr;
};

class ReaderSlots : public Clock {
public:
    explicit ReaderSlots(Memory* memory) : memory_(memory) {}
    ReaderSlots(const ReaderSlots&) = delete;
    ReaderSlots& operator=(const ReaderSlots&) = delete;
    ~ReaderSlots();

    /// Reserves from now on. The caller ends that by storing `forever` in `first`.
    Reservation& reserve();
    Reclaimer& take_reclaimer();
    /// Sweeps every reclaimer that is not in use.
    void collect();

    [[nodiscard]] Memory* memory() const { return memory_; }
    [[nodiscard]] const ReaderSlot* first() const { return first_.load(); }

private:
    static constexpr std::size_t hint_count = 64;

    template <class Take>
    ReaderSlot& borrow(Take take);
    template <class Take>
    ReaderSlot& borrow_another(std::atomic<ReaderSlot*>& hint, Take take);

    alignas(cache_line) Memory* memory_;
    std::atomic<ReaderSlot*> first_{nullptr};
    /// By a hash of the thread: where to look first. Acquire and release, for `owner`.
    std::array<std::atomic<ReaderSlot*>, hint_count> hints_{};
};

template <class Take>
ReaderSlot& ReaderSlots::borrow(Take take) {
    // It tells threads apart, and unlike their ids takes no call.
    const CallContext* self = &context;
    const std::uint64_t hash =
        reinterpret_cast<std::uintptr_t>(self) * throng::detail::golden_ratio;
    std::atomic<ReaderSlot*>& hint = hints_[(hash >> 40U) % hint_count];
    ReaderSlot* slot = hint.load(std::memory_order_acquire);
    if (slot != nullptr && slot->owner == self && take(*slot)) return *slot;
    return borrow_another(hint, take);
}

template <class Take>
THRONG_NOINLINE ReaderSlot& ReaderSlots::borrow_another(std::atomic<ReaderSlot*>& hint, Take take) {
    const CallContext* self = &context;
    std::size_t count = 0;
    for (ReaderSlot* slot = first_.load(); slot != nullptr; slot = slot->next, ++count) {
        if (slot->owner == self && take(*slot)) return *slot;
    }
    // Threads that come and go would otherwise leave slots without end.
    for (ReaderSlot* slot = count >= hint_count ? first_.load() : nullptr; slot != nullptr;
         slot = slot->next) {
        if (take(*slot)) return *slot;
    }
    ReaderSlot* slot = throng::detail::make_owned<ReaderSlot>(memory_, *this, memory_).release();
    slot->owner = self;
    take(*slot);
    slot->next = first_.load();
    while (!first_.compare_exchange_weak(slot->next, slot)) {
    }
    ReaderSlot* none = nullptr;
    hint.compare_exchange_strong(none, slot, std::memory_order_release, std::memory_order_relaxed);
    return *slot;
}

inline Reservation& ReaderSlots::reserve() {
    return borrow([&](ReaderSlot& slot) {
               std::uint64_t idle = Reservation::forever;
               return slot.reservation.first.compare_exchange_strong(idle, now.load());
           })
        .reservation;
}

class BorrowedReclaimer {
public:
    explicit BorrowedReclaimer(ReaderSlots& slots) : reclaimer_(slots.take_reclaimer()) {}
    BorrowedReclaimer(const BorrowedReclaimer&) = delete;
    BorrowedReclaimer& operator=(const BorrowedReclaimer&) = delete;
    ~BorrowedReclaimer() {
        reclaimer_.sweep_if_due();
        reclaimer_.give_back();
    }

    Reclaimer* operator->() const { return &reclaimer_; }

private:
    Reclaimer& reclaimer_;
};

}  // namespace throng::state::detail
