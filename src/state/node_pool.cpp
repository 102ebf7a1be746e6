#include "node_pool.hpp"

#include <algorithm>

namespace throng::state::detail {

NodePool::NodePool(const ChunkType& type, std::pmr::memory_resource* memory)
    : type_(type),
      memory_(memory),
      snapshots_(memory),
      free_snapshots_(memory),
      free_lists_{FreeList{std::pmr::vector<void*>(memory)},
                  FreeList{std::pmr::vector<void*>(memory)}} {}

NodePool::~NodePool() {
    reclaim();
    for (FreeList& free_list : free_lists_) free_list.used = 0;
    trim_free_lists();
    for (SnapshotState* snapshot : free_snapshots_)
        throng::detail::Destroy<SnapshotState>{memory_}(snapshot);
}

void NodePool::release() {
    if (users_.fetch_sub(1, std::memory_order_acq_rel) == 1) {
        throng::detail::Destroy<NodePool>{memory_}(this);
    }
}

std::pair<std::size_t, std::size_t> NodePool::layout_of(bool is_chunk) const {
    return is_chunk ? std::pair(type_.size, type_.alignment)
                    : std::pair(sizeof(Branch), alignof(Branch));
}

void NodePool::replace(Node*& link, bool is_chunk) {
    FreeList& free_list = free_lists_[std::size_t{is_chunk}];
    if (free_list.blocks.empty()) {
        const auto [size, alignment] = layout_of(is_chunk);
        free_list.blocks.push_back(memory_->allocate(size, alignment));
    }
    void* block = free_list.blocks.back();  // It stays free if a row's copy throws.
    Node* copy = nullptr;
    if (is_chunk) {
        copy = &type_.construct(block, static_cast<const Chunk*>(link));
    } else {
        copy = ::new (block) Branch(link != nullptr ? static_cast<const Branch&>(*link) : Branch{});
    }
    free_list.blocks.pop_back();
    copy->birth = next_number_;
    if (Node* original = std::exchange(link, copy)) {
        ++free_list.used;
        drop(*original, is_chunk);
    }
}

void NodePool::drop(Node& node, bool is_chunk) {
    if (!is_shared(node)) return free(node, is_chunk);
    snapshots_.back()->replaced.push_back({&node, node.birth, is_chunk});
}

void NodePool::drop_all(Node* node, unsigned height) {
    if (node == nullptr) return;
    if (height > 0) {
        for (Node* child : static_cast<Branch*>(node)->children) drop_all(child, height - 1);
    }
    drop(*node, height == 0);
}

void NodePool::free(Node& node, bool is_chunk) {
    if (is_chunk) type_.destroy(static_cast<Chunk&>(node));
    free_lists_[std::size_t{is_chunk}].blocks.push_back(&node);
}

void NodePool::reclaim() {
    for (std::size_t i = snapshots_.size(); i-- > 0;) {
        SnapshotState* snapshot = snapshots_[i];
        if (snapshot->holders.load(std::memory_order_acquire) != 0) continue;
        for (const Replaced& old : snapshot->replaced) {
            if (i > 0 && old.birth <= snapshots_[i - 1]->number) {
                snapshots_[i - 1]->replaced.push_back(old);
            } else {
                free(*old.node, old.is_chunk);
            }
        }
        snapshot->replaced.clear();
        free_snapshots_.push_back(std::exchange(snapshots_[i], nullptr));
    }
    std::erase(snapshots_, nullptr);
    trim_free_lists();
}

/// Keeps enough for a snapshot that changes twice as much as the last.
void NodePool::trim_free_lists() {
    for (const bool is_chunk : {false, true}) {
        FreeList& free_list = free_lists_[std::size_t{is_chunk}];
        const auto [size, alignment] = layout_of(is_chunk);
        for (; free_list.blocks.size() > 2 * free_list.used; free_list.blocks.pop_back()) {
            memory_->deallocate(free_list.blocks.back(), size, alignment);
        }
        free_list.used = 0;
    }
}

SnapshotState& NodePool::make_snapshot(const Root& root) {
    if (free_snapshots_.empty()) {
        free_snapshots_.push_back(
            throng::detail::make_owned<SnapshotState>(memory_, *this, memory_).release());
    }
    SnapshotState& snapshot = *snapshots_.emplace_back(free_snapshots_.back());
    free_snapshots_.pop_back();
    snapshot.number = next_number_++;
    snapshot.root = root;
    users_.fetch_add(1, std::memory_order_relaxed);
    return snapshot;
}

}  // namespace throng::state::detail
