// The calls of Board that ask about one thing, or about a part of the map.
#include "board_state.hpp"
#include "explain/explain.hpp"
#include "explain/rule_reasons.hpp"
#include "search/wall_guard.hpp"

namespace throng::jobs {
namespace {

/// Calls `visit(slot, position)` for each thing of one sort in a box.
template <class Visit>
void for_each_in(const BoardData& data, Thing thing, const Box& box, Visit visit) {
    const ShardTable& shards = data.index.shards();
    if (box.min == box.max) {
        return shards.for_each_on_tile(bounded(box).min, thing,
                                       [&](Entry entry) { visit(entry.slot, box.min); });
    }
    shards.for_each_in(bounded(box), [&](Entry entry, Position at) {
        if (entry.thing() == thing) visit(entry.slot, at);
    });
}

}  // namespace

Result<Explanation> Board::explain(JobId id) const {
    const Result<Slot> job = state_->posted(id);
    if (!job) return job.error();
    return jobs::explain(state_->data, state_->data.jobs[*job]);
}

Result<WorkerExplanation> Board::explain(WorkerId id) const {
    const BoardData& data = state_->data;
    const Slot slot = data.workers.find(id);
    if (slot == no_slot) return unknown("worker", id);
    return jobs::explain(data, data.workers[slot]);
}

Result<std::vector<Holder>> Board::explain(StackId id) const {
    const BoardData& data = state_->data;
    const Slot slot = data.inventory.find(id);
    if (slot == no_slot) return unknown("stack", id);
    return jobs::explain(data, data.inventory.stack(slot));
}

std::optional<JobId> Board::kept_for(StackId id) const {
    const BoardData& data = state_->data;
    const Slot slot = data.inventory.find(id);
    return slot != no_slot ? jobs::kept_for(data, data.inventory.stack(slot)) : std::nullopt;
}

std::optional<TrappedJob> Board::trapped_by(JobId id, const Enclosure& enclosure) const {
    return trapped_by(id, enclosure, [](JobId) { return true; });
}

std::optional<TrappedJob> Board::trapped_by(JobId id, const Enclosure& enclosure,
                                            FunctionRef<bool(JobId)> counts) const {
    const Result<Slot> job = state_->posted(id);
    return job ? find_trapped_job(state_->data, *job, enclosure, counts) : std::nullopt;
}

void Board::explain_all(FunctionRef<void(JobId, const Explanation&)> visit) const {
    jobs::explain_all(state_->data, visit);
}

std::vector<ReasonCount> Board::count_reasons() const {
    return jobs::count_reasons(state_->data);
}

Holding Board::holding(StackId id) const {
    const Inventory& inventory = state_->data.inventory;
    const Slot slot = inventory.find(id);
    if (slot == no_slot) return {};
    return {inventory.stack(slot).quantity, inventory.stack(slot).claimed};
}

Result<JobStatus> Board::status(JobId id) const {
    const BoardData& data = state_->data;
    const Result<Slot> slot = state_->posted(id);
    if (!slot) return slot.error();
    const JobRecord& job = data.jobs[*slot];
    const JobExtras& extras = data.jobs.extras(job);
    JobStatus status{.priority = job.priority, .finished_once = job.finished_once};
    if (job.worker != no_slot) status.leader = data.workers[job.worker].id;
    if (extras.forced_on != no_slot) status.forced_on = data.workers[extras.forced_on].id;
    for (const Slot helper : extras.helpers) status.helpers.push_back(data.workers[helper].id);
    return status;
}

Result<Training> Board::training(WorkerId id) const {
    const WorkerStore& workers = state_->data.workers;
    const Slot slot = workers.find(id);
    if (slot == no_slot) return unknown("worker", id);
    Training training{
        .carry = workers[slot].carry, .zone = workers[slot].zone, .owner = workers[slot].owner()};
    const std::span<const Amount> kit = state_->data.kits.of(id);
    training.kit.assign(kit.begin(), kit.end());
    for (const Trade& trade : workers.trades(workers[slot])) {
        training.does.push_back(trade.type);
        training.ranks.push_back(trade.rank);
        training.skills.push_back(trade.skill);
        if (trade.range != Trade::any_range) training.range = trade.range;
    }
    return training;
}

Result<Site> Board::site(SiteId id) const {
    const BoardData& data = state_->data;
    const Slot slot = data.inventory.find(id);
    if (slot == no_slot) return unknown("site", id);
    const SiteRecord& site = data.inventory.site(slot);
    return Site{site.at,       data.recipes.kinds(site.accepts), site.capacity,
                site.priority, data.kinds.filters[site.filter],  site.mixed,
                site.owner};
}

std::optional<StackView> Board::stack(StackId id) const {
    const Inventory& inventory = state_->data.inventory;
    const Slot slot = inventory.find(id);
    return slot != no_slot ? std::optional(inventory.view(slot)) : std::nullopt;
}

std::size_t Board::stack_count() const {
    return state_->data.inventory.stack_count();
}

bool Board::has_job_at(Position at) const {
    return state_->data.index.shards().has_on_tile(bounded({at, at}).min, Thing::job);
}

void Board::for_each_job_in(const Box& box, FunctionRef<void(JobId, Position)> visit) const {
    const BoardData& data = state_->data;
    for_each_in(data, Thing::job, box,
                [&](Slot slot, Position at) { visit(data.jobs[slot].id, at); });
}

void Board::for_each_stack_in(const Box& box, FunctionRef<void(const StackView&)> visit) const {
    const BoardData& data = state_->data;
    for_each_in(data, Thing::stack, box,
                [&](Slot slot, Position) { visit(data.inventory.view(slot)); });
}

void Board::for_each_site_in(const Box& box, FunctionRef<void(SiteId, Position)> visit) const {
    const BoardData& data = state_->data;
    for_each_in(data, Thing::site, box,
                [&](Slot slot, Position at) { visit(data.inventory.site(slot).id, at); });
}

void Board::prefetch_tile(Position tile) const {
    state_->data.index.shards().prefetch_list(tile);
}

void Board::prefetch_things(Position tile) const {
    state_->data.index.shards().prefetch_entries(tile);
}

}  // namespace throng::jobs
