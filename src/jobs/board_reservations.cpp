// The calls of Board about what workers need for themselves.
#include "board_state.hpp"
#include "search/hauled_stock.hpp"

namespace throng::jobs {
namespace {

/// Returns whether a worker can have all that it needs, and if so frees what hauls must give up.
bool make_available(BoardState& board, const Fetcher& fetcher, const Recipe& recipe) {
    BoardData& data = board.data;
    const Inventory& inventory = data.inventory;
    const InputStock stock(data, fetcher, recipe, InputStock::Shunning::always);
    std::pmr::vector<HaulClaim> overruled(data.memory);
    for_each_need(stock.needs(), [&](std::size_t need) {
        list_hauls_to_overrule(data, stock, fetcher.at, recipe, need, overruled);
    });
    const auto units_of_kind = [&](Kind kind) {
        Units units = stock.units(kind);
        for (const HaulClaim& haul : overruled) {
            const Claim& claim = inventory.claim(haul.claim);
            if (inventory.stack(claim.target).kind == kind) units += claim.quantity;
        }
        return units;
    };
    if (data.recipes.shortage(recipe, stock.needs(), [&](const KindMatch& match) {
            return match.sum(units_of_kind);
        }) != 0)
        return false;
    // A claim's record stays as it is until the flush, even once its haul has been revoked.
    for (const HaulClaim& haul : overruled) {
        if (data.workers[inventory.claim(haul.claim).worker].duty == Duty::busy)
            board.tickets.overrule_haul(haul.claim);
    }
    data.flush();
    return true;
}

/// Makes `board.takes` the worker's assignment, with what its kit has for a recipe, if there is
/// one.
std::optional<Step> reserve_takes(BoardState& board, Slot worker, Position at,
                                  const Recipe* recipe = nullptr) {
    board.tickets.dismiss(worker);
    board.data.withdraw_wants(worker);
    board.data.workers.move(worker, at);
    return board.tickets.reserve(worker, board.takes, recipe);
}

/// Lists the kinds that meet a need. It seldom needs the board's memory, which takes a lock.
class NeededKinds {
public:
    // NOLINTNEXTLINE(*-member-init): `room_` is raw storage.
    NeededKinds(const BoardData& data, const Need& need)
        : memory_(room_.data(), room_.size(), data.memory),
          storage_(&memory_),
          kinds_(data.kinds.kinds_meeting(need, storage_)) {}

    [[nodiscard]] std::span<const Kind> all() const { return kinds_; }

private:
    std::array<std::byte, 512> room_;
    std::pmr::monotonic_buffer_resource memory_;
    std::pmr::vector<Kind> storage_;
    std::span<const Kind> kinds_;
};

Units units_in_kit(const BoardData& data, WorkerId worker, const Need& need,
                   std::span<const Kind> kinds) {
    Units units = 0;
    for (const Amount& items : data.kits.of(worker))
        units +=
            !need.from_map && std::ranges::binary_search(kinds, items.kind) ? items.quantity : 0;
    return units;
}

}  // namespace

Result<std::optional<Step>> Board::reserve(WorkerId id, Position at, std::span<const Need> needs) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    const Result<Slot> slot = find_at(data.workers, id, at);
    if (!slot) return slot.error();
    if (needs.empty()) return detail::invalid("needs", "there is nothing to reserve");
    const Result<Slot> interned = data.recipes.intern({.needs = needs});
    if (!interned) return interned.error();

    const Recipe& recipe = data.recipes[*interned];
    const WorkerRecord& worker = data.workers[*slot];
    const Fetcher fetcher{worker, at, data.workers.reachable_from(worker, at)};
    if (!make_available(*state_, fetcher, recipe)) return std::optional<Step>();
    state_->takes.clear();
    InputPlanner planner(data, fetcher, recipe, {{at, Access::exactly}}, state_->takes);
    planner.plan(state_->ring);
    planner.order(at);
    return reserve_takes(*state_, *slot, at, &recipe);
}

