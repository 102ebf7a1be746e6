// One step of the board: workers search in parallel, and their claims commit in a fixed order.
#pragma once

#include "exchange.hpp"
#include "recruiter.hpp"
#include "turnstile.hpp"
#include "twins.hpp"
#include "waker.hpp"

namespace throng::jobs {

/// Proposals commit by age, stage, priority, distance and worker id, so of several workers that
/// want one job the nearest gets it. A loser searches again and rejoins the line.
class Matcher {
public:
    Matcher(Ledger& ledger, Tickets& tickets, Turnstile& turnstile, Memory* memory);

    std::span<const Step> step();
    /// For one worker that is off duty.
    std::optional<Step> claim(Slot worker);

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

    void search_all();
    void commit_all();
    void look_ahead() const;
    /// False if it is still in line.
    bool commit(Slot proposal);
    void call_twins_of(Slot proposal);
    Proposal search_again(Slot worker);
    /// False if it has found nothing, and is done with.
    bool line_up(Slot proposal);
    [[nodiscard]] Turn turn_of(Slot proposal) const;
    Step open(Proposal& proposal);
    void recruit(Slot job);
    /// Else the worker sleeps.
    void take_over_or_sleep(const Proposal& nothing);
    bool can_commit(const Proposal& proposal);

    Ledger& ledger_;
    Tickets& tickets_;
    Turnstile& turnstile_;
    SerialExecutor serial_;
    Executor& executor_;
    Exchange exchange_;
    Pool<Lane> lanes_;
    std::pmr::vector<Slot> seekers_;
    Waker waker_;
    std::pmr::vector<Proposal> proposals_;
    Recruiter recruiter_;
    Twins twins_;
    std::pmr::vector<Turn> line_;      ///< Sorted.
    std::pmr::vector<Turn> rejoined_;  ///< A heap.
    /// How many more losers may rejoin the line in this round. Later ones take their next choice at
    /// once: a crowd that wants the same jobs in the same order would search quadratically often.
    std::size_t rejoins_left_ = 0;
    std::pmr::vector<Nearest> ring_;
    std::pmr::vector<Step> assigned_;
};

}  // namespace throng::jobs
