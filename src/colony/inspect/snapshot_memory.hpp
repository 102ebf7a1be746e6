// The memory of a colony's snapshots.
#pragma once

#include <atomic>
#include <memory>

#include "throng/core/detail/slab_memory.hpp"

namespace throng::colony {

/// Rows are written at random, so they come from large pages. A snapshot may outlive its colony,
/// and so this lives until its owner and all its blocks are gone.
class SnapshotMemory final : public detail::Memory {
public:
    struct Release {
        void operator()(SnapshotMemory* memory) const { memory->release(); }
    };
    using Handle = std::unique_ptr<SnapshotMemory, Release>;

    static Handle make(detail::Memory* upstream) {
        return Handle(detail::make_owned<SnapshotMemory>(upstream, upstream).release());
    }
    explicit SnapshotMemory(detail::Memory* upstream) : upstream_(upstream), slabs_(upstream) {}

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        void* block = slabs_.allocate(bytes, alignment);
        users_.fetch_add(1, std::memory_order_relaxed);
        return block;
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        slabs_.deallocate(block, bytes, alignment);
        release();
    }
    [[nodiscard]] bool do_is_equal(const detail::Memory& other) const noexcept override {
        return this == &other;
    }
    void release() {
        if (users_.fetch_sub(1, std::memory_order_acq_rel) == 1)
            detail::Destroy<SnapshotMemory>{upstream_}(this);
    }

    detail::Memory* upstream_;
    detail::SlabMemory slabs_;
    std::atomic<std::size_t> users_{1};  ///< Acquire and release, as in `std::shared_ptr`.
};

}  // namespace throng::colony