Result<std::optional<Step>> Board::reserve(WorkerId id, Position at,
                                           std::span<const Portion> stacks) {
    const FlushAtEnd flush(*state_);
    const BoardData& data = state_->data;
    const Result<Slot> slot = find_at(data.workers, id, at);
    if (!slot) return slot.error();
    if (stacks.empty()) return detail::invalid("stacks", "there is nothing to reserve");
    const ReachableSet reachable = data.places.reachable_at(at, data.workers[*slot].mover);
    std::pmr::vector<Take>& takes = state_->takes;
    takes.clear();
    bool can_be_had = true;
    for (const auto& [stack_id, quantity] : stacks) {
        const Slot stack = data.inventory.find(stack_id);
        if (stack == no_slot) return unknown("stack", stack_id, "stacks");
        THRONG_TRY(detail::check_range("quantity", quantity, 1, max_units));
        if (std::ranges::count(takes, stack, &Take::stack) != 0) {
            return detail::invalid("stacks", "stack " + number_of(stack_id) + " is named twice");
        }
        takes.push_back({.stack = stack, .quantity = quantity});
        const StackRecord& record = data.inventory.stack(stack);
        can_be_had = can_be_had && quantity <= record.unclaimed() &&
                     may_use(data.workers[*slot].owner(), data.kinds.owner_of(record.kind)) &&
                     data.places.has_access(reachable, {record.at});
    }
    return can_be_had ? reserve_takes(*state_, *slot, at) : std::nullopt;
}

Result<> Board::want(WorkerId id, Position at, std::span<const Need> needs) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    const Result<Slot> slot = find_at(data.workers, id, at);
    if (!slot) return slot.error();
    THRONG_TRY(
        detail::check_range("needs", std::ssize(needs), 0, static_cast<std::int64_t>(max_needs)));
    std::array<Slot, max_needs> recipes{};
    for (std::size_t i = 0; i < needs.size(); ++i) {
        const Result<Slot> recipe = data.wants.intern(needs[i]);
        if (!recipe) return recipe.error();
        recipes[i] = *recipe;
    }
    data.withdraw_wants(*slot);
    if (needs.empty() || !data.follows(Rule::bills_answer_needs)) return {};
    const WorkerRecord& worker = data.workers[*slot];
    for (const Slot recipe : std::span(recipes).first(needs.size()))
        data.wants.add(*slot, {at, worker.mover, worker.owner(), recipe});
    data.index.buckets.touch_wanted();
    return {};
}

Units Board::available(WorkerId id, Position at, Kind kind) const {
    return available(id, at, Need{kind});
}

Units Board::available(WorkerId id, Position at, const Need& need) const {
    constexpr Units few = 16;
    const BoardData& data = state_->data;
    const Slot slot = data.workers.find(id);
    if (slot == no_slot || !check_position(at)) return 0;
    const ReachableSet reachable = data.workers.reachable_from(data.workers[slot], at);
    const NeededKinds kinds(data, need);
    Units units = 0;
    for (const Kind kind : kinds.all()) units += available_unshunned(data, id, reachable, kind);
    if (units < few) units += units_claimed_by_hauls(data, reachable, at, kinds.all());
    return units + units_in_kit(data, id, need, kinds.all());
}

Distance Board::walk_to_nearest(WorkerId id, Position at, Spot from, const Need& need,
                                Distance limit) const {
    const BoardData& data = state_->data;
    const Slot slot = data.workers.find(id);
    if (slot == no_slot || !check_position(at) || !check_position(from.at)) return no_way;
    const NeededKinds kinds(data, need);
    if (units_in_kit(data, id, need, kinds.all()) >= std::max<Units>(need.quantity, 1)) return 0;
    const Fetcher fetcher{data.workers[slot], at,
                          data.workers.reachable_from(data.workers[slot], at)};
    if (fetcher.reachable == ReachableSet::none ||
        !data.places.has_access(in_zone(fetcher.reachable, Zone{}), from))
        return no_way;
    const FilterOf allowed([&](const Record& stack, const Bucket&) {
        return is_allowed(data, fetcher, data.inventory.stack(stack.slot))
                   ? std::optional<Distance>(0)
                   : std::nullopt;
    });
    Nearest best = limit < no_way ? Nearest::within(limit) : Nearest{};
    improve(data, Selection::of_stock(data.index, fetcher.reachable, kinds.all()),
            {.from = from,
             .filter = data.options.judge != nullptr ? &allowed : nullptr,
             .reads_id = false},
            best);
    return best.found() ? best.distance : no_way;
}

}  // namespace throng::jobs
