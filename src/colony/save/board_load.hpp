// The last steps of loading a world, which every format shares.
#pragma once

#include "state/colony_state.hpp"
#include "throng/core/detail/archive.hpp"

namespace throng::colony {

/// Checks that what the parts of the world hold of each other exists, and then loads the board.
/// It is safe to audit after that.
Result<> load_board(detail::Reader& in, ColonyState& state, bool has_minds);

}  // namespace throng::colony
