#include "gazetteer.hpp"

namespace throng::jobs {
namespace {

constexpr std::size_t lists_at_once = 16;

constexpr Position block_of(Position at) {
    return {at.x >> 3, at.y >> 3, at.z};
}

/// Blocks whose levels are far apart may share one.
constexpr std::uint64_t block_key(Position block) {
    constexpr std::uint64_t mask = (1U << 22U) - 1;
    return (static_cast<std::uint64_t>(block.x) & mask) |
           (static_cast<std::uint64_t>(block.y) & mask) << 22U |
           static_cast<std::uint64_t>(block.z) << 44U;
}

}  // namespace

void Gazetteer::add(Thing thing, Slot slot, Position at) {
    Pool<Entry>& entries = entries_[static_cast<std::size_t>(thing)];
    while (entries.extent() <= slot) entries.acquire();
    ++size_;
    blocks_.prefetch(block_key(block_of(at)));
    queue({slot << 2U | static_cast<Name>(thing), at, true});
}

void Gazetteer::remove(Thing thing, Slot slot) {
    --size_;
    queue({slot << 2U | static_cast<Name>(thing)});
}

void Gazetteer::queue(const Change& change) {
    detail::prefetch(&entry(change.name));
    changes_[queued_++] = change;
    if (queued_ == changes_.size()) flush();
}

void Gazetteer::flush() {
    const std::span<const Change> changes = std::span(changes_).first(std::exchange(queued_, 0));
    for (const auto& [name, at, adds] : changes) {
        const Entry& own = entry(name);
        const Name next = adds ? blocks_.value_or(block_key(block_of(at)), no_slot) : own.hook.next;
        if (next != no_slot) detail::prefetch(&entry(next));
        if (adds) continue;
        own.hook.previous != no_slot ? detail::prefetch(&entry(own.hook.previous))
                                     : blocks_.prefetch(block_key(block_of(own.at)));
    }
    for (const auto& [name, at, adds] : changes) {
        Entry& own = entry(name);
        if (adds) {
            Name& first = blocks_.find_or_add(block_key(block_of(at)), no_slot);
            if (first != no_slot) entry(first).hook.previous = name;
            own = {{no_slot, std::exchange(first, name)}, at};
            continue;
        }
        const auto [previous, next] = own.hook;
        if (next != no_slot) entry(next).hook.previous = previous;
        if (previous != no_slot) {
            entry(previous).hook.next = next;
        } else if (next != no_slot) {
            *blocks_.find(block_key(block_of(own.at))) = next;
        } else {
            blocks_.erase(block_key(block_of(own.at)));
        }
    }
}

void Gazetteer::for_each_in(const Box& box, FunctionRef<void(Thing, Slot)> visit) {
    flush();
    list_blocks(box);
    // A step along each list in turn, so that their cache misses overlap.
    for (std::size_t first = 0; first < heads_.size(); first += lists_at_once) {
        std::span<Name> lists = std::span(heads_).subspan(first);
        for (lists = lists.first(std::min(lists.size(), lists_at_once)); !lists.empty();) {
            std::size_t left = 0;
            for (const Name name : lists) {
                const Entry& own = entry(name);
                if (own.hook.next != no_slot)
                    detail::prefetch(&entry(lists[left++] = own.hook.next));
                if (box.contains(own.at)) visit(static_cast<Thing>(name & 3U), name >> 2U);
            }
            lists = lists.first(left);
        }
    }
}

void Gazetteer::list_blocks(const Box& box) {
    heads_.clear();
    const auto visit_block = [&](std::uint64_t /*key*/, Name name) {
        if (name != no_slot) detail::prefetch(&entry(heads_.emplace_back(name)));
    };
    const Position low = block_of(box.min);
    const Position high = block_of(box.max);
    if (high.x < low.x || high.y < low.y) return;
    const std::int64_t most =
        std::min<std::int64_t>(static_cast<std::int64_t>(blocks_.size()), 1 << 19);
    const std::int64_t on_a_level = std::int64_t{high.x - low.x + 1} * (high.y - low.y + 1);
    if (on_a_level > most || on_a_level * (high.z - low.z + 1) > most) {
        return blocks_.for_each(visit_block);
    }
    for (Position block = low; block.z <= high.z; ++block.z) {
        for (block.y = low.y; block.y <= high.y; ++block.y) {
            for (block.x = low.x; block.x <= high.x; ++block.x) {
                visit_block(0, blocks_.value_or(block_key(block), no_slot));
            }
        }
    }
}

}  // namespace throng::jobs
