#include "block_pool.hpp"

#include <algorithm>

namespace throng::detail {
namespace {

constexpr std::size_t slab_bytes = BlockCache::lot * largest_block;

void make_room(std::pmr::vector<void*>& list, std::size_t count) {
    if (list.capacity() < count) list.reserve(2 * count);
}

}  // namespace

BlockDepot::BlockDepot(Memory* memory) : memory_(memory), shelves_(block_sizes, memory) {}

BlockDepot::~BlockDepot() {
    for (const Shelf& shelf : shelves_) {
        for (void* slab : shelf.slabs) memory_->deallocate(slab, slab_bytes, cache_line);
    }
}

void BlockDepot::take(std::size_t size, std::span<void*> blocks) {
    const std::lock_guard lock(mutex_);
    std::pmr::vector<void*>& free = shelves_[size].free;
    if (free.size() < blocks.size()) add_slab(size);
    std::ranges::copy(std::span(free).last(blocks.size()), blocks.begin());
    free.resize(free.size() - blocks.size());
}

void BlockDepot::put(std::size_t size, std::span<void* const> blocks) noexcept {
    const std::lock_guard lock(mutex_);
    std::pmr::vector<void*>& free = shelves_[size].free;
    free.insert(free.end(), blocks.begin(), blocks.end());
}

void BlockDepot::add_slab(std::size_t size) {
    Shelf& shelf = shelves_[size];
    const std::size_t bytes = cache_line << size;
    make_room(shelf.slabs, shelf.slabs.size() + 1);
    make_room(shelf.free, (shelf.slabs.size() + 1) * (slab_bytes / bytes));
    auto* slab = static_cast<std::byte*>(memory_->allocate(slab_bytes, cache_line));
    shelf.slabs.push_back(slab);
    // Backwards, so that they are taken in the order of their addresses.
    for (std::size_t end = slab_bytes; end > 0; end -= bytes) {
        shelf.free.push_back(slab + end - bytes);
    }
}

}  // namespace throng::detail
