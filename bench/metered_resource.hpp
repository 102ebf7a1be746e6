// Counts the bytes in use.
#pragma once

#include <atomic>
#include <memory_resource>

namespace throng::bench {

struct MeteredResource final : std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        bytes += size;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        bytes -= size;
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }
    std::atomic<std::size_t> bytes = 0;
};

}  // namespace throng::bench
