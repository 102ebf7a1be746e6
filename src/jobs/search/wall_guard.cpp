#include "search/wall_guard.hpp"

#include "model/rule_switches.hpp"
#include "search/nearest.hpp"
#include "search/neighbours.hpp"

namespace throng::jobs {
namespace {

Box bounds_of(const TilePatch& patch) {
    unsigned columns = 0;
    unsigned rows = 0;
    for (std::size_t y = 0; y < patch.rows.size(); ++y) {
        columns |= patch.rows[y];
        if (patch.rows[y] != 0) rows |= 1U << y;
    }
    const auto last = [](unsigned bits) {
        return static_cast<std::int32_t>(std::bit_width(bits)) - 1;
    };
    return {patch.corner + Position{std::countr_zero(columns), std::countr_zero(rows)},
            patch.corner + Position{last(columns), last(rows)}};
}

/// Calls `visit(mover, tiles)` with a box around each patch that is lost and not just closed.
template <class Visit>
void for_each_cut_off(const BoardData& data, const Enclosure& enclosure, Visit visit) {
    for (unsigned index = 0; index < data.places.movers(); ++index) {
        const auto mover = static_cast<Mover>(index);
        for (const TilePatch& patch : enclosure.lost_by(mover)) {
            const Box tiles = bounds_of(patch);
            if (!enclosure.closed().contains(tiles.min) || !enclosure.closed().contains(tiles.max))
                visit(mover, tiles);
        }
    }
}

Owner owner_of_job(const BoardData& data, Slot job) {
    return data.jobs.owner_of(data.jobs[job]).value_or(Owner{});
}

/// Whom a wall must leave a way. One that has an owner is there to keep all others out.
class Spared {
public:
    Spared(const BoardData& data, Slot wall)
        : data_(data), wall_type_(data.jobs[wall].type), owner_(owner_of_job(data, wall)) {}

    [[nodiscard]] bool has(Owner of_worker) const { return may_use(of_worker, owner_); }

    /// Whether those who could do a job get there as `mover`.
    [[nodiscard]] bool needs_way(JobType type, Owner of_job, Mover mover) const {
        if (owner_ != Owner{} && !may_use(owner_, of_job)) return false;
        const auto may_do = [&](Owner owner) { return has(owner) && may_use(owner, of_job); };
        if (const std::optional<bool> found = has_mover(type, may_do, mover)) return *found;
        // Workers who are yet to come will pass the same doors as their owner's builders.
        const auto has_doors = [&](Owner owner) { return has(owner) && owner != Owner{}; };
        return has_mover(wall_type_, has_doors, mover).value_or(mover == Mover{});
    }

private:
    /// Whether one of some owners' workers of a type is that mover. Nothing if there are none.
    template <class Accepts>
    [[nodiscard]] std::optional<bool> has_mover(JobType type, Accepts accepts, Mover mover) const {
        const WorkerGroups& groups = data_.workers.groups();
        std::optional<bool> found;
        for (const WorkerGroups::Entry& entry : groups.of_type(type)) {
            if (groups.first(entry.group) == no_slot || !accepts(entry.owner)) continue;
            if (entry.mover == mover) return true;
            found = false;
        }
        return found;
    }

    const BoardData& data_;
    JobType wall_type_;
    Owner owner_;
};

/// Returns the nearest to the wall. Then the walls in a dead end each wait for the next, and
/// finishing one disturbs no other.
Slot find_cut_off_job(const BoardData& data, Slot wall, const Enclosure& enclosure,
                      FunctionRef<bool(JobId)> counts) {
    const Spared spared(data, wall);
    const JobStore& jobs = data.jobs;
    const Position reach = data.places.reach();
    Slot found = no_slot;
    const auto order_of = [&](Slot job) {
        return std::pair(manhattan(jobs[job].at, enclosure.wall()), jobs[job].id);
    };
    const auto check_around = [&](Mover mover, const Box& tiles) {
        data.index.shards().for_each_in(
            {tiles.min - reach, tiles.max + reach}, [&](Entry entry, Position) {
                const Slot slot = entry.slot;
                if (entry.thing() != Thing::job || slot == wall ||
                    (found != no_slot && order_of(found) < order_of(slot)))
                    return;
                if (enclosure.traps(jobs[slot].spot(), mover) &&
                    spared.needs_way(jobs[slot].type, owner_of_job(data, slot), mover) &&
                    counts(jobs[slot].id))
                    found = slot;
            });
    };
    for (unsigned mover = 0; mover < data.places.movers(); ++mover)
        check_around(static_cast<Mover>(mover), enclosure.closed());
    for_each_cut_off(data, enclosure, [&](Mover mover, const Box& tiles) {
        if (found == no_slot) check_around(mover, tiles);
    });
    return found;
}

/// Finds a job that is ready now, and would lack its inputs once the wall stood.
class InputCheck {
public:
    InputCheck(const BoardData& data, Slot wall, const Enclosure& enclosure)
        : data_(data),
          wall_(wall),
          enclosure_(enclosure),
          spared_(data, wall),
          lost_(data.memory) {}

