#include "throng/core/detail/slab_memory.hpp"

#include <algorithm>
#include <thread>

#include "support/checks.hpp"
#include "support/counting_resource.hpp"

namespace throng::detail {
namespace {

/// Allocates and frees at random. Each block is filled with a mark, which an overlap would spoil.
void use_blocks(Memory& memory, std::uint64_t seed) {
    struct Block {
        std::span<std::uint8_t> bytes;
        std::size_t alignment = 1;
        std::uint8_t mark = 0;
    };
    Random random(seed);
    std::vector<Block> blocks(100);
    const auto release = [&](const Block& block) {
        if (block.bytes.empty()) return;
        EXPECT_EQ(std::ranges::count(block.bytes, block.mark), std::ssize(block.bytes));
        memory.deallocate(block.bytes.data(), block.bytes.size(), block.alignment);
    };
    for (int i = 0; i < 600; ++i) {
        Block& block = any_of(random, blocks);
        release(block);
        const std::size_t size = 1 + random.below(1U << random.below(19));
        block.alignment = std::size_t{1} << random.below(8);
        block.bytes = {static_cast<std::uint8_t*>(memory.allocate(size, block.alignment)), size};
        block.mark = static_cast<std::uint8_t>(random.next());
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block.bytes.data()) % block.alignment, 0U);
        std::ranges::fill(block.bytes, block.mark);
    }
    std::ranges::for_each(blocks, release);
}

TEST(SlabMemory, KeepsBlocksAlignedAndApartOnSeveralThreadsAndFreesEverything) {
    CountingResource upstream;
    {
        SlabMemory memory(&upstream);
        const std::jthread first([&] { use_blocks(memory, 1); });
        const std::jthread second([&] { use_blocks(memory, 2); });
        use_blocks(memory, 3);
    }
    EXPECT_EQ(upstream.bytes_in_use(), 0U);
}

TEST(SlabMemory, CutsManyBlocksFromFewSlabsAndReusesThoseThatAreFreed) {
    CountingResource upstream;
    SlabMemory memory(&upstream);
    std::vector<void*> blocks(20'000);
    for (void*& block : blocks) block = memory.allocate(150);
    const std::size_t warm = upstream.allocations();
    EXPECT_LT(warm, 20U);

    for (void* block : blocks) memory.deallocate(block, 150);
    std::vector<void*> again(blocks.size());
    for (void*& block : again) block = memory.allocate(190);  // Also three cache lines.
    std::ranges::sort(blocks);
    std::ranges::sort(again);
    EXPECT_EQ(again, blocks);
    EXPECT_EQ(upstream.allocations(), warm);
}

TEST(SlabMemory, GivesALargeBlockBackAtOnce) {
    constexpr std::size_t largest_cut = std::size_t{1} << 17U;
    CountingResource upstream;
    SlabMemory memory(&upstream);
    void* block = memory.allocate(largest_cut + 1);
    EXPECT_EQ(upstream.bytes_in_use(), largest_cut + 1);
    memory.deallocate(block, largest_cut + 1);
    EXPECT_EQ(upstream.bytes_in_use(), 0U);

    block = memory.allocate(largest_cut);
    memory.deallocate(block, largest_cut);
    EXPECT_GE(upstream.bytes_in_use(), largest_cut);
}

}  // namespace
}  // namespace throng::detail
