// A memory resource that counts, for tests of who allocates and when.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory_resource>

namespace throng {

/// While one exists the default resource refuses everything, so nothing can slip past it.
class CountingResource final : public std::pmr::memory_resource {
public:
    CountingResource()
        : old_default_(std::pmr::set_default_resource(std::pmr::null_memory_resource())) {}
    CountingResource(const CountingResource&) = delete;
    CountingResource& operator=(const CountingResource&) = delete;
    ~CountingResource() override { std::pmr::set_default_resource(old_default_); }

    [[nodiscard]] std::size_t allocations() const { return allocations_; }
    [[nodiscard]] std::size_t bytes_in_use() const { return bytes_; }

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        ++allocations_;
        bytes_ += bytes;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        bytes_ -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
        return this == &other;
    }

    std::pmr::memory_resource* old_default_;
    std::atomic<std::size_t> allocations_{0};
    std::atomic<std::size_t> bytes_{0};
};

}  // namespace throng
