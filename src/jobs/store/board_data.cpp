#include "store/board_data.hpp"

namespace throng::jobs {

BoardData::BoardData(const BoardOptions& given, Memory* resource)
    : options(given),
      slabs(resource),
      memory(&slabs),
      batch(options.executor, memory),
      preferences(memory),
      kinds(memory),
      recipes(kinds, memory),
      places(options.areas, options.movers, memory),
      skills(memory),
      wants(places, recipes, memory),
      journals(memory),
      index(places, {options, recipes, skills, wants}, journals, memory),
      backoffs(options.back_off, memory),
      inventory(options, index, journals, recipes, kinds, backoffs, memory),
      jobs(options, index, journals, recipes, inventory, backoffs, memory),
      kits(index.buckets, recipes, memory),
      workers(index, places, skills, kits, memory),
      news(memory) {}

Distance BoardData::rough_walk(ReachableSet reachable, Spot from, Spot to,
                               std::int64_t most) const {
    const Distance line = places.line().between(from.at, to.at);
    if (line == 0 || line > most * step_distance || is_large() || places.distances() == nullptr ||
        reachable == ReachableSet::none)
        return line;
    return std::min(places.walk_within(reachable, from, to, most * step_distance),
                    (most + 1) * step_distance);
}

bool BoardData::has_own_limits(WorkerId worker) const {
    return backoffs.names(worker) || jobs.excludes(worker) || kits.has(worker);
}

void BoardData::prefetch(Thing thing, Slot slot) const {
    if (thing == Thing::job) jobs.prefetch(slot);
    if (thing == Thing::stack) inventory.prefetch_stack(slot);
    if (thing == Thing::site) inventory.prefetch_site(slot);
    if (thing == Thing::sleeper) workers.prefetch(slot);
}

void BoardData::set_news(News item, bool is_news) {
    item.thing == Thing::job ? jobs.set_news(item.slot, is_news)
                             : inventory.set_news(item.slot, is_news);
    if (is_news) news.push_back(item);
}

void BoardData::for_each_coming(Coming::Visit visit) const {
    inventory.for_each_coming(visit);
    jobs.for_each_coming(visit);
}

void BoardData::audit_coming(detail::Findings& findings) const {
    if (index.coming.kinds_kept() == 0) return;
    detail::FlatMap<SetKey, Units> sums(std::pmr::new_delete_resource());
    for_each_coming([&](Spot spot, Kind kind, Owner owner, Units units) {
        kinds.for_each_name(kind, [&](Kind name) {
            const auto add = [&](ReachableSet set) {
                sums.find_or_add(key_of(set, name), 0) += units;
            };
            if (index.coming.keeps_places_of(name))
                places.for_each_reachable(spot, owner, add, InZones::no);
        });
    });
    findings.expect(index.buckets.has_counted(sums), "what is coming is counted in the wrong area");
}

/// It reads the whole board, but only once for a kind, and only if some of that may be coming.
void BoardData::keep_places() {
    Coming& coming = index.coming;
    const std::span<const Kind> added = recipes.counted_kinds().subspan(coming.kinds_kept());
    bool may_be_coming =
        std::ranges::any_of(added, [&](Kind kind) { return index.buckets.coming(kind) != 0; });
    journals.for_each([&](unsigned /*partition*/, const Journal& journal) {
        for (const auto& sum : journal.kinds.all()) may_be_coming |= sum.second > 0;
    });
    if (may_be_coming) {
        for_each_coming([&](Spot spot, Kind kind, Owner owner, Units units) {
            kinds.for_each_name(kind, [&](Kind name) {
                if (recipes.is_counted(name) && !coming.keeps_places_of(name))
                    coming.add_to_place(spot, name, owner, units);
            });
        });
    }
    for (const Kind kind : added) coming.keep_places_of(kind);
}

void BoardData::apply_journals() {
    journals.prefetch();
    index.apply_journals();
    journals.for_each([&](unsigned /*partition*/, const Journal& journal) {
        for (const Chore& chore : journal.chores) {
            if (chore.type == Chore::Type::worker_asks) workers.prefetch_enlisting(chore.slot);
        }
        for (const Chore& chore : journal.chores) do_chore(chore);
    });
    journals.clear();
    jobs.end_chores(batch);
    inventory.end_chores(batch);
}

void BoardData::do_chore(const Chore& chore) {
    switch (chore.type) {
        case Chore::Type::shard_opened:
        case Chore::Type::part_opened:
        case Chore::Type::part_emptied:
        case Chore::Type::shard_emptied:
            return;  // The index has done these.
        case Chore::Type::job_freed:
            return jobs.release(chore.slot, JobId{chore.id});
        case Chore::Type::job_is_news:
            return news.push_back({Thing::job, chore.slot});
        case Chore::Type::stack_is_news:
            return news.push_back({Thing::stack, chore.slot});
        case Chore::Type::stack_offered:
        case Chore::Type::site_offered: {
            const auto [record, listings] = read(
                chore.type == Chore::Type::site_offered ? Thing::site : Thing::stack, chore.slot);
            return index.for_each_bucket(listings, record.at,
                                         [&](Slot bucket) { index.buckets.note_supply(bucket); });
        }
        case Chore::Type::worker_asks:
            return workers.enlist(chore.slot);
        case Chore::Type::stack_freed:
        case Chore::Type::claim_freed:
        case Chore::Type::station_changed:
        case Chore::Type::site_filled:
        case Chore::Type::site_overdrawn:
            return inventory.do_chore(chore);
    }
}

void BoardData::settle() {
    flush();
    for (const StackId id : inventory.changed_stations()) jobs.review_station(id);
    inventory.changed_stations().clear();
    flush();
    index.buckets.settle();
}

void BoardData::advance_clock() {
    jobs.advance_clock();
    backoffs.advance_clock();
    kinds.set_now(static_cast<std::int64_t>(backoffs.now()));
    while (const std::optional<Kind> kind = kinds.take_due()) {
        if (inventory.review_kind(*kind)) kinds.note_aged(*kind);
        index.buckets.note_aged(*kind);
    }
    while (const std::optional<Subject> subject = backoffs.take_due()) review(*subject);
    inventory.end_leaving();
    flush();
    index.buckets.note_arrivals(backoffs.now());
}

void BoardData::review(Subject subject) {
    if (subject.thing == Thing::job) {
        if (const Slot job = jobs.find(JobId{subject.id}); job != no_slot) {
            jobs.unshelve(job);
        }
    } else if (subject.thing == Thing::stack) {
        const Slot stack = inventory.find(StackId{subject.id});
        if (stack != no_slot) inventory.review_stack(stack);
    } else if (const Slot site = inventory.find(SiteId{subject.id}); site != no_slot) {
        inventory.review_site(site);
    }
}

}  // namespace throng::jobs
