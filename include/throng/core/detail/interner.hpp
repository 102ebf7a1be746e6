// Numbers distinct sequences from 0, so that records can share them and compare them by number.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "throng/core/detail/flat_map.hpp"
#include "throng/core/detail/pool.hpp"

namespace throng::detail {

/// Nothing is ever forgotten. `T` is an integer, an enum, or has `hash()`.
template <class T>
class Interner {
public:
    explicit Interner(Memory* memory) : items_(memory), entries_(memory), by_hash_(memory) {}

    Slot intern(std::span<const T> sequence) {
        const std::uint64_t hash = hash_sequence(sequence);
        if (const Slot known = find(sequence, hash); known != no_slot) return known;
        Slot& head = by_hash_.find_or_add(hash, no_slot);
        entries_.push_back({items_.size(), sequence.size(), head});
        items_.insert(items_.end(), sequence.begin(), sequence.end());
        return head = size() - 1;
    }

    [[nodiscard]] Slot find(std::span<const T> sequence) const {
        return find(sequence, hash_sequence(sequence));
    }

    /// Valid until the next `intern`.
    std::span<const T> operator[](Slot slot) const {
        return {items_.data() + entries_[slot].first, entries_[slot].size};
    }

    [[nodiscard]] Slot size() const { return static_cast<Slot>(entries_.size()); }

    static std::uint64_t hash_sequence(std::span<const T> sequence) {
        Hasher hasher;
        for (const T& item : sequence) {
            if constexpr (std::is_class_v<T>) {
                hasher.add(item.hash());
            } else if constexpr (std::is_same_v<T, char>) {
                hasher.add(static_cast<unsigned char>(item));  // Signed on some platforms only.
            } else {
                hasher.add(item);
            }
        }
        return hasher.value();
    }

    struct Entry {
        std::size_t first;
        std::size_t size;
        Slot same_hash;
    };
    /// The sequences as they were, for a save that is written later.
    struct Copy {
        std::span<const T> operator[](Slot slot) const {
            return {items.data() + entries[slot].first, entries[slot].size};
        }

        std::vector<T> items;
        std::vector<Entry> entries;
    };
    [[nodiscard]] Copy copy() const {
        return {{items_.begin(), items_.end()}, {entries_.begin(), entries_.end()}};
    }

private:
    [[nodiscard]] Slot find(std::span<const T> sequence, std::uint64_t hash) const {
        Slot slot = by_hash_.value_or(hash, no_slot);
        while (slot != no_slot && !std::ranges::equal((*this)[slot], sequence)) {
            slot = entries_[slot].same_hash;
        }
        return slot;
    }

    std::pmr::vector<T> items_;
    std::pmr::vector<Entry> entries_;
    FlatMap<std::uint64_t, Slot> by_hash_;
};

}  // namespace throng::detail
