// The life of a scaffold once it is planned: put up piece by piece, kept while it is in use, mended
// if it is cut off, and taken down.
#pragma once

#include "scaffolds/scaffold_planner.hpp"

namespace throng::colony {

/// Each look works out anew what a scaffold's one job should be, so nothing needs to be undone when
/// a job is cancelled, a tile is edited or a builder leaves.
struct ScaffoldUpkeep {
    void tend(Scaffold& scaffold) const;

    ColonyState& state;
    WallCheck& walls;
    Builders& builders;
    ScaffoldJobs& jobs;
    ScaffoldPlanner& planner;
};

}  // namespace throng::colony
