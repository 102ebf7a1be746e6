// Everything that the board has in one chunk.
#pragma once

#include <algorithm>
#include <span>

#include "model/category.hpp"
#include "spatial/shards.hpp"

namespace throng::jobs {

/// A thing in the list of its chunk.
struct Entry {
    static Entry of(const Record& record, Tag tag) {
        return {tile_in_chunk(record.at) << 24U | tag, record.slot};
    }

    [[nodiscard]] Thing thing() const { return tags::thing_of(key); }
    /// Its place from the top left tile of the chunk.
    [[nodiscard]] Position offset() const {
        return {static_cast<std::int32_t>(key >> 24U & 15U), static_cast<std::int32_t>(key >> 28U)};
    }

    std::uint32_t key;  ///< Its tile above its tag.
    Slot slot;
};

/// Returns the id of the thing in a slot.
using IdOf = FunctionRef<std::uint64_t(Slot)>;

/// Entries in order of key, and then of id. A few dozen lie in a few cache lines, which a search
/// reads whole. A crowd is cut into blocks, so that changing it costs little more.
///
/// It does not keep its memory resource, so its owner must call `release`.
class ChunkList {
public:
    static constexpr std::uint32_t block_capacity = 256;

    void insert(Entry entry, std::uint64_t id, IdOf id_of, Memory& memory);
    /// The entry is in the list.
    void erase(Entry entry, std::uint64_t id, IdOf id_of, Memory& memory);
    /// Gives an entry another key.
    void rekey(Entry entry, std::uint32_t key, std::uint64_t id, IdOf id_of, Memory& memory);
    void release(Memory& memory);

    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// Whether a thing of the category with this tag is listed.
    [[nodiscard]] bool has_category(Tag tag) const;

    /// Calls `visit(entries)` for each block that has a key of at least `next`. It may raise `next`
    /// to skip blocks.
    template <class Visit>
    void for_each_block(std::uint64_t& next, Visit visit) const {
        if (!is_split_) return visit(entries());
        for (std::span<const ChunkList> left = blocks(); !left.empty(); left = left.subspan(1)) {
            const auto is_passed = [&](const ChunkList& block) {
                return block.entries().back().key < next;
            };
            if (is_passed(left.front()))
                left = {std::ranges::partition_point(left, is_passed), left.end()};
            if (left.empty()) return;
            visit(left.front().entries());
        }
    }

    /// Calls `visit(entry)` for the keys from `first` to `last`, until it returns false.
    template <class Visit>
    void for_each_between(std::uint32_t first, std::uint32_t last, Visit visit) const {
        std::uint64_t next = first;
        for_each_block(next, [&](std::span<const Entry> block) {
            for (const Entry entry : block.subspan(count_below(block, first))) {
                if (entry.key > last || !visit(entry)) {
                    next = ~std::uint64_t{0};
                    return;
                }
            }
        });
    }

    void prefetch() const {
        if (size_ != 0 && !is_split_) detail::prefetch_all<Entry>(entries());
    }

private:
    [[nodiscard]] std::span<Entry> entries() const { return {static_cast<Entry*>(data_), size_}; }
    [[nodiscard]] std::span<ChunkList> blocks() const {
        return {static_cast<ChunkList*>(data_), size_};
    }

    /// A binary search without branches, which would be mispredicted every other time.
    static std::size_t count_below(std::span<const Entry> entries, std::uint32_t key) {
        if (entries.empty()) return 0;
        std::size_t low = 0;
        for (std::size_t size = entries.size(); size > 1; size -= size / 2) {
            low += entries[low + size / 2 - 1].key < key ? size / 2 : 0;
        }
        return low + (entries[low].key < key ? 1 : 0);
    }

    [[nodiscard]] std::size_t place_for(std::uint32_t key, std::uint64_t id, IdOf id_of) const;
    [[nodiscard]] std::size_t place_of(Entry entry, std::uint64_t id, IdOf id_of) const;
    [[nodiscard]] std::size_t block_for(std::uint32_t key, std::uint64_t id, IdOf id_of) const;
    template <class T>
    void insert_at(std::size_t place, const T& value, Memory& memory);
    template <class T>
    void erase_at(std::size_t place);
    void split_block(std::size_t block, Memory& memory);

    void* data_ = nullptr;  ///< Entries, or if it is split, the lists that are its blocks.
    std::uint32_t size_ = 0;
    std::uint8_t bytes_log_ = 0;  ///< `data_` has room for 2^this bytes.
    bool is_split_ = false;
};

}  // namespace throng::jobs
