// What the board's batch calls take and give. A batch runs on every core and overlaps its waits for
// memory, so it is several times quicker than as many single calls.
//
//     std::vector<jobs::StepReport> reports;
//     for (const Unit& unit : arrived) reports.push_back({unit.ticket, unit.goal, unit.at});
//     std::vector<jobs::Reported> results(reports.size());
//     board.report_all(reports, results);
#pragma once

#include "throng/jobs/types.hpp"

namespace throng::jobs {

/// One of many jobs that differ only in their place.
struct JobCopy {
    JobId id{};
    Position at{};
};

/// One of many workers that differ only in their place.
struct WorkerCopy {
    WorkerId id{};
    Position at{};
};

/// Says that a step is done.
struct StepReport {
    Ticket ticket{};
    /// The step's `at`, by which the batch is shared out among threads.
    Position at{};
    /// If the step ends the assignment, the worker asks for work from here, as by `request_work`.
    std::optional<Position> then_asks_from{};
};

struct Reported {
    Progress progress{};
    /// After a fetch: its stack, with the quantity that is left.
    StackView stack{};
};

/// Units to add to a stack.
struct Deposit {
    StackId stack{};
    Position at{};
    Kind kind{};
    bool forbidden = false;
    bool fixed = false;
    Units quantity = 1;
};

struct Deposited {
    /// False if the stack is elsewhere or of another sort, or would hold over `max_units`.
    bool accepted = false;
    bool is_new = false;
    /// As it was right after this deposit.
    StackView stack{};
};

}  // namespace throng::jobs
