// The memory of one Lua state, and whose each block of it is.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "throng/core/detail/memory.hpp"

namespace throng::lua {

using detail::Memory;

inline constexpr std::size_t longest_string = 65'536;

/// What one run holds. It lasts until its last block is collected.
struct Account {
    std::size_t bytes = 0;         ///< Garbage included.
    std::size_t string_bytes = 0;  ///< Made and not yet charged as work.
    /// What each of its instructions may cost beyond one unit of work. No hook runs inside an
    /// instruction, and one may read a whole string or a long chain of metatables.
    std::size_t strain = 0;
    std::size_t hooks = 0;  ///< How often its instructions have been counted.
    bool wanted_long_string = false;
    bool is_closed = false;
};

/// Lua answers a refusal by collecting all garbage and asking again. So a run is stopped by what it
/// holds, which is the same every time, and not by when the collector last ran, which is not.
///
/// Short strings are the state's own, since runs share them, and who made one first is chance.
class Heap {
public:
    Heap(std::size_t run_limit, Memory* memory)
        : limit(run_limit), memory_(memory), chunks_(memory) {}

    /// A `lua_Alloc`.
    static void* reallocate(void* heap, void* block, std::size_t old_size,
                            std::size_t size) noexcept;

    Account* open_account();
    void close(Account* account);
    /// Raises the `strain` of whoever made the last long string. Its text comes after its block, so
    /// this cannot be done when it is allocated.
    void weigh_last_string();

    const std::size_t limit;
    /// Pays for new blocks. Null for the state itself, which has no limit.
    Account* payer = nullptr;
    /// Beyond the limit, while a library function runs. Its buffer is asked for only once.
    std::size_t slack = 0;
    std::size_t allocated = 0;  ///< Since the collector was last told.

    std::size_t own_strain =
        0;  ///< As an account's, of the strings that the state itself has made.

private:
    static constexpr std::size_t grain = 16;
    static constexpr std::size_t largest_pooled = 256;

    void* allocate(Account* owner, std::size_t size);
    void release(void* block, std::size_t size);
    void* take(std::size_t size);
    void give_back(void* storage, std::size_t size);

    Memory* memory_;
    std::string_view last_string_{};  ///< Its whole block.
    std::pmr::monotonic_buffer_resource chunks_;
    std::array<void*, largest_pooled / grain> free_{};  ///< Lists, by size.
};

}  // namespace throng::lua
