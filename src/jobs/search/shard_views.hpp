// What one shard has of a selection. A search learns this from the shard's parts, and so reads no
// chunk in vain and seldom the record of a thing.
#pragma once

#include "search/selection.hpp"

namespace throng::jobs {

class ShardView {
public:
    /// `shard` may be null.
    void look_at(const Index& index, const Shard* shard, const Selection& selection);

    /// Returns a bit for each chunk that may have any of the selection's things.
    [[nodiscard]] std::uint64_t chunks() const { return chunks_; }
    /// False if the shard has too many parts to read. Any chunk may then have anything.
    [[nodiscard]] bool is_exact() const { return is_exact_; }
    [[nodiscard]] const ChunkList& list(Position at) const {
        return shard_->chunks[chunk_in_shard(at)];
    }
    /// False if the entry's thing is not in the selection.
    [[nodiscard]] bool may_have(Entry entry) const {
        return ((entry.key & tag_mask_) == tag_bits_ ? members_ >> member_of(entry.key) & 1U : 0) !=
               0;
    }
    /// Returns the selection's bucket that has an entry's thing, or `no_slot` if none has. Returns
    /// nothing if only the thing's record can tell.
    [[nodiscard]] std::optional<Slot> bucket_of(Entry entry, Position at) const;

private:
    static constexpr std::size_t capacity = 12;
    static unsigned member_of(Tag tag) { return tag >> 1U & 63U; }

    /// A part whose tag has the selection's bits.
    struct Alike {
        std::uint64_t chunks;
        Tag tag;
        Slot bucket;  ///< `no_slot` if that is not selected.
    };

    // None of these is set before `look_at`, since most searches use one view of many.
    const Shard* shard_;
    std::uint64_t chunks_;
    Tag tag_mask_;
    Tag tag_bits_;
    std::uint64_t members_;  ///< A bit for the `member_of` each tag that is selected.
    bool is_exact_;
    std::size_t count_;  ///< Above `capacity` if `alike_` is not whole.
    std::array<Alike, capacity> alike_;
};

/// The views of the shards that one search has been to lately.
class ShardViews {
public:
    // NOLINTNEXTLINE(*-member-init): `is_set_` says which views are.
    ShardViews(const Index& index, const Selection& selection)
        : index_(index), selection_(selection) {}

    /// Takes any tile of the shard. The view is valid until the next call.
    const ShardView& at(Position tile) {
        const Position shard = shard_of(tile);
        const unsigned place =
            static_cast<unsigned>(shard.x) % side + static_cast<unsigned>(shard.y) % side * side;
        if ((is_set_ >> place & 1U) == 0 || keys_[place] != shard_key(tile)) {
            is_set_ |= 1U << place;
            keys_[place] = shard_key(tile);
            views_[place].look_at(index_, index_.shards().find(tile), selection_);
        }
        return views_[place];
    }

private:
    static constexpr unsigned side = 4;

    const Index& index_;
    const Selection& selection_;
    unsigned is_set_ = 0;
    std::array<ShardKey, std::size_t{side} * side> keys_;
    std::array<ShardView, std::size_t{side} * side> views_;
};

}  // namespace throng::jobs
