// What minds may know of the colony, and what they may change.
#pragma once

#include "data/dangers.hpp"
#include "work/errands.hpp"

namespace throng::colony {

/// Thoughts and scripts read these from several threads at once.
struct Senses {
    const Tick& now;
    const nav::Grid& grid;
    const Catalog& catalog;
    const WorkerStore& workers;
    const Walkers& walkers;
    const JobStore& jobs;
    const Ground& ground;
    const jobs::Board& board;
    const Dangers& dangers;
    jobs::RuleSet rules_off;
};

/// What they then ask for changes these, on one thread.
struct Bodies {
    const Senses& senses;
    WorkerStore& workers;
    Walkers& walkers;
    jobs::Board& board;
    Totals& totals;
    const EventWriter& emit;
    Assignments& assignments;
    Errands& errands;
};

}  // namespace throng::colony
