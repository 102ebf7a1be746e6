#include "spatial/chunk_list.hpp"

#include <cstring>
#include <utility>

namespace throng::jobs {

/// Returns the first place in a block whose entry is not before this key and id.
std::size_t ChunkList::place_for(std::uint32_t key, std::uint64_t id, IdOf id_of) const {
    const std::size_t first = count_below(entries(), key);
    if (first == size_ || entries()[first].key != key) return first;
    const std::span<const Entry> rest = entries().subspan(first);
    const auto is_before = [&](Entry entry) { return entry.key == key && id_of(entry.slot) < id; };
    return first +
           static_cast<std::size_t>(std::ranges::partition_point(rest, is_before) - rest.begin());
}

/// Returns the place of an entry that is in the block. It seldom needs to read an id.
std::size_t ChunkList::place_of(Entry entry, std::uint64_t id, IdOf id_of) const {
    const std::size_t first = count_below(entries(), entry.key);
    for (std::size_t i = first; i < std::min<std::size_t>(first + 4, size_); ++i) {
        if (entries()[i].slot == entry.slot) return i;
    }
    return place_for(entry.key, id, id_of);
}

/// Returns the first block that does not end before this key and id, or else the last.
std::size_t ChunkList::block_for(std::uint32_t key, std::uint64_t id, IdOf id_of) const {
    const auto ends_before = [&](const ChunkList& block) {
        const Entry last = block.entries().back();
        return last.key != key ? last.key < key : id_of(last.slot) < id;
    };
    const std::span<const ChunkList> others = blocks().first(size_ - 1);
    return static_cast<std::size_t>(std::ranges::partition_point(others, ends_before) -
                                    others.begin());
}

template <class T>
void ChunkList::insert_at(std::size_t place, const T& value, Memory& memory) {
    constexpr std::uint8_t least_bytes_log = 6;
    if ((size_ + 1) * sizeof(T) > std::size_t{1} << bytes_log_) {
        const auto larger = std::max<std::uint8_t>(bytes_log_ + 1, least_bytes_log);
        void* grown = memory.allocate(std::size_t{1} << larger, alignof(ChunkList));
        if (data_ != nullptr) {
            std::memcpy(grown, data_, size_ * sizeof(T));
            memory.deallocate(data_, std::size_t{1} << bytes_log_, alignof(ChunkList));
        }
        data_ = grown;
        bytes_log_ = larger;
    }
    T* values = static_cast<T*>(data_);
    std::memmove(values + place + 1, values + place, (size_++ - place) * sizeof(T));
    values[place] = value;
}

template <class T>
void ChunkList::erase_at(std::size_t place) {
    T* values = static_cast<T*>(data_);
    std::memmove(values + place, values + place + 1, (--size_ - place) * sizeof(T));
}

void ChunkList::split_block(std::size_t block, Memory& memory) {
    ChunkList upper;
    for (const Entry entry : blocks()[block].entries().subspan(block_capacity / 2)) {
        upper.insert_at(upper.size_, entry, memory);
    }
    blocks()[block].size_ = block_capacity / 2;
    insert_at(block + 1, upper, memory);
}

void ChunkList::insert(Entry entry, std::uint64_t id, IdOf id_of, Memory& memory) {
    if (!is_split_ && size_ < block_capacity) {
        return insert_at(place_for(entry.key, id, id_of), entry, memory);
    }
    if (!is_split_) {
        const ChunkList whole = std::exchange(*this, {});
        is_split_ = true;
        insert_at(0, whole, memory);
    }
    std::size_t block = block_for(entry.key, id, id_of);
    if (blocks()[block].size_ == block_capacity) {
        split_block(block, memory);
        block = block_for(entry.key, id, id_of);
    }
    ChunkList& home = blocks()[block];
    home.insert_at(home.place_for(entry.key, id, id_of), entry, memory);
}

void ChunkList::erase(Entry entry, std::uint64_t id, IdOf id_of, Memory& memory) {
    if (!is_split_) return erase_at<Entry>(place_of(entry, id, id_of));
    const std::size_t block = block_for(entry.key, id, id_of);
    ChunkList& home = blocks()[block];
    home.erase_at<Entry>(home.place_of(entry, id, id_of));
    if (!home.empty()) return;
    home.release(memory);
    erase_at<ChunkList>(block);
    if (size_ > 1) return;
    const ChunkList last = std::exchange(blocks()[0], {});
    release(memory);
    *this = last;
}

void ChunkList::rekey(Entry entry, std::uint32_t key, std::uint64_t id, IdOf id_of,
                      Memory& memory) {
    if (!is_split_) {
        // It stays on its tile, so it usually keeps its place too.
        const std::size_t place = place_of(entry, id, id_of);
        if ((place == 0 || entries()[place - 1].key < key) &&
            (place + 1 == size_ || key < entries()[place + 1].key)) {
            entries()[place].key = key;
            return;
        }
    }
    erase(entry, id, id_of, memory);
    insert({key, entry.slot}, id, id_of, memory);
}

void ChunkList::release(Memory& memory) {
    const auto free = [&](ChunkList& list) {
        if (list.data_ == nullptr) return;
        memory.deallocate(list.data_, std::size_t{1} << list.bytes_log_, alignof(ChunkList));
        list = {};
    };
    if (is_split_) std::ranges::for_each(blocks(), free);
    free(*this);
}

bool ChunkList::has_category(Tag tag) const {
    bool found = false;
    std::uint64_t next = 0;
    for_each_block(next, [&](std::span<const Entry> block) {
        unsigned matches = 0;
        for (const Entry entry : block) matches += (entry.key & tags::category) == tag ? 1U : 0U;
        if (matches != 0) found = true;
        if (!block.empty()) next = found ? ~std::uint64_t{0} : block.back().key + std::uint64_t{1};
    });
    return found;
}

}  // namespace throng::jobs
