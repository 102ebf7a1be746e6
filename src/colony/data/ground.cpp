#include "data/ground.hpp"

namespace throng::colony {

Ground::Ground(const nav::Grid& grid, const Catalog& catalog, JobStore& jobs, jobs::Board& board,
               EventLog& events, Memory* memory)
    : stacks(memory, detail::Reuse::lowest),
      stack_ids(memory),
      stockpiles(memory),
      map_(grid.size()),
      catalog_(catalog),
      jobs_(jobs),
      board_(board),
      events_(events),
      workable_(memory),
      spots_(memory),
      masks_(map_, {}, memory),
      counts_(memory) {
    for_each_mover(grid, [&](Mover mover) {
        for (const bool beside : {false, true}) {
            for (const Position stand : grid.stands(mover, beside)) {
                const Position tile = Position{} - stand;
                if (std::ranges::count(workable_, tile) == 0) workable_.push_back(tile);
            }
        }
    });
}

void Ground::lay_stockpile(Slot stockpile, const jobs::Site& site) {
    Spot& here = open_spot(site.at);
    if (here.stockpile_tile != no_slot) take_stockpile_tile(here, site.at);
    restore_stockpile_tile(stockpile, site.at);
    if (Event* event = events_.add(EventKind::stockpile_added, site.at)) {
        event->stockpile = stockpiles[stockpile].id;
        event->user = stockpiles[stockpile].user;
        event->quantity = stockpiles[stockpile].tiles;
        event->priority = site.priority;
    }
    const Spot laid = spot(site.at);
    board_.set_site(site_id(site.at), site).value();
    update_stored(laid);
    for_each_linked(stacks, laid.first_stack,
                    [&](Slot stack) { tell_board(laid, std::as_const(stacks)[stack]); });
}

void Ground::clear_stockpile(Position at) {
    if (!is_stockpile(at)) return;
    Spot& here = open_spot(at);
    take_stockpile_tile(here, at);
    update_stored(here);
    update_spot(here, at);
    board_.remove_site(site_id(at)).value();
}

void Ground::restore_stockpile_tile(Slot stockpile, Position at) {
    Spot& here = open_spot(at);
    here.stockpile_tile = stockpiles.add_tile(stockpile, at);
    update_spot(here, at);
}

void Ground::take_stockpile_tile(Spot& here, Position at) {
    if (Event* event = events_.add(EventKind::stockpile_removed, at)) {
        const StockpileRecord& stockpile = stockpiles[stockpile_at(here)];
        event->stockpile = stockpile.id;
        event->user = stockpile.user;
        event->quantity = stockpile.tiles - 1;
    }
    stockpiles.remove_tile(std::exchange(here.stockpile_tile, no_slot));
}

void Ground::list_job(Slot slot) {
    const Job& job = jobs_[slot];
    Spot& here = open_spot(job.at);
    link_front(jobs_, here.first_job, slot);
    here.reshaping_jobs += std::uint32_t{job.reshapes};
    set_tile(masks_[job.at].jobs, job.at, true);
}

void Ground::unlist_job(Slot slot) {
    const Job& job = jobs_[slot];
    Spot& here = open_spot(job.at);
    unlink(jobs_, here.first_job, slot);
    here.reshaping_jobs -= std::uint32_t{job.reshapes};
    set_tile(masks_[job.at].jobs, job.at, here.first_job != no_slot);
    close_if_bare(here, job.at);
}

void Ground::update_spot(const Spot& here, Position at) {
    set_tile(masks_[at].stacks_or_stockpiles, at,
             here.first_stack != no_slot || here.stockpile_tile != no_slot);
    close_if_bare(here, at);
}

void Ground::close_if_bare(const Spot& here, Position at) {
    if (here.first_stack == no_slot && here.first_job == no_slot &&
        here.stockpile_tile == no_slot) {
        spots_.erase(map_.index_of(at));
    }
}

}  // namespace throng::colony
