// The parts of a Board, and the checks that its calls share.
#pragma once

#include "assign/matcher.hpp"
#include "assign/report_batch.hpp"
#include "store/map_review.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::jobs {

struct BoardState {
    BoardState(const BoardOptions& options, Memory* memory)
        : data(options, memory),
          tickets(data, data.memory),
          throttle(data, data.memory),
          bids(data, data.memory),
          matcher(data, tickets, throttle, bids, data.memory),
          reports(data, tickets, bids, data.memory),
          map_review(data, data.memory),
          affected(memory),
          team(memory),
          takes(memory),
          ring(memory) {}

    [[nodiscard]] Result<Slot> posted(JobId id, const char* field = "id") const;

    BoardData data;
    Tickets tickets;
    RequestThrottle throttle;
    BidTable bids;
    Matcher matcher;
    ReportBatch reports;
    MapReview map_review;
    bool has_had_direct_orders = false;  ///< Until then `is_forced` need not find its worker.

    // Scratch.

    std::pmr::vector<Step> affected;
    std::pmr::vector<Slot> team;
    std::pmr::vector<Take> takes;
    std::pmr::vector<Nearest> ring;
};

/// Flushes the journals when a call of the board ends, by whichever way.
class FlushAtEnd {
public:
    explicit FlushAtEnd(BoardState& board) : data_(board.data) {}
    FlushAtEnd(const FlushAtEnd&) = delete;
    FlushAtEnd& operator=(const FlushAtEnd&) = delete;
    ~FlushAtEnd() { data_.flush(); }

private:
    BoardData& data_;
};

Error too_far(Position at, const char* field);

inline Result<> check_position(Position at, const char* field = "at") {
    if (allowed_positions.contains(at)) return {};
    return too_far(at, field);
}

template <class GameId>
std::string number_of(GameId id) {
    return std::to_string(static_cast<std::uint64_t>(id));
}

template <class GameId>
Error unknown(const char* thing, GameId id, const char* field = "id") {
    return {ErrorCode::not_found, thing + (" " + number_of(id)) + " is not on the board", field};
}

/// Checks a call that says where a worker is, and returns the worker's slot.
inline Result<Slot> find_at(const WorkerStore& workers, WorkerId id, Position at) {
    THRONG_TRY(check_position(at));
    const Slot slot = workers.find(id);
    if (slot == no_slot) return unknown("worker", id);
    return slot;
}

}  // namespace throng::jobs
