// Getting work from a board, reporting it, and asking about it.
#include "board.hpp"

using namespace throng;
using namespace throng::c;
using namespace throng::jobs;

namespace {

throng_step step_of(const Step& step) {
    return {std::bit_cast<std::uint64_t>(step.ticket),
            static_cast<std::uint64_t>(step.worker),
            static_cast<std::uint64_t>(step.job.value_or(JobId{})),
            static_cast<std::uint64_t>(step.stack),
            static_cast<std::uint64_t>(step.site),
            step.quantity,
            step.progress,
            to_c(step.at),
            static_cast<std::uint16_t>(step.kind),
            step.from_kit ? std::uint8_t{THRONG_FETCH_FROM_KIT}
                          : static_cast<std::uint8_t>(step.action),
            static_cast<std::uint8_t>(step.job.has_value()),
            static_cast<std::uint8_t>(step.tool),
            static_cast<std::uint8_t>(step.optional),
            0};
}

throng_status place_each(throng_board* board, const uint64_t* workers, const throng_position* at,
                         size_t count, Result<> (Board::*place)(WorkerId, Position)) {
    return call_for_each(
        board, workers, count, "workers", [&](BoardObject& self, uint64_t id, size_t i) {
            return (self.board.*place)(WorkerId{id}, from_c(array(at, count, "at")[i]));
        });
}

throng_status end_each(throng_board* board, const uint64_t* tickets, size_t count,
                       throng_step* next, Progress (Board::*end)(Ticket)) {
    return call_for_each(board, tickets, count, "tickets",
                         [&](BoardObject& self, uint64_t bits, size_t i) {
                             throng_step& out = array(next, count, "next")[i];
                             const auto ticket = std::bit_cast<Ticket>(bits);
                             Step ending;
                             self.board.steps(ticket, {&ending, 1});
                             const Progress progress = (self.board.*end)(ticket);
                             out = step_of(progress.next.value_or(Step{.worker = ending.worker}));
                             out.is_refused = progress.accepted ? 0 : 1;
                             return Result<>();
                         });
}

/// Gives the first step of what `assign(self, worker, at)` finds for a worker, if anything.
template <class Assign>
throng_status give_first(throng_board* board, uint64_t worker, const throng_position* at,
                         throng_step* first, Assign assign) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        throng_step& out = given(first, "first");
        const std::optional<Step> step =
            check(assign(self, WorkerId{worker}, from_c(given(at, "at"))));
        out = step_of(step.value_or(Step{.worker = WorkerId{worker}}));
    });
}

std::string explain_thing(const Board& board, int32_t things, uint64_t id) {
    if (things == THRONG_WORKERS) return to_string(check(board.explain(WorkerId{id})));
    if (things == THRONG_JOBS) return to_string(check(board.explain(JobId{id})));
    if (things != THRONG_STACKS)
        refuse("'things' must be THRONG_WORKERS, THRONG_STACKS or THRONG_JOBS");
    std::string text;
    for (const Holder& holder : check(board.explain(StackId{id})))
        text.append(text.empty() ? "" : " ").append(to_string(holder));
    return text.empty() ? "Nobody has claimed it." : text;
}

}  // namespace

throng_status throng_board_move_workers(throng_board* board, const uint64_t* workers,
                                        const throng_position* at, size_t count) {
    return place_each(board, workers, at, count, &Board::move_worker);
}

throng_status throng_board_request_work(throng_board* board, const uint64_t* workers,
                                        const throng_position* at, size_t count) {
    return place_each(board, workers, at, count, &Board::request_work);
}

throng_status throng_board_interrupt(throng_board* board, const uint64_t* workers, size_t count) {
    return call_for_each(
        board, workers, count, "workers",
        [](BoardObject& self, uint64_t id, size_t) { return self.board.interrupt(WorkerId{id}); });
}

throng_status throng_board_take_changes(throng_board* board, const throng_step** steps,
                                        size_t* count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        const Output out(steps, count);
        self.steps.clear();
        while (const std::optional<Change> change = self.board.take_change())
            self.steps.push_back(step_of(change->step.value_or(Step{.worker = change->worker})));
        out.set(self.steps);
    });
}

throng_status throng_board_step(throng_board* board, const throng_step** steps, size_t* count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        const Output out(steps, count);
        self.steps.clear();
        for (const Step& step : self.board.step()) self.steps.push_back(step_of(step));
        out.set(self.steps);
    });
}

throng_status throng_board_report(throng_board* board, const uint64_t* tickets, size_t count,
                                  throng_step* next) {
    return end_each(board, tickets, count, next, &Board::report);
}

