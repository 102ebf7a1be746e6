// Has a worker haul the very stack that the game has named.
#include "assign/direct_orders.hpp"
#include "search/hauled_stock.hpp"

namespace throng::jobs {
namespace {

class HaulOrder {
public:
    HaulOrder(BoardData& data, Tickets& tickets, Slot worker, Position at, Slot stack)
        : data_(data),
          tickets_(tickets),
          inventory_(data.inventory),
          slot_(worker),
          at_(at),
          stack_slot_(stack),
          stack_(inventory_.stack(stack)),
          reachable_(in_zone(data.workers.reachable_from(data.workers[worker], at), Zone{})),
          rivals_(data.memory) {}

    std::optional<Step> run(Slot site) {
        if (reachable_ == ReachableSet::none || stack_.fixed || stack_.forbidden ||
            data_.kinds.is_set_aside(stack_.kind) ||
            !may_use(owner_of(reachable_), data_.kinds.owner_of(stack_.kind)) ||
            !data_.places.has_access(reachable_, {stack_.at}))
            return std::nullopt;
        const Units free = list_rivals();
        if (free == 0) return std::nullopt;
        if (site == no_slot) site = best_site();
        if (site == no_slot) return std::nullopt;
        const Units units =
            std::min({free, room_in(site),
                      data_.kinds.units_that_fit(stack_.kind, data_.workers[slot_].carry, 0)});
        if (units <= 0) return std::nullopt;
        const Slot room = make_way(site, units);
        data_.workers.move(slot_, at_);
        return tickets_.open_ordered_haul(slot_, {.stack = stack_slot_, .quantity = units}, room);
    }

private:
    /// Lists the worker itself and the stack's haulers, and returns the units that they would
    /// leave.
    Units list_rivals() {
        Units free = stack_.quantity - stack_.claimed;
        rivals_.push_back(slot_);
        for (Slot slot = stack_.first_claim; slot != no_slot;
             slot = inventory_.claim(slot).hook.next) {
            const Claim& claim = inventory_.claim(slot);
            if (claim.worker != slot_ && !is_plain_hauler(data_.workers[claim.worker])) continue;
            free += claim.quantity;
            if (std::ranges::count(rivals_, claim.worker) == 0) rivals_.push_back(claim.worker);
        }
        return free;
    }

    /// Calls `visit(claim)` for a worker's claims on room.
    template <class Visit>
    void for_each_room(Slot worker, Visit visit) const {
        for (Slot slot = data_.workers[worker].first_claim; slot != no_slot;
             slot = inventory_.claim(slot).next) {
            if (inventory_.claim(slot).what == Claimed::room) visit(inventory_.claim(slot));
        }
    }

    [[nodiscard]] Units room_claimed_by(Slot worker, Slot site) const {
        Units units = 0;
        for_each_room(worker, [&](const Claim& claim) {
            units += claim.target == site ? claim.quantity : 0;
        });
        return units;
    }

    /// Returns the room that a site would have for the stack once the rivals gave way.
    [[nodiscard]] Units room_in(Slot slot) const {
        const SiteRecord& site = inventory_.site(slot);
        if (slot == stack_.site || !may_use(owner_of(reachable_), site.owner) ||
            !inventory_.accepts(site, stack_.kind) ||
            !data_.places.has_access(reachable_, {site.at}))
            return 0;
        Units freed = 0;
        for (const Slot rival : rivals_) freed += room_claimed_by(rival, slot);
        const bool would_be_empty =
            freed == site.claimed && site.held == 0 && !inventory_.has_accepted_stack(site);
        return inventory_.has_place_for(site, stack_.kind) || would_be_empty ? site.room() + freed
                                                                             : 0;
    }

    /// The index offers no site whose room the rivals have claimed, so those are compared as well.
    [[nodiscard]] Slot best_site() const {
        const std::int64_t floor = inventory_.stored_priority(stack_);
        const Selection open =
            Selection::of_shelves(data_.index, data_.recipes,
                                  data_.index.buckets.cargo_of(reachable_, stack_.kind, floor));
        const FilterOf elsewhere([&](const Record& site, const Bucket&) {
            return site.slot != stack_.site ? std::optional<Distance>(0) : std::nullopt;
        });
        Slot best =
            find_nearest(data_, open, {{stack_.at}, Measure::walk_out, &elsewhere}).record.slot;
        const auto cost_of = [&](Slot slot) {
            const SiteRecord& site = inventory_.site(slot);
            return std::tuple(-std::int64_t{site.priority},
                              data_.places.walk(reachable_, {stack_.at}, {site.at}), site.id);
        };
        for (const Slot rival : rivals_) {
            for_each_room(rival, [&](const Claim& claim) {
                const SiteRecord& site = inventory_.site(claim.target);
                if (claim.target == best || site.resting || site.priority <= floor ||
                    room_in(claim.target) <= 0)
                    return;
                if (best == no_slot || cost_of(claim.target) < cost_of(best)) best = claim.target;
            });
        }
        return best;
    }

    /// Frees the units and the room, and returns the worker's claim on that.
    Slot make_way(Slot slot, Units units) {
        const SiteRecord& site = inventory_.site(slot);
        // Claiming first keeps the site from turning to another kind that lies in it.
        Slot room = no_slot;
        const auto claim_room = [&] {
            if (room == no_slot && inventory_.has_place_for(site, stack_.kind))
                room = inventory_.claim_room(slot_, slot, stack_.kind, units, no_slot);
        };
        claim_room();
        tickets_.dismiss(slot_);
        for (Slot next = stack_.first_claim; stack_.quantity - stack_.claimed < units;) {
            const Slot claim = std::exchange(next, inventory_.claim(next).hook.next);
            const WorkerRecord& holder = data_.workers[inventory_.claim(claim).worker];
            if (holder.duty == Duty::busy && is_plain_hauler(holder)) tickets_.overrule_haul(claim);
        }
        for (const Slot rival : rivals_) {
            claim_room();
            if ((room == no_slot || site.room() < 0) && room_claimed_by(rival, slot) != 0)
                tickets_.revoke(rival, ChangeCause::needed);
        }
        claim_room();
        return room;
    }

    BoardData& data_;
    Tickets& tickets_;
    Inventory& inventory_;
    Slot slot_;
    Position at_;
    Slot stack_slot_;
    const StackRecord& stack_;
    ReachableSet reachable_;
    std::pmr::vector<Slot> rivals_;
};

}  // namespace

std::optional<Step> order_haul(BoardData& data, Tickets& tickets, Slot worker, Position at,
                               Slot stack, Slot site) {
    return HaulOrder(data, tickets, worker, at, stack).run(site);
}

}  // namespace throng::jobs
