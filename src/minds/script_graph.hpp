// A graph of blocks, checked, and with its names resolved.
#pragma once

#include "throng/core/detail/pool.hpp"
#include "throng/minds/script.hpp"

namespace throng::minds {

using detail::Memory;
using detail::no_slot;
using detail::Slot;

/// In the order of `Block::what`.
enum class BlockKind : std::uint8_t { sequence, branch, loop, wait, call };

struct LinkedBlock {
    BlockKind kind = BlockKind::sequence;
    /// Those of a sequence; a branch's condition, then and otherwise; or a loop's condition and
    /// body. `no_slot` for one that is left out.
    std::vector<Slot> parts{};
    std::vector<Value> arguments{};  ///< Of a call. They point into the graph.
};

struct ScriptData {
    ScriptData(std::string_view script, Graph source, Memory* resource)
        : name(script), graph(std::move(source)), linked(resource), memory(resource) {}

    std::string name;
    Graph graph;
    std::pmr::vector<LinkedBlock> linked;  ///< By the graph's indices.
    Slot start = no_slot;
    std::uint64_t version = 0;
    Memory* memory;
};

Result<std::shared_ptr<const ScriptData>> link_graph(std::string_view name, const Graph& graph,
                                                     Memory* memory);

}  // namespace throng::minds
