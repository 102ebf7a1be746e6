// Which workers are in each chunk.
#pragma once

#include "data/chunks.hpp"
#include "throng/tasks/keyed_loop.hpp"

namespace throng::colony {

class ChunkLists {
public:
    /// A worker that has stepped into another chunk. The chunks go by their indexes.
    struct Crossing {
        Slot worker = no_slot;
        std::uint32_t from = 0;  ///< `no_slot` for a new worker.
        std::uint32_t to = 0;
    };

    ChunkLists(nav::Size map, Memory* memory)
        : entries_(memory), first_(map, no_slot, memory), crossings_(memory), loop_(memory) {}

    /// Lists new workers at their tiles.
    void add_all(std::span<const Slot> workers, std::span<const Position> tiles,
                 Executor& executor);
    /// Lists a worker at a tile, and no longer where it was.
    void put(Slot worker, Position at);
    void remove(Slot worker);
    [[nodiscard]] bool has(Slot worker) const {
        return worker < entries_.extent() && entries_[worker].chunk != no_slot;
    }
    [[nodiscard]] bool has(Slot worker, Position at) const {
        return entries_[worker].chunk == first_.index_of(at);
    }

    [[nodiscard]] Crossing crossing(Slot worker, Position from, Position to) const {
        return {worker, first_.index_of(from), first_.index_of(to)};
    }
    /// Notes crossings of different workers, which `relist` then follows up on every core.
    void note(std::span<const Crossing> crossings) {
        crossings_.insert(crossings_.end(), crossings.begin(), crossings.end());
    }
    void relist(Executor& executor);

    /// Visits the workers in each chunk that `tiles` overlap, in an order that no result may depend
    /// on.
    template <class Visit>
    void for_each_in(const Box& tiles, Visit visit) const {
        first_.for_each_in(tiles, [&](Slot first) { for_each_linked(entries_, first, visit); });
    }

private:
    struct Entry {
        detail::Hook hook{};
        std::uint32_t chunk = no_slot;
    };

    Pool<Entry> entries_;  ///< By worker.
    ChunkArray<Slot> first_;
    std::pmr::vector<Crossing> crossings_;
    KeyedLoop loop_;
};

}  // namespace throng::colony
