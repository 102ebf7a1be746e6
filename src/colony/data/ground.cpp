#include "data/ground.hpp"

namespace throng::colony {

Ground::Ground(const nav::Grid& grid, const Catalog& catalog, jobs::Board& board, Memory* memory)
    : map_(grid.size()),
      catalog_(catalog),
      board_(board),
      workable_(memory),
      spots_(memory),
      job_tiles_(map_, {}, memory),
      stacks_(memory),
      jobs_(memory),
      filters_(memory),
      stockpiles_(memory) {
    for_each_mover(grid, [&](Mover mover) {
        for (const bool beside : {false, true}) {
            for (const Position stand : grid.stands(mover, beside)) {
                const Position tile = Position{} - stand;
                if (std::ranges::count(workable_, tile) == 0) workable_.push_back(tile);
            }
        }
    });
}

void Ground::put(Position at, jobs::Kind kind, Units quantity, bool forbidden) {
    Spot& here = open_spot(at);
    tell_board(here, grow(here, {{}, at, kind, forbidden, quantity}));
}

Stack& Ground::grow(Spot& here, const Stack& added) {
    Slot stack = find_stack(here, added.kind, added.forbidden);
    if (stack != no_slot) {
        stacks_[stack].quantity += added.quantity;
    } else {
        stack = stacks_.add(added);
        link_front(stacks_, here.first_stack, stack);
    }
    return stacks_[stack];
}

Units Ground::take_from(Position at, jobs::Kind kind, Units most,
                        FunctionRef<void(Slot, Units)> take) {
    Units taken = 0;
    for (const bool forbidden : {false, true}) {
        const Slot stack = find_stack(spot(at), kind, forbidden);
        if (stack == no_slot || taken == most) continue;
        const Units units = std::min(stacks_[stack].quantity, most - taken);
        take(stack, units);
        taken += units;
    }
    return taken;
}

void Ground::take_away(Slot stack, Units units) {
    Stack rest = stacks_[stack];
    rest.quantity -= units;
    Spot& here = open_spot(rest.at);
    tell_board(here, rest);
    shrink(here, stack, units);
}

Units Ground::remove(Position at, jobs::Kind kind, Units most) {
    return take_from(at, kind, most, [&](Slot stack, Units units) { take_away(stack, units); });
}

void Ground::pick_up(Position at, jobs::Kind kind, Units quantity) {
    Spot& here = open_spot(at);
    shrink(here, find_stack(here, kind, false), quantity);
}

Units Ground::move(Position from, Position to, jobs::Kind kind, Units most) {
    return take_from(from, kind, most, [&](Slot source, Units units) {
        if (from == to) return;
        const Stack arriving{{}, to, kind, stacks_[source].forbidden, units};
        board_.transfer(id_of(stacks_[source]), id_of(arriving), units).value();
        shrink(open_spot(from), source, units);
        Spot& there = open_spot(to);
        tell_board(there, grow(there, arriving));
    });
}

void Ground::move_items(Position from, Position to) {
    while (from != to && has_items(from)) {
        move(from, to, stacks_[spot(from).first_stack].kind, jobs::max_units);
    }
}

void Ground::forbid(Position at, std::span<const jobs::Kind> kinds, bool forbidden) {
    for_each_linked(stacks_, spot(at).first_stack, [&](Slot slot) {
        const Stack stack = stacks_[slot];
        if (stack.forbidden == forbidden ||
            (!kinds.empty() && std::ranges::count(kinds, stack.kind) == 0)) {
            return;
        }
        take_away(slot, stack.quantity);
        put(at, stack.kind, stack.quantity, forbidden);
    });
}

Units Ground::quantity(Position at, jobs::Kind kind) const {
    Units units = 0;
    for_each_stack_at(
        at, [&](const Stack& stack) { units += stack.kind == kind ? stack.quantity : 0; });
    return units;
}

void Ground::set_stockpile(const jobs::Site& site) {
    Spot& here = open_spot(site.at);
    if (here.filter == no_slot) stockpiles_.push_back(site.at);
    here.filter = filters_.intern(site.accepts);
    board_.set_site(jobs::SiteId{map_.index_of(site.at)}, site).value();
    for_each_linked(stacks_, here.first_stack,
                    [&](Slot stack) { tell_board(here, stacks_[stack]); });
}

void Ground::remove_stockpiles(const Box& tiles) {
    for (const Position at : stockpiles_) {
        if (!tiles.contains(at)) continue;
        Spot& here = open_spot(at);
        here.filter = no_slot;
        close_if_bare(here, at);
        board_.remove_site(jobs::SiteId{map_.index_of(at)}).value();
    }
    std::erase_if(stockpiles_, [&](Position at) { return tiles.contains(at); });
}

bool Ground::is_stored(const Stack& stack) const {
    const Slot filter = spot(stack.at).filter;
    return filter != no_slot && !catalog_.is_fixed(stack.kind) &&
           (filters_[filter].empty() || std::ranges::binary_search(filters_[filter], stack.kind));
}

Slot Ground::add_job(Position at, Slot order, bool reshapes) {
    const Slot slot = jobs_.add({.at = at, .order = order, .reshapes = reshapes});
    list_job(slot);
    return slot;
}

void Ground::list_job(Slot slot) {
    const Job& job = jobs_[slot];
    Spot& here = open_spot(job.at);
    link_front(jobs_, here.first_job, slot);
    here.reshaping_jobs += std::uint32_t{job.reshapes};
    set_tile(job_tiles_[job.at], job.at, true);
}

void Ground::remove_job(Slot slot) {
    Job& job = jobs_[slot];
    Spot& here = open_spot(job.at);
    unlink(jobs_, here.first_job, slot);
    here.reshaping_jobs -= std::uint32_t{job.reshapes};
    set_tile(job_tiles_[job.at], job.at, here.first_job != no_slot);
    close_if_bare(here, job.at);
    job.order = no_slot;
    jobs_.release(slot);
}

void Ground::for_each_stack(FunctionRef<void(const Stack&)> visit) const {
    for (Slot slot = 0; slot < stacks_.extent(); ++slot) {
        if (stacks_[slot].quantity != 0) visit(stacks_[slot]);
    }
}

void Ground::for_each_job(FunctionRef<void(const Job&)> visit) const {
    for (Slot slot = 0; slot < jobs_.extent(); ++slot) {
        if (jobs_[slot].order != no_slot) visit(jobs_[slot]);
    }
}

void Ground::close_if_bare(const Spot& here, Position at) {
    if (here.first_stack == no_slot && here.first_job == no_slot && here.filter == no_slot) {
        spots_.erase(map_.index_of(at));
    }
}

Slot Ground::find_stack(const Spot& here, jobs::Kind kind, bool forbidden) const {
    Slot slot = here.first_stack;
    while (slot != no_slot &&
           (stacks_[slot].kind != kind || stacks_[slot].forbidden != forbidden)) {
        slot = stacks_[slot].hook.next;
    }
    return slot;
}

void Ground::shrink(Spot& here, Slot slot, Units by) {
    Stack& stack = stacks_[slot];
    stack.quantity -= by;
    if (stack.quantity != 0) return;
    unlink(stacks_, here.first_stack, slot);
    close_if_bare(here, stack.at);
    stacks_.release(slot);
}

void Ground::tell_board(const Spot& here, const Stack& stack) {
    if (stack.quantity == 0) return board_.remove_stack(id_of(stack)).value();
    jobs::Stack copy{stack.at, stack.kind,      stack.quantity,
                     {},       stack.forbidden, catalog_.is_fixed(stack.kind)};
    if (here.filter != no_slot && !copy.fixed) copy.site = jobs::SiteId{map_.index_of(stack.at)};
    board_.set_stack(id_of(stack), copy).value();
}

}  // namespace throng::colony
