// Any number of minds that choose their actions from priority trees, on every core.
//
//     Minds minds({.executor = &scheduler});
//     minds.set(ada, tree).value();
//
//     // Each tick:
//     for (const Change& change : minds.step()) {
//         if (change.preempted) drop_claims(change.who);
//         begin(change.who, change.step);
//     }
//     // When a step is over, and when something happens that a mind may care about:
//     if (minds.end_step(ada, Ending::done)) drop_claims(ada);
//     minds.wake(ada);
//
// A mind takes 16 bytes. It sleeps, at no cost, until it is woken or one of the answers behind its
// last choice runs out. One thread at a time may call this. The same calls give the same changes
// with any executor.
#pragma once

#include <cstdint>
#include <memory_resource>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "throng/core/detail/memory.hpp"
#include "throng/core/pending_save.hpp"
#include "throng/minds/tree.hpp"
#include "throng/tasks/executor.hpp"

namespace throng::minds {

struct MindsOptions {
    /// Null to think on the calling thread. Must outlive the minds.
    Executor* executor = nullptr;
    /// How many minds may think in one step. The rest go first in the next. 0 for all.
    std::uint32_t thoughts = 0;
    /// Null for the default resource.
    std::pmr::memory_resource* memory = nullptr;
};

/// A step begins.
struct Change {
    Who who = 0;
    NodeId action = NodeId::none;
    std::uint32_t step = 0;  ///< Its `key`.
    /// The key of the step that another action had got to. Clean up after that action first.
    std::optional<std::uint32_t> preempted{};

    friend bool operator==(const Change&, const Change&) = default;
};

enum class Ending : std::uint8_t {
    done,     ///< On to the next step. After the last, the action rests for its `cooldown`.
    failed,   ///< The action is over, and rests for its `retry`.
    dropped,  ///< The action is over, and may start again at once.
    /// As `done`, for an action that has taken no time and so would start again for ever. After its
    /// last step it gives way until another action is over, unless no other is ready.
    at_once,
};

struct MindsState;

class Minds {
public:
    explicit Minds(const MindsOptions& options = {});
    Minds(Minds&&) noexcept;
    Minds& operator=(Minds&&) noexcept;
    ~Minds();

    /// Adds a mind, or starts one afresh. It thinks in the next step. At most 65,535 different
    /// trees may be given.
    Result<> set(Who who, const Tree& tree);

    // To a mind that is not there, these three do nothing.
    void remove(Who who);
    void wake(Who who);
    /// Ends the step that is running, if one is. Returns whether that ends its action.
    bool end_step(Who who, Ending ending);

    /// Has the actions that give way rest for their `retry` instead. Call it when an action begins
    /// that may never end.
    void limit_giving_way(Who who);

    /// The minds that are awake choose, in parallel. Valid until the next step.
    std::span<const Change> step();

    [[nodiscard]] bool is_awake(Who who) const;
    [[nodiscard]] NodeId running(Who who) const;
    /// What it would make of its tree now. Empty if there is no such mind.
    [[nodiscard]] std::vector<Verdict> explain(Who who) const;
    /// How many have thought in the last step.
    [[nodiscard]] std::size_t thoughts() const;
    /// Of all but their trees.
    [[nodiscard]] std::uint64_t hash() const;

    /// The same, as versioned bytes with a checksum.
    [[nodiscard]] std::string save() const;
    /// Begins the same save without stalling the game. Any thread may finish it.
    [[nodiscard]] PendingSave begin_save() const;
    /// Replaces every mind. `find` gives the tree that one had, or null. A failure changes nothing.
    Result<> load(std::string_view saved, FunctionRef<const Tree*(Who)> find);

private:
    detail::Owned<MindsState> state_;
};

}  // namespace throng::minds
