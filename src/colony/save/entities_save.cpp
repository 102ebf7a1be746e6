#include "save/entities_save.hpp"

namespace throng::colony {
namespace {

using detail::Reader;
using detail::Writer;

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

bool restore_stacks(const Catalog& catalog, Ground& ground) {
    bool is_valid = true;
    ground.for_each_stack_in(ground.everywhere(), [&](const Stack& stack) {
        is_valid = is_valid && catalog.has(stack.kind) &&
                   stack.quantity <= jobs::max_units - ground.count(stack.kind).in_stacks &&
                   ground.restore_stack(stack);
    });
    return is_valid;
}

void save_jobs(Writer& out, const Pool<Job>& jobs, std::span<const Slot> terms_numbers) {
    Slot end = jobs.extent();
    while (end != 0 && jobs[end - 1].id == 0) --end;
    out(end, jobs.size());
    for (Slot slot = 0; slot < end; ++slot) {
        Job job = jobs[slot];
        if (job.id == 0) continue;
        job.terms = terms_numbers[job.terms];
        out(slot, job);
    }
}

void load_jobs(Reader& in, JobStore& jobs, Ground& ground, std::size_t end, std::size_t count,
               FunctionRef<void(Job&)> read) {
    while (in.more(count)) {
        const Slot slot = in.below(end);
        while (jobs.extent() <= slot) jobs.acquire();
        if (!in.expect(!jobs.is_open(slot))) return;
        Job& job = jobs[slot];
        read(job);
        if (!in.expect(ground.map().contains(job.at) && jobs.ids.restore(job.id, slot))) return;
        job.reshapes = jobs.terms[job.terms].becomes.has_value();
        jobs.retain_terms(job.terms);
        if (job.reshapes) ground.count_reshaping(job.at, 1);
    }
    for (Slot slot = 0; slot < jobs.extent(); ++slot) {
        if (!jobs.is_open(slot)) jobs.release(slot);
    }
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
