// A tree, laid out for choosing.
#pragma once

#include <vector>

#include "throng/core/detail/memory.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/minds/tree.hpp"

namespace throng::minds {

using detail::Memory;

inline constexpr std::size_t most_gates = 1024;
inline constexpr std::int32_t deepest_node = 40;
inline constexpr std::uint16_t no_index = 0xffff;
inline constexpr std::uint32_t no_option = 0xffffffff;

/// A node that can be rated: an action, or a gate, which is a branch with `rate`. The other
/// branches live on only in the bounds of what is under them.
struct Option {
    Priority bound = 0;  ///< The most that it, or an action under it, can have.
    Priority least = 0;
    std::uint32_t gate = no_option;   ///< The nearest above it.
    std::uint32_t first = no_option;  ///< Of a gate's own options.
    std::uint32_t row_gates = 0;      ///< Where the gates of its own row start.
    NodeId node = NodeId::none;
    std::uint16_t size = 0;  ///< Itself, and the nodes under it.
    std::uint8_t depth = 0;
    bool is_action = false;
    bool has_prerequisites = false;
    std::function<Rating(Who)> rate{};
};

/// What the search does not read of every node that it passes.
struct NodeData {
    std::string name{};
    std::int32_t depth = 0;
    std::uint16_t end = 0;  ///< The number of the first node that is not under it.
    std::uint32_t option = no_option;
    Priority bound = 0;  ///< Of the best action under it.
    Priority hysteresis = 0;
    Tick retry = 0;
    Tick cooldown = 0;
    std::vector<Step> steps{};
};

struct TreeData {
    explicit TreeData(Memory* memory) : nodes(memory), options(memory) {}

    const NodeData& operator[](NodeId node) const { return nodes[static_cast<std::size_t>(node)]; }

    std::pmr::vector<NodeData> nodes;
    /// Those of the root and of each gate lie in a row: the actions, the gates, and one whose bound
    /// is 0. Of either kind, the highest bound comes first.
    std::pmr::vector<Option> options;
};

/// For how many more ticks an action rests.
using Rests = FunctionRef<Tick(NodeId)>;

/// `rests` may be null.
Choice choose_action(const TreeData& tree, Who who, NodeId running, const Rests* rests);
std::vector<Verdict> give_verdicts(const TreeData& tree, Who who, NodeId running, std::size_t step,
                                   const Rests* rests);

}  // namespace throng::minds
