#include "ai/behaviour_library.hpp"

#include "throng/core/detail/messages.hpp"

namespace throng::colony {
namespace {

using detail::in_quotes;
using detail::invalid;

constexpr Slot most_mind_trees = 0xffff;

}  // namespace

BehaviourLibrary::BehaviourLibrary(Memory* memory)
    : memory_(memory),
      need_names_(memory),
      needs_(memory),
      rated_keys_(memory),
      tree_names_(memory),
      trees_(memory),
      need_branches_(memory),
      standard_(memory),
      action_steps_(memory),
      reliefs_(memory),
      scripted_(memory),
      combinations_(memory),
      mind_trees_(memory) {}

BehaviourLibrary::Branch BehaviourLibrary::compose(Slot tree, std::span<const Slot> needs) const {
    if (needs.empty() && tree != no_slot) return trees_[tree];
    Branch root{{.name = "mind"}};
    const auto add = [&](const Branch& branch) {
        root.node.children.push_back(branch.node);
        root.needs |= branch.needs;
        root.in_danger = std::max(root.in_danger, branch.in_danger);
    };
    add(standard_.front());
    for (const Slot need : needs) {
        if (tree == no_slot || (trees_[tree].needs >> need & 1U) == 0) add(need_branches_[need]);
    }
    std::ranges::for_each(
        tree != no_slot ? std::span(trees_).subspan(tree, 1) : std::span(standard_).subspan(1),
        add);
    return root;
}

BehaviourLibrary::Combination BehaviourLibrary::combination_of(const Workers& workers) const {
    Combination parts{tree_names_.find(workers.tree)};
    std::ranges::transform(workers.needs, parts.begin() + 1,
                           [&](const std::string& need) { return need_names_.find(need); });
    return parts;
}

Workers BehaviourLibrary::workers_with(std::span<const Slot> combination) const {
    Workers workers;
    if (combination.front() != no_slot) workers.tree = tree_names_[combination.front()];
    for (const Slot need : combination.subspan(1)) workers.needs.push_back(needs_[need].name);
    return workers;
}

Slot BehaviourLibrary::tree_for(const Workers& workers) {
    if (workers.tree.empty() && workers.needs.empty()) return no_slot;
    const Combination parts = combination_of(workers);
    const auto combination = std::span(parts).first(1 + workers.needs.size());
    const Slot slot = combinations_.intern(combination);
    if (slot == mind_trees_.size()) {
        const Branch root = compose(parts.front(), combination.subspan(1));
        mind_trees_.push_back(
            {minds::Tree::create(root.node, memory_).value(), root.needs, root.in_danger});
    }
    return slot;
}

bool BehaviourLibrary::acts_on(const Workers& workers, Slot need) const {
    const Slot tree = tree_names_.find(workers.tree);
    return std::ranges::count(workers.needs, needs_[need].name) != 0 ||
           (tree != no_slot && (trees_[tree].needs >> need & 1U) != 0);
}

void BehaviourLibrary::resolve_kinds(const Catalog& catalog) {
    for (Slot key = 0; key < action_steps_.extent(); ++key) {
        ActionStep& own = action_steps_[key];
        resolve_needs(catalog, {own.step.only_if}, own.awaited.kinds, own.awaited.needs);
        if (const auto* use = std::get_if<steps::Use>(&own.step.what))
            resolve_needs(catalog, {use->needs}, own.used.kinds, own.used.needs);
    }
}

std::uint64_t BehaviourLibrary::hash() const {
    detail::Hasher hasher = definitions_;
    for (const Slot key : scripted_) hasher.add(action_steps_[key].version);
    for (Slot slot = 0; slot < combinations_.size(); ++slot) hasher.add_all(combinations_[slot]);
    return hasher.value();
}

Result<> check_mind(const BehaviourLibrary* library, const Workers& workers) {
    if (workers.tree.empty() && workers.needs.empty()) return {};
    const Names none(std::pmr::new_delete_resource());
    const Names& trees = library != nullptr ? library->tree_names_ : none;
    const Names& needs = library != nullptr ? library->need_names_ : none;
    if (!workers.tree.empty() && trees.find(workers.tree) == no_slot) {
        return trees.unknown("tree", "tree", workers.tree);
    }
    for (auto need = workers.needs.begin(); need != workers.needs.end(); ++need) {
        if (needs.find(*need) == no_slot) return needs.unknown("needs", "need", *need);
        if (std::find(workers.needs.begin(), need, *need) != need) {
            return invalid("needs", "'needs' names " + in_quotes(*need) + " twice");
        }
    }
    if (library == nullptr || library->mind_trees_.size() < most_mind_trees) return {};
    const BehaviourLibrary::Combination parts = library->combination_of(workers);
    if (library->combinations_.find(std::span(parts).first(1 + workers.needs.size())) != no_slot)
        return {};
    return Error{ErrorCode::limit, "a colony has at most 65535 combinations of a tree and needs",
                 "tree"};
}

}  // namespace throng::colony
