// Slots, and a set of them that gives out the lowest.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include "throng/core/detail/memory.hpp"

namespace throng::detail {

using Slot = std::uint32_t;
inline constexpr Slot no_slot = 0xffffffff;

/// Has a bit for each slot, and above those a bit for each word of them that is not 0.
class SlotSet {
public:
    explicit SlotSet(Memory* memory) : words_(memory), groups_(memory) {}

    [[nodiscard]] bool contains(Slot slot) const {
        return slot / 64 < words_.size() && (words_[slot / 64] >> slot % 64 & 1U) != 0;
    }

    void prefetch(Slot slot) const {
        if (slot / 64 < words_.size()) detail::prefetch(&words_[slot / 64]);
    }

    /// The slot must not be in the set.
    void insert(Slot slot) {
        const Slot word = slot / 64;
        if (word >= words_.size()) {
            words_.resize(word + 1);
            groups_.resize(word / 64 + 1);
        }
        words_[word] |= std::uint64_t{1} << slot % 64;
        groups_[word / 64] |= std::uint64_t{1} << word % 64;
        lowest_ = (std::min)(lowest_, slot);
        ++size_;
    }

    /// The slot must be in the set.
    void erase(Slot slot) {
        Slot group = slot / 64 / 64;
        words_[slot / 64] ^= std::uint64_t{1} << slot % 64;
        if (words_[slot / 64] == 0) {
            groups_[group] ^= std::uint64_t{1} << slot / 64 % 64;
        }
        if (--size_ == 0) lowest_ = no_slot;
        if (slot != lowest_) return;
        while (groups_[group] == 0) ++group;
        const Slot next = group * 64 + lowest_bit(groups_[group]);
        lowest_ = next * 64 + lowest_bit(words_[next]);
    }

    /// The set must not be empty.
    Slot take_lowest() {
        const Slot slot = lowest_;
        erase(slot);
        return slot;
    }

    /// Whether `test(slot)` is true for any. It asks from the lowest up.
    template <class Test>
    [[nodiscard]] bool any_of(Test test) const {
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            for (std::uint64_t used = groups_[group]; used != 0; used &= used - 1) {
                const Slot word = static_cast<Slot>(group * 64) + lowest_bit(used);
                for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
                    if (test(word * 64 + lowest_bit(bits))) return true;
                }
            }
        }
        return false;
    }

    /// Returns `no_slot` if the set is empty.
    [[nodiscard]] Slot lowest() const { return lowest_; }
    [[nodiscard]] Slot size() const { return size_; }

private:
    static Slot lowest_bit(std::uint64_t bits) { return static_cast<Slot>(std::countr_zero(bits)); }

    std::pmr::vector<std::uint64_t> words_;
    std::pmr::vector<std::uint64_t> groups_;
    Slot lowest_ = no_slot;
    Slot size_ = 0;
};

}  // namespace throng::detail
