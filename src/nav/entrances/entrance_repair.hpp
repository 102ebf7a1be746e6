// Brings the entrances of edited chunks up to date, on one thread or on many.
#pragma once

#include <vector>

#include "entrances/entrance_graph.hpp"
#include "map/index_set.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::nav {

/// Entrances depend on the map alone, so chunks may be rebuilt in any order, and only once however
/// many edits they have had.
class EntranceRepair {
public:
    explicit EntranceRepair(Memory* memory);

    /// Fills an empty graph.
    void build(const Regions& regions, EntranceGraph& graph);
    /// Rebuilds `chunks`, and then those on the other side of an entrance
    /// that this changes. Leaves the set empty. `executor` may be null.
    void repair(const Regions& regions, IndexSet& chunks, EntranceGraph& graph, Executor* executor);

private:
    /// On cache lines of its own.
    struct alignas(detail::cache_line) Lane {
        explicit Lane(Memory* memory) : builder(memory) {}
        EntranceBuilder builder;
    };

    /// Returns the lanes that may have worked.
    std::span<const Lane> rebuild(const Regions& regions, std::span<const std::uint32_t> chunks,
                                  EntranceGraph& graph, Executor* executor, const char* name);

    std::pmr::vector<Lane> lanes_;
};

}  // namespace throng::nav
