// `Board::report_all`: most steps change one job, stack or site, and are applied by partition.
#pragma once

#include "assign/tickets.hpp"

namespace throng::jobs {

class ReportBatch {
public:
    ReportBatch(BoardData& data, Tickets& tickets, BidTable& bids, Memory* memory)
        : data_(data),
          tickets_(tickets),
          bids_(bids),
          fates_(memory),
          fetched_(memory),
          left_(memory),
          haulers_(memory),
          extras_(memory) {}

    void run(std::span<const StepReport> reports, std::span<Reported> results);

private:
    enum class Fate : std::uint8_t {
        done,
        in_turn,  ///< It concerns more than one partition, so it waits for one thread.
        gathers,  ///< It is applied, and the hauler has yet to choose its next stack.
    };

    void prefetch_assignment(Ticket ticket) const;
    void prefetch_target(const StepReport& report) const;
    void prefetch_next_target(const StepReport& report) const;
    [[nodiscard]] bool is_local(const StepReport& report, const Step& done) const;
    Fate apply_if_local(const StepReport& report, Reported& result, Units& fetched);
    void report_in_turn(const StepReport& report, Reported& result, Units& fetched);
    void restate_in_order(std::span<Reported> results);
    [[nodiscard]] StackView stack_after(Slot worker, const Step& fetch) const;
    void gather(std::span<const StepReport> reports, std::span<Reported> results);
    void bid_for_extra_stack(Slot bidder, Slot worker);

    BoardData& data_;
    Tickets& tickets_;
    BidTable& bids_;
    std::pmr::vector<Fate> fates_;
    std::pmr::vector<Units> fetched_;       ///< By report.
    detail::FlatMap<StackId, Units> left_;  ///< Of the stacks that were fetched from in turn.
    std::pmr::vector<Slot> haulers_;        ///< Indexes of the reports that gather.
    std::pmr::vector<ExtraStack> extras_;
};

}  // namespace throng::jobs
