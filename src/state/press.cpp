#include "press.hpp"

#include <algorithm>

namespace throng::state::detail {

Press::Press(const ChunkType& type, std::pmr::memory_resource* memory)
    : type_(type),
      memory_(memory),
      editions_(memory),
      spare_editions_(memory),
      spares_{Spares{std::pmr::vector<void*>(memory)}, Spares{std::pmr::vector<void*>(memory)}} {}

Press::~Press() {
    reclaim();
    for (Spares& spares : spares_) spares.used = 0;
    trim_spares();
    for (Edition* edition : spare_editions_) throng::detail::Destroy<Edition>{memory_}(edition);
}

void Press::release() {
    if (users_.fetch_sub(1, std::memory_order_acq_rel) == 1) {
        throng::detail::Destroy<Press>{memory_}(this);
    }
}

std::pair<std::size_t, std::size_t> Press::layout_of(bool is_chunk) const {
    return is_chunk ? std::pair(type_.size, type_.alignment)
                    : std::pair(sizeof(Branch), alignof(Branch));
}

void Press::replace(Node*& link, bool is_chunk) {
    Spares& spares = spares_[std::size_t{is_chunk}];
    if (spares.blocks.empty()) {
        const auto [size, alignment] = layout_of(is_chunk);
        spares.blocks.push_back(memory_->allocate(size, alignment));
    }
    void* block = spares.blocks.back();  // It stays a spare if a row's copy throws.
    Node* copy = nullptr;
    if (is_chunk) {
        copy = &type_.construct(block, static_cast<const Chunk*>(link));
    } else {
        copy = ::new (block) Branch(link != nullptr ? static_cast<const Branch&>(*link) : Branch{});
    }
    spares.blocks.pop_back();
    copy->birth = next_number_;
    if (Node* original = std::exchange(link, copy)) {
        ++spares.used;
        drop(*original, is_chunk);
    }
}

void Press::drop(Node& node, bool is_chunk) {
    if (!is_shared(node)) return free(node, is_chunk);
    editions_.back()->replaced.push_back({&node, node.birth, is_chunk});
}

void Press::drop_all(Node* node, unsigned height) {
    if (node == nullptr) return;
    if (height > 0) {
        for (Node* child : static_cast<Branch*>(node)->children) drop_all(child, height - 1);
    }
    drop(*node, height == 0);
}

void Press::free(Node& node, bool is_chunk) {
    if (is_chunk) type_.destroy(static_cast<Chunk&>(node));
    spares_[std::size_t{is_chunk}].blocks.push_back(&node);
}

void Press::reclaim() {
    for (std::size_t i = editions_.size(); i-- > 0;) {
        Edition* edition = editions_[i];
        if (edition->holders.load(std::memory_order_acquire) != 0) continue;
        for (const Replaced& old : edition->replaced) {
            if (i > 0 && old.birth <= editions_[i - 1]->number) {
                editions_[i - 1]->replaced.push_back(old);
            } else {
                free(*old.node, old.is_chunk);
            }
        }
        edition->replaced.clear();
        spare_editions_.push_back(std::exchange(editions_[i], nullptr));
    }
    std::erase(editions_, nullptr);
    trim_spares();
}

/// Keeps enough for an edition that changes twice as much as the last.
void Press::trim_spares() {
    for (const bool is_chunk : {false, true}) {
        Spares& spares = spares_[std::size_t{is_chunk}];
        const auto [size, alignment] = layout_of(is_chunk);
        for (; spares.blocks.size() > 2 * spares.used; spares.blocks.pop_back()) {
            memory_->deallocate(spares.blocks.back(), size, alignment);
        }
        spares.used = 0;
    }
}

Edition& Press::print(const Root& root) {
    if (spare_editions_.empty()) {
        spare_editions_.push_back(
            throng::detail::make_owned<Edition>(memory_, *this, memory_).release());
    }
    Edition& edition = *editions_.emplace_back(spare_editions_.back());
    spare_editions_.pop_back();
    edition.number = next_number_++;
    edition.root = root;
    users_.fetch_add(1, std::memory_order_relaxed);
    return edition;
}

}  // namespace throng::state::detail
