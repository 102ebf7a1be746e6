// What lies in a part of the map, for when that part changes.
#pragma once

#include <array>

#include "forest.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::jobs {

enum class Thing : std::uint8_t { job, stack, site, sleeper };

/// A list for each block of tiles. Unlike in a tree, what a thing costs to add or remove does not
/// depend on how many others there are, and blocked jobs can be most of them.
class Gazetteer {
public:
    explicit Gazetteer(Memory* memory)
        : entries_{Pool<Entry>(memory), Pool<Entry>(memory), Pool<Entry>(memory),
                   Pool<Entry>(memory)},
          blocks_(memory),
          heads_(memory) {}

    void add(Thing thing, Slot slot, Position at);
    void remove(Thing thing, Slot slot);
    [[nodiscard]] std::size_t size() const { return size_; }

    /// In an order that no result may depend on. `visit` must not add or remove anything.
    void for_each_in(const Box& box, FunctionRef<void(Thing, Slot)> visit);

private:
    /// A slot above the two bits of a Thing.
    using Name = Slot;

    struct Entry {
        detail::Hook hook{};  ///< Of names.
        Position at{};
    };
    struct Change {
        Name name = no_slot;
        Position at{};
        bool adds = false;
    };

    Entry& entry(Name name) { return entries_[name & 3U][name >> 2U]; }
    /// Changes are made in batches, so that their cache misses overlap.
    void queue(const Change& change);
    void flush();
    /// Fills `heads_` with the first names of the blocks that may overlap `box`.
    void list_blocks(const Box& box);

    std::array<Pool<Entry>, 4> entries_;  ///< By the slots of the things.
    detail::FlatMap<std::uint64_t, Name> blocks_;
    std::pmr::vector<Name> heads_;
    std::size_t size_ = 0;
    std::array<Change, 32> changes_{};
    std::size_t queued_ = 0;
};

}  // namespace throng::jobs
