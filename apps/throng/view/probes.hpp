// What the viewer asks of a colony beyond its snapshot. For the simulation's thread.
#pragma once

#include "frame.hpp"
#include "throng/colony/colony.hpp"
#include "throng/tasks/trace.hpp"

namespace throng::view {

Inspection inspect(const colony::Colony& colony, const Selection& selection);
Marks find_marks(const colony::Colony& colony, const Lattice& seen);
/// A flow leads to the selection, or else to the stockpiles.
Tint survey(const colony::Colony& colony, const Wishes& wishes);
Census count_jobs(const colony::Colony& colony, const Census& earlier);

std::array<float, phase_names.size()> time_phases(const FrameTrace& tick);
Timeline lay_out(const FrameTrace& tick);

}  // namespace throng::view
