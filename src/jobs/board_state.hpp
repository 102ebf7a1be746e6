// The parts of a Board, and the checks that its calls share.
#pragma once

#include "matcher.hpp"
#include "throng/core/detail/messages.hpp"

namespace throng::jobs {

struct BoardState {
    BoardState(const BoardOptions& options, Memory* memory)
        : ledger(options, memory),
          tickets(ledger, memory),
          turnstile(ledger, memory),
          matcher(ledger, tickets, turnstile, memory),
          nearby(memory),
          affected(memory),
          takes(memory),
          ring(memory) {}

    [[nodiscard]] Result<Slot> posted(JobId id) const;

    Ledger ledger;
    Tickets tickets;
    Turnstile turnstile;
    Matcher matcher;

    // Scratch.
    std::pmr::vector<std::pair<Thing, Slot>> nearby;
    std::pmr::vector<Step> affected;
    std::pmr::vector<Take> takes;
    std::pmr::vector<Nearest> ring;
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

}  // namespace throng::jobs
