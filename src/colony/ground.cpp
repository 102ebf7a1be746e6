#include "ground.hpp"

namespace throng::colony {

Ground::Ground(nav::Size map, jobs::Board& board, Memory* memory)
    : map_(map),
      board_(board),
      spots_(memory),
      job_tiles_(map, {}, memory),
      stacks_(memory),
      jobs_(memory),
      filters_(memory) {}

void Ground::put(Position at, jobs::Kind kind, Units quantity) {
    Spot& here = open_spot(at);
    Slot stack = find_stack(here, kind);
    if (stack == no_slot) {
        stack = stacks_.add({.at = at, .kind = kind});
        link_front(stacks_, here.first_stack, stack);
    }
    stacks_[stack].quantity += quantity;
    tell_board(here, stacks_[stack]);
}

Units Ground::remove(Position at, jobs::Kind kind, Units most) {
    const Units removed = std::min(quantity(at, kind), most);
    if (removed == 0) return 0;
    Spot& here = open_spot(at);
    const Slot stack = find_stack(here, kind);
    Stack rest = stacks_[stack];
    rest.quantity -= removed;
    tell_board(here, rest);
    shrink(here, stack, removed);
    return removed;
}

void Ground::pick_up(Position at, jobs::Kind kind, Units quantity) {
    Spot& here = open_spot(at);
    shrink(here, find_stack(here, kind), quantity);
}

void Ground::move_items(Position from, Position to) {
    while (has_items(from)) {
        const Stack stack = stacks_[spot(from).first_stack];
        put(to, stack.kind, remove(from, stack.kind, stack.quantity));
    }
}

Units Ground::quantity(Position at, jobs::Kind kind) const {
    const Slot stack = find_stack(spot(at), kind);
    return stack != no_slot ? stacks_[stack].quantity : 0;
}

void Ground::set_stockpile(const jobs::Site& site) {
    Spot& here = open_spot(site.at);
    if (here.filter == no_slot) ++stockpiles_;
    here.filter = filters_.intern(site.accepts);
    board_.set_site(jobs::SiteId{map_.index_of(site.at)}, site).value();
    for_each_linked(stacks_, here.first_stack,
                    [&](Slot stack) { tell_board(here, stacks_[stack]); });
}

bool Ground::is_stored(const Stack& stack) const {
    const Slot filter = spot(stack.at).filter;
    return filter != no_slot &&
           (filters_[filter].empty() || std::ranges::binary_search(filters_[filter], stack.kind));
}

Slot Ground::add_job(Position at, Slot order, bool reshapes) {
    const Slot slot = jobs_.add({.at = at, .order = order, .reshapes = reshapes});
    Spot& here = open_spot(at);
    link_front(jobs_, here.first_job, slot);
    here.reshaping_jobs += std::uint32_t{reshapes};
    set_tile(job_tiles_[at], at, true);
    return slot;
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

jobs::StackId Ground::id_of(const Stack& stack) const {
    return jobs::StackId{std::uint64_t{map_.index_of(stack.at)} << 16U |
                         static_cast<std::uint64_t>(stack.kind)};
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

void Ground::for_each_stockpile(FunctionRef<void(Position)> visit) const {
    spots_.for_each([&](std::uint32_t tile, const Spot& here) {
        if (here.filter != no_slot) visit(map_.position_of(tile));
    });
}

void Ground::close_if_bare(const Spot& here, Position at) {
    if (here.first_stack == no_slot && here.first_job == no_slot && here.filter == no_slot) {
        spots_.erase(map_.index_of(at));
    }
}

Slot Ground::find_stack(const Spot& here, jobs::Kind kind) const {
    Slot slot = here.first_stack;
    while (slot != no_slot && stacks_[slot].kind != kind) slot = stacks_[slot].hook.next;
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
    jobs::Stack copy{stack.at, stack.kind, stack.quantity};
    if (here.filter != no_slot) copy.site = jobs::SiteId{map_.index_of(stack.at)};
    board_.set_stack(id_of(stack), copy).value();
}

}  // namespace throng::colony
