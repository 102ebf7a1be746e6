// The calls of Board that change who can get to what.
#include "board_state.hpp"

namespace throng::jobs {
namespace {

/// Whether `test` holds for all the places that a busy worker has yet to visit.
bool visits_only(const BoardData& data, const WorkerRecord& worker,
                 FunctionRef<bool(Position)> test) {
    if (worker.job != no_slot && !test(data.jobs[worker.job].at)) return false;
    const Inventory& inventory = data.inventory;
    for (Slot next = worker.first_claim; next != no_slot; next = inventory.claim(next).next) {
        const Claim& claim = inventory.claim(next);
        const bool is_visited = claim.what == Claimed::units ||
                                (claim.what == Claimed::fixture && worker.role == Role::user);
        if ((claim.what == Claimed::room && !test(inventory.site(claim.target).at)) ||
            (is_visited && !test(inventory.stack(claim.target).at)))
            return false;
    }
    return true;
}

/// Appends the parts of `box` that are outside `hole`.
void subtract(Box box, const Box& hole, std::pmr::vector<Box>& rest) {
    if (!overlap(box, hole)) return rest.push_back(box);
    for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
        if (box.min.*axis < hole.min.*axis) {
            rest.emplace_back(box).max.*axis = hole.min.*axis - 1;
            box.min.*axis = hole.min.*axis;
        }
        if (box.max.*axis > hole.max.*axis) {
            rest.emplace_back(box).min.*axis = hole.max.*axis + 1;
            box.max.*axis = hole.max.*axis;
        }
    }
}

/// Returns boxes that cover all that is in `boxes` and not in `holes`, and perhaps more of `boxes`.
std::pmr::vector<Box> difference(std::span<const Box> boxes, std::span<const Box> holes,
                                 Memory* memory) {
    constexpr std::size_t most_fragments = 32;
    std::pmr::vector<Box> all(memory);
    std::pmr::vector<Box> left(memory);
    std::pmr::vector<Box> rest(memory);
    for (const Box& box : boxes) {
        if (std::ranges::count(holes, box) != 0) continue;
        left.assign(1, box);
        for (const Box& hole : holes) {
            if (!overlap(box, hole) || left.size() > most_fragments) continue;
            rest.clear();
            for (const Box& fragment : left) subtract(fragment, hole, rest);
            left.swap(rest);
        }
        all.insert(all.end(), left.begin(), left.end());
    }
    return all;
}

/// Returns, by slot, the workers that have a job or a claim in the boxes.
std::pmr::vector<Slot> workers_bound_for(const BoardData& data, std::span<const Box> boxes) {
    const Inventory& inventory = data.inventory;
    std::pmr::vector<Slot> workers(data.memory);
    const auto add_claimants = [&](Slot claim) {
        for (; claim != no_slot; claim = inventory.claim(claim).hook.next) {
            workers.push_back(inventory.claim(claim).worker);
        }
    };
    const auto add_holders = [&](Entry entry, Position) {
        if (entry.thing() == Thing::stack) add_claimants(inventory.stack(entry.slot).first_claim);
        if (entry.thing() == Thing::site) add_claimants(inventory.site(entry.slot).first_claim);
        if (entry.thing() != Thing::job) return;
        data.jobs.supplies().for_each_supplier(entry.slot,
                                               [&](Slot worker) { workers.push_back(worker); });
        if (data.jobs[entry.slot].worker == no_slot) return;
        const std::span<const Slot> helpers = data.jobs.extras(data.jobs[entry.slot]).helpers;
        workers.push_back(data.jobs[entry.slot].worker);
        workers.insert(workers.end(), helpers.begin(), helpers.end());
    };
    for (const Box& box : boxes) data.index.shards().for_each_in(box, add_holders);
    std::ranges::sort(workers);
    return workers;
}

}  // namespace

void Board::map_changed(const Box& box) {
    state_->map_review.run({.tiles = {&box, 1}});
}

void Board::map_changed(const MapChange& change) {
    state_->map_review.run(change);
}

void Board::danger_changed(const Box& box) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    const Box tiles = bounded(box);
    const auto is_safe = [&](Position at) { return !is_in_danger(data.options, at); };
    for (const Slot slot : workers_bound_for(data, {&tiles, 1})) {
        const WorkerRecord& worker = data.workers[slot];
        if (worker.duty == Duty::busy && !data.is_forced(slot) &&
            !visits_only(data, worker, is_safe))
            state_->tickets.revoke(slot, ChangeCause::danger);
    }

    std::pmr::vector<Subject> changed(data.memory);
    data.index.shards().for_each_in(tiles, [&](Entry entry, Position at) {
        const Thing thing = entry.thing();
        if (thing == Thing::sleeper) return;
        const bool is_resting = thing == Thing::job     ? data.jobs[entry.slot].resting
                                : thing == Thing::stack ? data.inventory.stack(entry.slot).resting
                                                        : data.inventory.site(entry.slot).resting;
        if (is_resting == is_safe(at))
            changed.push_back({thing, data.read(thing, entry.slot).record.id});
    });
    std::ranges::sort(changed);
    for (const Subject subject : changed) data.review(subject);
}

Result<> Board::set_zone(Zone zone, std::span<const Box> boxes) {
    const FlushAtEnd flush(*state_);
    BoardData& data = state_->data;
    if (zone == Zone{}) return detail::invalid("zone", "zone 0 is everywhere, and cannot be drawn");
    for (const Box& box : boxes) {
        THRONG_TRY(check_position(box.min, "boxes"));
        THRONG_TRY(check_position(box.max, "boxes"));
        if (box.contains(box.min)) continue;
        return detail::invalid("boxes", "the box from " + to_string(box.min) + " to " +
                                            to_string(box.max) + " is empty");
    }
    Zones& zones = data.places.zones();
    const std::pmr::vector<Box> lost = difference(zones.boxes(zone), boxes, data.memory);
    std::pmr::vector<Box> changed = difference(boxes, zones.boxes(zone), data.memory);
    changed.insert(changed.end(), lost.begin(), lost.end());
    zones.set(zone, boxes);
    if (!changed.empty()) state_->map_review.run({.tiles = changed});
    for (const Slot slot : workers_bound_for(data, lost)) {
        const WorkerRecord& worker = data.workers[slot];
        if (worker.zone == zone && worker.duty == Duty::busy && !data.is_forced(slot) &&
            !visits_only(data, worker, [&](Position at) { return zones.contains(zone, at); })) {
            state_->tickets.revoke(slot);
        }
    }
    return {};
}

}  // namespace throng::jobs
