// What every identity is made of: a cell that points to the latest of its immutable versions.
//
// Atomic operations in `state` are sequentially consistent unless they say otherwise. Each protocol
// has a thread that writes one place and then reads another, against one that does the reverse.
#pragma once

#include <atomic>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "throng/core/detail/memory.hpp"

namespace throng::state::detail {

using throng::detail::cache_line;
using throng::detail::Memory;

/// A timestamp above this is not a time yet. commit_time.hpp has their meanings.
inline constexpr std::uint64_t last_time = (std::uint64_t{1} << 62U) - 1;

struct Version {
    std::atomic<std::uint64_t> timestamp{0};  ///< The clock when it took effect.
    /// Dangles once no reader can need it, so follow it only from a version that is too new.
    Version* older = nullptr;
    std::uint64_t birth = 0;  ///< The clock at some time before anyone could find it.
};

template <class T>
struct Boxed : Version {
    template <class Make>
    Boxed(std::in_place_t /*tag*/, Make& make) : value(make()) {}

    T value;
};

template <class T>
const T& value_of(const Version& version) {
    return static_cast<const Boxed<T>&>(version).value;
}

template <class T>
T& value_of(Version& version) {
    return static_cast<Boxed<T>&>(version).value;
}

struct ValueType {
    std::size_t size = 0;
    std::size_t alignment = 0;
    void (*destroy)(Version&) = nullptr;  ///< Null if there is nothing to do.
};

template <class T>
void destroy_boxed(Version& version) {
    static_cast<Boxed<T>&>(version).~Boxed();
}

template <class T>
inline constexpr ValueType value_type{
    sizeof(Boxed<T>), alignof(Boxed<T>),
    std::is_trivially_destructible_v<T> ? nullptr : &destroy_boxed<T>};

/// For writers. A thread that has waited for long gets a place in line, and none barges past a
/// line.
class FairLock {
public:
    bool try_lock() {
        // Acquires what `unlock` released. The line only decides who may try.
        return next_.load(std::memory_order_relaxed) == serving_.load(std::memory_order_relaxed) &&
               !is_held_.exchange(true, std::memory_order_acquire);
    }
    /// Tries for a microsecond or so.
    bool try_lock_briefly();
    void lock() {
        if (!try_lock()) lock_slowly();
    }
    void unlock() { is_held_.store(false, std::memory_order_release); }

private:
    void lock_slowly();

    std::atomic<std::uint16_t> next_{0};
    std::atomic<std::uint16_t> serving_{0};
    std::atomic<bool> is_held_{false};
};

/// The part of a store that readers see. It rises when an Instant opens or a sweep is held up.
struct Clock {
    alignas(cache_line) std::atomic<std::uint64_t> now{1};
};

struct Extras;

struct Cell {
    std::atomic<Version*> head{nullptr};
    FairLock lock;
    bool is_agent = false;
    /// Its place in the transaction that holds it. Relaxed: it is a guess that the reader checks.
    std::atomic<std::uint32_t> entry{0};
    /// Release and acquire only at the last decrement, as in `std::shared_ptr`.
    std::atomic<std::uint32_t> handles{1};
    Clock* store = nullptr;
    const ValueType* type = nullptr;
    std::atomic<Extras*> extras{nullptr};  ///< Set at most once.
};

void destroy(Cell& cell) noexcept;

/// Shares a cell, or is null.
class Handle {
public:
    Handle() = default;
    /// Takes over one count.
    explicit Handle(Cell& cell) : cell_(&cell) {}
    Handle(const Handle& other) : cell_(other.cell_) {
        if (cell_ != nullptr) cell_->handles.fetch_add(1, std::memory_order_relaxed);
    }
    Handle(Handle&& other) noexcept : cell_(std::exchange(other.cell_, nullptr)) {}
    Handle& operator=(Handle other) noexcept {
        std::swap(cell_, other.cell_);
        return *this;
    }
    ~Handle() {
        if (cell_ != nullptr && cell_->handles.fetch_sub(1, std::memory_order_acq_rel) == 1) {
            destroy(*cell_);
        }
    }

    static Handle share(Cell& cell) {
        cell.handles.fetch_add(1, std::memory_order_relaxed);
        return Handle(cell);
    }

    [[nodiscard]] Cell* get() const { return cell_; }
    bool operator==(const Handle&) const = default;

private:
    Cell* cell_ = nullptr;
};

}  // namespace throng::state::detail