    std::optional<JobId> run() {
        for_each_cut_off(data_, enclosure_, [&](Mover mover, const Box& tiles) {
            data_.index.shards().for_each_in(tiles, [&](Entry entry, Position at) {
                // What lies on the wall's own tile is moved aside.
                if (entry.thing() == Thing::stack && !enclosure_.closed().contains(at) &&
                    enclosure_.is_lost(at, mover)) {
                    note_lost(data_.inventory.stack(entry.slot), mover);
                }
            });
        });
        lost_.for_each(
            [&](Slot stock, Units units) { check_stock(data_.index.buckets.stock(stock), units); });
        return found_;
    }

private:
    void note(JobId job) { found_ = std::min(found_.value_or(job), job); }

    void note_lost(const StackRecord& stack, Mover mover) {
        for (Slot slot = stack.first_claim; slot != no_slot;
             slot = data_.inventory.claim(slot).hook.next) {
            const WorkerRecord& worker = data_.workers[data_.inventory.claim(slot).worker];
            if (worker.job != no_slot && worker.job != wall_ && worker.mover == mover &&
                spared_.has(worker.owner()))
                note(data_.jobs[worker.job].id);
        }
        const ReachableSet reachable = data_.places.reachable_at(stack.at, mover);
        data_.index.for_each_bucket(stack.piles, stack.at, [&](Slot slot) {
            const Bucket& pile = data_.index.buckets[slot];
            if (for_owner(pile.reachable, Owner{}) != reachable) return;
            for (const Slot stock : {pile.stock, pile.base_stock}) {
                if (stock != no_slot) lost_.find_or_add(stock, 0) += stack.unclaimed();
            }
        });
    }

    void check_stock(const Stock& stock, Units lost) {
        const Owner owner = owner_of(stock.reachable);
        if (!spared_.has(owner)) return;
        const Buckets& buckets = data_.index.buckets;
        const JobRecord& own = data_.jobs[wall_];
        const Bucket* own_bucket = bucket_in(data_, stock.reachable, own.buckets, own.at);
        const auto for_each_user = [&](auto visit) {
            buckets.for_each_user(stock, [&](Slot slot) {
                const Bucket& user = buckets[slot];
                const Recipe& recipe = data_.recipes[user.category.condition()];
                const JobType type = buckets.queue(user.queue).type();
                const Units jobs = user.size - (&user == own_bucket ? 1 : 0);
                // A bill is never over, so it would keep the wall waiting for good.
                if (jobs == 0 || user.state != Readiness::ready || recipe.keep ||
                    !data_.skills.has_any(owner, type, user.skill) ||
                    !spared_.needs_way(type, owner, mover_of(stock.reachable)))
                    return;
                visit(slot, recipe, jobs);
            });
        };
        Units left = stock.available + stock.of_variants - lost;
        for_each_user([&](Slot, const Recipe& recipe, Units jobs) {
            const Units each = data_.recipes.used_up(recipe, stock.kind);  // 0 for a tool.

            const Units needed = each == 0 ? 1 : std::min(jobs, max_units / each + 1) * each;
            left = left < needed ? -1 : left - (each == 0 ? 0 : needed);
        });
        if (left >= 0) return;
        const FilterOf others([&](const Record& job, const Bucket&) {
            return job.slot != wall_ ? std::optional<Distance>(0) : std::nullopt;
        });
        for_each_user([&](Slot slot, const Recipe&, Units) {
            note(JobId{find_nearest(data_, Selection::of_bucket(data_.index, slot),
                                    {{own.at}, Measure::manhattan, &others})
                           .record.id});
        });
    }

