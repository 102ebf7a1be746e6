// A copy of a colony that is kept from its events alone.
#pragma once

#include <map>
#include <set>

#include "world.hpp"

namespace throng::colony {

class Mirror {
public:
    explicit Mirror(const nav::Grid& grid)
        : size_(grid.size()), links_(grid.links().begin(), grid.links().end()) {
        for (std::uint32_t i = 0; i < size_.tiles(); ++i)
            tiles_.push_back(grid.tile(size_.position_of(i)));
    }

    void follow(std::span<const Event> events) {
        for (const Event& event : events) {
            SCOPED_TRACE(to_string(event.kind));
            follow_births(event);
            check_subjects(event);
            follow_worker(event);
            follow_task(event);
            follow_job(event);
            follow_units(event);
            follow_ground(event);
        }
    }

    /// `needs` are the colony's, and `last_tick` the last that has run, if the events were of one.
    void compare(const Colony& colony, std::span<const Need> needs,
                 std::optional<Tick> last_tick) const {
        const Snapshot snapshot = colony.snapshot();
        EXPECT_TRUE(std::ranges::equal(snapshot.tiles, tiles_));
        EXPECT_TRUE(std::ranges::is_permutation(colony.grid().links(), links_));
        EXPECT_TRUE(std::ranges::equal(snapshot.dangers, dangers_));
        compare_workers(colony, snapshot);
        compare_needs(colony, needs, last_tick);
        compare_jobs(colony, snapshot);
        compare_items(colony, snapshot);
        compare_stockpiles(colony, snapshot);
    }

private:
    using Counts = std::map<std::uint16_t, Units>;

    struct NeedCopy {
        Tick full_at = 0;
        std::int64_t level = 0;  ///< As last reported.
    };
    struct WorkerCopy {
        std::uint64_t user = 0;
        Position at{};
        Mover mover{};
        Activity activity = Activity::idle;
        Task task = Task::none;
        JobId job{};
        bool has_started = false;
        Counts cargo{};
        Counts delivered{};
        Counts kit{};
        std::uint8_t owner = 0;
        std::map<std::uint8_t, NeedCopy> needs{};
    };
    struct JobCopy {
        std::uint64_t user = 0;
        Position at{};
        std::uint16_t type = 0;
        Tick work = 0;
        std::int32_t priority = 0;
        std::uint64_t forced_on = 0;
        Tick since = 0;
        Tick done = 0;
        Tick rate = 0;
    };
    struct StockpileCopy {
        std::uint64_t user = 0;
        std::int32_t priority = 0;
        std::set<Position> tiles{};
    };

    template <class Key>
    static void add(std::map<Key, Units>& counts, const Key& key, Units change) {
        const Units units = counts[key] += change;
        EXPECT_GE(units, 0);
        if (units == 0) counts.erase(key);
    }

    /// An id comes once.
    template <class Copy>
    void bring_in(std::map<std::uint64_t, Copy>& copies, std::uint64_t id, Copy copy) {
        EXPECT_TRUE(seen_.emplace(&copies, id).second) << id;
        copies[id] = std::move(copy);
    }

    void follow_births(const Event& x) {
        if (x.kind == EventKind::join) bring_in(workers_, x.worker, {x.worker_user, x.at, x.mover});
        if (x.kind == EventKind::posted)
            bring_in(jobs_, x.job, {x.job_user, x.at, x.type, x.quantity, x.priority});
        if (x.kind == EventKind::stack_added) bring_in(stacks_, x.stack, {});
        if (x.kind == EventKind::stockpile_added && x.quantity == 1)
            bring_in(stockpiles_, x.stockpile, {x.user, x.priority});
    }

    /// Every event is about things that are there, and has the game's values on them.
    void check_subjects(const Event& x) {
        const auto check = [&](auto& copies, std::uint64_t id, std::uint64_t user, bool sets) {
            if (id == 0) return;
            ASSERT_TRUE(copies.contains(id)) << id;
            if (sets || x.kind == EventKind::user_changed) copies[id].user = user;
            EXPECT_EQ(copies[id].user, user);
        };
        check(workers_, x.worker, x.worker_user, false);
        check(jobs_, x.job, x.job_user, false);
        check(stacks_, x.stack, x.user, x.kind == EventKind::stack_added);
        check(stockpiles_, x.stockpile, x.user, false);
    }

