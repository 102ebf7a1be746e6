// The two halves of `./dev bench queues`.
#pragma once

#include "harness.hpp"

namespace throng::bench {

/// `search_fresh` and `search_reused`: Fifo beside the standard containers.
void add_search_cases(Report& report);

/// `spsc`, `mpsc` and `mpmc`: the bounded queues beside moodycamel's and atomic_queue.
void add_transfer_cases(Report& report);

}  // namespace throng::bench
