// Records addressed by 32-bit slots, and lists threaded through them.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "throng/core/detail/memory.hpp"
#include "throng/core/detail/noinline.hpp"
#include "throng/core/detail/slot_set.hpp"

namespace throng::detail {

// In archive.hpp, which only the code that saves includes.
class Reader;
class Writer;
class SaveWriter;  // In save_writer.hpp.

/// Which free slot a pool gives out next.
enum class Reuse : std::uint8_t {
    latest,  ///< The one that is likeliest to be in the cache.
    lowest,  ///< It follows from the slots in use, so a save or a hash needs nothing of the others.
};

/// For a pool that nothing needs to hear of changes to. copy_on_write.hpp has the other kind.
struct Unguarded {
    void before_write(Slot /*slot*/) {}
    void detach() const {}
};

/// Grows by pages, so records never move and growth never copies. A released record is not
/// destroyed: whoever acquires it next finds it as it was, with the capacity of its vectors.
template <class T, class Guard = Unguarded>
class Pool {
public:
    static constexpr Slot page_size = 256;

    explicit Pool(Memory* memory, Reuse reuse = Reuse::latest)
        : pages_(memory), free_(memory), free_set_(memory), reuse_(reuse) {}
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() {
        guard_.detach();
        for (Slot slot = 0; slot < extent_; ++slot) std::destroy_at(&(*this)[slot]);
        for (std::size_t page = 0; page < pages_.size(); page += pages_in_block(page)) {
            allocator().deallocate(pages_[page], pages_in_block(page) * page_size);
        }
    }

    Slot acquire() {
        if (!free_.empty()) {
            const Slot slot = free_.back();
            free_.pop_back();
            if (!free_.empty()) prefetch(free_.back());
            return slot;
        }
        if (free_set_.size() != 0) {
            const Slot slot = free_set_.take_lowest();
            if (free_set_.size() != 0) prefetch(free_set_.lowest());
            return slot;
        }
        if (extent_ == pages_.size() * page_size) grow();
        T* record = &(*this)[extent_];
        if constexpr (std::is_aggregate_v<T>) {
            std::construct_at(record);
        } else {
            std::construct_at(record, allocator().resource());
        }
        return extent_++;
    }

    /// Fills `slots` as `acquire` would, but touches no record, so that the threads which fill
    /// them in also pay for their memory. Each must be assigned whole before it is read.
    void acquire_unset(std::span<Slot> slots) {
        static_assert(std::is_trivially_copyable_v<T>);
        for (Slot& slot : slots) {
            if (!free_.empty()) {
                slot = free_.back();
                free_.pop_back();
            } else if (free_set_.size() != 0) {
                slot = free_set_.take_lowest();
            } else {
                if (extent_ == pages_.size() * page_size) grow();
                slot = extent_++;
            }
        }
    }

    Slot add(const T& record) {
        const Slot slot = acquire();
        (*this)[slot] = record;
        return slot;
    }

    void release(Slot slot) {
        reuse_ == Reuse::latest ? free_.push_back(slot) : free_set_.insert(slot);
    }

    void prefetch_release(Slot slot) const { free_set_.prefetch(slot); }

    T& operator[](Slot slot) {
        guard_.before_write(slot);
        return pages_[slot / page_size][slot % page_size];
    }
    const T& operator[](Slot slot) const { return pages_[slot / page_size][slot % page_size]; }

    void prefetch(Slot slot) const {
        if constexpr (sizeof(T) == alignof(T)) {
            detail::prefetch(&(*this)[slot]);
        } else {
            prefetch_all<T>({&(*this)[slot], 1});
        }
    }

    /// Only for `Reuse::latest`. The last is the next to be acquired.
    [[nodiscard]] std::span<const Slot> free_slots() const { return free_; }
    /// Every slot ever acquired is below this.
    [[nodiscard]] Slot extent() const { return extent_; }
    [[nodiscard]] Slot size() const {
        return extent_ - static_cast<Slot>(free_.size()) - free_set_.size();
    }

    [[nodiscard]] const Guard& guard() const { return guard_; }
    /// Returns the first record of each page.
    [[nodiscard]] std::vector<const T*> pages() const { return {pages_.begin(), pages_.end()}; }

private:
    /// Pages come one by one, and in a pool of some size as many as fill a large page.
    static constexpr std::size_t pages_in_block(std::size_t first_page) {
        constexpr std::size_t many = (large_page - 1) / (page_size * sizeof(T)) + 1;
        return first_page < many / 4 ? 1 : many;
    }

    THRONG_NOINLINE void grow() {
        const std::size_t pages = pages_in_block(pages_.size());
        pages_.reserve(std::bit_ceil(pages_.size() + pages));
        T* block = allocator().allocate(pages * page_size);
        for (std::size_t i = 0; i < pages; ++i) pages_.push_back(block + i * page_size);
    }

    [[nodiscard]] std::pmr::polymorphic_allocator<T> allocator() const {
        return pages_.get_allocator().resource();
    }

    std::pmr::vector<T*> pages_;
    Guard guard_;
    std::pmr::vector<Slot> free_;  ///< With `Reuse::latest`.
    SlotSet free_set_;             ///< With `Reuse::lowest`.
    Slot extent_ = 0;
    Reuse reuse_;
};

/// A record's place in a doubly linked list. The functions below expect it in a member `hook`.
struct Hook {
    Slot previous = no_slot;
    Slot next = no_slot;
};

template <class T, class Guard>
void link_front(Pool<T, Guard>& pool, Slot& head, Slot slot) {
    pool[slot].hook = {no_slot, head};
    if (head != no_slot) pool[head].hook.previous = slot;
    head = slot;
}

template <class T, class Guard>
void unlink(Pool<T, Guard>& pool, Slot& head, Slot slot) {
    const Hook hook = pool[slot].hook;
    (hook.previous == no_slot ? head : pool[hook.previous].hook.next) = hook.next;
    if (hook.next != no_slot) pool[hook.next].hook.previous = hook.previous;
}

/// Calls `visit(slot)` along a list. It may unlink the slot that it is given, and no other.
template <class T, class Guard, class Visit>
void for_each_linked(const Pool<T, Guard>& pool, Slot head, Visit visit) {
    while (head != no_slot) visit(std::exchange(head, pool[head].hook.next));
}

}  // namespace throng::detail
