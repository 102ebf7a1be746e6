#include "search/input_planner.hpp"

#include "search/neighbours.hpp"
#include "search/outwards.hpp"

namespace throng::jobs {

namespace {

/// Refuses the few stacks that a need has been to, and those that its worker shuns.
struct Untried final : Filter {
    [[nodiscard]] std::optional<Distance> penalty(const Record& stack,
                                                  const Bucket& /*pile*/) const override {
        if (std::ranges::count(std::span(tried).first(tries), stack.slot) != 0 ||
            (shunner && backoffs->shuns(*shunner, subject_of(StackId{stack.id}))))
            return std::nullopt;
        return 0;
    }
    [[nodiscard]] bool needs_ids() const override { return shunner.has_value(); }

    const BackoffTable* backoffs = nullptr;
    std::optional<WorkerId> shunner;
    std::array<Slot, 8> tried{};
    std::size_t tries = 0;
};

}  // namespace

Units available_unshunned(const BoardData& data, WorkerId worker, ReachableSet reachable,
                          Kind kind) {
    Units units = data.index.buckets.available(reachable, kind);
    data.backoffs.for_each_shunned(worker, [&](Subject subject) {
        const Slot slot =
            subject.thing == Thing::stack ? data.inventory.find(StackId{subject.id}) : no_slot;
        if (slot == no_slot) return;
        const StackRecord& stack = data.inventory.stack(slot);
        if (stack.kind == kind && bucket_in(data, reachable, stack.piles, stack.at) != nullptr)
            units -= stack.unclaimed();
    });
    return units;
}

InputPlanner::InputPlanner(const BoardData& data, WorkerId worker, ReachableSet reachable,
                           const Recipe& recipe, const NearestQuery& near,
                           std::pmr::vector<Take>& takes)
    : data_(data),
      reachable_(reachable),
      recipe_(recipe),
      near_(near),
      takes_(takes),
      first_(takes.size()) {
    const auto unshunned = [&](Kind kind) {
        return available_unshunned(data, worker, reachable, kind);
    };
    if (data.backoffs.names(worker) && data.recipes.shortage(recipe, unshunned) == 0)
        shunner_ = worker;
}

Units InputPlanner::stock(Kind kind) const {
    return shunner_ ? available_unshunned(data_, *shunner_, reachable_, kind)
                    : data_.index.buckets.available(reachable_, kind);
}

/// If they do not mix: of those that there is enough of, the one with the nearest stack.
std::span<const Kind> InputPlanner::kinds_for(std::size_t need) const {
    const Demand& demand = recipe_.needs[need];
    const std::span<const Kind> kinds = data_.recipes.kinds(demand.kinds);
    if (demand.mix) return kinds;
    std::span<const Kind> chosen;
    Nearest best;
    for (const Kind& kind : kinds) {
        if (stock(kind) < demand.quantity) continue;
        if (improve(data_, stock_of({&kind, 1}), near_, best)) chosen = {&kind, 1};
    }
    return chosen;
}

bool InputPlanner::plan_if_few() {
    for (std::size_t i = 0; i < recipe_.needs.size(); ++i) {
        const std::span<const Kind> kinds = kinds_for(i);
        const Selection stacks = stock_of(kinds);
        NearestQuery query = near_;
        // Scarce inputs are far, and measuring those walks would change nothing.
        const bool takes_all = kinds.size() == 1 && stock(kinds[0]) <= recipe_.needs[i].quantity;
        if (takes_all || stacks.has_one_thing()) query.measure = Measure::manhattan;
        Untried untried;
        untried.backoffs = &data_.backoffs;
        untried.shunner = shunner_;
        if (shunner_) query.filter = &untried;
        query.reads_id = false;
        for (Units wanted = recipe_.needs[i].quantity; wanted > 0; query.filter = &untried) {
            if (untried.tries == untried.tried.size()) return false;
            const Nearest best = find_nearest(data_, stacks, query);
            if (!best.found()) detail::misuse("a job was offered without its inputs");
            wanted -= take(i, best.record.slot, wanted);
            untried.tried[untried.tries++] = best.record.slot;
        }
    }
    return true;
}

void InputPlanner::plan_all(std::pmr::vector<Nearest>& scratch) {
    for (std::size_t i = 0; i < recipe_.needs.size(); ++i) {
        Units wanted = recipe_.needs[i].quantity;
        const bool met = visit_outwards(
            data_, stock_of(kinds_for(i)), near_, scratch,
            [&](const Record& stack) { return (wanted -= take(i, stack.slot, wanted)) > 0; });
        if (!met) detail::misuse("a job was offered without its inputs");
    }
}

void InputPlanner::plan(std::pmr::vector<Nearest>& scratch) {
    if (plan_if_few()) return;
    takes_.resize(first_);
    plan_all(scratch);
}

void InputPlanner::add_station(const JobRecord& job) {
    const std::optional<StackId> station = data_.jobs.extras(job).station;
    if (!station) return;
    const Slot stack = data_.inventory.find(*station);
    if (std::ranges::count(std::span(takes_).subspan(first_), stack, &Take::stack) == 0) {
        takes_.push_back({.stack = stack, .quantity = 1});
    }
}

void InputPlanner::order(Position from) {
    constexpr std::size_t most_ordered = 16;
    const std::span<Take> all = std::span(takes_).subspan(first_);
    if (all.size() < 2) return;
    const auto stack_of = [&](const Take& take) -> const StackRecord& {
        return data_.inventory.stack(take.stack);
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

Units InputPlanner::take(std::size_t need, Slot stack, Units wanted) {
    if (shunner_ && data_.backoffs.shuns(*shunner_, subject_of(data_.inventory.stack(stack).id)))
        return 0;
    const bool overlaps = (recipe_.overlapping >> need & 1U) != 0;
    const Units units = std::min(
        wanted, overlaps ? spare_for(need, stack) : data_.inventory.stack(stack).unclaimed());
    if (units > 0) takes_.push_back({stack, recipe_.needs[need].tool, units});
    return units;
}

/// How much of a stack a need can take and still leave enough for the needs after it.
Units InputPlanner::spare_for(std::size_t need, Slot slot) const {
    const std::span<const Take> taken = std::span(takes_).subspan(first_);
    const auto left = [&](Kind kind) {
        Units units = stock(kind);
        for (const Take& take : taken) {
            if (data_.inventory.stack(take.stack).kind == kind) units -= take.quantity;
        }
        return units;
    };
    const StackRecord& stack = data_.inventory.stack(slot);
    Units spare = stack.unclaimed();
    for (const Take& take : taken) spare -= take.stack == slot ? take.quantity : 0;
    const NeedSet later = recipe_.overlapping & ~NeedSet{1} << need;
    const NeedSet rivals = data_.recipes.accepting(recipe_, later, stack.kind);
    for (NeedSet group = later; group != 0; group = (group - 1) & later) {
        if ((group & rivals) != 0) {
            spare = std::min(spare, data_.recipes.surplus(recipe_, group, left));
        }
    }
    return spare;
}

bool plan_if_few(const BoardData& data, ReachableSet reachable, const JobRecord& job,
                 std::optional<Position> anchor, const WorkerRecord& worker,
                 std::pmr::vector<Take>& takes) {
    InputPlanner planner(data, worker.id, reachable, data.recipes[job.recipe],
                         {anchor ? Spot{*anchor} : job.spot(), Measure::walk_in}, takes);
    const bool is_whole = planner.plan_if_few();
    planner.add_station(job);
    planner.order(worker.at);
    return is_whole;
}

}  // namespace throng::jobs
