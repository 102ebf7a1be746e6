// The memory of a Table: its nodes, and the snapshots that have them.
//
// Nodes have no counts, since copying a branch would then touch each of its children. A node is in
// the snapshots from its birth until it is replaced. It then goes to the latest of those, and when
// that is gone, to the one before, or back to memory.
#pragma once

#include <atomic>
#include <vector>

#include "throng/state/detail/table_tree.hpp"

namespace throng::state::detail {

struct Replaced {
    Node* node = nullptr;
    std::uint64_t birth = 0;
    bool is_chunk = false;
};

struct SnapshotState {
    SnapshotState(NodePool& owner, std::pmr::memory_resource* memory)
        : pool(owner), replaced(memory) {}

    NodePool& pool;
    /// Only a holder adds to it. The last decrement releases all reads to the writer's acquire.
    std::atomic<std::size_t> holders{0};
    std::uint64_t number = 0;
    Root root;
    std::pmr::vector<Replaced> replaced;
};

/// The table's thread alone uses it, but for `release`.
class NodePool {
public:
    NodePool(const ChunkType& type, std::pmr::memory_resource* memory);
    NodePool(const NodePool&) = delete;
    NodePool& operator=(const NodePool&) = delete;
    ~NodePool();

    /// Replaces a node that a snapshot has by a copy, and makes one where there is none.
    template <class Kind>
    Kind& make_writable(Node*& link) {
        if (link == nullptr || is_shared(*link)) replace(link, std::is_same_v<Kind, Chunk>);
        return static_cast<Kind&>(*link);
    }
    void drop(Node& node, bool is_chunk);
    /// With the nodes below it.
    void drop_all(Node* node, unsigned height);

    /// Without a holder yet.
    SnapshotState& make_snapshot(const Root& root);
    /// Frees what no snapshot with a holder has.
    void reclaim();

    /// Once for the table, and once for each snapshot that has had a holder. The last destroys it.
    void release();

private:
    [[nodiscard]] bool is_shared(const Node& node) const {
        return !snapshots_.empty() && node.birth <= snapshots_.back()->number;
    }
    void replace(Node*& link, bool is_chunk);
    [[nodiscard]] std::pair<std::size_t, std::size_t> layout_of(bool is_chunk) const;
    void free(Node& node, bool is_chunk);
    void trim_free_lists();

    struct FreeList {
        std::pmr::vector<void*> blocks;
        std::size_t used = 0;  ///< In place of others, since the last snapshot.
    };

    const ChunkType& type_;
    std::pmr::memory_resource* memory_;
    std::atomic<std::size_t> users_{1};  ///< Acquire and release, as in `std::shared_ptr`.
    std::uint64_t next_number_ = 0;
    std::pmr::vector<SnapshotState*> snapshots_;  ///< The oldest first.
    std::pmr::vector<SnapshotState*> free_snapshots_;
    std::array<FreeList, 2> free_lists_;  ///< Branches, and chunks.
};

}  // namespace throng::state::detail
