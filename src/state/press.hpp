// The memory of a Table: its nodes, and the editions that have them.
//
// Nodes have no counts, since copying a branch would then touch each of its children. A node is in
// the editions from its birth until it is replaced. It then goes to the latest of those, and when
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

struct Edition {
    Edition(Press& maker, std::pmr::memory_resource* memory) : press(maker), replaced(memory) {}

    Press& press;
    /// Only a holder adds to it. The last decrement releases all reads to the writer's acquire.
    std::atomic<std::size_t> holders{0};
    std::uint64_t number = 0;
    Root root;
    std::pmr::vector<Replaced> replaced;
};

/// The table's thread alone uses it, but for `release`.
class Press {
public:
    Press(const ChunkType& type, std::pmr::memory_resource* memory);
    Press(const Press&) = delete;
    Press& operator=(const Press&) = delete;
    ~Press();

    /// Replaces a node that an edition has by a copy, and makes one where there is none.
    template <class Kind>
    Kind& own(Node*& link) {
        if (link == nullptr || is_shared(*link)) replace(link, std::is_same_v<Kind, Chunk>);
        return static_cast<Kind&>(*link);
    }
    void drop(Node& node, bool is_chunk);
    /// With the nodes below it.
    void drop_all(Node* node, unsigned height);

    /// Without a holder yet.
    Edition& print(const Root& root);
    /// Frees what no edition with a holder has.
    void reclaim();

    /// Once for the table, and once for each edition that has had a holder. The last destroys it.
    void release();

private:
    [[nodiscard]] bool is_shared(const Node& node) const {
        return !editions_.empty() && node.birth <= editions_.back()->number;
    }
    void replace(Node*& link, bool is_chunk);
    [[nodiscard]] std::pair<std::size_t, std::size_t> layout_of(bool is_chunk) const;
    void free(Node& node, bool is_chunk);
    void trim_spares();

    struct Spares {
        std::pmr::vector<void*> blocks;
        std::size_t used = 0;  ///< In place of others, since the last edition.
    };

    const ChunkType& type_;
    std::pmr::memory_resource* memory_;
    std::atomic<std::size_t> users_{1};  ///< Acquire and release, as in `std::shared_ptr`.
    std::uint64_t next_number_ = 0;
    std::pmr::vector<Edition*> editions_;  ///< The oldest first.
    std::pmr::vector<Edition*> spare_editions_;
    std::array<Spares, 2> spares_;  ///< Branches, and chunks.
};

}  // namespace throng::state::detail
