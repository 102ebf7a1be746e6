// A loop on every core.
//
//     parallel_for(executor, particles.size(), 256, [&](Batch batch) {
//         for (std::size_t i = batch.begin; i < batch.end; ++i) particles[i].move();
//     });
//
// Which lane gets which batch varies from run to run. For a result that does not, write to a place
// that depends on `i` alone and use `batch.lane` only to pick scratch memory.
#pragma once

#include <cstddef>

#include "throng/core/function_ref.hpp"
#include "throng/tasks/executor.hpp"

namespace throng {

struct Batch {
    std::size_t begin = 0;
    std::size_t end = 0;
    /// Below `executor.concurrency()`. No two batches of one loop run on a lane at once.
    unsigned lane = 0;
};

/// Covers [0, count) with batches, all but the last of at least `grain` indices, and returns when
/// all have run. Choose a grain worth a few microseconds. Loops may nest. `name` is shown in
/// traces.
///
/// A loop of one grain runs on the caller. So does one whose earlier runs show that it will be over
/// before a Scheduler's parked threads could wake.
void parallel_for(Executor& executor, std::size_t count, std::size_t grain,
                  FunctionRef<void(Batch)> body, const char* name = "loop");

}  // namespace throng
