// A tree, laid out for choosing.
#pragma once

#include <vector>

#include "throng/core/detail/memory.hpp"
#include "throng/core/function_ref.hpp"
#include "throng/minds/tree.hpp"

namespace throng::minds {

using detail::Memory;

inline constexpr std::size_t max_computed_branches = 1024;
inline constexpr std::int32_t deepest_node = 40;
inline constexpr std::uint16_t no_index = 0xffff;
inline constexpr std::uint32_t no_candidate = 0xffffffff;

/// A node that can be rated: an action, or a computed branch, which is one with `rate`. The other
/// branches live on only in the bounds of what is under them.
struct Candidate {
    Priority bound = 0;  ///< The most that it, or an action under it, can have.
    Priority least = 0;
    std::uint32_t branch = no_candidate;  ///< The nearest above it.
    std::uint32_t first = no_candidate;   ///< Of a computed branch's own candidates.
    std::uint32_t row_branches = 0;       ///< Where the computed branches of its own row start.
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
    std::uint32_t candidate = no_candidate;
    Priority bound = 0;  ///< Of the best action under it.
    Priority hysteresis = 0;
    Tick retry = 0;
    Tick cooldown = 0;
    std::vector<Step> steps{};
};

struct TreeData {
    explicit TreeData(Memory* memory) : nodes(memory), candidates(memory) {}

    const NodeData& operator[](NodeId node) const { return nodes[static_cast<std::size_t>(node)]; }

    std::pmr::vector<NodeData> nodes;
    /// Those of the root and of each computed branch lie in a row: the actions, the computed
    /// branches, and one whose bound is 0. Of either kind, the highest bound comes first.
    std::pmr::vector<Candidate> candidates;
};

/// For how many more ticks an action rests.
using RestTimeLookup = FunctionRef<Tick(NodeId)>;

/// `rests` may be null.
Choice choose_action(const TreeData& tree, Who who, NodeId running, const RestTimeLookup* rests);
std::vector<Verdict> explain_choice(const TreeData& tree, Who who, NodeId running, std::size_t step,
                                    const RestTimeLookup* rests);

}  // namespace throng::minds
