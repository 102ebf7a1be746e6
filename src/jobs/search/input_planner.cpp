#include "search/input_planner.hpp"

#include "search/outwards.hpp"

namespace throng::jobs {
namespace {

/// Refuses the few stacks that a need has been to, and those that its worker may not have.
struct Untried final : SearchFilter {
    Untried(const Inventory& stacks, const InputStock& allowed)
        : inventory(stacks), stock(allowed) {}

    [[nodiscard]] std::optional<Distance> penalty(const Record& stack,
                                                  const Bucket& /*pile*/) const override {
        if (std::ranges::count(std::span(tried).first(tries), stack.slot) != 0 ||
            (stock.is_choosy() && !stock.allows(inventory.stack(stack.slot))))
            return std::nullopt;
        return 0;
    }
    [[nodiscard]] bool needs_ids() const override { return false; }

    const Inventory& inventory;
    const InputStock& stock;
    std::array<Slot, 8> tried{};
    std::size_t tries = 0;
};

}  // namespace

InputPlanner::InputPlanner(const BoardData& data, const Fetcher& fetcher, const Recipe& recipe,
                           const NearestQuery& near, std::pmr::vector<Take>& takes)
    : data_(data),
      stock_(data, fetcher, recipe, InputStock::Shunning::if_others_do),
      recipe_(recipe),
      near_(near),
      takes_(takes),
      first_(takes.size()),
      kinds_(data.memory) {}

void InputPlanner::sort_by_age(std::size_t need) {
    const bool by_age = recipe_.needs[need].oldest_first;
    std::erase_if(kinds_, [&](Kind kind) { return by_age && stock_.units(kind) == 0; });
    std::ranges::sort(kinds_, {}, [&](Kind kind) {
        return std::pair(by_age ? data_.kinds.made(kind) : 0, kind);
    });
}

std::span<const Kind> InputPlanner::kinds_for(std::size_t need) {
    if (!recipe_.needs[need].mix) return unmixed_kinds_for(need);
    const std::span<const Kind> kinds = data_.recipes.kinds_meeting(recipe_, need, kinds_);
    if (!recipe_.needs[need].oldest_first || kinds.size() < 2) return kinds;
    if (kinds.data() != kinds_.data()) kinds_.assign(kinds.begin(), kinds.end());
    sort_by_age(need);
    return kinds_;
}

/// Of the named kinds that there is enough of, it takes the one with the best stack.
std::span<const Kind> InputPlanner::unmixed_kinds_for(std::size_t need) {
    const Demand& demand = recipe_.needs[need];
    const auto list = [&](const KindMatch& match) {
        kinds_.clear();
        match.for_each([&](Kind kind) { kinds_.push_back(kind); });
        sort_by_age(need);
    };
    const Untried allowed(data_.inventory, stock_);
    NearestQuery query = near_;
    if (stock_.is_choosy()) query.filter = &allowed;
    std::optional<KindMatch> chosen;
    std::int64_t oldest = std::numeric_limits<std::int64_t>::max();
    Nearest best;
    data_.recipes.for_each_match(recipe_, NeedSet{1} << need, [&](const KindMatch& match) {
        if (stock_.units(match) < demand.quantity) return;
        list(match);
        std::span<const Kind> kinds = kinds_;
        const std::int64_t made = demand.oldest_first ? data_.kinds.made(kinds.front()) : 0;
        if (made > oldest) return;
        if (std::exchange(oldest, made) != made) best = {};
        if (improve(data_, stock_of(take_best(need, kinds)), query, best)) chosen = match;
    });
    if (!chosen) return {};
    list(*chosen);
    return kinds_;
}

std::span<const Kind> InputPlanner::take_best(std::size_t need,
                                              std::span<const Kind>& kinds) const {
    if (kinds.empty()) detail::misuse("a job was offered without its inputs");
    if (!recipe_.needs[need].oldest_first) return std::exchange(kinds, {});
    const std::int64_t made = data_.kinds.made(kinds.front());
    const auto younger =
        std::ranges::find_if(kinds, [&](Kind kind) { return data_.kinds.made(kind) != made; });
    const std::span<const Kind> best(kinds.begin(), younger);
    kinds = kinds.subspan(best.size());
    return best;
}

bool InputPlanner::plan_if_few() {
    for (NeedSet left = stock_.needs(); left != 0; left &= left - 1) {
        const std::size_t need = first_of(left);
        Untried untried(data_.inventory, stock_);
        Units wanted = recipe_.needs[need].quantity;
        for (std::span<const Kind> all = kinds_for(need); wanted > 0;) {
            const std::span<const Kind> kinds = take_best(need, all);
            const Selection stacks = stock_of(kinds);
            NearestQuery query = near_;
            // Scarce inputs are far, and measuring those walks would change nothing.
            const bool takes_all = kinds.size() == 1 && stock_.units(kinds[0]) <= wanted;
            if (takes_all || stacks.has_one_thing()) query.measure = Measure::manhattan;
            if (stock_.is_choosy()) query.filter = &untried;
            query.reads_id = false;
            for (; wanted > 0; query.filter = &untried) {
                if (untried.tries == untried.tried.size()) return false;
                const Nearest best = find_nearest(data_, stacks, query);
                if (!best.found()) break;
                wanted -= take(need, best.record.slot, wanted);
                untried.tried[untried.tries++] = best.record.slot;
            }
        }
    }
    return true;
}

void InputPlanner::plan_all(std::pmr::vector<Nearest>& scratch) {
    for_each_need(stock_.needs(), [&](std::size_t need) {
        Units wanted = recipe_.needs[need].quantity;
        const auto take_from = [&](const Record& stack) {
            if (stock_.allows(data_.inventory.stack(stack.slot)))
                wanted -= take(need, stack.slot, wanted);
            return wanted > 0;
        };
        std::span<const Kind> all = kinds_for(need);
        for (bool is_met = false; !is_met;)
            is_met =
                visit_outwards(data_, stock_of(take_best(need, all)), near_, scratch, take_from);
    });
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
    const bool overlaps = (recipe_.overlapping >> need & 1U) != 0;
    const Units units = std::min(
        wanted, overlaps ? spare_for(need, stack) : data_.inventory.stack(stack).unclaimed());
    if (units > 0) takes_.push_back({stack, recipe_.needs[need].tool, units});
    return units;
}

/// How much of a stack a need can take and still leave enough for the needs after it.
Units InputPlanner::spare_for(std::size_t need, Slot slot) const {
    const std::span<const Take> taken = std::span(takes_).subspan(first_);
    const auto left_of = [&](Kind kind) {
        Units units = stock_.units(kind);
        for (const Take& take : taken) {
            if (data_.inventory.stack(take.stack).kind == kind) units -= take.quantity;
        }
        return units;
    };
    const auto left = [&](const KindMatch& match) { return match.sum(left_of); };
    const StackRecord& stack = data_.inventory.stack(slot);
    Units spare = stack.unclaimed();
    for (const Take& take : taken) spare -= take.stack == slot ? take.quantity : 0;
    const NeedSet later = recipe_.overlapping & stock_.needs() & ~NeedSet{1} << need;
    const NeedSet rivals = data_.recipes.accepting(recipe_, later, stack.kind);
    for (NeedSet group = later; group != 0; group = (group - 1) & later) {
        if ((group & rivals) != 0) {
            spare = std::min(spare, data_.recipes.surplus(recipe_, group, left));
        }
    }
    return spare;
}

bool plan_if_few(const BoardData& data, const Fetcher& fetcher, const JobRecord& job,
                 std::optional<Position> anchor, std::pmr::vector<Take>& takes) {
    InputPlanner planner(data, fetcher, data.recipes[job.recipe],
                         {anchor ? Spot{*anchor} : job.spot(), Measure::walk_in}, takes);
    const bool is_whole = planner.plan_if_few();
    planner.add_station(job);
    planner.order(fetcher.at);
    return is_whole;
}

}  // namespace throng::jobs
