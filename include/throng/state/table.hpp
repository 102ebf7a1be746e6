// Rows that one thread edits and publishes, and that any number read for as long as they like.
//
//     state::Table<Unit> units;
//     units.edit(id).health -= 5;
//     latest.set({units.publish(), items.publish()}).value();  // An Atom<World>, once a tick.
//
//     const World world = latest.get();  // On any thread.
//     for (const Unit& unit : world.units) draw(unit);
//
// Rows lie in chunks of about 512 bytes. A snapshot shares each with the table until a row in it is
// edited, so publishing costs what has changed. A chunk is freed by the first `publish` after the
// last snapshot that has it is gone, so a reader that stalls keeps only its own.
#pragma once

#include <algorithm>
#include <bit>
#include <iterator>
#include <memory_resource>
#include <new>

#include "throng/core/detail/memory.hpp"
#include "throng/core/result.hpp"
#include "throng/state/detail/table_tree.hpp"

namespace throng::state {

namespace detail {

template <class T>
struct ChunkOf : Chunk {
    static constexpr std::uint32_t size =
        std::clamp<std::uint32_t>(std::bit_floor(512 / sizeof(T)), 1, 64);

    static Chunk& construct(void* block, const Chunk* original) {
        if (original == nullptr) return *::new (block) ChunkOf();
        return *::new (block) ChunkOf(static_cast<const ChunkOf&>(*original));
    }
    static void destroy(Chunk& chunk) { static_cast<ChunkOf&>(chunk).~ChunkOf(); }

    static const T* find(const Root& root, std::uint32_t row) {
        const auto* chunk = static_cast<const ChunkOf*>(root.find(row / size));
        return chunk != nullptr && (chunk->used >> row % size & 1U) != 0 ? &chunk->rows[row % size]
                                                                         : nullptr;
    }

    std::array<T, size> rows{};
};

template <class T>
inline constexpr ChunkType chunk_type{sizeof(ChunkOf<T>), alignof(ChunkOf<T>),
                                      &ChunkOf<T>::construct, &ChunkOf<T>::destroy};

}  // namespace detail

/// A table as it was. It never changes, copying it is cheap, and it may outlive its table.
template <class T>
class Snapshot {
    using Chunk = detail::ChunkOf<T>;

public:
    /// Goes through the rows that there are, by number.
    class Iterator {
    public:
        using value_type = T;
        using difference_type = std::ptrdiff_t;

        Iterator() = default;

        const T& operator*() const { return chunk_->rows[row() % Chunk::size]; }
        const T* operator->() const { return &**this; }
        [[nodiscard]] std::uint32_t row() const {
            return static_cast<std::uint32_t>(number_ * Chunk::size) + std::countr_zero(left_);
        }

        Iterator& operator++() {
            left_ &= left_ - 1;
            if (left_ == 0) enter(number_ + 1);
            return *this;
        }
        Iterator operator++(int) {
            const Iterator before = *this;
            ++*this;
            return before;
        }
        bool operator==(const Iterator& other) const {
            return chunk_ == other.chunk_ && left_ == other.left_;
        }

    private:
        friend class Snapshot;

        explicit Iterator(const detail::Root& root) : root_(root) { enter(0); }

        void enter(std::uint64_t number) {
            chunk_ = static_cast<const Chunk*>(root_.find_next(number_ = number));
            left_ = chunk_ != nullptr ? chunk_->used : 0;
        }

        detail::Root root_;
        const Chunk* chunk_ = nullptr;
        std::uint64_t number_ = 0;
        std::uint64_t left_ = 0;
    };

    Snapshot() = default;

    /// Null if there is no such row.
    [[nodiscard]] const T* find(std::uint32_t row) const {
        return Chunk::find(handle_.root(), row);
    }
    /// Aborts if there is no such row.
    const T& operator[](std::uint32_t row) const {
        const T* found = find(row);
        if (found == nullptr) throng::detail::misuse("the snapshot has no such row");
        return *found;
    }
    /// How many rows there are, whatever their numbers.
    [[nodiscard]] std::size_t size() const { return handle_.root().rows; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] Iterator begin() const { return Iterator(handle_.root()); }
    [[nodiscard]] Iterator end() const { return {}; }

private:
    template <class>
    friend class Table;

    explicit Snapshot(detail::SnapshotHandle handle) : handle_(std::move(handle)) {}

    detail::SnapshotHandle handle_;
};

/// For one thread at a time. T can be default-made and copied. Row numbers should lie close
/// together, as the indices of entities do.
template <class T>
class Table {
    using Chunk = detail::ChunkOf<T>;

public:
    /// `memory` must outlive the snapshots, whose last may free it on any thread. Null for the
    /// default.
    explicit Table(std::pmr::memory_resource* memory = nullptr)
        : tree_(detail::chunk_type<T>, memory) {}

    /// Adds the row if it is new. The reference is valid until the next `publish` or `erase`.
    T& edit(std::uint32_t row) {
        auto& chunk = static_cast<Chunk&>(tree_.open(row / Chunk::size));
        if ((chunk.used & bit_of(row)) == 0) ++tree_.root.rows;
        chunk.used |= bit_of(row);
        return chunk.rows[row % Chunk::size];
    }

    /// Does nothing if there is no such row.
    void erase(std::uint32_t row) {
        if (find(row) == nullptr) return;
        auto& chunk = static_cast<Chunk&>(tree_.open(row / Chunk::size));
        chunk.rows[row % Chunk::size] = T();
        chunk.used &= ~bit_of(row);
        --tree_.root.rows;
        if (chunk.used == 0) tree_.remove(row / Chunk::size);
    }

    /// Null if there is no such row. Valid until the table next changes.
    [[nodiscard]] const T* find(std::uint32_t row) const { return Chunk::find(tree_.root, row); }
    [[nodiscard]] std::size_t size() const { return tree_.root.rows; }

    /// Hints that a row will soon be read or edited.
    void prefetch(std::uint32_t row) const {
        const auto* chunk = static_cast<const Chunk*>(tree_.root.find(row / Chunk::size));
        if (chunk == nullptr) return;
        throng::detail::prefetch(chunk);
        throng::detail::prefetch_all<T>({&chunk->rows[row % Chunk::size], 1});
    }
    /// Takes back the chunks of snapshots that are gone, so that edits need not copy them.
    /// `publish` does this too.
    void reclaim() { tree_.reclaim(); }

    Snapshot<T> publish() { return Snapshot<T>(tree_.publish()); }

private:
    static std::uint64_t bit_of(std::uint32_t row) { return std::uint64_t{1} << row % Chunk::size; }

    detail::TableTree tree_;
};

}  // namespace throng::state
