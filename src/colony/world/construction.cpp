#include "world/construction.hpp"

#include "world/support.hpp"

namespace throng::colony {
namespace {

bool has_heights(const nav::Grid& grid) {
    return grid.is_voxel() && grid.size().levels > 1;
}

}  // namespace

Construction::Construction(const Tick& now, const nav::Grid& grid, const JobStore& jobs,
                           const ColonyOptions& options, Memory* memory)
    : needs_support(options.support && has_heights(grid)),
      has_scaffolds(options.scaffolds && has_heights(grid)),
      piece_work(options.scaffold_work),
      scaffolds(grid.size(), memory),
      watch(memory),
      held(memory),
      changed_tiles(memory),
      now_(now),
      grid_(grid),
      jobs_(jobs) {}

bool Construction::lacks_support(Slot job) const {
    if (!needs_support) return false;
    const Position at = jobs_[job].at;
    const JobTerms& terms = jobs_.terms_of(job);
    if (!grid_.tile(at).is_open()) return false;
    if (!terms.becomes.value_or(nav::ground).is_open()) return !has_support(grid_, at);
    return terms.installs && !has_floor(grid_, at);
}

bool Construction::is_under_scaffold(Slot job) const {
    const Scaffold* scaffold = scaffolds.find(jobs_[job].at);
    return scaffold != nullptr && jobs_[job].reshapes && scaffold->job != jobs_[job].id;
}

const Scaffold* Construction::scaffold_of(Slot job) const {
    const Scaffold* scaffold = scaffolds.find(jobs_[job].at);
    return scaffold != nullptr && scaffold->job == jobs_[job].id ? scaffold : nullptr;
}

const Scaffold* Construction::scaffold_lowered_by(Slot job) const {
    const Scaffold* scaffold = scaffold_of(job);
    return scaffold != nullptr && grid_.tile(jobs_[job].at).ladder ? scaffold : nullptr;
}

void Construction::tile_set(Position at, bool by_job) {
    if (!is_on()) return;
    if (!by_job || scaffolds.find(at) == nullptr) ++changes;
    scaffolds.tile_set(at, by_job, now_);
    has_news = true;
    if (jobs_.size() != 0) changed_tiles.push_back(at);
}

void Construction::links_changed() {
    if (!has_scaffolds) return;
    ++changes;
    has_news = true;
}

void Construction::workers_changed() {
    ++workers_version;
    links_changed();
}

void Construction::job_changed(Slot job) {
    if (is_on()) changed_tiles.push_back(jobs_[job].at);
}

void Construction::job_ended(const EndedJob& job) {
    if (!is_on()) return;
    held.erase(job.slot);
    if (!jobs_.terms[job.terms].becomes) return;
    watch.forget(job.slot);
    changed_tiles.push_back(job.at);
    for (Scaffold& scaffold : scaffolds.all()) {
        if (scaffold.serves == job.id) scaffold.due = now_;
        if (scaffold.job == job.id) scaffold.job = {};
    }
}

std::uint64_t Construction::hash() const {
    if (!is_on()) return 0;
    std::uint64_t unordered = watch.hash();
    held.for_each([&](Slot job, bool) { unordered += detail::hash_of(job); });
    for (const Position at : changed_tiles) unordered += detail::hash_of(at);
    return detail::hash_of(needs_support, has_scaffolds, piece_work, scaffolds.hash(), unordered,
                           changes, has_news, last_job_seen, last_worker_seen);
}

}  // namespace throng::colony
