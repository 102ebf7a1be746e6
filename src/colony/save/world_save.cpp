#include "save/world_save.hpp"

#include "commands/submit.hpp"
#include "inspect/report.hpp"
#include "save/fields.hpp"
#include "throng/core/detail/messages.hpp"
#include "work/cargo.hpp"

namespace throng::colony {

static void fields(auto& archive, NamedWorker& x) {
    archive(x.declared, x.joined, x.worker, x.carry);
}
static void fields(auto& archive, NamedJob& x) {
    archive(x.declared, x.cancelled, x.finished, x.job);
}
static void fields(auto& archive, Achievement& x) {
    archive(x.job_name, x.tick, x.worker, x.worker_name);
}
static void fields(auto& archive, Load& x) {
    archive(x.kind, x.tool, x.quantity, x.left_at);
}

static void fields(auto& archive, Worker& x) {
    archive(x.number, x.name, x.profession, x.activity, x.has_mind, x.ticket.index,
            x.ticket.generation, x.action, x.is_use, x.on_hold, x.tool, x.optional, x.declined,
            x.kind, x.target, x.quantity, x.job, x.use_left, x.until);
}

static void fields(auto& archive, Terms& x) {
    archive(x.verb, x.number, x.every, x.where, x.name, x.worker_name, x.tree, x.tile);
    link_fields(archive, x.link);
    archive(x.mover, x.kind, x.type, x.priority, x.units, x.keep, x.ticks, x.zone, x.range,
            x.preference.prefer, x.preference.centre, x.station, x.skill, x.min_workers,
            x.max_workers, x.forbidden, x.last_scattered, x.has_warned);
}

namespace {

using detail::Reader;
using detail::Writer;

void counter_fields(auto& archive, auto& world) {
    auto& totals = world.totals;
    archive(world.workers_joined, world.jobs_posted, world.units, world.movers_who_do,
            world.achievements, totals.workers, totals.jobs_done, totals.units_hauled,
            totals.tiles_walked, totals.path_searches, totals.faults);
}

/// Under rules version 2 an order could lay a tile that is too dear for a mover, which a grid
/// refuses.
void bring_cost_within_limit(Order& order, const nav::Grid& grid) {
    if (!order.tile) return;
    order.tile = nav::within_cost_limit(*order.tile, grid.movers());
    order.hash = hash_order(order);
}

void save_names(Writer& out, const Names& names) {
    out(names.size());
    for (Slot slot = 0; slot < names.size(); ++slot) out(names[slot]);
}

/// Those that the rules have named are there already, and come first.
template <class Intern>
void load_names(Reader& in, const Names& names, Intern intern) {
    Slot slot = 0;
    for (std::size_t left = in.count(); in.more(left); ++slot) {
        const std::string_view name = in.take_text();
        intern(name);
        in.expect(names.find(name) == slot);
    }
    in.expect(slot == names.size());
}

template <class Record>
void save_table(Writer& out, const NameTable<Record>& table) {
    save_names(out, table.names());
    for (Slot slot = 0; slot < table.names().size(); ++slot) out(table[slot]);
}

template <class Record>
void load_table(Reader& in, NameTable<Record>& table) {
    load_names(in, table.names(), [&](std::string_view name) { table.mention(name); });
    for (Slot slot = 0; slot < table.names().size(); ++slot) in(table[slot]);
}

bool is_none_or_below(Slot slot, Slot end) {
    return slot == no_slot || slot < end;
}

bool is_kind(const World& world, jobs::Kind kind) {
    return static_cast<Slot>(kind) < world.catalog.kinds().size();
}

bool is_job(const World& world, Slot job) {
    return job < world.ground.all_jobs().extent() && world.ground.job(job).order != no_slot;
}

bool is_worker(const World& world, Slot worker) {
    return worker < world.workers.extent() && world.workers[worker].number != 0;
}

void save_workers(Writer& out, const World& world) {
    std::vector<Load> loads;
    for (Slot slot = 0; slot < world.workers.extent(); ++slot) {
        loads.clear();
        for_each_load(world, world.workers[slot], [&](const Load& load) { loads.push_back(load); });
        out(world.workers[slot], loads);
    }
}

void load_workers(Reader& in, World& world, const std::vector<bool>& used) {
    for (Slot slot = 0; slot < used.size() && in.ok(); ++slot) {
        Worker& worker = world.workers[world.workers.acquire()];
        in(worker);
        in.expect((worker.number != 0) == used[slot] && worker.activity <= Activity::roaming &&
                  is_none_or_below(worker.name, world.worker_names.names().size()) &&
                  (worker.job == no_slot ? worker.activity != Activity::working
                                         : is_job(world, worker.job)) &&
                  (world.ai || !worker.has_mind) && (worker.has_mind || !worker.on_hold));
        const auto loads = in.get<std::vector<Load>>();
        for (Load load : loads | std::views::reverse) {
            in.expect(is_kind(world, load.kind) &&
                      world.grid.size().contains(load.left_at.value_or(Position{})));
            load.next = worker.first_load;
            worker.first_load = world.loads.add(load);
        }
    }
}

/// Whether the slots that one part holds are in use in the other.
bool do_parts_agree(const World& world) {
    bool agree = world.units.size() == world.catalog.kinds().size();
    for (Slot name = 0; name < world.worker_names.names().size(); ++name) {
        const Slot worker = world.worker_names[name].worker;
        agree = agree && (worker == no_slot || is_worker(world, worker));
    }
    for (Slot name = 0; name < world.job_names.names().size(); ++name) {
        const Slot job = world.job_names[name].job;
        agree = agree && (job == no_slot || is_job(world, job));
    }
    for (const Achievement& first : world.achievements) {
        agree = agree && first.job_name < world.job_names.names().size() &&
                is_none_or_below(first.worker_name, world.worker_names.names().size());
    }
    world.ground.for_each_job([&](const Job& job) {
        agree = agree && (job.worker == no_slot || is_worker(world, job.worker)) &&
                (!is_named(job.id) || slot_of(job.id) < world.job_names.names().size()) &&
                is_job(world, world.find(job.id));
    });
    world.ground.for_each_stack(
        [&](const Stack& stack) { agree = agree && is_kind(world, stack.kind); });
    return agree;
}

bool has_the_boards_jobs(const World& world) {
    std::int64_t own = 0;
    std::int64_t others = 0;
    world.board.explain_all([&](jobs::JobId id, const jobs::Explanation& /*why*/) {
        const bool is_own = (!is_named(id) || slot_of(id) < world.job_names.names().size()) &&
                            is_job(world, world.find(id)) &&
                            world.ground.job(world.find(id)).id == id;
        ++(is_own ? own : others);
    });
    return own == world.ground.job_count() && others == 0;
}

}  // namespace

void CommandQueue::save(Writer& out) const {
    out(submitted_);
    out.slots(orders_);
    for (Slot slot = 0; slot < orders_.extent(); ++slot) {
        const Order& order = orders_[slot];
        if (order.users == 0) continue;
        out(static_cast<const Terms&>(order), order.kinds, order.does, order.ranks, order.skills,
            order.after, order.boxes, order.letter, order.makes.size());
        for (const auto& [kind, quantity] : order.makes) out(kind, quantity);
        out(order.needs.size());
        for (const jobs::Need& need : order.needs)
            out(need.substitutes.size(), need.quantity, need.mix, need.tool);
    }
    std::vector due(due_.begin(), due_.end());
    std::ranges::sort(due);
    out(due.size());
    for (const Due& next : due) out(next.tick, next.order);
}

std::vector<bool> CommandQueue::load(Reader& in) {
    in(submitted_);
    std::vector<bool> used = in.slots(orders_);
    for (Slot slot = 0; slot < used.size(); ++slot) {
        if (!used[slot]) continue;
        Order& order = orders_[slot];
        in(static_cast<Terms&>(order), order.kinds, order.does, order.ranks, order.skills,
           order.after, order.boxes, order.letter);
        order.makes.resize(in.count());
        for (auto& [kind, quantity] : order.makes) in(kind, quantity);
        std::span<const jobs::Kind> kinds = order.kinds;
        for (std::size_t left = in.count(); in.more(left);) {
            const Slot substitutes = in.below(kinds.size());
            if (!in.ok()) break;
            jobs::Need& need = order.needs.emplace_back(
                jobs::Need{kinds.front(), 1, kinds.subspan(1, substitutes)});
            in(need.quantity, need.mix, need.tool);
            kinds = kinds.subspan(1 + substitutes);
        }
        order.hash = hash_order(order);
    }
    for (std::size_t left = in.count(); in.more(left);) {
        const auto tick = in.get<Tick>();
        const Slot slot = in.below(used.size());
        if (in.expect(in.ok() && used[slot])) schedule(slot, tick);
    }
    return used;
}

void Ground::save(Writer& out) const {
    out(stockpiles_.size());
    for (const Position at : stockpiles_) out(at, filters_[spot(at).filter]);
    // Those of a tile go from the last in its list to the first, which is how they are put back.
    const auto for_each_backwards = [](const auto& pool, auto is_used, auto visit) {
        for (Slot last = 0; last < pool.extent(); ++last) {
            if (!is_used(pool[last]) || pool[last].hook.next != no_slot) continue;
            for (Slot slot = last; slot != no_slot; slot = pool[slot].hook.previous)
                visit(slot, pool[slot]);
        }
    };
    out.slots(stacks_);
    for_each_backwards(
        stacks_, [](const Stack& stack) { return stack.quantity != 0; },
        [&](Slot slot, const Stack& x) { out(slot, x.at, x.kind, x.forbidden, x.quantity); });
    out.slots(jobs_);
    for_each_backwards(
        jobs_, [](const Job& job) { return job.order != no_slot; },
        [&](Slot slot, const Job& x) {
            out(slot, x.at, x.id, x.order, x.worker, x.reshapes, x.helpers, x.rate, x.since,
                x.done);
        });
}

void Ground::load(Reader& in) {
    const auto take_position = [&](Position& at) {
        in(at);
        return in.expect(map_.contains(at));
    };
    const auto take_slot = [&](std::vector<bool>& expected) {
        const Slot slot = in.below(expected.size());
        if (in.expect(expected[slot])) expected[slot] = false;
        return slot;
    };
    for (std::size_t left = in.count();
         in.more(left) && take_position(stockpiles_.emplace_back());) {
        open_spot(stockpiles_.back()).filter = filters_.intern(in.get<std::vector<jobs::Kind>>());
    }
    std::vector<bool> expected = in.slots(stacks_);
    for (std::size_t left = stacks_.size(); in.more(left);) {
        const Slot slot = take_slot(expected);
        Stack& x = stacks_[slot];
        if (!take_position(x.at)) return;
        in(x.kind, x.forbidden, x.quantity);
        in.expect(x.quantity > 0 && x.quantity <= jobs::max_units);
        link_front(stacks_, open_spot(x.at).first_stack, slot);
    }
    expected = in.slots(jobs_);
    for (std::size_t left = jobs_.size(); in.more(left);) {
        const Slot slot = take_slot(expected);
        Job& x = jobs_[slot];
        if (!take_position(x.at)) return;
        in(x.id, x.order, x.worker, x.reshapes, x.helpers, x.rate, x.since, x.done);
        in.expect(x.order != no_slot);
        list_job(slot);
    }
}

void Walkers::save(Writer& out) const {
    out.slots(walkers_);
    std::vector<Position> route;
    for (Slot slot = 0; slot < walkers_.extent(); ++slot) {
        if (chunk_entries_[slot].head == nullptr) continue;
        const Walker& x = walkers_[slot];
        route.clear();
        for (RoutePiece piece = x.piece; !piece.at_end();)
            route.push_back(piece.take_step(pieces_));
        out(x.at, x.goal, x.free_at, x.ticks_per_tile, x.mover, Approach{x.approach},
            WalkLimit{x.walk_limit}, bool{x.refused_walk}, route);
    }
    for (const bool moves : {true, false}) {
        std::vector<std::pair<Tick, Slot>> alarms;
        for_each_alarm([&](Slot worker, Tick tick, bool is_move) {
            if (is_move == moves) alarms.emplace_back(tick, worker);
        });
        out(alarms);
    }
    queues_.save(out, [&](Alarm alarm) { return is_live(alarm); });
}

std::vector<bool> Walkers::load(Reader& in, Tick now) {
    std::vector<bool> used = in.slots(walkers_);
    std::pmr::vector<Run>& runs = lanes_.front().runs;
    for (Slot slot = 0; slot < used.size() && in.ok(); ++slot) {
        chunk_entries_.acquire();
        if (!used[slot]) continue;
        Walker& x = walkers_[slot];
        in(x.at, x.goal, x.free_at, x.ticks_per_tile, x.mover);
        x.approach = static_cast<Approach>(in.below(3) & 3U);
        x.walk_limit = static_cast<WalkLimit>(in.below(3) & 3U);
        x.refused_walk = in.get<bool>();
        std::vector<Position> tiles{Position{}};
        for (std::size_t left = in.count(); in.more(left);) {
            const auto step = in.get<Position>();
            const auto is_near = [](Position p) {
                return manhattan(p, {}) < Tick{4} * nav::max_side;
            };
            if (in.expect(step != Position{} && is_near(step) && is_near(tiles.back() + step)))
                tiles.push_back(tiles.back() + step);
        }
        if (!in.expect(grid_.size().contains(x.at) && grid_.size().contains(x.goal) &&
                       x.ticks_per_tile != 0))
            break;
        runs.clear();
        encode_runs(tiles, runs);
        x.piece = RoutePiece::of(runs);
        store_route(x, std::span(runs).subspan(x.piece.size));
        update_chunk(slot);
    }
    runs.clear();
    for (TimingWheel* wheel : {&moves_, &errands_}) {
        *wheel = TimingWheel(lanes_.get_allocator().resource(), now);
        for (const auto& [tick, worker] : in.get<std::vector<std::pair<Tick, Slot>>>()) {
            if (in.expect(worker < used.size() && used[worker])) wheel->add(tick, {worker});
        }
    }
    queues_.load(in, used);
    return used;
}

void HeldWalls::save(Writer& out) const {
    out(tiles_lost_, holds_.size());
    for (const auto& [job, hold] : holds_.sorted()) {
        std::vector<Slot> chunks;
        for (Slot watch = hold.first_watch; watch != no_slot; watch = watches_[watch].next) {
            const Slot* head = watches_[watch].head;
            if (head != nullptr)
                chunks.push_back(static_cast<Slot>(head - watchers_of_chunk_.all().data()));
        }
        std::ranges::sort(chunks);
        out(job, hold.trapped, hold.deadline, hold.due, chunks);
    }
}

void HeldWalls::load(Reader& in, FunctionRef<bool(Slot)> is_job) {
    in(tiles_lost_);
    for (std::size_t left = in.count(); in.more(left);) {
        const auto job = in.get<Slot>();
        Hold hold;
        in(hold.trapped, hold.deadline, hold.due);
        if (!in.expect(is_job(job) && holds_.find(job) == nullptr)) return;
        holds_.find_or_add(job, hold);
        set_deadline(hold.trapped != no_slot ? by_tiles_lost_ : by_tick_, job);
        if (hold.due) alerted_.push_back(job);
        if (hold.trapped != no_slot)
            watch(job, watchers_of_job_.find_or_add(hold.trapped, no_slot), false);
        const std::span<Slot> heads = watchers_of_chunk_.all();
        for (std::size_t chunks = in.count(); in.more(chunks);)
            watch(job, heads[in.below(heads.size())], true);
    }
}

void save_world(Writer& out, const World& world) {
    out(world.now, world.random.state());
    counter_fields(out, world);
    for (const Names* names :
         {&world.catalog.kinds(), &world.catalog.types(), &world.catalog.zones()})
        save_names(out, *names);
    save_table(out, world.worker_names);
    save_table(out, world.job_names);
    world.commands.save(out);
    world.ground.save(out);
    world.walkers.save(out);
    save_workers(out, world);
    world.held_walls.save(out);
    out(world.board.save());
    if (world.ai) save_minds(out, world);
}

Result<> load_world(Reader& in, World& world) {
    world.now = static_cast<Tick>(in.take_signed());
    if (!in.expect(world.now >= 0 && world.now < minds::forever)) return in.close();
    world.random = Random(in.get<std::uint64_t>());
    counter_fields(in, world);
    Catalog& catalog = world.catalog;
    load_names(in, catalog.kinds(), [&](std::string_view name) { catalog.kind(name); });
    load_names(in, catalog.types(), [&](std::string_view name) { catalog.type(name); });
    load_names(in, catalog.zones(), [&](std::string_view name) { catalog.zone(name); });
    load_table(in, world.worker_names);
    load_table(in, world.job_names);
    const std::vector<bool> orders = world.commands.load(in);
    world.ground.load(in);
    world.ground.for_each_job([&](const Job& job) {
        if (in.expect(job.order < orders.size() && orders[job.order]))
            world.commands.retain(job.order);
    });
    for (Slot order = 0; order < orders.size(); ++order) {
        if (!orders[order]) continue;
        in.expect(world.commands[order].users != 0);  // Or `save` would skip it.
        bring_cost_within_limit(world.commands[order], world.grid);
    }
    load_workers(in, world, world.walkers.load(in, world.now));
    world.held_walls.load(in, [&](Slot job) { return is_job(world, job); });
    const std::string_view saved_board = in.take_text();
    if (!in.expect(in.ok() && do_parts_agree(world))) return in.close();

    Result<jobs::Board> board = jobs::Board::load(saved_board, world.board_options());
    if (!board) return board.error();
    world.board = *std::move(board);
    if (!in.expect(has_the_boards_jobs(world))) return in.close();
    if (world.ai) THRONG_TRY(load_minds(in, world));
    THRONG_TRY(in.close());
    const Result<> sound = audit_of(world);
    return sound ? sound : in.damaged(sound.error().message);
}

}  // namespace throng::colony
