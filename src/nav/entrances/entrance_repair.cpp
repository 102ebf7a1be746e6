#include "entrances/entrance_repair.hpp"

#include "throng/tasks/parallel_for.hpp"

namespace throng::nav {
namespace {

constexpr std::size_t chunks_in_a_grain = 8;

/// Asks for the records that say where the rest of a chunk's data is.
void prefetch_records(const Regions& regions, const EntranceGraph& graph, std::uint32_t chunk) {
    detail::prefetch_all<ChunkEntrances>({&graph[chunk], 1});
    const auto width = static_cast<std::uint32_t>(regions.layout().size().width);
    // At the edge of the map these wrap, to no harm.
    for (const std::uint32_t near : {chunk - width, chunk - 1, chunk, chunk + 1, chunk + width}) {
        if (near < regions.extent()) detail::prefetch_all<Region>({&regions[near], 1});
    }
}

void prefetch_lists(const ChunkEntrances& chunk) {
    if (chunk.entrances.empty()) return;
    detail::prefetch_all<Entrance>(chunk.entrances);
    detail::prefetch(chunk.lengths.data());
}

}  // namespace

EntranceRepair::EntranceRepair(Memory* memory) : lanes_(memory) {
    lanes_.emplace_back(memory);
}

void EntranceRepair::build(const Regions& regions, EntranceGraph& graph) {
    for (std::uint32_t chunk = 0; chunk < regions.layout().count(); ++chunk) {
        rebuild(regions, {&chunk, 1}, graph, nullptr, nullptr);
    }
}

void EntranceRepair::repair(const Regions& regions, IndexSet& chunks, EntranceGraph& graph,
                            Executor* executor) {
    const std::size_t edited = chunks.members().size();
    if (edited == 0) return;
    for (const Lane& lane :
         rebuild(regions, chunks.members(), graph, executor, "repair edited chunks")) {
        for (const std::uint32_t chunk : lane.builder.neighbours()) chunks.insert(chunk);
    }
    rebuild(regions, chunks.members().subspan(edited), graph, executor,
            "repair neighbouring chunks");
    chunks.clear();
}

std::span<const EntranceRepair::Lane> EntranceRepair::rebuild(const Regions& regions,
                                                              std::span<const std::uint32_t> chunks,
                                                              EntranceGraph& graph,
                                                              Executor* executor,
                                                              const char* name) {
    const bool is_parallel = executor != nullptr && chunks.size() > chunks_in_a_grain;
    const std::size_t lane_count = is_parallel ? executor->concurrency() : 1;
    while (lanes_.size() < lane_count) lanes_.emplace_back(lanes_.get_allocator().resource());
    const std::span<Lane> lanes = std::span(lanes_).first(lane_count);
    for (Lane& lane : lanes) lane.builder.clear();

    const auto rebuild_batch = [&](Batch batch) {
        for (std::size_t i = batch.begin; i < batch.end; ++i) {
            if (i + 2 < batch.end) prefetch_records(regions, graph, chunks[i + 2]);
            if (i + 1 < batch.end) prefetch_lists(graph[chunks[i + 1]]);
            lanes[batch.lane].builder.rebuild(regions, chunks[i], graph[chunks[i]]);
        }
    };
    if (is_parallel) {
        parallel_for(*executor, chunks.size(), chunks_in_a_grain, rebuild_batch, name);
    } else {
        rebuild_batch({0, chunks.size()});
    }
    for (const Lane& lane : lanes) {
        for (const std::uint32_t chunk : lane.builder.climb_changes()) graph.flip_has_climbs(chunk);
    }
    return lanes;
}

}  // namespace throng::nav
