// A value for each tile, with memory only for the chunks that have been written to.
#pragma once

#include <array>
#include <vector>

#include "map/chunk_mask.hpp"
#include "throng/core/detail/noinline.hpp"

namespace throng::nav {

/// A tile has an id once its chunk has a page. Ids last until `clear`, and references until the
/// next new page.
template <class Value>
class ChunkPages {
public:
    using Id = std::uint32_t;

    ChunkPages(Size map, Memory* memory)
        : layout_(map), page_of_(layout_.count(), memory), corners_(memory), values_(memory) {}

    /// Takes time in proportion to the pages, and keeps their memory.
    void clear() {
        for (const Position corner : corners_) page_of_[layout_.chunk_of(corner)] = 0;
        corners_.clear();
        values_.clear();
    }

    /// Null if the chunk of `p` has no page.
    [[nodiscard]] const Value* find(Position p) const {
        const std::uint32_t page = page_of_[layout_.chunk_of(p)];
        return page != 0 ? &values_[(page - 1) * chunk_tiles + index_in_chunk(p)] : nullptr;
    }
    /// Gives the chunk a page of default values if it has none.
    Id id_of(Position p) {
        std::uint32_t& page = page_of_[layout_.chunk_of(p)];
        if (page == 0) [[unlikely]]
            page = add_page(p.x, p.y, p.z);
        return (page - 1) * chunk_tiles + index_in_chunk(p);
    }

    Value& operator[](Id id) { return values_[id]; }
    const Value& operator[](Id id) const { return values_[id]; }
    [[nodiscard]] Position position(Id id) const {
        return corners_[id / chunk_tiles] + offset_in_chunk(id % chunk_tiles);
    }
    /// Every id is below this.
    [[nodiscard]] Id extent() const { return static_cast<Id>(values_.size()); }

private:
    /// A Position would be packed into registers through memory, also when this is not called.
    THRONG_NOINLINE std::uint32_t add_page(int x, int y, int z) {
        values_.resize(values_.size() + chunk_tiles);
        corners_.push_back(corner_of({x, y, z}));
        return static_cast<std::uint32_t>(corners_.size());
    }

    ChunkLayout layout_;
    std::pmr::vector<std::uint32_t> page_of_;  ///< By chunk, counted from 1.
    std::pmr::vector<Position> corners_;       ///< By page.
    std::pmr::vector<Value> values_;
};

}  // namespace throng::nav
