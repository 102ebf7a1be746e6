#include "planner.hpp"

#include "rings.hpp"

namespace throng::jobs {

template <class Visit>
void Planner::for_each_pile(std::span<const Kind> kinds, Visit visit) const {
    for (const Kind kind : kinds) {
        const Stock* stock = ledger_.index.find_stock(realm_, kind);
        if (stock == nullptr) continue;
        for (const Slot pile : stock->piles) visit(ledger_.index.bucket(pile).records);
    }
}

/// If they do not mix: of those that there is enough of, the one with the nearest stack.
std::span<const Kind> Planner::kinds_for(std::size_t need) const {
    const Demand& demand = recipe_.needs[need];
    const std::span<const Kind> kinds = ledger_.recipes.kinds(demand.kinds);
    if (demand.mix) return kinds;
    std::span<const Kind> chosen;
    Nearest best;
    for (const Kind& kind : kinds) {
        if (ledger_.index.available(realm_, kind) < demand.quantity) continue;
        const Slot before = best.record.slot;
        for_each_pile({&kind, 1},
                      [&](const Tree& pile) { ledger_.forest.improve(pile, anchor_, best); });
        if (best.record.slot != before) chosen = {&kind, 1};
    }
    return chosen;
}

bool Planner::plan_if_few() {
    constexpr std::size_t few = 8;
    for (std::size_t i = 0; i < recipe_.needs.size(); ++i) {
        const std::span<const Kind> kinds = kinds_for(i);
        Nearest last;
        Units wanted = recipe_.needs[i].quantity;
        for (std::size_t tries = 0; wanted > 0; ++tries) {
            if (tries == few) return false;
            Nearest best;
            for_each_pile(kinds, [&](const Tree& pile) {
                ledger_.forest.improve(pile, anchor_, best, tries > 0 ? &last : nullptr);
            });
            if (!best.found()) detail::misuse("a job was offered without its inputs");
            wanted -= take(i, best.record.slot, wanted);
            last = best;
        }
    }
    return true;
}

void Planner::plan_all(std::pmr::vector<Nearest>& scratch) {
    for (std::size_t i = 0; i < recipe_.needs.size(); ++i) {
        const std::span<const Kind> kinds = kinds_for(i);
        Units wanted = recipe_.needs[i].quantity;
        const bool met = visit_outwards(
            ledger_.forest, anchor_, [&](auto visit) { for_each_pile(kinds, visit); }, scratch,
            [&](const Record& stack) { return (wanted -= take(i, stack.slot, wanted)) > 0; });
        if (!met) detail::misuse("a job was offered without its inputs");
    }
}

void Planner::add_station(const JobRecord& job) {
    const std::optional<StackId> station = ledger_.backlog.extras(job).station;
    if (!station) return;
    const Slot stack = ledger_.inventory.find(*station);
    if (std::ranges::count(std::span(takes_).subspan(first_), stack, &Take::stack) == 0) {
        takes_.push_back({.stack = stack, .quantity = 1});
    }
}

void Planner::order(Position from) {
    constexpr std::size_t most_ordered = 16;
    const std::span<Take> all = std::span(takes_).subspan(first_);
    if (all.size() < 2) return;
    const auto stack_of = [&](const Take& take) -> const StackRecord& {
        return ledger_.inventory.stack(take.stack);
    };
    std::size_t fetches = 0;
    for (auto take = all.begin(); take != all.end(); ++take) {
        if (stack_of(*take).fixed) continue;
        std::rotate(all.begin() + static_cast<std::ptrdiff_t>(fetches++), take, take + 1);
    }
    for (std::span left = all.first(std::min(fetches, most_ordered)); left.size() > 1;
         left = left.subspan(1)) {
        const auto distance = [&](const Take& take) { return manhattan(stack_of(take).at, from); };
        std::swap(left.front(), *std::ranges::min_element(left, {}, distance));
        from = stack_of(left.front()).at;
    }
}

Units Planner::take(std::size_t need, Slot stack, Units wanted) {
    const bool overlaps = (recipe_.overlapping >> need & 1U) != 0;
    const Units units = std::min(
        wanted, overlaps ? spare_for(need, stack) : ledger_.inventory.stack(stack).unclaimed());
    if (units > 0) takes_.push_back({stack, recipe_.needs[need].tool, units});
    return units;
}

/// How much of a stack a need can take and still leave enough for the needs after it.
Units Planner::spare_for(std::size_t need, Slot slot) const {
    const std::span<const Take> taken = std::span(takes_).subspan(first_);
    const auto left = [&](Kind kind) {
        Units units = ledger_.index.available(realm_, kind);
        for (const Take& take : taken) {
            if (ledger_.inventory.stack(take.stack).kind == kind) units -= take.quantity;
        }
        return units;
    };
    const StackRecord& stack = ledger_.inventory.stack(slot);
    Units spare = stack.unclaimed();
    for (const Take& take : taken) spare -= take.stack == slot ? take.quantity : 0;
    const NeedSet later = recipe_.overlapping & ~NeedSet{1} << need;
    const NeedSet rivals = ledger_.recipes.accepting(recipe_, later, stack.kind);
    for (NeedSet group = later; group != 0; group = (group - 1) & later) {
        if ((group & rivals) != 0) {
            spare = std::min(spare, ledger_.recipes.surplus(recipe_, group, left));
        }
    }
    return spare;
}

}  // namespace throng::jobs
