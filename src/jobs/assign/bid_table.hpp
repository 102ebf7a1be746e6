// Lets workers claim in parallel. Each bids for all that it wants. One that has no rival for any of
// it wins whatever the order, and so all of those are served at once, each partition on one thread.
#pragma once

#include <atomic>

#include "store/board_data.hpp"

namespace throng::jobs {

/// What a worker asks of one job, stack or site.
struct Bid {
    Thing thing = Thing::job;
    Kind kind{};  ///< Of the room.
    Slot target = no_slot;
    Units quantity = 0;
    Slot claim = no_slot;  ///< Of the room, if it has some there already. Then that which it won.
};

/// Bidders are numbered from 0 by the caller.
class BidTable {
public:
    static constexpr std::size_t most_bids = 4;

    BidTable(BoardData& data, Memory* memory)
        : data_(data), bidders_(memory), bids_(memory), heads_(memory), new_claims_(memory) {}

    void reset(std::size_t bidders);
    /// Any thread may call it, once for each bidder. A bidder that may not be served in parallel is
    /// not entered, and neither is one with no bids.
    void place(Slot bidder, Slot worker, std::span<const Bid> bids);
    /// Must follow, on the same thread.
    void find_rivals(Slot bidder) {
        for (Slot i = 0; i < bidders_[bidder].count; ++i)
            link(static_cast<Slot>(bidder * most_bids + i));
    }
    void prefetch(Slot bidder) const {
        detail::prefetch_all(std::span(bids_).subspan(bidder * most_bids, 2));
    }
    /// Asks for what a winner's first step reads.
    void prefetch_claims(Slot bidder) const;

    /// Once all have bid: whether it is entered, and has no rival.
    [[nodiscard]] bool is_winning(Slot bidder) const {
        return bidders_[bidder].count != 0 &&
               !bidders_[bidder].has_rival.load(std::memory_order_relaxed);
    }
    void withdraw(Slot bidder) { bidders_[bidder].count = 0; }
    /// Withdraws the winning bidder that a claim on this would get in the way of, and returns it
    /// or `no_slot`.
    Slot withdraw_rival(Thing thing, Slot target);

    /// Takes the jobs and makes the claims of the winners. The claims are not yet in their chains.
    void award();
    [[nodiscard]] const Bid& bid(Slot bidder, std::size_t index) const {
        return bids_[bidder * most_bids + index].bid;
    }

private:
    /// Small, since one thread reads them all.
    struct Bidder {
        std::uint8_t count = 0;
        /// Relaxed: the end of the loop that places the bids publishes it.
        std::atomic<bool> has_rival{false};
        /// Of each bid. The high bit is set if it needs a new claim.
        std::array<std::uint8_t, most_bids> partitions{};
    };
    struct Placed {
        Bid bid{};
        std::uint64_t key = 0;
        Position at{};
        Slot worker = no_slot;
        Slot next = no_slot;  ///< With the same hash.
    };

    /// A stack in a site changes with it, so they have one key.
    [[nodiscard]] std::uint64_t key_of(Thing thing, Slot target) const;
    std::atomic<Slot>& head_for(std::uint64_t key) {
        return heads_[static_cast<std::size_t>(detail::scramble(key)) & mask_];
    }
    void link(Slot index);

    BoardData& data_;
    std::pmr::vector<Bidder> bidders_;
    std::pmr::vector<Placed> bids_;
    /// A release that links a bid pairs with the acquire of whoever follows the list to it.
    std::pmr::vector<std::atomic<Slot>> heads_;
    std::pmr::vector<Slot> new_claims_;  ///< By bid.
    std::size_t count_ = 0;              ///< Of the bidders in use.
    std::size_t mask_ = 0;               ///< Of the heads in use.
};

}  // namespace throng::jobs
