// Interval-based reclamation. tests/state/models/reclaim.pml checks this protocol.
//
// A reader reserves the span of the clock in which it has looked. A replaced version is freed once
// its life overlaps no such span. So unlike with epochs, a reader that stalls holds back only what
// was alive while it read.
//
// A thread borrows a desk for each scope or write. It comes back to the same one, whose cache lines
// so stay its own, and nothing has to be done when it exits.
#pragma once

#include <array>
#include <vector>

#include "context.hpp"
#include "throng/core/detail/hasher.hpp"
#include "throng/core/detail/noinline.hpp"
#include "throng/state/detail/change.hpp"

namespace throng::state::detail {

struct alignas(cache_line) Reservation {
    static constexpr std::uint64_t forever = ~std::uint64_t{0};

    std::atomic<std::uint64_t> first{forever};  ///< `forever` while nobody reads.
    std::atomic<std::uint64_t> last{0};
};

class Desks;

/// A writer's spare blocks, and the versions that it has replaced.
class alignas(cache_line) Bin {
public:
    Bin(Desks& desks, Memory* memory)
        : desks_(desks), memory_(memory), retired_(memory), sifted_(memory), spans_(memory) {}
    Bin(const Bin&) = delete;
    Bin& operator=(const Bin&) = delete;
    ~Bin();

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

    [[nodiscard]] Desks& desks() const { return desks_; }

private:
    static constexpr std::size_t granule = 16;
    static constexpr std::size_t largest_spare = 288;
    static constexpr std::size_t light_values_a_sweep = 48;
#if defined(__SANITIZE_ADDRESS__)
    static constexpr std::size_t most_spares = 0;  // Reuse would hide a use after free.
#else
    static constexpr std::size_t most_spares = 256;
#endif

    struct Retired {
        Version* version;
        const ValueType* type;
        std::uint64_t birth;
        std::uint64_t death;
    };
    struct Spare {
        Spare* next;
    };
    struct Spares {
        Spare* first = nullptr;
        std::size_t count = 0;
    };

    static std::size_t rounded(const ValueType& type) {
        return (type.size + granule - 1) / granule * granule;
    }
    static std::size_t weight_of(const ValueType& type);
    Spares* spares_for(const ValueType& type);
    void* allocate(const ValueType& type);
    void deallocate(void* block, const ValueType& type);
    /// True if a destructor has retired more.
    bool sift();

    std::atomic<bool> is_taken_{false};
    Desks& desks_;
    Memory* memory_;
    std::size_t weight_ = 0;  ///< Of `retired_`.
    std::size_t next_sweep_ = light_values_a_sweep;
    std::pmr::vector<Retired> retired_;
    std::pmr::vector<Retired> sifted_;
    std::pmr::vector<std::pair<std::uint64_t, std::uint64_t>> spans_;
    std::array<Spares, largest_spare / granule> spares_{};
};

struct Desk {
    Desk(Desks& desks, Memory* memory) : bin(desks, memory) {}

    Reservation reservation;
    Bin bin;
    /// These two are set before the desk is published.
    alignas(cache_line) const Context* owner = nullptr;
    Desk* next = nullptr;
};

class Desks : public Clock {
public:
    explicit Desks(Memory* memory) : memory_(memory) {}
    Desks(const Desks&) = delete;
    Desks& operator=(const Desks&) = delete;
    ~Desks();

    /// Reserves from now on. The caller ends that by storing `forever` in `first`.
    Reservation& reserve();
    Bin& take_bin();
    /// Sweeps every bin that is not in use.
    void collect();

    [[nodiscard]] Memory* memory() const { return memory_; }
    [[nodiscard]] const Desk* first() const { return first_.load(); }

private:
    static constexpr std::size_t places = 64;

    template <class Take>
    Desk& borrow(Take take);
    template <class Take>
    Desk& borrow_another(std::atomic<Desk*>& place, Take take);

    alignas(cache_line) Memory* memory_;
    std::atomic<Desk*> first_{nullptr};
    /// By a hash of the thread: where to look first. Acquire and release, for `owner`.
    std::array<std::atomic<Desk*>, places> likely_{};
};

template <class Take>
Desk& Desks::borrow(Take take) {
    const Context* self = &context;  // It tells threads apart, and unlike their ids takes no call.
    const std::uint64_t hash =
        reinterpret_cast<std::uintptr_t>(self) * throng::detail::golden_ratio;
    std::atomic<Desk*>& place = likely_[(hash >> 40U) % places];
    Desk* desk = place.load(std::memory_order_acquire);
    if (desk != nullptr && desk->owner == self && take(*desk)) return *desk;
    return borrow_another(place, take);
}

template <class Take>
THRONG_NOINLINE Desk& Desks::borrow_another(std::atomic<Desk*>& place, Take take) {
    const Context* self = &context;
    std::size_t count = 0;
    for (Desk* desk = first_.load(); desk != nullptr; desk = desk->next, ++count) {
        if (desk->owner == self && take(*desk)) return *desk;
    }
    // Threads that come and go would otherwise leave desks without end.
    for (Desk* desk = count >= places ? first_.load() : nullptr; desk != nullptr;
         desk = desk->next) {
        if (take(*desk)) return *desk;
    }
    Desk* desk = throng::detail::make_owned<Desk>(memory_, *this, memory_).release();
    desk->owner = self;
    take(*desk);
    desk->next = first_.load();
    while (!first_.compare_exchange_weak(desk->next, desk)) {
    }
    Desk* none = nullptr;
    place.compare_exchange_strong(none, desk, std::memory_order_release, std::memory_order_relaxed);
    return *desk;
}

inline Reservation& Desks::reserve() {
    return borrow([&](Desk& desk) {
               std::uint64_t idle = Reservation::forever;
               return desk.reservation.first.compare_exchange_strong(idle, now.load());
           })
        .reservation;
}

class BorrowedBin {
public:
    explicit BorrowedBin(Desks& desks) : bin_(desks.take_bin()) {}
    BorrowedBin(const BorrowedBin&) = delete;
    BorrowedBin& operator=(const BorrowedBin&) = delete;
    ~BorrowedBin() {
        bin_.sweep_if_due();
        bin_.give_back();
    }

    Bin* operator->() const { return &bin_; }

private:
    Bin& bin_;
};

}  // namespace throng::state::detail
