// Several stacks in one trip.
#pragma once

#include "ledger.hpp"

namespace throng::jobs {

/// Claims one more stack, and room for it, for a hauler that has picked up all that it had claimed.
/// Choosing only then leaves it the stacks that no idle hauler wanted.
void gather_more(Ledger& ledger, Slot hauler);

}  // namespace throng::jobs
