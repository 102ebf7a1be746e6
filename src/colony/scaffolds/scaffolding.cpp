#include "scaffolds/scaffolding.hpp"

namespace throng::colony {

Scaffolding::Scaffolding(ColonyState& state, Rules& rules)
    : state_(state),
      construction_(state.construction),
      building_(rules.building),
      builders_(state),
      jobs_(state, rules),
      planner_(state, rules.walls, builders_, jobs_),
      upkeep_{state, rules.walls, builders_, jobs_, planner_},
      touched_(state.memory) {}

void Scaffolding::cancel_stale_jobs() {
    for (const Scaffold& scaffold : construction_.scaffolds.all()) {
        if (scaffold.due <= state_.now && scaffold.job != 0 &&
            construction_.scaffold_of(state_.jobs.ids.find(scaffold.job)) == nullptr)
            jobs_.cancel(scaffold);
    }
}

void Scaffolding::update() {
    read_news();
    if (!construction_.has_scaffolds) return;
    builders_.forget_places();
    planner_.plan_due();
    bool has_tended = false;
    for (Scaffold& scaffold : construction_.scaffolds.all()) {
        if (scaffold.due > state_.now) continue;
        upkeep_.tend(scaffold);
        has_tended = true;
    }
    if (has_tended) construction_.scaffolds.remove_finished();
}

void Scaffolding::read_news() {
    const std::uint64_t joined = state_.workers.ids.issued;
    if (std::exchange(construction_.last_worker_seen, joined) != joined)
        construction_.workers_changed();
    if (std::exchange(construction_.has_news, false)) construction_.watch.unpark_all(state_.now);

    touched_.clear();
    list_new_jobs();
    std::pmr::vector<Position>& tiles = construction_.changed_tiles;
    std::ranges::sort(tiles);
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
    const auto make_unique = [&] {
        std::ranges::sort(touched_);
        touched_.erase(std::ranges::unique(touched_).begin(), touched_.end());
    };
    for (const Position at : tiles) {
        state_.ground.for_each_job_in(neighbourhood_of({at, at}),
                                      [&](Slot job, Position) { touched_.push_back(job); });
        // A large edit meets each job many times.
        if (touched_.size() > 2 * std::size_t{state_.jobs.size()}) make_unique();
    }
    tiles.clear();
    make_unique();
    for (const Slot job : touched_) review(job);
}

void Scaffolding::list_new_jobs() {
    const JobStore& store = state_.jobs;
    const std::uint64_t seen = std::exchange(construction_.last_job_seen, store.ids.issued);
    if (store.ids.issued - seen > store.extent()) {
        return store.for_each([&](Slot slot, const Job& job) {
            if (job.id > seen) touched_.push_back(slot);
        });
    }
    for (std::uint64_t id = seen; id != store.ids.issued;) {
        if (const Slot slot = store.ids.find(++id); slot != no_slot) touched_.push_back(slot);
    }
}

void Scaffolding::review(Slot job) {
    building_.hold_or_free(job);
    const Position at = std::as_const(state_.jobs)[job].at;
    if (construction_.is_under_scaffold(job)) construction_.scaffolds.find(at)->due = state_.now;
    ReachWatch& watch = construction_.watch;
    if (construction_.has_scaffolds &&
        (watch.find(job) != nullptr || planner_.is_worth_watching(job)))
        watch.wake(job, at.z, state_.now);
}

}  // namespace throng::colony
