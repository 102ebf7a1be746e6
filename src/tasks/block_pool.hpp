// Recycled blocks for tasks, futures and coroutine frames, in five sizes.
#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

#include "throng/core/detail/contention.hpp"
#include "throng/tasks/detail/task.hpp"

namespace throng::detail {

/// Owns the blocks, and holds the free ones that no thread does. Any thread may use it.
class SharedBlockPool {
public:
    explicit SharedBlockPool(Memory* memory);
    SharedBlockPool(const SharedBlockPool&) = delete;
    SharedBlockPool& operator=(const SharedBlockPool&) = delete;
    ~SharedBlockPool();

    void take(std::size_t size, std::span<void*> blocks);
    void put(std::size_t size, std::span<void* const> blocks) noexcept;

private:
    struct FreeList {
        using allocator_type = std::pmr::polymorphic_allocator<>;
        explicit FreeList(const allocator_type& allocator) : free(allocator), slabs(allocator) {}

        std::pmr::vector<void*> free;  ///< Has room for every block, so `put` cannot fail.
        std::pmr::vector<void*> slabs;
    };

    void add_slab(std::size_t size);

    Memory* memory_;
    std::mutex mutex_;
    std::pmr::vector<FreeList> free_lists_;
};

/// One thread's free blocks. They move to and from the shared pool in batches, so a thread that
/// only makes tasks and one that only runs them meet once a batch. They are listed in an array, not
/// linked, so that taking one need not read memory that another core wrote last.
class BlockCache {
public:
    static constexpr std::size_t batch_size = 64;

    void* take(SharedBlockPool& shared, std::size_t size) {
        Stack& stack = stacks_[size];
        if (stack.count == 0) {
            shared.take(size, std::span(stack.blocks).first(batch_size));
            stack.count = batch_size;
        }
        // Another core may have read it last, and the push that follows waits for every write.
        constexpr std::size_t ahead = 12;
        if (stack.count > ahead) prefetch_to_write(stack.blocks[stack.count - 1 - ahead]);
        return stack.blocks[--stack.count];
    }

    void put(SharedBlockPool& shared, std::size_t size, void* block) {
        Stack& stack = stacks_[size];
        if (stack.count == stack.blocks.size()) {
            shared.put(size, std::span(stack.blocks).last(batch_size));
            stack.count = batch_size;
        }
        stack.blocks[stack.count++] = block;
    }

private:
    struct Stack {
        std::size_t count = 0;
        std::array<void*, 2 * batch_size> blocks{};
    };

    std::array<Stack, block_sizes> stacks_;
};

}  // namespace throng::detail
