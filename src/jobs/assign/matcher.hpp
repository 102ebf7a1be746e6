// One step of the board: workers search in parallel, and their claims commit in a fixed order.
#pragma once

#include "assign/exchange.hpp"
#include "assign/lookalikes.hpp"
#include "assign/recruiter.hpp"
#include "assign/request_throttle.hpp"
#include "assign/second_look.hpp"
#include "assign/waker.hpp"

namespace throng::jobs {

/// Proposals commit by age, stage, priority, distance and worker id, so of several workers that
/// want one job the nearest gets it. A loser searches again and rejoins the line.
///
/// One that is likely to lose is in line as a guess, and is worked out only if its turn comes.
///
/// Most proposals have no rival, and would commit wherever they stood. They stay out of the line,
/// unless one that is in it comes to want the same, and commit afterwards in parallel.
class Matcher {
public:
    Matcher(BoardData& data, Tickets& tickets, RequestThrottle& throttle, BidTable& bids,
            Memory* memory);

    std::span<const Step> step();
    /// For one worker that is off duty.
    std::optional<Step> claim(Slot worker);

    SecondLook& second_look() { return second_look_; }
    [[nodiscard]] const SecondLook& second_look() const { return second_look_; }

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
        Distance nearness = 0;
        std::uint64_t worker = 0;
        Slot proposal = no_slot;

        friend auto operator<=>(const Turn&, const Turn&) = default;
    };

    /// The first so many of `assigned_` have had their second look.
    void match(std::size_t reviewed);
    void search_all();
    void commit_all();
    void commit_line();
    void commit_winners();
    /// Puts in line the winning bidders that a proposal is in the way of. Says if there were any.
    bool challenge(const Proposal& proposal);
    /// Whether a proposal's outcome may depend on any that commits before it.
    [[nodiscard]] bool depends_on_all(const Proposal& proposal) const;
    /// False if it is still in line.
    bool commit(Slot proposal);
    void call_lookalikes_of(Slot proposal);
    /// What came of one look at the proposal whose turn it is.
    enum class Verdict : std::uint8_t { stands, has_grown, is_lost, waits };
    /// Takes a proposal one step towards being complete.
    Verdict deepen(Slot proposal);
    /// Puts in line a sleeper who is nearer to a proposal's work, and says if there was one.
    bool wake_nearer_sleeper(Slot proposal);
    /// Completes a proposal and returns true, unless a nearer sleeper is likely to get its work.
    bool complete_if_nearest(Proposal& proposal, std::pmr::vector<Take>& takes) const;
    Proposal search_again(Slot worker, Guess guess = Guess::always);
    /// False if it has found nothing, and is done with.
    bool line_up(Slot proposal);
    [[nodiscard]] Turn turn_of(Slot proposal);
    Step open(Proposal& proposal);
    void recruit(Slot job);
    /// Else the worker sleeps.
    void take_over_or_sleep(const Proposal& nothing);
    bool can_commit(const Proposal& proposal);

    BoardData& data_;
    Tickets& tickets_;
    RequestThrottle& throttle_;
    BidTable& bids_;
    Executor& executor_;
    Exchange exchange_;
    Pool<Lane> lanes_;
    std::pmr::vector<Slot> seekers_;
    Waker waker_;
    SecondLook second_look_;
    std::pmr::vector<Proposal> proposals_;
    Recruiter recruiter_;
    Lookalikes lookalikes_;
    std::size_t bidders_ = 0;  ///< The first so many proposals may have winning bids.
    std::pmr::vector<Slot> winners_;
    std::pmr::vector<Turn> line_;      ///< Sorted.
    std::pmr::vector<Turn> rejoined_;  ///< A heap.
    /// How many more losers may rejoin the line in this round. Later ones take their next choice at
    /// once: a crowd that wants the same jobs in the same order would search quadratically often.
    std::size_t rejoins_left_ = 0;
    std::pmr::vector<Nearest> ring_;
    std::pmr::vector<Step> assigned_;
};

}  // namespace throng::jobs