    void follow_worker(const Event& x) {
        if (x.worker == 0) return;
        WorkerCopy& worker = workers_[x.worker];
        if (x.kind == EventKind::step || x.kind == EventKind::moved) worker.at = x.at;
        if (x.kind == EventKind::join || x.kind == EventKind::updated)
            std::tie(worker.mover, worker.owner) = std::tie(x.mover, x.traits.owner);
        if (x.kind == EventKind::need_changed) worker.needs[x.need] = {x.until, x.quantity};
        if (x.kind == EventKind::activity_changed) {
            EXPECT_NE(std::exchange(worker.activity, x.activity), x.activity);
        }
        if (x.kind != EventKind::left) return;
        EXPECT_TRUE(worker.cargo.empty() && worker.kit.empty() && worker.task == Task::none);
        workers_.erase(x.worker);
        for (auto& [id, job] : jobs_) job.forced_on = job.forced_on != x.worker ? job.forced_on : 0;
    }

    void follow_task(const Event& x) {
        const std::map<EventKind, Task> endings{{EventKind::done, Task::job},
                                                {EventKind::helped, Task::help},
                                                {EventKind::hauled, Task::haul},
                                                {EventKind::used, Task::use},
                                                {EventKind::abandoned, x.task}};
        if (x.kind == EventKind::assigned) {
            WorkerCopy& worker = workers_[x.worker];
            EXPECT_EQ(std::exchange(worker.task, x.task), Task::none);
            worker.job = x.job;
        } else if (x.kind == EventKind::started) {
            EXPECT_EQ(workers_[x.worker].task, x.task);
            EXPECT_FALSE(std::exchange(workers_[x.worker].has_started, true));
        } else if (endings.contains(x.kind)) {
            WorkerCopy& worker = workers_[x.worker];
            EXPECT_EQ(std::exchange(worker.task, Task::none), endings.at(x.kind));
            EXPECT_EQ(std::exchange(worker.job, {}), x.job);
            EXPECT_EQ(x.cause != Cause::none, x.kind == EventKind::abandoned);
            EXPECT_TRUE(worker.has_started || x.kind == EventKind::abandoned ||
                        x.kind == EventKind::helped);
            EXPECT_TRUE(worker.cargo.empty());
            worker.has_started = false;
            worker.delivered.clear();
        }
    }

    void follow_job(const Event& x) {
        if (x.job == 0) return;
        JobCopy& job = jobs_[x.job];
        if (x.kind == EventKind::job_changed) {
            std::tie(job.priority, job.forced_on, job.type, job.work) =
                std::tie(x.priority, x.worker, x.type, x.quantity);
        }
        EXPECT_EQ(job.type, x.type);
        if (x.kind == EventKind::job_moved) {
            EXPECT_EQ(std::exchange(job.at, x.at), x.from);
        }
        if (x.kind == EventKind::progressed)
            std::tie(job.since, job.done, job.rate) =
                std::tuple(x.tick, 100 * x.quantity + x.fraction, x.rate);
        if (x.kind == EventKind::done) std::tie(job.done, job.forced_on) = std::tuple(0, 0);
        if (x.kind == EventKind::cancelled || (x.kind == EventKind::done && !x.repeats))
            jobs_.erase(x.job);
    }

    void follow_units(const Event& x) {
        const auto on_tile = [&](Units sign) {
            add(units_, {x.at, x.item}, sign * x.quantity);
            if (x.stack == 0) add(workers_[x.worker].delivered, x.item, sign * x.quantity);
        };
        const auto in_hands = [&](Units sign) {
            add(workers_[x.worker].cargo, x.item, sign * x.quantity);
        };
        if (x.kind == EventKind::created) x.carried ? in_hands(1) : on_tile(1);
        if (x.kind == EventKind::destroyed) x.carried ? in_hands(-1) : on_tile(-1);
        if (x.kind == EventKind::picked_up || x.kind == EventKind::put_down) {
            on_tile(x.kind == EventKind::put_down ? 1 : -1);
            in_hands(x.kind == EventKind::put_down ? -1 : 1);
        }
        if (x.kind == EventKind::equipped || x.kind == EventKind::unequipped) {
            const Units sign = x.kind == EventKind::equipped ? 1 : -1;
            in_hands(-sign);
            add(workers_[x.worker].kit, x.item, sign * x.quantity);
        }
        if (x.kind == EventKind::shifted) {
            add(units_, {x.from, x.item}, -x.quantity);
            on_tile(1);
        }
    }