throng_status throng_board_skip(throng_board* board, const uint64_t* tickets, size_t count,
                                throng_step* next) {
    return end_each(board, tickets, count, next, &Board::skip);
}

throng_status throng_board_report_round(throng_board* board, const uint64_t* tickets, size_t count,
                                        throng_step* next) {
    return end_each(board, tickets, count, next, &Board::report_round);
}

throng_status throng_board_current_steps(throng_board* board, const uint64_t* tickets, size_t count,
                                         throng_step* steps) {
    return call_for_each(board, tickets, count, "tickets",
                         [&](BoardObject& self, uint64_t bits, size_t i) {
                             Step current;
                             self.board.steps(std::bit_cast<Ticket>(bits), {&current, 1});
                             array(steps, count, "steps")[i] = step_of(current);
                             return Result<>();
                         });
}

throng_status throng_board_advance(throng_board* board, const uint64_t* tickets, size_t count,
                                   uint32_t work, int64_t* totals) {
    return call_for_each(
        board, tickets, count, "tickets", [&](BoardObject& self, uint64_t bits, size_t i) {
            int64_t& total = array(totals, count, "totals")[i];
            total = self.board.advance(std::bit_cast<Ticket>(bits), work).value_or(-1);
            return Result<>();
        });
}

throng_status throng_board_decline(throng_board* board, const uint64_t* tickets, size_t count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        for (const uint64_t bits : array(tickets, count, "tickets"))
            self.board.decline(std::bit_cast<Ticket>(bits));
    });
}

throng_status throng_board_reserve(throng_board* board, uint64_t worker, const throng_position* at,
                                   const throng_need* needs, size_t count, throng_step* first) {
    return give_first(board, worker, at, first, [&](BoardObject& self, WorkerId id, Position from) {
        return self.board.reserve(id, from, needs_of(self, needs, count));
    });
}

throng_status throng_board_reserve_ex(throng_board* board, uint64_t worker,
                                      const throng_position* at, const throng_need_ex* needs,
                                      size_t count, throng_step* first) {
    return give_first(board, worker, at, first, [&](BoardObject& self, WorkerId id, Position from) {
        return self.board.reserve(id, from, needs_of(self, needs, count));
    });
}

throng_status throng_board_claim_job(throng_board* board, uint64_t worker,
                                     const throng_position* at, uint64_t job, throng_step* first) {
    return give_first(board, worker, at, first, [&](BoardObject& self, WorkerId id, Position from) {
        return self.board.claim(id, from, JobId{job});
    });
}

throng_status throng_board_claim_haul(throng_board* board, uint64_t worker,
                                      const throng_position* at, uint64_t stack,
                                      const uint64_t* site, throng_step* first) {
    return give_first(board, worker, at, first, [&](BoardObject& self, WorkerId id, Position from) {
        return self.board.claim(id, from, StackId{stack},
                                site != nullptr ? std::optional(SiteId{*site}) : std::nullopt);
    });
}

throng_status throng_board_want_ex(throng_board* board, uint64_t worker, const throng_position* at,
                                   const throng_need_ex* needs, size_t count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        check(self.board.want(WorkerId{worker}, from_c(given(at, "at")),
                              needs_of(self, needs, count)));
    });
}

throng_status throng_board_want(throng_board* board, uint64_t worker, const throng_position* at,
                                const throng_need* needs, size_t count) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        check(self.board.want(WorkerId{worker}, from_c(given(at, "at")),
                              needs_of(self, needs, count)));
    });
}

throng_status throng_board_safe_stand(throng_board* board, uint64_t ticket, throng_position* stand,
                                      int32_t* found) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        const std::optional<Position> place = self.board.safe_stand(std::bit_cast<Ticket>(ticket));
        given(stand, "stand") = to_c(place.value_or(Position{}));
        given(found, "found") = int32_t{place.has_value()};
    });
}

throng_status throng_board_explain(throng_board* board, int32_t things, uint64_t id,
                                   const char** text) {
    return call<BoardObject>(board, [&](BoardObject& self) {
        given(text, "text") = (self.text = explain_thing(self.board, things, id)).c_str();
    });
}

throng_status throng_board_audit(throng_board* board) {
    return call<BoardObject>(board, [](BoardObject& self) { check(self.board.audit()); });
}

throng_status throng_board_hash(throng_board* board, uint64_t* hash) {
    return call<BoardObject>(board,
                             [&](BoardObject& self) { given(hash, "hash") = self.board.hash(); });
}

throng_status throng_board_save(throng_board* board, const void** bytes, size_t* size) {
    return call<BoardObject>(
        board, [&](BoardObject& self) { Output(bytes, size).set(self.text = self.board.save()); });
}
