#include "heap.hpp"

#include <algorithm>
#include <cstring>
#include <lua.hpp>

namespace throng::lua {
namespace {

/// What stands before each block.
struct alignas(8) Owner {
    Account* account;
};

/// A string's block has this much beside its text, at most.
constexpr std::size_t string_overhead = 32;
constexpr std::size_t longest_shared_string = 40;

Owner* owner_of(void* block) {
    return static_cast<Owner*>(block) - 1;
}

}  // namespace

void* Heap::reallocate(void* heap, void* block, std::size_t old_size, std::size_t size) noexcept {
    Heap& self = *static_cast<Heap*>(heap);
    if (size == 0) {
        if (block != nullptr) self.release(block, old_size);
        return nullptr;
    }
    // For a new block, `old_size` is its type.
    const bool is_string = block == nullptr && old_size == LUA_TSTRING;
    Account* owner = block != nullptr ? owner_of(block)->account : self.payer;
    if (block == nullptr) old_size = 0;
    if (is_string && size <= longest_shared_string + string_overhead) owner = nullptr;
    if (owner != nullptr && size > old_size) {
        owner->wanted_long_string = is_string && size > longest_string + string_overhead;
        if (owner->wanted_long_string || size > self.limit + self.slack ||
            owner->bytes + (size - old_size) > self.limit + self.slack) {
            return nullptr;
        }
        if (is_string) owner->string_bytes += size;
    }
    try {
        void* fresh = self.allocate(owner, size);
        if (block != nullptr) {
            std::memcpy(fresh, block, std::min(size, old_size));
            self.release(block, old_size);
        }
        return fresh;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

Account* Heap::open_account() {
    return std::construct_at(static_cast<Account*>(take(sizeof(Account))));
}

void Heap::close(Account* account) {
    account->is_closed = true;
    if (account->bytes == 0) give_back(account, sizeof(Account));
}

void* Heap::allocate(Account* owner, std::size_t size) {
    void* block =
        std::construct_at(static_cast<Owner*>(take(sizeof(Owner) + size)), Owner{owner}) + 1;
    if (owner != nullptr) owner->bytes += size;
    allocated += size;
    return block;
}

void Heap::release(void* block, std::size_t size) {
    if (Account* owner = owner_of(block)->account) {
        owner->bytes -= size;
        if (owner->is_closed) close(owner);
    }
    give_back(owner_of(block), sizeof(Owner) + size);
}

void* Heap::take(std::size_t size) {
    if (size > largest_pooled) return memory_->allocate(size, alignof(Owner));
    const std::size_t list = (size - 1) / grain;
    if (free_[list] == nullptr) return chunks_.allocate((list + 1) * grain, alignof(Owner));
    return std::exchange(free_[list], *static_cast<void**>(free_[list]));
}

void Heap::give_back(void* storage, std::size_t size) {
    if (size > largest_pooled) return memory_->deallocate(storage, size, alignof(Owner));
    void*& first = free_[(size - 1) / grain];
    first = static_cast<void*>(std::construct_at(static_cast<void**>(storage), first));
}

}  // namespace throng::lua
