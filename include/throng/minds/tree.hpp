// A priority tree: what a mind could do, and how much it wants to. One tree serves any number.
//
//     const Tree tree = Tree::create({.name = "villager", .children = {
//         {.name = "eat", .priority = 80, .rate = [&](Who who) { return hunger[who]; },
//          .hysteresis = 10, .steps = {{"fetch", fetch, has_food}, {"chew", chew}}},
//         {.name = "work", .priority = 20, .steps = {{"toil", toil}}}}}).value();
//     const Choice choice = tree.choose(who, running);
//
// The best action is the one of highest priority whose prerequisites hold, and among equals the
// first. Nothing is asked of a node whose bound cannot beat the best so far. minds.hpp keeps track
// of what each mind is running, and of when it has to choose again.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "throng/core/result.hpp"
#include "throng/minds/types.hpp"

namespace throng::minds {

/// From 1 to `max_priority`. 0 means that a node does not apply.
using Priority = std::int32_t;
inline constexpr Priority max_priority = 1'000'000;

/// A node's place in its tree as written, each before its children. The root is 0.
enum class NodeId : std::uint16_t { none = 0xffff };

/// An answer, and for how many ticks it stays true unless the mind is woken.
template <class T>
struct Lasting {
    constexpr Lasting(T answer = {}, Tick ticks = forever) : value(answer), lasts(ticks) {}

    T value;
    Tick lasts;
};

using Rating = Lasting<Priority>;
using Readiness = Lasting<bool>;

struct Step {
    std::string name{};
    std::uint32_t key = 0;  ///< The game's own number for it.
    /// Its prerequisite. To start, an action needs those of all its steps. They are asked in order,
    /// up to the first that fails, and only if the action would be the best so far.
    std::function<Readiness(Who)> ready{};
};

/// An action if it has steps, and otherwise a branch. `rate` and `Step::ready` may be called from
/// any thread, many at once, and must change nothing.
struct Node {
    std::string name{};
    /// Its priority, or with `rate` the bound of that. What is under a branch has at most the
    /// branch's priority. A branch without `rate` may leave it 0, and then limits nothing.
    Priority priority = 0;
    /// What it gives is clamped to [least, priority].
    std::function<Rating(Who)> rate{};
    Priority least = 0;

    // Of an action.
    Priority hysteresis = 0;  ///< Added to its priority while it runs.
    Tick retry = 60;          ///< How long `Minds` leaves it alone after it has failed.
    Tick cooldown = 0;        ///< Likewise after it has succeeded.
    std::vector<Step> steps{};

    std::vector<Node> children{};
};

struct Choice {
    NodeId action = NodeId::none;  ///< The running one, unless another beats it.
    Priority priority = 0;         ///< Without hysteresis.
    Tick lasts = forever;          ///< The least of all the answers that went into it.
};

/// What became of one node in a choice.
struct Verdict {
    enum class Kind : std::uint8_t {
        running,
        chosen,        ///< It beats what is running, if anything is.
        opened,        ///< A branch that was looked into.
        outranked,     ///< It was rated, and lost.
        inapplicable,  ///< It was rated 0.
        unready,       ///< The prerequisite of `step` fails.
        resting,       ///< Its `retry` or `cooldown` is not over.
        pruned,        ///< It was not evaluated: its bound, or a branch's priority, is too low.
    };

    std::string name{};
    std::int32_t depth = 0;
    Kind kind = Kind::pruned;
    Priority bound = 0;
    std::optional<Priority> priority{};  ///< If it was evaluated.
    std::string step{};                  ///< The one that is running, or not ready.
    std::string sentence{};
};

struct TreeData;

/// Immutable and cheap to copy. Any number of threads may use it at once.
class Tree {
public:
    /// At most 65,534 nodes, 40 deep, of which 1,024 are branches with `rate`; 255 steps an action.
    /// The error's `field` is the node's number.
    static Result<Tree> create(const Node& root, std::pmr::memory_resource* memory = nullptr);

    /// `running` is an action of this tree, or none. It wins a tie, and its prerequisites are not
    /// asked again.
    [[nodiscard]] Choice choose(Who who, NodeId running = NodeId::none) const;
    /// The same choice, with a verdict for each node, by `NodeId`.
    [[nodiscard]] std::vector<Verdict> explain(Who who, NodeId running = NodeId::none) const;

    /// Empty if there is no such node.
    [[nodiscard]] std::string_view name(NodeId node) const;

private:
    friend class Minds;
    explicit Tree(std::shared_ptr<const TreeData> data) : data_(std::move(data)) {}

    std::shared_ptr<const TreeData> data_;
};

}  // namespace throng::minds
