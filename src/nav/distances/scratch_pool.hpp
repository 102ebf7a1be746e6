// Lends each thread memory to search in, without a lock once there is enough to go round.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>
#include <utility>

#include "throng/core/detail/memory.hpp"

namespace throng::nav {

/// Makes a memory resource safe for threads.
class LockedMemory final : public detail::Memory {
public:
    explicit LockedMemory(detail::Memory* memory) : memory_(memory) {}

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        const std::scoped_lock lock(mutex_);
        return memory_->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        const std::scoped_lock lock(mutex_);
        memory_->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const detail::Memory& other) const noexcept override {
        return this == &other;
    }

    detail::Memory* memory_;
    std::mutex mutex_;
};

/// Holds as many of `Scratch` as have ever been in use at once. They allocate under a lock, so the
/// memory resource need not be safe for threads.
template <class Scratch>
class ScratchPool {
    struct Entry;

public:
    class Loan {
    public:
        explicit Loan(ScratchPool& pool) : entry_(pool.take()) {}
        Loan(const Loan&) = delete;
        Loan& operator=(const Loan&) = delete;
        /// Pairs with the exchange in `try_take`.
        ~Loan() { entry_.is_lent.store(false, std::memory_order_release); }

        Scratch* operator->() const { return &entry_.scratch; }

    private:
        Entry& entry_;
    };

    explicit ScratchPool(detail::Memory* memory) : memory_(memory) {}
    ScratchPool(const ScratchPool&) = delete;
    ScratchPool& operator=(const ScratchPool&) = delete;
    ~ScratchPool() {
        for (Entry* entry = first_.load(); entry != nullptr;) {
            detail::Destroy<Entry>{&memory_}(std::exchange(entry, entry->next));
        }
    }

private:
    struct Entry {
        explicit Entry(detail::Memory* memory) : scratch(memory) {}

        bool try_take() {
            return !is_lent.load(std::memory_order_relaxed) &&
                   !is_lent.exchange(true, std::memory_order_acquire);
        }

        Entry* next = nullptr;
        /// Only a hint, so it needs no ordering. Every thread reads it, so it is kept apart from
        /// what a search writes.
        std::atomic<std::thread::id> last_user{std::this_thread::get_id()};
        alignas(detail::cache_line) std::atomic<bool> is_lent{true};
        Scratch scratch;
    };

    /// Prefers the entry that this thread had last, which is in its cache.
    Entry& take() {
        const std::thread::id self = std::this_thread::get_id();
        Entry* first = first_.load(std::memory_order_acquire);  // Pairs with the exchange below.
        for (Entry* entry = first; entry != nullptr; entry = entry->next) {
            if (entry->last_user.load(std::memory_order_relaxed) == self && entry->try_take()) {
                return *entry;
            }
        }
        for (Entry* entry = first; entry != nullptr; entry = entry->next) {
            if (!entry->try_take()) continue;
            entry->last_user.store(self, std::memory_order_relaxed);
            return *entry;
        }

        Entry* added = detail::make_owned<Entry>(&memory_, &memory_).release();
        added->next = first;
        while (!first_.compare_exchange_weak(added->next, added, std::memory_order_acq_rel)) {
        }
        return *added;
    }

    LockedMemory memory_;

    std::atomic<Entry*> first_{nullptr};
};

}  // namespace throng::nav
