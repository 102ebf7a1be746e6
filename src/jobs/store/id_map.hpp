// Finds a record's slot by the game's id.
#pragma once

#include <atomic>
#include "index/batch_runner.hpp"
#include "throng/core/detail/flat_map.hpp"
#include "throng/core/detail/make_array.hpp"

namespace throng::jobs {

/// Threads may change different segments at once.
template <class Id>
class IdMap {
public:
    explicit IdMap(Memory* memory)
        : segments_(detail::make_array<Segment, KeyedLoop::key_count>(memory)), leaving_(memory) {}

    /// Uses bits of the hash that a `FlatMap` does not.
    static unsigned segment_of(Id id) {
        const std::uint64_t hash = detail::scramble(static_cast<std::uint64_t>(id));
        return static_cast<unsigned>(hash >> 24U) % KeyedLoop::key_count;
    }

    [[nodiscard]] Slot find(Id id) const { return map_of(id).value_or(id, no_slot); }
    Slot& find_or_add(Id id, Slot fresh) {
        return segments_[segment_of(id)].slots.find_or_add(id, fresh);
    }
    void prefetch(Id id) const { map_of(id).prefetch(id); }

    void erase(Id id) { segments_[segment_of(id)].slots.erase(id); }

    /// Gives each of `slots` the id `id_of(index)`. Returns false, with nothing changed, if an id
    /// has a slot already or comes twice.
    template <class IdOf>
    bool add_all(std::span<const Slot> slots, IdOf id_of, BatchRunner& batch) {
        for (std::size_t i = 0; i < slots.size(); ++i) batch.add(segment_of(id_of(i)), i);
        std::atomic<bool> has_clash = false;  // Relaxed: the end of the loop publishes it.
        batch.run_keyed(
            "note ids", [&](std::size_t i) { prefetch(id_of(i)); },
            [&](std::size_t i) {
                if (find_or_add(id_of(i), slots[i]) != slots[i])
                    has_clash.store(true, std::memory_order_relaxed);
            });
        if (!has_clash.load(std::memory_order_relaxed)) return true;
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (find(id_of(i)) == slots[i]) erase(id_of(i));
        }
        return false;
    }

    /// The id is still found until `erase_leaving`.
    void erase_later(Id id) { leaving_.push_back(id); }
    void erase_leaving(BatchRunner& batch) {
        if (leaving_.empty()) return;
        for (std::size_t i = 0; i < leaving_.size(); ++i) batch.add(segment_of(leaving_[i]), i);
        batch.run_keyed(
            "forget ids", [&](std::size_t i) { prefetch(leaving_[i]); },
            [&](std::size_t i) { segments_[segment_of(leaving_[i])].slots.erase(leaving_[i]); });
        leaving_.clear();
    }

    /// Calls `visit(id, slot)` in an order that no result may depend on.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Segment& segment : segments_) segment.slots.for_each(visit);
    }
    [[nodiscard]] std::vector<std::pair<Id, Slot>> sorted() const {
        std::vector<std::pair<Id, Slot>> all;
        for_each([&](Id id, Slot slot) { all.emplace_back(id, slot); });
        std::ranges::sort(all);
        return all;
    }

private:
    struct alignas(detail::cache_line) Segment {
        explicit Segment(Memory* memory) : slots(memory) {}
        detail::FlatMap<Id, Slot> slots;
    };

    [[nodiscard]] const detail::FlatMap<Id, Slot>& map_of(Id id) const {
        return segments_[segment_of(id)].slots;
    }

    std::array<Segment, KeyedLoop::key_count> segments_;
    std::pmr::vector<Id> leaving_;
};

/// Reads the id of the record in a slot, for the order of a chunk's list.
template <class Record>
struct IdReader {
    std::uint64_t operator()(Slot slot) const { return static_cast<std::uint64_t>(pool[slot].id); }

    const SavedPool<Record>& pool;
};

}  // namespace throng::jobs
