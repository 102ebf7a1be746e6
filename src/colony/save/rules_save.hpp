// The options that are rules of the game, and so go into a save.
#pragma once

#include "data/names.hpp"

namespace throng::colony {

void save_rules(detail::Writer& out, const ColonyOptions& rules);
/// Takes from `host` what is code.
Result<ColonyOptions> load_rules(detail::Reader& in, const LoadOptions& host);

}  // namespace throng::colony
