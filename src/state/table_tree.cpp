#include <algorithm>

#include "node_pool.hpp"
#include "throng/core/result.hpp"

namespace throng::state::detail {
namespace {

const Node* first_from(const Node* node, unsigned level, std::uint64_t& chunk) {
    if (node == nullptr || level == 0) return node;
    const auto& children = static_cast<const Branch*>(node)->children;
    const unsigned shift = Branch::bits * (level - 1);
    for (std::size_t i = Root::child_of(chunk, level); i < children.size(); ++i) {
        const std::uint64_t next = ((chunk >> shift) + 1) << shift;
        if (const Node* found = first_from(children[i], level - 1, chunk)) return found;
        chunk = next;
    }
    return nullptr;
}

/// The way to the chunk is the table's own.
void remove_below(NodePool& pool, Node*& link, unsigned level, std::uint64_t chunk) {
    if (level > 0) {
        auto& children = static_cast<Branch*>(link)->children;
        remove_below(pool, children[Root::child_of(chunk, level)], level - 1, chunk);
        if (std::ranges::any_of(children, [](const Node* child) { return child != nullptr; }))
            return;
    }
    pool.drop(*std::exchange(link, nullptr), level == 0);
}

NodePool& checked(NodePool* pool) {
    if (pool == nullptr) throng::detail::misuse("this Table has been moved from");
    return *pool;
}

}  // namespace

const Chunk* Root::find_next(std::uint64_t& chunk) const {
    if (chunk >> (Branch::bits * height) != 0) return nullptr;
    return static_cast<const Chunk*>(first_from(node, height, chunk));
}

SnapshotHandle::SnapshotHandle(SnapshotState& snapshot)
    : snapshot_(&snapshot), root_(snapshot.root) {
    snapshot.holders.fetch_add(1, std::memory_order_relaxed);
}

SnapshotHandle::SnapshotHandle(const SnapshotHandle& other)
    : snapshot_(other.snapshot_), root_(other.root_) {
    if (snapshot_ != nullptr) snapshot_->holders.fetch_add(1, std::memory_order_relaxed);
}

SnapshotHandle::SnapshotHandle(SnapshotHandle&& other) noexcept
    : snapshot_(std::exchange(other.snapshot_, nullptr)), root_(std::exchange(other.root_, {})) {}

SnapshotHandle& SnapshotHandle::operator=(SnapshotHandle other) noexcept {
    std::swap(snapshot_, other.snapshot_);
    std::swap(root_, other.root_);
    return *this;
}

SnapshotHandle::~SnapshotHandle() {
    if (snapshot_ == nullptr) return;
    NodePool& pool = snapshot_->pool;  // The snapshot may be reused as soon as it has no holder.
    if (snapshot_->holders.fetch_sub(1, std::memory_order_acq_rel) == 1) pool.release();
}

TableTree::TableTree(const ChunkType& type, std::pmr::memory_resource* memory)
    : pool_(throng::detail::make_owned<NodePool>(throng::detail::or_default(memory), type,
                                                 throng::detail::or_default(memory))
                .release()) {}

TableTree::TableTree(TableTree&& other) noexcept
    : root(std::exchange(other.root, {})), pool_(std::exchange(other.pool_, nullptr)) {}

TableTree& TableTree::operator=(TableTree other) noexcept {
    std::swap(root, other.root);
    std::swap(pool_, other.pool_);
    return *this;
}

TableTree::~TableTree() {
    if (pool_ == nullptr) return;
    pool_->drop_all(root.node, root.height);
    pool_->reclaim();
    pool_->release();
}

Chunk& TableTree::open(std::uint64_t chunk) {
    NodePool& pool = checked(pool_);
    for (; chunk >> (Branch::bits * root.height) != 0; ++root.height) {
        if (root.node == nullptr) continue;
        Node* above = nullptr;
        pool.make_writable<Branch>(above).children.front() = root.node;
        root.node = above;
    }
    Node** link = &root.node;
    for (unsigned level = root.height; level > 0; --level) {
        link = &pool.make_writable<Branch>(*link).children[Root::child_of(chunk, level)];
    }
    return pool.make_writable<Chunk>(*link);
}

void TableTree::remove(std::uint64_t chunk) {
    remove_below(*pool_, root.node, root.height, chunk);
}

void TableTree::reclaim() {
    checked(pool_).reclaim();
}

SnapshotHandle TableTree::publish() {
    reclaim();
    return SnapshotHandle(pool_->make_snapshot(root));
}

}  // namespace throng::state::detail
