// The part of a Table that does not depend on its rows: a tree of chunks that is copied on write.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "throng/core/detail/memory.hpp"

namespace throng::state::detail {

struct Node {
    std::uint64_t birth = 0;  ///< The first snapshot that has it.
};

struct Branch : Node {
    static constexpr unsigned bits = 5;

    std::array<Node*, std::size_t{1} << bits> children{};
};

struct Chunk : Node {
    std::uint64_t used = 0;  ///< A bit for each row.
};

struct ChunkType {
    std::size_t size = 0;
    std::size_t alignment = 0;
    Chunk& (*construct)(void* block, const Chunk* original) = nullptr;
    void (*destroy)(Chunk&) = nullptr;
};

struct Root {
    Node* node = nullptr;
    unsigned height = 0;  ///< Levels of branches.
    std::size_t rows = 0;

    /// Null if it has no rows.
    [[nodiscard]] const Chunk* find(std::uint64_t chunk) const {
        const Node* found = chunk >> (Branch::bits * height) == 0 ? node : nullptr;
        for (unsigned level = height; level > 0 && found != nullptr; --level) {
            found = static_cast<const Branch*>(found)->children[child_of(chunk, level)];
        }
        return static_cast<const Chunk*>(found);
    }
    /// The first from number `chunk` on, whose number replaces that. Null if there is none.
    [[nodiscard]] const Chunk* find_next(std::uint64_t& chunk) const;

    static constexpr std::size_t child_of(std::uint64_t chunk, unsigned level) {
        return static_cast<std::size_t>(chunk >> (Branch::bits * (level - 1))) %
               (1U << Branch::bits);
    }
};

struct SnapshotState;
class NodePool;

/// Shares a snapshot, or is empty.
class SnapshotHandle {
public:
    SnapshotHandle() = default;
    explicit SnapshotHandle(SnapshotState& snapshot);
    SnapshotHandle(const SnapshotHandle& other);
    SnapshotHandle(SnapshotHandle&& other) noexcept;
    SnapshotHandle& operator=(SnapshotHandle other) noexcept;
    ~SnapshotHandle();

    [[nodiscard]] const Root& root() const { return root_; }

private:
    SnapshotState* snapshot_ = nullptr;
    Root root_;
};

class TableTree {
public:
    TableTree(const ChunkType& type, std::pmr::memory_resource* memory);
    TableTree(TableTree&& other) noexcept;
    TableTree& operator=(TableTree other) noexcept;
    ~TableTree();

    /// A chunk that no snapshot has.
    Chunk& open(std::uint64_t chunk);
    /// It is open, and has no rows.
    void remove(std::uint64_t chunk);
    SnapshotHandle publish();
    void reclaim();

    Root root;

private:
    NodePool* pool_;
};

}  // namespace throng::state::detail