    const BoardData& data_;
    Slot wall_;
    const Enclosure& enclosure_;
    Spared spared_;
    detail::FlatMap<Slot, Units> lost_;  ///< By stock.
    std::optional<JobId> found_;
};

}  // namespace

std::optional<TrappedJob> find_trapped_job(const BoardData& data, Slot wall,
                                           const Enclosure& enclosure,
                                           FunctionRef<bool(JobId)> counts) {
    if (const Slot job = find_cut_off_job(data, wall, enclosure, counts); job != no_slot)
        return TrappedJob{data.jobs[job].id};
    bool cuts_off = false;
    for_each_cut_off(data, enclosure, [&](Mover, const Box&) { cuts_off = true; });
    if (!cuts_off || !data.follows(Rule::spare_materials)) return std::nullopt;
    const std::optional<JobId> job = InputCheck(data, wall, enclosure).run();
    return job ? std::optional(TrappedJob{*job, true}) : std::nullopt;
}

WallGuard::WallGuard(const BoardData& data, Slot job) : data_(data), job_(job) {
    const Areas* map = data.options.areas;
    if (map == nullptr) return;
    Enclosure& enclosure = enclosure_.emplace(*map, data.memory);
    enclosure.reset(data.jobs[job].at);
    for (unsigned index = 0; index < data.places.movers(); ++index) {
        const auto mover = static_cast<Mover>(index);
        map->try_wall(enclosure.wall(), mover,
                      [&](const MapCut& cut) { enclosure.add(mover, cut); });
    }
}

std::optional<TrappedJob> WallGuard::trapped_job() const {
    if (!enclosure_) return std::nullopt;
    return find_trapped_job(data_, job_, *enclosure_, [](JobId) { return true; });
}

Slot WallGuard::trapped_sleeper() const {
    Slot found = no_slot;
    if (!enclosure_) return found;
    for (const TilePatch& patch : enclosure_->lost()) {
        data_.index.shards().for_each_in(bounds_of(patch), [&](Entry entry, Position at) {
            if (entry.thing() != Thing::sleeper) return;
            const WorkerRecord& worker = data_.workers[entry.slot];
            if (!traps(worker, at)) return;
            if (found == no_slot || worker.id < data_.workers[found].id) found = entry.slot;
        });
    }
    return found;
}

bool WallGuard::traps_seeker() const {
    return enclosure_ && data_.workers.has_seeker(
                             [&](const WorkerRecord& worker) { return traps(worker, worker.at); });
}

bool WallGuard::traps(const WorkerRecord& worker, Position at) const {
    return enclosure_ && enclosure_->is_lost(at, worker.mover) &&
           (Spared(data_, job_).has(worker.owner()) || enclosure_->closed().contains(at));
}

bool WallGuard::is_being_built() const {
    bool found = false;
    data_.index.shards().for_each_on_tile(data_.jobs[job_].at, Thing::job, [&](Entry entry) {
        const JobRecord& twin = data_.jobs[entry.slot];
        found = found ||
                (entry.slot != job_ && twin.worker != no_slot && data_.jobs.extras(twin).is_wall);
    });
    return found && data_.jobs[job_].worker == no_slot;
}

bool WallGuard::is_on_wrong_side(const WorkerRecord& builder) const {
    if (!enclosure_) return false;
    const Position reach = data_.places.reach();
    return Box{enclosure_->wall() - reach, enclosure_->wall() + reach}.contains(builder.at) &&
           enclosure_->is_lost(builder.at, builder.mover);
}

std::optional<Position> WallGuard::safe_stand(const WorkerRecord& builder) const {
    const auto cost_of = [&](Position stand) {
        return std::pair(is_in_danger(data_.options, stand), manhattan(stand, builder.at));
    };
    std::optional<Position> best;
    data_.places.for_each_stand(data_.workers.reachable_from(builder),
                                {data_.jobs[job_].at, Access::beside}, [&](Position stand) {
                                    if (enclosure_ && enclosure_->is_lost(stand, builder.mover))
                                        return;
                                    if (!best || cost_of(stand) < cost_of(*best)) best = stand;
                                });
    return best;
}

}  // namespace throng::jobs
