// Ownership of single objects that live in a memory resource.
#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <utility>

namespace throng::detail {

using Memory = std::pmr::memory_resource;

inline constexpr std::size_t cache_line = 64;
inline constexpr std::size_t large_page = std::size_t{2} << 20U;

/// For null, the default resource. While that is plain `new`, blocks of a large page or more ask
/// the system for large pages.
Memory* or_default(Memory* memory);

template <class T>
struct Destroy {
    Memory* memory = nullptr;
    void operator()(T* object) const {
        std::pmr::polymorphic_allocator<>(memory).delete_object(object);
    }
};

template <class T>
using Owned = std::unique_ptr<T, Destroy<T>>;

template <class T, class... Args>
Owned<T> make_owned(Memory* memory, Args&&... args) {
    return {std::pmr::polymorphic_allocator<>(memory).new_object<T>(std::forward<Args>(args)...),
            Destroy<T>{memory}};
}

/// Asks for the cache line of an object that is about to be used.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
    // Without this, g++ finds that a function which only prefetches has no effect, and drops its
    // calls.
    __asm__ volatile("");
#endif
}

/// The same for every line of some objects, of which there is at least one.
template <class T>
void prefetch_all(std::span<const T> objects) {
    const std::span<const std::byte> bytes = std::as_bytes(objects);
    for (std::size_t i = 0; i < bytes.size(); i += cache_line) prefetch(&bytes[i]);
    prefetch(&bytes.back());
}

}  // namespace throng::detail
