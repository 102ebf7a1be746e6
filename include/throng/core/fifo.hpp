// A first-in, first-out queue that grows without a stall and keeps its storage for the next use.
//
//     Fifo<Position> frontier;
//     frontier.push(start);
//     while (!frontier.empty()) {
//         const Position here = frontier.pop();
//         for (const Position next : unseen_neighbours(here)) frontier.push(next);
//     }
//
// It is never full. Elements lie in a chain of blocks and never move, so a push or a pop takes
// constant time at any size, and a reference stays good until its element is popped. A push
// allocates at most one block, and only when no emptied block is left: the first is of about 128
// bytes, the largest of about 64 KiB, and each holds at least one element. Only destruction and
// assignment give memory back.
//
// If an element's constructor or the memory resource throws, the queue holds what it held before.
// One thread at a time may use a Fifo.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <new>
#include <type_traits>
#include <utility>

#include "throng/core/detail/memory.hpp"
#include "throng/core/result.hpp"

namespace throng {

template <class T>
class Fifo {
public:
    /// Allocates nothing. Null means the default resource.
    explicit Fifo(std::pmr::memory_resource* memory = nullptr)
        : memory_(detail::or_default(memory)) {}

    /// A move takes the storage and its memory resource, and leaves `other` empty and usable.
    Fifo(Fifo&& other) noexcept : memory_(other.memory_), chain_(std::exchange(other.chain_, {})) {}
    Fifo& operator=(Fifo&& other) noexcept {
        Fifo taken(std::move(other));
        std::swap(memory_, taken.memory_);
        std::swap(chain_, taken.chain_);
        return *this;
    }

    ~Fifo() {
        clear();
        while (chain_.spare != nullptr) {
            Block* block = std::exchange(chain_.spare, chain_.spare->next);
            memory_->deallocate(block, Block::bytes(block->capacity), alignof(Block));
        }
    }

    void push(const T& value) { emplace(value); }
    void push(T&& value) { emplace(std::move(value)); }

    template <class... Args>
    T& emplace(Args&&... args) {
        if (chain_.tail == chain_.tail_end) [[unlikely]] {
            append_block();
        }
        T* const element = std::construct_at(chain_.tail, std::forward<Args>(args)...);
        chain_.tail = element + 1;
        return *element;
    }

    /// The oldest element. Aborts if there is none.
    [[nodiscard]] T& front() { return *oldest("front() of an empty Fifo"); }
    [[nodiscard]] const T& front() const { return *oldest("front() of an empty Fifo"); }

    /// Removes the oldest element. Aborts if there is none.
    T pop() {
        T value(std::move(*oldest("pop() of an empty Fifo")));
        drop_oldest();
        return value;
    }

    [[nodiscard]] bool empty() const { return chain_.head == chain_.tail; }

    [[nodiscard]] std::size_t size() const {
        if (empty()) return 0;
        const auto unused = (chain_.head - chain_.first->begin()) + (chain_.tail_end - chain_.tail);
        return chain_.linked - static_cast<std::size_t>(unused);
    }

    /// Destroys the elements, oldest first, and keeps the storage.
    void clear() {
        if constexpr (!std::is_trivially_destructible_v<T>) {
            while (!empty()) drop_oldest();
        }
        if (chain_.first == nullptr) return;
        chain_.last->next = chain_.spare;
        chain_ = {.spare = chain_.first, .owned = chain_.owned};
    }

private:
    /// Its elements follow it in the same allocation. So the end of one block is never the
    /// beginning of another, and `head == tail` can only mean an empty queue.
    struct alignas((std::max)(alignof(T), alignof(void*))) Block {
        Block* next = nullptr;
        std::size_t capacity = 0;

        // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer.
        static constexpr std::size_t stride = sizeof(T);
        static constexpr std::size_t smallest = std::max<std::size_t>(128 / stride, 1);
        static constexpr std::size_t largest = std::max<std::size_t>(65536 / stride, 1);

        static std::size_t bytes(std::size_t count) { return sizeof(Block) + count * stride; }
        T* begin() { return reinterpret_cast<T*>(this + 1); }
        T* end() { return begin() + capacity; }
    };

    /// The size is derived from these, so that a push or a pop writes one pointer and no count.
    struct Chain {
        T* head = nullptr;  ///< In `first`, short of its end.
        T* head_end = nullptr;
        T* tail = nullptr;  ///< In `last`, or at its end.
        T* tail_end = nullptr;
        Block* first = nullptr;
        Block* last = nullptr;
        Block* spare = nullptr;  ///< A stack, as the block emptied last is likeliest to be cached.
        std::size_t linked = 0;  ///< Capacity from `first` to `last`.
        std::size_t owned = 0;   ///< The same with the spare blocks.
    };

    T* oldest(const char* complaint) const {
        if (empty()) detail::misuse(complaint);
        return chain_.head;
    }

    void drop_oldest() {
        std::destroy_at(chain_.head);
        if (++chain_.head == chain_.head_end) [[unlikely]] {
            retire_block();
        }
    }

    void append_block() {
        Block* block =
            chain_.spare != nullptr ? std::exchange(chain_.spare, chain_.spare->next) : new_block();
        if (chain_.first == nullptr) {
            read_from(block);
        } else {
            chain_.last->next = block;
        }
        chain_.last = block;
        chain_.tail = block->begin();
        chain_.tail_end = block->end();
        chain_.linked += block->capacity;
    }

    Block* new_block() {
        const std::size_t capacity = std::clamp(chain_.owned, Block::smallest, Block::largest);
        void* storage = memory_->allocate(Block::bytes(capacity), alignof(Block));
        chain_.owned += capacity;
        return ::new (storage) Block{.capacity = capacity};
    }

    void retire_block() {
        Block* block = chain_.first;
        if (block == chain_.last) {
            chain_.head = chain_.tail = block->begin();
            return;
        }
        read_from(block->next);
        chain_.linked -= block->capacity;
        block->next = std::exchange(chain_.spare, block);
    }

    void read_from(Block* block) {
        chain_.first = block;
        chain_.head = block->begin();
        chain_.head_end = block->end();
    }

    std::pmr::memory_resource* memory_;
    Chain chain_;
};

}  // namespace throng
