// The calls that read the whole world and change nothing.
#pragma once

#include "world/world.hpp"

namespace throng::colony {

Totals totals_of(const World& world);
Report report_of(const World& world);
Hashes hashes_of(const World& world);
std::uint64_t hash_of(const World& world);
Result<> audit_of(const World& world);

/// Calls `visit(slot, worker)` for each worker in the world.
template <class Visit>
void for_each_worker(const World& world, Visit visit) {
    for (Slot slot = 0; slot < world.workers.extent(); ++slot) {
        if (world.workers[slot].number != 0) visit(slot, world.workers[slot]);
    }
}

}  // namespace throng::colony
