// The forms of `Board::claim` that name the very job or stack.
//
// Each first works out, by reading alone, what it could have once others gave way. So one that
// fails changes nothing.
#pragma once

#include "assign/tickets.hpp"

namespace throng::jobs {

std::optional<Step> order_job(BoardData& data, Tickets& tickets, Slot worker, Position at,
                              Slot job);
/// `site` is `no_slot` for the best.
std::optional<Step> order_haul(BoardData& data, Tickets& tickets, Slot worker, Position at,
                               Slot stack, Slot site);

}  // namespace throng::jobs
