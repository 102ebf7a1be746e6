// The default memory resource, which asks the system for large pages.
#include "throng/core/detail/memory.hpp"

#include <algorithm>
#include <array>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace throng::detail {
namespace {

/// A large world is read all over, and with small pages most reads would first miss the TLB.
class LargePages final : public Memory {
    static std::size_t alignment_of(std::size_t bytes, std::size_t asked) {
        return bytes >= large_page ? std::max(asked, large_page) : asked;
    }

    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        void* block =
            std::pmr::new_delete_resource()->allocate(bytes, alignment_of(bytes, alignment));
#if defined(MADV_HUGEPAGE)
        if (bytes >= large_page) madvise(block, bytes - bytes % large_page, MADV_HUGEPAGE);
#endif
        return block;
    }

    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment_of(bytes, alignment));
    }

    [[nodiscard]] bool do_is_equal(const Memory& other) const noexcept override {
        return this == &other;
    }
};

}  // namespace

Memory* or_default(Memory* memory) {
    if (memory != nullptr) return memory;
    Memory* usual = std::pmr::get_default_resource();
    if (usual != std::pmr::new_delete_resource()) return usual;
    // It has no state, and is never destroyed, since a static object may outlive it.
    alignas(LargePages) static std::array<std::byte, sizeof(LargePages)> room;
    static Memory* const large_pages = new (room.data()) LargePages;
    return large_pages;
}

}  // namespace throng::detail
