// One step of the board: workers search in parallel, and their claims commit in a fixed order.
#pragma once

#include "throng/tasks/executor.hpp"
#include "tickets.hpp"

namespace throng::jobs {

/// Proposals commit by age, stage, priority, distance and worker id, so of several workers that
/// want one job the nearest gets it. A loser searches again and rejoins the line. Sleepers are
/// woken only for work that they are likely to get.
class Matcher {
public:
    Matcher(Ledger& ledger, Tickets& tickets, Executor* executor, Memory* memory);

    std::span<const Step> step();

private:
    /// Apart, so that lanes do not write to one cache line.
    struct alignas(detail::cache_line) Lane {
        explicit Lane(Memory* memory) : takes(memory) {}
        std::pmr::vector<Take> takes;
    };

    /// A proposal's place in the line. The greatest goes first, so what should be low is inverted.
    struct Turn {
        std::uint64_t seniority = 0;
        std::uint32_t earliness = 0;
        std::int32_t priority = 0;
        std::uint32_t nearness = 0;
        std::uint64_t worker = 0;
        Slot proposal = no_slot;

        friend auto operator<=>(const Turn&, const Turn&) = default;
    };

    void wake_sleepers();
    void wake_for(const Queue& queue, const Bucket& bucket);
    bool wake_nearest(const Queue& queue, Position at);
    void search_all();
    void commit_all();
    void look_ahead() const;
    void commit(Slot proposal);
    Proposal search_again(Slot worker);
    void line_up(Slot proposal);
    [[nodiscard]] Turn turn_of(Slot proposal) const;
    Slot nearer_sleeper(const Proposal& proposal);
    bool can_commit(const Proposal& proposal);

    Ledger& ledger_;
    Tickets& tickets_;
    SerialExecutor serial_;
    Executor& executor_;
    Pool<Lane> lanes_;
    std::pmr::vector<Slot> seekers_;
    std::pmr::vector<Proposal> proposals_;
    std::pmr::vector<Turn> line_;      ///< Sorted.
    std::pmr::vector<Turn> rejoined_;  ///< A heap.
    /// How many more losers may rejoin the line in this round. Later ones take their next choice at
    /// once: a crowd that wants the same jobs in the same order would search quadratically often.
    std::size_t rejoins_left_ = 0;
    std::pmr::vector<Record> beacons_;
    std::pmr::vector<Nearest> ring_;
    std::pmr::vector<Step> assigned_;
};

}  // namespace throng::jobs
