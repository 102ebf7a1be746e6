#include "search/hauled_stock.hpp"

#include "search/nearest.hpp"
#include "search/neighbours.hpp"

namespace throng::jobs {
namespace {

constexpr std::int32_t furthest_overruled = 48;

bool may_be_hauled(const BoardData& data, std::span<const Kind> kinds) {
    return data.follows(Rule::needs_before_hauls) && std::ranges::any_of(kinds, [&](Kind kind) {
               return data.index.buckets.coming(kind) > 0;
           });
}

void for_each_haul_claim(const BoardData& data, ReachableSet reachable, Position at,
                         std::int32_t radius, std::span<const Kind> kinds,
                         FunctionRef<void(Slot)> visit) {
    const Inventory& inventory = data.inventory;
    for_each_near(data, Thing::stack, at, radius, [&](Slot slot) {
        const StackRecord& stack = inventory.stack(slot);
        if (stack.claimed == 0 || stack.resting || !std::ranges::binary_search(kinds, stack.kind) ||
            !may_use(owner_of(reachable), data.kinds.owner_of(stack.kind)) ||
            !data.places.has_access(reachable, {stack.at}))
            return;
        for (Slot claim = stack.first_claim; claim != no_slot;
             claim = inventory.claim(claim).hook.next) {
            const WorkerRecord& worker = data.workers[inventory.claim(claim).worker];
            if (is_plain_hauler(worker)) visit(claim);
        }
    });
}

}  // namespace

Units units_claimed_by_hauls(const BoardData& data, ReachableSet reachable, Position at,
                             std::span<const Kind> kinds) {
    Units units = 0;
    if (!may_be_hauled(data, kinds)) return units;
    for_each_haul_claim(data, reachable, at, furthest_overruled, kinds,
                        [&](Slot claim) { units += data.inventory.claim(claim).quantity; });
    return units;
}

void list_hauls_to_overrule(const BoardData& data, const InputStock& stock, Position at,
                            const Recipe& recipe, std::size_t need,
                            std::pmr::vector<HaulClaim>& claims) {
    const Inventory& inventory = data.inventory;
    const ReachableSet reachable = stock.reachable();
    const Demand& demand = recipe.needs[need];
    std::pmr::vector<Kind> storage(data.memory);
    const std::span<const Kind> kinds = data.recipes.kinds_meeting(recipe, need, storage);
    if (!may_be_hauled(data, kinds)) return;

    Units lacking = demand.quantity;
    for (const Kind kind : kinds) lacking -= std::min(lacking, stock.units(kind));
    const Spot start{at, Access::exactly};
    Distance limit = no_way;
    if (lacking == 0) {
        if (demand.oldest_first) return;  // A nearer stack might be freed only to be passed over.
        const FilterOf allowed([&](const Record& stack, const Bucket&) {
            return stock.allows(inventory.stack(stack.slot)) ? std::optional<Distance>(0)
                                                             : std::nullopt;
        });
        limit = find_nearest(data, Selection::of_stock(data.index, reachable, kinds),
                             {.from = start, .filter = stock.is_choosy() ? &allowed : nullptr})
                        .distance /
                    2 -
                clear_gain;
        lacking = demand.quantity;
    }
    if (limit < 0) return;

    const std::size_t first = claims.size();
    const auto radius =
        static_cast<std::int32_t>(std::min<Distance>(limit / step_distance, furthest_overruled));
    for_each_haul_claim(data, reachable, at, radius, kinds, [&](Slot claim) {
        if (std::ranges::count(std::span(claims).first(first), claim, &HaulClaim::claim) != 0 ||
            !stock.allows(inventory.stack(inventory.claim(claim).target)))
            return;
        const Distance walk =
            data.places.walk(reachable, start, {inventory.stack(inventory.claim(claim).target).at});
        if (walk <= limit) claims.push_back({claim, walk});
    });
    std::ranges::sort(std::span(claims).subspan(first), {}, [&](const HaulClaim& found) {
        const Claim& claim = inventory.claim(found.claim);
        return std::tuple(found.walk, inventory.stack(claim.target).id, claim.worker,
                          claim.quantity);
    });
    std::size_t end = first;
    for (; end < claims.size() && lacking > 0; ++end)
        lacking -= inventory.claim(claims[end].claim).quantity;
    claims.resize(end);
}

}  // namespace throng::jobs
