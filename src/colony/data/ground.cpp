#include "data/ground.hpp"

namespace throng::colony {

Ground::Ground(const nav::Grid& grid, const Catalog& catalog, const JobStore& jobs,
               jobs::Board& board, EventLog& events, Memory* memory)
    : stack_ids(memory),
      stockpiles(memory),
      changed_stacks(memory),
      watched(memory),
      map_(grid.size()),
      reach_(furthest_reach(grid)),
      catalog_(catalog),
      jobs_(jobs),
      board_(board),
      events_(events),
      workable_(memory),
      stockpile_tiles_(memory),
      reshaped_(map_, {}, memory),
      more_reshaping_(memory),
      counts_(memory),
      deposits_(memory),
      deposited_(memory),
      own_changes_(memory),
      on_tile_(memory) {
    for_each_mover(grid, [&](Mover mover) {
        for (const bool beside : {false, true}) {
            for (const Position stand : grid.stands(mover, beside))
                workable_.push_back(Position{} - stand);
        }
    });
    std::ranges::sort(workable_);
    workable_.erase(std::ranges::unique(workable_).begin(), workable_.end());
}

void Ground::lay_stockpile(Slot stockpile, const jobs::Site& site) {
    if (is_stockpile(site.at)) take_stockpile_tile(site.at);
    restore_stockpile_tile(stockpile, site.at);
    if (Event* event = events_.add(EventKind::stockpile_added, site.at)) {
        event->stockpile = stockpiles[stockpile].id;
        event->user = stockpiles[stockpile].user;
        event->quantity = stockpiles[stockpile].tiles;
        event->priority = site.priority;
        event->traits.owner = static_cast<std::uint8_t>(site.owner);
    }
    set_site(site);
}

void Ground::resolve_stockpile_kinds() {
    std::pmr::vector<jobs::Kind> kinds(on_tile_.get_allocator());
    for (const Slot slot : stockpiles.slots_by_id()) {
        const Slot own_filter = std::as_const(stockpiles)[slot].filter;
        const std::string_view filter = own_filter != no_slot ? catalog_.filters()[own_filter] : "";
        const std::span<const jobs::Kind> before = stockpiles.accepted_kinds(slot);
        kinds.assign(before.begin(), before.end());
        for (const Slot tag : stockpiles.accepted_tags(slot))
            catalog_.expand(catalog_.tags()[tag], kinds);
        if (!filter.empty()) catalog_.expand(filter, kinds);
        std::ranges::sort(kinds);
        kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
        if (kinds.size() == before.size()) continue;
        stockpiles.set_accepted_kinds(slot, kinds);
        for (const Position at : stockpiles.tiles_of(slot)) {
            jobs::Site site = board_.site(site_id(at)).value();
            site.accepts = kinds;
            site.filter = catalog_.filter_of(filter);  // The board's own points into the board.
            set_site(site);
        }
    }
}

void Ground::set_site(const jobs::Site& site) {
    recount_stacks_after(site.at, [&] {
        board_.set_site(site_id(site.at), site).value();
        for (const Stack& stack : on_tile_) tell_board(stack);
    });
}

void Ground::clear_stockpile(Position at) {
    if (!is_stockpile(at)) return;
    take_stockpile_tile(at);
    recount_stacks_after(at, [&] { board_.remove_site(site_id(at)).value(); });
}

void Ground::recount_stacks_after(Position at, FunctionRef<void()> change) {
    list_stacks({at, at}, on_tile_);
    for (const Stack& stack : on_tile_) count_of(stack.kind).add_to_stack(stack, -stack.quantity);
    change();
    if (on_tile_.empty()) return;
    for_each_stack_in({at, at}, [&](const Stack& stack) {
        count_of(stack.kind).add_to_stack(stack, stack.quantity);
    });
}

void Ground::restore_stockpile_tile(Slot stockpile, Position at) {
    stockpile_tiles_.find_or_add(map_.index_of(at), stockpiles.add_tile(stockpile, at));
}

void Ground::take_stockpile_tile(Position at) {
    if (Event* event = events_.add(EventKind::stockpile_removed, at)) {
        const StockpileRecord& stockpile = stockpiles[stockpile_at(at)];
        event->stockpile = stockpile.id;
        event->user = stockpile.user;
        event->quantity = stockpile.tiles - 1;
    }
    stockpiles.remove_tile(stockpile_tiles_.value_or(map_.index_of(at), no_slot));
    stockpile_tiles_.erase(map_.index_of(at));
}

void Ground::count_reshaping(Position at, int change) {
    const std::uint32_t tile = map_.index_of(at);
    if (change > 0 && will_be_reshaped(at)) {
        ++more_reshaping_.find_or_add(tile, 0);
    } else if (std::uint32_t* more = change < 0 ? more_reshaping_.find(tile) : nullptr) {
        if (--*more == 0) more_reshaping_.erase(tile);
    } else {
        set_tile(reshaped_[at], at, change > 0);
    }
}

bool Ground::has_reshaping_counts(
    const detail::FlatMap<std::uint32_t, std::uint32_t>& counts) const {
    std::size_t marked = 0;
    for (const ChunkRows& rows : reshaped_.all()) {
        for (const std::uint16_t row : rows) marked += static_cast<std::size_t>(std::popcount(row));
    }
    bool agrees = marked == counts.size();
    counts.for_each([&](std::uint32_t tile, std::uint32_t count) {
        agrees = agrees && will_be_reshaped(map_.position_of(tile)) &&
                 more_reshaping_.value_or(tile, 0) + 1 == count;
    });
    return agrees;
}

void Ground::list_jobs(const Box& box, std::pmr::vector<Slot>& slots) const {
    slots.clear();
    for_each_job_in(box, [&](Slot slot, Position) { slots.push_back(slot); });
    std::ranges::sort(slots, {}, [&](Slot slot) {
        return std::pair(map_.index_of(jobs_[slot].at), ~jobs_[slot].id.value);
    });
}

}  // namespace throng::colony
