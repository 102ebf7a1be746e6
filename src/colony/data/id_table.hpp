// Hands out the ids of one sort of thing, and finds the slot for each.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include "data/names.hpp"

namespace throng::colony {

/// Ids are given in order, so they are kept in pages of consecutive ones. Adding and removing then
/// touch little memory, and a page goes when its last id does.
class IdTable {
public:
    explicit IdTable(Memory* memory) : directory_(memory), pages_(memory) {}

    /// Returns the next id, which `insert` must then be given.
    std::uint64_t issue() { return ++issued; }

    /// An id may come back in another slot, as that of a stack which is moved whole does.
    void insert(std::uint64_t id, Slot slot) {
        Entry& entry = open_page(id);
        entry.live |= bit_of(id);
        pages_[entry.page].slots[id % page_size] = slot;
    }

    /// Issues an id for each of `slots`, and returns the first.
    std::uint64_t issue_all(std::span<const Slot> slots) {
        const std::uint64_t first = issued + 1;
        for (Entry* entry = nullptr; const Slot slot : slots) {
            const std::uint64_t id = issue();
            if (entry == nullptr || id % page_size == 0) entry = &open_page(id);
            entry->live |= bit_of(id);
            pages_[entry->page].slots[id % page_size] = slot;
        }
        return first;
    }

    void erase(std::uint64_t id) {
        Entry& entry = *directory_.find(id / page_size);
        entry.live &= ~bit_of(id);
        if (entry.live != 0) return;
        pages_.release(entry.page);
        directory_.erase(id / page_size);
    }
    void prefetch(std::uint64_t id) const { directory_.prefetch(id / page_size); }
    /// Returns `no_slot` unless the id's owner is in the world.
    [[nodiscard]] Slot find(std::uint64_t id) const {
        const Entry entry = directory_.value_or(id / page_size, {});
        return (entry.live & bit_of(id)) != 0 ? pages_[entry.page].slots[id % page_size] : no_slot;
    }

    /// As `find`, with an error such as "the worker #3 has left". `gone` is the end of that.
    [[nodiscard]] Result<Slot> look_up(std::uint64_t id, const char* thing,
                                       const char* gone) const {
        if (const Slot slot = find(id); slot != no_slot) return slot;
        const std::string subject = thing + (" #" + std::to_string(id));
        return Error{ErrorCode::not_found,
                     is_stale(id) ? "the " + subject + " " + gone : "there is no " + subject,
                     thing};
    }

    /// Whether the id had an owner that is gone.
    [[nodiscard]] bool is_stale(std::uint64_t id) const {
        return id != 0 && id <= issued && find(id) == no_slot;
    }

    /// For loading. False, with nothing changed, if the id was never issued or is taken.
    [[nodiscard]] bool restore(std::uint64_t id, Slot slot) {
        if (!is_stale(id)) return false;
        insert(id, slot);
        return true;
    }

    std::uint64_t issued = 0;  ///< The last id that was given.

private:
    static constexpr std::size_t page_size = 64;

    struct Entry {
        std::uint64_t live = 0;  ///< A bit for each id of the page.
        Slot page = no_slot;
    };
    struct Page {
        std::array<Slot, page_size> slots{};
    };

    static std::uint64_t bit_of(std::uint64_t id) { return std::uint64_t{1} << id % page_size; }

    Entry& open_page(std::uint64_t id) {
        Entry& entry = directory_.find_or_add(id / page_size, {});
        if (entry.live == 0) entry.page = pages_.acquire();
        return entry;
    }

    detail::FlatMap<std::uint64_t, Entry> directory_;
    Pool<Page> pages_;
};

/// Sorts ids, and leaves each once.
template <class Id>
void sort_ids(std::vector<Id>& ids) {
    std::ranges::sort(ids, {}, &Id::value);
    ids.erase(std::ranges::unique(ids, {}, &Id::value).begin(), ids.end());
}

/// The board's ids for workers and jobs hold the slot, below a number that is never reused.
inline constexpr unsigned slot_bits = 26;

template <class BoardId>
constexpr BoardId make_board_id(std::uint64_t number, Slot slot) {
    return BoardId{number << slot_bits | slot};
}

template <class BoardId>
constexpr Slot slot_of(BoardId id) {
    return static_cast<Slot>(static_cast<std::uint64_t>(id) & ((1U << slot_bits) - 1));
}

}  // namespace throng::colony
