// `Matching::least_walking`: workers exchange the assignments that they have just been given.
#pragma once

#include "assign/pairing.hpp"
#include "assign/tickets.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::jobs {

/// The best pairing of all takes cubic time. So workers that are near each other form blocks, each
/// block is paired exactly, and that is repeated with other blocks. No pass makes the total longer.
class Exchange {
public:
    Exchange(BoardData& data, Tickets& tickets, Executor& executor, Memory* memory);

    /// `assigned` holds the first step of each new assignment, and is kept so.
    void run(std::span<Step> assigned);

private:
    /// Those with the same terms can do each other's work, and like it as well.
    struct Terms {
        ReachableSet reachable{};
        JobType type{};
        Rank rank{};
        Units carry = 0;
        std::uint8_t skill = 0;
        Slot only = no_slot;  ///< A worker that exchanges with nobody.

        friend auto operator<=>(const Terms&, const Terms&) = default;
    };

    [[nodiscard]] Terms terms_of(const Step& step) const;
    void split(std::span<Pairing> group, int pass);

    BoardData& data_;
    Tickets& tickets_;
    Executor& executor_;
    std::pmr::vector<std::pair<Terms, Slot>> order_;  ///< With an index of `assigned`.
    std::pmr::vector<Pairing> pairings_;
    std::pmr::vector<std::span<Pairing>> groups_;
    std::pmr::vector<std::span<Pairing>> blocks_;
    std::pmr::vector<WorkerRecord> before_;
};

}  // namespace throng::jobs
