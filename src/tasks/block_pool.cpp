#include "block_pool.hpp"

#include <algorithm>

namespace throng::detail {
namespace {

constexpr std::size_t slab_bytes = BlockCache::batch_size * largest_block;

void make_room(std::pmr::vector<void*>& list, std::size_t count) {
    if (list.capacity() < count) list.reserve(2 * count);
}

}  // namespace

SharedBlockPool::SharedBlockPool(Memory* memory)
    : memory_(memory), free_lists_(block_sizes, memory) {}

SharedBlockPool::~SharedBlockPool() {
    for (const FreeList& list : free_lists_) {
        for (void* slab : list.slabs) memory_->deallocate(slab, slab_bytes, cache_line);
    }
}

void SharedBlockPool::take(std::size_t size, std::span<void*> blocks) {
    const std::lock_guard lock(mutex_);
    std::pmr::vector<void*>& free = free_lists_[size].free;
    if (free.size() < blocks.size()) add_slab(size);
    std::ranges::copy(std::span(free).last(blocks.size()), blocks.begin());
    free.resize(free.size() - blocks.size());
}

void SharedBlockPool::put(std::size_t size, std::span<void* const> blocks) noexcept {
    const std::lock_guard lock(mutex_);
    std::pmr::vector<void*>& free = free_lists_[size].free;
    free.insert(free.end(), blocks.begin(), blocks.end());
}

void SharedBlockPool::add_slab(std::size_t size) {
    FreeList& list = free_lists_[size];
    const std::size_t bytes = cache_line << size;
    make_room(list.slabs, list.slabs.size() + 1);
    make_room(list.free, (list.slabs.size() + 1) * (slab_bytes / bytes));
    auto* slab = static_cast<std::byte*>(memory_->allocate(slab_bytes, cache_line));
    list.slabs.push_back(slab);
    // Backwards, so that they are taken in the order of their addresses.
    for (std::size_t end = slab_bytes; end > 0; end -= bytes) {
        list.free.push_back(slab + end - bytes);
    }
}

}  // namespace throng::detail
