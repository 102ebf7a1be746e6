// The options that are rules of the game, and so go into a save.
#pragma once

#include "data/names.hpp"

namespace throng::colony {

void save_rules(detail::Writer& out, const ColonyOptions& rules);
/// Takes from `host` what is code.
Result<ColonyOptions> load_rules(detail::Reader& in, const LoadOptions& host);

/// What `Colony::define` has added. It follows the rules, and is not in format 2.
void save_later_definitions(detail::Writer& out, std::span<const Definitions> all);
Result<std::vector<Definitions>> load_later_definitions(detail::Reader& in,
                                                        const LoadOptions& host);

}  // namespace throng::colony
