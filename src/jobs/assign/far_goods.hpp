// Porters take the nearest goods, so while those keep coming, far ones would lie for ever.
//
// Each shard is inspected once in 1,024 steps. Of the loose stacks that have gone unclaimed since
// the last time, two become overdue. Each of those replaces the new haul of the porter nearest to
// it.
#pragma once

#include <deque>

#include "assign/tickets.hpp"

namespace throng::jobs {

class FarGoods {
public:
    FarGoods(BoardData& data, Tickets& tickets, Memory* memory)
        : data_(data),
          tickets_(tickets),
          overdue_(memory),
          shards_(memory),
          loose_(memory),
          takes_(memory) {}

    /// Call once a step. `assigned` holds the first step of each new assignment, and is kept so.
    void run(std::span<Step> assigned);

    [[nodiscard]] const std::pmr::deque<StackId>& overdue() const { return overdue_; }
    void load(detail::Reader& in) { in(overdue_); }

private:
    void inspect(const Shard& shard);
    /// Returns false if the stack is still overdue.
    bool send_porter(StackId id, std::span<Step> assigned);

    BoardData& data_;
    Tickets& tickets_;
    std::pmr::deque<StackId> overdue_;
    // Scratch.
    std::pmr::vector<const Shard*> shards_;
    std::pmr::vector<Slot> loose_;
    std::pmr::vector<Take> takes_;
};

}  // namespace throng::jobs