    void follow_ground(const Event& x) {
        switch (x.kind) {
            case EventKind::tile:
                tiles_[size_.index_of(x.at)] = x.tile;
                break;
            case EventKind::stack_added:
            case EventKind::stack_changed:
                stacks_[x.stack] = {x.at,    x.item, x.forbidden, x.quantity,
                                    x.stack, x.user, {},          x.traits};
                break;
            case EventKind::stack_removed:
                stacks_.erase(x.stack);
                break;
            case EventKind::stockpile_added:
                EXPECT_TRUE(stockpiles_[x.stockpile].tiles.insert(x.at).second);
                EXPECT_EQ(std::ssize(stockpiles_[x.stockpile].tiles), x.quantity);
                break;
            case EventKind::stockpile_removed:
                EXPECT_EQ(stockpiles_[x.stockpile].tiles.erase(x.at), 1U);
                if (x.quantity == 0) stockpiles_.erase(x.stockpile);
                break;
            case EventKind::link_added:
                add_link(
                    {x.from, x.at, static_cast<std::uint8_t>(x.quantity), x.one_way, x.movers});
                break;
            case EventKind::link_removed:
                std::erase_if(links_, [&](const nav::Link& link) {
                    return std::minmax(link.from, link.to) == std::minmax(x.from, x.at);
                });
                break;
            case EventKind::danger_added:
                dangers_.push_back({x.at, static_cast<std::int32_t>(x.quantity), x.until});
                break;
            case EventKind::danger_ended:
                dangers_.erase(std::ranges::find(
                    dangers_,
                    Snapshot::Danger{x.at, static_cast<std::int32_t>(x.quantity), x.until}));
                break;
            default:
                break;
        }
    }

    void add_link(const nav::Link& added) {
        std::erase_if(links_,
                      [&](nav::Link link) { return link.cost = added.cost, link == added; });
        links_.push_back(added);
    }

    static Counts counts_of(const Colony& colony, std::span<const Amount> amounts) {
        Counts counts;
        for (const auto& [kind, quantity] : amounts) {
            std::uint16_t item = 0;
            while (colony.kind_name(item) != kind) ++item;
            counts[item] = quantity;
        }
        return counts;
    }

    void compare_workers(const Colony& colony, const Snapshot& snapshot) const {
        ASSERT_EQ(snapshot.workers.size(), workers_.size());
        std::map<std::uint64_t, Counts> cargo;
        std::map<std::uint64_t, Counts> kits;
        for (const Snapshot::Cargo& row : snapshot.cargo)
            (row.in_kit ? kits : cargo)[row.worker][row.kind] += row.quantity;
        for (const Snapshot::Worker& row : snapshot.workers) {
            const WorkerCopy& copy = workers_.at(row.id);
            const WorkerView view = colony.worker(row.id).value();
            EXPECT_EQ(std::tie(copy.user, copy.at, copy.mover, copy.activity, copy.task, copy.job),
                      std::tie(view.user, view.at, view.mover, view.activity, view.task, view.job))
                << "worker " << row.id;
            EXPECT_EQ(std::tie(copy.user, copy.at, copy.activity),
                      std::tie(row.user, row.at, row.activity));
            EXPECT_EQ((Position{row.facing[0], row.facing[1]}), view.facing);
            EXPECT_EQ(copy.cargo, counts_of(colony, view.cargo));
            EXPECT_EQ(copy.cargo, cargo[row.id]);
            EXPECT_EQ(copy.kit, kits[row.id]);
            EXPECT_EQ(copy.owner, row.owner);
            EXPECT_EQ(colony.owner_name(copy.owner), view.owner);
            EXPECT_TRUE(copy.cargo.empty() || copy.cargo.contains(row.cargo_kind));
        }
    }

    void compare_needs(const Colony& colony, std::span<const Need> needs,
                       std::optional<Tick> last_tick) const {
        for (const auto& [id, worker] : workers_) {
            const std::vector<NeedLevel> levels = colony.worker(id).value().needs;
            ASSERT_EQ(levels.size(), worker.needs.size());
            for (auto level = levels.begin(); const auto& [number, copy] : worker.needs) {
                const Need& need = needs[number];
                const auto level_at = [&, full_at = copy.full_at](Tick tick) {
                    return std::min<Tick>(100, (need.ticks - (full_at - tick)) * 100 / need.ticks);
                };
                const auto band = [&](std::int64_t x) {
                    return int{x >= need.above} + int{x == 100};
                };
                EXPECT_EQ(level->need, colony.need_name(number));
                EXPECT_EQ(level++->level, level_at(colony.now()));
                if (!last_tick) continue;
                EXPECT_EQ(band(copy.level), band(level_at(*last_tick))) << "a threshold was missed";
            }
        }
    }

