// Shares out the time for paths in a large colony, so that a crowd on long trips makes no long
// tick.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "data/names.hpp"
#include "throng/core/detail/timing_wheel.hpp"
#include "throng/core/function_ref.hpp"

namespace throng::colony {

/// A walker first gets a search of a few expansions, which is enough for most. The rest wait
/// in line, first come first served, and a line has so many expansions in each tick. Long searches
/// have their own line, so as not to hold up the others.
class PathQueues {
public:
    using Alarm = detail::Alarm;
    static constexpr std::int64_t no_limit = INT64_MAX;

    PathQueues(std::int64_t spread, Memory* memory)
        : spread_(spread), queues_{Queue(memory), Queue(memory)} {}

    /// The limit of a search that does not wait. For a far goal it finds only a direct path.
    static std::int64_t first_try(Position from, Position to);
    /// For a walker whose search has given up, at its first try or with `limit`.
    void join(Alarm alarm, Position from, Position to, std::optional<std::int64_t> limit);

    /// Runs searches with a limit, and returns their expansions. It may `join`.
    using Search = FunctionRef<std::int64_t(std::span<const Alarm>, std::int64_t)>;
    /// Call once a tick.
    void serve(std::int64_t workers, FunctionRef<bool(Alarm)> is_live, Search search);

    /// Void alarms too, in order.
    void for_each(FunctionRef<void(Alarm)> visit) const;
    /// 0 while nobody waits and nothing is owed.
    [[nodiscard]] std::uint64_t hash(FunctionRef<bool(Alarm)> is_live) const;
    void save(detail::Writer& out, FunctionRef<bool(Alarm)> is_live) const;
    /// `used` says which slots have a walker.
    void load(detail::Reader& in, const std::vector<bool>& used);

private:
    struct Queue {
        explicit Queue(Memory* memory) : alarms(memory) {}

        /// The next `most` live ones, or all that there are.
        std::span<const Alarm> take(std::int64_t most, FunctionRef<bool(Alarm)> is_live);
        [[nodiscard]] std::vector<Slot> waiting(FunctionRef<bool(Alarm)> is_live) const;

        std::pmr::vector<Alarm> alarms;  ///< From `first` on.
        std::size_t first = 0;
        std::int64_t debt = 0;  ///< What its last searches took beyond the budget.
    };

    std::int64_t spread_;
    std::array<Queue, 2> queues_;
};

}  // namespace throng::colony
