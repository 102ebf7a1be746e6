#include <algorithm>

#include "press.hpp"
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
void remove_below(Press& press, Node*& link, unsigned level, std::uint64_t chunk) {
    if (level > 0) {
        auto& children = static_cast<Branch*>(link)->children;
        remove_below(press, children[Root::child_of(chunk, level)], level - 1, chunk);
        if (std::ranges::any_of(children, [](const Node* child) { return child != nullptr; }))
            return;
    }
    press.drop(*std::exchange(link, nullptr), level == 0);
}

Press& checked(Press* press) {
    if (press == nullptr) throng::detail::misuse("this Table has been moved from");
    return *press;
}

}  // namespace

const Chunk* Root::find_next(std::uint64_t& chunk) const {
    if (chunk >> (Branch::bits * height) != 0) return nullptr;
    return static_cast<const Chunk*>(first_from(node, height, chunk));
}

EditionHandle::EditionHandle(Edition& edition) : edition_(&edition), root_(edition.root) {
    edition.holders.fetch_add(1, std::memory_order_relaxed);
}

EditionHandle::EditionHandle(const EditionHandle& other)
    : edition_(other.edition_), root_(other.root_) {
    if (edition_ != nullptr) edition_->holders.fetch_add(1, std::memory_order_relaxed);
}

EditionHandle::EditionHandle(EditionHandle&& other) noexcept
    : edition_(std::exchange(other.edition_, nullptr)), root_(std::exchange(other.root_, {})) {}

EditionHandle& EditionHandle::operator=(EditionHandle other) noexcept {
    std::swap(edition_, other.edition_);
    std::swap(root_, other.root_);
    return *this;
}

EditionHandle::~EditionHandle() {
    if (edition_ == nullptr) return;
    Press& press = edition_->press;  // The edition may be reused as soon as it has no holder.
    if (edition_->holders.fetch_sub(1, std::memory_order_acq_rel) == 1) press.release();
}

TableTree::TableTree(const ChunkType& type, std::pmr::memory_resource* memory)
    : press_(throng::detail::make_owned<Press>(throng::detail::or_default(memory), type,
                                               throng::detail::or_default(memory))
                 .release()) {}

TableTree::TableTree(TableTree&& other) noexcept
    : root(std::exchange(other.root, {})), press_(std::exchange(other.press_, nullptr)) {}

TableTree& TableTree::operator=(TableTree other) noexcept {
    std::swap(root, other.root);
    std::swap(press_, other.press_);
    return *this;
}

TableTree::~TableTree() {
    if (press_ == nullptr) return;
    press_->drop_all(root.node, root.height);
    press_->reclaim();
    press_->release();
}

Chunk& TableTree::open(std::uint64_t chunk) {
    Press& press = checked(press_);
    for (; chunk >> (Branch::bits * root.height) != 0; ++root.height) {
        if (root.node == nullptr) continue;
        Node* above = nullptr;
        press.own<Branch>(above).children.front() = root.node;
        root.node = above;
    }
    Node** link = &root.node;
    for (unsigned level = root.height; level > 0; --level) {
        link = &press.own<Branch>(*link).children[Root::child_of(chunk, level)];
    }
    return press.own<Chunk>(*link);
}

void TableTree::remove(std::uint64_t chunk) {
    remove_below(*press_, root.node, root.height, chunk);
}

EditionHandle TableTree::publish() {
    checked(press_).reclaim();
    return EditionHandle(press_->print(root));
}

}  // namespace throng::state::detail
