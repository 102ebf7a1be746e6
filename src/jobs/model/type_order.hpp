// The order in which job types are handed out within a step.
#pragma once

#include <span>
#include <vector>

#include "model/category.hpp"
#include "model/trade.hpp"
#include "throng/core/detail/flat_map.hpp"

namespace throng::jobs {

/// A worker that loses its first choice falls back to a later type in its list. If that type's jobs
/// were already given away, a further worker could hold one that this one is nearer to. So a type
/// is handed out after all that any worker prefers to it. Types that workers rank both ways round,
/// or equally, are handed out together.
class TypeOrder {
public:
    explicit TypeOrder(Memory* memory)
        : workers_(memory), stages_(memory), pairs_(memory), frontier_(memory) {}

    /// `change` is 1 for a worker that joins, and -1 for one that leaves.
    void count(std::span<const Trade> trades, int change);
    /// Call between `count` and `stage`.
    void update();
    /// Lower is earlier.
    [[nodiscard]] std::uint32_t stage(JobType type) const {
        return stages_.value_or(type, {}).preferred;
    }

private:
    /// A type in the high half, and the one that follows it in some list in the low half.
    using Pair = std::uint32_t;

    struct Stage {
        /// How many other types lead to this one. Types that lead to each other count the same.
        std::uint32_t preferred = 0;
        std::uint32_t counted_for = no_slot;
    };

    detail::FlatMap<Pair, std::int64_t> workers_;
    detail::FlatMap<JobType, Stage> stages_;
    std::pmr::vector<Pair> pairs_;
    std::pmr::vector<std::uint32_t> frontier_;
    bool stale_ = false;
};

}  // namespace throng::jobs
