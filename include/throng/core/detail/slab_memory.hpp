// Memory for many small blocks that are read at random.
#pragma once

#include <array>
#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

#include "throng/core/detail/memory.hpp"

namespace throng::detail {

/// Cuts blocks from slabs that grow to a large page, so that reading them seldom misses the TLB. A
/// freed block is kept for the next of its size. Any thread may use it.
class SlabMemory final : public Memory {
public:
    explicit SlabMemory(Memory* upstream) : slabs_(upstream) {}
    SlabMemory(const SlabMemory&) = delete;
    SlabMemory& operator=(const SlabMemory&) = delete;
    ~SlabMemory() override;

private:
    struct FreeBlock {
        FreeBlock* next;
    };

    void* do_allocate(std::size_t bytes, std::size_t alignment) override;
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override;
    [[nodiscard]] bool do_is_equal(const Memory& other) const noexcept override {
        return this == &other;
    }
    [[nodiscard]] Memory& upstream() const { return *slabs_.get_allocator().resource(); }

    std::mutex mutex_;
    std::array<FreeBlock*, 24> free_{};  ///< By size class.
    std::span<std::byte> unused_;        ///< The rest of the last slab.
    std::pmr::vector<std::span<std::byte>> slabs_;
};

}  // namespace throng::detail
