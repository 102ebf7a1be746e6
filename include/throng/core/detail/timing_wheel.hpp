// Who wakes at which tick. A sleeper costs nothing in the ticks between.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <vector>

#include "throng/core/detail/pool.hpp"

namespace throng::detail {

/// Alarms are not cancelled. One is void if its stamp is no longer the sleeper's.
struct Alarm {
    Slot who = no_slot;
    std::uint32_t stamp = 0;

    friend auto operator<=>(const Alarm&, const Alarm&) = default;
};

/// The ticks share one stock of blocks. With a vector each, all would in time grow to the largest
/// burst.
class TimingWheel {
public:
    using Tick = std::int64_t;

    /// `first` is the tick that `take` gives first.
    explicit TimingWheel(Memory* memory, Tick first = 0)
        : near_(span, memory), blocks_(memory), far_(memory), next_(first) {}

    /// A tick that has been taken means the next one.
    void add(Tick tick, Alarm alarm) {
        if (tick < next_ + span) return append((std::max)(tick, next_), alarm);
        far_.emplace_back(tick, alarm);
        std::ranges::push_heap(far_, std::greater{});
    }

    /// Whether the next tick has any alarm, live or void.
    [[nodiscard]] bool has_due() const { return near_[index_of(next_)].first != no_slot; }

    /// Replaces `due` with the alarms of the next tick. Call once a tick.
    void take(std::pmr::vector<Alarm>& due) {
        Chain& chain = near_[index_of(next_)];
        due.clear();
        for_each_block(chain, [&](std::span<const Alarm> alarms) {
            due.insert(due.end(), alarms.begin(), alarms.end());
        });
        if (chain.first != no_slot) blocks_[chain.last].next = std::exchange(free_, chain.first);
        chain = {};
        ++next_;
        for (; !far_.empty() && far_.front().first < next_ + span; far_.pop_back()) {
            std::ranges::pop_heap(far_, std::greater{});
            append(far_.back().first, far_.back().second);
        }
    }

    /// Forgets the far alarms for which `is_live(tick, alarm)` is false, whenever they have
    /// doubled.
    template <class IsLive>
    void sweep(IsLive is_live) {
        if (far_.size() < 2 * swept_size_ + span) return;
        std::erase_if(far_, [&](const auto& entry) { return !is_live(entry.first, entry.second); });
        std::ranges::sort(far_);  // Which is a heap.
        far_.erase(std::ranges::unique(far_).begin(), far_.end());
        swept_size_ = far_.size();
    }

    /// Calls `visit(tick, alarm)`. Adding them to another wheel in that order keeps their order.
    template <class Visit>
    void for_each(Visit visit) const {
        for (Tick tick = next_; tick < next_ + span; ++tick) {
            for_each_block(near_[index_of(tick)], [&](std::span<const Alarm> alarms) {
                for (const Alarm alarm : alarms) visit(tick, alarm);
            });
        }
        for (const auto& [tick, alarm] : far_) visit(tick, alarm);
    }

private:
    static constexpr Tick span = 256;

    static constexpr std::uint32_t block_size = 63;

    struct Block {
        Slot next = no_slot;
        std::array<Alarm, block_size> alarms{};
    };
    /// The alarms of one tick.
    struct Chain {
        Slot first = no_slot;
        Slot last = no_slot;
        std::uint32_t in_last = block_size;
    };

    static std::size_t index_of(Tick tick) { return static_cast<std::size_t>(tick) % span; }

    void append(Tick tick, Alarm alarm) {
        Chain& chain = near_[index_of(tick)];
        if (chain.in_last == block_size) extend(chain);
        blocks_[chain.last].alarms[chain.in_last++] = alarm;
    }

    THRONG_NOINLINE void extend(Chain& chain) {
        if (free_ == no_slot) {
            free_ = static_cast<Slot>(blocks_.size());
            blocks_.emplace_back();
        }
        const Slot block = std::exchange(free_, blocks_[free_].next);
        blocks_[block].next = no_slot;
        (chain.first == no_slot ? chain.first : blocks_[chain.last].next) = block;
        chain.last = block;
        chain.in_last = 0;
    }

    template <class Visit>
    void for_each_block(const Chain& chain, Visit visit) const {
        for (Slot block = chain.first; block != no_slot; block = blocks_[block].next) {
            if (const Slot next = blocks_[block].next; next != no_slot)
                prefetch_all<Block>({&blocks_[next], 1});
            const std::span<const Alarm> alarms = blocks_[block].alarms;
            visit(block == chain.last ? alarms.first(chain.in_last) : alarms);
        }
    }

    std::pmr::vector<Chain> near_;
    std::pmr::vector<Block> blocks_;
    Slot free_ = no_slot;
    std::pmr::vector<std::pair<Tick, Alarm>> far_;  ///< A heap.
    std::size_t swept_size_ = 0;
    Tick next_;
};

}  // namespace throng::detail
