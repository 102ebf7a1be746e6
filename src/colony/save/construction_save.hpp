// The scaffolds, and the jobs that wait for support or for a scaffold, in a save.
#pragma once

#include "commands/command_layer.hpp"

namespace throng::colony {

/// Reads what `Construction::save` wrote, and has `commands` check the terms of the scaffolds'
/// jobs.
Result<> load_construction(detail::Reader& in, Construction& construction, CommandLayer& commands,
                           JobStore& jobs);

}  // namespace throng::colony
