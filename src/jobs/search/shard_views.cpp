#include "search/shard_views.hpp"

namespace throng::jobs {

void ShardView::look_at(const Index& index, const Shard* shard, const Selection& selection) {
    constexpr std::uint32_t most_extra_parts = 48;
    shard_ = shard;
    chunks_ = 0;
    members_ = 0;
    count_ = 0;
    is_exact_ = shard == nullptr || shard->extra_parts <= most_extra_parts;
    tag_mask_ = tags::category;
    tag_bits_ = 0;
    if (shard == nullptr) return;

    const auto add = [&](Slot slot) {
        const Part& part = index.part(*shard, slot);
        if ((part.tag & selection.tag_mask()) != selection.tag_bits()) return;

        const bool is_selected = selection.has(part.bucket);
        if (count_ < capacity)
            alike_[count_] = {part.chunks, part.tag, is_selected ? part.bucket : no_slot};
        ++count_;
        if (!is_selected) return;
        if (chunks_ == 0) tag_bits_ = part.tag;
        tag_mask_ &= ~(part.tag ^ tag_bits_);
        chunks_ |= part.chunks;
        members_ |= std::uint64_t{1} << member_of(part.tag);
    };
    if (is_exact_)
        for_each_bit(shard->parts_tagged(selection.tag_mask(), selection.tag_bits()), add);
    if (is_exact_ && shard->extra_parts != 0) index.for_each_extra_part(*shard, add);
    tag_bits_ &= tag_mask_;
    if (is_exact_) return;
    chunks_ = members_ = ~std::uint64_t{0};
    tag_mask_ = selection.tag_mask();
    tag_bits_ = selection.tag_bits();
}

/// An entry with a category's tag is counted in at least one part that has this tag and its chunk.
std::optional<Slot> ShardView::bucket_of(Entry entry, Position at) const {
    if (!is_exact_ || count_ > capacity) return std::nullopt;
    std::optional<Slot> found;
    for (const Alike& part : std::span(alike_).first(count_)) {
        if (part.tag != (entry.key & tags::category) ||
            (part.chunks >> chunk_in_shard(at) & 1U) == 0)
            continue;
        if (found && found != part.bucket) return std::nullopt;
        found = part.bucket;
    }
    return found.value_or(no_slot);
}

}  // namespace throng::jobs
