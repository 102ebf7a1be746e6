// The stockpiles and their tiles. The board has their capacities and priorities.
#pragma once

#include "data/id_table.hpp"
#include "data/tracked.hpp"

namespace throng::colony {

struct StockpileRecord {
    StockpileId id{};  ///< 0 once its last tile is gone.
    std::uint64_t user = 0;
    Slot accepts = no_slot;
    Slot first_tile = no_slot;
    std::uint32_t tiles = 0;
    jobs::Owner owner{};
    bool is_container = false;  ///< The fixed items on its one tile have laid it.
    Slot filter = no_slot;      ///< Among the catalog's.
    Slot tags = no_slot;  ///< The list of those that it accepts, for kinds that are defined later.
};

struct StockpileTile {
    detail::Hook hook{};  ///< Among those of its stockpile.
    Position at{};
    Slot stockpile = no_slot;  ///< `no_slot` once it is removed.
};

/// `Ground` finds the tiles by place.
class StockpileStore : public SavedPool<StockpileRecord> {
public:
    explicit StockpileStore(Memory* memory)
        : Pool(memory), ids(memory), tiles(memory), kind_lists_(memory), tag_lists_(memory) {}

    /// Adds a stockpile, which must be given a tile. `accepts` is sorted.
    Slot open(StockpileId id, std::span<const jobs::Kind> accepts, std::uint64_t user) {
        return add({.id = id, .user = user, .accepts = kind_lists_.intern(accepts)});
    }

    Slot add_tile(Slot stockpile, Position at) {
        const Slot tile = tiles.add({.at = at, .stockpile = stockpile});
        link_front(tiles, (*this)[stockpile].first_tile, tile);
        ++(*this)[stockpile].tiles;
        return tile;
    }

    /// The stockpile goes with its last tile.
    void remove_tile(Slot tile) {
        const Slot slot = std::exchange(tiles[tile].stockpile, no_slot);
        StockpileRecord& stockpile = (*this)[slot];
        unlink(tiles, stockpile.first_tile, tile);
        tiles.release(tile);
        if (--stockpile.tiles != 0) return;
        ids.erase(std::exchange(stockpile.id, {}));
        release(slot);
    }

    [[nodiscard]] Result<Slot> look_up(StockpileId id) const {
        return ids.look_up(id, "stockpile", "is gone");
    }
    /// Empty for all kinds.
    [[nodiscard]] std::span<const jobs::Kind> accepted_kinds(Slot slot) const {
        return kind_lists_[(*this)[slot].accepts];
    }
    void set_accepted_kinds(Slot slot, std::span<const jobs::Kind> sorted) {
        (*this)[slot].accepts = kind_lists_.intern(sorted);
    }
    /// Returns their slots in the catalog.
    [[nodiscard]] std::span<const Slot> accepted_tags(Slot slot) const {
        return (*this)[slot].tags != no_slot ? tag_lists_[(*this)[slot].tags]
                                             : std::span<const Slot>();
    }
    void set_accepted_tags(Slot slot, std::span<const Slot> tags) {
        (*this)[slot].tags = tags.empty() ? no_slot : tag_lists_.intern(tags);
    }
    [[nodiscard]] auto copy_of_tags() const { return tag_lists_.copy(); }
    [[nodiscard]] auto copy_of_kinds() const { return kind_lists_.copy(); }
    [[nodiscard]] bool accepts(Slot slot, jobs::Kind kind) const {
        const std::span<const jobs::Kind> kinds = accepted_kinds(slot);
        return kinds.empty() || std::ranges::binary_search(kinds, kind);
    }
    /// Returns its tiles, sorted.
    [[nodiscard]] std::vector<Position> tiles_of(Slot slot) const {
        std::vector<Position> all;
        for_each_linked(tiles, (*this)[slot].first_tile,
                        [&](Slot tile) { all.push_back(tiles[tile].at); });
        std::ranges::sort(all);
        return all;
    }

    /// Returns the slots of all stockpiles, the oldest first.
    [[nodiscard]] std::vector<Slot> slots_by_id() const {
        std::vector<Slot> slots;
        for (Slot slot = 0; slot < extent(); ++slot) {
            if ((*this)[slot].id != 0) slots.push_back(slot);
        }
        std::ranges::sort(slots, {}, [&](Slot slot) { return (*this)[slot].id.value; });
        return slots;
    }

    IdTable ids;
    Tracked<StockpileTile> tiles;

private:
    detail::Interner<jobs::Kind> kind_lists_;
    detail::Interner<Slot> tag_lists_;
};

}  // namespace throng::colony
