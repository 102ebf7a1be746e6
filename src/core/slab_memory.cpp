#include "throng/core/detail/slab_memory.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace throng::detail {
namespace {

constexpr std::size_t largest_block = std::size_t{1} << 17U;
constexpr std::size_t first_slab = std::size_t{1} << 14U;

struct SizeClass {
    std::size_t index;
    std::size_t bytes;
};

/// Blocks have 1, 2, 3, 4, 6, 8, 12 and so on cache lines.
SizeClass size_class_of(std::size_t bytes) {
    const std::size_t lines = std::max<std::size_t>((bytes + cache_line - 1) / cache_line, 1);
    const std::size_t power = std::bit_ceil(lines);
    const bool is_between = power > 2 && lines <= power / 4 * 3;
    return {2 * static_cast<std::size_t>(std::countr_zero(power)) - (is_between ? 1 : 0),
            (is_between ? power / 4 * 3 : power) * cache_line};
}

}  // namespace

SlabMemory::~SlabMemory() {
    for (const std::span<std::byte> slab : slabs_) {
        upstream().deallocate(slab.data(), slab.size(), cache_line);
    }
}

void* SlabMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
    if (bytes > largest_block || alignment > cache_line) {
        return upstream().allocate(bytes, alignment);
    }
    const SizeClass size = size_class_of(bytes);
    const std::scoped_lock guard(mutex_);
    if (FreeBlock*& first = free_[size.index]; first != nullptr) {
        return std::exchange(first, first->next);
    }
    if (unused_.size() < size.bytes) {
        const std::size_t doubled = slabs_.empty() ? first_slab : 2 * slabs_.back().size();
        const std::size_t slab = std::clamp(doubled, size.bytes, large_page);
        slabs_.reserve(std::bit_ceil(slabs_.size() + 1));
        unused_ = {static_cast<std::byte*>(upstream().allocate(slab, cache_line)), slab};
        slabs_.push_back(unused_);
    }
    return std::exchange(unused_, unused_.subspan(size.bytes)).data();
}

void SlabMemory::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
    if (bytes > largest_block || alignment > cache_line) {
        return upstream().deallocate(block, bytes, alignment);
    }
    const std::scoped_lock guard(mutex_);
    FreeBlock*& first = free_[size_class_of(bytes).index];
    first = new (block) FreeBlock{first};
}

}  // namespace throng::detail
