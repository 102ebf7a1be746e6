// What all of `minds` counts in.
#pragma once

#include <cstdint>

namespace throng::minds {

/// Whose mind it is: an index of the game's, below `max_minds`. Arrays grow to the highest one.
using Who = std::uint32_t;
/// One call of `Minds::step` or `Runner::run`.
using Tick = std::int64_t;

inline constexpr Who max_minds = 1U << 26U;
inline constexpr Tick forever = Tick{1} << 61U;

}  // namespace throng::minds
