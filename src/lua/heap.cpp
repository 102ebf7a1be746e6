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
constexpr std::size_t shortest_dear_string = 256;

/// Returns how far Lua could read before it saw that a text is no number.
std::size_t numeral_length(std::string_view text) {
    constexpr std::string_view spaces = " \t\n\v\f\r";
    std::size_t end = 0;
    for (const std::string_view part :
         {spaces, std::string_view("0123456789abcdefABCDEFxXpP.+-"), spaces})
        end = std::min(text.find_first_not_of(part, end), text.size());
    return end;
}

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
        if (is_string && size >= shortest_dear_string) {
            self.weigh_last_string();
            self.last_string_ = {static_cast<const char*>(fresh), size};
        }
        if (block != nullptr) {
            std::memcpy(fresh, block, std::min(size, old_size));
            self.release(block, old_size);
        }
        return fresh;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

/// Comparing is slow where a string has zero bytes, and so is reading one as a number.
void Heap::weigh_last_string() {
    if (last_string_.empty()) return;
    const std::string_view text =
        last_string_.substr(string_overhead, last_string_.size() - string_overhead - 1);
    Account* owner = owner_of(const_cast<char*>(std::exchange(last_string_, {}).data()))->account;
    const auto zeros = static_cast<std::size_t>(std::ranges::count(text, '\0'));
    std::size_t& strain = owner != nullptr ? owner->strain : own_strain;
    strain =
        std::max(strain, std::max(text.size() / 2048, numeral_length(text) / 256) + zeros / 16);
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
    if (block == last_string_.data()) weigh_last_string();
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
