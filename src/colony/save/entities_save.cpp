#include "save/entities_save.hpp"

namespace throng::colony {
namespace {

using detail::Reader;
using detail::Writer;

/// Writes where the slots in use end, and how many they are. Then calls `write(slot)` for the
/// records of each tile from the last in its list to the first, which is how they are put back.
template <class Record>
void save_records(Writer& out, const Pool<Record>& pool, auto is_used, auto write) {
    Slot end = pool.extent();
    while (end != 0 && !is_used(pool[end - 1])) --end;
    out(end, pool.size());
    for (Slot last = 0; last < end; ++last) {
        if (!is_used(pool[last]) || pool[last].hook.next != no_slot) continue;
        for (Slot slot = last; slot != no_slot; slot = pool[slot].hook.previous) write(slot);
    }
}

/// Calls `read(slot)` for each record of the save, and frees the slots that none has.
template <class Record>
void load_records(Reader& in, Pool<Record>& pool, auto read) {
    const bool lists_free_slots = in.version() == 2;
    const std::size_t end = lists_free_slots ? in.count() : in.below((1U << slot_bits) + 1);
    std::size_t left =
        lists_free_slots ? end - std::min(in.get<std::vector<Slot>>().size(), end) : in.count();
    std::vector<bool> used;
    while (in.more(left)) {
        const Slot slot = in.below(end);
        while (pool.extent() <= slot) pool.acquire();
        used.resize(pool.extent());
        if (!in.expect(!used[slot])) return;
        used[slot] = true;
        read(slot);
    }
    for (Slot slot = 0; slot < used.size(); ++slot) {
        if (!used[slot]) pool.release(slot);
    }
}

}  // namespace

void save_stockpiles(Writer& out, const StockpileStore& stockpiles) {
    out(stockpiles.size());
    for (const Slot slot : stockpiles.slots_by_id()) {
        out(stockpiles[slot].id, stockpiles[slot].user, stockpiles.accepted_kinds(slot),
            stockpiles.tiles_of(slot));
    }
}

void load_stockpiles(Reader& in, const Catalog& catalog, Ground& ground) {
    StockpileRecord record;
    std::vector<jobs::Kind> accepts;
    std::vector<Position> tiles;
    for (std::size_t left = in.count(); in.more(left);) {
        in(record.id, record.user, accepts, tiles);
        in.expect(restore_stockpile(catalog, ground, record.id, record.user, accepts, tiles));
    }
}

bool restore_stockpile(const Catalog& catalog, Ground& ground, StockpileId id, std::uint64_t user,
                       std::span<const jobs::Kind> accepts, std::span<const Position> tiles) {
    const Slot slot = ground.stockpiles.open(id, accepts, user);
    for (const Position at : tiles) {
        if (!ground.map().contains(at) || ground.is_stockpile(at)) return false;
        ground.restore_stockpile_tile(slot, at);
    }
    return ground.stockpiles.ids.restore(id, slot) &&
           std::ranges::all_of(accepts, [&](jobs::Kind kind) { return catalog.has(kind); });
}

void save_stacks(Writer& out, const Pool<Stack>& stacks) {
    save_records(
        out, stacks, [](const Stack& stack) { return stack.quantity != 0; },
        [&](Slot slot) { out(slot, stacks[slot]); });
}

void load_stacks(Reader& in, const Catalog& catalog, Ground& ground,
                 FunctionRef<void(Stack&)> read) {
    load_records(in, ground.stacks, [&](Slot slot) {
        Stack& stack = ground.stacks[slot];
        read(stack);
        if (in.expect(ground.map().contains(stack.at) && catalog.has(stack.kind) &&
                      stack.quantity > 0 &&
                      stack.quantity <= jobs::max_units - ground.count(stack.kind).in_stacks &&
                      ground.stack_ids.restore(stack.id, slot))) {
            ground.restore_stack(slot);
        }
    });
}

void save_jobs(Writer& out, const Pool<Job>& jobs, std::span<const Slot> terms_numbers) {
    save_records(
        out, jobs, [](const Job& job) { return job.id != 0; },
        [&](Slot slot) {
            Job job = jobs[slot];
            job.terms = terms_numbers[job.terms];
            out(slot, job);
        });
}

void load_jobs(Reader& in, JobStore& jobs, Ground& ground, FunctionRef<void(Job&)> read) {
    load_records(in, jobs, [&](Slot slot) {
        Job& job = jobs[slot];
        read(job);
        if (!in.expect(ground.map().contains(job.at) && jobs.ids.restore(job.id, slot))) return;
        job.reshapes = jobs.terms[job.terms].becomes.has_value();
        jobs.retain_terms(job.terms);
        ground.list_job(slot);
    });
}

void save_workers(Writer& out, const WorkerStore& workers) {
    std::vector<Load> loads;
    workers.for_each([&](Slot /*slot*/, const Worker& worker) {
        loads.clear();
        workers.for_each_load(worker, [&](const Load& load) { loads.push_back(load); });
        out(worker, loads);
    });
}

void load_workers(Reader& in, WorkerStore& workers, const std::vector<bool>& used,
                  FunctionRef<void(Worker&)> read) {
    for (Slot slot = 0; slot < used.size() && in.ok(); ++slot) {
        Worker& worker = workers[workers.acquire()];
        if (!used[slot] && in.version() >= 3) continue;  // Format 2 has a blank record there.
        read(worker);
        in.expect(used[slot] ? workers.ids.restore(worker.id, slot) : worker.id == 0);
        const auto loads = in.get<std::vector<Load>>();
        for (Load load : loads | std::views::reverse) {
            load.worker = slot;
            load.next = worker.first_load;
            worker.first_load = workers.loads.add(load);
        }
    }
}

}  // namespace throng::colony
