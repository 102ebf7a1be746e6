// All that minds can do: the needs, steps and trees of a `Behaviour`, with their names resolved.
#pragma once

#include "data/recipes.hpp"

namespace throng::colony {

inline constexpr std::int32_t full_need = 100;
inline constexpr std::size_t most_needs = 32;

/// A step of some tree. Its slot is its key, and those under one node are in a row.
struct ActionStep {
    explicit ActionStep(Memory* memory) : used(memory), awaited(memory) {}

    [[nodiscard]] const minds::Program* program() const {
        const auto* run = std::get_if<steps::Run>(&step.what);
        return run != nullptr ? run->program.get() : nullptr;
    }

    /// Returns for how long it uses items or waits, or 0 for any other step.
    [[nodiscard]] Tick ticks() const {
        if (const auto* use = std::get_if<steps::Use>(&step.what)) return use->ticks;
        const auto* wait = std::get_if<steps::Wait>(&step.what);
        return wait != nullptr ? wait->ticks : 0;
    }

    Step step;
    ItemNeeds used;
    ItemNeeds awaited;
    Slot satisfies = no_slot;
    bool is_with_work = false;  ///< It or another step of its action is `steps::Work`.
    // Of its action.
    Slot first = no_slot;  ///< The key of the first step.
    bool is_last = false;
    minds::Priority priority = 0;  ///< The most that it can have.
    bool has_cooldown = false;
    bool is_rated = false;      ///< Its priority, or that of a branch above it, is computed.
    bool answers_mail = false;  ///< It runs on mail, and has no script to take the letter.
    std::uint64_t version = 0;  ///< Of its program, as the minds know it.
};

/// A tree as workers have it.
struct MindTree {
    minds::Tree tree;
    std::uint32_t needs = 0;        ///< A bit for each that it has a node for.
    minds::Priority in_danger = 0;  ///< The highest of its nodes for danger.
};

class BehaviourLibrary {
public:
    explicit BehaviourLibrary(Memory* memory);

    /// The slot of a mind tree, or `no_slot` for a worker without a mind. `check_mind` has passed.
    Slot tree_for(const Workers& workers);
    /// Whether a worker with that `tree` and those `needs`, which have been checked, acts on a
    /// need.
    [[nodiscard]] bool acts_on(const Workers& workers, Slot need) const;
    /// Returns a command with the `tree` and `needs` for which `tree_for` gives this slot.
    [[nodiscard]] Workers workers_with(Slot mind_tree) const {
        return workers_with(combinations_[mind_tree]);
    }

    /// Returns the slot among `tree_names` of the tree in a mind tree, or `no_slot`.
    [[nodiscard]] Slot tree_of(Slot mind_tree) const { return combinations_[mind_tree].front(); }
    [[nodiscard]] const Names& tree_names() const { return tree_names_; }
    [[nodiscard]] const Names& need_names() const { return need_names_; }
    [[nodiscard]] std::span<const Need> needs() const { return needs_; }
    [[nodiscard]] const MindTree& mind_tree(Slot slot) const { return mind_trees_[slot]; }
    /// Returns the first step of any tree that satisfies a need by using items, or else the need's
    /// own.
    [[nodiscard]] const ActionStep& relief_of(Slot need) const {
        return action_steps_[reliefs_[need]];
    }
    [[nodiscard]] std::size_t mind_tree_count() const { return mind_trees_.size(); }
    Pool<ActionStep>& action_steps() { return action_steps_; }
    [[nodiscard]] const Pool<ActionStep>& action_steps() const { return action_steps_; }
    /// The action steps that have a program.
    [[nodiscard]] std::span<const Slot> scripted() const { return scripted_; }
    /// Whether a node takes its priority from this key of the memory.
    [[nodiscard]] bool is_rated_key(std::string_view key) const {
        return rated_keys_.find(key) != no_slot;
    }
    /// Has the steps take the kinds that their tags and filters stand for now.
    void resolve_kinds(const Catalog& catalog);
    [[nodiscard]] std::uint64_t hash() const;
    /// What has changed since it was made.
    void save(detail::Writer& out) const;
    void load(detail::Reader& in);

private:
    friend Result<> check_mind(const BehaviourLibrary* library, const Workers& workers);
    friend class BehaviourLoader;

    /// A tree or `no_slot`, and then the needs.
    using Combination = std::array<Slot, 1 + most_needs>;

    struct Branch {
        minds::Node node;
        std::uint32_t needs = 0;
        minds::Priority in_danger = 0;
    };

    [[nodiscard]] Combination combination_of(const Workers& workers) const;
    [[nodiscard]] Workers workers_with(std::span<const Slot> combination) const;
    [[nodiscard]] Branch compose(Slot tree, std::span<const Slot> needs) const;

    Memory* memory_;
    Names need_names_;
    std::pmr::vector<Need> needs_;
    Names rated_keys_;
    Names tree_names_;
    std::pmr::vector<Branch> trees_;
    std::pmr::vector<Branch> need_branches_;  ///< By need.
    std::pmr::vector<Branch> standard_;       ///< Flee, work and idle.
    Pool<ActionStep> action_steps_;
    std::pmr::vector<Slot> reliefs_;  ///< By need.
    std::pmr::vector<Slot> scripted_;
    detail::Interner<Slot> combinations_;
    std::pmr::vector<MindTree> mind_trees_;  ///< By combination.
    detail::Hasher definitions_;
};

/// `library` is null in a colony without needs or trees.
Result<> check_mind(const BehaviourLibrary* library, const Workers& workers);

}  // namespace throng::colony