    void compare_jobs(const Colony& colony, const Snapshot& snapshot) const {
        ASSERT_EQ(snapshot.jobs.size(), jobs_.size());
        std::map<std::uint64_t, std::vector<WorkerId>> teams;
        for (const auto& [id, worker] : workers_) {
            if (worker.task == Task::haul) continue;
            std::vector<WorkerId>& team = teams[worker.job];
            team.insert(worker.task == Task::job ? team.begin() : team.end(), id);
        }
        for (const Snapshot::Job& row : snapshot.jobs) {
            const JobCopy& copy = jobs_.at(row.id);
            const Tick progress =
                std::min((copy.done + copy.rate * (colony.now() - copy.since)) / 100, copy.work);
            EXPECT_EQ(std::tie(copy.user, copy.at, copy.type, copy.work),
                      std::tie(row.user, row.at, row.type, row.work));
            EXPECT_EQ(progress, row.progress_at(snapshot.tick)) << "job " << row.id;
            const std::vector<WorkerId>& team = teams[row.id];
            EXPECT_EQ(row.worker, team.empty() ? WorkerId{} : team.front());
            // Most jobs only wait, and asking about each in every tick would take long.
            if (team.empty() && copy.forced_on == 0 && (row.id + colony.now()) % 16 != 0) continue;
            const JobView view = colony.job(row.id).value();
            EXPECT_EQ(std::tie(copy.user, copy.at, copy.priority, copy.forced_on, progress, team),
                      std::tie(view.user, view.at, view.priority, view.forced_on.value,
                               view.progress, view.workers))
                << "job " << row.id;
            EXPECT_EQ(view.type, colony.job_type_name(copy.type));
            EXPECT_EQ(counts_of(colony, view.delivered),
                      team.empty() ? Counts{} : workers_.at(team.front()).delivered);
        }
    }

    void compare_items(const Colony& colony, const Snapshot& snapshot) const {
        EXPECT_EQ(snapshot.stacks.size(), stacks_.size());
        std::map<std::pair<Position, std::uint16_t>, Units> units;
        for (const Snapshot::Stack& row : snapshot.stacks) {
            EXPECT_TRUE(row == stacks_.at(row.id)) << "stack " << row.id;
            units[{row.at, row.kind}] += row.quantity;
        }
        for (const Snapshot::Stack& row : snapshot.deliveries)
            units[{row.at, row.kind}] += row.quantity;
        EXPECT_EQ(units, units_);
        Counts totals;
        for (const auto& [place, quantity] : units_) totals[place.second] += quantity;
        for (const auto& [id, worker] : workers_) {
            for (const auto& [item, quantity] : worker.cargo) totals[item] += quantity;
            for (const auto& [item, quantity] : worker.kit) totals[item] += quantity;
        }
        for (std::size_t item = 0; item < snapshot.kinds.size(); ++item) {
            const auto kind = static_cast<std::uint16_t>(item);
            EXPECT_EQ(colony.stock(colony.kind_name(kind)).value().total, totals[kind]);
        }
    }

    void compare_stockpiles(const Colony& colony, const Snapshot& snapshot) const {
        std::size_t tiles = 0;
        for (const auto& [id, copy] : stockpiles_) {
            const StockpileView view = colony.stockpile(StockpileId{id}).value();
            EXPECT_EQ(std::tie(copy.user, copy.priority), std::tie(view.user, view.priority));
            EXPECT_TRUE(std::ranges::equal(copy.tiles, view.tiles));
            tiles += copy.tiles.size();
        }
        EXPECT_EQ(snapshot.stockpile_tiles.size(), tiles);
        for (const Snapshot::StockpileTile& row : snapshot.stockpile_tiles) {
            EXPECT_TRUE(stockpiles_.at(row.id).tiles.contains(row.at) &&
                        stockpiles_.at(row.id).user == row.user);
        }
    }

    nav::Size size_;
    std::vector<nav::Tile> tiles_;
    std::vector<nav::Link> links_;
    std::vector<Snapshot::Danger> dangers_;
    std::map<std::uint64_t, WorkerCopy> workers_;
    std::map<std::uint64_t, JobCopy> jobs_;
    std::map<std::uint64_t, Snapshot::Stack> stacks_;
    std::map<std::uint64_t, StockpileCopy> stockpiles_;
    std::map<std::pair<Position, std::uint16_t>, Units> units_;  ///< Deliveries included.
    std::set<std::pair<const void*, std::uint64_t>> seen_;
};

}  // namespace throng::colony
