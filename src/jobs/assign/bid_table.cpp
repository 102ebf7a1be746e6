#include "assign/bid_table.hpp"

namespace throng::jobs {
namespace {

constexpr std::uint8_t needs_claim = 0x80;
constexpr std::size_t heads_per_bidder = 4;

}  // namespace

void BidTable::reset(std::size_t bidders) {
    count_ = bidders;
    const std::size_t room = std::bit_ceil(bidders);
    if (bidders_.size() < room) {
        // Atomics cannot be moved, so the vectors are replaced.
        decltype(bidders_)(room, bidders_.get_allocator()).swap(bidders_);
        decltype(heads_)(heads_per_bidder * room, heads_.get_allocator()).swap(heads_);
        bids_.resize(most_bids * room);
        new_claims_.resize(most_bids * room);
    }
    mask_ = heads_per_bidder * room - 1;
    for (std::size_t i = 0; i <= mask_; ++i) heads_[i].store(no_slot, std::memory_order_relaxed);
    for (Bidder& bidder : std::span(bidders_).first(bidders)) {
        bidder.count = 0;
        bidder.has_rival.store(false, std::memory_order_relaxed);
    }
}

std::uint64_t BidTable::key_of(Thing thing, Slot target) const {
    const Slot site = thing == Thing::stack ? data_.inventory.stack(target).site : no_slot;
    return site != no_slot ? std::uint64_t{site} << 2U | static_cast<unsigned>(Thing::site)
                           : std::uint64_t{target} << 2U | static_cast<unsigned>(thing);
}

void BidTable::place(Slot slot, Slot worker, std::span<const Bid> bids) {
    const auto is_local = [&](const Bid& bid) {
        const Claimed what = bid.thing == Thing::site ? Claimed::room : Claimed::units;
        return bid.thing == Thing::job || data_.inventory.is_local(what, bid.target);
    };
    if (!std::ranges::all_of(bids, is_local)) return;
    Bidder& bidder = bidders_[slot];
    for (const Bid& bid : bids) {
        const auto index = static_cast<Slot>(slot * most_bids + bidder.count);
        const bool is_new = bid.thing != Thing::job && bid.claim == no_slot;
        const Position at = data_.place_of(bid.thing, bid.target);
        bidder.partitions[bidder.count++] =
            static_cast<std::uint8_t>(partition_of(at) | (is_new ? needs_claim : 0U));
        bids_[index] = {bid, key_of(bid.thing, bid.target), at, worker};
        detail::prefetch(&head_for(bids_[index].key));
    }
}

/// Each bid marks the last one before it with its key, so all that share a key are marked.
void BidTable::link(Slot index) {
    Placed& placed = bids_[index];
    std::atomic<Slot>& head = head_for(placed.key);
    Slot other = head.load(std::memory_order_acquire);
    do {
        placed.next = other;
    } while (!head.compare_exchange_weak(other, index, std::memory_order_acq_rel,
                                         std::memory_order_acquire));
    for (; other != no_slot; other = bids_[other].next) {
        if (bids_[other].key != placed.key || other / most_bids == index / most_bids) continue;
        bidders_[other / most_bids].has_rival.store(true, std::memory_order_relaxed);
        bidders_[index / most_bids].has_rival.store(true, std::memory_order_relaxed);
        return;
    }
}

Slot BidTable::withdraw_rival(Thing thing, Slot target) {
    const std::uint64_t key = key_of(thing, target);
    std::atomic<Slot>& head = head_for(key);
    // The list is built again without those that cannot win, so that a crowd is read only once.
    Slot kept = no_slot;
    Slot rival = no_slot;
    for (Slot index = head.load(std::memory_order_relaxed); index != no_slot;) {
        Placed& placed = bids_[index];
        const auto bidder = static_cast<Slot>(index / most_bids);
        if (is_winning(bidder) && placed.key == key) withdraw(rival = bidder);
        const Slot next = placed.next;
        if (is_winning(bidder)) placed.next = std::exchange(kept, index);
        index = next;
    }
    head.store(kept, std::memory_order_relaxed);
    return rival;
}

void BidTable::prefetch_claims(Slot bidder) const {
    for (std::size_t i = 0; i < bidders_[bidder].count; ++i) {
        const Bid& won = bid(bidder, i);
        if (won.claim != no_slot) data_.inventory.prefetch_claim(won.claim);
        if (i == 0) data_.prefetch(won.thing, won.target);
    }
}

void BidTable::award() {
    Inventory& inventory = data_.inventory;
    BatchRunner& batch = data_.batch;
    for (Slot slot = 0; slot < count_; ++slot) {
        if (!is_winning(slot)) continue;
        const Bidder& bidder = bidders_[slot];
        for (std::size_t i = 0; i < bidder.count; ++i) {
            const std::size_t index = slot * most_bids + i;
            const bool is_new = (bidder.partitions[i] & needs_claim) != 0;
            new_claims_[index] = is_new ? inventory.new_claim() : no_slot;
            batch.add(bidder.partitions[i], index);
        }
    }
    const auto serve = [&](std::size_t index) {
        Bid& bid = bids_[index].bid;
        const Slot worker = bids_[index].worker;
        if (bid.thing == Thing::job) {
            // Reading the worker would take a cache miss.
            const bool has_owners = !data_.places.owners().empty();
            return data_.jobs.take(
                bid.target, worker,
                has_owners ? std::as_const(data_).workers[worker].owner() : Owner{});
        }
        if (bid.claim != no_slot) return inventory.widen(bid.claim, bid.quantity);
        bid.claim = new_claims_[index];
        const Claimed what = bid.thing == Thing::site ? Claimed::room : Claimed::units;
        inventory.attach(bid.claim, {{}, bid.target, worker, bid.quantity, no_slot, what},
                         bid.kind);
    };
    data_.journals.open(batch.used_keys());
    batch.run_keyed(
        "make claims", [&](std::size_t index) { detail::prefetch_all<Placed>({&bids_[index], 1}); },
        [&](std::size_t index) {
            data_.prefetch(bids_[index].bid.thing, bids_[index].bid.target);
            data_.index.shards().prefetch_list(bids_[index].at);
            if (new_claims_[index] != no_slot) inventory.prefetch_claim(new_claims_[index]);
        },
        [&](std::size_t index) {
            const Bid& bid = bids_[index].bid;
            data_.index.prefetch_lists(bids_[index].at, data_.read(bid.thing, bid.target).listings);
            if (bid.thing != Thing::job) inventory.prefetch_neighbours(bid.thing, bid.target);
        },
        serve);
    data_.flush();
}

}  // namespace throng::jobs
