// A pool that can say which records may have changed, so that publishing costs only those.
#pragma once

#include <array>
#include <atomic>
#include <bit>

#include "data/names.hpp"

namespace throng::colony {

/// A set of slots that several threads may add to at once.
class ChangedSlots {
public:
    explicit ChangedSlots(Memory* memory) : pages_(memory) {}

    /// Makes room for the slots below `extent`.
    void cover(Slot extent) {
        while (pages_.extent() * page_size < extent) pages_.acquire();
    }
    void insert(Slot slot) {
        Page& page = pages_[slot / page_size];
        if (set_bit(page.words[slot / 64 % 64], slot % 64)) set_bit(page.summary, slot / 64 % 64);
    }
    /// Visits the slots from the lowest.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Slot page = 0; page < pages_.extent(); ++page) {
            for_each_bit(pages_[page].summary, [&](Slot word) {
                for_each_bit(pages_[page].words[word],
                             [&](Slot bit) { visit(page * page_size + word * 64 + bit); });
            });
        }
    }
    void clear() {
        for (Slot index = 0; index < pages_.extent(); ++index) {
            Page& page = pages_[index];
            for_each_bit(page.summary,
                         [&](Slot word) { page.words[word].store(0, std::memory_order_relaxed); });
            page.summary.store(0, std::memory_order_relaxed);
        }
    }

private:
    static constexpr Slot page_size = 64 * 64;

    /// Relaxed: the end of a parallel loop publishes the bits.
    using Word = std::atomic<std::uint64_t>;

    struct Page {
        Word summary{0};  ///< A bit for each word that is not 0.
        std::array<Word, 64> words{};
    };

    /// Returns true if the word was 0.
    static bool set_bit(Word& word, Slot index) {
        const std::uint64_t bit = std::uint64_t{1} << index;
        return (word.load(std::memory_order_relaxed) & bit) == 0 &&
               word.fetch_or(bit, std::memory_order_relaxed) == 0;
    }
    template <class Visit>
    static void for_each_bit(const Word& word, Visit visit) {
        for (std::uint64_t bits = word.load(std::memory_order_relaxed); bits != 0;
             bits &= bits - 1) {
            visit(static_cast<Slot>(std::countr_zero(bits)));
        }
    }

    Pool<Page> pages_;
};

/// Any access that could write counts, so no rule has to remember to say so. Threads may write
/// different records at once.
template <class T>
class Tracked : public SavedPool<T> {
    using Base = SavedPool<T>;

public:
    explicit Tracked(Memory* memory, detail::Reuse reuse = detail::Reuse::latest)
        : Base(memory, reuse), touched_(memory) {}

    T& operator[](Slot slot) {
        touch(slot);
        return Base::operator[](slot);
    }
    const T& operator[](Slot slot) const { return Base::operator[](slot); }

    Slot acquire() {
        const Slot slot = Base::acquire();
        cover();
        return slot;
    }
    void acquire_unset(std::span<Slot> slots) {
        Base::acquire_unset(slots);
        cover();
    }
    Slot add(const T& record) {
        const Slot slot = acquire();
        (*this)[slot] = record;
        return slot;
    }
    void touch(Slot slot) {
        if (is_on_) touched_.insert(slot);
    }

    /// Until this is called with true, nothing is recorded.
    void set_tracking(bool is_on) {
        is_on_ = is_on;
        cover();
    }
    [[nodiscard]] const ChangedSlots& touched() const { return touched_; }
    void clear_touched() { touched_.clear(); }

private:
    void cover() {
        if (is_on_) touched_.cover(this->extent());
    }

    bool is_on_ = false;
    ChangedSlots touched_;
};

}  // namespace throng::colony
